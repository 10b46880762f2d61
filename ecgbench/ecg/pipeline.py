"""`analyze`: every step in turn, from a signal to its beats, episodes and summary."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ecgbench.ecg import quality
from ecgbench.ecg.atrial import af_beats
from ecgbench.ecg.classification import CLASSES, label_beats
from ecgbench.ecg.delineation import delineate
from ecgbench.ecg.denoising import denoise
from ecgbench.ecg.detection import detect_beats
from ecgbench.ecg.preprocessing import Choice, interpolate_gaps, windows
from ecgbench.ecg.rhythm import Rhythm, af_intervals, find_episodes
from ecgbench.errors import InputError
from ecgbench.types import Floats, Ints

MIN_QRS_HEIGHT = 0.03  # mV; no skin electrode sees a usual beat outside these
MAX_QRS_HEIGHT = 15.0  # mV
QRS_REACH = 0.08  # s on each side of the main peak
MAX_MEDIAN_BEATS = 1000  # more are thinned evenly before a median is taken
INTERVALS = {
    "pr_ms": ("p_on", "qrs_on"),
    "qrs_ms": ("qrs_on", "qrs_off"),
    "qt_ms": ("qrs_on", "t_off"),
}


class UnitError(InputError):
    """The signal cannot be in mV."""


class Analysis(NamedTuple):
    """What `analyze` finds.

    Attributes
    ----------
    beats : DataFrame
        A row per readable beat: the columns of `delineate` in samples, `time` in s, and `class`.
    episodes : DataFrame
        `kind`, one of `rhythm.KINDS`, and `start` and `end` in s.
    summary : dict of str to float
        By the names of metrics.csv, such as `heart_rate`. What could not be measured is absent.
    rr : ndarray, shape (beats,)
        The interval before each beat in s, NaN across a gap or an unreadable stretch.
    denoised : ndarray, shape (samples,)
        The first lead in mV.
    is_ecg : bool
        False for a pulse wave or another such signal, which is then unreadable throughout.
    """

    beats: pd.DataFrame
    episodes: pd.DataFrame
    summary: dict[str, float]
    rr: Floats
    denoised: Floats
    is_ecg: bool


def _leads(signal: ArrayLike, fs: float) -> Floats:
    """(samples, leads): the first lead, and the second if there is one."""
    given = np.asanyarray(signal)
    is_table = given.ndim == 2 and len(given) > given.shape[1] > 0
    leads = [interpolate_gaps(lead, fs) for lead in (given.T[:2] if is_table else [given])]
    return np.array([x if gaps is None else np.where(gaps, np.nan, x) for x, gaps in leads]).T


def _states(x: Floats, fs: float, peaks: Ints) -> quality.Assessment:
    states, is_ecg = quality.assess(*interpolate_gaps(x, fs), fs, peaks)
    # Many recorders write one value until they have started, which is no pause.
    idle = int(np.argmax(x != x[0]) / fs) if len(x) else 0
    states = np.where((np.arange(len(states)) < idle) | (not is_ecg), quality.UNREADABLE, states)
    return quality.Assessment(states, is_ecg)


def _rr_intervals(x: Floats, fs: float, peaks: Ints, states: Ints) -> Floats:
    """For readable beats. NaN where a gap or a second that is not readable comes before one."""
    second = (peaks / fs).astype(int).clip(max=len(states) - 1)
    unbroken = np.diff(np.cumsum(states != quality.READABLE)[second], prepend=-1) == 0
    unbroken &= np.diff(np.searchsorted(np.flatnonzero(np.isnan(x)), peaks), prepend=-1) == 0
    return np.where(unbroken, np.diff(peaks / fs, prepend=np.nan), np.nan)


def _rhythm(leads: Floats, fs: float, peaks: Ints, states: Ints) -> Rhythm:
    x, times = leads[:, 0], peaks / fs
    rr = _rr_intervals(x, fs, peaks, states)
    classes, paced = label_beats(leads if leads.shape[1] > 1 else x, fs, peaks)
    af = af_beats(interpolate_gaps(x, fs)[0], fs, peaks, classes, ~np.isnan(rr))
    af = af_intervals(times, rr, af, states)
    return Rhythm(times, rr, np.where(af & (classes == "S"), "N", classes), paced, af)


def _check_height(denoised: Floats, fs: float, peaks: Ints) -> None:
    offsets = np.arange(round(-QRS_REACH * fs), round(QRS_REACH * fs))
    complexes = windows(denoised, peaks[:: 1 + len(peaks) // MAX_MEDIAN_BEATS], offsets)
    height = np.nanmedian(np.ptp(complexes, axis=1))
    if height < MIN_QRS_HEIGHT or height > MAX_QRS_HEIGHT:
        raise UnitError(f"its beats would be {height:.3g} mV high, which no ECG is")


def _beat_summary(beats: pd.DataFrame, rr: Floats, fs: float) -> dict[str, float]:
    summary = {"heart_rate": 60 / pd.Series(rr).mean()}
    summary |= {f"beats_{name.lower()}": (beats["class"] == name).sum() for name in CLASSES}
    normal = beats[beats["class"] == "N"]
    for name, (start, end) in INTERVALS.items():
        lengths = (normal[end] - normal[start]).astype(float) * 1000 / fs
        if lengths.count() >= max(len(normal) / 2, 1):
            summary[name] = lengths.median()
    return {name: float(value) for name, value in summary.items() if not np.isnan(value)}


def analyze(
    signal: ArrayLike, fs: float, denoiser: Choice = "best", detector: Choice = "best"
) -> Analysis:
    """Find a recording's beats, waves and rhythms. For research, not diagnosis.

    Beats are found and classified in the raw signal, as they are where the accuracy is
    measured, and delineated in the denoised one.

    Parameters
    ----------
    signal : array, shape (samples,) or (samples, leads)
        In mV, with NaN for gaps. The first lead is analysed, and the second helps.
    fs : float
        The sampling rate, from 100 to 2,000 Hz.
    denoiser, detector : str or callable
        The `method` of `denoise` and of `detect_beats`.

    Returns
    -------
    Analysis

    Examples
    --------
    >>> from ecgbench.datasets.synthetic import heart
    >>> round(analyze(heart(person=1, seconds=30).signal, 250).summary["beats"])
    32
    """
    leads = _leads(signal, fs)
    x, seconds = leads[:, 0], len(leads) / fs
    peaks = np.unique(detect_beats(leads if leads.shape[1] > 1 else x, fs, detector))
    states, is_ecg = _states(x, fs, peaks)
    peaks = peaks[states[(peaks / fs).astype(int).clip(max=len(states) - 1)] == quality.READABLE]
    rhythm, denoised = _rhythm(leads, fs, peaks, states), denoise(x, fs, denoiser)

    beats = delineate(denoised, fs, beats=peaks)
    beats.loc[rhythm.af, ["p_on", "p_peak", "p_off"]] = pd.NA
    beats["time"], beats["class"] = rhythm.times.round(4), rhythm.classes
    episodes = find_episodes(rhythm, states, seconds)
    lengths = (episodes["end"] - episodes["start"]).groupby(episodes["kind"])
    summary = {
        "duration_min": seconds / 60,
        "unreadable_min": float(lengths.sum().get("unreadable", 0)) / 60,
        "beats": float(len(beats)),
    }
    if len(beats):
        _check_height(denoised, fs, peaks)
        summary |= _beat_summary(beats, rhythm.rr, fs)
        summary["af_min"] = float(lengths.sum().get("af", 0)) / 60
    if "pause" in lengths.groups:
        summary["longest_pause_s"] = float(lengths.max()["pause"])
    return Analysis(beats, episodes, summary, rhythm.rr, denoised, is_ecg)
