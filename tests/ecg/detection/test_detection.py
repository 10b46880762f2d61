import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from made_up import WAVES, heartbeats
from scipy.signal import resample_poly

from ecgbench.datasets.annotations import beats_of
from ecgbench.datasets.records import open_record
from ecgbench.ecg import delineate, detect_beats
from ecgbench.ecg.networks import states
from ecgbench.ecg.scoring.matching import match_beats

every_method = pytest.mark.parametrize("method", ["best", "wavelet"])
seeds = st.integers(0, 999)


def assert_same(found, truth, fs=360, within=0.012):
    assert len(found) == len(truth)
    np.testing.assert_allclose(found / fs, truth / fs, atol=within, rtol=0)


@every_method
@given(seed=seeds, fs=st.integers(100, 2000), bpm=st.integers(40, 170))
def test_any_rate_and_rhythm(method, seed, fs, bpm):
    signal, truth = heartbeats(10, fs, bpm, seed)
    assert_same(detect_beats(signal, fs, method), truth, fs)


@every_method
@given(seed=seeds, gain=st.sampled_from([-1, 1e-6, -3e4]), offset=st.floats(-1e4, 1e4))
def test_sign_scale_and_offset_do_not_matter(method, seed, gain, offset):
    signal, _ = heartbeats(seed=seed)
    assert_same(
        detect_beats(gain * (signal + offset), 360, method),
        detect_beats(signal, 360, method),
        within=0.003,
    )


@given(seed=seeds, mains=st.sampled_from([50, 60]), size=st.floats(0.1, 3))
def test_powerline_noise(seed, mains, size):
    signal, truth = heartbeats(seed=seed)
    powerline = size * np.sin(2 * np.pi * mains * np.arange(3600) / 360 + seed)
    assert_same(detect_beats(signal + powerline, 360), truth)


def test_lists_integers_and_read_only_arrays():
    signal, truth = heartbeats()
    counts = (200 * signal + 1024).astype(np.uint16)
    signal.flags.writeable = False
    for form in (signal, counts, counts.tolist(), np.c_[signal, signal][:, 0]):
        assert_same(detect_beats(form, 360), truth)


@given(seed=seeds, at=st.integers(0, 9000), event=st.sampled_from(["spike", "drop", "gap", "flat"]))
def test_an_artefact_costs_only_the_beats_that_it_covers(seed, at, event):
    signal, truth = heartbeats(30, seed=seed)
    start, stop = (0, at) if event == "flat" else (at, at + (1500 if event == "gap" else 3))
    if event == "drop":
        signal[at:] *= 0.1
    else:
        signal[start:stop] = {"spike": 50, "gap": np.nan, "flat": 0}[event]

    def elsewhere(beats):
        return beats[(beats < start - 80) | (beats > stop + 80)]

    found = detect_beats(signal, 360)
    assert (match_beats(elsewhere(truth), found, 360) >= 0).all()
    assert (match_beats(elsewhere(found), truth, 360) >= 0).all()
    assert np.isfinite(signal[found]).all()


@every_method
@pytest.mark.parametrize(
    "signal",
    [
        [],
        [1.0],
        np.zeros(3600),
        np.full(3600, 7.3),
        np.full(3600, np.nan),
        heartbeats()[0][150:220],
    ],
)
def test_flat_or_very_short_signals_have_no_beats(method, signal):
    assert detect_beats(signal, 360, method).tolist() == []
    assert delineate(signal, 360, method).shape == (0, 11)


@pytest.mark.parametrize("function", [detect_beats, delineate])
def test_bad_arguments(function):
    with pytest.raises(ValueError, match="1-D"):
        function(np.zeros((2, 3600)), 360)
    with pytest.raises(ValueError, match="100 to 2000 Hz"):
        function(np.zeros(3600), 0.5)


def test_white_noise_has_no_beats():
    strips = np.random.default_rng(0).normal(size=(30, 3600))
    assert sum(len(detect_beats(strip, 360)) for strip in strips) == 0


def with_pause(before, pause, after, p_height, seed=0):
    """Seconds of rhythm, of P waves alone, and of rhythm again; and the beats."""
    first, early = heartbeats(before, seed=seed)
    last, late = heartbeats(after, seed=seed + 1)
    atria, _ = heartbeats(pause, bpm=85, seed=seed, waves=[(-0.16, 0.022, p_height)], noise=0.01)
    return np.r_[first, atria, last], np.r_[early, late + len(first) + len(atria)]


@pytest.mark.parametrize("p_height", [0, 0.05, 0.15, -0.15, 0.3])
@pytest.mark.parametrize("seconds", [(20, 3, 20), (20, 60, 20), (0, 30, 5), (4, 30, 0), (3, 9, 3)])
def test_a_pause_holds_no_beats(seconds, p_height):
    signal, truth = with_pause(*seconds, p_height)
    assert_same(detect_beats(signal, 360), truth)


def test_a_standstill_goes_on_where_the_network_grows_unsure_of_it(monkeypatch):
    predict = states.predict

    def unsure_in_the_middle(*arguments):
        state, beats = predict(*arguments)
        first, last = np.percentile(np.flatnonzero(state[states.STANDSTILL] > 0.5), [30, 70])
        state[states.STANDSTILL, int(first) : int(last)] = 0.2
        beats[2 * int(first) : 2 * int(last)] = 0  # even odds
        return state, beats

    monkeypatch.setattr(states, "predict", unsure_in_the_middle)
    signal, truth = with_pause(20, 30, 20, 0.15)
    assert_same(detect_beats(signal, 360), truth)


@pytest.mark.parametrize("gain", [1, 5])
def test_a_pause_holds_no_beats_in_a_long_recording_whose_usual_beats_may_be_smaller(gain):
    usual, early = heartbeats(900, seed=5)
    signal, late = with_pause(20, 30, 20, 0.15)
    assert_same(detect_beats(np.r_[usual, gain * signal], 360), np.r_[early, late + len(usual)])


@pytest.mark.parametrize("gain", [0.3, 0.1, 0.03])
@pytest.mark.parametrize("seconds", [4, 30])
def test_beats_that_shrink_are_no_pause(seconds, gain):
    signal, truth = heartbeats(90)
    signal[7200 : 7200 + 360 * seconds] *= gain
    found = detect_beats(signal, 360)
    assert np.diff(found).max() < 2 * 360
    assert len(truth) - 2 <= len(found) <= len(truth)


@pytest.mark.parametrize("bpm", [20, 30, 200, 250, 300])
def test_slow_and_fast_rates(bpm):
    signal, truth = heartbeats(30, bpm=bpm)
    assert_same(detect_beats(signal, 360), truth)


@pytest.mark.parametrize("bpm", [350, 500, 700])
def test_a_rodent_gets_its_true_rate(bpm):
    fs = 2000
    signal, truth = heartbeats(60, fs * 120 / bpm, 120)
    assert_same(detect_beats(signal, fs), truth, fs, within=0.004)


@pytest.mark.parametrize("width", [0.025, 0.04])
def test_beats_lie_on_the_qrs_below_a_tall_narrow_t_wave(width):
    signal, truth = heartbeats(20, waves=[*WAVES[:4], (0.26, width, 2.2)])
    assert_same(detect_beats(signal, 360), truth)


@pytest.mark.parametrize("height", [-2, 1, 2.5])
@pytest.mark.parametrize("bpm", [110, 150, 200, 250])
def test_ventricular_tachycardia_beat_by_beat(bpm, height):
    sinus, early = heartbeats(10)
    run, late = heartbeats(20, bpm=bpm, waves=[(0, 0.035, height), (0.24, 0.06, -0.3 * height)])
    found = detect_beats(np.r_[sinus, run], 360)
    assert_same(found, np.r_[early, late + len(sinus)], within=0.02)


@pytest.mark.parametrize("fs", [130, 360])
@pytest.mark.parametrize("depth", [1.0, 1.2, 1.4])
def test_marks_do_not_jump_between_r_and_s(depth, fs):
    r_waves, truth = heartbeats(120, fs, waves=[WAVES[0], (0, 0.01, 1), (0.26, 0.045, 0.6)])
    s_waves, _ = heartbeats(120, fs, waves=[(0.035, 0.01, -depth)])
    breathing = 1 + 0.3 * np.sin(np.arange(len(s_waves)) / fs * 1.5)
    found = detect_beats(r_waves + breathing * s_waves, fs)
    assert np.ptp(found - truth) / fs < 0.02


@pytest.mark.parametrize("fault", ["flat", "missing", "noisy", "tiny"])
def test_a_second_lead_stands_in(fault):
    first, truth = heartbeats(40)
    second, _ = heartbeats(40, waves=[(0.02, 0.012, -0.7), (0.26, 0.045, 0.2)])
    noise, lost = np.random.default_rng(0).normal(size=3600), first[5000:8600]
    faults = {"flat": 0, "missing": np.nan, "noisy": lost + noise, "tiny": (lost + noise) / 100}
    lost[:] = faults[fault]
    found = detect_beats(np.c_[first, second], 360)
    assert_same(found, truth, within=0.1 if fault in ("noisy", "tiny") else 0.012)


@pytest.mark.parametrize("other", ["flat", "missing", "noise", "pulse", "pause"])
def test_a_second_channel_adds_no_false_beats(other):
    first, truth = with_pause(15, 10, 15, 0.15)
    channels = {
        "flat": np.zeros(len(first)),
        "missing": np.full(len(first), np.nan),
        "noise": np.random.default_rng(0).normal(size=len(first)),
        "pulse": heartbeats(40, waves=[(0.3, 0.03, 1), (0.45, 0.08, 0.4)])[0],
        "pause": with_pause(15, 10, 15, -0.25)[0],
    }
    assert_same(detect_beats(np.c_[first, channels[other]], 360), truth)


def test_a_real_record_at_its_own_and_other_rates(real_data):
    real_data("mitdb")
    record = open_record("mitdb", "100", annotator="atr")
    signal, truth = record.read().values, beats_of(record).samples
    assert len(truth) == 2273  # the database's own count, without the rhythm mark
    for fs in (100, 360, 2000):
        found = detect_beats(resample_poly(signal, fs, 360), fs) * 360 / fs
        assert_same(found[found < truth[-2] + 90], truth[:-1], within=0.02)
