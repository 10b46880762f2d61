"""Ten-second examples, drawn from the cases in any lead, at other speeds, filtered and noisy."""

from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.random import Generator
from scipy import signal as dsp

from ecgbench.ecg.rhythm.atrial_waves import FRAME, RATE, by_frame, lead_slopes, wave_features
from ecgbench.ecg.signal.normalisation import TINY
from ecgbench.types import Floats
from training.atrial.cases import Case
from training.synthetic import FS
from training.synthetic.atrial import LEAD_CHANCES
from training.synthetic.draws import log_uniform
from training.synthetic.noise import read_noise

FRAMES = 128
SAMPLES = FRAMES * FRAME
# The chance of each pool: PTB-XL's, cinc2017's classes, Holter records, made-up and edited ones.
SHARES = {"AF": 0.11, "flutter": 0.01, "atrial": 0.04, "irregular": 0.06, "slow": 0.06}
SHARES |= {"regular": 0.045, "A": 0.07, "O": 0.1, "N": 0.045, "~": 0.01}
SHARES |= {"holter": 0.1, "made up": 0.31, "edited": 0.04}
LEVEL, ODDS = 1, -1  # rows of the rhythm features
_POOL_BOUNDS, _LEAD_BOUNDS = np.cumsum(list(SHARES.values())), np.cumsum(LEAD_CHANCES)

Pools = dict[str, list[Case]]


def pooled(cases: Iterable[Case]) -> Pools:
    pools: Pools = {pool: [] for pool in SHARES}
    for case in cases:
        pools[case.pool].append(case)
    return pools


@cache
def _noises() -> Floats:
    """Return the slopes of recorded and of white noise, in rows of unit variance."""
    recorded = np.concatenate(read_noise())
    white = np.random.default_rng(0).standard_normal((1, recorded.shape[1]))
    slopes = np.array([lead_slopes(row, FS) for row in (*recorded, *white)])
    return slopes / slopes.std(axis=1, keepdims=True)


def _draw_start(rng: Generator, case: Case, length: float) -> float:
    spare = max(case.slopes.shape[1] - length, 0)
    if case.pool != "holter" or rng.random() < 0.3:
        return spare * rng.random()
    # Of several beats, the most like AF or the most like a dropped one has most to teach.
    beats = rng.integers(len(case.marks), size=10 if (like_af := rng.random() < 0.65) else 100)
    beat = beats[case.rhythm[ODDS if like_af else LEVEL, beats].argmax()]
    return min(max(case.marks[beat] - length / 2, 0), spare)


def _draw_lead(rng: Generator, slopes: Floats) -> Floats:
    twelve = len(slopes) == len(LEAD_CHANCES)
    lead = _LEAD_BOUNDS.searchsorted(rng.random()) if twelve else int(rng.random() * len(slopes))
    x = slopes[lead].astype(np.float32)
    if len(slopes) > 1 and rng.random() < 0.3:
        x += rng.normal(0, 0.4) * slopes[rng.integers(len(slopes))].astype(np.float32)
    return x


def _degrade(rng: Generator, x: Floats, size: float, noisy: list[Case]) -> Floats:
    """Add noise of up to `size`, and apply a high-pass or a low-pass filter, each now and then."""
    if rng.random() < 0.25:  # a burst, as when the fingers move on a hand-held recorder
        source, time = noisy[rng.integers(len(noisy))].slopes[0], np.arange(len(x))
        burst = source.take(time + rng.integers(len(source)), mode="wrap").astype(np.float32)
        envelope = np.exp(-(((time - rng.integers(len(x))) / rng.uniform(40, 300)) ** 2))
        x = x + log_uniform(rng, 0.1, 1) * size / (burst.std() + TINY) * burst * envelope
    if rng.random() < 0.35:
        noises = _noises()
        noise = noises[rng.integers(len(noises)), rng.integers(noises.shape[1] - len(x)) :]
        x = x + log_uniform(rng, 0.02, 0.3) * size * noise[: len(x)]
    if (draw := rng.random()) < 0.15:
        x = dsp.lfilter([1, -1], [1, 2 * np.pi * rng.uniform(0.3, 1.5) / RATE - 1], x)
    elif draw < 0.25:
        x = np.convolve(x, [side := rng.uniform(-0.3, 0.8), 1, side], "same")
    return x


def example(pools: Pools, rng: Generator) -> tuple[Floats, Floats]:
    """Draw the inputs of FRAMES frames, and their labels: AF, block and P waves, or NaN."""
    pool = pools[list(SHARES)[_POOL_BOUNDS.searchsorted(rng.random() * _POOL_BOUNDS[-1])]]
    case, speed = pool[rng.integers(len(pool))], log_uniform(rng, 0.85, 1.15)
    start = int(_draw_start(rng, case, speed * SAMPLES)) + rng.integers(FRAME)
    x = _draw_lead(rng, case.slopes[:, start : start + int(speed * SAMPLES)])
    x = np.interp(np.arange(0, len(x) - 1, speed)[:SAMPLES], np.arange(len(x)), x)
    # Another lead's marks, or another detector's, lie a little earlier or later.
    marks = np.rint((case.marks - start) / speed + rng.uniform(-2, 2)).astype(int)
    own = slice(*marks.searchsorted([0, len(x)]))
    if len(marks := marks[own]) < 3:
        return example(pools, rng)

    # Block must stay visible, so its noise goes by the small waves, and not by the QRS.
    size = np.median(abs(x)) if case.p_waves is not None else x.std()
    waves = wave_features(_degrade(rng, x, float(size), pools["~"]), marks)
    frames = waves.shape[1]
    rhythm = by_frame(case.rhythm[:, own], marks, frames)
    rhythm[LEVEL] -= 3 * np.log(speed) * rhythm[0]
    inputs = np.zeros((len(rhythm) + len(waves), FRAMES), np.float32)
    inputs[: len(rhythm), :frames], inputs[len(rhythm) :, :frames] = rhythm, waves
    labels = np.full((3, FRAMES), np.nan, np.float32)
    inner = slice(marks[0] // FRAME + 1, marks[-1] // FRAME)
    labels[:2, inner] = by_frame(case.labels[:, own], marks, frames)[:, inner]
    if case.p_waves is not None:
        places = np.sort((case.p_waves * RATE - start) / speed / FRAME - 0.5)
        places = np.concatenate([[-np.inf], places, [np.inf]])
        after = places.searchsorted(each := np.arange(frames))
        labels[2, :frames] = 1 - np.minimum(places[after] - each, each - places[after - 1]).clip(
            0, 1
        )
    return inputs, labels
