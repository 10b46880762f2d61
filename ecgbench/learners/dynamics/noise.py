"""An autoregressive model of what a free run leaves unexplained."""

import numpy as np
from scipy.linalg import blas, lapack
from scipy.signal import lfilter, lfiltic

from ecgbench.types import Floats

MAX_ORDER = 6
NOISE_FLOOR = 1e-24  # a variance, which keeps the priors alive on exact data
# White noise that is assumed on top, as a share of the variance. Smooth errors may be the model's
# own, and whitening them fully would train it for one step ahead, not for a free run.
WHITE_SHARE = 0.01

Whitener = tuple[float, ...]  # the taps of a filter that whitens noise and keeps its variance
WHITE: Whitener = (1.0,)
_LAGS = np.abs(np.subtract.outer(*[np.arange(MAX_ORDER + 1)] * 2))


def whitener(residuals: Floats) -> Whitener:
    """Solve the Yule-Walker equations of every order, and return the filter that BIC prefers."""
    covariances = np.correlate(np.concatenate([residuals, np.zeros(MAX_ORDER)]), residuals)
    covariances[0] = covariances[0] * (1 + WHITE_SHARE) + NOISE_FLOOR
    # Row p of the inverse Cholesky factor is the filter of order p.
    filters = lapack.dtrtri(lapack.dpotrf(covariances[_LAGS] / covariances[0], 1)[0], 1)[0]
    count = len(residuals)
    order = np.argmin(_LAGS[0] * np.log(count) - 2 * count * np.log(filters.diagonal()))
    return tuple(filters[order, order::-1].tolist())


def innovation(residuals: Floats) -> float:
    """Return the variance that whitening leaves, or infinity for a run that diverged."""
    if not (variance := float(residuals @ residuals) / len(residuals)) < 1e100:
        return np.inf
    return variance / whitener(residuals)[0] ** 2 + NOISE_FLOOR


def whiten(signals: Floats, taps: Whitener) -> Floats:
    """Filter (samples, ...) along time. Samples with too short a past stay as they are."""
    if len(taps) == 1 or len(signals) < len(taps):
        return signals
    flat, width = signals.ravel(), signals[0].size
    first, result = (len(taps) - 1) * width, taps[0] * flat
    result[:first] = flat[:first]
    for lag, tap in enumerate(taps[1:], 1):  # several times faster than lfilter
        blas.daxpy(flat[first - lag * width : -lag * width], result[first:], a=tap)
    return result.reshape(signals.shape)


def forecast(residuals: Floats, taps: Whitener, steps: int) -> Floats:
    """Return the noise to be expected after these residuals."""
    denominator = np.divide([*taps, 0], taps[0])
    state = lfiltic([1], denominator, residuals[::-1])
    return lfilter([1], denominator, np.zeros(steps), zi=state)[0]
