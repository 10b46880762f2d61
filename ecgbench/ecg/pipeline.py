"""`analyze`: every step in turn, from a signal to its beats, episodes and summary."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ecgbench.ecg import quality
from ecgbench.ecg.classification import CLASSES, classify_beats
from ecgbench.ecg.delineation import delineate
from ecgbench.ecg.denoising import denoise
from ecgbench.ecg.detection import detect_beats
from ecgbench.ecg.preprocessing import Choice, interpolate_gaps, windows
from ecgbench.errors import InputError
from ecgbench.types import Bools, Floats, Ints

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
        `kind`, and `start` and `end` in s.
    summary : dict of str to float
        By the names of metrics.csv, such as `heart_rate`. What could not be measured is absent.
    rr : ndarray, shape (beats,)
        The interval before each beat in s, NaN across a gap or an unreadable stretch.
    denoised : ndarray, shape (samples,)
        The lead in mV.
    """

    beats: pd.DataFrame
    episodes: pd.DataFrame
    summary: dict[str, float]
    rr: Floats
    denoised: Floats


def _unreadable(readable: Bools, seconds: float) -> pd.DataFrame:
    edges = np.flatnonzero(np.diff(readable, prepend=True, append=True)).reshape(-1, 2)
    start, end = np.where(edges == len(readable), seconds, edges * quality.WINDOW).T
    return pd.DataFrame({"kind": "unreadable", "start": start, "end": end})


def _rr_intervals(x: Floats, fs: float, peaks: Ints, readable: Bools, window: Ints) -> Floats:
    unbroken = np.diff(np.cumsum(~readable)[window], prepend=-1) == 0
    unbroken &= np.diff(np.searchsorted(np.flatnonzero(np.isnan(x)), peaks), prepend=-1) == 0
    unbroken &= np.roll(readable[window], 1)
    return np.where(unbroken, np.diff(peaks / fs, prepend=np.nan), np.nan)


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
    """Find, delineate and classify the beats of a recording. For research, not diagnosis.

    Beats are found and classified in the raw signal, as they are where the accuracy is
    measured, and delineated in the denoised one.

    Parameters
    ----------
    signal : array, shape (samples,) or (samples, leads)
        In mV, with NaN for gaps. The first lead is analysed.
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
    given = np.asanyarray(signal)
    lead = given[:, 0] if given.ndim == 2 and len(given) > given.shape[1] > 0 else given
    filled, gaps = interpolate_gaps(lead, fs)
    x = filled if gaps is None else np.where(gaps, np.nan, filled)
    peaks, seconds = np.unique(detect_beats(x, fs, detector)), len(x) / fs
    readable = quality.readable(filled, gaps, fs, peaks)
    window = (peaks / fs / quality.WINDOW).astype(int).clip(max=len(readable) - 1)
    denoised = denoise(x, fs, denoiser)

    beats = delineate(denoised, fs, beats=peaks)
    beats["time"], beats["class"] = (peaks / fs).round(4), classify_beats(x, fs, peaks)
    kept = readable[window]
    beats = beats[kept].reset_index(drop=True)
    rr = _rr_intervals(x, fs, peaks, readable, window)[kept]

    episodes = _unreadable(readable, seconds)
    summary = {
        "duration_min": seconds / 60,
        "unreadable_min": float((episodes["end"] - episodes["start"]).sum()) / 60,
        "beats": float(len(beats)),
    }
    if len(beats):
        _check_height(denoised, fs, peaks[kept])
        summary |= _beat_summary(beats, rr, fs)
    return Analysis(beats, episodes, summary, rr, denoised)
