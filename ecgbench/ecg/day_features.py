"""Features of a day's beats that the literature links with heart failure."""

import numpy as np
import pywt
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike
from scipy import ndimage

from ecgbench.ecg.signal.checks import check_times
from ecgbench.ecg.variability.measures import hrv
from ecgbench.errors import InputError
from ecgbench.types import Floats

MIN_BEATS = 20  # normal ones; fewer give hardly a feature
MAX_JUMP = 0.2  # from the local median; beyond it a beat was missed, or is ectopic without a label
NEIGHBOURS = 11  # intervals in that median
PLAIN_MEASURES = ("mean_nn_ms", "dfa_alpha1", "dfa_alpha2", "sample_entropy")
LOG_MEASURES = ("sdnn_ms", "sdann_ms", "rmssd_ms", "vlf_ms2", "lf_ms2", "hf_ms2", "lf_hf")
TINY = 1e-3  # keeps the logarithm of a fixed rate's variability finite
ENTROPY_SCALES = (5, 10, 20)  # beats (Costa 2002)
ENTROPY_TOLERANCE = 0.15  # of the intervals' standard deviation
ENTROPY_LAGS = 128  # evenly spread; they sample the pairs, whose count grows with the square
WAVELET_SCALES = (8, 32)  # beats (Thurner 1998)
MIN_BLOCKS = 20  # of a scale's length
MAX_ANCHOR = 0.05  # an interval that grows more is no anchor (Bauer 2006)
WINDOW_SECONDS = 300
SLOW_LAG = 5  # beats: about half a cycle of the LF band
WINDOW_MEASURES = ("cv", "rmssd", "lag5", "balance")
FEATURES = (
    *PLAIN_MEASURES,
    *(f"log_{name}" for name in LOG_MEASURES),
    *(f"entropy_{scale}" for scale in ENTROPY_SCALES),
    *(f"log_wavelet_{scale}" for scale in WAVELET_SCALES),
    *("deceleration_ms", "fragmentation", "log_ventricular", "log_supraventricular"),
    *("night_day_ratio", "log_shortest_nn_ms", "log_longest_nn_ms"),
    *(f"log_{name}_{end}" for name in WINDOW_MEASURES for end in ("low", "high")),
)


def _log(value: float) -> float:
    return np.log(max(value, TINY))


def _blocks(nn: Floats, size: int) -> Floats:
    return nn[: len(nn) // size * size].reshape(-1, size)


def _entropy(series: Floats, tolerance: float) -> float:
    """Return the sample entropy with templates of two values."""
    twos = threes = 0
    for lag in np.unique(np.linspace(1, len(series) - 3, ENTROPY_LAGS).astype(int)):
        close = np.abs(series[lag:] - series[:-lag]) <= tolerance
        matches = close[:-2] & close[1:-1]
        twos += int(np.count_nonzero(matches))
        threes += int(np.count_nonzero(matches & close[2:]))
    return np.log(twos / threes) if threes else np.nan


def _multiscale(nn: Floats) -> dict[str, float]:
    """Measure entropies and wavelets on the NN intervals joined end to end, as both papers do."""
    found, tolerance = {}, ENTROPY_TOLERANCE * float(nn.std())
    for scale in ENTROPY_SCALES:
        if len(blocks := _blocks(nn, scale)) >= MIN_BLOCKS:
            found[f"entropy_{scale}"] = _entropy(blocks.mean(axis=1), tolerance)
    for scale in WAVELET_SCALES:
        if len(blocks := _blocks(nn, scale)) >= MIN_BLOCKS:
            details = pywt.downcoef("d", blocks.ravel(), "haar", level=scale.bit_length() - 1)
            found[f"log_wavelet_{scale}"] = _log(details.std())
    return found


def _beat_to_beat(intervals: Floats) -> dict[str, float]:
    """Measure deceleration capacity and turning points (Costa 2017), in unbroken runs."""
    runs = sliding_window_view(intervals, 4).T
    a, b, c, d = runs[:, ~np.isnan(runs.sum(axis=0))].round(3)
    found = {"fragmentation": np.mean((b - a) * (c - b) <= 0)} if len(a) else {}
    if (anchors := (c > b) & (c <= (1 + MAX_ANCHOR) * b)).any():
        found["deceleration_ms"] = np.mean((c + d - a - b)[anchors]) / 4
    return found


def _over_windows(times: Floats, intervals: Floats) -> dict[str, float]:
    """Measure how the measures of five minutes are spread over the day."""
    start = times[np.argmax(~np.isnan(intervals))]
    windows = np.unique((times - start) // WINDOW_SECONDS, return_inverse=True)[1]
    full = np.bincount(windows, np.nan_to_num(intervals)) >= 1000 * WINDOW_SECONDS / 2
    if not full.any():
        return {}

    def average(values: Floats) -> Floats:
        known = np.bincount(windows, ~np.isnan(values))
        return np.bincount(windows, np.nan_to_num(values)) / np.maximum(known, 1)

    def rms_change(lag: int) -> Floats:
        changes = np.r_[np.full(lag, np.nan), intervals[lag:] - intervals[:-lag]]
        return np.sqrt(average(changes**2))[full].clip(min=TINY)

    means = average(intervals)
    spread = np.sqrt(average((intervals - means[windows]) ** 2))[full]
    quick, slow = rms_change(1), rms_change(SLOW_LAG)
    shortest, longest = np.percentile(means[full], [5, 95])
    found = {"night_day_ratio": longest / shortest}
    found |= {"log_shortest_nn_ms": _log(shortest), "log_longest_nn_ms": _log(longest)}
    measures = 100 * spread / means[full], quick, slow, slow / quick
    for name, values in zip(WINDOW_MEASURES, measures, strict=True):
        low, high = np.percentile(values, [10, 90])
        found |= {f"log_{name}_low": _log(low), f"log_{name}_high": _log(high)}
    return found


def day_features(times: ArrayLike, classes: ArrayLike) -> dict[str, float]:
    """Describe a day of beats, or a shorter stretch. docs/heart-failure.md defines each feature.

    Parameters
    ----------
    times : array_like of shape (beats,)
        In s, increasing.
    classes : array_like of shape (beats,)
        "N", "S", "V", "F" or "Q".

    Returns
    -------
    dict of str to float
        Always the same features, with NaN for those that the stretch is too short for. A name
        that ends in `_ms` or `_ms2` gives the unit, and one that starts with `log_` is the natural
        logarithm.

    References
    ----------
    Costa et al. (2002) for multiscale entropy, Thurner et al. (1998) for the wavelet measures,
    Bauer et al. (2006) for deceleration capacity, and Costa et al. (2017) for fragmentation.

    Examples
    --------
    >>> times = np.cumsum([0.79, 0.81] * 50)
    >>> day_features(times, np.full(100, "N"))["fragmentation"]
    1.0
    """
    times, classes = check_times(times), np.asarray(classes)
    if classes.shape != times.shape:
        raise InputError(f"classes must give one class for each of the {len(times)} beats")
    normal = classes == "N"
    intervals = 1000 * np.diff(times, prepend=np.nan)
    intervals[1:][~(normal[1:] & normal[:-1])] = np.nan
    if (known := np.flatnonzero(~np.isnan(intervals))).size:
        local_nn = ndimage.median_filter(intervals[known], NEIGHBOURS, mode="mirror")
        intervals[known[np.abs(intervals[known] / local_nn - 1) > MAX_JUMP]] = np.nan
    found = {
        f"log_{name}": np.log1p(10_000 * np.mean(classes == symbol))
        for name, symbol in (("ventricular", "V"), ("supraventricular", "S"))
    }
    if (kept := ~np.isnan(intervals)).sum() >= NEIGHBOURS:
        measures = hrv(times, normal, gaps=~kept)
        found |= measures | {f"log_{n}": _log(measures[n]) for n in LOG_MEASURES if n in measures}
        found |= _multiscale(intervals[kept]) | _beat_to_beat(intervals)
        found |= _over_windows(times, intervals)
    return {name: float(found.get(name, np.nan)) for name in FEATURES}
