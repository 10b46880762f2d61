"""Dynamic systems to identify: the ANFIS paper's two plants and its ECG, and Mackey-Glass."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.random import Generator

from ecgbench.errors import InputError
from ecgbench.types import Floats

Span = tuple[float, float]

ECG_RATE = 360  # Hz, as in MIT-BIH
ECG_PERIOD = 60 / 71  # s, for 71 beats a minute
HARMONICS = 100  # of the ECG's Fourier series
ECG_LAGS = 7  # past samples from which the next is predicted
ECG_START = -0.3  # s from an R peak, so that the signal opens before a P wave
TRAINING_CYCLES = 10  # of the ECG; as many again are the test data
TRAINING_SECONDS = TRAINING_CYCLES * ECG_PERIOD
MACKEY_GLASS_DELAY = 17  # τ, at which the series is chaotic
# Shape, height (mV), duration (s) and centre after the R peak (s), all within normal ranges.
ECG_WAVES = {
    "P": ("lobe", 0.18, 0.09, -0.16),
    "Q": ("triangle", -0.025, 0.066, -0.07),
    "QRS": ("triangle", 1.6, 0.10, 0.0),
    "S": ("triangle", -0.25, 0.066, 0.09),
    "T": ("lobe", 0.35, 0.2, 0.25),
    "U": ("lobe", 0.035, 0.0476, 0.433),
}


class Pairs(NamedTuple):
    """Inputs and targets of a one-step predictor.

    Attributes
    ----------
    X : ndarray of shape (pairs, inputs)
    y : ndarray of shape (pairs,)
    lags : int
        How many of the first inputs are past outputs, the latest first. 0 where the model cannot
        run freely.
    known : ndarray of shape (pairs,)
        The part of the system that need not be learned: its output is `y + known`.
    """

    X: Floats
    y: Floats
    lags: int
    known: Floats

    def at(self, rows: slice | np.ndarray) -> "Pairs":
        """The pairs in these rows."""
        return Pairs(self.X[rows], self.y[rows], self.lags, self.known[rows])


def plant1(y0: float, y1: float) -> float:
    """The unknown part of system 1, from y(k) and y(k−1)."""
    return y0 * y1 * (y0 + 2.5) / (1 + y0**2 + y1**2)


def plant2(y0: float, y1: float, y2: float, u0: float, u1: float) -> float:
    """y(k+1) of system 2, from y(k), y(k−1), y(k−2), u(k) and u(k−1)."""
    return (y0 * y1 * y2 * u1 * (y2 - 1) + u0) / (1 + y1**2 + y2**2)


def drive1(u: Floats) -> Pairs:
    """System 1, y(k+1) = plant1(y(k), y(k−1)) + u(k), from rest. `u` has shape (pairs,)."""
    rows = []
    outputs = (0.0, 0.0)
    for control in u.tolist():
        target = plant1(*outputs)
        rows.append((*outputs, target))
        outputs = (target + control, outputs[0])
    table = np.array(rows)
    return Pairs(table[:, :-1], table[:, -1], lags=len(outputs), known=u)


def drive(plant: Callable[..., float], output_lags: int, input_lags: int, u: Floats) -> Pairs:
    """y(k+1) = plant((y(k), y(k−1), …), (u(k), u(k−1), …)), from rest."""
    rows = []
    outputs, controls = (0.0,) * output_lags, (0.0,) * input_lags
    for control in u.tolist():
        controls = (control, *controls[:-1])
        target = float(plant(outputs, controls))
        rows.append((*outputs, *controls, target))
        outputs = (target, *outputs[:-1])
    table = np.array(rows)
    return Pairs(table[:, :-1], table[:, -1], lags=output_lags, known=np.zeros(len(u)))


def drive2(u: Floats) -> Pairs:
    """System 2 from rest. `u` has shape (pairs,)."""
    return drive(lambda y, u: plant2(*y, *u), 3, 2, u)


def cosine_coefficients(shape: str, duration: float) -> Floats:
    """a₀ to a₁₀₀ of a wave of height 1 at t = 0: f = a₀/2 + Σ aₙ cos(2πnt/T)."""
    duty_cycle = duration / ECG_PERIOD
    cycles = np.arange(HARMONICS + 1) * duty_cycle
    if shape == "triangle":
        return duty_cycle * np.sinc(cycles / 2) ** 2
    return duty_cycle * (np.sinc(cycles - 0.5) + np.sinc(cycles + 0.5))


def fourier_ecg(time: Floats) -> Floats:
    """The paper's ECG in mV, with an R peak at t = 0."""
    omega = 2 * np.pi * np.arange(HARMONICS + 1) / ECG_PERIOD
    spectrum = sum(
        height * cosine_coefficients(shape, duration) * np.exp(-1j * omega * centre)
        for shape, height, duration, centre in ECG_WAVES.values()
    )
    return (np.exp(1j * np.outer(time, omega)) @ (spectrum * np.r_[0.5, np.ones(HARMONICS)])).real


def autoregression(signal: Floats) -> Pairs:
    """Each sample of a 1-D signal as the target of the ECG_LAGS samples before it."""
    windows = sliding_window_view(signal, ECG_LAGS + 1)[:, ::-1]
    return Pairs(windows[:, 1:].copy(), windows[:, 0].copy(), ECG_LAGS, np.zeros(len(windows)))


@cache
def mackey_glass(length: int = 1124, substeps: int = 10) -> Floats:
    """x(0), x(1), ... for τ = 17, with x(0) = 1.2 and 0 before, by Runge-Kutta as Jang did."""
    delay = MACKEY_GLASS_DELAY * substeps
    h = 1 / substeps
    x = np.r_[np.zeros(delay), 1.2, np.zeros(length * substeps)]

    def slope(current: float, delayed: float) -> float:
        return 0.2 * delayed / (1 + delayed**10) - 0.1 * current

    for i in range(delay, len(x) - 1):
        # The delayed value at each end of this step. Its jump at t = 0 belongs to the next step.
        early = x[i - delay]
        late = x[i - delay + 1] if i >= 2 * delay else 0.0
        k1 = slope(x[i], early)
        k2 = slope(x[i] + h * k1 / 2, (early + late) / 2)
        k3 = slope(x[i] + h * k2 / 2, (early + late) / 2)
        x[i + 1] = x[i] + h * (k1 + 2 * k2 + 2 * k3 + slope(x[i] + h * k3, late)) / 6
    return x[delay::substeps]


def _system1(
    pairs: int, train: Generator, test: Generator, span: Span = (-2, 2)
) -> tuple[Pairs, Pairs]:
    return drive1(train.uniform(*span, pairs)), drive1(test.uniform(-2, 2, 1000))


def _system2(
    pairs: int, train: Generator, test: Generator, span: Span = (-1, 1)
) -> tuple[Pairs, Pairs]:
    k = np.arange(1, 801)
    slow = np.sin(2 * np.pi * k / 250)
    fast = np.sin(2 * np.pi * k / 25)
    test_input = np.where(k <= 500, slow, 0.8 * slow + 0.2 * fast)
    return drive2(train.uniform(*span, pairs)), drive2(test_input)


def _ecg(
    pairs: int, train: Generator, test: Generator, span: Span = (0, TRAINING_SECONDS)
) -> tuple[Pairs, Pairs]:
    cut = round(TRAINING_SECONDS * ECG_RATE)
    whole = autoregression(fourier_ecg(np.arange(2 * cut) / ECG_RATE + ECG_START))
    rows = np.arange(round(span[0] * ECG_RATE), round(span[1] * ECG_RATE) - ECG_LAGS)
    if len(rows) < pairs:
        raise InputError(f"{span[0]:g} to {span[1]:g} s of the ECG hold only {len(rows)} pairs")
    return whole.at(train.permutation(rows)[:pairs]), whole.at(slice(cut, None))


def _mackey_glass(pairs: int, train: Generator, test: Generator) -> tuple[Pairs, Pairs]:
    """Jang's task: x(t+6) from x(t), x(t−6), x(t−12) and x(t−18); 500 pairs each way."""
    x = mackey_glass()
    t = np.arange(118, 1118)
    whole = Pairs(x[t[:, None] - np.arange(0, 24, 6)], x[t + 6], 0, np.zeros(1000))
    return whole.at(train.permutation(500)[:pairs]), whole.at(slice(500, None))


class System(NamedTuple):
    """A system to identify.

    Attributes
    ----------
    draw : callable
        From the number of training pairs and a random generator for each part, gives the
        training and the test `Pairs`. A fourth argument is the range of the random training
        input, which for the ECG is the time in seconds.
    inputs : int
        The columns of `X`.
    max_pairs : int
        The most training pairs that it can give.
    widest : (float, float), optional
        What that range must lie within; None where there is no random input.
    """

    draw: Callable[..., tuple[Pairs, Pairs]]
    inputs: int
    max_pairs: int
    widest: Span | None = None


SYSTEMS = {
    "system1": System(_system1, 2, 100_000, (-100, 100)),
    "system2": System(_system2, 5, 100_000, (-2, 2)),  # there, 1 run in 100 is already unstable
    "ecg": System(_ecg, ECG_LAGS, 3035, (0, TRAINING_SECONDS)),
    "mackey-glass": System(_mackey_glass, 4, 500),
}
