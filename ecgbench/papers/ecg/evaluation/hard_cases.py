"""Hard cases for a detector, made from a stretch of an annotated record."""

from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple

import numpy as np
from numpy.random import Generator

from ecgbench.datasets.records import Record
from ecgbench.datasets.synthetic import gaussian
from ecgbench.ecg.signal.preprocessing import band_pass, windows
from ecgbench.papers.ecg.noise import with_noise
from ecgbench.types import Floats, Ints

SECONDS = 40  # of the record in each trial
SHORTEST_PAUSE, LONGEST_PAUSE = 3, 60  # s
P_WAVE = (-0.26, -0.07)  # s from the main peak
BEAT = (-0.25, 0.45)  # s from the main peak
QRS_REACH = 0.06  # s on each side of it


class Excerpt(NamedTuple):
    """A stretch of a record, and the noise, that a trial is made of."""

    leads: Floats  # (samples, leads), in mV
    fs: float
    beats: Ints
    ventricular: Floats | None  # one of the record's V beats over BEAT, if it has any
    noises: list[Record]

    @property
    def x(self) -> Floats:
        return self.leads[:, 0]

    def wave(self, span: tuple[float, float]) -> Floats:
        """Return the median of the beats over a span in s."""
        return cut_wave(self.x, self.fs, self.beats, span)

    def noise(self, rng: Generator, kind: str, length: int) -> Floats:
        """Return recorded noise with a standard deviation of 1."""
        carrier = np.resize([-1.0, 1.0], length)
        return with_noise(carrier, self.fs, self.noises, kind, 0, rng) - carrier


class Trial(NamedTuple):
    signal: Floats  # (samples,) or (samples, 2)
    beats: Ints
    span: tuple[int, int]  # the samples that were changed, and are scored
    test: Literal["empty", "unbroken", "beats"]  # what passes; see `pauses.counts`


def cut_wave(x: Floats, fs: float, beats: Ints, span: tuple[float, float]) -> Floats:
    """Return the median of x over a span in s around the beats, brought to zero at both ends."""
    waves = windows(x, beats, np.arange(round(span[0] * fs), round(span[1] * fs)))
    wave = np.median(waves - waves[:, :1], axis=0)
    return wave - np.linspace(wave[0], wave[-1], len(wave))


def _log_uniform(rng: Generator, low: float, high: float) -> float:
    return low * (high / low) ** rng.random()


def _repeated(rng: Generator, wave: Floats, period: float, length: int) -> tuple[Floats, Ints]:
    """Repeat a wave every `period` samples, give or take 2%. Also return where each starts."""
    times = np.cumsum(rng.normal(period, 0.02 * period, int(length / period) + 2)) - period / 2
    starts = times[times < length - len(wave)].astype(int)
    x = np.zeros(length)
    for start in starts:
        x[start : start + len(wave)] += wave
    return x, starts


def _insert(rng: Generator, excerpt: Excerpt, piece: Floats, peaks: Ints) -> Trial:
    """Put a piece, with baseline wander and muscle noise, after the T wave of a middle beat."""
    x, beats, length = excerpt.x, excerpt.beats, len(piece)
    middle = len(beats) // 2 - 2
    b = middle + np.diff(beats)[middle : middle + 4].argmax()
    at = int(beats[b] + 0.62 * (beats[b + 1] - beats[b]))
    piece = piece + _log_uniform(rng, 0.01, 0.15) * excerpt.noise(rng, "bw", length)  # mV
    piece += _log_uniform(rng, 0.004, 0.03) * excerpt.noise(rng, "ma", length)
    piece += x[at] - np.linspace(piece[0], piece[-1], length)
    moved = np.r_[beats[: b + 1], at + peaks, beats[b + 1 :] + length]
    test: Literal["beats", "empty"] = "beats" if len(peaks) else "empty"
    return Trial(np.r_[x[:at], piece, x[at:]], moved, (at, at + length), test)


def pause(rng: Generator, excerpt: Excerpt, atria: str = "any") -> Trial:
    """Insert a pause. Its P waves are "none", the record's "own", or "other" (0.05 to 0.3 mV)."""
    fs, atria = excerpt.fs, rng.choice(["none", "own", "other"]) if atria == "any" else atria
    length = round(_log_uniform(rng, SHORTEST_PAUSE, LONGEST_PAUSE) * fs)
    wave, period = excerpt.wave(P_WAVE) * (atria == "own"), float(np.median(np.diff(excerpt.beats)))
    if atria == "other":
        phase = np.linspace(0, np.pi, round(rng.uniform(0.08, 0.13) * fs))
        wave = np.sin(phase) ** rng.uniform(1, 2) * (np.cos(phase) if rng.random() < 0.2 else 1)
        wave *= rng.uniform(0.05, 0.3) * rng.choice([-1, 1]) / np.ptp(wave)
        period = 60 / rng.uniform(50, 120) * fs
    return _insert(rng, excerpt, _repeated(rng, wave, period, length)[0], excerpt.beats[:0])


def lone_pause(rng: Generator, excerpt: Excerpt) -> Trial:
    """Insert a pause with only 3 to 8 s of rhythm before it, after it, or both."""
    x, beats, (start, stop), _ = pause(rng, excerpt)
    sides = np.array([(1, 0), (0, 1), (1, 1)][rng.integers(3)])
    before, after = (sides * rng.uniform(3, 8) * excerpt.fs).astype(int)
    first, last = start - before, stop + after
    kept = beats[(beats >= first) & (beats < last)]
    return Trial(x[first:last], kept - first, (before, stop - first), "empty")


def _span(rng: Generator, excerpt: Excerpt) -> tuple[int, int]:
    start = round(rng.uniform(5, 10) * excerpt.fs)
    return start, start + round(_log_uniform(rng, 3, 25) * excerpt.fs)


def shrunk(rng: Generator, excerpt: Excerpt) -> Trial:
    """Shrink 3 to 25 s of the lead to between a third and a twentieth."""
    x, (start, stop) = band_pass(excerpt.x, excerpt.fs, high=None), _span(rng, excerpt)
    x[start:stop] *= _log_uniform(rng, 0.05, 0.33)
    return Trial(x, excerpt.beats, (start, stop), "unbroken")


def noisy(rng: Generator, excerpt: Excerpt) -> Trial:
    """Add 3 to 25 s of muscle noise or electrode motion at an SNR of 0 to 6 dB."""
    x, (start, stop) = excerpt.x.copy(), _span(rng, excerpt)
    size = band_pass(x, excerpt.fs).std() * 10 ** (-rng.uniform(0, 6) / 20)
    x[start:stop] += size * excerpt.noise(rng, rng.choice(["ma", "em"]), stop - start)
    return Trial(x, excerpt.beats, (start, stop), "unbroken")


def _run(rng: Generator, excerpt: Excerpt, beat: Floats, rate: float) -> Trial:
    """Repeat a beat for 20 s. Its PR and QT scale with the square root of the interval."""
    fs, time = excerpt.fs, BEAT[0] + np.arange(len(beat)) / excerpt.fs
    inner = time.clip(-QRS_REACH, QRS_REACH)
    wave = np.interp(time, inner + (time - inner) * min(1, 75 / rate) ** 0.5, beat, 0, 0)
    piece, starts = _repeated(rng, wave, 60 / rate * fs, round(20 * fs))
    return _insert(rng, excerpt, piece, starts - round(BEAT[0] * fs))


def at_rate(rng: Generator, excerpt: Excerpt, low: float, high: float) -> Trial:
    """Insert a run of the record's median beat, at `low` to `high` a minute."""
    return _run(rng, excerpt, excerpt.wave(BEAT), rng.uniform(low, high))


def ventricular(rng: Generator, excerpt: Excerpt) -> Trial:
    """Insert a run of the record's V beat, or of a synthetic one, at 110 to 250 a minute."""
    time = np.arange(round(BEAT[0] * excerpt.fs), round(BEAT[1] * excerpt.fs)) / excerpt.fs
    synthetic = rng.choice([-1.5, 1.5]) * (
        gaussian(time, 0, 0.035) - 0.4 * gaussian(time, 0.24, 0.06)
    )
    beat = synthetic if excerpt.ventricular is None else excerpt.ventricular
    return _run(rng, excerpt, beat, rng.uniform(110, 250))


def rodent(rng: Generator, excerpt: Excerpt) -> Trial:
    """Play the record's median beat at 100 a minute 3.3 to 7 times as fast."""
    x, beats, (start, stop), _ = _run(rng, excerpt, excerpt.wave(BEAT), 100)
    speed, x = rng.uniform(3.3, 7), band_pass(x, excerpt.fs, 0.05, excerpt.fs / 14)
    faster = np.interp(np.arange(start, stop, speed), np.arange(len(x)), x)
    kept = np.rint((beats[(beats >= start) & (beats < stop)] - start) / speed).astype(int)
    return Trial(faster, kept, (0, len(faster)), "beats")


def tall_t(rng: Generator, excerpt: Excerpt) -> Trial:
    """Insert a run at 50 to 100 a minute, with a narrow T wave twice as tall as the QRS."""
    beat = excerpt.wave(BEAT)
    time = BEAT[0] + np.arange(len(beat)) / excerpt.fs
    t_wave = gaussian(time, rng.uniform(0.22, 0.3), rng.uniform(0.025, 0.04))
    beat = np.where(time < 0.1, beat, beat * gaussian(time, 0.1, 0.03))
    return _run(rng, excerpt, beat + 2 * np.abs(beat).max() * t_wave, rng.uniform(50, 100))


def poor_lead(rng: Generator, excerpt: Excerpt, leads: int) -> Trial:
    """Make 3 to 25 s of the first lead flat, tiny under a little noise, or buried in noise."""
    signal, (start, stop) = excerpt.leads[:, :leads].copy(), _span(rng, excerpt)
    x = band_pass(excerpt.x, excerpt.fs, high=None)
    gain, level = [(0, 0), (0.02, 0.05), (1, 4)][rng.integers(3)]
    noise = level * x.std() * excerpt.noise(rng, rng.choice(["ma", "em"]), stop - start)
    x[start:stop] = gain * x[start:stop] + noise
    signal[:, 0] = x
    return Trial(signal, excerpt.beats, (start, stop), "beats")


CASES: dict[str, Callable[[Generator, Excerpt], Trial]] = {
    "pause": partial(pause, atria="none"),
    "pause-own-p": partial(pause, atria="own"),
    "pause-other-p": partial(pause, atria="other"),
    "pause-at-edge": lone_pause,
    "shrunk": shrunk,
    "noisy": noisy,
    "rate-20-50": partial(at_rate, low=20, high=50),
    "rate-100-220": partial(at_rate, low=100, high=220),
    "rate-220-300": partial(at_rate, low=220, high=300),
    "rate-330-700": rodent,
    "ventricular": ventricular,
    "tall-t": tall_t,
    "poor-lead": partial(poor_lead, leads=1),
    "poor-lead-of-two": partial(poor_lead, leads=2),
}
