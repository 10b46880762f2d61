"""The EKF and the UKF on one radar burst, and the α-β filter, beside filterpy."""

from functools import partial

import numpy as np
from filterpy.gh import GHFilter
from filterpy.kalman import ExtendedKalmanFilter, MerweScaledSigmaPoints, UnscentedKalmanFilter

from benchmarks.timing import report, seconds
from ecgbench.filters.alpha_beta import alpha_beta
from ecgbench.papers.radar.scenario import Scenario
from ecgbench.radar import Burst, echo, trackers
from ecgbench.types import Floats


def with_filterpy(burst: Burst, unscented: bool) -> Floats:
    radar, drift = burst.radar, np.array([burst.radar.drift, 0])

    def h(x: Floats, k: int) -> Floats:
        return np.array(echo.measure(x, k, radar)[0])

    def jacobian(x: Floats, k: int) -> Floats:
        return np.array(echo.measure(x, k, radar)[1])

    peer = ExtendedKalmanFilter(2, 2)
    if unscented:
        points = MerweScaledSigmaPoints(2, alpha=0.5, beta=2, kappa=0)
        peer = UnscentedKalmanFilter(2, 2, 1, h, lambda x, dt: x + drift, points)
    peer.x, peer.P = burst.guess - drift, np.diag(burst.guess_std**2)
    peer.Q, peer.R = np.zeros((2, 2)), burst.noise_variance * np.eye(2)
    for k, y in enumerate(np.column_stack([burst.echo.real, burst.echo.imag])):
        peer.predict()
        if unscented:
            peer.update(y, k=k)
        else:
            peer.x += drift
            peer.update(y, jacobian, h, args=k, hx_args=k)
    return peer.x - k * drift


def main() -> None:
    for pulses in (2, 20):
        burst = next(Scenario(pulses=pulses).bursts(seed=0, trials=1))
        last = np.array([burst.radar.samples])
        for tracker in (trackers.ekf, trackers.ukf):
            ours = partial(tracker, burst, last)
            theirs = partial(with_filterpy, burst, tracker is trackers.ukf)
            np.testing.assert_allclose(ours()[0], theirs(), rtol=1e-5)
            task = f"{tracker.__name__.upper()}, {last[0]:,} steps"
            report(task, seconds(ours), {"filterpy": seconds(theirs)})
    for steps in (1000, 100_000):
        readings = np.random.default_rng(0).normal(size=steps)
        peer = seconds(partial(GHFilter(0, 0, 1, 0.5, 0.1).batch_filter, readings))
        report(
            f"α-β, {steps:,} steps",
            seconds(partial(alpha_beta, readings, (0.5, 0.1))),
            {"filterpy": peer},
        )
