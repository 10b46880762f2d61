"""What another hospital's machine, or a shorter strip, would make of an ECG at 100 Hz."""

import numpy as np
from numpy.random import Generator
from scipy import fft

from ecgbench.ecg.detection.marks import RATE
from ecgbench.types import Floats
from training.synthetic.draws import log_uniform

PADDING = 300  # mirrored samples at each end, in which a filter settles
HERTZ = fft.rfftfreq(1000 + 2 * PADDING, 1 / RATE) + 1e-6


def butterworth(ratios: np.ndarray, order: int, is_causal: bool) -> np.ndarray:
    """Return an analogue low-pass's response at s / ω₀; at ω₀ / s it is a high-pass's."""
    response = 1 / (1 + ratios if order == 1 else 1 + np.sqrt(2) * ratios + ratios**2)
    return response if is_causal else np.abs(response) ** 2


def high_pass(cutoff: float, order: int, is_causal: bool) -> np.ndarray:
    return butterworth(cutoff / (1j * HERTZ), order, is_causal)


def low_pass(cutoff: float, order: int, is_causal: bool) -> np.ndarray:
    return butterworth(1j * HERTZ / cutoff, order, is_causal)


def notch(mains: float, quality: float) -> np.ndarray:
    s = 1j * HERTZ / mains
    return (s**2 + 1) / (s**2 + s / quality + 1)


def filtered(x: Floats, response: np.ndarray) -> Floats:
    """Apply a response at `HERTZ` to (leads, 1000) samples."""
    spectrum = fft.rfft(np.pad(x, ((0, 0), (PADDING, PADDING)), "reflect"))
    return fft.irfft(spectrum * response.astype(np.complex64))[:, PADDING:-PADDING]


def noise(rng: Generator, low: float, high: float) -> Floats:
    """Draw eight leads of noise between two frequencies in Hz, each about 1 in RMS."""
    band = slice(max(round(10 * low), 1), round(10 * high) + 1)
    spectrum = np.zeros((8, 501), np.complex64)
    size = (8, 2 * spectrum[:, band].shape[1])
    spectrum[:, band] = rng.standard_normal(size, np.float32).view(np.complex64)
    x = fft.irfft(spectrum)
    return x / x.std() * rng.lognormal(-0.25, 0.5, (8, 1)).astype(np.float32)


def _design(rng: Generator, low: float, high: float) -> tuple[float, int, bool]:
    """Draw a filter's cutoff in Hz, its order, and whether it is causal."""
    return log_uniform(rng, low, high), int(rng.integers(1, 3)), rng.random() < 0.6


def recorded_elsewhere(rng: Generator, x: Floats) -> Floats:
    """Draw filters, noise, wander and a length for (8, 1000) samples in mV."""
    response = np.ones(len(HERTZ), complex)
    if rng.random() < 0.4:
        response *= high_pass(*_design(rng, 0.05, 1))
    if rng.random() < 0.4:
        response *= low_pass(*_design(rng, 25, 150))
    if rng.random() < 0.2:
        response *= notch(rng.choice([50, 60]), log_uniform(rng, 2, 30))
    if rng.random() < 0.2:  # 500 Hz brought to 100 Hz by means of five samples
        response *= np.sinc(HERTZ / RATE)
    if rng.random() < 0.2:  # a machine with a wider band than PTB-XL's
        response /= np.abs(low_pass(log_uniform(rng, 40, 100), 1, True))
    x = filtered(x, response)
    if rng.random() < 0.4:
        x = x + log_uniform(rng, 0.005, 0.06) * noise(rng, log_uniform(rng, 1, 20), 50)
    if rng.random() < 0.3:
        x = x + log_uniform(rng, 0.03, 0.4) * noise(rng, 0.1, log_uniform(rng, 0.3, 1))
    length = round(
        RATE * rng.choice([10, rng.uniform(8, 10), rng.uniform(2.5, 8)], p=[0.3, 0.45, 0.25])
    )
    start = rng.integers(x.shape[1] - length + 1)
    return x[:, start : start + length]
