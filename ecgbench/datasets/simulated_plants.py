"""Two families of simulated plants, with short and noisy records.

`NARX` was designed on the family `development`. The family `held-out` has other structures.
"""

from collections.abc import Callable
from inspect import signature
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from scipy.signal import butter, lfilter

from ecgbench.types import Floats

TRAINING_SAMPLES = (200, 300, 500, 900)
TEST_SAMPLES = 550
SETTLING_SAMPLES = 200
MAX_DEAD_TIME = 10
NOISE_SHARES = (0.02, 0.2)  # of the output's standard deviation
NOISES = ("white", "coloured", "drift", "coloured", "white")  # in turn

Structure = Callable[..., Floats]  # from a generator and each input to the output


def lag(x: Floats, *poles: complex) -> Floats:
    denominator = np.poly(poles).real
    return lfilter([0, denominator.sum()], denominator, x)


def slow(rng: Generator, x: Floats, order: int = 1) -> Floats:
    return lag(x, *rng.uniform(0.5, 0.93, order))


def ringing(rng: Generator, x: Floats) -> Floats:
    pole = rng.uniform(0.93, 0.985) * np.exp(1j * rng.uniform(0.2, 0.9))
    return lag(x, pole, pole.conjugate())


def unit(x: Floats) -> Floats:
    return x / x.std()


def integrate(
    slopes: Callable[[float, float, float], tuple[float, float]],
    u: Floats,
    limits: tuple[float, float] = (-np.inf, np.inf),
) -> Floats:
    """Return the second of two states, by four semi-implicit Euler steps to a sample."""
    a = b = 0.0
    outputs = []
    for drive in u.tolist():
        outputs.append(b)
        for _ in range(4):
            a = min(max(a + slopes(a, b, drive)[0] / 4, limits[0]), limits[1])
            b = min(max(b + slopes(a, b, drive)[1] / 4, limits[0]), limits[1])
    return np.array(outputs)


def oscillator(rng: Generator, u: Floats, spring: Callable[[float], float]) -> Floats:
    w, damping = rng.uniform(0.25, 0.6), rng.uniform(0.04, 0.15)
    return integrate(lambda v, x, f: (w * (f - spring(x) - 2 * damping * v), w * v), u)


def tanks(rng: Generator, u: Floats) -> Floats:
    k1, k2 = rng.uniform(0.08, 0.3, 2)
    return integrate(
        lambda a, b, f: (k1 * (f - a**0.5), k2 * (a**0.5 - b**0.5)), 1 + 0.4 * u, (0, 1.8)
    )


def exchanger(rng: Generator, u: Floats) -> Floats:
    k1, k2 = rng.uniform(0.1, 0.4, 2)
    return integrate(lambda a, b, f: (k1 * (f * (1 - a) - a), k2 * (a - b)), np.exp(0.5 * u))


def motor(rng: Generator, u: Floats) -> Floats:
    k1, k2 = rng.uniform(0.3, 0.8), rng.uniform(0.05, 0.2)
    return integrate(lambda i, w, f: (k1 * (f - i), k2 * (i - 0.3 * w - w * abs(w))), u)


def servo(rng: Generator, u: Floats) -> Floats:
    rate, k = rng.uniform(0.15, 0.4), rng.uniform(0.1, 0.4)
    return integrate(lambda a, b, f: (min(max(f - a, -rate), rate), k * (a - b)), u)


def reactor(rng: Generator, u: Floats) -> Floats:
    k1, k2 = rng.uniform(0.1, 0.3, 2)
    return integrate(lambda t, c, f: (k1 * (f - t), k2 * (1 - c - c * 2.5**t) / 2), u)


def bend(x: Floats, share: float) -> Floats:
    return unit(x) + share * unit(x) ** 2


FAMILIES: dict[str, dict[str, Structure]] = {
    "development": {
        "lags": lambda r, u: slow(r, u, 3),
        "resonance": ringing,
        "two inputs": lambda r, u, v: unit(slow(r, u, 2)) - 0.7 * unit(slow(r, v)),
        "an idle input": lambda r, u, v, _: slow(r, u + 0.5 * slow(r, v)),
        "slightly bent": lambda r, u: bend(slow(r, u, 2), 0.04),
        "saturating drive": lambda r, u: ringing(r, u.clip(-0.8, 1.1)),
        "saturating sensor": lambda r, u: np.tanh(unit(slow(r, u, 2))),
        "Duffing": lambda r, u: oscillator(r, 0.4 * u, lambda x: x + 0.4 * x**3),
        "tanks": tanks,
        "heat exchanger": exchanger,
    },
    "held-out": {
        "inverse response": lambda r, u: slow(r, 2 * slow(r, u) - u),
        "two modes": lambda r, u: unit(ringing(r, u)) + 0.6 * unit(ringing(r, u)),
        "three inputs": lambda r, u, v, w: slow(r, u - slow(r, v) + 0.2 * ringing(r, w)),
        "slight product": lambda r, u, v: slow(r, u + 0.6 * v + 0.1 * u * v, 2),
        "dead zone": lambda r, u: slow(r, u - u.clip(-0.5, 0.5), 2),
        "clipped between filters": lambda r, u: slow(r, unit(ringing(r, u)).clip(-1.5, 0.8)),
        "pendulum": lambda r, u: oscillator(r, 0.12 * u, np.sin),
        "motor with drag": motor,
        "rate limit": servo,
        "reactor": reactor,
    },
}


def excitation(rng: Generator, samples: int) -> Floats:
    """Draw random steps, a binary sequence with some dither, or band-limited noise."""
    white = rng.normal(size=samples)
    held = np.cumsum(rng.random(samples) < rng.uniform(0.1, 0.5))
    steps = rng.uniform(-1, 1, samples + 1)[held]
    smooth = lfilter(*butter(2, rng.uniform(0.1, 0.6)), white)
    return unit([steps, np.sign(steps) + 0.2 * white, smooth][rng.choice(3, p=[0.4, 0.2, 0.4])])


def disturbance(rng: Generator, kind: str, samples: int) -> Floats:
    white, other = rng.normal(size=(2, samples))
    coloured = unit(slow(rng, other, int(rng.integers(1, 3)))) + 0.2 * white
    return unit(
        {"white": white, "coloured": coloured, "drift": unit(other.cumsum()) + white / 2}[kind]
    )


class PlantRecord(NamedTuple):
    u: Floats  # (samples, inputs)
    y: Floats
    clean: Floats  # y without its noise
    cut: int  # where the test begins


def draw(family: str, structure: str, trial: int, rng: Generator) -> PlantRecord:
    """Simulate a plant whose inputs each have a dead time, and whose signals have offsets."""
    plant = FAMILIES[family][structure]
    cut = int(rng.choice(TRAINING_SAMPLES))
    samples = SETTLING_SAMPLES + cut + TEST_SAMPLES
    inputs = [excitation(rng, samples) for _ in range(len(signature(plant).parameters) - 1)]
    late = [np.roll(u, rng.integers(MAX_DEAD_TIME + 1)) for u in inputs]
    clean = unit(plant(rng, *late)[SETTLING_SAMPLES:]) + rng.normal(0, 10)
    share = np.exp(rng.uniform(*np.log(NOISE_SHARES)))
    y = clean + share * disturbance(rng, NOISES[trial % len(NOISES)], len(clean))
    u = np.transpose(inputs)[SETTLING_SAMPLES:] + rng.normal(0, 10, len(inputs))
    return PlantRecord(u, y, clean, cut)
