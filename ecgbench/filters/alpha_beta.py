"""The α-β filter, with gains that may change at every step."""

import numpy as np
from numpy.typing import ArrayLike

from ecgbench.jit import compiled
from ecgbench.types import Floats

MIN_ALPHA = 1e-3
MAX_GAP = 6  # steps; after a longer gap the old level and slope say nothing


def stable(gains: Floats) -> Floats:
    """The nearest gains (..., 2) with 0 < α ≤ 1 and 0 ≤ β ≤ α.

    Constant gains are stable up to β < 4 − 2α. The margin is for gains that switch.
    """
    alpha = np.nan_to_num(gains[..., 0], nan=1).clip(MIN_ALPHA, 1)
    return np.stack([alpha, np.nan_to_num(gains[..., 1]).clip(0, alpha)], axis=-1)


@compiled
def _filter(readings: Floats, steps: Floats, gains: Floats) -> Floats:
    estimates, level, slope, elapsed = np.empty(len(readings)), np.nan, 0.0, np.inf
    for k, reading in enumerate(readings):
        elapsed += steps[k]
        if not np.isfinite(reading):
            estimates[k] = level + slope * min(elapsed, MAX_GAP)
            continue
        if elapsed <= MAX_GAP:
            level += slope * elapsed
            residual = reading - level
            level += gains[k, 0] * residual
            # Dividing by a very short step would amplify the noise.
            slope += gains[k, 1] * residual / max(elapsed, 1)
        else:
            level, slope = reading, 0.0
        estimates[k], elapsed = level, 0.0
    return estimates


def alpha_beta(readings: ArrayLike, gains: ArrayLike, steps: ArrayLike = 1) -> Floats:
    """Filter (n,) readings. A missing one (NaN) gets the prediction, once there is one.

    gains: (α, β), or (n, 2) of them. They are first made `stable`.
    steps: the time since the previous reading, in units of the usual interval.
    """
    z = np.array(readings, float)
    per_step = np.broadcast_to(stable(np.asarray(gains, float)), (len(z), 2))
    return _filter(z, np.broadcast_to(steps, z.shape).astype(float), per_step.copy())
