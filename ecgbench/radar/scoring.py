"""How far an estimate is from the target."""

import numpy as np

from ecgbench.radar.echo import Radar
from ecgbench.types import Bools, Floats, Ints


def errors(radar: Radar, estimates: Floats, target: Floats) -> Floats:
    """Signed errors in s and Hz of estimates (..., 2), always finite.

    The delay's is wrapped to its ambiguity. The Doppler's is capped at one ambiguity interval.
    A diverged filter gets the largest error in each.
    """
    delay_span, doppler_span = radar.ambiguity
    error = np.where(np.isfinite(estimates), estimates - target, [delay_span / 2, doppler_span])
    error[..., 0] -= delay_span * np.rint(error[..., 0] / delay_span)
    return error.clip([-delay_span / 2, -doppler_span], [delay_span / 2, doppler_span])


def in_lock(radar: Radar, error: Floats) -> Bools:
    """Whether each error (..., 2), in s and Hz, is within half a resolution cell."""
    return np.abs(error) < radar.ambiguity / [2 * radar.bins, 2 * radar.pulses]


def running_mean(nmse: Floats, checkpoints: Ints) -> Floats:
    """The mean of NMSE (trials, checkpoints, 2) over the samples up to each checkpoint.

    A checkpoint's value stands for all the samples since the one before.
    """
    weights = np.diff(checkpoints, prepend=0)[:, None]
    return np.cumsum(weights * nmse, axis=1) / checkpoints[:, None]


def convergence(nmse: Floats, checkpoints: Ints, levels: Floats) -> Floats:
    """The first checkpoint from which NMSE (trials, checkpoints, 2) stays under its level.

    `levels` is (2,), and the result is (trials, 2), in samples. A trial that never gets there
    gets infinity.
    """
    stays = np.logical_and.accumulate(nmse[:, ::-1] < levels, axis=1).sum(axis=1)
    return np.r_[checkpoints, np.inf][len(checkpoints) - stays]
