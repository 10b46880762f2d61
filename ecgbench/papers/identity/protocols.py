"""Recognisers under the paper's protocol, and under harder and fairer ones."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline

from ecgbench import Method, Tables
from ecgbench.datasets.records import Record
from ecgbench.datasets.subjects import Subject
from ecgbench.ecg.biometrics.templates import margins
from ecgbench.errors import InputError
from ecgbench.learners.verification import equal_error_rate
from ecgbench.papers.identity.recogniser import Recogniser, fit, split_beats
from ecgbench.types import Floats, Ints

FALSE_ACCEPTS = np.geomspace(1e-4, 1, 49)  # where ROC curves are stored
SVM_BEATS = 105  # per person for a search: as many as the paper trains on
ENROLMENT = ""  # in place of a protocol, for a piece to enrol on


class Piece(NamedTuple):
    """A stretch of one person's recording."""

    person: str
    protocol: str
    record: Record
    start: float = 0
    stop: float | None = None


def _beat_scores(model: Pipeline, X: Floats) -> Floats:
    """Return scores as (beats, people), from whichever method the classifier has."""
    if hasattr(model, "predict_proba"):
        return model.predict_proba(X)
    if not hasattr(model, "decision_function"):
        return (model.predict(X)[:, None] == model.classes_).astype(float)
    values = model.decision_function(X)
    return np.c_[-values, values] if values.ndim == 1 else values


def _score_people(
    protocol: str, names: list[str], truth: Ints, scores: Floats, beat_hits: pd.Series
) -> Tables:
    """Return each person's accuracy and equal error rate, and the ROC curve."""
    correct = (scores.argmax(axis=1) == truth) & np.isfinite(scores).any(axis=1)
    rates = equal_error_rate(np.nan_to_num(margins(scores), neginf=-1e9), truth)
    people = 100 * pd.DataFrame({"accuracy": correct, "eer": rates.per_probe}).groupby(truth).mean()
    people["one_beat_accuracy"] = 100 * beat_hits
    roc = {
        "false_accepts": 100 * FALSE_ACCEPTS,
        "value": 100 * np.interp(FALSE_ACCEPTS, rates.false_accept_rates, rates.true_accept_rates),
    }
    return {
        "samples": people.assign(protocol=protocol, person=np.array(names)[people.index]),
        "roc": pd.DataFrame(roc).assign(protocol=protocol),
    }


def labels_of(pieces: list[Piece]) -> tuple[list[str], Ints, np.ndarray]:
    """Return the people's names, and each piece's index into them and protocol."""
    names = list(dict.fromkeys(piece.person for piece in pieces))
    people = np.array([names.index(piece.person) for piece in pieces])
    return names, people, np.array([piece.protocol for piece in pieces])


def _test_protocols(pieces: list[Piece]) -> list[str]:
    return list(dict.fromkeys(piece.protocol for piece in pieces if piece.protocol != ENROLMENT))


def _concatenate(results: list[Tables]) -> Tables:
    return {name: pd.concat([result[name] for result in results]) for name in results[0]}


def on_single_beats(
    people: list[Subject], recogniser: Recogniser, splits: int, **sampling: Any
) -> Tables:
    """Score the paper's protocol, pooled over the first `splits` splits."""
    scores, labels = [], []
    for split in range(splits):
        data = split_beats(people, recogniser, split=split, **sampling)
        scores.append(_beat_scores(fit(recogniser, data, sampling["seed"]), data.X[data.test]))
        labels.append(data.y[data.test])
    values, truth = np.vstack(scores), np.concatenate(labels)
    hits = pd.Series(values.argmax(axis=1) == truth).groupby(truth).mean()
    return _score_people("paper", [person.name for person in people], truth, values, hits)


def on_recordings(pieces: list[Piece], recogniser: Recogniser, seed: int) -> Tables:
    """Enrol on some pieces, and name the person in each of the others."""
    names, people, protocols = labels_of(pieces)
    signals = [piece.record.read(piece.start, piece.stop) for piece in pieces]
    beats = [recogniser.features(*signal) for signal in signals]
    enrolled = [
        np.vstack([beats[i] for i in np.flatnonzero((people == p) & (protocols == ENROLMENT))])
        for p in range(len(names))
    ]
    if short := [name for name, own in zip(names, enrolled, strict=True) if len(own) < 3]:
        raise InputError(f"fewer than 3 usable beats to enrol subject {', '.join(short)}")
    if recogniser.classifier.traits["searches"]:
        enrolled = [
            own[np.unique(np.linspace(0, len(own) - 1, SVM_BEATS).astype(int))] for own in enrolled
        ]
    labels = np.repeat(np.arange(len(names)), list(map(len, enrolled)))
    model = recogniser.pipeline(seed).fit(np.vstack(enrolled), labels)

    pooled = getattr(model[-1], "recording_scores", None)  # better than a mean over beats
    results = []
    for protocol in _test_protocols(pieces):
        probes = np.flatnonzero(protocols == protocol)
        values, hits = np.full((len(probes), len(names)), -np.inf), np.zeros(len(probes))
        for row, i in enumerate(probes):
            if len(beats[i]):
                single = _beat_scores(model, beats[i])
                hits[row] = np.mean(single.argmax(axis=1) == people[i])
                values[row] = pooled(beats[i]) if pooled else single.mean(axis=0)
        truth = people[probes]
        scored = _score_people(
            protocol, names, truth, values, pd.Series(hits).groupby(truth).mean()
        )
        scored["samples"]["enrolled_beats"] = np.bincount(labels)[np.unique(truth)]
        results.append(scored)
    return _concatenate(results)


def at_their_rate(method: Method, pieces: list[Piece]) -> Method:
    """Give a recogniser the pieces' sampling rate, if it takes one."""
    if len(rates := {piece.record.fs for piece in pieces}) > 1:
        raise InputError(f"a recogniser takes one sampling rate, but there are {sorted(rates)}")
    if method.takes("fs"):
        return replace(method, parameters=method.parameters | {"fs": rates.pop()})
    return method


def on_whole_recordings(pieces: list[Piece], recogniser: Recogniser, seed: int) -> Tables:
    """Score as `on_recordings` does, for a method that takes signals in place of beats."""
    names, people, protocols = labels_of(pieces)
    method = at_their_rate(recogniser.classifier, pieces)

    def signals(protocol: str) -> list[Floats]:
        return [p.record.read(p.start, p.stop).values for p in pieces if p.protocol == protocol]

    model, results = method.build(seed), []
    model.fit(signals(ENROLMENT), people[protocols == ENROLMENT].tolist())
    for protocol in _test_protocols(pieces):
        truth = people[protocols == protocol]
        scores = method.expect(model.decision_function(signals(protocol)), (len(truth), len(names)))
        results.append(_score_people(protocol, names, truth, scores, pd.Series(dtype=float)))
    return _concatenate(results)


def by_day(people: list[Subject]) -> list[Piece]:
    """Enrol each person on the first recording, and test on the others."""
    pieces: list[Piece] = []
    for name, recordings, days in people:
        if not name or not all(days):
            raise InputError(
                f"{recordings[0].title}: `days` needs a folder for each person and a date in each"
                " header, or a `people` table with a `day` column"
            )
        pieces.append(Piece(name, ENROLMENT, recordings[0]))
        for day, recording in zip(days[1:], recordings[1:], strict=True):
            pieces.append(Piece(name, "same-day" if day == days[0] else "other-day", recording))
    return pieces
