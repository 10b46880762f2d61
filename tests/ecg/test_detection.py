import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from made_up import heartbeats
from scipy.signal import resample_poly
from wfdb.processing import compare_annotations

from ecgbench.datasets.annotations import Beats, beats_of
from ecgbench.datasets.records import open_record
from ecgbench.ecg import delineate, detect_beats
from ecgbench.ecg.matching import errors_ms, match_beats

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
        function(np.zeros((3600, 2)), 360)
    with pytest.raises(ValueError, match="100 to 2000 Hz"):
        function(np.zeros(3600), 0.5)


def test_white_noise_has_no_beats():
    strips = np.random.default_rng(0).normal(size=(30, 3600))
    assert sum(len(detect_beats(strip, 360)) for strip in strips) == 0


def test_a_real_record_at_its_own_and_other_rates(real_data):
    real_data("mitdb")
    record = open_record("mitdb", "100", annotator="atr")
    signal, truth = record.read().values, beats_of(record).samples
    assert len(truth) == 2273  # the database's own count, without the rhythm mark
    for fs in (100, 360, 2000):
        found = detect_beats(resample_poly(signal, fs, 360), fs) * 360 / fs
        assert_same(found[found < truth[-2] + 90], truth[:-1], within=0.02)


def test_matching_is_one_to_one_and_survives_emptiness():
    truth, nothing = np.array([100, 400, 700]), np.array([], int)
    assert match_beats(truth, np.array([60, 101, 455, 754]), 360).tolist() == [1, -1, 3]
    assert match_beats(truth, nothing, 360).tolist() == [-1, -1, -1]
    assert match_beats(nothing, truth, 360).tolist() == []
    np.testing.assert_equal(errors_ms(truth, np.array([np.nan, 98, 705]), 1000), [-2, np.nan, 5])
    assert Beats(truth, None, np.array([[300, 500]])).scored(truth).tolist() == [True, False, True]


@given(seed=seeds, jitter=st.sampled_from([3, 30]))
def test_matching_agrees_with_wfdb(seed, jitter):
    rng = np.random.default_rng(seed)
    truth = np.cumsum(rng.integers(150, 400, 200))
    detected = rng.choice(truth, 180, replace=False) + rng.normal(0, jitter, 180).astype(int)
    found = np.union1d(detected, rng.integers(truth[-1], size=30))
    # wfdb's window excludes its edge, so 55 samples there are our 54 (150 ms).
    oracle = compare_annotations(truth, found, 55)
    matched = match_beats(truth, found, 360) >= 0
    np.testing.assert_array_equal(np.flatnonzero(matched), oracle.matched_ref_inds)
    assert len(found) - matched.sum() == oracle.fp
