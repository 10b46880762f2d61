import re

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from ecgbench.report.claims import Judge
from ecgbench.report.effects import holm, paired_effect
from ecgbench.report.spec import Claim
from ecgbench.report.statistics import SHARE, mean, median

LOSS, MEDIAN = mean("loss", "Loss", "lower"), median("loss", "Loss", "lower")
NOISE = np.random.default_rng(0).normal(size=(3, 400))


def judged(order, margin=0, metric=LOSS, **losses):
    frames = (
        pd.DataFrame({"method": m, "loss": v}).reset_index(names="trial") for m, v in losses.items()
    )
    claim = Claim(claim="", metric="loss", order=order, margin=margin)
    return Judge(pd.concat(frames), [metric], "trial").judge([claim], "paper")[0].iloc[0]


def test_the_effect_of_a_mean_is_the_paired_t_tests():
    a, b = NOISE[0], NOISE[0] + 0.1 * NOISE[1] + 0.01
    oracle = stats.ttest_rel(b, a)
    expected = [np.mean(b - a), *oracle.confidence_interval(), oracle.pvalue, 400]
    assert paired_effect(LOSS, a[:, None], b[:, None]) == pytest.approx(expected)
    signs = stats.binomtest(np.sum(b > a), 400).pvalue
    assert paired_effect(MEDIAN, a[:, None], b[:, None]).p_value == pytest.approx(signs)


def test_holm_on_a_worked_example():
    adjusted = holm(np.array([0.01, 0.04, np.nan, 0.03, 0.005]))
    np.testing.assert_allclose(adjusted, [0.03, 0.06, np.nan, 0.06, 0.02])


@pytest.mark.parametrize(
    ("order", "margin", "verdict", "effect"),
    [
        ("ab", 0, "holds", 0.05),
        ("ba", 0, "reversed", -0.05),
        ("ba", 0.1, "equivalent", -0.05),
        ("ab", "1%", "equivalent", 0.05),
        ("ab", "0.1%", "holds", 0.05),
        ("abc", 0, "holds", 0.05),
        ("abc", 0.1, "equivalent", 0.05),
        ("acb", 0.1, "reversed", -0.95),
        ("abz", 0, "undecided", np.nan),
    ],
)
def test_verdicts_and_the_weakest_pair(order, margin, verdict, effect):
    a = 10 + NOISE[0]
    row = judged(list(order), margin, a=a, b=a + 0.05 + 0.01 * NOISE[1], c=a + 1 + 0.01 * NOISE[2])
    assert (row["verdict"], row["source"]) == (verdict, "paper")
    assert row["effect"] == pytest.approx(effect, abs=0.002, nan_ok=True)


def test_an_undecided_claim_says_why_and_how_many_units_would_do():
    gains = 0.2 + stats.zscore(NOISE[0, :20], ddof=1)
    evidence = judged(["a", "b"], a=np.zeros(20), b=gains)["evidence"]
    assert "the interval allows either order" in evidence
    needed = int(re.search(r"about (\d+) trials", evidence)[1])
    assert needed == pytest.approx(199, rel=0.05)  # Cohen's table, d = 0.2 at 80% power
    assert "4 trials are too few" in judged(["a", "b"], a=np.zeros(4), b=9 + gains[:4])["evidence"]


def test_a_diverged_run_loses():
    assert judged(["a", "b"], a=NOISE[0, :9], b=np.full(9, np.inf))["verdict"] == "holds"


DRAWS = {
    "normal": (LOSS, lambda rng, n, gap: rng.normal([0, gap], 1, (n, 2)), 1.0),
    "skewed": (LOSS, lambda rng, n, gap: rng.lognormal(size=(n, 2)) + np.array([0, gap]), 2.0),
    "median": (MEDIAN, lambda rng, n, gap: rng.standard_t(2, (n, 2)) + np.array([0, gap]), 2.0),
    "rare": (
        LOSS._replace(bounds=SHARE),
        lambda rng, n, gap: 1.0 * (rng.random((n, 2)) < [0.02, 0.02 + gap]),
        0.05,
    ),
}


@pytest.mark.parametrize("data", DRAWS)
@pytest.mark.parametrize("n", [6, 20, 100])
def test_false_holds_and_false_equivalent_are_at_most_five_percent(data, n):
    """With no true difference, and with a true difference as large as the margin."""
    (metric, draw, margin), rng = DRAWS[data], np.random.default_rng(n)

    def effects(gap):
        return [paired_effect(metric, *draw(rng, n, gap).T[:, :, None]) for _ in range(1000)]

    assert np.mean([e.p_value < 0.05 and e.size > 0 for e in effects(0)]) <= 0.05
    assert np.mean([-margin <= e.low and e.high <= margin for e in effects(margin)]) <= 0.05
