"""Made-up signals for the quality network: rhythms, fibrillation, artefacts and pulse waves.

Each is LENGTH samples at FS, with an arbitrary height.
"""

import numpy as np
from numpy.random import Generator
from scipy import ndimage
from scipy import signal as dsp

from ecgbench.types import Floats, Ints
from training.augmentation import FS, log_uniform, random_lead, random_noise, recorded_noise

SECONDS = 16
LENGTH = round(SECONDS * FS)
TIME = np.arange(LENGTH) / FS
BEAT_TIME = np.arange(-75, 150) / FS  # s from the main peak of one beat


def drift(rng: Generator, knots: int) -> Floats:
    """A line through `knots` standard normal values."""
    return np.interp(TIME, np.linspace(0, SECONDS, knots), rng.standard_normal(knots))


def bump(time: Floats, centre: float, width: float) -> Floats:
    """A Gaussian of height 1."""
    return np.exp(-0.5 * ((time - centre) / width) ** 2)


def beat_samples(rng: Generator, interval: float, irregular: bool = False) -> Ints:
    """Beats about `interval` seconds apart."""
    spread = 0.22 if irregular else rng.choice([0, 0.01, 0.03])
    intervals = interval * np.exp(rng.normal(0, spread, int(1.5 * SECONDS / interval) + 3))
    samples = ((np.cumsum(intervals) - interval * rng.random()) * FS).astype(int)
    return samples[(samples >= 0) & (samples < LENGTH)]


def repeat(rng: Generator, shape: Floats, beats: Ints) -> Floats:
    """A shape on BEAT_TIME at each beat, with a slightly varying height."""
    x = np.zeros(LENGTH + len(shape))
    gains = rng.normal(1, rng.choice([0, 0.04, 0.1]), len(beats))
    for beat, gain in zip(beats, gains, strict=True):
        x[beat : beat + len(shape)] += gain * shape
    return x[np.searchsorted(BEAT_TIME, 0) :][:LENGTH]


def p_wave(rng: Generator) -> Floats:
    """A P wave on BEAT_TIME, about 1 high."""
    centre, width = -rng.uniform(0.12, 0.22), rng.uniform(0.016, 0.03)
    second = rng.choice([0, rng.uniform(-0.8, 0.8)])
    return bump(BEAT_TIME, centre, width) + second * bump(BEAT_TIME, centre + 0.04, width)


def drawn_beat(rng: Generator, wide: bool) -> Floats:
    """A beat of Gaussian waves on BEAT_TIME. A wide one may be paced."""
    width = rng.uniform(0.018, 0.036) if wide else rng.uniform(0.006, 0.016)
    shape = bump(BEAT_TIME, 0, width) - rng.uniform(0, 0.25) * bump(BEAT_TIME, -2.5 * width, width)
    shape -= rng.random() ** 2 * bump(BEAT_TIME, 2.5 * width, width)
    t_height = -rng.uniform(0.15, 0.6) if wide else rng.choice([0.3, 0.3, 0.3, 1.2]) * rng.normal()
    t_height *= rng.choice([1, 1, 1, 0.2])
    shape += t_height * bump(BEAT_TIME, rng.uniform(0.2, 0.33), rng.uniform(0.025, 0.07))
    if wide and rng.random() < 0.4:
        shape += rng.uniform(-3, 3) * bump(BEAT_TIME, -2.5 * width, 0.003)
    return shape if wide else shape + rng.uniform(0, 0.2) * p_wave(rng)


def ectopy(rng: Generator, narrow: Floats, wide: Floats) -> Floats:
    """Narrow beats with premature wide ones: alone, in bigeminy or in runs."""
    sinus, coupling = FS * rng.uniform(0.5, 1.2), FS * rng.uniform(0.26, 0.55)
    share, longest = rng.choice([0.15, 0.4, 1]), rng.choice([1, 1, 3, 20])
    normal, premature, at = [], [], sinus * rng.random()
    while at < LENGTH:
        normal.append(at)
        for _ in range(rng.integers(1, longest + 1) if rng.random() < share else 0):
            at += coupling * rng.normal(1, 0.04)
            premature.append(at)
        at += sinus * rng.normal(1, 0.08)
    early = np.array(premature, int)
    return repeat(rng, narrow, np.array(normal, int)) + repeat(rng, wide, early[early < LENGTH])


def rhythm(rng: Generator, narrow: Floats, wide: Floats) -> Floats:
    """Narrow beats at 18 to 320 a minute, wide ones at 25 to 250, or both in turn."""
    kind = rng.choice(["narrow", "narrow", "fast", "wide", "vt", "vt", "ectopy", "ectopy"])
    if kind == "ectopy":
        return ectopy(rng, narrow, wide * log_uniform(rng, 0.5, 4) * rng.choice([-1, 1]))
    limits = {"narrow": (18, 150), "fast": (150, 320), "vt": (120, 255)}.get(kind, (25, 130))
    interval = 60 / log_uniform(rng, *limits)
    shape = wide if kind in ("wide", "vt") else narrow
    if rng.random() < 0.7:  # the QT interval shortens with the rate, and the QRS does not
        shortening = max(1, (0.8 / interval) ** rng.uniform(0.3, 0.7))
        beyond = BEAT_TIME - BEAT_TIME.clip(-0.05, 0.05)
        shape = np.interp(BEAT_TIME + (shortening - 1) * beyond, BEAT_TIME, shape)
    if kind == "vt" and rng.random() < 0.3:  # cut short by the next beat
        phase = (BEAT_TIME / interval + 0.35).clip(0, 1)
        shape = shape * np.minimum(1, 10 * np.minimum(phase, 1 - phase))
    fibrillating = kind in ("narrow", "fast") and interval > 0.28 and rng.random() < 0.3
    beats = beat_samples(rng, interval, fibrillating)
    x = repeat(rng, shape, beats)
    if fibrillating or (kind == "narrow" and rng.random() < 0.2):
        waves = fibrillation(rng)
        x += log_uniform(rng, 0.03, 0.35) * np.ptp(shape) * waves / np.ptp(waves)
    return x


def fibrillation(rng: Generator) -> Floats:
    """Waves at 3.3 to 8 Hz, from nearly sinusoidal flutter to disordered fibrillation."""
    disorder = rng.choice([0.05, 0.5, 1, 1])
    frequency = log_uniform(rng, 3.3, 8) * np.exp(
        0.2 * disorder * drift(rng, int(rng.integers(8, 70)))
    )
    phase = 2 * np.pi * np.cumsum(frequency) / FS
    x = np.sin(phase) * (1 + 0.4 * disorder * drift(rng, int(rng.integers(8, 40))))
    x += 0.3 * rng.random() * np.sin(2 * phase + 6 * rng.random() + disorder * drift(rng, 20))
    return x + 0.3 * disorder * drift(rng, 20) * np.sin(phase * rng.uniform(0.6, 1.5))


def polymorphic(rng: Generator, shapes: list[Floats]) -> Floats:
    """Wide beats at 220 to 380 a minute, whose axis turns between these shapes on BEAT_TIME."""
    interval = 60 / rng.uniform(220, 380)
    jitter = rng.normal(0, rng.uniform(0.04, 0.18), int(2 * SECONDS / interval))
    beats = (np.cumsum(interval * np.exp(jitter)) * FS).astype(int)
    shortening, knots = rng.uniform(1, 1.6), int(rng.integers(8, 40))
    x = np.zeros(LENGTH)
    for shape in shapes:
        short = np.interp(shortening * BEAT_TIME, BEAT_TIME, shape)
        x += drift(rng, knots) * repeat(rng, short, beats[beats < LENGTH])
    return ndimage.gaussian_filter1d(x, rng.uniform(1, 4))


def distorted(rng: Generator, x: Floats) -> Floats:
    """As another lead might show it: with a share of its slope, or with sharper peaks."""
    if rng.random() < 0.5:
        x = x + rng.normal(0, 0.02) * FS * np.gradient(ndimage.gaussian_filter1d(x, 1.5))
    if rng.random() < 0.4:
        waves = x - ndimage.uniform_filter1d(x, round(FS))
        waves = np.tanh(waves / (3 * waves.std() + 1e-9))
        x = x + rng.normal(0, 2) * x.std() * waves * rng.choice([waves, abs(waves)])
    return x


def resuscitated(rng: Generator, x: Floats) -> Floats:
    """A lead about 1 high, perhaps with chest compressions or a pacemaker's idle spikes."""
    if rng.random() < 0.2:
        phase = 2 * np.pi * rng.uniform(1.2, 2.4) * TIME + 0.5 * drift(rng, 12)
        waves = sum(rng.normal() * np.sin(k * phase + 7 * rng.random()) / k**1.5 for k in (1, 2, 3))
        x = x + log_uniform(rng, 0.2, 1.5) * waves * (1 + 0.3 * drift(rng, 10))
    if rng.random() < 0.2:
        spike = bump(BEAT_TIME, 0, rng.uniform(0.002, 0.004))
        spike -= rng.uniform(0, 0.6) * bump(BEAT_TIME, 0.014, rng.uniform(0.004, 0.012))
        beats = beat_samples(rng, rng.uniform(0.55, 1.1), rng.random() < 0.3)
        x = x + rng.choice([-1, 1]) * log_uniform(rng, 0.4, 4) * repeat(rng, spike, beats)
    return x


def standstill(rng: Generator) -> Floats:
    """P waves about 1 high, or nothing, on a little noise."""
    waves = repeat(rng, p_wave(rng), beat_samples(rng, rng.uniform(0.5, 1.3)))
    return rng.integers(2) * waves + log_uniform(rng, 0.005, 0.15) * random_noise(rng, LENGTH)


def noise(rng: Generator) -> Floats:
    """A mix of recorded noises, or just one: mostly electrode motion, which mimics beats."""
    if rng.random() < 0.4:
        return random_noise(rng, LENGTH)
    channels = recorded_noise()[rng.choice([0, 1, 1, 1, 1, 2])]
    positions = TIME * FS * log_uniform(rng, 0.75, 1.3)
    span = int(positions[-1]) + 2
    start = rng.integers(channels.shape[1] - span)
    piece = random_lead(rng, channels[:, start : start + span])
    return np.interp(positions, np.arange(span), piece[:: rng.choice([1, 1, 1, -1])])


def artefact(rng: Generator) -> Floats:
    """Coloured noise, spikes, calibration pulses, hum, saturation or electrode pops."""
    white = rng.standard_normal(LENGTH)
    floor = log_uniform(rng, 1e-4, 0.05) * white
    match rng.integers(9):
        case 0:
            return dsp.lfilter([1], [1, -rng.choice([0, 0.8, 0.95, 0.99, 1])], white)
        case 1:
            return white ** rng.choice([3, 3, 5, 7])
        case 2 | 3:
            period = rng.choice([1, log_uniform(rng, 0.15, 3)])
            duty = rng.choice([0.5, 0.2, rng.uniform(0.1, 0.9)])
            return ((TIME / period + rng.random()) % 1 < duty) + floor
        case 4:
            frequency = rng.choice([50, 60, log_uniform(rng, 11, 60)]) + rng.normal(0, 0.05)
            return np.sin(2 * np.pi * frequency * TIME) + floor * rng.integers(2)
        case 5:
            x = random_noise(rng, LENGTH)
            return (x / x.std() * log_uniform(rng, 1, 10)).clip(-1, 1)
        case 6:
            pops = white * (rng.random(LENGTH) < log_uniform(rng, 0.5, 8) / FS)
            decay = rng.choice([0, 0, 0.9, 0.99, 1])
            return dsp.lfilter([1], [1, -decay], pops) + rng.permutation(floor)
        case 7:
            return ndimage.gaussian_filter1d(white, rng.uniform(0.5, 3))
    return np.round(0.4 * white + drift(rng, 5))  # a converter's last bit


def pulse_wave(rng: Generator) -> Floats:
    """A plethysmogram or an arterial pressure, at 35 to 190 a minute."""
    interval = 60 / rng.triangular(35, 85, 195)
    time = np.arange(round(2.5 * FS)) / FS
    scale = interval ** rng.uniform(0.3, 1)
    rise = max(0.07, rng.uniform(0.1, 0.28) * scale)
    width = rise / 2.2
    peak = 3 * width
    fall = width * log_uniform(rng, 0.9, 2.5)
    shape = np.where(time < peak, bump(time, peak, width), bump(time, peak, fall))
    dicrotic = peak + rng.uniform(0.2, 0.45) * scale
    shape += rng.uniform(0, 0.6) * bump(time, dicrotic, rng.uniform(0.05, 0.14) * scale)
    if rng.random() < 0.5:  # the diastolic run-off, and the notch of the closing valve
        decay = np.exp(-1 / (FS * rng.uniform(0.2, 0.8) * scale))
        run_off = dsp.lfilter([1], [1, -decay], shape)
        shape += rng.uniform(0, 2) * run_off / run_off.max()
        shape -= rng.uniform(0, 0.2) * bump(time, dicrotic - 0.08 * scale, 0.02)
    x = np.zeros(LENGTH + 2 * len(shape))
    beats = beat_samples(rng, interval, rng.random() < 0.15)
    for beat in beats:
        x[beat : beat + len(shape)] += shape
    x = x[:LENGTH] * (1 + 0.15 * rng.random() * drift(rng, 10))
    return x + 0.3 * rng.random() * drift(rng, 8)


def slow_signal(rng: Generator) -> Floats:
    """Breathing, a slow sine, or a heart rate that is held or interpolated between readings."""
    match rng.integers(4):
        case 0:
            return np.sin(2 * np.pi * log_uniform(rng, 0.1, 2.5) * TIME + 6 * rng.random())
        case 1:
            readings = np.cumsum(rng.standard_normal(40)) * log_uniform(rng, 1, 5)
            position = TIME * rng.uniform(0.5, 2.3)
            return np.interp(position // 1 if rng.random() < 0.6 else position, range(40), readings)
    frequency = log_uniform(rng, 0.13, 0.9) * np.exp(0.15 * drift(rng, 6))
    phase = 2 * np.pi * (np.cumsum(frequency) / FS + rng.random())
    breaths = (0.5 + 0.5 * np.sin(phase + 0.7 * rng.random() * np.sin(phase))) ** rng.uniform(1, 3)
    cardiac = log_uniform(rng, 0.002, 0.1) * np.sin(2 * np.pi * rng.uniform(0.9, 2) * TIME)
    return breaths * (1 + 0.15 * drift(rng, 6)) + cardiac
