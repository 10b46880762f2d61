import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from made_up import WAVES, heartbeats

from ecgbench.ecg import delineate
from ecgbench.ecg.delineation import network
from ecgbench.ecg.detection.spline_wavelet import transform

every_method = pytest.mark.parametrize("method", ["best", "wavelet"])


@every_method
@pytest.mark.parametrize("fs", [128, 250, 1000])
@pytest.mark.parametrize("sign", [1, -1])
def test_peaks_of_known_waves(method, fs, sign):
    signal, beats = heartbeats(10, fs, 58)
    table = delineate(sign * signal, fs, method)
    for column, (centre, _, _) in zip(["p_peak", "q", "r", "s", "t_peak"], WAVES, strict=True):
        np.testing.assert_allclose((table[column].to_numpy(float) - beats) / fs, centre, atol=0.017)
    assert 0.06 < (table["qrs_off"] - table["qrs_on"]).median() / fs < 0.13


@every_method
@given(
    seed=st.integers(0, 999),
    bpm=st.sampled_from([45, 140, 180]),
    noise=st.sampled_from([0.005, 0.3]),
    fs=st.sampled_from([100, 500]),
)
def test_points_are_in_order_and_inside_their_own_beat(method, seed, bpm, noise, fs):
    signal, _ = heartbeats(10, fs, bpm, seed, noise=noise)
    points = delineate(signal, fs, method).to_numpy(float, na_value=np.nan).ravel()
    points = np.r_[0, points[~np.isnan(points)], len(signal) - 1]
    assert (np.diff(points) >= 0).all()


def test_all_waves_are_found_at_140_beats_a_minute():
    table = delineate(heartbeats(10, 500, 140)[0], 500)
    assert table[["p_peak", "t_peak", "t_off"]].notna().mean().min() > 0.9


def test_waves_cut_off_by_the_ends_are_missing_and_rows_stay_aligned():
    signal, beats = heartbeats(10, 500, 60)
    start = beats[0] - 40
    table = delineate(signal[start : beats[-1] + 45], 500)
    np.testing.assert_allclose(table["r"].to_numpy(float), beats - start, atol=3)
    assert table["p_peak"].isna().tolist() == [True] + [False] * (len(beats) - 1)
    assert table["t_peak"].isna().tolist() == [False] * (len(beats) - 1) + [True]


def test_absent_p_waves_are_not_invented():
    assert delineate(heartbeats(20, waves=WAVES[1:])[0], 360)["p_peak"].isna().mean() > 0.9


def test_groups_of_beats_join_without_a_seam(monkeypatch):
    signal, _ = heartbeats(60, 250)
    whole = delineate(signal, 250).drop(columns=["q", "s"])
    monkeypatch.setattr(network, "GROUP_BEATS", 7)
    assert (delineate(signal, 250)[whole.columns] - whole).abs().mean().max() < 1


def test_the_wavelet_has_the_published_frequency_response():
    impulse, w = np.eye(1, 512, 256)[0], 2 * np.pi * np.fft.rfftfreq(512)
    expected = 4 * np.sin(2 * w) * (np.cos(w / 2) * np.cos(w)) ** 3
    np.testing.assert_allclose(
        np.abs(np.fft.rfft(transform(impulse)[3])), np.abs(expected), atol=1e-12
    )
