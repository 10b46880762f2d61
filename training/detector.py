"""Train the beat detector on both leads of DS1: `python -m training.detector`."""

from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator
from scipy import ndimage
from torch import Tensor
from torch.nn import functional

from ecgbench.datasets.annotations import DS1, Beats, beats_of
from ecgbench.datasets.records import open_record
from ecgbench.ecg.learned_detection import CUTOFF, RATE, STRIDE
from ecgbench.ecg.normalisation import normalise
from ecgbench.ecg.preprocessing import windows
from ecgbench.types import Floats
from training import unet
from training.augmentation import (
    FS,
    add_gaussians,
    atrial_waves,
    log_uniform,
    random_lead,
    random_noise,
    read_leads,
    warp_beats,
)

STEPS = 36_000
FRAMES = 256  # in an example, about 10 s
LENGTH = round(FRAMES * STRIDE * FS / RATE)  # the same in samples at FS
# Samples from the main peak to P onset and offset, QRS onset and offset, and T offset.
TYPICAL_BOUNDS = np.array([-0.24, -0.11, -0.07, 0.08, 0.42]) * FS
QRS_OFFSETS = np.arange(round(-0.06 * FS), round(0.06 * FS) + 1)  # samples that span a QRS


class Patient(NamedTuple):
    leads: Floats  # (2, samples) at FS
    truth: Beats  # in fractional samples at FS
    hard_spots: Floats  # samples worth seeing more often: ectopic beats and noise annotations


def read(name: str) -> Patient:
    record = open_record("mitdb", name, annotator="atr")
    beats = beats_of(record)
    marks, symbols = record.marks()
    ratio: Any = FS / record.fs  # untyped, because `Beats` is declared with whole samples
    truth = Beats(beats.samples * ratio, beats.symbols, beats.flutter * ratio)
    hard_spots = marks[~np.isin(symbols, list("NLR"))] * ratio
    return Patient(read_leads("mitdb", name), truth, hard_spots)


def vary_morphology(
    rng: Generator, x: Floats, beats: Floats, amplitude: float
) -> tuple[Floats, Floats]:
    """Warped waves, and perhaps AV block, pacing, tall T waves or flutter; the new beats."""
    gains = np.exp(rng.normal(0, [0.5, 0, 0.2, 0.5, 0])) * np.exp(
        rng.normal(0, [0, 0, 0.15, 0, 0], (len(beats), 5))
    )
    gains[:, 3] *= rng.choice([1, 1, -1])
    blocked = rng.random(len(beats)) < rng.choice([0, 0, 0, 0, 0.3])  # a P wave with no QRS
    gains[blocked, 1:4] = 0
    x, positions = warp_beats(rng, x, beats[:, None] + TYPICAL_BOUNDS, gains)
    beats = positions[beats[~blocked].astype(int)]
    if rng.random() < 0.12:  # pacing: a spike, then a wide complex and an opposite T wave
        height = amplitude * rng.uniform(-1.5, 1.5)
        add_gaussians(x, beats, rng.uniform(5, 11), height)
        add_gaussians(
            x, beats + rng.uniform(60, 85), rng.uniform(12, 20), -height * rng.uniform(0.2, 0.7)
        )
        for advance in (rng.uniform(3, 22), rng.uniform(40, 65))[: rng.integers(1, 3)]:
            add_gaussians(
                x, beats - advance, rng.uniform(0.5, 1.2), amplitude * rng.uniform(-2.5, 2.5)
            )
    if rng.random() < 0.12:  # a tall, peaked T wave
        add_gaussians(
            x, beats + rng.uniform(50, 85), rng.uniform(7, 14), amplitude * rng.uniform(-1.2, 1.2)
        )
    if rng.random() < 0.08:
        x += amplitude * log_uniform(rng, 0.03, 0.25) * atrial_waves(rng, len(x))
    return x, beats


def add_artefacts(
    rng: Generator, x: Floats, beats: Floats, amplitude: float
) -> tuple[Floats, Floats]:
    """Blur, noise and perhaps one recording fault; and the beats that are still visible."""
    if rng.random() < 0.15:
        x = ndimage.gaussian_filter1d(x, rng.uniform(1, 4))
    if rng.random() < 0.55:
        x = x + amplitude * log_uniform(rng, 0.01, 0.22) * random_noise(rng, len(x))
    at = int(rng.integers(len(x)))
    event = rng.random()
    if event < 0.12:  # the amplitude changes at once
        x[at:] = x[at] + (x[at:] - x[at]) * log_uniform(rng, 0.04, 25)
    elif event < 0.17:  # a gap
        stop = min(at + round(log_uniform(rng, 0.1, 8) * FS), len(x) - 1)
        x[at:stop] = np.linspace(x[at], x[stop], stop - at)
        beats = beats[(beats < at) | (beats > stop)]
    elif event < 0.23:  # a spike
        x[at : at + rng.integers(1, 6)] += (
            amplitude * log_uniform(rng, 1, 100) * rng.choice([-1, 1])
        )
    elif event < 0.28:  # an electrode pops
        x[at:] += (
            amplitude
            * rng.normal(0, 2)
            * np.exp(-np.arange(len(x) - at) / log_uniform(rng, 10, 500))
        )
    elif event < 0.31:  # no ECG at all
        x, beats = random_noise(rng, len(x)), beats[:0]
    return x, beats


def example(records: list[Patient], rng: Generator) -> tuple[Floats, Floats]:
    """A normalised lead (1, FRAMES × STRIDE), and each frame's share of a beat (FRAMES,)."""
    while True:
        leads, truth, hard_spots = records[rng.integers(len(records))]
        centre = rng.choice(hard_spots) if rng.random() < 0.5 else rng.integers(leads.shape[1])
        start = int(np.clip(centre - rng.integers(LENGTH), 0, leads.shape[1] - 2 * LENGTH))
        span = round(1.5 * LENGTH)
        x = random_lead(rng, leads[:, start : start + span])
        inside = (truth.samples >= start) & (truth.samples < start + span)
        beats: Floats = truth.samples[inside].astype(float) - start
        if len(beats) < 3 or not truth.scored(np.arange(start, start + span, 200)).all():
            continue
        amplitude = np.median(np.ptp(windows(x, beats.astype(int), QRS_OFFSETS), axis=1))
        if rng.random() < 0.6:
            x, beats = vary_morphology(rng, x, beats, amplitude)
        if len(x) >= LENGTH:
            break
    x, beats = add_artefacts(rng, x[:LENGTH], beats[beats < LENGTH], amplitude)
    frames = (beats * RATE / FS - (STRIDE - 1) / 2) / STRIDE
    target = np.maximum(0, 1 - np.abs(np.arange(FRAMES) - frames[:, None])).sum(axis=0)
    y = normalise(x, FS, RATE, CUTOFF) * rng.choice([1, 1, 1, -1])
    return y[None].astype(np.float32), target.clip(0, 1).astype(np.float32)


def loss(logits: Tensor, target: Tensor) -> Tensor:
    """Cross-entropy of each frame, and the error of the five-frame sums that detection uses."""
    where = functional.binary_cross_entropy_with_logits(logits[:, 0], target)
    counts = functional.avg_pool1d(logits.sigmoid() - target[:, None], 5, 1) * 5
    return 10 * where + 10 * counts.square().mean()


def main() -> None:
    model = unet.UNet(inputs=1, outputs=1, stride=STRIDE, width=16, levels=5)
    model.fill_output_bias(-3)  # about one frame in twenty holds a beat
    unet.train(model, partial(example, [read(name) for name in DS1]), loss, STEPS)
    unet.save("detector", model.export(), mitdb=DS1)


if __name__ == "__main__":
    main()
