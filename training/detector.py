"""Train the beat detector on both leads of DS1: `python -m training.detector`."""

from functools import partial

import numpy as np
from numpy.random import Generator
from scipy import ndimage
from torch import Tensor
from torch.nn import functional

from ecgbench.datasets.annotations import DS1, Beats, beats_of
from ecgbench.datasets.records import open_record
from ecgbench.ecg.learned_detection import CUTOFF, RATE, STRIDE
from ecgbench.ecg.levelling import levelled
from ecgbench.types import Floats
from training import unet
from training.variety import (
    FS,
    add_bumps,
    atrial_waves,
    log_uniform,
    read_leads,
    reshape,
    some_lead,
    some_noise,
)

STEPS = 36_000
FRAMES = 256
LENGTH = round(FRAMES * STRIDE * FS / RATE)
USUAL_BOUNDS = np.array([-0.24, -0.11, -0.07, 0.08, 0.42]) * FS


def read(name: str) -> tuple[Floats, Beats, Floats]:
    """The leads, the beats, and the places worth seeing more often: odd beats and noise marks."""
    record = open_record("mitdb", name, annotator="atr")
    beats, (marks, symbols), ratio = beats_of(record), record.marks(), FS / record.fs
    odd = marks[~np.isin(symbols, list("NLR"))] * ratio
    return (
        read_leads("mitdb", name),
        Beats(beats.samples * ratio, beats.symbols, beats.flutter * ratio),
        odd,
    )


def another_heart(rng: Generator, x: Floats, beats: Floats, size: float) -> tuple[Floats, Floats]:
    gains = np.exp(rng.normal(0, [0.5, 0, 0.2, 0.5, 0])) * np.exp(
        rng.normal(0, [0, 0, 0.15, 0, 0], (len(beats), 5))
    )
    gains[:, 3] *= rng.choice([1, 1, -1])
    blocked = rng.random(len(beats)) < rng.choice([0, 0, 0, 0, 0.3])  # a P wave with no QRS
    gains[blocked, 1:4] = 0
    x, places = reshape(rng, x, beats[:, None] + USUAL_BOUNDS, gains)
    beats = places[beats[~blocked].astype(int)]
    if rng.random() < 0.12:  # pacing: a spike, then a wide complex and an opposite T wave
        height = size * rng.uniform(-1.5, 1.5)
        add_bumps(x, beats, rng.uniform(5, 11), height)
        add_bumps(
            x, beats + rng.uniform(60, 85), rng.uniform(12, 20), -height * rng.uniform(0.2, 0.7)
        )
        for lead in (rng.uniform(3, 22), rng.uniform(40, 65))[: rng.integers(1, 3)]:
            add_bumps(x, beats - lead, rng.uniform(0.5, 1.2), size * rng.uniform(-2.5, 2.5))
    if rng.random() < 0.12:  # a tall, peaked T wave
        add_bumps(x, beats + rng.uniform(50, 85), rng.uniform(7, 14), size * rng.uniform(-1.2, 1.2))
    if rng.random() < 0.08:
        x += size * log_uniform(rng, 0.03, 0.25) * atrial_waves(rng, len(x))
    return x, beats


def another_recorder(
    rng: Generator, x: Floats, beats: Floats, size: float
) -> tuple[Floats, Floats]:
    if rng.random() < 0.15:
        x = ndimage.gaussian_filter1d(x, rng.uniform(1, 4))
    if rng.random() < 0.55:
        x = x + size * log_uniform(rng, 0.01, 0.22) * some_noise(rng, len(x))
    at, event = rng.integers(len(x)), rng.random()
    if event < 0.12:  # the amplitude changes at once
        x[at:] = x[at] + (x[at:] - x[at]) * log_uniform(rng, 0.04, 25)
    elif event < 0.17:  # a gap
        stop = min(at + round(log_uniform(rng, 0.1, 8) * FS), len(x) - 1)
        x[at:stop] = np.linspace(x[at], x[stop], stop - at)
        beats = beats[(beats < at) | (beats > stop)]
    elif event < 0.23:  # a spike
        x[at : at + rng.integers(1, 6)] += size * log_uniform(rng, 1, 100) * rng.choice([-1, 1])
    elif event < 0.28:  # an electrode pops
        x[at:] += (
            size * rng.normal(0, 2) * np.exp(-np.arange(len(x) - at) / log_uniform(rng, 10, 500))
        )
    elif event < 0.31:
        x, beats = some_noise(rng, len(x)), beats[:0]
    return x, beats


def example(records: list[tuple[Floats, Beats, Floats]], rng: Generator) -> tuple[Floats, Floats]:
    while True:
        leads, truth, odd = records[rng.integers(len(records))]
        centre = rng.choice(odd) if rng.random() < 0.5 else rng.integers(leads.shape[1])
        start = int(np.clip(centre - rng.integers(LENGTH), 0, leads.shape[1] - 2 * LENGTH))
        span = round(1.5 * LENGTH)
        x = some_lead(rng, leads[:, start : start + span])
        beats = truth.samples[(truth.samples >= start) & (truth.samples < start + span)] - start
        if len(beats) < 3 or not truth.scored(np.arange(start, start + span, 200)).all():
            continue
        around = (beats[:, None].astype(int) + np.arange(-15, 16)).clip(0, span - 1)
        size = np.median(np.ptp(x[around], axis=1))
        if rng.random() < 0.6:
            x, beats = another_heart(rng, x, beats, size)
        if len(x) >= LENGTH:
            break
    x, beats = another_recorder(rng, x[:LENGTH], beats[beats < LENGTH], size)
    frames = (beats * RATE / FS - (STRIDE - 1) / 2) / STRIDE
    target = np.maximum(0, 1 - np.abs(np.arange(FRAMES) - frames[:, None])).sum(axis=0)
    level = levelled(x, FS, RATE, CUTOFF) * rng.choice([1, 1, 1, -1])
    return level[None].astype(np.float32), target.clip(0, 1).astype(np.float32)


def loss(logits: Tensor, target: Tensor) -> Tensor:
    """Where each beat is, and above all whether it is there: the chances that `_pick` adds up."""
    where = functional.binary_cross_entropy_with_logits(logits[:, 0], target)
    counts = functional.avg_pool1d(logits.sigmoid() - target[:, None], 5, 1) * 5
    return 10 * where + 10 * counts.square().mean()


def main() -> None:
    model = unet.UNet(inputs=1, outputs=1, stride=STRIDE, width=16, levels=5)
    model.last.bias.data.fill_(-3)
    unet.train(model, partial(example, [read(name) for name in DS1]), loss, STEPS)
    unet.save("detector", model.arrays(), mitdb=DS1)


if __name__ == "__main__":
    main()
