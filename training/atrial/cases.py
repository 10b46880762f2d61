"""Labelled recordings, real and made up, with their beats found once."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd
import wfdb
from numpy.random import Generator

from ecgbench.datasets.annotations import CINC_TRAINING, DS1, SV_TRAINING
from ecgbench.datasets.fetching import SIGNALS, fetch_records
from ecgbench.datasets.records import open_record
from ecgbench.datasets.resting import AV_BLOCK, RestingEcg, resting_ecgs
from ecgbench.datasets.rhythms import AF, cinc_labels, open_annotations
from ecgbench.ecg import detect_beats
from ecgbench.ecg.delineation.methods import P_ON, P_PEAK, QRS_ON, fiducial_points
from ecgbench.ecg.rhythm.atrial import rhythm_features
from ecgbench.ecg.rhythm.atrial_waves import RATE, lead_slopes
from ecgbench.ecg.signal.preprocessing import windows
from ecgbench.types import Floats, Ints
from training.records import read_leads
from training.synthetic import FS
from training.synthetic.atrial import (
    CHANCES,
    LEAD_CHANCES,
    RHYTHMS,
    TIME,
    Donor,
    add_block,
    draw_recording,
    fibrillation,
    is_visible,
)

MADE_UP = 20_000  # recordings
STRIP = 10 * RATE  # samples that a hand-held recording gives as a donor, after skipping as many
IRREGULAR = {"SARRH", "PAC", "PVC", "SVARR", "BIGU", "TRIGU", "AFLT", "PRC(S)"}
UNUSUAL = {"SBRAD", "STACH", "1AVB", "PACE", "SVTAC", "PSVT", "CLBBB", "CRBBB", "LNGQT"}
# Rare look-alikes get pools of their own, from which they are drawn more often.
RARE = {"flutter": {"AFLT", "PSVT"}, "atrial": {"PAC", "SVARR", "PRC(S)"}}
# Without one of these the rhythm is not stated, and it is often AF.
NOT_AF = {"SR", "SBRAD", "STACH", "SARRH", "AFLT", "PSVT"}
PLAIN_SHARE = 0.35  # of the other records in sinus rhythm
WIDE = {"CLBBB", "CRBBB"}
SLOW_RR = 1.05  # s; slower recordings resemble block, and can be turned into it
STEADY_CHANGE = 0.02  # a median relative change of interval below this is no `af`: it is paced


class Case(NamedTuple):
    """A recording. Its labels are 1, 0 or NaN for unknown, of the interval before each beat."""

    pool: str
    title: str
    slopes: Floats  # (leads, samples)
    marks: Ints
    rhythm: Floats  # from `rhythm_features`
    labels: Floats  # (2, beats): AF and block
    p_waves: Floats | None = None  # their times in s, where those are known


def _marks(rng: Generator, times: Floats) -> tuple[Ints, Floats]:
    """Return beats' marks and rhythm features, sometimes with missed, false or unknown ones."""
    if (draw := rng.random()) < 0.05:
        times = np.delete(times, rng.integers(len(times), size=1 + len(times) // 30))
    elif draw < 0.08:
        times = np.sort(np.r_[times, rng.uniform(0, times[-1], 1 + len(times) // 30)])
    rr = np.diff(times, prepend=np.nan)
    rr[rng.random(len(rr)) < 0.1 * (draw > 0.95)] = np.nan
    return np.rint(times * RATE).astype(int), rhythm_features(rr)


def _recorded(
    rng: Generator, pool: str, title: str, slopes: Floats, times: Floats, af: float
) -> Iterator[Case]:
    if len(times) > 4:
        marks, rhythm = _marks(rng, times)
        labels = np.tile(np.array([[af], [0]], np.float32), len(marks))
        yield Case(pool, title, slopes.astype(np.float16), marks, rhythm, labels)


def _donor(x: Floats, slopes: Floats, beats: Ints) -> Donor | None:
    """Split the beats of a slow and steady sinus rhythm into their P wave and QRS-T."""
    rr = np.diff(beats) / RATE
    if len(beats) < 6 or rr.min() < 0.72 or rr.max() > 1.2 * rr.min():
        return None
    beats = beats[1:-1]
    points = fiducial_points(x, RATE, beats=beats)[:, [P_ON, P_PEAK, QRS_ON]]
    p_on, p_peak, qrs_on = np.median(points - beats[:, None], axis=0) / RATE
    if not p_peak < qrs_on - 0.06:  # also where a P wave was not found
        return None
    offsets = np.rint(TIME * RATE).astype(int)
    each = np.array([windows(lead, beats, offsets) for lead in slopes])
    mean, split, end = each.mean(axis=1), qrs_on - 0.02, min(rr.min() + p_on - 0.03, TIME[-1])
    p_window = np.interp(TIME, [p_on - 0.05, p_on - 0.02, split - 0.02, split], [0, 1, 1, 0])
    p_wave = p_window * (mean - np.average(mean, 1, p_window)[:, None])
    qrsts = each * np.interp(TIME, [split - 0.02, split, end - 0.08, end], [0, 1, 1, 0])
    quiet = (p_on - 0.03 < TIME) & (end > TIME) & (abs(TIME) > 0.08)
    noise = (each - mean[:, None])[..., quiet].reshape(len(slopes), -1).astype(np.float16)
    p_wave = np.roll(p_wave, -round(p_peak * RATE), axis=1)
    return Donor(p_wave, qrsts.astype(np.float16), noise, -p_peak, rr.mean())


def _edited(
    rng: Generator, slopes: Floats, beats: Ints, donor: Donor, tries: int
) -> Iterator[Case]:
    """Yield a slow recording turned into block, so that being recorded is no sign against it."""
    for lead in rng.choice(len(slopes), tries, p=LEAD_CHANCES):
        if donor.rr > SLOW_RR and is_visible(donor.p_wave[lead], donor.noise[lead]):
            x, p_waves = add_block(rng, slopes[lead], beats / RATE, donor, lead)
            marks, rhythm = _marks(rng, beats / RATE)
            labels = np.tile(np.array([[0], [1]], np.float32), len(marks))
            yield Case("edited", "", x[None].astype(np.float16), marks, rhythm, labels, p_waves)


def hand_held(rng: Generator, donors: list[Donor]) -> Iterator[Case]:
    """Yield cinc2017's training part, in which block is too rare to matter, and add to `donors`."""
    labels = cinc_labels()
    for name in CINC_TRAINING:
        values, fs = open_record("cinc2017", name).read()
        x, label = np.nan_to_num(values), labels[name]
        slopes, times = lead_slopes(x, fs)[None], detect_beats(x, fs) / fs
        yield from _recorded(rng, label, f"cinc2017/{name}", slopes, times, label == "A")
        # Its one lead stands in for all twelve.
        strip = slopes[:, STRIP : 2 * STRIP].repeat(len(LEAD_CHANCES), axis=0)
        beats = np.rint(times * RATE).astype(int) - STRIP
        beats = beats[(beats >= 0) & (beats < strip.shape[1])]
        if label in "NO" and (donor := _donor(strip[0].cumsum(), strip, beats)):
            donors.append(donor)
            yield from _edited(rng, strip, beats, donor, 4)


def holter() -> Iterator[Case]:
    """Yield the half-hour records. svdb has no rhythm notes, and counts as free of AF."""
    for dataset, name in [("mitdb", name) for name in DS1] + [("svdb", n) for n in SV_TRAINING]:
        leads = read_leads(dataset, name)
        times = detect_beats(leads.T, FS) / FS
        af = open_annotations(dataset, name).read().at(times) == AF
        slopes = np.array([lead_slopes(lead, FS) for lead in leads], np.float16)
        rhythm = rhythm_features(np.diff(times, prepend=np.nan))
        marks, labels = np.rint(times * RATE).astype(int), np.array([af, 0 * af], np.float32)
        yield Case("holter", f"{dataset}/{name}", slopes, marks, rhythm, labels)


def without_block(part: Literal["training", "validation"]) -> list[RestingEcg]:
    """Return a part of PTB-XL without the people who have AV block, as they are all test cases."""
    ecgs = resting_ecgs(part)
    people = {ecg.person for ecg in ecgs if ecg.statements & AV_BLOCK}
    return [ecg for ecg in ecgs if ecg.person not in people]


def read_resting(name: str) -> Floats:
    """Return a resting ECG in mV, in the shape (leads, samples)."""
    path = fetch_records("ptbxl", [name], SIGNALS) / name
    return np.array(wfdb.read_record(path, layout="expanded").signals.values)


def pool_and_label(codes: frozenset[str], rr: Floats) -> tuple[str, float]:
    """Return a resting ECG's pool, and its label for AF."""
    is_steady = pd.Series(np.log(rr)).diff().abs().median() < STEADY_CHANGE
    if "AFIB" in codes and not is_steady:
        return "AF", 1
    rare = [pool for pool, own in RARE.items() if codes & own]
    rare += ["slow"] if pd.Series(rr).median() > SLOW_RR else []
    pool = rare[0] if rare else "irregular" if codes & IRREGULAR else "regular"
    return pool, 0 if is_steady or codes & NOT_AF else np.nan


def made_up(rng: Generator, donors: list[Donor], wide: list[Donor]) -> Iterator[Case]:
    """Yield rhythms made of the donors' waves. Those of `wide` have a wide QRS."""
    for kind in rng.choice(len(RHYTHMS), MADE_UP, p=CHANCES):
        x, line = draw_recording(rng, RHYTHMS[kind], donors, wide)
        if len(line.beats) > 3:
            # Beats that were found at RATE are timed less finely than others.
            times = line.beats if rng.random() < 0.5 else np.rint(line.beats * RATE) / RATE
            marks, rhythm = _marks(rng, times)
            blocked = np.diff(np.searchsorted(line.blocked, marks / RATE), prepend=np.inf) > 0
            labels = np.array([[RHYTHMS[kind] is fibrillation] * len(marks), blocked], np.float32)
            p_waves = np.r_[line.sinus, line.ectopic]
            yield Case("made up", "", x[None].astype(np.float16), marks, rhythm, labels, p_waves)


def resting(
    rng: Generator, ecgs: list[RestingEcg], donors: list[Donor], wide: list[Donor]
) -> Iterator[Case]:
    """Yield AF, all that may resemble AF or block, and some of the rest, and add to the donors."""
    for name, _, _, codes in ecgs:
        is_plain = not codes & (IRREGULAR | UNUSUAL | {"AFIB"})
        if is_plain and ("SR" not in codes or rng.random() > PLAIN_SHARE):
            continue
        leads = read_resting(name)
        slopes = np.array([lead_slopes(lead, RATE) for lead in leads])
        beats = detect_beats(leads[rng.integers(2)], RATE)
        pool, af = pool_and_label(codes, np.diff(beats) / RATE)
        yield from _recorded(rng, pool, f"ptbxl/{name}", slopes, beats / RATE, af)
        is_sinus = codes & {"SR", "SBRAD"} and not codes & (IRREGULAR | {"AFIB", "PACE"})
        if is_sinus and (donor := _donor(leads[1], slopes, beats)):
            (wide if codes & WIDE else donors).append(donor)
            yield from _edited(rng, slopes, beats, donor, 6)


def all_cases(rng: Generator, ecgs: list[RestingEcg]) -> Iterator[Case]:
    """Yield the recorded cases, and then those that are made of their waves."""
    donors: list[Donor] = []
    wide: list[Donor] = []
    yield from holter()
    yield from hand_held(rng, donors)
    yield from resting(rng, ecgs, donors, wide)
    yield from made_up(rng, donors, wide)
