"""The paper's protocol: single beats, split at random (Tables 1 and 3 to 8)."""

import time
from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import StratifiedKFold

from ecgbench.datasets.subjects import Subject
from ecgbench.learners.svm_validation import Validation
from ecgbench.papers.identity.recogniser import Recogniser, fit, split_beats
from ecgbench.runner.cells import Tables, stream
from ecgbench.types import Floats, Ints

SETTLED = 0.001  # a search this close to its final accuracy has settled
FOLDS = 3


def _by_subject(confusion: Ints) -> Floats:
    return 100 * confusion.diagonal() / confusion.sum(axis=1)


def score(people: list[Subject], recogniser: Recogniser, folds: bool, **sampling: Any) -> Tables:
    """One split. With `folds`, each fold is a split of its own, and has a row."""
    data = split_beats(people, recogniser, **sampling)
    seed = int(stream(sampling["seed"], sampling["split"]).integers(2**31))
    parts = (
        StratifiedKFold(FOLDS, shuffle=True, random_state=seed).split(data.X, data.y)
        if folds
        else [(data.train, data.test)]
    )
    confusions = np.zeros((FOLDS if folds else 1, len(people), len(people)), int)
    start = time.perf_counter()
    for confusion, (train, test) in zip(confusions, parts, strict=True):
        shuffled = np.random.default_rng(seed).permutation(train) if folds else train
        model = fit(recogniser, data._replace(train=shuffled, test=test), seed)
        answers = recogniser.classifier.expect(model.predict(data.X[test]), test.shape)
        np.add.at(confusion, (data.y[test], answers.astype(int)), 1)
    rows = [
        {"split": len(confusions) * sampling["split"] + fold, "accuracy": _by_subject(own).mean()}
        for fold, own in enumerate(confusions)
    ]
    row, confusion = rows[-1], confusions.sum(axis=0)
    row["best_subject"] = _by_subject(confusion).max()
    row["worst_subject"] = _by_subject(confusion).min()
    row["seconds"] = time.perf_counter() - start
    true, predicted = np.nonzero(confusion)
    names = np.array([person.name for person in people])
    tables: dict[str, Any] = {
        "confusion": {
            "true": names[true],
            "named": names[predicted],
            "beats": confusion[true, predicted],
        }
    }
    search = model[-1]
    if hasattr(search, "c_"):
        row |= {"c": search.c_, "g": search.g_}
    if hasattr(search, "history_"):
        row["iterations"] = np.argmax(search.history_ >= search.history_[-1] - SETTLED)
        row["last_gain"] = search.history_.argmax()
        tables["searches"] = {
            "iteration": np.arange(len(search.history_)),
            "error": 100 * (1 - search.history_),
        }
    return {"samples": rows, **tables}


def score_groups(groups: list[list[Subject]], **arguments: Any) -> Tables:
    """`score` within each group of people: the mean of each number, but the median c and g."""
    results = [score(people, **arguments) for people in groups]
    rows = pd.DataFrame([row for result in results for row in result["samples"]])
    how = {name: "median" if name in ("c", "g") else "mean" for name in rows if name != "split"}
    return {
        "samples": rows.groupby("split", as_index=False).agg(how),
        "confusion": pd.concat([pd.DataFrame(result["confusion"]) for result in results]),
    }


def score_grid(
    people: list[Subject], recogniser: Recogniser, cs: list[float], gs: list[float], **sampling: Any
) -> Tables:
    """A row for each c, g and fold of the training part."""
    X, y, train, _ = split_beats(people, recogniser, **sampling)
    model = recogniser.pipeline(0)
    scaled = X[train] if recogniser.shapes else model[:-1].fit_transform(X[train])
    validation = Validation(scaled, y[train], model[-1].cv, model[-1].kernel)
    accuracies = validation.grid(cs, gs)
    first_split = len(validation.folds) * sampling["split"]
    rows = [
        {"c": cs[i], "g": gs[j], "split": first_split + fold, "accuracy": 100 * accuracy}
        for (i, j, fold), accuracy in np.ndenumerate(accuracies)
    ]
    return {"samples": rows}
