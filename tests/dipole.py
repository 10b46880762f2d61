"""Made-up twelve-lead ECGs: a heart vector, seen from Einthoven's triangle and from the chest."""

import numpy as np

from ecgbench.datasets.synthetic import gaussian

NAMES = ["I", "II", "III", "aVR", "aVL", "aVF", "V1", "V2", "V3", "V4", "V5", "V6"]
CHEST = np.array(  # Dower's coefficients of the leftward, downward and backward parts
    [
        [-0.515, 0.157, -0.917],
        [0.044, 0.164, -1.387],
        [0.882, 0.098, -1.277],
        [1.213, 0.127, -0.601],
        [1.125, 0.127, -0.086],
        [0.831, 0.076, 0.230],
    ]
)


def direction(degrees, backward):
    return np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees)), backward])


def resting_ecg(seconds=10, fs=250, axis=45, pr=0.16, widening=1, swap=(0, 1, 2)):
    """Beats at 60 a minute. `swap` tells which electrodes lie on the two arms and the left leg."""
    time = np.arange(round(seconds * fs)) / fs
    phase, half = time % 1 - 0.5, 0.045 * widening
    waves = [
        (-half - pr + 0.05, 0.022, 0.15 * direction(55, 0)),
        (-0.026 * widening, 0.008 * widening, -0.15 * direction(axis, 1.5)),
        (0, 0.011 * widening, 1.2 * direction(axis, 0.25)),
        (0.026 * widening, 0.009 * widening, -0.2 * direction(axis, -2.5)),
        (0.25, 0.045, 0.3 * direction(40, -0.6)),
    ]
    heart = sum(np.outer(gaussian(phase, centre, width), own) for centre, width, own in waves)
    corners = np.array([direction(degrees, 0) for degrees in (-150, -30, 90)]) / np.sqrt(3)
    sites = heart @ np.r_[corners, CHEST].T
    sites += np.random.default_rng(0).normal(0, 0.004, sites.shape)
    right, left, leg = sites.T[list(swap)]
    augmented = [right - (left + leg) / 2, left - (right + leg) / 2, leg - (right + left) / 2]
    return np.column_stack([left - right, leg - right, leg - left, *augmented, sites[:, 3:]])
