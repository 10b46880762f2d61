"""`analyze`: every step in turn, from a signal to its beats, episodes and summary."""

import math
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ecgbench.ecg.beats.classification import relabel_in_af
from ecgbench.ecg.delineation.methods import P_WAVE, as_columns
from ecgbench.ecg.nn_intervals import NNIntervals
from ecgbench.ecg.pipeline.chunks import SignalReader, Work, analyse_chunks
from ecgbench.ecg.pipeline.correcting import corrected_episodes, corrected_intervals
from ecgbench.ecg.pipeline.review import Review
from ecgbench.ecg.pipeline.steps import BeatMeasures, ChunkResult, Steps
from ecgbench.ecg.pipeline.summary import summarise, with_rates
from ecgbench.ecg.quality import assessment
from ecgbench.ecg.quality.assessment import second_of
from ecgbench.ecg.rhythm.episodes import af_intervals, find_episodes
from ecgbench.ecg.rhythm.series import Rhythm
from ecgbench.ecg.signal.checks import Choice, check_leads
from ecgbench.ecg.signal.preprocessing import check_rate
from ecgbench.ecg.variability.measures import Variability, variability
from ecgbench.ecg.variability.screening import screened_intervals
from ecgbench.errors import InputError
from ecgbench.types import Bools, Floats, Ints

MAX_RECORDED_RATE = 20_000  # Hz
MIN_QRS_HEIGHT = 0.03  # mV; no skin electrode sees a median QRS outside these
MAX_QRS_HEIGHT = 15.0  # mV


class Analysis(NamedTuple):
    """What `analyze` finds.

    Attributes
    ----------
    beats : DataFrame
        A row per readable beat: the columns of `delineate` in samples, `time` in s, and `class`.
        That is the classifier's N, S, V, F or Q, corrected in ventricular runs and in AF.
    episodes : DataFrame
        `start` and `end` in s, and `kind`: "vf", "pause", "vt", "av_block", "af", "svt",
        "bradycardia", "tachycardia", "bigeminy", "trigeminy", "paced" or "unreadable". Kinds may
        overlap.
        `beats` counts an episode's beats, and `rate` is theirs a minute, NaN without two.
    summary : dict of str to float
        `duration_min`, `unreadable_min`, `af_min`, `longest_pause_s`; `heart_rate` in beats a
        minute; the counts `beats`, `beats_n`, `beats_s`, `beats_v`, `beats_f` and `beats_q`; the
        normal beats' median `pr_ms`, `qrs_ms` and `qt_ms`, with `qtc_fridericia_ms` and
        `qtc_bazett_ms`; `min_heart_rate`, `max_heart_rate` and `longest_rr_s`; `burden_s`,
        `burden_v` and `burden_af` in percent; `couplets_s` and `couplets_v`; `episodes_<kind>`;
        and the measures of `hrv`. What could not be measured is absent.
    rr : ndarray of shape (beats,)
        The interval before each beat in s, NaN across a gap of over 20 ms or an unreadable stretch.
    median_beat : Series
        The median of the normal beats in the denoised lead, in mV, by seconds from the main peak.
    qrs_height : float
        The median peak-to-peak amplitude of the QRS in mV; NaN without beats.
    is_ecg : bool
        False for a pulse wave or another such signal, which is then unreadable throughout.
    variability : Variability
        `poincare`, the pairs of successive NN intervals in ms, and `spectrum`, with `frequencies`
        in Hz and `density` in ms²/Hz. Its `measures` are in `summary` too.
    lead : ndarray of int of shape (beats,)
        0 where a beat was read in the first lead, and 1 where the second had to take over.
    nn : NNIntervals
        The intervals that variability was measured on: their `times` in s, and their `ms`.

    References
    ----------
    docs/analyze.md defines each kind of episode, and docs/hrv.md each measure of variability.

    Examples
    --------
    >>> from ecgbench.datasets.synthetic import heart
    >>> signal = heart(person=1, seconds=60).signal
    >>> signal[20 * 250 : 30 * 250] = np.nan
    >>> analyze(signal, 250).episodes.to_dict("records")
    [{'kind': 'unreadable', 'start': 20.0, 'end': 30.0, 'beats': 0, 'rate': nan}]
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
    nn: NNIntervals


def _select_span(
    joined: ChunkResult, fs: float, span: tuple[float, float]
) -> tuple[BeatMeasures, Ints]:
    """Return the readable beats of a span, and the state of each second that it touches."""
    peaks = joined.beats.peaks
    kept = (peaks >= span[0] * fs) & (peaks < span[1] * fs)
    kept &= joined.states[second_of(peaks, fs, joined.states)] == assessment.READABLE
    first, stop = int(span[0]), min(math.ceil(span[1]), len(joined.states))
    seconds = np.arange(first, max(stop, first + 1))
    return joined.beats.select(kept), joined.states.take(seconds, mode="clip")


def _rhythm(
    found: BeatMeasures, times: Floats, states: Ints, labelled: Bools, review: Review | None
) -> Rhythm:
    """Settle the intervals, the AF, and the classes that depend on it and are not `labelled`."""
    rr = np.where(found.valid_rr, np.diff(times, prepend=np.nan), np.nan)
    af = af_intervals(times, rr, found.af, states)
    if review is not None:
        rr, af = corrected_intervals(review, times, rr, af)
    classes = relabel_in_af(found.classes, af & ~labelled)
    return Rhythm(times, rr, classes, found.paced, af, found.blocked)


def analyze_source(
    source: SignalReader,
    span: tuple[float, float] = (0, np.inf),
    steps: Steps = Steps(),  # noqa: B008  it cannot change
    review: Review | None = None,
    work: Work = Work(),  # noqa: B008
) -> Analysis:
    """Run `analyze` on a recording that is read in chunks, or on a span of its seconds.

    A `review` corrects what is found. The signal may be in any unit.
    """
    fs = check_rate(source.fs, MAX_RECORDED_RATE)
    start, end = span[0], min(span[1], source.length / fs)
    if start >= end:
        raise InputError(
            f"it lasts {source.length / fs:g} s, so there is nothing from {start:g} s on"
        )
    joined = analyse_chunks(source._replace(fs=fs), (start, end), steps, review, work)
    found, states = _select_span(joined, fs, (start, end))

    times, origin = found.peaks / fs, int(start)  # the states count from a whole second
    labelled = np.isin(found.peaks, review.samples[review.classes != ""] if review else [])
    review = review and review.cut(round(origin * fs), source.length)
    rhythm = _rhythm(found, times - origin, states, labelled, review)
    episodes = find_episodes(rhythm, states, end - origin, start - origin)
    if review and review.episodes:
        episodes = corrected_episodes(review, episodes, (start - origin, end - origin))
    nn = screened_intervals(rhythm, episodes, found.shifts)
    varied = variability(nn)
    if origin:
        episodes[["start", "end"]] = (episodes[["start", "end"]] + origin).round(3)

    found.points[rhythm.af, P_WAVE] = np.nan
    return Analysis(
        beats=pd.DataFrame(
            {**as_columns(found.points), "time": times.round(4), "class": rhythm.classes}
        ),
        episodes=with_rates(episodes, times, rhythm.rr),
        summary=summarise(rhythm, found.points, episodes, fs, end - start) | varied.measures,
        rr=rhythm.rr,
        median_beat=joined.median_beat,
        qrs_height=float(pd.Series(found.heights).median()),
        is_ecg=joined.is_ecg,
        variability=varied,
        lead=found.lead,
        nn=nn._replace(times=nn.times + origin),
    )


def check_millivolts(result: Analysis, remedy: str) -> None:
    """Raise an `InputError` that ends in `remedy`, if the signal cannot have been in mV."""
    if (height := result.qrs_height) < MIN_QRS_HEIGHT or height > MAX_QRS_HEIGHT:
        raise InputError(f"its beats would be {height:.3g} mV high, which no ECG is; {remedy}")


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
    signal : array_like of shape (samples,) or (samples, leads)
        In mV. NaN, fill values and a held value are gaps. The first lead is analysed. The second
        helps to find and classify beats and to judge each second, and takes over for any half hour
        in which it is much the clearer.
    fs : float
        The sampling rate, from 100 to 20,000 Hz. Results are in the signal's own samples.
    denoiser, detector : str or callable
        The `method` of `denoise` and of `detect_beats`.
    jobs : int, optional
        Threads for a recording of over 45 minutes; all cores by default.

    Returns
    -------
    Analysis
        Its `beats`, `episodes` and `summary` match the files of `ecgbench analyze`.

    Raises
    ------
    InputError
        If the signal is empty or cannot be in mV, or if `fs` is out of range.

    References
    ----------
    docs/models.md describes each model, with its training data, accuracy and known failures.

    Examples
    --------
    >>> from ecgbench.datasets.synthetic import heart
    >>> round(analyze(heart(person=1, seconds=30).signal, 250).summary["beats"])
    32
    """
    leads = check_leads(signal)
    if len(leads) < 2:
        raise InputError(f"signal must have two samples or more, not {len(leads)}")
    if jobs is not None and jobs < 1:
        raise InputError(f"jobs must be at least 1, or None for all cores, not {jobs}")

    def read(first: int, stop: int) -> Floats:
        return np.ma.filled(leads[first:stop].astype(float), np.nan)

    source = SignalReader(read, len(leads), fs)
    result = analyze_source(source, steps=Steps(denoiser, detector), work=Work(jobs))
    check_millivolts(result, "convert the signal to mV")
    return result
