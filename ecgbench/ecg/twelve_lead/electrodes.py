"""Where the limb electrodes were: each of their six placements is scored by how usual it looks."""

from functools import cache
from itertools import permutations

import numpy as np
from scipy.special import logsumexp

from ecgbench.ecg.delineation.waves import P_OFF, P_ON, QRS_OFF, QRS_ON, T_OFF
from ecgbench.ecg.networks.unet import WEIGHTS
from ecgbench.ecg.twelve_lead.measurements import ST_DELAY, MedianBeat
from ecgbench.types import Floats

# The electrodes (RA, LA, LL) that lay on the right arm, the left arm and the left leg. A swap of
# the last two often looks like a usual ECG, so only the one on the right arm is told.
PLACEMENTS = list(permutations(range(3)))
SWAPS = (None, "arms swapped", "arm and leg swapped")
POINTS = 8  # at which each part of a beat is sampled
FLOORS = np.array([0.01, 0.03, 0.03, 0.02])  # mV; a part as small as this counts for half


def _parts(beat: MedianBeat) -> Floats:
    """Sample the P wave, both halves of the QRS, and ST-T, as (4, 12, POINTS); 0 if absent."""
    p_on, p_off, on, off, end = beat.points[[P_ON, P_OFF, QRS_ON, QRS_OFF, T_OFF]]
    spans = [(p_on, p_off), (on, (on + off) / 2), ((on + off) / 2, off), (off + ST_DELAY, end)]
    parts = np.zeros((len(spans), len(beat.mv), POINTS))
    for part, (first, last) in zip(parts, spans, strict=True):
        if first < last:
            part[:] = beat.mv[:, np.linspace(first, last, POINTS).round().astype(int)]
    parts[0] -= np.linspace(parts[0, :, 0], parts[0, :, -1], POINTS, axis=1)
    return parts


def features(beat: MedianBeat) -> Floats:
    """Correlate the leftward and downward voltages with the chest leads, under each placement.

    Returns
    -------
    ndarray of shape (6, 72)
        For each of the `PLACEMENTS`: 4 parts, by those 2 voltages, by themselves, the 6 chest
        leads and a constant.
    """
    parts, rows = _parts(beat), []
    potentials = np.array([np.zeros_like(parts[:, 0]), parts[:, 0], parts[:, 1]])  # less RA's
    for placement in PLACEMENTS:
        right, left, leg = potentials[list(placement)]
        frontal = np.stack([left - right, (2 * leg - left - right) / np.sqrt(3)], axis=1)
        waves = np.hstack([frontal, parts[:, 6:]])
        waves /= np.sqrt(np.square(waves).mean(axis=2, keepdims=True)) + FLOORS[:, None, None]
        others = np.hstack([waves, np.ones_like(waves[:, :1])])
        rows.append((waves[:, :2] @ others.swapaxes(1, 2)).ravel() / POINTS)
    return np.array(rows)


@cache
def _weights() -> Floats:
    with np.load(WEIGHTS / "electrodes.npz", allow_pickle=False) as file:
        return file["weights"].astype(float)


def misplacement(beat: MedianBeat) -> str | None:
    """Return the likeliest of the `SWAPS`.

    `python -m training.electrodes` fits the weights on PTB-XL's training folds.
    """
    scores = (features(beat) @ _weights()).reshape(len(SWAPS), -1)
    return SWAPS[logsumexp(scores, axis=1).argmax()]
