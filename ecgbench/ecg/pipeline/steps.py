"""Every step that needs the signal, on one chunk of a recording."""

import math
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.signal import resample_poly

from ecgbench.ecg.beats.classification import PACED, is_too_fast, label_beats
from ecgbench.ecg.delineation.methods import R, fiducial_points
from ecgbench.ecg.denoising.methods import denoise
from ecgbench.ecg.detection.beat_timing import align_beats
from ecgbench.ecg.pipeline.correcting import corrected_reading
from ecgbench.ecg.pipeline.reading import read_leads, settle_runs
from ecgbench.ecg.pipeline.review import Review
from ecgbench.ecg.quality import assessment
from ecgbench.ecg.quality.assessment import second_of
from ecgbench.ecg.rhythm.atrial import atrial_rhythm
from ecgbench.ecg.signal.checks import Choice
from ecgbench.ecg.signal.gaps import bridge, mark_long_gaps
from ecgbench.ecg.signal.preprocessing import MAX_RATE, interpolate_gaps, windows
from ecgbench.types import Bools, Floats, Ints

DECIMATED_RATE = 1000  # Hz at most, for a recording that is faster than the steps take
QRS_REACH_SECONDS = 0.08  # s on each side of the main peak
MEDIAN_BEAT_SECONDS = (-0.36, 0.64)  # s around the main peak
MAX_MEDIAN_BEATS = 1000  # more are thinned evenly before a median is taken


class Steps(NamedTuple):
    """The methods that a caller may replace."""

    denoiser: Choice = "best"
    detector: Choice = "best"


class BeatMeasures(NamedTuple):
    """What the signal shows of each beat. The first axis of every field is the beats."""

    points: Floats  # the `FIDUCIAL_POINTS` in samples, NaN where a wave is absent
    classes: np.ndarray
    paced: Bools
    af: Bools
    blocked: Bools
    valid_rr: Bools  # whether all of the interval before it could be read
    lead: Ints  # 0, or 1 if the second lead took over
    heights: Floats  # of its QRS, in the signal's unit
    shifts: Floats  # from `align_beats`

    @property
    def peaks(self) -> Floats:
        return self.points[:, R]

    def select(self, kept: Bools) -> "BeatMeasures":
        return BeatMeasures._make(field[kept] for field in self)


class ChunkResult(NamedTuple):
    """What one chunk shows. Samples and seconds count from its start."""

    beats: BeatMeasures
    states: Ints  # of each second, from `quality.assess`
    is_ecg: bool
    median_beat: pd.Series  # of the normal ones, by seconds from the main peak; empty if none


def _prepare_lead(lead: Floats, fs: float, factor: int) -> Floats:
    """Bridge a lead's short gaps, mark the others with NaN, and divide its rate by `factor`."""
    x = mark_long_gaps(lead, fs)
    if factor == 1:
        return x
    gaps = np.isnan(x)
    slow = resample_poly(bridge(x, gaps if gaps.any() else None), 1, factor, padtype="edge")
    return np.where(gaps[::factor], np.nan, slow)


def _valid_intervals(gaps: Ints, fs: float, peaks: Ints, states: Ints) -> Bools:
    """Tell whether the interval before each beat holds no gap and no unreadable second."""
    obstacles = np.cumsum(states != assessment.READABLE)[second_of(peaks, fs, states)]
    obstacles += np.searchsorted(gaps, peaks)
    return np.diff(obstacles, prepend=-1) == 0


def _median_beat(denoised: Floats, fs: float, peaks: Ints) -> pd.Series:
    if not len(peaks):
        return pd.Series(dtype=float)
    offsets = np.arange(*(round(seconds * fs) for seconds in MEDIAN_BEAT_SECONDS))
    beats = windows(denoised, peaks[:: 1 + len(peaks) // MAX_MEDIAN_BEATS], offsets)
    return pd.Series(np.median(np.nan_to_num(beats), axis=0), offsets / fs)


def analyse_chunk(leads: Floats, fs: float, steps: Steps, review: Review | None) -> ChunkResult:
    """Find, classify and measure the beats of `leads`, of shape (samples, 1 or 2)."""
    factor = math.ceil(fs / DECIMATED_RATE) if fs > MAX_RATE else 1
    leads, fs = np.array([_prepare_lead(lead, fs, factor) for lead in leads.T]).T, fs / factor
    lead, peaks, (states, is_ecg), tachycardia, gaps = read_leads(leads, fs, steps.detector)
    if lead:
        leads = leads[:, ::-1]
    if review is None:
        peaks, given = peaks[states[second_of(peaks, fs, states)] == assessment.READABLE], None
    else:
        states, given = corrected_reading(review, states, factor * peaks, leads[:, 0], fs)
        peaks, is_ecg = given.index.to_numpy(np.int64) // factor, is_ecg or len(given) > 0

    classes, paced, is_cut = label_beats(leads, fs, peaks)
    classes = settle_runs(classes, peaks / fs, tachycardia)
    if given is not None:
        classes = np.where(given == "", classes, given.replace(PACED, "Q")).astype("U1")
        paced = paced | (given == PACED).to_numpy()

    x = np.ascontiguousarray(leads[:, 0])
    filled, denoised = interpolate_gaps(x, fs)[0], denoise(x, fs, steps.denoiser)
    valid_rr = _valid_intervals(gaps, fs, peaks, states)
    judged = valid_rr & (not is_too_fast(peaks, fs))
    af, blocked = atrial_rhythm(leads, fs, peaks, judged, classes == "V")
    shifts = align_beats(filled, fs, peaks, classes == "N")
    qrs = windows(
        denoised, peaks, np.arange(round(-QRS_REACH_SECONDS * fs), round(QRS_REACH_SECONDS * fs))
    )
    points = factor * fiducial_points(denoised, fs, beats=peaks)
    points[:, R] = factor * peaks if given is None else given.index
    beats = BeatMeasures(
        points=points,
        classes=classes,
        paced=paced & (classes == "Q"),
        af=af,
        blocked=blocked,
        valid_rr=valid_rr,
        lead=np.full(len(peaks), lead),
        heights=np.ptp(qrs, axis=1),
        shifts=shifts - (points[:, R] - factor * peaks) / factor / fs,
    )
    # A beat that the edge has left unclassifiable does not count, unless it is a reviewer's.
    beats = beats.select(~is_cut | np.isin(beats.peaks, review.samples if review else []))
    return ChunkResult(beats, states, is_ecg, _median_beat(denoised, fs, peaks[classes == "N"]))
