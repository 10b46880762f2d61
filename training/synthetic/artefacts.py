"""Strips that hold no ECG. Each is LENGTH samples at FS, with an arbitrary height."""

import numpy as np
from numpy.random import Generator
from scipy import ndimage
from scipy import signal as dsp

from ecgbench.datasets.synthetic import gaussian
from ecgbench.types import Floats
from training.synthetic import FS
from training.synthetic.draws import drift, log_uniform
from training.synthetic.noise import random_noise, single_noise
from training.synthetic.strips import LENGTH, TIME, beat_samples
from training.synthetic.waves import overlap_add, skewed_gaussian


def noise(rng: Generator) -> Floats:
    """Draw a mix of recorded noises, or just one."""
    return random_noise(rng, LENGTH) if rng.random() < 0.4 else single_noise(rng, LENGTH)


def artefact(rng: Generator) -> Floats:
    """Draw coloured noise, spikes, calibration pulses, hum, saturation or electrode pops."""
    white = rng.standard_normal(LENGTH)
    floor = log_uniform(rng, 1e-4, 0.05) * white
    match rng.integers(10):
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
        case 8:
            return np.round(0.4 * white + drift(rng, LENGTH, 5))  # a converter's last bit
    held = np.repeat(white, rng.integers(2, 12))[:LENGTH]  # the same, seldom and for longer
    return ndimage.gaussian_filter1d(1.0 * (held > rng.uniform(1, 2.5)), rng.uniform(0.5, 2))


def pulse_wave(rng: Generator) -> Floats:
    """Draw a plethysmogram or an arterial pressure, at 35 to 190 a minute."""
    interval = 60 / rng.triangular(35, 85, 195)
    time = np.arange(round(2.5 * FS)) / FS
    scale = interval ** rng.uniform(0.3, 1)
    rise = max(0.07, rng.uniform(0.1, 0.28) * scale)
    width = rise / 2.2
    peak = 3 * width
    fall = width * log_uniform(rng, 0.9, 2.5)
    shape = skewed_gaussian(time, peak, width, fall)
    dicrotic = peak + rng.uniform(0.2, 0.45) * scale
    shape += rng.uniform(0, 0.6) * gaussian(time, dicrotic, rng.uniform(0.05, 0.14) * scale)
    if rng.random() < 0.5:  # the diastolic run-off, and the notch of the closing valve
        decay = np.exp(-1 / (FS * rng.uniform(0.2, 0.8) * scale))
        run_off = dsp.lfilter([1], [1, -decay], shape)
        shape += rng.uniform(0, 2) * run_off / run_off.max()
        shape -= rng.uniform(0, 0.2) * gaussian(time, dicrotic - 0.08 * scale, 0.02)
    x = overlap_add(shape, beat_samples(rng, interval, rng.random() < 0.25), LENGTH)
    if rng.random() < 0.3:  # a fluid-filled catheter rings
        x += rng.uniform(0.5, 4) * dsp.lfilter(*dsp.iirpeak(rng.uniform(4, 14), 3, FS), x - x[0])
    x *= 1 + 0.15 * rng.random() * drift(rng, LENGTH, 10)
    return x + 0.3 * rng.random() * drift(rng, LENGTH, 8)


def slow_signal(rng: Generator) -> Floats:
    """Draw breathing, a slow sine, or a heart rate that is held or interpolated."""
    match rng.integers(4):
        case 0:
            return np.sin(2 * np.pi * log_uniform(rng, 0.1, 2.5) * TIME + 6 * rng.random())
        case 1:
            readings = np.cumsum(rng.standard_normal(40)) * log_uniform(rng, 1, 5)
            position = TIME * rng.uniform(0.5, 2.3)
            return np.interp(position // 1 if rng.random() < 0.6 else position, range(40), readings)
    frequency = log_uniform(rng, 0.13, 0.9) * np.exp(0.15 * drift(rng, LENGTH, 6))
    phase = 2 * np.pi * (np.cumsum(frequency) / FS + rng.random())
    breaths = (0.5 + 0.5 * np.sin(phase + 0.7 * rng.random() * np.sin(phase))) ** rng.uniform(1, 3)
    cardiac = log_uniform(rng, 0.002, 0.1) * np.sin(2 * np.pi * rng.uniform(0.9, 2) * TIME)
    return breaths * (1 + 0.15 * drift(rng, LENGTH, 6)) + cardiac
