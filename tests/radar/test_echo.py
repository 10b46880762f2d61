import numpy as np
import pytest
from scipy import integrate, stats

from ecgbench.radar import Burst, Radar, echo, trackers
from ecgbench.radar.likelihood import maximum_likelihood

RADAR = Radar(4, 30, 1e7, pulse_width=5e-6, pulse_interval=1e-3, carrier=1e10, drift=5e-6 / 120)
TARGET = np.array([40e-9, 300.0])
LAST = np.array([RADAR.samples])


@pytest.mark.parametrize("dof", [1, 3, 10])
def test_the_clutter_bound_follows_the_fisher_information_of_students_t(dof):
    density = stats.multivariate_t([0, 0], df=dof)

    def ring(radius):
        score = (density.logpdf([radius + 1e-5, 0]) - density.logpdf([radius - 1e-5, 0])) / 2e-5
        return np.pi * radius * density.pdf([radius, 0]) * score**2

    information = integrate.quad(ring, 0, 1000, points=[1, 10, 100])[0]
    np.testing.assert_allclose(
        echo.cramer_rao_bound(RADAR, 1, LAST, tail=1 / dof),
        echo.cramer_rao_bound(RADAR, 1, LAST) / information,
        rtol=1e-5,
    )


@pytest.mark.parametrize(
    "estimator", [trackers.ekf, trackers.ukf, trackers.oiukf, trackers.klms, maximum_likelihood]
)
def test_missing_samples_leave_the_estimate_near_the_target(estimator):
    variance = echo.noise_variance(20)
    noise = echo.white_noise(RADAR.samples, variance, np.random.default_rng(0))
    samples = echo.clean_echo(RADAR, TARGET) + noise
    samples[[0, 17, 18, 60, -1]] = np.nan
    burst = Burst(RADAR, samples, variance, guess=1.2 * TARGET, guess_std=0.3 * TARGET)
    estimates = estimator(burst, np.array([18, 61, RADAR.samples]))
    assert np.isfinite(estimates).all()
    np.testing.assert_allclose(estimates[-1], TARGET, rtol=0.04)
