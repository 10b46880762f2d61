"""The network of `ecgbench.ecg.networks.unet` in PyTorch, and the loop that trains it."""

import time
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import Any
from unittest import mock

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ecgbench.datasets.records import Record, open_record
from ecgbench.datasets.rhythms import Annotations
from ecgbench.ecg.networks import unet
from ecgbench.ecg.networks.unet import PAD, TAPS, WEIGHTS


def _convolution(inputs: int, outputs: int, bias: bool = True) -> nn.Conv2d:
    """Return a 2-D convolution with one row, which PyTorch's fast channels-last kernels need."""
    return nn.Conv2d(inputs, outputs, (1, TAPS), padding=(0, PAD), bias=bias)


class UNet(nn.Module):
    """A one-dimensional residual U-Net (Ronneberger, Fischer and Brox, 2015).

    Parameters
    ----------
    inputs, outputs : int
        Channels of each input sample and of each output frame.
    stride : int
        Samples in a frame.
    width : int
        Channels of every hidden layer.
    levels : int
        Resolutions, each half the last. The frames must be a multiple of 2 ** (levels − 1).
    depth : int
        Residual blocks at each level, on the way down and again on the way up.
    """

    def __init__(
        self, inputs: int, outputs: int, stride: int, width: int, levels: int, depth: int = 1
    ) -> None:
        super().__init__()
        torch.manual_seed(0)
        self.stride = stride
        self.first = _convolution(inputs * stride, width)
        self.stages: Any = nn.ModuleList(
            nn.ModuleList(
                nn.Sequential(_convolution(width, width, bias=False), nn.BatchNorm2d(width))
                for _ in range(depth)
            )
            for _ in range(2 * levels - 1)
        )
        self.last = _convolution(width, outputs)
        for module in self.modules():
            if isinstance(module, nn.BatchNorm2d):
                nn.init.constant_(module.weight, 0.2)  # so that the sums of blocks start small

    def fill_output_bias(self, value: float) -> None:
        """Set the output that training starts from, such as the log odds of a rare event."""
        assert self.last.bias is not None
        nn.init.constant_(self.last.bias, value)

    def embed(self, x: Tensor) -> Tensor:
        """Map (batch, inputs, samples) to the first hidden layer, (batch, width, 1, frames)."""
        folded = x.unflatten(2, (-1, self.stride)).transpose(2, 3).flatten(1, 2)[:, :, None]
        return self.first(folded.contiguous(memory_format=torch.channels_last))

    def forward(self, x: Tensor) -> Tensor:
        """Map (batch, inputs, samples) to (batch, outputs, frames)."""
        levels = [self.embed(x)]
        for stage, blocks in enumerate(self.stages):
            if stage > len(self.stages) // 2:
                coarse = levels.pop()
                levels[-1] = levels[-1] + functional.interpolate(coarse, scale_factor=(1, 2))
            elif stage > 0:
                levels.append(functional.avg_pool2d(levels[-1], (1, 2)))
            for block in blocks:
                levels[-1] = levels[-1] + block(levels[-1]).relu()
        return self.last(levels[0])[:, :, 0]

    def export(self) -> dict[str, np.ndarray]:
        """Return the fields of `Network`, with the batch normalisation folded in."""
        self.eval()
        fused = [[nn.utils.fuse_conv_bn_eval(*block) for block in stage] for stage in self.stages]
        tensors: dict[str, Any] = {
            "first": self.first.weight[:, :, 0],
            "first_bias": self.first.bias,
            "blocks": torch.stack([torch.stack([b.weight[:, :, 0] for b in s]) for s in fused]),
            "block_biases": torch.stack([torch.stack([b.bias for b in s]) for s in fused]),
            "last": self.last.weight[:, :, 0],
            "last_bias": self.last.bias,
        }
        return {name: np.ascontiguousarray(tensor.detach()) for name, tensor in tensors.items()}


def save(name: str, arrays: dict[str, np.ndarray], **trained_on: list[str]) -> None:
    """Write the weights, with the names of the training records of each dataset."""
    records = [open_record(data, name) for data, names in trained_on.items() for name in names]
    save_records(name, arrays, records)


def save_records(
    name: str, arrays: dict[str, np.ndarray], records: Sequence[Record | Annotations]
) -> None:
    """Write the weights, with the names and hashes of these training records."""
    halved: dict[str, Any] = {key: array.astype(np.float16) for key, array in arrays.items()}
    np.savez_compressed(
        WEIGHTS / f"{name}.npz",
        trained_on=[record.title for record in records],
        fingerprints=[record.fingerprint for record in records],
        **halved,
    )


def in_place_of(name: str, arrays: dict[str, np.ndarray]) -> AbstractContextManager[Any]:
    """Return a context in which the library runs these weights, and not the packaged ones."""
    model, packaged = unet.Network(**arrays), unet.load
    return mock.patch.object(unet, "load", lambda key: model if key == name else packaged(key))


def train(
    model: nn.Module,
    example: Callable[[np.random.Generator], tuple[np.ndarray, ...]],
    loss: Callable[..., Tensor],
    steps: int,
    batch: int = 16,
    learning_rate: float = 6e-3,
    weight_decay: float = 0.05,
) -> None:
    """Run AdamW on random examples. `loss` gets the output for their first array, then the rest."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    rng = np.random.default_rng(0)
    model.to(memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    optimiser = torch.optim.AdamW(
        model.parameters(), learning_rate, weight_decay=weight_decay, fused=True
    )
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, learning_rate, steps, pct_start=0.05)
    losses = []
    start = time.monotonic()
    for step in range(1, steps + 1):
        examples = zip(*(example(rng) for _ in range(batch)), strict=True)
        x, *targets = (torch.from_numpy(np.stack(part)) for part in examples)
        value = loss(model(x), *targets)
        optimiser.zero_grad()
        value.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1.0, foreach=True)
        optimiser.step()
        schedule.step()
        losses.append(value.item())
        if step % 1000 == 0:
            print(
                f"{step} {np.mean(losses[-1000:]):.4f} {time.monotonic() - start:.0f} s", flush=True
            )
