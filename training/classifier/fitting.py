"""Fit the beat classifier to drawn recordings."""

from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np
import torch
from torch import Tensor

from training.classifier.recordings import LabelledFeatures
from training.muon import Muon
from training.synthetic import F, S
from training.synthetic.rhythms import ALLOWED, UNKNOWN
from training.unet import UNet

STEPS = 16_000
BATCH, LENGTH = 128, 64  # examples in a step, and beats in each
WIDTH, LEVELS = 32, 4
OFFSET_STD = 0.18  # added to each feature of an example, so that none names a patient
DROPPED_SHARE = 0.1  # of an example's features, so that no class rests on a few
MIN_LABELS = 8  # an example with fewer weighs as if it had so many
# Log odds. A rare class is seldom the likeliest, so its F1 is best at a lower threshold.
PRIOR_SHIFTS = {S: 0.3, F: 1}


def batches(recordings: Iterable[LabelledFeatures]) -> Iterator[tuple[Tensor, Tensor]]:
    """Yield features (BATCH, features, LENGTH), randomly offset and dropped, and their labels."""
    features, labels = zip(*recordings, strict=True)
    rng, counts = np.random.default_rng(0), np.array([len(each) for each in labels])
    starts = np.cumsum(counts) - counts
    x, y = (torch.from_numpy(np.concatenate(part)) for part in (features, labels))
    del features
    while True:
        chosen = rng.integers(len(counts), size=(BATCH, 1))
        beats = rng.integers((counts[chosen] - LENGTH + 1).clip(1)) + np.arange(LENGTH)
        exists = torch.from_numpy(beats < counts[chosen])
        rows = torch.from_numpy(starts[chosen] + beats) * exists
        batch = x.index_select(0, rows.ravel()).view(BATCH, LENGTH, -1).float()
        batch += OFFSET_STD * torch.randn(BATCH, 1, x.shape[1])
        batch *= (torch.rand(BATCH, 1, x.shape[1]) > DROPPED_SHARE) / (1 - DROPPED_SHARE)
        yield batch.mul_(exists[..., None]).mT, y[rows].where(exists, UNKNOWN)


def loss(logits: Tensor, labels: Tensor) -> Tensor:
    """Return the cross-entropy, where every class that a label allows is right.

    An example weighs as the root of its count of labelled beats, which favours the short strips.
    """
    allowed = torch.from_numpy(ALLOWED)[labels].mT
    each = -((logits.contiguous().softmax(1) * allowed).sum(1) + 1e-9).log()
    counts = (labels != UNKNOWN).sum(1).clamp(min=MIN_LABELS)
    return (each.sum(1) / (LENGTH * counts).sqrt()).mean()


def fit(recordings: Iterable[LabelledFeatures]) -> dict[str, np.ndarray]:
    """Return the weights of a network trained on these recordings."""
    examples = batches(recordings)
    model = UNet(next(examples)[0].shape[1], ALLOWED.shape[1], 1, WIDTH, LEVELS)
    optimiser = Muon(model, STEPS)
    for x, labels in islice(examples, STEPS):
        optimiser.descend(loss(model(x), labels))
    weights = model.export()
    for output, shift in PRIOR_SHIFTS.items():
        weights["last_bias"][output] += shift
    return weights
