"""The classifier's input, on Gaussian beats whose timing and height are set by hand."""

import numpy as np
import pytest

from ecgbench.datasets.synthetic import NORMAL, VENTRICULAR, sum_waves
from ecgbench.ecg.beats.features import beat_features

FS = 250
ODD = 20  # the beat that differs from the others
# Columns in the order that the packaged classifier was trained on.
PRE_RR, PRE_OVER_LOCAL, POST_OVER_MINUTE, POST_OVER_PRE, COMPENSATION = 0, 1, 5, 6, 7
P_CORRELATION, P_AMPLITUDE, QRS_CORRELATION, T_AMPLITUDE = 16, 18, 22, 30
SUDDEN_START, SUDDEN_END, QRS_AMPLITUDE, QRS_DISTANCE, QRS_SNR = 14, 15, 24, 26, 27


def recording(waves=NORMAL, before=1.0, after=1.0, noise=0.001):
    """Beats 1 s apart, but for the intervals before and after the odd one, which has `waves`."""
    rr = np.ones(40)
    rr[ODD : ODD + 2] = before, after
    time, peaks = np.arange(42 * FS) / FS, np.cumsum(rr)
    x = sum(sum_waves(time - at, waves if i == ODD else NORMAL) for i, at in enumerate(peaks))
    x += noise * np.random.default_rng(0).standard_normal(len(x))
    return x, FS, np.rint(peaks * FS).astype(int)


def test_timing_is_the_log_ratio_of_intervals():
    features = beat_features(*recording(before=0.6, after=1.2))
    columns = [PRE_RR, PRE_OVER_LOCAL, POST_OVER_MINUTE, POST_OVER_PRE, COMPENSATION]
    expected = np.log([0.6, 0.6, 1.2, 2, 0.9]) * [1, 4, 4, 4, 8]
    np.testing.assert_allclose(features[ODD, columns], expected, atol=1e-5)
    np.testing.assert_allclose(features[:10, columns], 0, atol=1e-5)


def test_a_run_remembers_how_abruptly_it_began_and_knows_how_it_will_end():
    rr = np.r_[np.ones(30), np.full(100, 0.5), np.geomspace(0.5, 1, 100)]
    beats = np.rint(np.cumsum(rr) * FS).astype(int)
    start, end = beat_features(np.zeros(beats[-1] + FS), FS, beats)[80, [SUDDEN_START, SUDDEN_END]]
    assert start == pytest.approx(4 * np.log(2), abs=0.01) and 0 < end < 0.15


def test_a_p_wave_is_compared_without_the_t_wave_that_it_lies_on():
    features = beat_features(*recording(before=0.5))
    assert np.tanh(features[ODD, P_CORRELATION]) > 0.8


@pytest.mark.parametrize(
    ("waves", "column"), [([0], P_AMPLITUDE), ([1, 2, 3], QRS_AMPLITUDE), ([4], T_AMPLITUDE)]
)
def test_a_doubled_wave_shows_as_log_2_in_its_own_column(waves, column):
    doubled = NORMAL.copy()
    doubled[waves, 2] *= 2
    columns = [P_AMPLITUDE, QRS_AMPLITUDE, T_AMPLITUDE]
    expected = np.log(2) * np.equal(columns, column)
    np.testing.assert_allclose(beat_features(*recording(doubled))[ODD, columns], expected, atol=0.1)


def test_only_a_ventricular_beat_is_unlike_the_template():
    features = beat_features(*recording(VENTRICULAR))
    assert features[ODD, QRS_CORRELATION] < 0
    assert (np.tanh(np.delete(features[:, QRS_CORRELATION], ODD)) > 0.96).all()
    assert np.flatnonzero(features[:, QRS_DISTANCE] > 1).tolist() == [ODD]


def test_twice_the_noise_lowers_the_snr_by_log_2():
    quiet, noisy = (beat_features(*recording(noise=std))[0, QRS_SNR] for std in (0.03, 0.06))
    assert quiet - noisy == pytest.approx(np.log(2), abs=0.1)


def test_unit_sign_offset_and_the_place_of_a_mark_do_not_matter():
    x, fs, beats = recording(VENTRICULAR, before=0.6, noise=0.01)
    moved = beats + np.random.default_rng(1).integers(-5, 6, len(beats))
    np.testing.assert_allclose(
        beat_features(500 - 1000 * x, fs, moved), beat_features(x, fs, beats), atol=0.02
    )
