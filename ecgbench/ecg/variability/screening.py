"""The NN intervals of an analysed recording.

One missed or misclassified beat in half an hour can double RMSSD. So beats that are called
normal are screened once more, by their timing.
"""

import numpy as np
import pandas as pd

from ecgbench.ecg.nn_intervals import NNIntervals, between_normal_beats
from ecgbench.ecg.rhythm.series import Rhythm
from ecgbench.ecg.scoring.spans import touched
from ecgbench.ecg.signal.preprocessing import running_percentile
from ecgbench.types import Bools, Floats

WITHOUT_SINUS_RHYTHM = ("paced", "av_block")  # besides AF, the kinds of episode that are left out
MIN_SINUS_SHARE = 0.2  # of the beats; fewer, amid those rhythms, are mostly errors of labelling
LOCAL_INTERVALS = 11  # whose median is the local interval
SPREAD_PAIRS = 91  # whose median absolute difference is the local spread
MIN_SPREADS = 5  # that a beat must be early by, which spares strong sinus arrhythmia
MIN_PREMATURITY = 0.17  # of the local interval
DOUBLED_TOLERANCE = 0.05  # local intervals from exactly two, within which a beat was missed


def _screen(nn: NNIntervals, times: Floats, rr: Floats) -> tuple[Bools, Bools]:
    """Tell which beats are premature, and which follow a missed one."""
    local_rr = np.interp(times, nn.times, running_percentile(nn.ms, 50, LOCAL_INTERVALS)) / 1000
    spreads = running_percentile(np.abs(np.diff(nn.pairs())[:, 0]), 50, SPREAD_PAIRS)
    least = MIN_SPREADS * np.interp(times, nn.times[nn.follows], spreads) / 1000
    premature = local_rr - rr > np.maximum(MIN_PREMATURITY * local_rr, least)
    return premature, np.abs(rr / local_rr - 2) < DOUBLED_TOLERANCE


def screened_intervals(beats: Rhythm, episodes: pd.DataFrame, shifts: Floats) -> NNIntervals:
    """Return the NN intervals outside AF, pacing and block. `shifts` are from `align_beats`.

    `episodes` counts its seconds as `beats` does.
    """
    others = np.isin(episodes["kind"].to_numpy(), WITHOUT_SINUS_RHYTHM)
    spans = np.column_stack([episodes[edge].to_numpy()[others] for edge in ("start", "end")])
    sinus = ~beats.af & ~touched(spans, beats.times, beats.times)
    normal = sinus & (beats.classes == "N") & (sinus.sum() >= MIN_SINUS_SHARE * len(sinus))
    times, gaps = beats.times + shifts, np.isnan(beats.rr)
    nn = between_normal_beats(times, normal, gaps)
    if not nn.follows.any():
        return nn
    rr = np.where(gaps, np.nan, np.diff(times, prepend=np.nan))
    premature, missed = _screen(nn, times, rr)
    return between_normal_beats(times, normal & ~premature, gaps | missed)
