"""Pairs of one person's average beats, as any lead and device would record them.

Leads and filters are linear, so each ECG is averaged once, and all else is done to its average.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy import fft, linalg
from scipy import signal as dsp
from scipy.special import expit

from ecgbench.datasets.fetching import SIGNALS, fetch_records
from ecgbench.datasets.records import open_record
from ecgbench.datasets.resting import RestingEcg
from ecgbench.ecg import detect_beats
from ecgbench.ecg.biometrics import shapes
from ecgbench.ecg.biometrics.shapes import P_TIMES, QRS_TIMES, T_TIMES, TIMES
from ecgbench.ecg.biometrics.templates import is_usual, standardise
from ecgbench.ecg.signal.normalisation import resample
from ecgbench.ecg.signal.preprocessing import butterworth, median, windows
from ecgbench.ecg.twelve_lead.leads import INDEPENDENT, LEADS, LIMB_WEIGHTS
from ecgbench.types import Floats, Ints

RATE = 250  # Hz, of an average beat
SECONDS = (np.arange(256, dtype=np.float32) - 96) / RATE  # of its samples, from the QRS
FREQUENCIES = fft.rfftfreq(len(SECONDS), 1 / RATE).astype(np.float32)
MIN_BEATS = 4

# The twelve leads, and two bipolar chest leads as Holter recorders have, from I, II and V1 to V6.
CHEST_WEIGHTS = np.r_[np.eye(6), [[-1, 0, 0, 0, 1, 0], [-1, 0, 1, 0, 0, 0]]]
LEAD_VECTORS = linalg.block_diag(LIMB_WEIGHTS, CHEST_WEIGHTS)
LEAD_ODDS = np.r_[8, 5, np.ones(len(LEAD_VECTORS) - 2)]  # most devices record I or II
LEAD_SIZES = np.array([1, 1, 0.6, 0.4, 0.4, 0.4, 0.5, 0.6])  # even out the leads' amplitudes

HAND_HELD = 0.15  # of the batches
INVERTED = 0.1  # of the other batches
OTHER_DEVICE = 0.15  # of the batches: the second visit has other filters
REVISITS = 0.75  # of PTB-XL's pairs are two ECGs; the others are one ECG, changed in two ways
REVISIT_CHANGE, SITTING_CHANGE = 0.4, 1.3  # the most of a made-up change that each kind gets

IN_P, IN_T = expit((-0.07 - SECONDS) / 0.01), expit((SECONDS - 0.08) / 0.015)
BEFORE_QRS, AFTER_QRS = expit((-0.07 - TIMES) / 0.01), (TIMES - T_TIMES[0]).clip(min=0)
WHITE_NOISE = np.where(np.isin(TIMES, QRS_TIMES), 0.004, 0.0016)  # mV; P and T are smoothed


class Visit(NamedTuple):
    person: int
    leads: Floats  # (leads, samples), in mV
    fs: float


class Averages(NamedTuple):
    """The average beat of each ECG."""

    beats: Floats  # (ECGs, leads, len(SECONDS)), in mV
    noise: Floats  # the same shape: half the difference between its odd and its even beats
    rr: Floats  # (ECGs,), in s
    people: Ints  # (ECGs,), sorted


class Pairs(NamedTuple):
    """Two visits of each person, in one lead."""

    beats: Floats  # (2, people, len(SECONDS)), in mV
    rr: Floats  # (2, people), in s
    change: Floats  # (people, 1): the size of the made-up changes between the visits


def resting(ecgs: Sequence[RestingEcg]) -> Iterator[Visit]:
    """Yield the eight independent leads of PTB-XL's ECGs, whose files all have one format."""
    folder = fetch_records("ptbxl", [ecg.name for ecg in ecgs], SIGNALS)
    for ecg in sorted(ecgs, key=lambda ecg: ecg.person):
        microvolts = np.fromfile(folder / f"{ecg.name}.dat", "<i2").reshape(-1, len(LEADS))
        yield Visit(ecg.person, microvolts.T[INDEPENDENT] / 1000, 100)


def hand_held(names: Sequence[str]) -> Iterator[Visit]:
    """Yield the first and the last 10 s of CinC 2017's recordings, as visits of one person."""
    folder = fetch_records("cinc2017", names, SIGNALS)
    for person, name in enumerate(names):
        values, fs = open_record(str(folder), name).read()
        if len(values) >= 2 * (length := round(10 * fs)) and np.isfinite(values).all():
            yield from (Visit(person, x[None], fs) for x in (values[:length], values[-length:]))


def _usual_beats(leads: Floats, fs: float) -> tuple[Floats, float] | None:
    """Return the aligned beats less outliers, (beats, leads, len(SECONDS)), and the RR in s."""
    steepest = np.sort(np.abs(np.diff(leads)))[:, -round(0.2 * fs)].argmax()
    centres = detect_beats(leads[steepest], fs) / fs
    inside = (centres + SECONDS[0] > 0) & (centres + SECONDS[-1] < leads.shape[1] / fs)
    if inside.sum() < MIN_BEATS:
        return None
    level = dsp.sosfiltfilt(butterworth(fs, 0.5), leads, padtype="even", padlen=round(3 * fs))
    fine = np.array([resample(lead, fs, shapes.RATE, shapes.CUTOFF) for lead in level])
    energy = (np.gradient(fine, axis=1) ** 2).sum(axis=0)
    samples = np.rint(shapes.align(energy, centres[inside]) * shapes.RATE).astype(int)
    offsets = np.rint(SECONDS * shapes.RATE).astype(int)
    beats = np.stack([windows(lead, samples, offsets) for lead in fine], axis=1)
    near = beats[..., (SECONDS > -0.2) & (SECONDS < 0.35)].reshape(len(beats), -1)
    return beats[is_usual(near)], float(median(np.diff(centres)))


def average(visits: Iterable[Visit]) -> Averages:
    """Average the visits that have enough beats."""
    rows = []
    for person, leads, fs in visits:
        if found := _usual_beats(leads, fs):
            beats, rr = found
            odd, even = beats[1::2].mean(axis=0), beats[::2].mean(axis=0)
            rows.append(((odd + even) / 2, (odd - even) / 2, rr, person))
    return Averages(*map(np.array, zip(*rows, strict=True)))


def _choose(people: Ints, count: int, revisits: float, rng: np.random.Generator) -> Ints:
    """Return two ECGs of each of `count` people, (2, count); one twice for who has no other."""
    _, firsts, visits = np.unique(people, return_index=True, return_counts=True)
    returning = round(revisits * count)
    chosen = np.r_[
        rng.choice(np.flatnonzero(visits > 1), returning, replace=False),
        rng.choice(np.flatnonzero(visits == 1), count - returning, replace=False),
    ]
    firsts, visits = firsts[chosen], visits[chosen]
    one = rng.integers(visits)
    other = (one + 1 + rng.integers(np.maximum(visits - 1, 1))) % visits
    return firsts + np.array([one, other])


def _device(rng: np.random.Generator) -> np.ndarray:
    """Return the frequency response of a random recorder: a low-pass and a causal high-pass."""
    low_pass = 1 / np.sqrt(1 + (FREQUENCIES / rng.choice([25, 35, 40, 70, 150, 150])) ** 4)
    high_pass = 1j * FREQUENCIES / (1j * FREQUENCIES + rng.choice([0.01, 0.01, 0.01, 0.3, 0.7]))
    return (low_pass * high_pass).astype(np.complex64)


def _read_at(waves: Floats, seconds: Floats) -> Floats:
    """Read each row of `waves` linearly at its own times."""
    position = ((seconds - SECONDS[0]) * RATE).clip(0, len(SECONDS) - 1.001).astype(np.float32)
    whole = position.astype(np.int32)
    flat = whole + len(SECONDS) * np.arange(len(waves))[:, None]
    before = waves.take(flat)
    return before + (position - np.floor(position)) * (waves.take(flat + 1) - before)


def _on_grid(waves: Floats, response: np.ndarray, times: Floats) -> Floats:
    """Filter and align average beats as `beat_shapes` does, and read them at `times`."""
    ramp = (waves[:, -1:] - waves[:, :1]) * np.linspace(0, 1, len(SECONDS), dtype=np.float32)
    spectra = fft.rfft(waves - ramp) * response
    gaussian = np.exp(-2 * (np.pi * shapes.SMOOTHING * FREQUENCIES) ** 2)
    filtered, smooth = fft.irfft(spectra) + ramp, fft.irfft(spectra * gaussian) + ramp
    near = np.abs(SECONDS) < 0.15
    energy = np.gradient(smooth[:, near], axis=1) ** 2 + 1e-12
    centres, reach = np.zeros((len(waves), 1), np.float32), float(shapes.ALIGNMENT_TIMES[-1])
    for _ in range(shapes.ALIGNMENT_STEPS):
        weights = energy * (1 + np.cos(np.pi * ((SECONDS[near] - centres) / reach).clip(-1, 1)))
        centres = (weights @ SECONDS[near] / weights.sum(axis=1))[:, None]
    p, qrs, t = np.split(centres + times, np.cumsum([len(P_TIMES), len(QRS_TIMES)]), axis=1)
    return np.c_[_read_at(smooth, p), _read_at(filtered, qrs), _read_at(smooth, t)]


def _normal(rng: np.random.Generator, deviation: float | Floats, *shape: int) -> Floats:
    return np.float32(deviation) * rng.standard_normal(shape, np.float32)


def _resting_pairs(averages: Averages, count: int, rng: np.random.Generator) -> Pairs:
    """Project twelve-lead beats on one lead, turned a little for each person and each visit."""
    ecgs = _choose(averages.people, count, REVISITS, rng)
    is_same = ecgs[0] == ecgs[1]
    change = rng.random((count, 1)) * np.where(is_same, SITTING_CHANGE, REVISIT_CHANGE)[:, None]
    lead = rng.choice(LEAD_VECTORS, p=LEAD_ODDS / LEAD_ODDS.sum())
    lead = -lead if rng.random() < INVERTED else lead
    heart = lead + _normal(rng, rng.uniform(0, 0.3) * LEAD_SIZES, count, 8)
    vectors = (heart + _normal(rng, 0.06 * change * LEAD_SIZES, 2, count, 8)).astype(np.float32)
    beats = averages.beats[ecgs]
    noise = averages.noise[ecgs[0, is_same]]
    beats[:, is_same] += [noise, -noise]  # the odd beats and the even ones
    return Pairs((vectors[:, :, None] @ beats)[:, :, 0], averages.rr[ecgs], change)


def _hand_held_pairs(averages: Averages, count: int, rng: np.random.Generator) -> Pairs:
    """Take both ends of recordings. A little of another's beat stands for a moved electrode."""
    ecgs = _choose(averages.people, count, 1, rng)
    change = SITTING_CHANGE * rng.random((count, 1))
    beats = averages.beats[ecgs, 0]
    beats += _normal(rng, 0.06 * change, 2, count, 1) * rng.permutation(beats, axis=1)
    return Pairs(beats, averages.rr[ecgs], change)


def batch(twelve: Averages, single: Averages, count: int, rng: np.random.Generator) -> Floats:
    """Return two standardised beats for each of `count` people, as (2, count, len(TIMES)).

    All share a lead and a device, so that only the person tells them apart. Each person's waves
    are scaled and stretched anew at every draw, so that a network cannot memorise people.
    """

    def normal(deviation: float | Floats, columns: int = 1) -> Floats:
        return _normal(rng, deviation, count, columns)

    if rng.random() < HAND_HELD:
        both, intervals, change = _hand_held_pairs(single, count, rng)
    else:
        both, intervals, change = _resting_pairs(twelve, count, rng)
    duration, p_gain, t_gain = np.exp(normal(0.07) - 0.03), normal(0.2), normal(0.25) + 0.1
    device, visits = _device(rng), []
    for waves, rr in zip(both, intervals.clip(shapes.MIN_RR, shapes.MAX_RR), strict=True):
        waves -= waves[:, np.abs(SECONDS + 0.07) < 0.01].mean(axis=1, keepdims=True)
        waves *= np.exp(
            IN_P * (p_gain + normal(0.2 * change)) + IN_T * (t_gain + normal(0.2 * change))
        )
        waves += normal(0.5) * single.noise[rng.integers(len(single.noise), size=count), 0]
        qt = rr[:, None] ** shapes.QT_EXPONENT * np.exp(normal(0.05 * change))
        times = TIMES + (qt - 1) * AFTER_QRS + normal(0.005 * change) * BEFORE_QRS
        times = times / duration * np.exp(normal(0.01 * change)) + normal(0.0005)
        visits.append(_on_grid(waves, device, times) + normal(1) * normal(WHITE_NOISE, len(TIMES)))
        device = _device(rng) if rng.random() < OTHER_DEVICE else device
    return standardise(np.array(visits, np.float32))
