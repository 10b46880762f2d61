"""A recording's time column: its cells as seconds, and the rate and gaps that they show.

Times are often rounded, so that several rows share one. A *tick* is a change of the written time,
and a gap is a tick that is much longer than usual.
"""

import re
from itertools import pairwise

import numpy as np
import pandas as pd

from ecgbench.ecg.preprocessing import MAX_RATE, MIN_RATE
from ecgbench.errors import InputError
from ecgbench.io.delimited import numbers
from ecgbench.io.leads import Signal
from ecgbench.io.recording import RATE_TOLERANCE
from ecgbench.io.times import DAY, NUMERIC_DATE, day_numbers, parse_times
from ecgbench.types import Bools, Floats

HOUR = 3600  # s
ROLLOVER_PERIODS = (DAY, DAY // 2, HOUR)  # s, of a 24-hour clock, a 12-hour clock and mm:ss
MAX_ROLLOVER_STEP = 0.01  # of the period; a longer step across a rollover is a time out of order
UNITS_PER_SECOND = (1, 1e3, 1e6, 1e9)  # a column may count s, ms, µs or ns

AM_PM_ROWS = 100  # searched for "am" or "pm", which a 12-hour clock writes in every row
FORMAT_ROWS = 1000  # from which the spelling of the times is decided
MAJORITY = 0.5  # of those rows must have that spelling; the rest may be damaged

DECADES = 10.0 ** np.arange(13)  # where `%g` drops a decimal, up to Unix times in ms
MAX_TICK_GROWTH = 12  # from one decade to the next: tenfold, with some slack
TYPICAL_TICKS = 1_000_000  # of each decade suffice to find its usual tick
MAX_ROUNDED_TICK = 2.1  # medians; rounding gives ticks of two sizes, at worst 1 and 2
USUAL_QUANTILE = 0.99  # of those ticks: the longer size, but no stray value
MIN_GAP = 1.6  # usual ticks; above jitter, and below the 2 that one missing row makes
LOST_DECIMAL = 5  # a tick this many times the last has lost a decimal, which makes it tenfold

MAX_SAMPLES = 250_000_000  # with gaps filled: a week at 400 Hz
MAX_SAMPLES_PER_ROW = 100  # with gaps filled; more means a wrong time, not a pause
MIN_RATE_UNCERTAINTY = 1e-4  # relative; a rate this near a whole number is always taken for it

_AM_PM = r"\s*([ap])\.?m\.?$"


def _time_of_day(written: pd.Series) -> pd.Series:
    """Seconds since midnight, from h:mm:ss with or without am and pm, or from mm:ss."""
    if written.head(AM_PM_ROWS).str.contains(r"(?i)m\.?$").any():
        half = written.str.extract(_AM_PM, flags=re.IGNORECASE)[0].str.lower()
        on_clock = _time_of_day(written.where(half.notna()).str.rstrip("APMapm. "))
        return on_clock % (DAY / 2) + np.where(half == "p", DAY / 2, 0)
    with_hours = written.str.replace(r"^(\d+:[\d.]+)$", r"0:\1", regex=True)
    return pd.to_timedelta(with_hours, errors="coerce").dt.total_seconds()


def seconds(cells: pd.Series, dates: list[str]) -> pd.Series:
    """Numbers as they are; clock times and dates in seconds.

    Parameters
    ----------
    cells : Series
        A time column, or a piece of one.
    dates : list of str
        The dates met in earlier pieces, which is added to. One recording seldom tells day from
        month, so such dates only count the days between them.

    Returns
    -------
    Series
        Floats, with NaN where a cell is no time.
    """
    if (
        pd.api.types.is_any_real_numeric_dtype(cells)
        or not cells.astype("str").str.contains(":").any()
    ):
        return numbers(cells)
    written = cells.astype("str").str.strip("[]' ").str.replace(r",(?=\d)", ".", regex=True)
    sample = written.dropna().head(FORMAT_ROWS)
    clock_time = rf"[\d:.]+({_AM_PM})?"
    if sample.str.fullmatch(clock_time, case=False).mean() > MAJORITY:
        return _time_of_day(written)
    if sample.str.fullmatch(rf"{NUMERIC_DATE} +{clock_time}", case=False).mean() > MAJORITY:
        parts = written.str.extract(r"^(.+?) +(\d+:.*)")
        dates[:] = dict.fromkeys([*dates, *parts[0].dropna().unique()])
        days = day_numbers(pd.Series(dates, index=dates))
        return _time_of_day(parts[1]) + DAY * parts[0].map(days)
    return (parse_times(written) - pd.Timestamp(0, tz="UTC")).dt.total_seconds()


def _steps(times: pd.Series) -> Floats:
    """From each row to the next, across midnight too. `times` is indexed by line."""
    steps = np.diff(times)
    for row in np.flatnonzero(~(steps >= 0) | np.isinf(steps)):
        for period in ROLLOVER_PERIODS:
            if 0 <= steps[row] + period < MAX_ROLLOVER_STEP * period:
                steps[row] += period
                break
        else:
            raise InputError(f"must hold times that increase; see line {times.index[row + 1]}")
    return steps


def _is_gap(starts: Floats, ticks: Floats) -> Bools:
    """Which ticks are gaps, given the time at which each starts.

    Each decade has its own usual tick, since `%g` rounds larger times more coarsely.
    """
    edges = np.searchsorted(np.maximum.accumulate(starts), DECADES)
    is_gap = np.empty(len(ticks), bool)
    usual = np.inf
    for first, last in pairwise(np.unique([0, *edges, len(ticks)])):
        sample = ticks[first:last][:TYPICAL_TICKS]
        regular = sample[sample < MAX_ROUNDED_TICK * np.median(sample)]
        usual = np.minimum(MAX_TICK_GROWTH * usual, np.quantile(regular, USUAL_QUANTILE))
        is_gap[first:last] = ticks[first:last] > MIN_GAP * usual
    return is_gap


def _rate(step: float, in_ms: bool) -> float | None:
    """In Hz, or None if the column counts samples. No two units both give a possible rate."""
    if step == 1 and not in_ms:
        return None
    for unit in UNITS_PER_SECOND:
        if (1 - RATE_TOLERANCE) * MIN_RATE < unit / step < (1 + RATE_TOLERANCE) * MAX_RATE:
            return unit / step
    return 1 / step


def on_grid(times: pd.Series, values: Floats, in_ms: bool, fs: float | None) -> Signal:
    """Evenly spaced samples, with NaN where the times jump.

    Parameters
    ----------
    times : Series of shape (rows,)
        In s, ms, µs, ns or samples, indexed by line.
    values : ndarray of shape (rows,)
    in_ms : bool
        Whether the column's name says ms, so that steps of 1 mean 1,000 Hz.
    fs : float or None
        The rate in Hz that the user gave.

    Raises
    ------
    InputError
        With a message that continues "the column 'time' ...".
    """
    steps = _steps(times)
    ends = np.flatnonzero(steps)  # the last of each run of rows that share a time
    if not len(ends):
        raise InputError("must hold times that increase")
    ticks = steps[ends]
    del steps
    rows = np.diff(ends, prepend=-1)  # in each run
    is_gap = _is_gap(times.to_numpy()[ends], ticks)
    complete = ~is_gap  # the runs that the rate is measured on
    if rows.max() > 1:  # a run is short at the start, after a gap, and where a decimal is lost
        complete &= np.r_[False, ~is_gap[:-1] & (ticks[1:] < LOST_DECIMAL * ticks[:-1])]
    if not complete.any():
        raise InputError("changes too seldom to give a rate; remove it, and give --fs")
    duration = ticks.sum(where=complete)
    step = duration / rows.sum(where=complete)
    if (measured := _rate(step, in_ms) or fs) is None:
        raise InputError("only counts samples; give the sampling rate with --fs")
    if fs and abs(fs / measured - 1) > RATE_TOLERANCE:
        raise InputError(f"gives {measured:.5g} Hz, which contradicts --fs {fs:g}")
    if is_gap.any():
        missing = (np.rint(ticks[is_gap] / step) - rows[is_gap]).clip(0)
        if len(values) + missing.sum() > min(MAX_SAMPLES, MAX_SAMPLES_PER_ROW * len(values)):
            raise InputError("jumps so far that the recording is nearly all gaps; split it")
        values = np.insert(values, np.repeat(ends[is_gap] + 1, missing.astype(int)), np.nan)
    if fs:
        return Signal(values, fs)
    # Rounding may move each end of the duration by one tick.
    uncertainty = max(MIN_RATE_UNCERTAINTY, 2 * ticks.max(where=complete, initial=0) / duration)
    nearest = float(round(measured))
    return Signal(values, nearest if abs(nearest / measured - 1) < uncertainty else measured)
