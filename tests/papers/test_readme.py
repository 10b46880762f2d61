"""The numbers and verdicts in the README are those of the committed results."""

import numpy as np
from quoted import committed, missing, row, value

from ecgbench.report.pages import nearness
from ecgbench.report.pages.statements import statements


def matched(name):
    marks = nearness.counted(nearness.marked(committed(name)))["_mark"]
    return f"{(marks == nearness.NEAR).sum()} of {len(marks)} values"


def with_interval(name, **where):
    return "{value:.0f}% [{ci_low:.0f}, {ci_high:.0f}]".format_map(row(name, **where))


def test_the_papers():
    plain, dbn = (value("alpha-beta/table3", method=m, metric="rmse") for m in ("sensor", "dbn"))
    where = {"setting": "split in time", "method": "printed svm", "metric": "accuracy"}
    in_time = row("identity/table5", "withheld_values.csv", **where)["value"]
    gain = row("identity/table5", "pairs.csv", second="svm-3 after thresholds")["effect"]
    assert not missing(
        "README.md",
        f"Its filter gives {gain:.1f} points",
        f"{matched('table2')} within a factor of 2",
        f"we get {plain:.1f} to {dbn:.1f} °C",
        f"{matched('anfis/table2')} comes within 25%",
        f"{value('identity/table5', method='ipso-svm', metric='accuracy'):.1f}% with beats split",
        f"{in_time:.1f}% with a split in time",
    )


def test_the_claims_that_it_upholds():
    runs = [committed(name) for name in ("table2", "alpha-beta/table3", "anfis/table2")]
    upheld = {each.claim for each in statements(runs) if each.verdict == "holds"}
    assert upheld >= {
        "OIUKF beats the UKF.",
        "The UKF beats the EKF.",
        "The DBN is the best learner.",
        "ANFIS has the lowest MSE.",
        "ANFIS needs the fewest iterations.",
    }


def test_our_own_methods():
    errors = committed("anfis/table2").samples.pivot(index=["system", "seed"], columns="method")
    ratios = errors["test_mse"]["anfis"] / errors["test_mse"]["anfis lm"]
    gains = [np.nanmedian(ratios[system]) for system in ("system1", "system2", "ecg")]
    days = {"protocol": "other-day", "metric": "accuracy"}
    found, true = (
        value("ecg/beat-detection", method="best", half="other", metric=metric)
        for metric in ("sensitivity", "predictivity")
    )
    failure = {"task": "failure", "metric": "accuracy"}
    assert not missing(
        "README.md",
        f"RMS error of {value('alpha-beta/table3', method='best', metric='rmse'):.1f} °C",
        "{:.1f}, {:.1f} and {:.1f} times".format(*gains),
        f"{with_interval('identity/protocols', method='best', **days)} on another day",
        f"method has {with_interval('identity/protocols', method='ipso-svm', **days)}",
        f"finds {found:.2f}% of the beats, and {true:.2f}% of",
        f"{with_interval('ecg/heart-failure', method='best', **failure)} of 83 people",
        f"alone scores {value('ecg/heart-failure', method='sdnn', **failure):.0f}%",
    )


def test_twelve_leads():
    auc = row("ecg/twelve-lead", method="best", metric="superclasses")
    assert not missing(
        "README.md",
        "AUC of {value:.3f} [{ci_low:.3f}, {ci_high:.3f}]".format_map(auc),
        f"right in {with_interval('ecg/twelve-lead', method='best', metric='accuracy')}",
    )
