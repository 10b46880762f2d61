"""AAMI beat classes on patients that no model has seen."""

from collections.abc import Callable
from itertools import product
from typing import Any, Literal

import numpy as np
import pandas as pd
from pydantic import Field
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from ecgbench.datasets.annotations import AAMI, beats_of
from ecgbench.datasets.records import Record
from ecgbench.ecg import denoise, detect_beats
from ecgbench.ecg.beat_features import beat_features
from ecgbench.ecg.classification import CLASSES
from ecgbench.ecg.matching import match_beats
from ecgbench.ecg.preprocessing import interpolate_gaps
from ecgbench.errors import InputError
from ecgbench.papers.ecg.noise import with_noise
from ecgbench.runner.cells import Tables, stream
from ecgbench.runner.methods import Method
from ecgbench.schema import Section
from ecgbench.types import Floats, Ints

MISSED = "none"  # the prediction for a missed beat, and the true class of a false detection


class Input(Section):
    """What a row does to the signal first. These keys sit beside the classifier's own."""

    beats: Literal["annotated", "detected"] = "annotated"
    noise_db: float | None = Field(None, ge=-30, le=60)
    denoised: bool = False


def always_normal(signal: Floats, fs: float, beats: Ints) -> np.ndarray:
    return np.full(len(beats), "N")


def _annotated(record: Record) -> tuple[Ints, np.ndarray]:
    """Every beat, with "" for those of no AAMI class here: paced and unclassifiable ones."""
    samples, symbols, _ = beats_of(record)
    return samples, np.array([AAMI.get(symbol, "") for symbol in symbols], "U4")


def _trained(estimator: Any, records: list[Record]) -> Callable[[Floats, float, Ints], np.ndarray]:
    """A scikit-learn classifier, fitted to the features that our own model uses."""

    def features(signal: Floats, fs: float, beats: Ints) -> Floats:
        return beat_features(interpolate_gaps(signal, fs)[0], fs, beats).astype(float)

    marked = [(record, *_annotated(record)) for record in records]
    X = np.vstack([features(*record.read(), beats) for record, beats, _ in marked if len(beats)])
    y = np.concatenate([classes for _, _, classes in marked])
    model = make_pipeline(StandardScaler(), estimator).fit(X[y != ""], y[y != ""])
    return lambda signal, fs, beats: model.predict(features(signal, fs, beats))


def _judge(
    record: Record, method: Method, classify: Any, given: Input, sources: list[Record], seed: int
) -> pd.DataFrame:
    (signal, fs), (marks, true) = record.read(), _annotated(record)
    if given.noise_db is not None:
        signal = with_noise(
            interpolate_gaps(signal, fs)[0],
            fs,
            sources,
            "mixed",
            given.noise_db,
            stream(seed, record.name),
        )
    if given.denoised:
        signal = denoise(signal, fs)
    beats = marks if given.beats == "annotated" else detect_beats(signal, fs)
    predicted = np.asarray(classify(signal, fs, beats) if len(beats) else [], str)
    if predicted.shape != beats.shape or not np.isin(predicted, CLASSES).all():
        raise InputError(
            f"'{method.name}' must return N, S, V or F for each of the {len(beats)} beats"
        )
    partners = match_beats(marks, beats, fs)
    false = np.delete(predicted, partners[partners >= 0])
    pairs = pd.DataFrame(
        {
            "true": [*true, *[MISSED] * len(false)],
            "predicted": [*np.r_[predicted, [MISSED]][partners], *false],
        }
    )
    return (
        pairs[pairs["true"] != ""]
        .value_counts()
        .reset_index(name="beats")
        .assign(record=record.name)
    )


def score(records: list[Record], training: list[Record], method: Method, **rest: Any) -> Tables:
    classify = method.build(rest["seed"])
    if training:
        classify = _trained(classify, training)
    confusions, rows = [_judge(record, method, classify, **rest) for record in records], []
    for record, pairs in zip(records, confusions, strict=True):
        correct = pairs["true"] == pairs["predicted"]
        counts = {
            "tp": pairs[correct].groupby("true")["beats"].sum(),
            "fn": pairs[~correct].groupby("true")["beats"].sum(),
            "fp": pairs[~correct].groupby("predicted")["beats"].sum(),
        }
        row = {"record": record.name, "correct": counts["tp"].sum(), "wrong": counts["fn"].sum()}
        for name, (kind, count) in product(CLASSES, counts.items()):
            row[f"{kind}_{name.lower()}"] = count.get(name, 0)
        rows.append(row)
    return {"samples": rows, "confusion": pd.concat(confusions)}
