"""Every step that needs the signal, on one piece of a recording."""

import math
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.signal import resample_poly

from ecgbench.ecg import quality
from ecgbench.ecg.atrial import af_beats
from ecgbench.ecg.beat_timing import align_beats
from ecgbench.ecg.classification import label_beats
from ecgbench.ecg.delineation import delineate
from ecgbench.ecg.denoising import denoise
from ecgbench.ecg.detection import detect_beats
from ecgbench.ecg.preprocessing import MAX_RATE, Choice, interpolate_gaps, windows
from ecgbench.types import Floats, Ints

DECIMATED_RATE = 1000  # Hz at most, for a recording that is faster than the steps take
POOR_LEAD = 0.5  # the unreadable share past which a much better second lead takes over
QRS_REACH = 0.08  # s on each side of the main peak
MEDIAN_BEAT = (-0.36, 0.64)  # s around the main peak
MAX_MEDIAN_BEATS = 1000  # more are thinned evenly before a median is taken


class Steps(NamedTuple):
    denoiser: Choice = "best"
    detector: Choice = "best"


class Piece(NamedTuple):
    """What one piece shows. Samples and seconds count from its start.

    `beats` has the columns of `delineate`, and `class`, `paced`, `af`, `unbroken` (whether the
    interval before it could be read), `lead` (0, or 1 if the second took over), `height` (of
    its QRS), and `shift` and `deflection` (from
    `align_beats`).
    """

    beats: pd.DataFrame
    states: Ints  # of each second
    is_ecg: bool
    median_beat: pd.Series  # of the normal ones, by seconds from the main peak; empty if none


def second_of(peaks: Ints, fs: float, states: Ints) -> Ints:
    return (peaks / fs).astype(int).clip(max=len(states) - 1)


def _decimate(x: Floats, factor: int) -> Floats:
    filled, gaps = interpolate_gaps(x, MAX_RATE)
    slow = resample_poly(filled, 1, factor, padtype="edge")
    return slow if gaps is None else np.where(gaps[::factor], np.nan, slow)


def _read(leads: Floats, fs: float, steps: Steps) -> tuple[Ints, quality.Assessment]:
    """The beats, and how far the first lead can be read."""
    x = np.ascontiguousarray(leads[:, 0])
    peaks = np.unique(detect_beats(leads if leads.shape[1] > 1 else x, fs, steps.detector))
    states, is_ecg = quality.assess(*interpolate_gaps(x, fs), fs, peaks)
    return peaks, quality.Assessment(np.where(is_ecg, states, quality.UNREADABLE), is_ecg)


def _unbroken(x: Floats, fs: float, peaks: Ints, states: Ints) -> np.ndarray:
    obstacles = np.cumsum(states != quality.READABLE)[second_of(peaks, fs, states)]
    obstacles += np.searchsorted(np.flatnonzero(np.isnan(x)), peaks)
    return np.diff(obstacles, prepend=-1) == 0


def _median_beat(denoised: Floats, fs: float, peaks: Ints) -> pd.Series:
    if not len(peaks):
        return pd.Series(dtype=float)
    offsets = np.arange(*(round(seconds * fs) for seconds in MEDIAN_BEAT))
    beats = windows(denoised, peaks[:: 1 + len(peaks) // MAX_MEDIAN_BEATS], offsets)
    return pd.Series(np.median(np.nan_to_num(beats), axis=0), offsets / fs)


def analyse_piece(leads: Floats, fs: float, steps: Steps, given: pd.Series | None) -> Piece:
    """`leads` is (samples, 1 or 2). `given` holds a reviewer's classes by sample, "" for none."""
    factor = math.ceil(fs / DECIMATED_RATE) if fs > MAX_RATE else 1
    if factor > 1:
        leads, fs = np.array([_decimate(lead, factor) for lead in leads.T]).T, fs / factor
    peaks, (states, is_ecg) = _read(leads, fs, steps)
    swapped = False
    if leads.shape[1] > 1 and np.mean(states == quality.UNREADABLE) > POOR_LEAD:
        other = _read(leads[:, ::-1], fs, steps)
        if swapped := np.mean(other[1].states == quality.UNREADABLE) < POOR_LEAD / 2:
            leads, (peaks, (states, is_ecg)) = leads[:, ::-1], other
    x = np.ascontiguousarray(leads[:, 0])
    signal = leads if leads.shape[1] > 1 else x
    if given is None:
        peaks = peaks[states[second_of(peaks, fs, states)] == quality.READABLE]
    else:  # where a reviewer sees beats, the signal can be read
        peaks = given.index.to_numpy(np.int64) // factor
        states[second_of(peaks, fs, states)], is_ecg = quality.READABLE, is_ecg or len(peaks) > 0

    classes, paced = label_beats(signal, fs, peaks)
    if given is not None:
        classes = np.where(given == "", classes, given.replace("/", "Q"))
        paced = (classes == "Q") & (paced | (given == "/").to_numpy())
    unbroken, denoised = _unbroken(x, fs, peaks, states), denoise(x, fs, steps.denoiser)
    filled = interpolate_gaps(x, fs)[0]
    af = af_beats(filled, fs, peaks, classes, unbroken)
    shifts, deflections = align_beats(filled, fs, peaks, classes == "N")
    qrs = windows(denoised, peaks, np.arange(round(-QRS_REACH * fs), round(QRS_REACH * fs)))

    beats = delineate(denoised, fs, beats=peaks)
    beats = beats * factor if factor > 1 else beats
    if given is not None:
        beats["r"] = pd.array(given.index, "Int64")
        shifts = shifts - given.index.to_numpy(np.int64) % factor / factor / fs
    facts = {"class": classes, "paced": paced, "af": af, "unbroken": unbroken}
    facts["lead"] = np.full(len(peaks), int(swapped))
    facts |= {"height": np.ptp(qrs, axis=1), "shift": shifts, "deflection": deflections}
    beats = pd.concat([beats, pd.DataFrame(facts)], axis=1)
    return Piece(beats, states, is_ecg, _median_beat(denoised, fs, peaks[classes == "N"]))
