"""Signal quality: which seconds are readable, and which are ventricular fibrillation."""

from typing import NamedTuple

import numpy as np
from scipy import ndimage

from ecgbench.ecg.detection.marks import CUTOFF, RATE
from ecgbench.ecg.detection.network import REFRACTORY_SECONDS, SLOW_MOTION_FACTOR
from ecgbench.ecg.networks import states as network
from ecgbench.ecg.networks.states import (
    BLOCK,
    NO_ECG,
    NOISE,
    RHYTHM,
    STANDSTILL,
    STATES,
    STRIDE,
    VF,
    VT,
)
from ecgbench.ecg.signal.normalisation import resample
from ecgbench.ecg.signal.preprocessing import interpolate_gaps, runs, spread
from ecgbench.types import Bools, Floats, Ints

READABLE, UNREADABLE, FIBRILLATION = range(3)

CLARITY = np.array([1, 1, 0.5, 0.5, 0, 0])  # of each of the network's STATES
MAX_MISSING_SHARE = 0.2  # of a readable second's samples
HIDING_SHARE = 0.05  # the same without a beat, which the gap could hide
CORE_SECONDS = 3  # for which a state must be certain, since noise passes for a moment by accident
ECG_CERTAIN, ECG_POSSIBLE = 0.75, 0.5  # probabilities that start a readable stretch, and extend it
VF_CERTAIN, VF_POSSIBLE = 0.7, 0.2  # the same for an episode of fibrillation
VF_BRIDGE_SECONDS = 40  # of artefact, as from chest compressions, across which it goes on
MIN_ECG_SECONDS = 10  # of a certain rhythm in a row, which overrule "no ECG"
MIN_OTHER_SHARE = 0.08  # the mean probability of another signal, which no ECG reaches
HEART_RATES = 20, 250  # a minute; the values in a series of heart rates
SINE_PURITY = 0.998  # of the power at one frequency; no flutter is as steady
SINE_SECONDS = 60  # that are examined for it


class Assessment(NamedTuple):
    """What a lead holds.

    Attributes
    ----------
    states : ndarray of int of shape (seconds,)
        READABLE, UNREADABLE or FIBRILLATION. The last second takes what is left over.
    is_ecg : bool
        False for a pulse wave, breathing, a series of heart rates or a sine, which are
        UNREADABLE throughout. Noise and a flat line may be a bad ECG, so they count as one.
    """

    states: Ints
    is_ecg: bool


class Evidence(NamedTuple):
    """What the network makes of one lead, or of two together."""

    probabilities: Floats  # of the network's STATES, of shape (6, seconds)
    missing: Bools  # whether each second has too few samples to be read
    is_ecg: bool

    @property
    def clarity(self) -> Floats:
        """How much each second shows: 1 for beats, a half for their absence, and 0 for noise."""
        return CLARITY @ self.probabilities


def second_of(peaks: Ints | Floats, fs: float, states: Ints | Floats) -> Ints:
    """Return the index in `states` of each peak."""
    return (peaks / fs).astype(int).clip(max=len(states) - 1)


def _long_runs(mask: Bools, length: int) -> Bools:
    """Return the mask without its runs of fewer than `length`, unless one fills it."""
    return ndimage.binary_opening(mask, np.ones(min(length, len(mask))))


def _hysteresis(probability: Floats, certain: float, possible: float) -> Bools:
    """Find the stretches above `possible` that are above `certain` for CORE_SECONDS."""
    return spread(_long_runs(probability > certain, CORE_SECONDS), probability > possible)


def _mean_by_second(values: Floats | Bools, rate: float, seconds: int) -> Floats:
    starts = (np.arange(seconds) * rate).astype(int)
    sums = np.add.reduceat(values, starts, -1, np.float32)
    return sums / np.diff(starts, append=values.shape[-1])


def _is_sine(z: Floats) -> bool:
    piece = z[: round(SINE_SECONDS * RATE)]
    power = np.abs(np.fft.rfft((piece - piece.mean()) * np.hanning(len(piece)))) ** 2
    peak = int(power.argmax())
    return bool(power[max(0, peak - 2) : peak + 3].sum() > SINE_PURITY * power.sum())


def _is_ecg(x: Floats, z: Floats, probabilities: Floats) -> bool:
    """Tell whether a lead may be an ECG, from the probabilities of its recorded seconds."""
    if _long_runs(probabilities[RHYTHM] > ECG_CERTAIN, MIN_ECG_SECONDS).any():
        return True
    shares = probabilities.mean(axis=1)
    beating = shares[:STANDSTILL].sum()
    are_rates = beating < 0.5 and HEART_RATES[0] <= x.min() < x.max() <= HEART_RATES[1]
    return not (shares[NO_ECG] > max(MIN_OTHER_SHARE, beating / 2) or are_rates or _is_sine(z))


def _frame_states(z: Floats, peaks: Floats, asked: Floats | None) -> Floats:
    """Run the network on a lead at RATE. Far from the `asked` samples, a rhythm is assumed."""
    usual = network.usual_beat(z, peaks)
    seen = np.full(len(usual.heights), asked is None)
    if asked is not None:
        seen.put((asked // BLOCK).astype(int), True, "clip")
    seen = network.with_context(seen)
    frames = np.zeros((len(STATES), -(-len(z) // STRIDE)), np.float32)
    frames[RHYTHM] = 1
    is_seen = np.repeat(seen, BLOCK // STRIDE)[: frames.shape[1]]
    frames[:, is_seen] = network.predict(z, usual, seen)[0]
    return frames


def examine(
    x: Floats, gaps: Bools | None, fs: float, beats: Ints, asked: Ints | None = None
) -> Evidence:
    """Run the network on one lead, or only around some `asked` samples. The rest is as `assess`."""
    seconds = max(1, int(len(x) / fs))
    x, unmarked = interpolate_gaps(x, fs)
    if unmarked is not None:
        gaps = unmarked if gaps is None else gaps | unmarked
    shares = np.zeros(seconds) if gaps is None else _mean_by_second(gaps, fs, seconds)
    no_beat = ~np.isin(np.arange(seconds), beats // fs)
    missing = shares >= np.where(no_beat, HIDING_SHARE, MAX_MISSING_SHARE)
    noise = np.eye(len(STATES))[:, [NOISE] * seconds]
    if len(x) < fs or x.min() == x.max() or missing.all():
        return Evidence(noise, missing, True)
    # Only in slow motion does the detector find beats so close, as a mouse's are.
    is_rapid = len(beats) > 2 and np.median(np.diff(beats)) < REFRACTORY_SECONDS * fs
    slowing = SLOW_MOTION_FACTOR if is_rapid else 1
    z = resample(x, fs / slowing, RATE, CUTOFF)
    ratio = slowing * RATE / fs
    frames = _frame_states(z, beats * ratio, None if asked is None else asked * ratio)
    probabilities = _mean_by_second(frames, slowing * RATE / STRIDE, seconds)
    # A tachycardia in which no beats can be told is flutter, and no pause.
    flutter = probabilities[VT] * no_beat
    probabilities[[VT, VF]] += [-flutter, flutter]
    is_ecg = _is_ecg(x, z, probabilities[:, ~missing])
    # A lead that never shows a heart at work is off, and no standstill.
    if not is_ecg or probabilities[:STANDSTILL].sum(axis=0).max() < ECG_CERTAIN:
        return Evidence(noise, missing, is_ecg)
    return Evidence(np.where(missing, noise, probabilities), missing, True)


# What two leads show together, by the state of each. Beats in either lead rule out fibrillation
# and standstill, and noise yields to any finding. Tachycardia may look usual in one lead,
# and fibrillation like tachycardia.
_TOGETHER = np.eye(len(STATES))[np.minimum.outer(STATES, STATES)]
_TOGETHER[[RHYTHM, VT], [VT, RHYTHM], :VF] = 0.5
_TOGETHER[[VT, VF], [VF, VT]] = np.eye(len(STATES))[VF]


def combine(first: Evidence, second: Evidence) -> Evidence:
    """Judge each second from two leads."""
    both = np.einsum("it,jt,ijk->kt", first.probabilities, second.probabilities, _TOGETHER)
    return Evidence(both, first.missing & second.missing, first.is_ecg or second.is_ecg)


def decide(evidence: Evidence) -> Assessment:
    """Turn each second's probabilities into its state."""
    p = evidence.probabilities
    readable = _hysteresis(p[:NOISE].sum(axis=0), ECG_CERTAIN, ECG_POSSIBLE)
    readable |= network.is_standstill(p)
    fibrillation = _hysteresis(ndimage.uniform_filter1d(p[VF], 3), VF_CERTAIN, VF_POSSIBLE)
    for start, stop in runs(fibrillation).ravel()[1:-1].reshape(-1, 2):
        has_beats = (p[:VF, start:stop].sum(axis=0) > ECG_CERTAIN).any()
        fibrillation[start:stop] = stop - start <= VF_BRIDGE_SECONDS and not has_beats
    states = np.select(
        [evidence.missing, fibrillation, readable], [UNREADABLE, FIBRILLATION, READABLE], UNREADABLE
    )
    return Assessment(states, evidence.is_ecg)


def assess(x: Floats, gaps: Bools | None, fs: float, beats: Ints) -> Assessment:
    """Judge each second of a lead, and whether it is an ECG at all.

    A quiet stretch without beats, with or without P waves, is READABLE: it is a pause. Missing
    samples, a held value, saturation and noise that could hide a beat are UNREADABLE.

    Parameters
    ----------
    x : ndarray of shape (samples,)
        One lead with its gaps interpolated, in any unit.
    gaps : ndarray of bool of shape (samples,), or None
        Which samples were interpolated.
    fs : float
        The sampling rate in Hz.
    beats : ndarray of int of shape (beats,)
        Increasing sample indices.

    Returns
    -------
    Assessment

    Examples
    --------
    >>> from ecgbench.datasets.synthetic import heart
    >>> signal, beats, *_ = heart(person=1, seconds=10)
    >>> bool((assess(signal, None, 250, beats).states == READABLE).all())
    True
    """
    return decide(examine(x, gaps, fs, beats))
