"""The quality network's loss, and the loop that trains it."""

from collections.abc import Iterable

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ecgbench.ecg.networks.states import STATES, STRIDE
from ecgbench.types import Floats
from training.muon import Muon
from training.quality.clips import Pool
from training.quality.examples import example
from training.unet import UNet

STEPS = 27_500
FRESH, REPEATED = 20, 20  # examples in a step; the harder one was, the sooner it is repeated
KEPT = 6000  # examples, of which those are chosen
PRIORITIES = 0.05, 1  # the loss counts between these; a higher one is often a wrong label


def loss(output: Tensor, weights: Tensor, beats: Tensor) -> Tensor:
    """Return each example's loss: the states' against open labels, and the detector's."""
    logs, total = output[:, : len(STATES)].log_softmax(1), weights.sum(1)
    either = -(logs + (weights + 1e-6).log()).logsumexp(1) * (total > 0)
    each = -(logs * weights).sum(1) / total.clamp(min=1)
    logits, (target, known) = output[:, len(STATES) :].transpose(1, 2).flatten(1), beats.unbind(1)
    where = functional.binary_cross_entropy_with_logits(logits, target, reduction="none")
    where = known * (where + target.xlogy(target) + (1 - target).xlogy(1 - target))
    counts = 5 * functional.avg_pool1d((logits.sigmoid() - target) * known, 5, 1)
    return (either + 0.1 * each).mean(1) + 4 * (where.mean(1) + counts.square().mean(1))


def _stack(examples: Iterable[tuple[Floats, ...]]) -> list[Tensor]:
    return [torch.from_numpy(np.stack(part)) for part in zip(*examples, strict=True)]


@torch.no_grad()
def mean_loss(model: UNet, examples: Iterable[tuple[Floats, ...]]) -> float:
    x, *targets = _stack(examples)
    return loss(model.eval()(x), *targets).mean().item()


def train(pool: Pool, steps: int = STEPS) -> UNet:
    """Train a new network on examples drawn from the pool."""
    model = UNet(inputs=3, outputs=len(STATES) + 2, stride=STRIDE, width=32, levels=5)
    rng, optimiser = np.random.default_rng(0), Muon(model, steps)
    kept, priorities = [example(pool, rng)] * KEPT, np.full(KEPT, 1e-9)
    for step in range(1, steps + 1):
        first = step * FRESH % KEPT
        kept[first : first + FRESH] = [example(pool, rng) for _ in range(FRESH)]
        repeated = rng.choice(KEPT, REPEATED, p=priorities / priorities.sum())
        chosen = np.r_[first : first + FRESH, repeated]
        x, *targets = _stack(kept[i] for i in chosen)
        x[:, :2] *= torch.from_numpy(rng.choice(np.array([-1, 1], "f"), (len(x), 1, 1)))
        losses = loss(model(x), *targets)
        priorities[chosen] = losses.detach().clamp(*PRIORITIES).numpy()
        optimiser.descend(losses.mean())
    return model
