"""Train the detector of atrial fibrillation from beat times, on the Long Term AF Database.

`--validate` trains on three quarters of the records, and scores the others.
"""

from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from scipy import ndimage
from torch import Tensor
from torch.nn import functional

from ecgbench.datasets.records import record_names
from ecgbench.datasets.rhythms import AF, Rhythms, open_annotations
from ecgbench.ecg.networks.unet import Network
from ecgbench.ecg.rhythm import atrial
from ecgbench.ecg.rhythm.atrial_intervals import INTERVAL_FEATURES, interval_features
from ecgbench.types import Floats, Ints
from training import unet
from training.arguments import validates
from training.synthetic import intervals
from training.synthetic.draws import log_uniform

BEATS = atrial.MIN_FRAMES  # in an example
STEPS = 9000
FOLDS = 4
VENTRICULAR_NOTES = ["B", "T", "VT", "IVR"]  # notes that say nothing of the atria
IRREGULAR_CHANGE = 0.04  # mean relative change of interval above which a rhythm resembles AF


class Holter(NamedTuple):
    """A record's intervals in s, their labels (1 for AF, NaN if unknown), and pools of beats."""

    rr: Floats
    labels: Floats
    pools: dict[str, Ints]


def label_intervals(rhythms: Rhythms) -> Holter:
    rr, names = np.diff(rhythms.times), rhythms.at(rhythms.times[1:])
    unknown = np.isin(names, ["", *VENTRICULAR_NOTES])
    last_known = np.maximum.accumulate(np.where(unknown, 0, np.arange(len(rr))))
    af = names[last_known] == AF
    labels = np.where((unknown & af) | (names == ""), np.nan, af)
    change = ndimage.uniform_filter1d(abs(np.diff(np.log(rr), prepend=0)).clip(max=0.2), 64)
    pools: dict[str, Ints] = {
        "any": np.arange(len(rr)),
        "irregular": np.flatnonzero((labels == 0) & (change > IRREGULAR_CHANGE)),
        "af": np.flatnonzero(labels == 1),
        "onset": np.flatnonzero(np.diff(af)),
    }
    return Holter(rr, labels, pools)


class Sampler:
    """Draws stretches of the records. A record's chance grows with the root of its pool."""

    def __init__(self, holters: list[Holter]) -> None:
        self.holters = holters
        sizes = {pool: [len(each.pools[pool]) for each in holters] for pool in holters[0].pools}
        self.bounds = {pool: np.cumsum(np.sqrt(size)) for pool, size in sizes.items()}

    def draw(self, rng: Generator, pool: str, count: int) -> tuple[Floats, Floats]:
        """Draw `count` intervals and labels around a beat of the pool."""
        bounds = self.bounds[pool]
        rr, labels, pools = self.holters[np.searchsorted(bounds, rng.random() * bounds[-1])]
        start = pools[pool][rng.integers(len(pools[pool]))] - rng.integers(count)
        start = min(max(start, 0), len(rr) - count)
        return rr[start : start + count].copy(), labels[start : start + count].copy()


def _draw_stretch(rng: Generator, sampler: Sampler, count: int) -> tuple[Floats, Floats]:
    draw = rng.random()
    if draw < 0.22:
        return intervals.af_mimic(rng, count), np.zeros(count)
    if draw < 0.31:
        return intervals.fibrillation(rng, count), np.ones(count)
    pool = ("any", "any", "af", "af", "af", "irregular", "irregular", "onset")[rng.integers(8)]
    rr, labels = sampler.draw(rng, pool, count)
    return rr * log_uniform(rng, 0.85, 1.15), labels


def _add_detection_errors(rng: Generator, rr: Floats, labels: Floats) -> tuple[Floats, Floats]:
    """Jitter the marks, and sometimes miss beats, add false ones or lose intervals."""
    true = np.cumsum(rr)
    times = true + rng.normal(0, rng.choice([0.001, 0.002, 0.005]), len(rr))
    if rng.random() < 0.25:
        times = times[rng.random(len(times)) > log_uniform(rng, 0.003, 0.08)]
    if rng.random() < 0.2:
        false = rng.uniform(0, true[-1], rng.binomial(len(rr), log_uniform(rng, 0.003, 0.05)))
        times = np.sort(np.r_[times, false])
    rr = np.diff(times, prepend=np.nan)
    if rng.random() < 0.1:
        rr[rng.random(len(rr)) < 0.05] = np.nan
    return rr, labels[np.searchsorted(true, times - 0.05).clip(max=len(true) - 1)]


def example(sampler: Sampler, rng: Generator) -> tuple[Floats, Floats]:
    """Draw the features and labels of a strip, a long stretch, or two stretches joined."""
    count = round(log_uniform(rng, atrial.MIN_INTERVALS + 1, 120)) if rng.random() < 0.2 else BEATS
    rr, labels = _draw_stretch(rng, sampler, count)
    if count == BEATS and rng.random() < 0.2:
        cut, (other, other_labels) = rng.integers(BEATS), _draw_stretch(rng, sampler, count)
        rr[cut:], labels[cut:] = other[cut:], other_labels[cut:]
    rr, labels = _add_detection_errors(rng, rr, labels)
    return pad_example(interval_features(rr), labels, BEATS)


def pad_example(features: Floats, labels: Floats, frames: int) -> tuple[Floats, Floats]:
    """Cut an example to a number of frames, or fill it with unlabelled zeros."""
    x, y = np.zeros((len(features), frames), np.float32), np.full(frames, np.nan, np.float32)
    x[:, : len(labels)], y[: len(labels)] = features[:, :frames], labels[:frames]
    return x, y


def loss(logits: Tensor, labels: Tensor) -> Tensor:
    """Return the cross-entropy of the labelled beats. Those of a short example weigh more."""
    known = ~labels.isnan()
    weights = known / known.sum(1, keepdim=True).clamp(min=1).sqrt()
    errors = functional.binary_cross_entropy_with_logits(
        logits[:, 0], labels.nan_to_num(), reduction="none"
    )
    return (errors * weights).sum() / weights.sum()


def fit(holters: list[Holter], steps: int = STEPS) -> dict[str, np.ndarray]:
    model = unet.UNet(INTERVAL_FEATURES, 1, stride=1, width=32, levels=6)
    unet.train(model, partial(example, Sampler(holters)), loss, steps, batch=32)
    return model.export()


def main() -> None:
    is_validation, names = validates(), record_names("ltafdb")
    records = [open_annotations("ltafdb", name) for name in names]
    holters = [label_intervals(record.read()) for record in records]
    if not is_validation:
        unet.save_records("af_intervals", fit(holters), records)
        return
    model = Network(**fit([each for i, each in enumerate(holters) if i % FOLDS]))
    held_out = holters[::FOLDS]
    odds = [atrial.log_odds(model, interval_features(each.rr)) for each in held_out]
    found = np.concatenate([atrial.smoothed(each) > 0 for each in odds])
    labels = np.concatenate([each.labels for each in held_out])
    print(f"sensitivity {found[labels == 1].mean():.4f}")
    print(f"specificity {1 - found[labels == 0].mean():.4f}")


if __name__ == "__main__":
    main()
