"""Train the delineator on the QT Database's tuning half: `python -m training.delineator`."""

from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd
import torch
from numpy.random import Generator
from scipy import ndimage
from torch import Tensor

from ecgbench.datasets.annotations import QT_TUNING, waves_of
from ecgbench.datasets.records import open_record
from ecgbench.ecg import detect_beats
from ecgbench.ecg.learned_delineation import CUTOFF, RATE, STRIDE, WINDOWS
from ecgbench.ecg.levelling import levelled
from ecgbench.types import Floats, Ints
from training import hearts, unet
from training.hearts import ABSENT
from training.variety import (
    FS,
    atrial_waves,
    log_uniform,
    read_leads,
    reshape,
    some_lead,
    some_noise,
)

STEPS = 24_000
LENGTH = 1024
BEATS = 5  # scored in each example, at most
BLUR = torch.tensor([1.5, 1.2, 1.5, 0.9, 1.0, 3.0, 1.8, 2.2])[:, None]  # samples of doubt in a mark
UNKNOWN = np.nan
COMPOSED = 0.5  # the share of examples that are made-up hearts


class Marked(NamedTuple):
    leads: Floats
    peaks: Floats  # (annotated,)
    points: Floats  # (annotated, 8)
    beats: Ints  # all of them, annotated or not
    bounds: Floats  # (beats, 5), as `reshape` takes them


def read(name: str) -> Marked:
    leads, table = read_leads("qtdb", name), waves_of(open_record("qtdb", name, annotator="q1c"))
    peaks, points = table.pop("r").to_numpy(), table.to_numpy().copy()
    offsets = (table[["p_on", "p_off", "qrs_on", "qrs_off", "t_off"]] - peaks[:, None]).median()
    usual = offsets.fillna(
        dict(zip(offsets.index, [-50, -25, -12, 15, 90], strict=True))
    ).to_numpy()
    found = detect_beats(leads[0], FS, "wavelet")
    beats = np.sort(np.r_[peaks, found[np.abs(found[:, None] - peaks).min(axis=1) > 50]])
    bounds = beats[:, None] + usual
    own, marked = np.searchsorted(beats, peaks), points[:, [0, 2, 3, 4, 7]]
    bounds[own] = np.where(np.isnan(marked), bounds[own], marked)
    points[np.isnan(points[:, 1]), :3] = ABSENT  # the cardiologist marked every P wave there was
    return Marked(leads, peaks, points, beats.astype(int), bounds)


def donor(record: Marked) -> hearts.Donor:
    places = record.peaks.astype(int)[:, None] + np.arange(-hearts.BEFORE, hearts.AFTER)
    beats = record.leads[:, places.clip(0, record.leads.shape[1] - 1)]
    beats -= np.median(beats, axis=2, keepdims=True)
    offsets = pd.DataFrame(record.points - places[:, :1]).where(record.points != ABSENT)
    points = offsets.median().where(offsets.count() > len(offsets) / 2).to_numpy()
    end = np.median(np.diff(record.beats)) + np.nanmin(points) - 4
    return hearts.Donor(np.median(beats, axis=1), points, int(min(end, places.shape[1] - 1)))


def _recorded(rng: Generator, record: Marked) -> tuple[Floats, Floats, Floats]:
    """A patient's lead, reshaped, as `hearts.compose` gives one."""
    centre = int(rng.choice(record.peaks))
    start = min(centre - LENGTH, record.leads.shape[1] - 2 * LENGTH)
    x = some_lead(rng, record.leads[:, start : start + 2 * LENGTH])
    near = np.abs(record.peaks - centre) < LENGTH / 2
    peaks, points = record.peaks[near] - start, record.points[near].copy()
    absent, points = points == ABSENT, points - start
    x /= np.ptp(x[centre - start - 15 : centre - start + 15]) + 1e-6

    gains = np.exp(rng.normal(0, [0.35, 0, 0.3, 0.4, 0])) * rng.choice(
        [1, 1, 1, -1], 5
    ) ** np.array([1, 0, 1, 1, 0])
    fibrillating = rng.random() < 0.1
    if fibrillating:
        gains[:2], absent[:, :3] = 0, True
    if fibrillating or rng.random() < 0.85:
        bounds = record.bounds[np.abs(record.beats - start - LENGTH) < LENGTH] - start
        x, places = reshape(rng, x, bounds, gains)
        peaks, points = (np.interp(at, np.arange(len(places)), places) for at in (peaks, points))
    if fibrillating and rng.random() < 0.7:
        x += log_uniform(rng, 0.01, 0.08) * atrial_waves(rng, len(x))

    x = np.pad(x, (0, max(0, LENGTH - len(x))), "edge")
    shift = int(np.clip(np.median(peaks) - rng.uniform(0.3, 0.7) * LENGTH, 0, len(x) - LENGTH))
    return x[shift : shift + LENGTH], peaks - shift, np.where(absent, ABSENT, points - shift)


def example(
    records: list[Marked], donors: list[hearts.Donor], rng: Generator
) -> tuple[Floats, Ints, Floats]:
    if rng.random() < COMPOSED:
        x, peaks, points = hearts.compose(rng, donors, LENGTH)
        x += log_uniform(rng, 0.001, 0.015) * some_noise(rng, LENGTH)
    else:
        x, peaks, points = _recorded(rng, records[rng.integers(len(records))])
    if rng.random() < 0.15:
        x = ndimage.gaussian_filter1d(x, rng.uniform(0.5, 1.5))
    if rng.random() < 0.5:
        x = x + log_uniform(rng, 0.003, 0.05) * some_noise(rng, LENGTH)
    points[(points < 0) | (points > LENGTH - 1)] = ABSENT

    kept = rng.permutation(np.flatnonzero((peaks > 8) & (peaks < LENGTH - 8)))[:BEATS]
    beats, targets = np.zeros(BEATS, np.int64), np.full((BEATS, 8), UNKNOWN, np.float32)
    beats[: len(kept)], targets[: len(kept)] = (
        peaks[kept] + rng.integers(-3, 4, len(kept)),
        points[kept],
    )
    level = levelled(x, FS, RATE, CUTOFF) * np.float32(rng.choice([1, 1, 1, -1]))
    return level[None], beats, targets


def loss(output: Tensor, beats: Tensor, targets: Tensor) -> Tensor:
    """Cross-entropy of each marked point over its window, beside a score of 0 for "absent"."""
    scores = output.unflatten(1, (8, STRIDE)).transpose(2, 3).flatten(2)
    windows = torch.from_numpy(WINDOWS)
    offsets = windows[:, :1] + torch.arange(int(np.ptp(WINDOWS, axis=1).max()) + 1)
    places = beats[:, :, None, None] + offsets  # (batch, beats, points, window)
    inside = (offsets <= windows[:, 1:]) & (places >= 0) & (places < LENGTH)
    index = places.clamp(0, LENGTH - 1).transpose(1, 2)
    picked = scores.gather(2, index.flatten(2)).view(index.shape).transpose(1, 2)
    distance = ((places - targets.nan_to_num(ABSENT)[..., None]) / BLUR).clamp(-8, 8)
    wanted = torch.exp(-0.5 * distance**2) * inside * (distance.abs() < 4)
    mass = wanted.sum(-1)
    total = picked.masked_fill(~inside, -30).logsumexp(-1)
    entropy = torch.nn.functional.softplus(total) - (wanted * picked).sum(-1) / mass.clamp(min=1e-6)
    known = (mass > 0.5) | (targets == ABSENT)
    return (entropy * known).sum() / known.sum()


def main() -> None:
    model = unet.UNet(inputs=1, outputs=8 * STRIDE, stride=STRIDE, width=32, levels=6)
    model.last.bias.data.fill_(-3)
    records = [read(name) for name in QT_TUNING]
    unet.train(model, partial(example, records, list(map(donor, records))), loss, STEPS, decay=0.15)
    unet.save("delineator", model.arrays(), qtdb=QT_TUNING)


if __name__ == "__main__":
    main()
