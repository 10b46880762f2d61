"""Beats from a small network that gives, for every 40 ms, the probability of a beat there."""

import math

import numpy as np
from scipy.special import expit

from ecgbench.ecg import network
from ecgbench.ecg.normalisation import normalise
from ecgbench.jit import compiled
from ecgbench.types import Floats, Ints, Share

RATE = 100.0  # Hz; enough to find a QRS, and cheap
CUTOFF = 32.0  # Hz; stops powerline noise
STRIDE = 4  # samples in one frame of the network
REFRACTORY = 0.2  # s; the ventricles cannot beat again sooner
PEAK_RADIUS = round(0.06 * RATE)  # samples from the network's position to the main peak, at most
MIN_LOGIT = -3  # a frame below this, a probability of 5%, is no candidate
# The weight of a deflection against the record's dominant polarity, so R and S do not alternate.
OPPOSITE_POLARITY = 0.7
# Detections that are fewer than any heart gives, and none of them confident, are peaks of noise.
MIN_HEART_RATE = 0.4  # beats a second
CONFIDENT = 0.92  # probability


@compiled
def _pick_peaks(logits: Floats, threshold: float) -> tuple[Floats, Floats]:
    """Positions (samples) where five frames' probabilities sum past the threshold; those sums."""
    positions, masses, count = np.empty(len(logits)), np.empty(len(logits)), 0
    for t in range(len(logits)):
        if (
            logits[t] < MIN_LOGIT
            or logits[t] < logits[max(t - 1, 0)]
            or logits[t] < logits[min(t + 1, len(logits) - 1)]
        ):
            continue
        mass = moment = 0.0
        for near in range(max(t - 2, 0), min(t + 3, len(logits))):
            probability = 1 / (1 + math.exp(-logits[near]))
            mass, moment = mass + probability, moment + probability * near
        position = moment / mass * STRIDE + (STRIDE - 1) / 2
        if mass < threshold:
            continue
        if count and position - positions[count - 1] < REFRACTORY * RATE:
            if mass <= masses[count - 1]:
                continue
            count -= 1
        positions[count], masses[count] = position, mass
        count += 1
    return positions[:count], masses[:count]


@compiled
def main_peaks(y: Floats, positions: Floats, fs: float) -> Ints:
    """The sample, at fs, of the largest deflection near each position of a normalised signal."""
    peaks, last = np.empty(len(positions), np.int64), len(y) - 1
    for beat, position in enumerate(positions):
        centre = min(round(position), last)
        first, stop = max(centre - PEAK_RADIUS, 0), min(centre + PEAK_RADIUS, last)
        baseline_sum = (
            y[max(first - PEAK_RADIUS, 0)] + y[first] + y[stop] + y[min(stop + PEAK_RADIUS, last)]
        )
        best, largest, shift = centre, 0.0, 0.0
        for i in range(max(first, 1), min(stop + 1, last)):
            # `shift` is the vertex of the parabola through three samples.
            rise, fall = y[i] - y[i - 1], y[i] - y[i + 1]
            height = (y[i] - baseline_sum / 4) * (1 if rise > 0 else -OPPOSITE_POLARITY)
            if rise * fall >= 0 and rise != 0 and height > largest:
                best, largest, shift = i, height, 0.5 * (rise - fall) / (rise + fall)
        peaks[beat] = round((best + shift) * fs / RATE)
    return peaks


def _logits(y: Floats) -> Floats:
    return network.apply(network.load("detector"), y[None])[0]


def beat_probability(y: Floats, places: Ints) -> Floats:
    """The probability of a beat at each of some samples of a normalised signal."""
    logits = np.pad(_logits(y), (2, 3), constant_values=-np.inf)
    return expit(logits[(places // STRIDE)[:, None] + np.arange(5)]).sum(axis=1)


def learned(x: Floats, fs: float, threshold: Share = 0.5) -> Ints:
    """Detect beats with the network that `python -m training.detector` trains on DS1.

    Parameters
    ----------
    x : ndarray of shape (samples,)
        One lead, without gaps.
    fs : float
        Its sampling rate in Hz.
    threshold : float
        The smallest probability that counts as a beat.

    Returns
    -------
    ndarray of int of shape (beats,)
        The sample indices of the main QRS peaks.
    """
    y = normalise(x, fs, RATE, CUTOFF)
    positions, probabilities = _pick_peaks(_logits(y), threshold)
    if len(positions) < MIN_HEART_RATE * len(x) / fs and probabilities.max(initial=0) < CONFIDENT:
        return np.empty(0, np.int64)
    return main_peaks(y, positions, fs)
