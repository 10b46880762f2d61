import numpy as np
from scipy.signal import lfilter

from ecgbench.learners.dynamics.noise import WHITE_SHARE, forecast, whiten, whitener

WHITE = np.random.default_rng(0).normal(size=20_000)


def test_the_filter_that_coloured_the_noise_is_found():
    taps = np.array(whitener(lfilter([1], [1, -0.6, 0.3], WHITE)))
    np.testing.assert_allclose(taps / taps[0], [1, -0.6, 0.3], atol=0.02 + WHITE_SHARE)
    assert len(whitener(WHITE)) == 1


def test_whitening_filters_each_column_but_for_its_first_samples():
    signals, taps = WHITE[:60].reshape(20, 3), (2.0, -1.0, 0.5)
    expected = np.r_[signals[:2], lfilter(taps, 1, signals, axis=0)[2:]]
    np.testing.assert_allclose(whiten(signals, taps), expected)


def test_first_order_noise_is_expected_to_decay():
    np.testing.assert_allclose(forecast(np.array([5, 2.0]), (2.0, -1.0), 3), [1, 0.5, 0.25])
