import numpy as np
from filterpy.gh import GHFilter
from hypothesis import given
from hypothesis import strategies as st

from ecgbench.filters.alpha_beta import alpha_beta


def test_equals_filterpy_with_gains_and_steps_that_vary():
    rng = np.random.default_rng(0)
    z, steps, gains = (
        rng.normal(size=50),
        rng.uniform(1, 3, 50),
        rng.uniform([0.4, 0], [1, 0.4], (50, 2)),
    )
    peer, expected = GHFilter(z[0], 0, 1, 0, 0), [z[0]]
    for reading, step, (g, h) in zip(z[1:], steps[1:], gains[1:], strict=True):
        peer.dt = step
        expected.append(peer.update(reading, g, h)[0])
    np.testing.assert_allclose(alpha_beta(z, gains, steps), expected)


@given(st.integers(0, 999))
def test_wild_gains_and_steps_keep_the_estimate_bounded(seed):
    rng = np.random.default_rng(seed)
    gains = rng.choice([-5, 0, 0.3, 1, 9, np.nan, np.inf], (5000, 2))
    assert (
        np.abs(
            alpha_beta(rng.normal(size=5000), gains, rng.choice([1e-6, 1, 1, 2, 900], 5000))
        ).max()
        < 500
    )


def test_a_missing_reading_is_predicted_over():
    ramp = 2.0 * np.arange(60)
    holed = np.where(np.isin(np.arange(60), [0, 40, 41]), np.nan, ramp)
    estimates = alpha_beta(holed, (0.8, 0.5))
    assert np.isnan(estimates[0])
    np.testing.assert_allclose(estimates[30:], ramp[30:], atol=1e-6)
