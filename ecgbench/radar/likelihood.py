"""The maximum-likelihood estimator: a coarse search, a fine one, then Newton steps."""

import math

import numpy as np
from scipy import fft

from ecgbench.jit import compiled, vectorised
from ecgbench.radar.echo import Burst, Radar, clean_echo, slopes
from ecgbench.types import Complexes, Floats, Ints

CANDIDATES = 3  # coarse peaks to look at closely, where noise may hide the best
CERTAIN = 20  # a correlation this many noise deviations high cannot be a noise peak


@vectorised
def _doppler_sums(radar: Radar, pulses: Complexes, dopplers: Floats) -> Complexes:
    """(dopplers, bins): the pulses summed in phase, by Horner's rule.

    Doppler turns each bin at its own rate (the model's third factor), so no FFT can do this.
    """
    sums, turn = (
        np.zeros((len(dopplers), radar.bins), np.complex128),
        np.empty(radar.bins, np.complex128),
    )
    for row, doppler in zip(sums, dopplers):  # noqa: B905  numba takes no `strict`
        angle = -2 * math.pi * doppler * radar.pulse_interval
        turn[0], step = np.exp(1j * angle), np.exp(1j * angle * radar.bin_spacing / radar.carrier)
        for i in range(1, radar.bins):
            turn[i] = turn[i - 1] * step
        for pulse in pulses[::-1]:
            for i in range(radar.bins):
                row[i] = row[i] * turn[i] + pulse[i]
    return sums


@compiled
def _climb(radar: Radar, echo: Complexes, start: Floats, std: float) -> tuple[Floats, float]:
    """Newton steps on the log-likelihood, Re Σ echo · conj(model). Returns its top and height."""
    target, height = start.copy(), 0.0
    for _ in range(12):
        height = ga = gb = aa = ab = bb = 0.0
        for first in range(0, len(echo), radar.bins):
            # Along one pulse the model turns by a constant angle, and both slopes are linear.
            (a, b), (next_a, next_b) = slopes(radar, first), slopes(radar, first + 1)
            da, db = next_a - a, next_b - b
            model = np.exp(-2j * math.pi * (a * target[0] + b * target[1]))
            step = np.exp(-2j * math.pi * (da * target[0] + db * target[1]))
            for sample in echo[first : first + radar.bins]:
                rest = sample * model
                height, ga, gb = height + rest.real, ga + a * rest.imag, gb + b * rest.imag
                aa, ab, bb = aa + a * a, ab + a * b, bb + b * b
                model, a, b = model * step, a + da, b + db
        aa, bb = aa * (1 + 1e-9) + 1e-30, bb * (1 + 1e-9) + 1e-30  # one pulse shows no Doppler
        scale = 1 / (2 * math.pi * (aa * bb - ab * ab) * max(height / len(echo), 1))
        move_a, move_b = (bb * ga - ab * gb) * scale, (aa * gb - ab * ga) * scale
        target[0] += move_a
        target[1] += move_b
        if 2 * math.pi * (move_a * ga + move_b * gb) < (0.03 * std) ** 2:  # within 3% of the bound
            break
    return target, height


def _search(radar: Radar, echo: Complexes, std: float) -> Floats:
    pulses = np.pad(echo, (0, -len(echo) % radar.bins)).reshape(-1, radar.bins)
    delay_span, doppler_span = radar.ambiguity
    count = math.ceil(2 * len(pulses) * (1 + radar.bins * radar.bin_spacing / radar.carrier))
    dopplers = np.linspace(-0.5, 0.5, count + 1) * doppler_span if len(pulses) > 1 else np.zeros(1)
    size = fft.next_fast_len(2 * radar.bins)
    power = np.abs(fft.ifft(_doppler_sums(radar, pulses, dopplers).astype(np.complex64), size))

    # The echo's phase is known, so each peak of the power holds fringes of the likelihood.
    fine, found = np.linspace(-1.25, 1.25, 11), []
    for _ in range(1 if math.sqrt(len(echo)) > CERTAIN * std else CANDIDATES):
        row, column = np.unravel_index(power.argmax(), power.shape)
        power[max(row - 1, 0) : row + 2, np.arange(column - 1, column + 2) % size] = 0
        near = dopplers[row] + fine * doppler_span / count * (len(pulses) > 1)
        cycles = (column + fine) / size
        fringes = (
            _doppler_sums(radar, pulses, near)
            @ np.exp(2j * np.pi * np.outer(np.arange(radar.bins), cycles))
        ).real
        i, j = np.unravel_index(fringes.argmax(), fringes.shape)
        found.append(_climb(radar, echo, np.array([cycles[j] * delay_span, near[i]]), std))
    return max(found, key=lambda top: top[1])[0]


def maximum_likelihood(burst: Burst, checkpoints: Ints) -> Floats:
    """The likeliest target in the whole unambiguous range. The starting guess is not used."""
    radar, std = burst.radar, math.sqrt(burst.noise_variance)
    # A missing sample adds nothing to the likelihood. The product takes out the known drift.
    echo = np.nan_to_num(burst.echo) * clean_echo(radar, np.zeros(2)).conj()
    targets = np.zeros((len(checkpoints), 2))
    for i, k in enumerate(checkpoints):
        # From the third pulse on, a strong echo that the last estimate explains needs no search.
        if i and checkpoints[i - 1] > 2 * radar.bins and math.sqrt(k) > CERTAIN * std:
            targets[i], height = _climb(radar, echo[:k], targets[i - 1], std)
            if height > k - 3 * std * math.sqrt(k):
                continue
        targets[i] = _search(radar, echo[:k], std)
    targets[:, 0] %= radar.ambiguity[0]
    return targets
