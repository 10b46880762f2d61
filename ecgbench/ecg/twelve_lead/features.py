"""What the diagnostic networks see of a strip: its median beat, and a few numbers for each beat."""

from typing import NamedTuple

import numpy as np
from scipy import fft
from scipy import signal as dsp
from scipy.special import expit

from ecgbench.ecg.detection.marks import RATE
from ecgbench.ecg.detection.network import STRIDE
from ecgbench.ecg.networks.unet import apply, load
from ecgbench.ecg.signal.normalisation import normalise_in_place
from ecgbench.ecg.signal.preprocessing import median
from ecgbench.types import Bools, Floats, Ints

DETECTED = [0, 1, 2, 4, 6]  # I, II, V1, V3 and V5 among the independent leads
ATRIAL = [1, 2]  # II and V1, where P waves are clearest
HIGH_PASS, LOW_PASS = 0.5, (39.0, 47.0)  # Hz; the second fades out between the two
FINE = 5  # beats are aligned to this fraction of a sample
BEFORE, AFTER = 48, 64  # samples of a beat around the centre of its QRS
QRS, P_WAVE, T_WAVE = slice(38, 59), slice(18, 41), slice(60, 84)  # in those samples
MIN_PROBABILITY = 0.4  # of a beat, as the mean over the leads
REFRACTORY_FRAMES = 5  # 200 ms
MAX_BEATS = 24  # the rhythm network sees no more of a fast rhythm
MAX_MEAN_RR = 4  # s; fewer beats are the detector's guesses in noise
SAME_SHAPE = 0.85  # the correlation from which two QRS complexes are of one kind
FLOOR = 0.005  # mV; keeps ratios and logarithms of flat stretches finite


class Features(NamedTuple):
    """The networks' inputs, in float32."""

    shape: Floats  # (10, 112) in mV: eight leads' median beat, and two leads' spread around it
    rhythm: Floats  # (18, MAX_BEATS): 1 for each beat, its timing and its likeness; then zeros


def _condition(x: Floats, fs: float) -> Floats:
    """Band-pass (leads, samples) and resample them to FINE × RATE, by the cosine transform."""
    count = round(x.shape[1] * RATE / fs)
    hertz = np.arange(count, dtype=np.float32) * (RATE / 2 / count)
    response = hertz**4 / (hertz**4 + HIGH_PASS**4) * np.interp(hertz, LOW_PASS, (1, 0))
    spectrum = (fft.dct(x, norm="forward")[:, :count] * response).astype(np.float32)
    return fft.idct(spectrum, n=FINE * count, norm="forward")


# The weights were trained on this finder, so it must not follow changes to `detect_beats`.
def _find_beats(fine: Floats) -> Ints:
    """Find the beats that most leads show, and return the centres of their slopes' energy."""
    leads = (normalise_in_place(fine[lead, ::FINE].copy(), RATE) for lead in DETECTED)
    frames = expit([apply(load("detector"), lead[None])[0] for lead in leads]).mean(axis=0)
    masses = np.convolve(frames, [0.5, 1, 1.01, 1, 0.5])[1:-1]  # a frame more at each end
    peaks = dsp.find_peaks(masses, MIN_PROBABILITY, distance=REFRACTORY_FRAMES)[0] - 1
    energy = np.square(np.diff(fine)).sum(axis=0)
    centres, near = (peaks * STRIDE + STRIDE // 2) * FINE, np.arange(-12 * FINE, 12 * FINE + 1)
    for _ in range(3):
        weights = energy.take(centres[:, None] + near, mode="clip") * np.hanning(len(near)) + 1e-12
        centres = centres + np.rint(weights @ near / weights.sum(axis=1)).astype(int)
    return np.unique(centres)


def _level(waves: Floats) -> Floats:
    """Subtract each row's straight line of least squares."""
    ramp = np.linspace(-1, 1, waves.shape[-1], dtype=np.float32)
    slopes = waves @ ramp / (ramp @ ramp)
    return waves - waves.mean(axis=-1, keepdims=True) - slopes[..., None] * ramp


def _size(waves: Floats) -> Floats:
    """Return the root mean square over the last two axes, which are leads and samples."""
    return np.sqrt(np.square(waves).mean(axis=(-2, -1))) + FLOOR


def _dominant(qrs: Floats, earliness: Floats, is_whole: Bools) -> Bools:
    """Choose the commonest kind of beat; in bigeminy, the kind that is not early."""
    units = (qrs / _size(qrs)[:, None, None]).reshape(len(qrs), -1)
    likeness = units @ units.T / units.shape[1]
    votes = np.exp(-2 * earliness.clip(0, 1)) * (is_whole + 0.01)
    best = (likeness.clip(0) ** 4 @ votes * (is_whole + 0.01)).argmax()
    is_alike = likeness[best] >= SAME_SHAPE * likeness[best, best]
    return is_alike & (is_whole >= is_whole[best])


def _compare(waves: Floats, usual: Floats) -> list[Floats]:
    """Return each beat's correlation with the usual wave, its relative size and its distance."""
    sizes, size = _size(waves), _size(usual)
    correlations = (waves * usual).mean(axis=(1, 2)) / (sizes * size)
    return [2 * correlations - 1, 2 * np.log(sizes / size), np.log(_size(waves - usual) / 0.03)]


def extract(x: Floats, fs: float) -> Features | None:
    """Describe a strip of about 10 s or less, or return None if it shows no heartbeat.

    Parameters
    ----------
    x : ndarray of shape (8, samples)
        I, II and V1 to V6 in mV.
    fs : float
        The sampling rate in Hz, from 100.
    """
    fine = _condition(x, fs)
    centres, seconds = _find_beats(fine), x.shape[1] / fs
    if seconds > MAX_MEAN_RR * len(centres):
        return None
    samples = centres[:, None] + FINE * np.arange(-BEFORE, AFTER)
    beats = fine.take(samples, axis=1, mode="clip").swapaxes(0, 1)
    beats = beats - beats[:, :, P_WAVE].mean(axis=2, keepdims=True)
    is_whole = (samples[:, P_WAVE.start] >= 0) & (samples[:, T_WAVE.stop] < fine.shape[1])

    log_rr = np.log(np.diff(centres) / (FINE * RATE))
    usual_rr = median(log_rr) if len(log_rr) else np.log(seconds / 2)  # the least that it can be
    earliness, steps = np.r_[0, usual_rr - log_rr], np.r_[0, np.diff(log_rr), 0][: len(beats)]
    qrs = _level(beats[:, :, QRS])
    is_dominant = _dominant(qrs, earliness, is_whole)
    usual = median(beats[is_dominant].transpose(1, 2, 0))
    spread = np.abs(np.gradient((beats[is_dominant] - usual)[:, ATRIAL], axis=2)).mean(axis=0)

    rows = [np.ones(len(beats)), is_whole, np.full(len(beats), 3 * (usual_rr + 0.2))]
    rows += [np.arcsinh(20 * earliness), np.arcsinh(20 * steps)]
    rows += [np.log(_size(np.diff(qrs)) / _size(qrs) / 0.6) * 3]  # a wide QRS has gentle slopes
    rows += _compare(qrs, _level(usual[:, QRS]))
    for leads, wave in ((slice(0, 2), P_WAVE), (slice(2, 4), P_WAVE), (slice(None), T_WAVE)):
        rows += _compare(_level(beats[:, leads, wave]), _level(usual[leads, wave]))
    rhythm = np.zeros((len(rows), MAX_BEATS), np.float32)
    rhythm[:, : len(beats)] = np.array(rows)[:, :MAX_BEATS]
    return Features(np.vstack([usual, 4 * spread]).astype(np.float32), rhythm)
