"""`analyze`: every step in turn, from a signal to its beats, episodes and summary."""

import numbers
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ecgbench.ecg import quality
from ecgbench.ecg.classification import CLASSES
from ecgbench.ecg.nn_screening import screened_intervals
from ecgbench.ecg.piece import Piece, Steps, second_of
from ecgbench.ecg.pieces import Source, Work, analyse_pieces
from ecgbench.ecg.preprocessing import MIN_RATE, Choice
from ecgbench.ecg.rhythm import PAUSE, Rhythm, af_intervals, find_episodes, without_steady_s
from ecgbench.ecg.variability import Variability, variability
from ecgbench.ecg.waves import FIDUCIAL_POINTS
from ecgbench.errors import InputError
from ecgbench.types import Bools, Floats, Ints

MAX_RECORDED_RATE = 20_000  # Hz
MIN_QRS_HEIGHT = 0.03  # mV; no skin electrode sees a usual beat outside these
MAX_QRS_HEIGHT = 15.0  # mV
INTERVALS = {
    "pr_ms": ("p_on", "qrs_on"),
    "qrs_ms": ("qrs_on", "qrs_off"),
    "qt_ms": ("qrs_on", "t_off"),
}
QTC_EXPONENTS = {"qtc_fridericia_ms": 1 / 3, "qtc_bazett_ms": 1 / 2}  # of the normal beats' RR in s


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
    median_beat : Series
        Of the normal beats in the denoised first lead, by seconds from the main peak.
    qrs_height : float
        The median, in the signal's unit.
    is_ecg : bool
        False for a pulse wave or another such signal, which is then unreadable throughout.
    variability : Variability
        `poincare`, the pairs of successive NN intervals in ms, and `spectrum`, with `frequencies`
        in Hz and `density` in ms²/Hz. Its `measures` are in `summary` too.
    lead : ndarray, shape (beats,)
        0 where a beat was read in the first lead, and 1 where the second had to take over.
    """

    beats: pd.DataFrame
    episodes: pd.DataFrame
    summary: dict[str, float]
    rr: Floats
    median_beat: pd.Series
    qrs_height: float
    is_ecg: bool
    variability: Variability
    lead: Ints


def _after_normal(beats: pd.DataFrame) -> Bools:
    """Whether each beat and the one before it are normal."""
    normal = (beats["class"] == "N").to_numpy()
    return normal & np.roll(normal, 1)


def _beat_summary(beats: pd.DataFrame, rr: Floats, fs: float) -> dict[str, float]:
    summary = {"heart_rate": 60 / pd.Series(rr).mean()}
    summary |= {f"beats_{name.lower()}": (beats["class"] == name).sum() for name in CLASSES}
    normal = beats[beats["class"] == "N"]
    for name, (start, end) in INTERVALS.items():
        lengths = (normal[end] - normal[start]).astype(float) * 1000 / fs
        if lengths.count() >= max(len(normal) / 2, 1):
            summary[name] = lengths.median()
    if "qt_ms" in summary and len(beating := rr[(rr < PAUSE) & _after_normal(beats)]):
        for name, exponent in QTC_EXPONENTS.items():
            summary[name] = summary["qt_ms"] / beating.mean() ** exponent
    return {name: float(value) for name, value in summary.items() if not np.isnan(value)}


def _within(joined: Piece, fs: float, span: tuple[float, float]) -> tuple[pd.DataFrame, Ints]:
    """The readable beats of a span, and the state of each second from its start."""
    peaks = joined.beats["r"].to_numpy(int)
    kept = (peaks >= span[0] * fs) & (peaks < span[1] * fs)
    kept &= joined.states[second_of(peaks, fs, joined.states)] == quality.READABLE
    seconds = np.arange(max(int(span[1] - span[0]), 1)) + round(span[0])
    return joined.beats[kept].reset_index(drop=True), joined.states.take(seconds, mode="clip")


def _summary(
    beats: pd.DataFrame, episodes: pd.DataFrame, rr: Floats, fs: float, seconds: float
) -> dict[str, float]:
    lengths, kinds = (episodes["end"] - episodes["start"]).to_numpy(), episodes["kind"].to_numpy()
    summary = {
        "duration_min": seconds / 60,
        "unreadable_min": float(lengths[kinds == "unreadable"].sum()) / 60,
        "beats": float(len(beats)),
    }
    if len(beats):
        summary |= _beat_summary(beats, rr, fs)
        summary["af_min"] = float(lengths[kinds == "af"].sum()) / 60
    if "pause" in kinds:
        summary["longest_pause_s"] = float(lengths[kinds == "pause"].max())
    return summary


def analyze_source(
    source: Source,
    span: tuple[float, float] = (0, np.inf),
    steps: Steps = Steps(),  # noqa: B008  it cannot change
    given: pd.Series | None = None,
    work: Work = Work(),  # noqa: B008
) -> Analysis:
    """`analyze` for a recording that is read in pieces, or for a span of its seconds.

    `given` holds a reviewer's beats in place of the detector's: their classes by sample, with ""
    where the model is to decide and "/" for paced. The signal may be in any unit.
    """
    fs = source.fs
    if not isinstance(fs, numbers.Real) or not MIN_RATE <= fs <= MAX_RECORDED_RATE:
        raise InputError(
            f"fs must be a sampling rate from {MIN_RATE} to {MAX_RECORDED_RATE} Hz, not {fs!r}"
        )
    start, end = span[0], min(span[1], source.length / fs)
    if start >= end:
        raise InputError(
            f"it lasts {source.length / fs:g} s, so there is nothing from {start:g} s on"
        )
    joined = analyse_pieces(source, (start, end), steps, given, work)
    found, states = _within(joined, fs, (start, end))

    times = found["r"].to_numpy(float) / fs
    rr = np.where(found["unbroken"], np.diff(times, prepend=np.nan), np.nan)
    af = af_intervals(times - start, rr, found["af"].to_numpy(bool), states)
    classes = found["class"].to_numpy("U1")
    if given is None:
        classes = without_steady_s(classes, rr)
        classes[af & (classes == "S")] = "N"
    rhythm = Rhythm(times - start, rr, classes, found["paced"].to_numpy(bool), af)
    episodes = find_episodes(rhythm, states, end - start)
    shifts, deflections = (found[name].to_numpy(float) for name in ("shift", "deflection"))
    varied = variability(screened_intervals(rhythm, episodes, shifts, deflections))
    episodes[["start", "end"]] = (episodes[["start", "end"]] + start).round(3)

    beats = found[list(FIDUCIAL_POINTS)].assign(time=times.round(4), **{"class": classes})
    if af.any():
        beats.loc[af, ["p_on", "p_peak", "p_off"]] = pd.NA
    summary = _summary(beats, episodes, rr, fs, end - start) | varied.measures
    height = float(found["height"].median())
    rest = joined.median_beat, height, joined.is_ecg, varied, found["lead"].to_numpy(int)
    return Analysis(beats, episodes, summary, rr, *rest)


def check_millivolts(result: Analysis) -> None:
    if result.qrs_height < MIN_QRS_HEIGHT or result.qrs_height > MAX_QRS_HEIGHT:
        raise UnitError(f"its beats would be {result.qrs_height:.3g} mV high, which no ECG is")


def analyze(
    signal: ArrayLike,
    fs: float,
    denoiser: Choice = "best",
    detector: Choice = "best",
    jobs: int | None = None,
) -> Analysis:
    """Find a recording's beats, waves and rhythms. For research, not diagnosis.

    Beats are found and classified in the raw signal, as they are where the accuracy is
    measured, and delineated in the denoised one.

    Parameters
    ----------
    signal : array, shape (samples,) or (samples, leads)
        In mV, with NaN for gaps. The first lead is analysed, and the second helps.
    fs : float
        The sampling rate, from 100 to 20,000 Hz. Results are in the signal's own samples.
    denoiser, detector : str or callable
        The `method` of `denoise` and of `detect_beats`.
    jobs : int, optional
        Threads for a recording of over 45 minutes; all cores by default.

    Returns
    -------
    Analysis

    Examples
    --------
    >>> from ecgbench.datasets.synthetic import heart
    >>> round(analyze(heart(person=1, seconds=30).signal, 250).summary["beats"])
    32
    """
    leads = np.asanyarray(signal)
    leads = leads[:, None] if leads.ndim == 1 else leads
    if leads.ndim != 2 or not len(leads) > leads.shape[1] > 0 or leads.dtype.kind not in "iufO":
        raise InputError(
            "signal must hold real numbers in the shape (samples,) or (samples, leads), not"
            f" {leads.dtype} in {np.shape(signal)}"
        )

    def read(first: int, stop: int) -> Floats:
        return np.ma.masked_invalid(leads[first:stop, :2].astype(float)).filled(np.nan)

    result = analyze_source(
        Source(read, len(leads), fs), steps=Steps(denoiser, detector), work=Work(jobs)
    )
    check_millivolts(result)
    return result
