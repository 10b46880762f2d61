from pathlib import Path

import numpy as np
import pytest
from scipy.io import savemat

import ecgbench
from ecgbench.errors import InputError
from ecgbench.io.echoes import EchoFile
from ecgbench.io.hashing import digest_of
from ecgbench.radar import Radar, as_burst, estimate, trackers

RADAR = Radar(4, 32, bin_spacing=1e7, pulse_width=0.0, pulse_interval=1e-3, carrier=1e10)
PULSE, BIN = np.indices((4, 32))
BY_DELAY, BY_DOPPLER = -1e7 * BIN, 1e-3 * PULSE * (1 + BIN * 1e7 / 1e10)  # in cycles
STILL = np.exp(2j * np.pi * (40e-9 * BY_DELAY + 300 * BY_DOPPLER))


def noise(rng, std):
    return rng.normal(0, std, (4, 32, 2)) @ [1, 1j]


def values(**settings):
    run = ecgbench.run("demo/radar-echo", settings=settings | {"methods": ["ekf", "best"]}, jobs=1)
    return run.metrics.pivot(index="method", columns="metric", values="value")


@pytest.mark.parametrize("gain", [1, -1, 0.02j, 3e4 * np.exp(2j), 1e-200 * np.exp(-1j), 1e200])
def test_a_still_target_at_any_amplitude_and_phase(gain):
    found = estimate(gain * STILL, RADAR)
    assert (1e9 * found.delay, found.doppler, found.gain / gain) == pytest.approx((40, 300, 1))
    echo = gain * (STILL + noise(np.random.default_rng(0), 0.01))
    burst = as_burst(echo, RADAR, [39.5e-9, 290], [1e-9, 30])
    np.testing.assert_allclose(trackers.ekf(burst, np.array([128]))[0], [40e-9, 300], rtol=5e-3)


def test_errors_sit_on_the_cramer_rao_bound():
    rng, std = np.random.default_rng(0), 0.3
    found = np.array([estimate(1j * STILL + noise(rng, std), RADAR)[:4] for _ in range(300)])
    slopes = np.c_[2 * np.pi * BY_DELAY.ravel(), 2 * np.pi * BY_DOPPLER.ravel(), np.ones(128)]
    bound = std * np.sqrt(np.linalg.inv(slopes.T @ slopes).diagonal()[:2])
    rmse = np.sqrt(np.mean((found[:, :2] - [40e-9, 300]) ** 2, axis=0))
    np.testing.assert_allclose(rmse, bound, rtol=0.12)
    np.testing.assert_allclose(found[:, 2:].mean(axis=0), bound, rtol=0.03)


def test_noise_alone_is_no_target():
    rng = np.random.default_rng(0)
    assert sum(estimate(noise(rng, 1), RADAR).detected for _ in range(100)) <= 1


def test_a_known_drift_and_missing_samples():
    echo = STILL * np.exp(2j * np.pi * 1e-10 * (32 * PULSE + BIN) * BY_DELAY)
    echo[1] = np.nan
    found = estimate(echo, RADAR._replace(drift=1e-10))
    assert (1e9 * found.delay, found.doppler) == pytest.approx((40, 300))


@pytest.mark.parametrize("echo", [STILL.real, STILL[:3], 0 * STILL, np.where(PULSE, np.nan, STILL)])
def test_a_bad_echo_is_refused(echo):
    with pytest.raises(InputError, match="echo"):
        estimate(echo, RADAR)


def test_the_demo_and_own_files_give_the_still_target():
    echo = 5e3 * np.exp(2j) * (STILL + noise(np.random.default_rng(0), 0.01))
    np.save("own.npy", (1e-9 * STILL).astype(np.complex64))
    savemat("own.mat", {"echo": echo.T, "fs": 1.0})
    for name, expected in (("own.npy", 1e-9 * STILL), ("own.mat", echo)):
        file = EchoFile(Path(name), None, digest_of([Path(name)]))
        np.testing.assert_allclose(file.read(4, 32), [expected], rtol=1e-6)
    savemat("two.mat", {"echo": np.dstack([echo.T, -echo.T]), "time": np.arange(4)})
    for table in (values(), values(dataset={"path": "two.mat", "variable": "echo"})):
        np.testing.assert_allclose(table[["delay_ns", "doppler_hz"]] / [40, 300], 1, rtol=0.01)


@pytest.mark.parametrize(
    ("name", "write", "message"),
    [
        ("a.npy", lambda path: None, "not a file"),
        ("a.npy", lambda path: Path(path).write_text("1,2"), "damaged"),
        ("a.mat", lambda path: Path(path).write_text("1,2"), "damaged"),
        ("a.npy", lambda path: np.save(path, np.array([{}, {}])), "damaged"),
        ("a.npy", lambda path: np.save(path, STILL.real), "not complex"),
        ("a.npy", lambda path: np.save(path, STILL[:3]), "shape (3, 32)"),
        ("a.npy", lambda path: np.save(path, [STILL, 0 * STILL]), "burst 1"),
        ("a.npy", lambda path: np.save(path, np.where(BIN, STILL, np.inf)), "burst 0"),
        ("a.mat", lambda path: savemat(path, {"a": STILL, "b": STILL}), "dataset.variable"),
    ],
)
def test_a_bad_file_gets_one_error(refused, name, write, message):
    write(name)
    assert message in refused("run", "demo/radar-echo", "--set", f"dataset={name}")
