"""Matching detections to reference annotations, as ANSI/AAMI EC57 does."""

import numpy as np

from ecgbench.ecg.signal.preprocessing import nearest_offsets
from ecgbench.jit import compiled
from ecgbench.types import Floats, Ints

TOLERANCE = 0.15  # s, from ANSI/AAMI EC57


def match_window(fs: float) -> int:
    """Return the tolerance in whole samples, rounded as `bxb` rounds it."""
    return int(TOLERANCE * fs + 0.5)


@compiled
def _match(truth: Floats, found: Floats, window: int) -> Ints:
    """Match two sorted series, each of which ends in an extra infinity."""
    matches, i, j = np.full(len(truth) - 1, -1), 0, 0
    while i < len(truth) - 1 and j < len(found) - 1:
        found_is_first = found[j] < truth[i]
        distance = abs(found[j] - truth[i])
        # The later of the two may be nearer to the beat that follows the earlier. It is left for
        # that beat, unless that one has a still nearer partner.
        rival = abs(found[j + 1] - truth[i]) if found_is_first else abs(truth[i + 1] - found[j])
        if distance <= window and (distance < rival or abs(found[j + 1] - truth[i + 1]) < rival):
            matches[i] = j
            i, j = i + 1, j + 1
        elif found_is_first:
            j += 1
        else:
            i += 1
    return matches


def match_beats(truth: Ints, found: Ints, fs: float) -> Ints:
    """Match reference beats to detections, one to one and within 150 ms, as `bxb` does.

    Parameters
    ----------
    truth, found : ndarray of int
        The sorted sample indices of the reference beats and of the detections.
    fs : float
        The sampling rate in Hz.

    Returns
    -------
    ndarray of int of shape (len(truth),)
        Each reference beat's index in `found`, or -1 for a false negative.
    """
    return _match(np.append(truth, np.inf), np.append(found, np.inf), match_window(fs))


def errors_ms(truth: Floats, found: Floats, fs: float) -> Floats:
    """Return the signed error of the detection nearest to each reference point.

    Parameters
    ----------
    truth, found : ndarray
        Positions in samples. NaN in `found` is ignored.
    fs : float
        The sampling rate in Hz.

    Returns
    -------
    ndarray of shape (len(truth),)
        In ms, positive where the detection is late; NaN where none is within 150 ms.
    """
    error = nearest_offsets(truth, np.sort(found[~np.isnan(found)])) / fs
    return np.where(np.abs(error) <= TOLERANCE, 1000 * error, np.nan)
