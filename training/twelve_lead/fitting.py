"""Train one member, on median beats that are altered afresh at each step."""

import time
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ecgbench.ecg.twelve_lead.features import AFTER, BEFORE, Features
from ecgbench.types import Floats
from training.muon import orthogonalise
from training.twelve_lead.network import Member

EPOCHS, BATCH = 16, 128
WARM_UP, DECAY_SHARE = 60, 0.7  # steps; the share of the steps over which the rates fall
MUON_RATE, ADAM_RATE, MOMENTUM, WEIGHT_DECAY = 0.02, 0.004, 0.9, 0.1
OUTPUT_DECAY = 0.5  # stronger, as a rare statement has few cases to fit its row
# The standard deviations of what is drawn for each beat.
GAIN, LEAD_GAIN, MIXING = 0.02, 0.03, 0.03  # logarithms of gains; the share of a neighbour
TILT, SHIFT, STRETCH = 0.01, 0.7, 0.02  # mV, samples, and a share

TIMES = torch.arange(-BEFORE, AFTER)
LINE = torch.stack([torch.ones(len(TIMES)), torch.linspace(-1, 1, len(TIMES))])
# A misplaced electrode sees some of its neighbour's signal.
NEIGHBOURS = torch.block_diag(1 - torch.eye(2), torch.ones(5).diag(1) + torch.ones(5).diag(-1))


def _interpolate(x: Tensor, positions: Tensor) -> Tensor:
    """Read (batch, leads, samples) at fractional (batch, 1, samples), by Catmull and Rom."""
    positions = positions.clamp(1, x.shape[2] - 3)
    whole, u = positions.long().expand_as(x), positions.frac()
    a, b, c, d = (x.gather(2, whole + step) for step in (-1, 0, 1, 2))
    return b + u / 2 * (c - a + u * (2 * a - 5 * b + 4 * c - d + u * (3 * (b - c) + d - a)))


def alter(shape: Tensor) -> Tensor:
    """Draw gains, electrode positions, a baseline and a speed for a batch of median beats."""

    def normal(spread: float, rows: int = 1, columns: int = 1) -> Tensor:
        return spread * torch.randn(len(shape), rows, columns)

    mixing = torch.eye(8) * (normal(GAIN) + normal(LEAD_GAIN, 8)).exp()
    mixing += normal(MIXING, 8, 8) * NEIGHBOURS
    shape = torch.cat([mixing @ shape[:, :8] + normal(TILT, 8, 2) @ LINE, shape[:, 8:]], 1)
    return _interpolate(shape, BEFORE + TIMES * (1 + normal(STRETCH)) + normal(SHIFT))


def train(
    versions: Features, targets: Floats, weights: Floats, seed: int, epochs: int = EPOCHS
) -> Member:
    """Run Muon on the hidden layers, and Adam on the rest.

    The first two axes of `versions` are the recording machine and the ECG.
    """
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    shapes, rhythms, truth, weight = map(torch.tensor, (*versions, targets, np.float32(weights)))
    model = Member(truth.mean(0), seed)
    model.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    matrices: list[Any] = [p for p in model.parameters() if p.ndim > 1]
    velocities = {p: torch.zeros_like(p) for p in matrices if p is not model.output.weight}
    vectors = {"params": [p for p in model.parameters() if p.ndim == 1], "weight_decay": 0}
    output = {"params": [model.output.weight], "weight_decay": OUTPUT_DECAY}
    adam = torch.optim.AdamW([output, vectors], fused=True)
    order = torch.cat([torch.randperm(len(truth)) for _ in range(epochs)])
    batches, start = order.split(BATCH)[:-1], time.process_time()
    for step, batch in enumerate(batches, 1):
        drawn = torch.randint(len(shapes), batch.shape), batch
        logits = model(alter(shapes[drawn].float()), rhythms[drawn].float())
        model.zero_grad()
        loss = functional.binary_cross_entropy_with_logits(logits, truth[batch], weight)
        (loss * len(weight)).backward()
        scale = min(step / WARM_UP, 1, (1 - step / len(batches)) / DECAY_SHARE + 0.01)
        for group in adam.param_groups:
            group["lr"] = scale * ADAM_RATE
        adam.step()
        with torch.no_grad():
            for matrix, velocity in velocities.items():
                velocity.mul_(MOMENTUM).add_(matrix.grad)
                move = orthogonalise((MOMENTUM * velocity + matrix.grad).flatten(1)[None])
                matrix -= scale * MUON_RATE * (move.view(matrix.shape) + WEIGHT_DECAY * matrix)
    print(f"member {seed}: {time.process_time() - start:.0f} s", flush=True)
    return model
