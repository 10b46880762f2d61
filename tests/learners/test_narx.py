import re
from dataclasses import replace
from functools import partial, reduce
from itertools import accumulate

import numpy as np
import pytest
from scipy.optimize import brentq
from scipy.signal import lfilter
from sklearn.linear_model import LinearRegression
from sklearn.tree import DecisionTreeRegressor

from ecgbench.errors import InputError
from ecgbench.learners import ANFIS, FIS, MLP, NARX
from ecgbench.learners.dynamics.blocks import Blocks
from ecgbench.learners.dynamics.lags import Lags
from ecgbench.learners.dynamics.sugeno import Sugeno

U = np.random.default_rng(0).uniform(-2, 2, 400)
LINEAR = 3 + lfilter([0, 0, 0.5, 0.2], [1, -1.5, 0.7], U)
CURVED = 1 + lfilter([0, 0.5], [1, -0.8], np.tanh(2 * U))
FIRST_ORDER = {"output_lags": 1, "input_lags": 1, "delay": 1}


def rmse(model, u, y, known=10):
    return np.sqrt(np.mean((model.simulate(u, y[:known]) - y) ** 2))


def sugeno(rng, **options):
    model = Sugeno(rng.normal(0, 0.2, 9), Lags(2, 2, (0, 1)), np.empty((0, 7)), **options)
    model = model.with_module(rng.normal(size=7)).with_module(rng.normal(size=7))
    return replace(model, parameters=rng.normal(0, 0.1, len(model.parameters)))


@pytest.mark.parametrize(
    "build",
    [
        sugeno,
        lambda rng: sugeno(rng, polynomial=True),
        lambda rng: sugeno(rng, cubics=1),
        lambda rng: sugeno(rng, limits=(-0.1, 0.1)),
        lambda rng: Blocks(rng.normal(0, 0.3, 16), (2, 1, 1, 2), 1, np.array([-0.2, 0.3])),
    ],
)
def test_jacobians_match_finite_differences(build):
    rng = np.random.default_rng(1)
    model, u = build(rng), rng.uniform(-1, 1, (40, 2))

    def moved(step):
        return replace(model, parameters=model.parameters + step).run(u)[0]

    slopes = [(moved(h) - moved(-h)) / 2e-6 for h in 1e-6 * np.eye(len(model.parameters))]
    np.testing.assert_allclose(model.run(u, jacobian=True)[1], np.transpose(slopes), atol=1e-7)


def test_an_exact_linear_plant_comes_back():
    model = NARX().fit(U[:200], LINEAR[:200])
    assert (model.family_, model.lags_) == ("linear", Lags(2, 2, (2,)))
    assert rmse(model, U[200:], LINEAR[200:]) < 1e-6
    settled = model.simulate(np.ones(300), [3.0])
    assert (settled[0], settled[-1]) == pytest.approx((3, 3 + 0.7 / 0.2))
    np.testing.assert_array_equal(model.simulate(U, LINEAR), LINEAR)


def test_several_inputs_keep_their_own_dead_times():
    u = np.c_[U, U[::-1]]
    y = lfilter([0, 1], [1, -0.6], u[:, 0]) + lfilter([0] * 5 + [-2], [1, -0.6], u[:, 1])
    assert rmse(NARX().fit(u[:200], y[:200]), u[200:], y[200:], known=20) < 1e-4


@pytest.mark.parametrize("noise", [0, 0.1])
def test_an_integrator(noise):
    y = np.cumsum(U)
    noisy = y + noise * np.random.default_rng(1).normal(size=len(y))
    assert rmse(NARX("linear").fit(U[:250], noisy[:250]), U[250:], y[250:]) < 1e-6 + 5 * noise


def test_constant_signals():
    np.testing.assert_allclose(NARX().fit(U[:60], np.full(60, 7.0)).simulate(U, [7.0]), 7)
    assert np.isfinite(NARX().fit(np.ones(60), U[:60]).simulate(np.ones(99), [0.0])).all()


@pytest.mark.parametrize("regressor", ["linear", LinearRegression()])
def test_long_lags_on_a_short_record(regressor):
    model = NARX(regressor, output_lags=20, input_lags=2, delay=2).fit(U[:100], LINEAR[:100])
    assert rmse(model, U[100:], LINEAR[100:], known=30) < 1e-3


def test_a_slow_disturbance_is_not_taken_for_dynamics():
    rng = np.random.default_rng(10)
    u = lfilter([1], [1, -0.7], rng.normal(size=1500))
    y = lfilter([0, 0.2, 0.1], [1, -1.2, 0.4], u)
    noise = lfilter([0.15], [1, -0.9], rng.normal(size=1500))
    model = NARX("linear").fit(u[:250], (y + noise)[:250])
    assert rmse(model, u[250:], (y + noise)[250:], known=50) < 1.15 * noise.std()


def test_the_rules_evaluated_by_hand_give_the_run():
    model = NARX("anfis", **FIRST_ORDER).fit(U[:200], CURVED[:200])
    assert model.family_ == "anfis"
    assert rmse(model, U[200:], CURVED[200:]) < 0.02

    def total(line, y, u):
        terms = re.findall(r"([-+]?[\d.]+(?:e[-+]\d+)?) ?(\w\(k-1\)|)", re.split("=|add", line)[1])
        return sum(
            float(factor) * {"": 1, "y(k-1)": y, "u(k-1)": u}[name] for factor, name in terms
        )

    def step(text, *past):
        always, *lines = text.strip().splitlines()
        output = total(always, *past)
        for premise, *rules in np.reshape(lines, (-1, 4)):
            sets = np.array([re.search(r"gauss\((.*), (.*?)\)", r).groups() for r in rules], float)
            weights = np.exp(-0.5 * ((total(premise, *past) - sets[:, 0]) / sets[:, 1]) ** 2)
            output += np.average([total(rule, *past) for rule in rules], weights=weights)
        return output

    parts = re.split(r"weight (.*):", model.rules())
    members = zip(parts[1::2], parts[2::2], strict=True) if parts[1:] else [(1, parts[0])]
    runs = [(float(w), reduce(partial(step, text), U[:99], 1.0)) for w, text in members]
    scale = float(found[1]) if (found := re.search(r"divided by (\S+)", parts[0])) else 1
    last = brentq(
        lambda mean: sum(w * (y - mean) / (abs(y - mean) + scale) for w, y in runs), -9, 9
    )
    assert last == pytest.approx(model.simulate(U[:100], [1.0])[-1], abs=1e-5)


def test_the_default_finds_a_curve_between_two_filters():
    y = lfilter([0.4], [1, -0.6], np.abs(lfilter([0, 0.5], [1, -0.7], U)))
    noisy = y + np.random.default_rng(1).normal(0, 0.02, len(y))
    model = NARX().fit(U[:250], noisy[:250])
    assert rmse(model, U[250:], y[250:]) < 0.1 * y.std()
    assert model.validation_["weight"].sum() == pytest.approx(1)


def test_a_polynomial_far_outside_its_training_range_stays_bounded():
    y = np.zeros(len(U))
    for k in range(1, len(U)):
        y[k] = 0.6 * y[k - 1] - 0.1 * y[k - 1] ** 3 + 0.5 * U[k - 1]
    model = NARX("polynomial", **FIRST_ORDER).fit(U, y)
    assert rmse(model, U, y) < 1e-3
    assert np.abs(model.simulate(20 * U, [0.0])).max() < 3 * 20 * np.abs(y).max()


@pytest.mark.parametrize("regressor", ["best", LinearRegression()], ids=str)
def test_a_series_with_no_input_is_forecast(regressor):
    y = 5 + np.sin(0.3 * np.arange(260))
    NARX(regressor).fit(None, y[:200]).save("model.json")
    model = NARX.load("model.json")
    np.testing.assert_allclose(model.simulate(None, y[:200], steps=60), y, atol=1e-4)
    with pytest.raises(InputError, match="count of `steps`"):
        model.simulate(None, y)
    with pytest.raises(InputError, match="the model has 0"):
        model.simulate(U, y)


def test_a_chaotic_series_is_followed_for_some_steps():
    y = np.array(list(accumulate(range(209), lambda y, _: 3.9 * y * (1 - y), initial=0.3)))
    model = NARX().fit(None, y[:200])
    np.testing.assert_allclose(model.simulate(None, y[:200], steps=5), y[:205], atol=0.02)
    assert "y(k-1)" in model.rules()


@pytest.mark.parametrize(
    "regressor",
    [
        "best",
        "polynomial",
        "wiener-hammerstein",
        LinearRegression(),
        ANFIS(max_iter=3),
        FIS(epochs=20),
        MLP(epochs=20),
    ],
    ids=str,
)
def test_a_saved_model_runs_alike(regressor):
    model = NARX(regressor, **FIRST_ORDER).fit(U[:120], CURVED[:120])
    model.save("model.json")
    loaded = NARX.load("model.json")
    np.testing.assert_array_equal(loaded.simulate(U, [1.0]), model.simulate(U, [1.0]))
    assert loaded.rules() == model.rules()


def test_only_known_classes_are_saved_or_loaded(tmp_path):
    tree = NARX(DecisionTreeRegressor(), **FIRST_ORDER).fit(U[:40], CURVED[:40])
    with pytest.raises(InputError, match="cannot be saved"):
        tree.save("model.json")
    text = NARX("linear").fit(U[:40], LINEAR[:40]).to_json()
    for bad in (text.replace("Sugeno", "Path"), text[:200], "[]", "{}", "1"):
        (tmp_path / "bad.json").write_text(bad)
        with pytest.raises(InputError, match="damaged"):
            NARX.load(tmp_path / "bad.json")


def test_divergence_raises():
    y = lfilter([0, 1], [1, -1.05], U)
    model = NARX(LinearRegression(), **FIRST_ORDER).fit(U[:60], y[:60])
    with pytest.raises(FloatingPointError, match="diverged at sample"):
        model.simulate(U, y[:1])


@pytest.mark.parametrize(
    ("u", "y", "message"),
    [
        (U, CURVED[1:], "but y has 399"),
        (U[:10], CURVED[:10], "30 samples or more"),
        (U, np.r_[CURVED[1:], np.nan], "sample 399"),
        (U, np.c_[U, U], "a model for each"),
    ],
)
def test_bad_data_is_refused(u, y, message):
    with pytest.raises(InputError, match=message):
        NARX().fit(u, y)


def test_on_a_long_record_a_regressor_tries_its_lags_with_and_without_dead_time():
    u = np.random.default_rng(0).normal(size=3100)
    y = lfilter([0] * 9 + [1], [1, -0.5], np.tanh(u))
    tried = NARX(LinearRegression()).fit(u, y).validation_
    none, late = sorted(set(tried.query("outputs == 6 and inputs == 7")["delays"]))
    assert none == (0,)
    assert late[0] <= 9 < late[0] + 7
