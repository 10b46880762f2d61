"""A UKF that separates a series into the ECG, powerline noise and white noise.

The identity paper gives no state model for its UKF; this is ours. The state is

    ECG       s ← ρ s + a step whose variance follows the series' local energy
    powerline (a, b) ← (a, b) rotated by the angle ω
    drift     of ω from its nominal value, which makes the model nonlinear

and the measurement is s + a + white noise. The variances are estimated from the series.
"""

from typing import Any, NamedTuple

import numpy as np
from scipy import ndimage
from scipy import signal as dsp

from ecgbench.ecg.signal.preprocessing import MAINS
from ecgbench.filters.kalman import Affine, Model, Problem, Step, run, taylor, unscented, update
from ecgbench.jit import in_place, vectorised
from ecgbench.types import Floats

MAD_OF_NORMAL = 0.6745  # the median absolute value of a standard normal variable
ENERGY_WINDOW = 0.05  # s, about half a QRS
POWERLINE_MEMORY = 5.0  # s; about how long the filter averages the powerline noise
FREQUENCY_STD = 0.05  # Hz; grids hold their frequency about this well


class Constants(NamedTuple):
    """The model's constants."""

    rho: float
    turn: complex  # exp(iω) at the nominal frequency


@in_place
def _advance(x: Floats, k: int, model: Constants) -> tuple[Any, Any]:
    # Cayley's rotation by the drift d, whose angle is off by d³ / 12, needs no sine or cosine.
    square = x[3] ** 2 / 4
    drift = complex((1 - square) / (1 + square), x[3] / (1 + square))
    line = complex(x[1], x[2]) * model.turn * drift
    return (model.rho * x[0], line.real, line.imag, x[3]), None


@in_place
def _measure(x: Floats, k: int, model: Constants) -> tuple[Any, Any]:
    return (x[0] + x[1],), ((1.0, 1.0, 0.0, 0.0),)


@in_place
def _update(
    _: Step,
    h: Model,
    model: Constants,
    k: int,
    x: Floats,
    P: Floats,
    y: Floats,
    R: Floats,
    fit: Affine,
    tail: float,
) -> None:
    """Condition by the Jacobian, which gives what sigma points would for a linear measurement."""
    update(taylor, h, model, k, x, P, y, R, fit, tail)


@vectorised
def _filter(model: Constants, problem: Problem) -> Floats:
    return run(unscented, _update, 0.0, _advance, _measure, model, problem, np.empty((0, 4, 4)))


def robust_std(x: Floats) -> float:
    """Return the standard deviation of Gaussian noise with this median absolute value."""
    return float(np.median(np.abs(x))) / MAD_OF_NORMAL


def remove_powerline(series: Floats, rate: float) -> Floats:
    """Return the filtered ECG state s of a series.

    Parameters
    ----------
    series : ndarray of shape (samples,)
        A zero-mean signal, or one band of its wavelet coefficients.
    rate : float
        Values a second. The powerline frequency may be aliased at this rate.

    Returns
    -------
    ndarray of shape (samples,)
        In the unit of `series`.
    """
    scale = series.std()
    if len(series) < 16 or scale == 0:
        return np.zeros(len(series))
    y = series / scale

    frequencies, power = dsp.welch(y, rate, nperseg=min(len(y), round(4 * rate)))
    aliases = [abs(f - rate * round(f / rate)) for f in MAINS]
    mains = max(aliases, key=lambda f: power[np.abs(frequencies - f).argmin()])
    mains = float(np.clip(mains, 0.02 * rate, 0.495 * rate))
    ecg = dsp.filtfilt(*dsp.iirnotch(mains, mains, rate), y)  # only to estimate the variances

    rho = float(ecg[1:] @ ecg[:-1] / (ecg @ ecg))
    steps = dsp.lfilter([1, -rho], 1, ecg)
    # The second difference of white noise has six times its variance.
    noise = robust_std(np.diff(ecg, 2)) ** 2 / 6 + 1e-12
    energy = ndimage.uniform_filter1d(steps**2, max(3, round(ENERGY_WINDOW * rate)))
    line_variance = np.var(y - ecg) + 1e-12
    radians = 2 * np.pi / rate  # per sample, for each Hz
    P0 = np.diag([1, line_variance, line_variance, (FREQUENCY_STD * radians) ** 2])
    Q = np.tile(P0.diagonal() / (POWERLINE_MEMORY * rate) ** 2, (len(y), 1))
    Q[:, 0] = np.maximum(energy - (1 + rho**2) * noise, 0.1 * noise)
    problem = Problem(y[:, None], np.zeros(4), P0, Q, np.array([[noise]]))
    return _filter(Constants(rho, np.exp(1j * mains * radians)), problem)[:, 0] * scale
