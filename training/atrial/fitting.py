"""The atrial network's loss and training."""

from functools import partial

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from training import muon, unet
from training.atrial.examples import Pools, example

STEPS = 20_000
SECOND = 12  # frames
MISLABELLED = 0.02  # the share of labels of AF that the loss takes to be wrong


def _cross_entropy(logits: Tensor, labels: Tensor) -> Tensor:
    known = ~labels.isnan()
    total = functional.binary_cross_entropy_with_logits(
        logits, labels.nan_to_num(), known, reduction="sum"
    )
    return total / known.sum().clamp(min=1)


def _mean(logits: Tensor, where: Tensor) -> Tensor:
    return (logits * where).sum(1) / where.sum(1).clamp(min=1)


def _doubted(logits: Tensor) -> Tensor:
    """Return the log odds of a label that may be wrong, so that a wrong one is not learnt."""
    return torch.logit(MISLABELLED + (1 - 2 * MISLABELLED) * logits.sigmoid())


def loss(logits: Tensor, labels: Tensor) -> Tensor:
    """Judge all three outputs by frame, and AF and block also by example, as in use.

    So one dropped beat counts as much as many, and one false second as much as ten.
    """
    af, block, p_waves = logits.unbind(1)
    is_af, is_block, is_p_wave = labels.unbind(1)
    blocked, highest = is_block == 1, functional.avg_pool1d(block, SECOND, 1).amax(1)
    has_block = blocked.any(1)
    return (
        _cross_entropy(_doubted(_mean(af, ~is_af.isnan())), is_af.nanmean(1))
        + 0.3 * _cross_entropy(_doubted(af), is_af)
        + _cross_entropy(_mean(block, blocked).where(has_block, highest), has_block.float())
        + _cross_entropy(block, is_block)
        + 6 * _cross_entropy(p_waves, is_p_wave)
    )


def fit(pools: Pools, steps: int = STEPS) -> dict[str, np.ndarray]:
    """Train the network. Its third output, the P waves, only helps it to learn, and is dropped."""
    draw = partial(example, pools)
    inputs = len(draw(np.random.default_rng(0))[0])
    model = unet.UNet(inputs, 3, stride=1, width=40, levels=5)
    muon.train(model, draw, loss, steps)
    arrays = model.export()
    return arrays | {name: arrays[name][:2] for name in ("last", "last_bias")}
