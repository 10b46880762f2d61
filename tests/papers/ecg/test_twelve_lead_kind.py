"""The kind `twelve-lead`, against scikit-learn and on made-up ECGs."""

import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

import ecgbench
from ecgbench.datasets.fetching import folder_of
from ecgbench.datasets.records import open_record
from ecgbench.datasets.resting import ECG_TABLE
from ecgbench.datasets.synthetic_resting import resting_ecg
from ecgbench.ecg.twelve_lead.codes import SUPERCLASSES
from ecgbench.errors import InputError
from ecgbench.home import PACKAGE
from ecgbench.papers.ecg.evaluation.diagnosis_baselines import linear
from ecgbench.papers.ecg.evaluation.twelve_lead import judge, macro_auc, read_twelve, score
from ecgbench.papers.ecg.methods import DIAGNOSERS
from ecgbench.papers.ecg.twelve_lead import TwelveLead

OWN = {"dataset": {"path": "own", "part": "test"}, "training": {"path": "own", "part": "training"}}
PAGE = PACKAGE.parent / "docs/own-methods.md"


@pytest.fixture(autouse=True)
def no_figures(monkeypatch):
    """They would take most of these tests' time, and the demo draws them."""
    monkeypatch.setattr(TwelveLead, "figures", lambda self, run: iter(()))


@pytest.fixture
def own():
    return Path(shutil.copytree(folder_of("synthetic-resting"), "own"))


def run(**settings):
    section = PAGE.read_text("utf-8").split("## Diagnosers")[1]
    Path("mine.py").write_text(section.split("```python")[1].split("```")[0])
    return ecgbench.run("demo/twelve-lead", plugins=["mine.py"], settings=settings, jobs=1)


def test_pseudo_values_give_the_macro_auc_and_its_jackknife_error_over_people():
    rng = np.random.default_rng(0)
    people = np.repeat(np.arange(100), rng.integers(1, 4, 100))
    labels = (rng.random((100, 3)) < [0.2, 0.4, 0.5])[people]
    scores = (labels + rng.normal(size=(100, 3))[people] + rng.normal(0, 0.3, labels.shape)).round()
    values = macro_auc(pd.DataFrame(labels, people), pd.DataFrame(scores, people))
    assert values.mean() == pytest.approx(roc_auc_score(labels, scores))
    left_out = [roc_auc_score(labels[people != p], scores[people != p]) for p in range(100)]
    assert values.sem() == pytest.approx(np.sqrt(99 * np.var(left_out)), rel=0.05)


def test_ecgs_without_a_diagnosis_and_refusals_are_counted_as_the_notes_say():
    zeros = dict.fromkeys(SUPERCLASSES, 0.0)
    answers = [zeros | {"NORM": 0.9}, zeros | {"NORM": 0.6, "MI": 0.3}, zeros | {"NORM": 1}, {}]
    codes = [["NORM", "SR"], ["MI", "IMI"], ["PACE"], ["NORM"]]
    samples = judge(answers, codes, [7, 7, 8, 9])["samples"].set_index("person")
    assert samples[["tp", "fn", "tn", "fp", "refused"]].sum().tolist() == [0, 1, 1, 1, 1]
    assert samples["superclasses"].mean() == pytest.approx((0.5 + 1) / 2)
    assert samples["superclasses"].isna().tolist() == [False, True, False]
    assert "statements" not in samples  # the method gave no IMI


def test_a_method_that_learns_is_scored_beside_the_others_on_a_folder(own):
    metrics = run(methods=["commonest", "forest", "best"], **OWN).metrics
    values = metrics.set_index(["method", "metric"])["value"]
    assert values["commonest"][["superclasses", "accuracy"]].tolist() == [0.5, 100 * 5 / 8]
    assert values["forest", "superclasses"] > 0.7
    assert values["best", "superclasses"] > 0.9
    assert set(metrics["n"]) <= {24, 15, 9}  # all people, the abnormal and the normal


def test_only_a_row_that_learns_reads_the_training_ecgs_and_never_of_a_tested_person(own):
    pd.read_csv(own / ECG_TABLE).assign(patient_id=[*range(1, 48), 1]).to_csv(own / ECG_TABLE)
    with pytest.raises(InputError, match="person 1 has ECGs in both"):
        run(methods=["forest"], **OWN)
    (own / "resting48.csv").unlink()
    assert len(run(methods=["commonest"], **OWN).samples) == 24


def test_leads_are_found_by_name_and_four_are_derived(own):
    table = pd.read_csv(own / "resting1.csv")
    table.iloc[:, ::-1].drop(columns=["III", "aVR", "aVL", "aVF"]).rename(columns=str.lower).to_csv(
        own / "eight.csv", index=False
    )
    table.drop(columns="V4").to_csv(own / "eleven.csv", index=False)
    np.testing.assert_allclose(
        read_twelve(open_record("own", "eight", None)), resting_ecg(), atol=2e-3
    )
    with pytest.raises(InputError, match="has no lead called V4"):
        read_twelve(open_record("own", "eleven", None))


@pytest.mark.parametrize(
    ("answer", "message"),
    [([0.5], "a dict or a Series"), ({"AFIBB": 1}, "AFIB"), ({"SR": np.nan}, "from 0 to 1")],
)
def test_a_wrong_answer_is_refused(monkeypatch, answer, message):
    method = DIAGNOSERS.choose({"commonest": None})["commonest"]
    monkeypatch.setattr(type(method), "build", lambda *_: lambda signal, fs: answer)
    with pytest.raises(InputError, match=message):
        score([open_record("synthetic-resting", "resting1", None)], [["SR"]], [1], method, 0)


@pytest.mark.parametrize("code", ["SBRAD", "STACH", "1AVB", "CLBBB", "LVH"])
def test_the_regression_sees_what_is_measured(code):
    assert linear(resting_ecg([code]), 100)[code] > 10 * linear(resting_ecg(), 100)[code]
