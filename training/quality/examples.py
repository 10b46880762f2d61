"""Draw training examples: an excerpt, perhaps with another rhythm spliced in, and with noise."""

import numpy as np
from numpy.random import Generator
from scipy import signal as dsp

from ecgbench.datasets.synthetic import gaussian
from ecgbench.ecg.detection.marks import RATE
from ecgbench.ecg.detection.network import search
from ecgbench.ecg.networks.states import (
    BLOCK,
    NO_ECG,
    NOISE,
    RHYTHM,
    STANDSTILL,
    STRIDE,
    VF,
    VT,
    UsualBeat,
    network_input,
    usual_beat,
)
from ecgbench.ecg.signal.normalisation import block_amplitudes
from ecgbench.ecg.signal.preprocessing import windows
from ecgbench.types import Floats
from training.quality.clips import UNKNOWN_BEAT, WEIGHTS, Clip, Label, Pool, excerpt, typical_height
from training.synthetic.draws import log_uniform
from training.synthetic.waves import add_gaussians

LENGTH = 12 * BLOCK  # samples in an example, about 15 s
SAMPLES = np.arange(LENGTH, dtype=np.float32)
SHARES = {
    "holter": 0.12, "resting": 0.065, "fast": 0.04, "wide": 0.035, "ectopic": 0.025,
    "fast and wide": 0.02, "hand-held": 0.085, "noisy": 0.04, "bedside": 0.06,
    "other alarm": 0.075, "true alarm": 0.03, "asystole": 0.01, "arrest": 0.05,
    "altered arrest": 0.015, "vt": 0.02, "looped vt": 0.015, "made-up vt": 0.035, "vf": 0.055,
    "altered vf": 0.045, "made-up vf": 0.02, "made-up rhythm": 0.06, "noise": 0.04,
    "PLETH": 0.02, "ABP": 0.03, "RESP": 0.005, "other signal": 0.015,
}  # fmt: skip
GROUPS, LIMITS = list(SHARES), np.cumsum(list(SHARES.values()))
# The groups whose beats are mostly known and whose signal is mostly clean.
PLAIN = {"holter", "resting", "fast", "wide", "ectopic", "bedside", "made-up rhythm"}
RUNS = ("made-up vt", "made-up vt", "looped vt", "looped vt", "altered vf", "made-up rhythm")
# The height of noise over that of the beats, where it starts to hide them and where it has.
HARMLESS, HIDING = 0.5, 1.0
# The same, where a stretch without beats may still be called a pause and where it may not.
QUIET, LOUD = 0.3, 0.5


def _span(rng: Generator, clip: Clip, shortest: float, longest: float) -> slice:
    """Draw about so many seconds, from one diastole to another or to an end of the clip."""
    beats = np.flatnonzero(clip.marks == 1)
    cuts = np.concatenate([[0], beats[:-1] + (0.62 * np.diff(beats)).astype(int), [LENGTH]])
    length = log_uniform(rng, shortest, longest) * RATE
    start = rng.uniform(-length + RATE, LENGTH - RATE)
    first = min(int(np.abs(cuts - start).argmin()), len(cuts) - 2)
    return slice(cuts[first], cuts[max(np.abs(cuts - start - length).argmin(), first + 1)])


def _splice(clip: Clip, span: slice, other: Clip, gain: float) -> None:
    """Replace a span by the same span of another clip, with no step at either end."""
    piece = gain * other.x[span]
    steps = clip.x[span][[0, -1]] - piece[[0, -1]]
    clip.x[span] = piece + steps[0] + (steps[1] - steps[0]) * SAMPLES[: len(piece)] / len(piece)
    clip.labels[span], clip.marks[span] = other.labels[span], other.marks[span]


def _noise(rng: Generator, pool: Pool, group: str = "noise") -> Floats:
    """Draw noise about 1 high, perhaps in one burst."""
    x = excerpt(rng, pool[group], LENGTH, 1.03).x
    if rng.random() < (0.35 if group == "noise" else 0.8):
        burst = gaussian(SAMPLES, rng.uniform(0, LENGTH), log_uniform(rng, 0.3, 4) * RATE)
        x = (x - x.mean()) * (2 * burst).clip(max=1)
    return x


def _add_pause(rng: Generator, pool: Pool, clip: Clip, height: float) -> None:
    span, still = _span(rng, clip, 1, 40), excerpt(rng, pool["standstill"], LENGTH, 1.03)
    still.x[:] *= np.clip(log_uniform(rng, 0.1, 0.7) / (np.ptp(still.x) + 1e-9), 1, 2)
    still.x[:] += log_uniform(rng, 0.003, 0.25) * excerpt(rng, pool["noise"], LENGTH, 1.03).x
    still.x[:] += rng.integers(2) * log_uniform(rng, 0.002, 0.03) * rng.standard_normal(LENGTH)
    if span.stop - span.start < 1.5 * RATE:  # a blocked P wave
        still.labels[:] = Label.CLEAN
    _splice(clip, span, still, height)


def _add_run(rng: Generator, pool: Pool, clip: Clip, height: float) -> None:
    span = _span(rng, clip, 1.5, 14)
    run = excerpt(rng, pool[RUNS[rng.integers(len(RUNS))]], LENGTH, 1.1)
    if span.stop - span.start < 1.3 * RATE:
        run.labels[:] = Label.CLEAN_OR_VT
    _splice(
        clip, span, run, height * log_uniform(rng, 0.35, 2.5) / float(np.ptp(run.x[span]) + 0.1)
    )
    for edge in (span.start, span.stop):  # a beat may have been cut
        clip.marks[max(edge - 10, 0) : edge + 10] = UNKNOWN_BEAT


def _shrink(rng: Generator, clip: Clip) -> None:
    span, factor = _span(rng, clip, 2, 60), log_uniform(rng, 0.03, 0.6)
    _splice(clip, span, Clip(clip.x.copy(), clip.labels, clip.marks), factor)


def _raise_t_waves(rng: Generator, clip: Clip, height: float) -> None:
    """Add peaked T waves, as of hyperkalaemia, to the beats of a span."""
    beats, span = np.flatnonzero(clip.marks == 1), _span(rng, clip, 4, 60)
    delay = min(rng.uniform(0.2, 0.34) * RATE, 0.55 * float(np.median(np.diff(beats))))
    centres = beats[(beats >= span.start) & (beats < span.stop)] + delay
    size = height * rng.uniform(0.7, 2.4) * rng.choice([-1, 1])
    add_gaussians(clip.x, centres, rng.uniform(0.02, 0.045) * RATE, size)


def _add_noise(rng: Generator, pool: Pool, x: Floats, weights: Floats, most: float) -> None:
    """Add noise of up to `most` times the height of x, and relabel what it hides."""
    own = block_amplitudes(x, RATE)
    height = max(typical_height(x), 0.3 * own.max())
    is_still = weights[:, STANDSTILL] == 1
    height = max(height, 0.7) if is_still.any() else height
    noise = height * log_uniform(rng, most / 25, most) * _noise(rng, pool)
    x += noise
    sizes = np.convolve(block_amplitudes(noise, RATE), [0.25, 0.5, 0.25], "same")
    # A stretch that has shrunk is hidden sooner. The neighbours count, as a block may lack a beat.
    nearby = np.maximum(own, np.maximum(np.roll(own, 1), np.roll(own, -1))).clip(1e-9, height)
    level, loudness = (np.repeat(sizes / scale, BLOCK // STRIDE) for scale in (nearby, height))
    level[is_still] = np.interp(loudness[is_still], [0, QUIET, LOUD, 9], [0, HARMLESS, HIDING, 9])
    level[~weights.any(axis=1)] = 0
    weights[level > HARMLESS, NOISE] = 1
    is_grave = (weights[:, VF] > 0.5) | (weights[:, VT] == 1) | (weights[:, NO_ECG] == 1)
    weights[(level > HIDING) & ~is_grave] = WEIGHTS[Label.MOSTLY_NOISY]
    weights[level > 2 * HIDING] = WEIGHTS[Label.NOISY]
    weights[(level > HIDING) & (loudness < LOUD)] = WEIGHTS[Label.STANDSTILL_OR_NOISY]


def _add_tremor(rng: Generator, pool: Pool, x: Floats, weights: Floats) -> None:
    """Add what scratching or brushing does: it mimics a ventricular rhythm, but beats go on."""
    tremor = _noise(rng, pool, ("made-up vf", "looped vt")[rng.integers(2)])
    x += rng.uniform(0.3, 1.5) * typical_height(x) * tremor / (np.abs(tremor).max() + 1e-9)
    weights[:] = WEIGHTS[Label.CLEAN_OR_NOISY]


def _draw_clip(rng: Generator, pool: Pool) -> tuple[str, Clip, Floats]:
    """Return a group, a clip of it with perhaps an event, and its signal without the event."""
    group = GROUPS[np.searchsorted(LIMITS, rng.random() * LIMITS[-1])]
    fastest = 1.4 if group == "vf" else 1.1 if group.startswith(("made-up", "altered")) else 1.22
    clip = excerpt(rng, pool[group], LENGTH, fastest)
    beats, event, plain = np.flatnonzero(clip.marks == 1), rng.random(), clip.x.copy()
    if group in PLAIN and len(beats) > 4 and event < 0.6:
        height = float(
            np.sort(np.ptp(windows(clip.x, beats, np.arange(-6, 7)), axis=1))[len(beats) // 2]
        )
        if event < 0.3:
            _add_pause(rng, pool, clip, height)
        elif event < 0.4:
            _add_run(rng, pool, clip, height)
        elif event < 0.54:
            _shrink(rng, clip)
        elif clip.marks.min() != UNKNOWN_BEAT:
            _raise_t_waves(rng, clip, height)
    return group, clip, plain


def _usual_slopes(x: Floats) -> Floats:
    found = search(x)
    return usual_beat(x, found.peaks[found.probabilities > 0.5]).slopes


def _beat_targets(clip: Clip) -> Floats:
    """Return each half frame's share of a beat, and whether that is known."""
    shares = np.convolve(clip.marks == 1, np.array([1, 3, 5, 7, 7, 5, 3, 1]) / 8)[5::4]
    # A pulse wave is unreadable anyway, and denying its beats would cost those of a tachycardia.
    known = (clip.marks != UNKNOWN_BEAT) & (clip.labels != Label.NO_ECG)
    known = known.reshape(-1, STRIDE // 2).all(axis=1)
    return np.array([shares[: len(known)].clip(max=1), known], np.float32)


def example(pool: Pool, rng: Generator) -> tuple[Floats, Floats, Floats]:
    """Return the input (3, LENGTH), the states' weights (6, frames), and the beats' targets."""
    group, clip, plain = _draw_clip(rng, pool)
    if rng.random() < 0.08:  # another signal takes over
        at = rng.integers(BLOCK, LENGTH - BLOCK)
        _splice(clip, slice(at, LENGTH), _draw_clip(rng, pool)[1], log_uniform(rng, 0.6, 2))
        clip.marks[at - 10 : at + 10] = UNKNOWN_BEAT
    x, weights = clip.x, WEIGHTS[clip.labels[STRIDE // 2 :: STRIDE]]
    if group in PLAIN and weights[:, RHYTHM].min() == 1 and rng.random() < 0.08:
        _add_tremor(rng, pool, x, weights)
    elif rng.random() < (0.5 if group in PLAIN else 0.25):
        _add_noise(rng, pool, x, weights, 2.5 if group in PLAIN else 1.2)
    # A monitor's high-pass filter, which would make a pulse wave look like a tachycardia.
    if rng.random() < 0.25 and weights[:, NO_ECG].max() < 1:
        pole = np.exp(-2 * np.pi * log_uniform(rng, 0.3, 2.5) / RATE)
        x, plain = (dsp.lfilter([1, -1], [1, -pole], v - v[0]).astype("f") for v in (x, plain))
    # The usual beat may be another rhythm's. In a short recording, it is measured in the noise.
    if rng.random() < (0.1 if group in PLAIN else 0.3):
        plain = excerpt(rng, pool["bedside"], LENGTH).x
    elif rng.random() < 0.3 and weights[:, STANDSTILL].max() < 1:
        plain = x
    # The usual height is too high where the beats were taller before, and follows what lacks any.
    height, kind = rng.lognormal(0.1, 0.25), rng.random()
    if kind < 0.1 and weights[:, NOISE].mean() < 0.3:
        height *= log_uniform(rng, 1, 5)
    elif kind < 0.35 and weights[:, STANDSTILL].max() < 1:
        height *= typical_height(x)
    y = network_input(x, UsualBeat(np.full(LENGTH // BLOCK, height), _usual_slopes(plain)))
    beats = _beat_targets(clip)
    if rng.random() < 0.4:  # the runtime fills its last frames with zeros
        end = LENGTH - rng.integers(1, BLOCK)
        y[:, end:], weights[end // STRIDE :], beats[:, end * 2 // STRIDE :] = 0, 0, 0
    return y, weights.T, beats
