"""Run the network that gives a lead's state at each moment, and a second opinion on its beats.

It sees three things. The lead at a gain that follows the local amplitude shows a small QRS. The
lead against the height of the recording's beats shows that a pause is quiet. And the match with
their shape tells a QRS that has shrunk from a P wave.
"""

from typing import NamedTuple

import numpy as np
from scipy import ndimage
from scipy.special import softmax

from ecgbench.ecg.detection.marks import RATE, likeness, qrs_shapes
from ecgbench.ecg.networks import unet
from ecgbench.ecg.signal.normalisation import BLOCK_SECONDS, block_amplitudes, remove_baseline
from ecgbench.ecg.signal.preprocessing import median, spread, windows
from ecgbench.types import Bools, Floats

STRIDE = 8  # samples in one frame of the network
BLOCK = round(BLOCK_SECONDS * RATE)  # samples
STATES = RHYTHM, VT, VF, STANDSTILL, NOISE, NO_ECG = range(6)
MAX_GAIN = 40  # of the local gain over the recording's
MIN_CORRELATION = 0.93  # of a clear beat with a neighbour; an artefact seldom reaches it
MEMORY = 500  # beats on each side, for which P waves look small beside the tallest
SMALL_SHARE = 0.65  # of a tall beat's size; P waves stay below it
BEAT = np.arange(-22, 38)  # samples around a peak, from the P wave to the T wave
LAG = 4  # samples over which a slope is taken
CONTEXT_BLOCKS = 3  # on each side of a doubtful one, which the network sees with it
STANDSTILL_CERTAIN, STANDSTILL_POSSIBLE = 0.6, 0.07  # probabilities that start one, and extend it


class UsualBeat(NamedTuple):
    """What a lead's beats are like."""

    heights: Floats  # of the tallest clear ones around each BLOCK
    slopes: Floats  # over BEAT, as a unit vector; zeros if there are no beats


def tallest_nearby(sizes: Floats) -> Floats:
    """Return for each beat the largest size that three of five in a row reach, within MEMORY."""
    mirrored = np.concatenate([sizes[1::-1], sizes, sizes[:-3:-1]])
    reached = np.sort(windows(mirrored, np.arange(len(sizes)), np.arange(5)))[:, 2]
    if len(sizes) <= MEMORY:
        return np.full(len(sizes), reached.max())
    return ndimage.maximum_filter1d(reached, 2 * MEMORY + 1)


def _unit(rows: Floats) -> Floats:
    return rows / (np.linalg.norm(rows, axis=-1, keepdims=True) + 1e-30)


def usual_beat(z: Floats, peaks: Floats) -> UsualBeat:
    """Measure the beats at fractional samples of a lead at RATE.

    Without clear ones, the height is that of the larger waves, so that noise never looks quiet.
    """
    amplitudes, slopes = block_amplitudes(z, RATE), np.zeros(len(BEAT) - LAG, np.float32)
    heights: Floats = np.zeros(len(amplitudes))
    if len(blocks := (peaks // BLOCK).astype(int).clip(max=len(heights) - 1)):
        sizes = amplitudes[blocks] * (likeness(qrs_shapes(z, peaks), 3) > MIN_CORRELATION)
        tallest = tallest_nearby(sizes)
        heights = tallest.take(np.searchsorted(blocks, np.arange(len(heights))), mode="clip")
        tall = np.rint(peaks[sizes >= SMALL_SHARE * tallest]).astype(int)
        waves = windows(z, tall[:: 1 + len(tall) // 100], BEAT)
        slopes = _unit(median(_unit(waves[:, LAG:] - waves[:, :-LAG]).T))
    live = np.sort(amplitudes[amplitudes > 0])
    larger = live[len(live) * 3 // 4] if len(live) else np.inf
    return UsualBeat(np.where(heights > 0, heights, larger), slopes)


def _match(y: Floats, usual: Floats) -> Floats:
    """Return the correlation of the slopes around each sample with the usual beat's."""
    slopes = np.zeros(len(y) + len(usual) - 1, np.float32)
    slopes[-BEAT[0] :][: max(len(y) - LAG, 0)] = y[LAG:] - y[:-LAG]
    energy = np.cumsum(np.r_[0, slopes * slopes], dtype=float)
    norms = np.sqrt((energy[len(usual) :] - energy[: -len(usual)]).astype(np.float32) + 1e-4)
    return np.correlate(slopes, usual) / norms


def network_input(z: Floats, usual: UsualBeat) -> Floats:
    """Return a lead at both gains, and its match with the usual beat, of shape (3, samples)."""
    edged = np.pad(block_amplitudes(z, RATE), 1, "reflect")
    local = np.sort([edged[:-2], edged[1:-1], edged[2:]], axis=0)[1]
    gains = 2 / np.array([np.maximum(local, usual.heights / MAX_GAIN), usual.heights], np.float32)
    # A gain changes along a line, as a step would look like a wave.
    edges = np.hstack([gains[:, :1], np.minimum(gains[:, 1:], gains[:, :-1]), gains[:, -1:]])
    ramp = np.arange(BLOCK, dtype=np.float32) / BLOCK
    gains = edges[:, :-1, None] + np.diff(edges)[..., None] * ramp
    remove_baseline(y := z.copy(), BLOCK // 4)
    scaled = gains.reshape(2, -1)[:, : len(z)] * y
    match = np.arctanh(0.99 * _match(scaled[1], usual.slopes).clip(0, 1) ** 2)
    return np.vstack([np.arcsinh(scaled), 2 * match])


def with_context(blocks: Bools) -> Bools:
    """Return the blocks that the network must see, to judge these."""
    return ndimage.maximum_filter1d(blocks, 2 * CONTEXT_BLOCKS + 1)


def predict(z: Floats, usual: UsualBeat, seen: Bools) -> tuple[Floats, Floats]:
    """Run the network that `python -m training.quality` trains.

    Parameters
    ----------
    z : float32 ndarray of shape (samples,)
        One lead at RATE, in any unit.
    usual : UsualBeat
    seen : ndarray of bool of shape (blocks,)
        The blocks to run it on, which are put end to end.

    Returns
    -------
    states : ndarray of shape (6, frames)
        The probabilities of STATES, for each STRIDE samples of those blocks.
    beats : ndarray of shape (2 frames,)
        The logit of a beat in each half of a frame.
    """
    z, usual = z[np.repeat(seen, BLOCK)[: len(z)]], usual._replace(heights=usual.heights[seen])
    output = unet.apply(unet.load("quality"), network_input(z, usual))
    return softmax(output[: len(STATES)], 0), output[len(STATES) :].T.ravel()


def is_standstill(probabilities: Floats) -> Bools:
    """Tell which moments lie in a standstill, from the probabilities of STATES at each.

    Deep in a long pause the network sees no true beat to compare with. It then grows unsure
    whether P waves are beats, and whether a quiet line is noise.
    """
    own = probabilities[STANDSTILL]
    return spread(own > STANDSTILL_CERTAIN, own > STANDSTILL_POSSIBLE)
