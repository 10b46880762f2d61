"""Muon (Jordan et al., 2024), an optimiser that trains a U-Net in fewer steps than Adam does."""

import time
from collections import deque
from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor, nn

from training.unet import UNet

BATCH = 48
FRESH, KEPT = 16, 6000  # examples drawn in a step, and kept for reuse, as drawing is slow
WARM_UP = 200  # steps
DECAY_SHARE = 0.5  # of the steps; over these last ones the learning rates fall to zero
MUON_RATE, ADAM_RATE = 0.012, 0.004
MOMENTUM, WEIGHT_DECAY = 0.95, 0.02


def orthogonalise(matrices: Tensor) -> Tensor:
    """Bring every singular value near 1, by a Newton-Schulz iteration."""
    x = matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-12)
    for _ in range(5):
        gram = x @ x.mT
        x = 3.4445 * x + (-4.775 * gram + 2.0315 * gram @ gram) @ x
    return x


class Muon:
    """A training on one core: Muon for the hidden convolutions, and Adam for the other weights."""

    def __init__(self, model: UNet, steps: int) -> None:
        torch.set_num_threads(1)
        torch.set_flush_denormal(True)
        model.to(memory_format=torch.channels_last).train()  # type: ignore[call-overload]
        self.model, self.steps = model, steps
        self.losses: list[float] = []
        self.hidden = [block[0].weight for stage in model.stages for block in stage]
        others = [p for p in model.parameters() if all(p is not h for h in self.hidden)]
        self.adam = torch.optim.AdamW(others, ADAM_RATE, weight_decay=WEIGHT_DECAY, fused=True)
        self.velocity = torch.zeros(len(self.hidden), *self.hidden[0].shape)

    def descend(self, loss: Tensor) -> None:
        """Take the next step, and print the mean loss of each thousand."""
        self.losses.append(loss.item())
        if (step := len(self.losses)) % 1000 == 0:
            mean = np.mean(self.losses[-1000:])
            print(f"{step} {mean:.4f} {time.process_time():.0f} s", flush=True)
        self.model.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(self.model.parameters(), 1.0, foreach=True)
        scale = min(step / WARM_UP, 1, (1 - step / self.steps) / DECAY_SHARE)
        self.adam.param_groups[0]["lr"] = scale * ADAM_RATE
        self.adam.step()
        with torch.no_grad():
            gradients = torch.stack([weight.grad for weight in self.hidden])
            self.velocity.mul_(MOMENTUM).add_(gradients)
            moves = orthogonalise((gradients + MOMENTUM * self.velocity).flatten(2))
            for weight, move in zip(self.hidden, moves, strict=True):
                weight -= scale * MUON_RATE * (move.reshape(weight.shape) + WEIGHT_DECAY * weight)


def train(
    model: UNet,
    example: Callable[[np.random.Generator], tuple[np.ndarray, ...]],
    loss: Callable[..., Tensor],
    steps: int,
) -> None:
    """Train on random examples. `loss` gets the output for their first array, then the rest."""
    rng, optimiser = np.random.default_rng(0), Muon(model, steps)
    kept = deque((example(rng) for _ in range(KEPT)), KEPT)
    for _ in range(steps):
        kept.extend(example(rng) for _ in range(FRESH))
        examples = zip(*(kept[i] for i in rng.integers(KEPT, size=BATCH)), strict=True)
        x, *targets = (torch.from_numpy(np.stack(part)) for part in examples)
        optimiser.descend(loss(model(x), *targets))
