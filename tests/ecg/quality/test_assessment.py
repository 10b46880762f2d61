import numpy as np
import pytest

from ecgbench.datasets.annotations import beats_of
from ecgbench.datasets.records import open_record
from ecgbench.datasets.synthetic import heart
from ecgbench.ecg import detect_beats
from ecgbench.ecg.quality.assessment import FIBRILLATION, READABLE, UNREADABLE, assess
from ecgbench.ecg.signal.preprocessing import interpolate_gaps

FS = 250
HEART = heart(person=2)
TIME = np.arange(len(HEART.signal)) / FS
WHITE = np.random.default_rng(0).normal(size=len(TIME))
NARROW = [(0, 0.01, 1), (0.025, 0.01, -0.25), (0.12, 0.025, 0.2)]
WIDE = [(0, 0.025, 1.5), (0.05, 0.02, -0.4), (0.14, 0.04, -0.5)]
PULSE = [(0, 0.07, 1), (0.12, 0.09, 0.6), (0.32, 0.1, 0.4)]


def assessed(signal, fs=FS, beats=None):
    beats = detect_beats(signal, fs) if beats is None else beats
    return assess(*interpolate_gaps(signal, fs), fs, beats)


def train(waves, rate):
    """Gaussian waves (centre, width, height) at a rate a minute."""
    since = TIME % (60 / rate) + 60 / rate * np.arange(-2, 3)[:, None]
    return sum(h * np.exp(-0.5 * ((since - c) / w) ** 2).sum(axis=0) for c, w, h in waves)


def replaced(start, stop, other):
    """The states of HEART with `other` and no beats in place of some seconds."""
    inside = (start <= TIME) & (stop > TIME)
    beats = HEART.beats[~inside[HEART.beats]]
    return assessed(np.where(inside, other, HEART.signal), beats=beats).states


@pytest.mark.parametrize(
    "kind", ["white", "walk", "sine", "fast sine", "hum", "spikes", "square", "pulses", "flat"]
)
def test_noise_is_never_a_rhythm(kind):
    x = {
        "white": WHITE,
        "walk": WHITE.cumsum(),
        "sine": np.sin(10 * TIME),
        "fast sine": np.sin(2 * np.pi * 5 * TIME),
        "hum": np.sin(2 * np.pi * 50 * TIME) + 0.01 * WHITE,
        "spikes": WHITE**3,
        "square": (TIME % 1 < 0.5) + 0.005 * WHITE,
        "pulses": (TIME % 1 < 0.2) + 0.005 * WHITE,
        "flat": np.ones(len(TIME)),
    }[kind]
    assert (assessed(x).states == UNREADABLE).all()


@pytest.mark.parametrize("name", ["bw", "ma", "em"])
def test_recorded_noise_is_never_a_rhythm(name, real_data):
    real_data("nstdb")
    assert (assessed(*open_record("nstdb", name).read(900)).states == UNREADABLE).all()


@pytest.mark.parametrize(
    ("waves", "rate"),
    [(NARROW, 20), (NARROW, 150), (NARROW, 300), (WIDE, 35), (WIDE, 160), (WIDE, 250)],
)
def test_slow_and_fast_rhythms_are_readable(waves, rate):
    beats = (np.arange(0, 120, 60 / rate) * FS).astype(int)
    states, is_ecg = assessed(train(waves, rate) + 0.01 * WHITE, beats=beats)
    assert is_ecg
    assert (states == READABLE).mean() > 0.95


@pytest.mark.parametrize(("fs", "gain"), [(100, 1000), (513.625, -1), (2000, 1e-3)])
def test_any_rate_unit_and_sign(fs, gain):
    states, _ = assessed(gain * (heart(3, 10.6, fs).signal + 40), fs)
    assert states.tolist() == [READABLE] * 10


@pytest.mark.parametrize("seconds", [3, 10, 80])
@pytest.mark.parametrize("kind", ["flat", "quiet", "p waves"])
def test_a_pause_is_readable(kind, seconds):
    p_waves = train([(0, 0.022, 0.15)], 75)
    other = {"flat": 0.001 * WHITE, "quiet": 0.02 * WHITE, "p waves": p_waves}[kind]
    assert (replaced(20, 20 + seconds, other) == READABLE).all()


@pytest.mark.parametrize("kind", ["noise", "saturation", "missing", "calibration"])
def test_a_fault_is_no_pause(kind):
    other = {"noise": WHITE, "saturation": 5, "missing": np.nan, "calibration": TIME % 1 < 0.2}
    states = replaced(40, 60, other[kind])
    assert (states[41:59] == UNREADABLE).all()
    assert (np.delete(states, range(36, 64)) == READABLE).all()


def test_a_constant_at_the_start_is_no_pause():
    assert (replaced(0, 5, 0)[:4] == UNREADABLE).all()


def test_clean_minutes_stay_readable_before_long_noise():
    noise = 30 * np.random.default_rng(1).normal(size=600 * FS)
    states, is_ecg = assessed(np.r_[HEART.signal, noise])
    assert is_ecg
    assert (states[:115] == READABLE).all()
    assert (states[121:] == UNREADABLE).all()


def test_fibrillation_is_found_where_it_is():
    phase = 2 * np.pi * 5 * TIME + 2 * np.sin(2.1 * TIME) + np.sin(5.3 * TIME)
    states = replaced(40, 70, (0.5 + 0.2 * np.sin(3 * TIME)) * np.sin(phase))
    assert (states[41:69] == FIBRILLATION).all()
    assert (np.delete(states, range(38, 72)) == READABLE).all()


def test_recorded_fibrillation(real_data):
    real_data("cudb")
    record = open_record("cudb", "cu01", annotator="atr")
    onset = int(beats_of(record).flutter[0, 0] / record.fs)
    signal, fs = record.read()
    states = assessed(signal, fs).states
    assert (states[: onset - 2] == READABLE).all()
    assert (states[onset + 2 :] == FIBRILLATION).all()
    states, is_ecg = assessed(signal[-10 * FS :], fs)
    assert is_ecg
    assert (states == FIBRILLATION).all()


@pytest.mark.parametrize("kind", ["pulse", "inverted", "fast pulse", "breathing", "rates", "sine"])
def test_other_signals_are_no_ecg(kind):
    x = {
        "pulse": train(PULSE, 60) + 0.005 * WHITE,
        "inverted": -train(PULSE, 80),
        "fast pulse": train(np.multiply(PULSE, [0.55, 0.6, 1]), 140),
        "breathing": np.sin(1.5 * TIME + np.sin(0.3 * TIME)) + 0.005 * WHITE,
        "rates": np.round(70 + 4 * np.sin(1.3 * FS * TIME) + 2 * WHITE),
        "sine": np.sin(10 * TIME),
    }[kind]
    states, is_ecg = assessed(x)
    assert not is_ecg
    assert (states == UNREADABLE).all()


@pytest.mark.parametrize("length", [1, 2, 249, 250, 400, 1000])
def test_short_signals_have_a_state_for_each_whole_second(length):
    states, is_ecg = assessed(HEART.signal[:length])
    assert (len(states), is_ecg) == (max(1, length // FS), True)
