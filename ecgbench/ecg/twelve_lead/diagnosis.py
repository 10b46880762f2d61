"""The probabilities of a resting ECG's statements, and which of them to report."""

import math
from collections.abc import Iterator
from itertools import combinations, product

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.ndimage import uniform_filter1d

from ecgbench.ecg.signal.gaps import bridge, mark_long_gaps
from ecgbench.ecg.signal.preprocessing import check_rate, runs
from ecgbench.ecg.twelve_lead.codes import CODES, NORMAL, SUPERCLASS_OF, SUPERCLASSES, WORDS
from ecgbench.ecg.twelve_lead.ensemble import packaged
from ecgbench.ecg.twelve_lead.features import QRS, extract
from ecgbench.ecg.twelve_lead.leads import INDEPENDENT, LEADS, check_twelve
from ecgbench.errors import InputError
from ecgbench.types import Bools, Floats

MAX_RATE = 32_000  # Hz
MIN_SECONDS, STRIP_SECONDS = 2.5, 10
SPARE = 0.05  # of a strip; so little more is not worth another
MAX_BRIDGED = 0.2  # of a lead in any MIN_SECONDS; real leads hold one value for up to 0.4 s
HEIGHTS = 0.1, 25  # mV, of the tallest lead's QRS; outside them the unit is another
INDEX = pd.Index(CODES, name="code")

_ATRIAL = ("AFIB", "AFLT")
# Beside any of these an ECG is not called normal, however likely that is.
ABNORMAL = np.isin(
    CODES, [*{*SUPERCLASSES, *SUPERCLASS_OF} - {NORMAL}, *_ATRIAL, "SVTAC", "PSVT", "PACE", "STE_"]
)
# Of each pair, only the likelier is reported.
CONTRADICTIONS = {
    frozenset(pair)
    for pairs in (
        combinations(("SR", "SBRAD", "STACH", "SARRH", "SVTAC", "PSVT", *_ATRIAL), 2),
        combinations(("CLBBB", "ILBBB", "CRBBB", "IRBBB", "IVCD", "WPW"), 2),
        combinations(("CLBBB", "LAFB", "LPFB"), 2),
        product(_ATRIAL, ("1AVB", "LPR", "PAC", "LAO/LAE", "RAO/RAE")),
        product(["3AVB"], ("1AVB", "2AVB", "LPR")),
        product(["LVOLT"], ("HVOLT", "VCLVH")),
    )
    for pair in pairs
}


def _independent_leads(signal: ArrayLike, fs: float) -> Floats:
    """Check an ECG, and return I, II and V1 to V6 as rows, with NaN where a gap is too long."""
    x = check_twelve(signal)
    if len(x) < round(MIN_SECONDS * check_rate(fs, MAX_RATE)):
        raise InputError(f"signal must last {MIN_SECONDS} s or more, not {len(x) / fs:.3g} s")
    x = np.array([mark_long_gaps(x[:, lead], fs) for lead in INDEPENDENT])
    gaps, size = np.isnan(x), round(MIN_SECONDS * fs)
    is_shared = gaps.mean(axis=0, dtype=np.float32) >= 0.5  # a beat may be lost there
    for i in np.flatnonzero(gaps.any(axis=1)):
        is_long = uniform_filter1d(gaps[i], size, output=float, mode="constant") > MAX_BRIDGED
        x[i] = np.where(gaps[i] & (is_long | is_shared), np.nan, bridge(x[i], gaps[i]))
    return x


def _strips(x: Floats, fs: float) -> Iterator[Floats]:
    """Cover each stretch without gaps by strips of 10 s, which may overlap, or by a shorter one."""
    gaps = np.isnan(x)
    stretches = runs(gaps.sum(axis=0) == 0)
    stretches = stretches[np.diff(stretches).ravel() >= round(MIN_SECONDS * fs)]
    if not len(stretches):
        shares = gaps.mean(axis=1)
        worst = np.take(LEADS, INDEPENDENT)[shares >= shares.max() / 2]
        raise InputError(
            f"signal is flat or missing in {', '.join(worst)};"
            f" a diagnosis needs every lead at once for {MIN_SECONDS} s"
        )
    for first, stop in stretches:
        length = min(round(STRIP_SECONDS * fs), stop - first)
        count = math.ceil((stop - first) / length - SPARE)
        for start in np.linspace(first, stop - length, count, dtype=int):
            yield x[:, start : start + length] - x[:, start, None]


def diagnose(signal: ArrayLike, fs: float) -> pd.Series:
    """Estimate the probability of each diagnostic statement for a resting twelve-lead ECG.

    It is for research, not for the care of a patient. A recording of over 10 s gets the mean
    over its strips of 10 s, so a rare event such as one premature beat counts for little in it.

    Parameters
    ----------
    signal : array_like of shape (samples, 12)
        In mV, for 2.5 s or more: I, II, III, aVR, aVL, aVF, V1 to V6, or a DataFrame with
        those columns in any order. The four limb leads after II are derived again from I and II.
        Gaps of up to 0.5 s in a few leads are bridged, and the time of any other gap is left out.
    fs : float
        The sampling rate in Hz, from 100 to 32,000.

    Returns
    -------
    Series of 75 floats
        By PTB-XL's superclasses (NORM, MI, STTC, CD, HYP) and its codes, such as AFIB, CRBBB and
        1AVB. NORM is both, and is there once.

    Raises
    ------
    InputError
        If a lead is flat or missing, if no heartbeat shows, or if the unit cannot be mV.
    """
    heights, lengths, probabilities = [], [], []
    for strip in _strips(_independent_leads(signal, fs), fs):
        if features := extract(strip.astype(np.float32), fs):
            heights.append(np.ptp(features.shape[: len(INDEPENDENT), QRS], axis=1).max())
            lengths.append(strip.shape[1])
            probabilities.append(packaged().probabilities(features))
    if not probabilities:
        raise InputError("signal shows no heartbeat; check that it is an ECG in mV, and check fs")
    if not HEIGHTS[0] < (height := np.median(heights)) < HEIGHTS[1]:
        hint = "multiply volts by 1000" if height < 1 else "divide microvolts by 1000"
        raise InputError(f"signal must be in mV, but its tallest QRS is {height:.3g} high; {hint}")
    return pd.Series(np.average(probabilities, 0, lengths), INDEX, name="probability")


def choose_reported(probabilities: Floats, thresholds: Floats) -> Bools:
    """Tell which of `CODES` reach their thresholds, and contradict no likelier one."""
    reported = probabilities >= thresholds
    reported[CODES.index(NORMAL)] &= not reported[ABNORMAL].any()
    kept: list[str] = []
    for i in sorted(np.flatnonzero(reported), key=lambda i: -probabilities[i]):
        reported[i] = all({CODES[i], other} not in CONTRADICTIONS for other in kept)
        if reported[i]:
            kept.append(CODES[i])
    return reported


def statements(probabilities: pd.Series) -> pd.DataFrame:
    """Put `diagnose`'s result in words, and choose the statements to report.

    Parameters
    ----------
    probabilities : Series
        What `diagnose` returned.

    Returns
    -------
    DataFrame with a row for each code, the likeliest first
        `code`, `statement`, `probability`, `reported`, and `predictivity`: the share of that
        statement's reports that were right in PTB-XL's fold 9. It is NaN where that fold had
        fewer than ten, as for flutter. No two reported statements contradict each other.
    """
    model, values = packaged(), probabilities[INDEX].to_numpy(float)
    columns = {
        "code": CODES,
        "statement": list(WORDS.values()),
        "probability": values,
        "reported": choose_reported(values, model.thresholds),
        "predictivity": model.predictivities,
    }
    return pd.DataFrame(columns).sort_values(
        "probability", ascending=False, kind="stable", ignore_index=True
    )
