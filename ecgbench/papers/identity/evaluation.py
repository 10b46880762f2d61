"""The paper's protocol: single beats, split at random (Tables 1 and 3 to 8)."""

import time
from itertools import product
from typing import Any

import numpy as np
from sklearn.model_selection import StratifiedKFold

from ecgbench.datasets.subjects import Subject
from ecgbench.learners.svm_search import Validation
from ecgbench.papers.identity.recogniser import Recogniser, fit, split_beats
from ecgbench.runner.cells import Tables, stream

SETTLED = 0.001  # a search this close to its final accuracy has converged


def score(people: list[Subject], recogniser: Recogniser, folds: bool, **sampling: Any) -> Tables:
    data = split_beats(people, recogniser, **sampling)
    seed = int(stream(sampling["seed"], sampling["split"]).integers(2**31))
    parts = (
        StratifiedKFold(3, shuffle=True, random_state=seed).split(data.X, data.y)
        if folds
        else [data[2:]]
    )
    confusion, start = np.zeros((len(people),) * 2, int), time.perf_counter()
    for train, test in parts:
        shuffled = train if not folds else np.random.default_rng(seed).permutation(train)
        model = fit(recogniser, data._replace(train=shuffled, test=test), seed)
        named = recogniser.classifier.expect(model.predict(data.X[test]), test.shape)
        np.add.at(confusion, (data.y[test], named.astype(int)), 1)
    each = 100 * confusion.diagonal() / confusion.sum(axis=1)
    row = {"accuracy": each.mean(), "best_subject": each.max(), "worst_subject": each.min()}
    row["seconds"] = time.perf_counter() - start
    true, predicted = np.nonzero(confusion)
    names = np.array([person.name for person in people])
    tables = {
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
        tables["searches"] = {
            "iteration": np.arange(len(search.history_)),
            "error": 100 * (1 - search.history_),
        }
    return {"samples": [row], **tables}


def score_grid(
    people: list[Subject], recogniser: Recogniser, cs: list[float], gs: list[float], **sampling: Any
) -> Tables:
    X, y, train, _ = split_beats(people, recogniser, **sampling)
    model = recogniser.pipeline(0)
    scaled = X[train] if recogniser.shapes else model[:-1].fit_transform(X[train])
    validation = Validation(scaled, y[train], model[-1].cv, model[-1].kernel)
    return {
        "samples": [
            {"c": c, "g": g, "accuracy": 100 * validation.accuracy(c, g)}
            for c, g in product(cs, gs)
        ]
    }
