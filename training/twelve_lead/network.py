"""A member of `ecgbench.ecg.twelve_lead.ensemble` in PyTorch."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ecgbench.ecg.twelve_lead.codes import CODES
from ecgbench.ecg.twelve_lead.ensemble import DERIVED, KNEE
from ecgbench.ecg.twelve_lead.features import AFTER, BEFORE, QRS
from training.unet import UNet

STRIDE, WIDTH, RHYTHM_WIDTH, HIDDEN = 4, 48, 32, 192
DROPOUT = 0.1
SHAPE_ROWS, RHYTHM_ROWS = 14, 18  # those of `Features`, with the four derived leads


class Encoder(UNet):
    """The network as `ecgbench.ecg.networks.unet.encode` runs it."""

    def forward(self, x: Tensor) -> Tensor:
        h = self.embed(x)
        for stage, blocks in enumerate(self.stages):
            h = functional.avg_pool2d(h, (1, 2)) if stage else h
            for block in blocks:
                h = h + block(h).relu()
        return self.last(h)[:, :, 0]


class Member(nn.Module):
    """Maps a batch of `Features` to log odds, which start at those of the targets' `shares`."""

    def __init__(self, shares: Tensor, seed: int) -> None:
        super().__init__()
        self.shape = Encoder(SHAPE_ROWS, WIDTH, STRIDE, WIDTH, levels=2, depth=2)
        self.rhythm = UNet(RHYTHM_ROWS, RHYTHM_WIDTH, 1, RHYTHM_WIDTH, levels=1, depth=2)
        torch.manual_seed(seed)  # each U-Net has set it to 0
        for module in self.modules():
            if isinstance(module, nn.Conv2d):
                module.reset_parameters()
        joined = WIDTH * (BEFORE + AFTER) // (4 * STRIDE) + 2 * (RHYTHM_WIDTH + SHAPE_ROWS)
        self.hidden, self.norm = nn.Linear(joined, HIDDEN), nn.BatchNorm1d(HIDDEN)
        self.output = nn.Linear(HIDDEN, len(shares))
        self.output.weight.data *= 0.3
        self.output.bias.data = shares.logit(1e-4)
        self.dropout = nn.Dropout(DROPOUT)

    def forward(self, shape: Tensor, rhythm: Tensor) -> Tensor:
        leads = torch.cat([shape, torch.from_numpy(DERIVED) @ shape[:, :2]], 1) / KNEE
        compressed = leads.sign() * (leads.abs() + (leads**2 + 1).sqrt()).log()  # a faster asinh
        is_beat = rhythm[:, :1]
        beats = self.rhythm(rhythm).relu() * is_beat
        parts = self.shape(compressed).relu().flatten(1), beats.sum(2) / is_beat.sum(2)
        peaks = leads[:, :, QRS].amax(2), leads[:, :, QRS].amin(2)
        joined = torch.cat([self.dropout(torch.cat([*parts, beats.amax(2)], 1)), *peaks], 1)
        return self.output(self.dropout(self.norm(self.hidden(joined)).relu()))

    def export(self) -> dict[str, np.ndarray]:
        """Return the arrays of one member, without the outputs that only training uses."""
        hidden = nn.utils.fuse_linear_bn_eval(self.eval().hidden, self.norm)
        tensors = {
            "hidden": hidden.weight,
            "hidden_bias": hidden.bias,
            "output": self.output.weight[: len(CODES)],
            "output_bias": self.output.bias[: len(CODES)],
        }
        return {name: tensor.detach().numpy() for name, tensor in tensors.items()} | {
            f"{part}_{name}": array
            for part, network in (("shape", self.shape), ("rhythm", self.rhythm))
            for name, array in network.export().items()
        }
