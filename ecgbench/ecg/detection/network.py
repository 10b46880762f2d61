"""Beats from a small network that gives, for every 40 ms, the probability of a beat there."""

import math
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit

from ecgbench.ecg.detection import marks
from ecgbench.ecg.detection.marks import CUTOFF, RATE
from ecgbench.ecg.networks import states
from ecgbench.ecg.networks.states import BLOCK, MEMORY, SMALL_SHARE
from ecgbench.ecg.networks.unet import apply, load
from ecgbench.ecg.signal.normalisation import (
    BLOCK_SECONDS,
    block_amplitudes,
    normalise_in_place,
    resample,
)
from ecgbench.jit import compiled
from ecgbench.types import Bools, Floats, Ints, Share

STRIDE = 4  # samples in one frame of the network
REFRACTORY_SECONDS = 0.15  # a human heart cannot beat again sooner
MIN_LOGIT = -3  # a frame below this, a probability of 5%, is no candidate
MIN_PROBABILITY = 0.25  # of a candidate that is worth a second opinion
CONFIDENT_PROBABILITY = 0.92
WEIGHTS = 0.4, 0.8  # of the two opinions; over 1 in all, as noise hides more beats than it adds
LONG_RR_SECONDS = 2.2  # nearly a pause; in a shorter interval the detector's gain is still right
MAX_REAL_TIME_BPM = 280  # from about here, the network misses narrow beats
SLOW_MOTION_FACTOR = 3  # times slower, a mouse's or rat's ECG looks like a human's
USUAL_BPM = (30, 140)  # no small animal gives a clear rhythm as slow
PROBES = 3  # places at which a recording is tried in slow motion
PROBE_SECONDS = 3  # the length of each
MIN_SLOPE_RATIO = 2.5  # a QRS's slope over the median one; ventricular flutter has a sine's 1.4
MIN_CORRELATION = 0.9  # between consecutive beats; a QRS and a T wave in turn do not reach it


@compiled
def _pick_peaks(logits: Floats, threshold: float) -> tuple[Floats, Floats]:
    """Return the samples where five frames' probabilities sum past the threshold, and the sums."""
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
        if count and position - positions[count - 1] < REFRACTORY_SECONDS * RATE:
            if mass <= masses[count - 1]:
                continue
            count -= 1
        positions[count], masses[count] = position, mass
        count += 1
    return positions[:count], masses[:count]


class BeatSearch(NamedTuple):
    """What the detector finds in a lead at RATE."""

    y: Floats  # the lead, normalised
    logits: Floats  # for each frame
    peaks: Floats  # fractional samples of the candidates, down to MIN_PROBABILITY
    probabilities: Floats


def search(z: Floats) -> BeatSearch:
    """Run the detector on a lead at RATE."""
    y = normalise_in_place(z.copy(), RATE)
    logits = apply(load("detector"), y[None])[0]
    return BeatSearch(y, logits, *_pick_peaks(logits, MIN_PROBABILITY))


def main_peaks(found: BeatSearch, threshold: float = 0.5) -> Floats:
    """Return the fractional samples of the main peaks of the beats that reach a probability."""
    return marks.consistent_peaks(found.y, _pick_peaks(found.logits, threshold)[0])


def _doubtful_blocks(z: Floats, found: BeatSearch) -> Bools:
    """Find the blocks with an unsure candidate, or in a long stretch without a steep one."""
    is_sure = found.probabilities > CONFIDENT_PROBABILITY
    if len(steep := found.peaks[is_sure]):
        slopes = marks.steepest_slopes(z, steep)
        # Among many beats the median one is a QRS, even if a few V beats are twice as steep.
        usual = np.sort(slopes).take(max(MEMORY, len(slopes) // 2), mode="clip")
        tallest = states.tallest_nearby(slopes)
        steep = steep[slopes >= SMALL_SHARE * np.clip(usual, tallest / 2, tallest)]
    edges = np.concatenate([[0], steep, [len(z)]]).astype(int)
    doubtful = np.zeros(-(-len(z) // BLOCK), bool)
    doubtful.put((found.peaks[~is_sure] // BLOCK).astype(int), True, "clip")
    for i in np.flatnonzero(edges[1:] - edges[:-1] > LONG_RR_SECONDS * RATE):
        doubtful[edges[i] // BLOCK : edges[i + 1] // BLOCK + 1] = True
    return doubtful


def _review(z: Floats, found: BeatSearch) -> BeatSearch:
    """Ask the larger quality network where the detector is in doubt.

    The detector's gain follows the local amplitude, so in a pause it takes P waves for beats.
    """
    if not (doubtful := _doubtful_blocks(z, found)).any():
        return found
    seen = states.with_context(doubtful)
    usual = states.usual_beat(z, main_peaks(found))
    state, second = states.predict(z, usual, seen)
    is_seen, is_doubtful = (
        np.repeat(blocks, BLOCK // STRIDE)[: len(found.logits)] for blocks in (seen, doubtful)
    )
    frames, logits = np.flatnonzero(is_doubtful[is_seen]), found.logits.copy()
    both = WEIGHTS[0] * expit(logits[is_doubtful]) + WEIGHTS[1] * expit(second[frames])
    is_beating = ~states.is_standstill(state)[frames // 2]
    logits[is_doubtful] = logit((both * is_beating).clip(max=1))
    return BeatSearch(found.y, logits, *_pick_peaks(logits, MIN_PROBABILITY))


def _is_rapid(x: Floats, fs: float) -> bool:
    """Tell whether a few seconds in slow motion show sharp, equal beats past MAX_REAL_TIME_BPM."""
    z = resample(x, fs / SLOW_MOTION_FACTOR, RATE, CUTOFF)
    peaks = main_peaks(search(z))
    if len(peaks) < 5:
        return False
    return bool(
        60 * RATE * SLOW_MOTION_FACTOR / np.median(np.diff(peaks)) > MAX_REAL_TIME_BPM
        and np.median(marks.steepest_slopes(z, peaks))
        > MIN_SLOPE_RATIO * np.median(np.abs(np.diff(z)))
        and np.median(marks.likeness(marks.qrs_shapes(z, peaks), 1)) > MIN_CORRELATION
    )


def _needs_slow_motion(x: Floats, fs: float, z: Floats, found: BeatSearch) -> bool:
    """Tell whether this is a small animal's ECG. A clear rhythm at a usual rate is not probed."""
    clear, seconds = np.count_nonzero(found.probabilities > CONFIDENT_PROBABILITY), len(x) / fs
    if clear > 0.9 * len(found.peaks) and USUAL_BPM[0] < 60 * clear / seconds < USUAL_BPM[1]:
        intervals = found.peaks[1:] - found.peaks[:-1]  # a gap lowers the mean rate, but not these
        if 2 * np.count_nonzero(intervals > 60 * RATE / USUAL_BPM[1]) >= len(intervals):
            return False
    # The probes are spread over the blocks that no gap has left flat.
    amplitudes, block = block_amplitudes(z, RATE), BLOCK_SECONDS * fs
    if not len(live := np.flatnonzero(amplitudes)):
        return False
    width = round(PROBE_SECONDS * fs)
    room = max(len(x) - width - (len(amplitudes) - len(live)) * block, 0)
    blocks, rests = np.divmod((np.arange(PROBES) + 0.5) * room / PROBES, block)
    starts = live.take(blocks.astype(int), mode="clip") * block + rests
    return sum(_is_rapid(x[start : start + width], fs) for start in starts.astype(int)) > PROBES / 2


def unet(x: Floats, fs: float, threshold: Share = 0.5) -> Ints:
    """Detect beats with the network that `python -m training.detector` trains on DS1.

    In noise and in pauses, the quality network has the last word. A recording that is faster
    throughout than MAX_REAL_TIME_BPM, as a mouse's is, is searched in slow motion.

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
    z = resample(x, fs, RATE, CUTOFF)
    found = search(z)
    if _needs_slow_motion(x, fs, z, found):
        fs /= SLOW_MOTION_FACTOR
        z = resample(x, fs, RATE, CUTOFF)
        found = search(z)
    reviewed = _review(z, found)
    # Noise alone gives doubtful candidates, and one sure one at most.
    if np.sum(reviewed.probabilities > CONFIDENT_PROBABILITY) < min(2, len(reviewed.peaks) / 2):
        return np.empty(0, np.int64)
    return np.rint(main_peaks(reviewed, threshold) * fs / RATE).astype(np.int64)
