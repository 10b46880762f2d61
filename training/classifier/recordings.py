"""Draw recordings to train on: real stretches, and rhythms spliced from real beats."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.random import Generator

from ecgbench.ecg import detect_beats
from ecgbench.ecg.beats.classification import NO_BEAT
from ecgbench.ecg.beats.features import beat_features
from ecgbench.ecg.scoring.matching import match_beats
from ecgbench.ecg.signal.normalisation import resample
from ecgbench.ecg.signal.preprocessing import windows
from ecgbench.types import Floats, Ints
from training.classifier.patients import Patient, Sources, clear_beats
from training.synthetic import FS, N, Q, S, V, splicing
from training.synthetic.augmentation import hasten, recolour
from training.synthetic.beat_banks import (
    OFFSETS,
    QRS_START,
    BeatBank,
    borrow_beats,
    gaussian_bank,
    is_narrow,
    level,
    supraventricular_beats,
)
from training.synthetic.draws import drift, log_uniform, polyline, random_lead
from training.synthetic.noise import random_noise
from training.synthetic.rhythms import MAX_SINUS_BPM, Timing

SHARES = {
    "annotated": 0.28,
    "paroxysm": 0.05,
    "blocked": 0.04,
    "resting": 0.15,
    "alarmed": 0.04,
    "arrested": 0.02,
    "spliced": 0.3,
    "made up": 0.12,
}
COUNTS = (12, 40, 40, 120, 120, 250, 250, 500)  # beats of a recording
RECORDED_TIMING_SHARE = 0.5  # of the spliced rhythms
HASTENED_SHARE = 0.22  # of the recorded stretches; they are made a sinus tachycardia
CHILD_SHARE = 0.25  # of those; their waves get shorter too, as a child's are
VT_SHARE = 0.16  # of the fully labelled recordings; they get ventricular tachycardia
SUSTAINED_SHARE = 0.2  # of those with wide beats; they hold nothing else
SVT_SHARE = 0.08  # of the rest; they get supraventricular tachycardia
MIN_PAROXYSM_RR, MAX_PAROXYSM_RR = 0.4, 0.8  # of the sinus interval
QT_SHARE = 0.6  # of an interval; by then the T wave has ended
BURST_SHARE = 0.2  # of the noisy recordings; their noise dwarfs the ECG for seconds at a time
LEAD_OFF_SHARE = 0.06  # of recordings; for some or all of their time, they show no ECG
MIN_NORMAL_SHARE = 0.05  # normal beats for each S beat; see MAX_SINUS_BPM
BANK_SIZE = 40  # beats of each class to splice from
MARGIN_SAMPLES = round(0.4 * FS)  # kept beyond a stretch's outer beats

LabelledFeatures = tuple[Floats, Ints]  # of shapes (beats, features) and (beats,)
Item = TypeVar("Item")


class LabelledLead(NamedTuple):
    """One lead at FS, with its beats and their labels."""

    x: Floats
    beats: Ints
    labels: Ints


def _pick(rng: Generator, items: Sequence[Item]) -> Item:
    return items[int(rng.integers(len(items)))]


def _draw_lead(rng: Generator, patient: Patient) -> Floats:
    """Draw the weights of a patient's leads."""
    leads = np.eye(len(patient.leads))
    return leads[0] if rng.random() < 0.4 else random_lead(rng, rng.permutation(leads))


def _bank(rng: Generator, patient: Patient, weights: Floats) -> BeatBank:
    """Draw clean normal beats from one stretch, and ventricular ones from anywhere, in one lead."""
    normal = patient.clear[rng.integers(max(1, len(patient.clear) - BANK_SIZE)) :][:BANK_SIZE]
    beats = np.r_[normal, rng.permutation(patient.ventricular)[:BANK_SIZE]]
    waves = np.tensordot(weights, [windows(lead, beats, OFFSETS) for lead in patient.leads], 1)
    return BeatBank(waves[: len(normal)], waves[len(normal) :])


def _draw_bank(rng: Generator, groups: list[list[Patient]]) -> BeatBank:
    patient = _pick(rng, _pick(rng, groups))
    return _bank(rng, patient, _draw_lead(rng, patient))


def _stretch(
    rng: Generator, patient: Patient, weights: Floats, count: int, events: Ints
) -> LabelledLead:
    """Cut out beats, often around one of `events`, in a lead that may turn as with posture."""
    at = rng.integers(len(patient.beats))
    if len(events) > 2 and rng.random() < 0.5:
        at = rng.choice(events)
    first = np.clip(at - rng.integers(count), 0, max(len(patient.beats) - count, 0))
    beats, labels = patient.beats[first : first + count], patient.labels[first : first + count]
    start = max(beats[0] - MARGIN_SAMPLES, 0)
    leads = patient.leads[:, start : beats[-1] + MARGIN_SAMPLES]
    x = weights @ leads
    if rng.random() < 0.12:
        turned = log_uniform(rng, 0.4, 2.5) * rng.normal(weights, 0.35) @ leads
        x = x + _ramp(rng, len(x), 0.5, 60) * (turned - x)
    return LabelledLead(x, beats - start, labels)


def _ramp(rng: Generator, length: int, shortest: float, longest: float) -> Floats:
    """Draw a change between 0 and 1, up or down, that takes so many seconds."""
    samples = FS * log_uniform(rng, shortest, longest)
    rising = ((np.arange(length) - rng.integers(length)) / samples + 0.5).clip(0, 1)
    return rising[:: rng.choice([-1, 1])]


def _hastened(rng: Generator, strip: LabelledLead) -> LabelledLead:
    """Make some strips a sinus tachycardia, which half of the time comes or goes by degrees."""
    x, beats, labels = strip
    if rng.random() >= HASTENED_SHARE:
        return strip
    factor = np.clip(rng.uniform(0.38, 0.6) * FS / np.median(np.diff(beats)), 0.5, 1)
    if rng.random() < CHILD_SHARE:
        rate = 10 * round(FS * factor / 10)
        faster = resample(x, FS, rate, 0.45 * rate).astype(float)
        return LabelledLead(faster, beats * rate // int(FS), labels)
    factor = factor ** (_ramp(rng, len(x), 12, 120) if rng.random() < 0.5 else 1)
    return LabelledLead(*hasten(x, beats, factor), labels)


def with_paroxysm(rng: Generator, strip: LabelledLead) -> LabelledLead:
    """Hasten some beats all at once. Little but that tells them from a sinus tachycardia."""
    x, beats, labels = strip
    count = round(log_uniform(rng, 3, max(3, len(beats) - 5)))
    first = rng.integers(3, len(beats) - count + 3)
    run = beats[first - 1 : first + count]
    factor = min(log_uniform(rng, 0.3, 0.58) * FS / np.median(np.diff(beats)), MAX_PAROXYSM_RR)
    if factor < MIN_PAROXYSM_RR or len(run) < 2:
        return strip
    x = x.copy()
    if rng.random() < 0.6:  # another focus gives another P wave
        p_waves = run[1:, None] + OFFSETS[:QRS_START]
        x[p_waves] -= rng.uniform(0.3, 2) * level(x.take(p_waves, mode="clip").mean(axis=0))
    time = np.arange(len(x))
    factors = (factor * np.exp(0.06 * drift(rng, len(x), 8))).clip(max=MAX_PAROXYSM_RR)
    x, faster = hasten(x, beats, np.where((time >= run[0]) & (time < run[-1]), factors, 1))
    return LabelledLead(x, faster, np.where(np.isin(beats, run[1:]) & (labels == N), S, labels))


def with_block(rng: Generator, strip: LabelledLead) -> LabelledLead:
    """Cut out every second QRS-T, in spells. The rate doubles after each, and is still sinus."""
    x, beats, labels = strip
    count = len(beats)
    spells = np.repeat(rng.random(count), round(log_uniform(rng, 8, 150)))[:count]
    is_cut = (spells < rng.uniform(0.3, 0.8)) & (np.arange(count) % 2 == 1) & (labels == N)
    is_cut[-1] = False
    x = x.copy()
    for i in np.flatnonzero(is_cut):
        start = beats[i] + OFFSETS[QRS_START]
        stop = beats[i] + round(QT_SHARE * (beats[i + 1] - beats[i]))
        x[start:stop] = np.linspace(x[start], x[stop], stop - start)
    return LabelledLead(x, beats[~is_cut], labels[~is_cut])


def with_runs(rng: Generator, strip: LabelledLead, pool: Floats, donor: BeatBank) -> LabelledLead:
    """Put runs of tachycardia into some strips. `pool` holds the lead's own V beats."""
    x, beats, labels = strip
    if rng.random() < VT_SHARE:
        if not len(pool) or rng.random() < 0.3:
            height = np.median(np.ptp(windows(x, beats, OFFSETS), axis=1))
            pool = borrow_beats(rng, donor.ventricular, height)
        # With nothing to compare it with, a narrow tachycardia is seldom ventricular.
        if rng.random() < SUSTAINED_SHARE and not is_narrow(pool):
            return LabelledLead(*splicing.sustained_tachycardia(rng, pool, len(beats)))
        return LabelledLead(*splicing.insert_runs(rng, *strip, pool, V))
    if rng.random() < SVT_SHARE and len(clear := clear_beats(beats, labels)) > 3:
        pool = supraventricular_beats(rng, windows(x, clear[:BANK_SIZE], OFFSETS), donor.normal[0])
        return LabelledLead(*splicing.insert_runs(rng, *strip, pool, S))
    return strip


def _noise(rng: Generator, length: int) -> Floats:
    return np.resize(random_noise(rng, min(length, 15_000)), length)


def _spliced(
    rng: Generator, bank: BeatBank, donor: BeatBank, count: int, timings: list[Timing]
) -> LabelledLead:
    timing = _pick(rng, timings) if timings and rng.random() < RECORDED_TIMING_SHARE else None
    strip = LabelledLead(*splicing.splice(rng, bank, donor, count, timing))
    x, beats, labels = with_runs(rng, strip, bank.ventricular, donor)
    # A few beats are used again and again, and must not be exact copies.
    return LabelledLead(
        x + log_uniform(rng, 0.005, 0.12) * x.std() * _noise(rng, len(x)), beats, labels
    )


def _lead_off(rng: Generator, strip: LabelledLead) -> LabelledLead:
    """Put a flat line, mains hum or noise in place of some or all of the ECG."""
    x, beats, labels = strip
    time = np.arange(len(x))
    is_off = np.abs(time - rng.integers(len(x))) < log_uniform(rng, FS, 3 * len(x))
    hum = np.sin(2 * np.pi * rng.normal(rng.choice([50, 60]), 0.03) * time / FS)
    rest = _pick(rng, [0 * hum, hum, rng.standard_normal(len(x)), *[_noise(rng, len(x))] * 2])
    x = np.where(is_off, log_uniform(rng, 0.01, 20) * x.std() * rest, x)
    return LabelledLead(x, beats, np.where(is_off.take(beats, mode="clip"), NO_BEAT, labels))


def _noisy(rng: Generator, strip: LabelledLead) -> LabelledLead:
    """Add noise. The stronger it is, the likelier the detector's marks replace the true ones."""
    x, beats, labels = strip
    size = log_uniform(rng, 0.02, 1)
    envelope: Floats = np.ones(len(x))
    if rng.random() < BURST_SHARE:
        size, is_burst = log_uniform(rng, 1, 10), rng.random(len(x) // (2 * int(FS)) + 2) < 0.15
        envelope = polyline(is_burst + 0.01, len(x))
    x = x + size * x.std() * envelope * _noise(rng, len(x))
    if rng.random() < size and len(found := np.unique(detect_beats(x, FS))) > 2:
        return LabelledLead(x, found, np.r_[labels, NO_BEAT][match_beats(found, beats, FS)])
    return LabelledLead(x, beats, labels)


def recorded_features(rng: Generator, strip: LabelledLead) -> LabelledFeatures:
    """Change a strip's recorder, noise and speed, and return its features and labels."""
    if rng.random() < 0.4:
        strip = strip._replace(x=recolour(rng, strip.x))
    if rng.random() < 0.4:
        strip = _noisy(rng, strip)
    x, beats, labels = _lead_off(rng, strip) if rng.random() < LEAD_OFF_SHARE else strip
    fs = FS * rng.choice(np.arange(0.88, 1.15, 0.04))
    if rng.random() < 0.15:
        x, fs, beats = resample(x, FS, FS / 2, 45.0).astype(float), fs / 2, beats // 2
    is_alone = np.sum(labels == N) < MIN_NORMAL_SHARE * np.sum(labels == S)
    if is_alone and 60 * fs / np.median(np.diff(beats)) < MAX_SINUS_BPM:
        labels = np.where(labels == S, N, labels)
    return beat_features(np.ascontiguousarray(x), fs, beats).astype(np.float16), labels


def _is_steady(patient: Patient) -> bool:
    """Tell whether a patient is mostly in sinus rhythm."""
    changes = np.abs(np.diff(np.log(np.diff(patient.beats))))
    return bool(np.mean(patient.labels == N) > 0.7 and np.quantile(changes, 0.6) < 0.08)


def _repeats(patient: Patient) -> int:
    """Return how often a weakly labelled patient is drawn: more if fast, paced or with a run."""
    is_fast = np.median(np.diff(patient.beats)) < 0.6 * FS
    return int(1 + 2 * is_fast + 2 * (Q in patient.labels) + 3 * (np.sum(patient.labels == V) > 2))


def draw(sources: Sources, total: int) -> Iterator[LabelledFeatures]:
    """Draw the same recordings every time, from each source by its share."""
    rng, timings = np.random.default_rng(0), list(sources.timings.values())
    annotated, resting, alarmed, arrested, _ = sources
    hosts = [[p for p in group if len(p.clear) > 5] for group in (annotated, resting)]
    donors = [
        [p for p in group if len(p.ventricular) > least and len(p.clear)]
        for group, least in ((annotated, 20), (resting, 0))
    ]
    steady = [p for p in annotated if _is_steady(p)]
    weak = {"resting": resting, "alarmed": alarmed, "arrested": arrested}
    weak = {kind: [p for p in group for _ in range(_repeats(p))] for kind, group in weak.items()}
    for kind in rng.choice(list(SHARES), total, p=list(SHARES.values())):
        count = rng.choice(COUNTS)
        if kind == "made up":
            strip = _spliced(rng, gaussian_bank(rng), gaussian_bank(rng), min(count, 120), [])
        elif kind == "spliced":
            strip = _spliced(rng, _draw_bank(rng, hosts), _draw_bank(rng, donors), count, timings)
        elif kind in ("paroxysm", "blocked"):
            weights = _draw_lead(rng, patient := _pick(rng, steady))
            strip = _stretch(rng, patient, weights, max(count, 40), patient.beats[:0])
            strip = (with_paroxysm if kind == "paroxysm" else with_block)(rng, strip)
        elif kind == "annotated":
            weights = _draw_lead(rng, patient := _pick(rng, annotated))
            events = np.flatnonzero(patient.labels == S)
            strip = _hastened(rng, _stretch(rng, patient, weights, count, events))
            pool = _bank(rng, patient, weights).ventricular
            strip = with_runs(rng, strip, pool, _draw_bank(rng, donors))
        else:
            weights = _draw_lead(rng, patient := _pick(rng, weak[kind]))
            last = np.arange(len(patient.beats))[-10:]
            events = last if kind == "alarmed" else np.flatnonzero(patient.labels == V)
            strip = _stretch(rng, patient, weights, np.clip(count, 40, 100), events)
            strip = _hastened(rng, strip) if kind == "resting" else strip
        yield recorded_features(rng, strip)
