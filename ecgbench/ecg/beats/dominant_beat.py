"""A recording's dominant beat, tracked through its drift and held through a tachycardia.

Each block of beats has a template: its slowest common shape. From the block with the
best score outwards, a template replaces the dominant beat unless it is a faster rhythm of
another shape.
"""

from typing import NamedTuple

import numpy as np

from ecgbench.ecg.beats.windows import correlations
from ecgbench.types import Floats

MAX_CANDIDATES = 128  # beats of a block; comparing them takes quadratic time
SAME_SHAPE_CORRELATION = 0.9  # of the QRS; above it, two beats are of one morphology
MIN_BEATS = 3  # of one shape; fewer may be artefacts
FAST_LOG_RR = np.log(0.63)  # log s; a little slower than the slowest tachycardia
FASTER_LOG_RATIO = 0.15  # of intervals; more than the sinus rate changes from block to block
LONG_LOG_RATIO = 0.5  # to the median interval: 1.65 times as long
MIN_LONG_SHARE = 0.08  # with more long intervals than this, they are the sinus rhythm


class DominantBeat(NamedTuple):
    """A template.

    Attributes
    ----------
    shape : ndarray of shape (columns,)
    rr : float
        The log of the interval in s before such beats.
    score : float
        Higher for a common shape in a slow rhythm.
    """

    shape: Floats
    rr: float
    score: float


def block_template(shapes: Floats, pre_rr: Floats, post_rr: Floats) -> DominantBeat:
    """Return the median of a block's beats that share the likeliest sinus shape.

    Ectopic beats are early or fast, so this finds the sinus beat where it is outnumbered.

    Parameters
    ----------
    shapes : ndarray of shape (beats, columns)
    pre_rr, post_rr : ndarray of shape (beats,)
        The logs of the intervals in s before and after each beat.
    """
    step = 1 + (len(shapes) - 1) // MAX_CANDIDATES
    # Uneven steps, so that both beats of a bigeminy are seen.
    chosen = np.arange(0, len(shapes), step)
    chosen = (chosen + np.arange(len(chosen)) % step).clip(max=len(shapes) - 1)
    shapes, pre_rr, post_rr = shapes[chosen], pre_rr[chosen], post_rr[chosen]

    similar = correlations(shapes, shapes) > SAME_SHAPE_CORRELATION
    np.fill_diagonal(similar, True)
    counts = similar.sum(axis=1)
    prematurity = (post_rr - pre_rr).clip(0, 0.5)
    fast = (10 * (FAST_LOG_RR - pre_rr)).clip(0, 1)
    own = 3 * np.minimum(pre_rr, 0) - 2 * prematurity - fast
    score = similar @ own / counts + 0.7 * np.log(counts / len(shapes)) - 3 * (counts < MIN_BEATS)
    members = np.flatnonzero(similar[score.argmax()])

    is_long = pre_rr[members] > np.median(pre_rr[members]) + LONG_LOG_RATIO
    if is_long.sum() >= max(MIN_BEATS, MIN_LONG_SHARE * len(members)):
        members = members[is_long]
    shape, rr = np.median(shapes[members], axis=0), np.median(pre_rr[members])
    return DominantBeat(shape, float(rr), float(score.max()))


def _is_tachycardia(template: DominantBeat, dominant: DominantBeat) -> bool:
    """Tell whether a block holds a fast rhythm that is not the dominant beat speeding up."""
    is_faster = template.rr < min(FAST_LOG_RR, dominant.rr - FASTER_LOG_RATIO)
    return is_faster and bool(correlations(template.shape, dominant.shape) < SAME_SHAPE_CORRELATION)


def track(templates: list[DominantBeat]) -> list[DominantBeat]:
    """Return the dominant beat of each block, from each block's own template."""
    dominant = list(templates)
    best = int(np.argmax([template.score for template in templates]))
    for blocks, back in ((range(best + 1, len(dominant)), -1), (range(best - 1, -1, -1), 1)):
        for block in blocks:
            if _is_tachycardia(templates[block], dominant[block + back]):
                dominant[block] = dominant[block + back]
    return dominant
