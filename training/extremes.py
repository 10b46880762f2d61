"""What the detector's training records lack: very fast and slow rhythms, tall T waves, pauses."""

import numpy as np
from numpy.random import Generator

from ecgbench.types import Floats
from training.augmentation import FS, add_gaussians, atrial_waves, log_uniform

BEFORE, AFTER = round(0.28 * FS), round(0.48 * FS)  # samples of a beat around its main peak
OFFSETS = np.arange(-BEFORE, AFTER + 1)
TIME = OFFSETS / FS  # s
QRS_REACH = 0.06  # s on each side of the main peak


def _bell(centre: float, width: float) -> Floats:
    return np.exp(-0.5 * ((TIME - centre) / width) ** 2)


def cut_beat(x: Floats, peak: float) -> Floats:
    """The beat at OFFSETS from a sample, brought to zero at both ends."""
    beat = x[(int(peak) + OFFSETS).clip(0, len(x) - 1)]
    return beat - np.linspace(beat[0], beat[-1], len(beat))


def narrow_beat(rng: Generator) -> Floats:
    """Gaussian P, Q, R, S and T waves; the T wave may be narrow, and three times as tall as R."""
    width, tall = rng.uniform(0.006, 0.015), rng.random() < 0.4
    qrs = _bell(0, width) - rng.uniform(0, 0.3) * _bell(-2.7 * width, 0.8 * width)
    qrs -= rng.random() ** 2 * _bell(2.8 * width, width)
    p = rng.uniform(-0.1, 0.3) * _bell(-rng.uniform(0.11, 0.2), rng.uniform(0.015, 0.03))
    t_width = rng.uniform(1.6 * width + 0.004, 0.045) if tall else rng.uniform(0.03, 0.06)
    t_height = (rng.uniform(0.8, 3) if tall else rng.uniform(0, 0.6)) * rng.choice([1, 1, -1])
    return p + qrs + t_height * _bell(rng.uniform(0.18, 0.34), t_width)


def wide_beat(rng: Generator) -> Floats:
    """A ventricular complex, perhaps notched or biphasic, and its opposite T wave."""
    width = rng.uniform(0.018, 0.048)
    qrs = _bell(0, width) + rng.uniform(-0.8, 0.4) * _bell(rng.choice([-2, 2]) * width, width)
    return qrs - rng.uniform(0, 0.7) * _bell(rng.uniform(0.17, 0.3), rng.uniform(0.045, 0.07))


def repeat(rng: Generator, beat: Floats, rate: float, length: int) -> tuple[Floats, Floats]:
    """`length` samples of one beat at `rate` a minute, and the samples of its peaks."""
    period = 60 / rate
    intervals = period * np.exp(rng.normal(0, rng.choice([0.003, 0.02, 0.08]), length))
    peaks = (
        np.cumsum(intervals[: int(length / FS / period) + 5]) - rng.uniform(1, 2) * period
    ) * FS
    # The waves around the QRS shorten as the rate rises, and the QRS itself hardly does.
    slow = min(1, period / 0.75) ** rng.uniform(0, 1)
    quick = slow ** rng.choice([0, rng.random()])
    inner = TIME.clip(-QRS_REACH, QRS_REACH)
    time = inner * quick + (TIME - inner) * slow
    if rng.random() < 0.4 and period < 0.7:  # each beat cuts the last one short
        ends = np.array([-1, 1]) * period / 2 + rng.uniform(0.05, 0.2) * period
        kept = (time > ends[0]) & (time < ends[1])
        time, beat = time[kept], beat[kept]
        beat = beat - np.linspace(beat[0], beat[-1], len(beat))
    x, spread = np.zeros(length), rng.choice([0.02, 0.15])
    for peak in peaks:
        near = np.arange(max(int(peak) - BEFORE, 0), min(int(peak) + AFTER, length))
        x[near] += rng.normal(1, spread) * np.interp((near - peak) / FS, time, beat, 0, 0)
    return x, peaks[(peaks >= 0) & (peaks < length)]


def p_waves(rng: Generator, length: int, height: float, own: Floats) -> Floats:
    """Atrial activity alone: none, the P wave of the beat `own`, made-up ones, or flutter."""
    kind, x = rng.random(), np.zeros(length)
    period = 60 / rng.uniform(40, 135) * FS
    centres = np.cumsum(rng.normal(period, 0.02 * period, int(length / period) + 3))
    centres -= rng.random() * period
    if kind < 0.35:
        wave = own[: BEFORE - round(rng.uniform(0.06, 0.09) * FS)]
        wave = wave - np.linspace(wave[0], wave[-1], len(wave))
        gain = rng.choice([1, rng.choice([-1, 1]) * log_uniform(rng, 0.5, 2.5)])
        gain *= min(1, 0.45 * height / (abs(gain) * np.ptp(wave) + 1e-9))
        x[centres[(centres >= 0) & (centres < length)].astype(int)] = gain
        return np.convolve(x, wave)[:length]
    if kind < 0.78:
        size = height * log_uniform(rng, 0.03, 0.45) * rng.choice([-1, 1])
        width = rng.uniform(0.014, 0.035) * FS
        add_gaussians(x, centres.astype(int), width, size)
        if rng.random() < 0.35:  # notched or biphasic
            add_gaussians(
                x, (centres + 2 * width).astype(int), width, size * rng.uniform(-0.8, 0.6)
            )
    elif kind < 0.85:
        x += height * log_uniform(rng, 0.01, 0.08) * atrial_waves(rng, length)
    return x


def insert(
    x: Floats, beats: Floats, start: int, piece: Floats, peaks: Floats
) -> tuple[Floats, Floats]:
    """Insert a piece, with beats at its samples `peaks`, before sample `start`; the new beats."""
    piece = piece - np.linspace(piece[0], piece[-1], len(piece)) + x[min(start, len(x) - 1)]
    moved = np.r_[beats[beats < start], peaks + start, beats[beats >= start] + len(piece)]
    return np.r_[x[:start], piece, x[start:]], moved


def between_beats(rng: Generator, beats: Floats) -> int:
    """A sample after one beat's T wave and before the next one's P wave."""
    b = rng.integers(len(beats) - 1)
    return int(beats[b] + 0.62 * (beats[b + 1] - beats[b]))
