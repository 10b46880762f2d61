"""AAMI beat classes on patients that no model has seen."""

import inspect
from collections.abc import Callable, Iterator
from typing import Any, Literal

import numpy as np
import pandas as pd
from pydantic import Field
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from ecgbench.datasets.annotations import AAMI, DS1, beats_of
from ecgbench.datasets.records import Record
from ecgbench.ecg import denoise, detect_beats
from ecgbench.ecg.beat_features import beat_features
from ecgbench.ecg.classification import CLASSES
from ecgbench.ecg.matching import match_beats
from ecgbench.ecg.signals import bridged
from ecgbench.errors import InputError
from ecgbench.experiments._noise import Source, noise_records, with_noise
from ecgbench.experiments._recordings import COLOURS, OnRecordings, Recordings, refuse_seen
from ecgbench.report.figures import Plot, heat_map, panels, scores
from ecgbench.report.statistics import pooled
from ecgbench.report.stored import Run
from ecgbench.runner.cells import Cell, Tables, stream
from ecgbench.runner.methods import Method, Role
from ecgbench.schema import Section
from ecgbench.types import Floats, Ints

CLASSIFIERS = Role(
    "classifier",
    {
        "always-n": f"{__name__}:always_normal",
        "linear": "sklearn.linear_model:LogisticRegression",
        "best": "ecgbench.ecg.classification:classify_beats",
    },
    scikit_learn="classifier",
)
MISSED = "none"  # said of a beat that was not detected, and true of a false detection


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
        return beat_features(bridged(signal, fs)[0], fs, beats).astype(float)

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
            bridged(signal, fs)[0], fs, sources, "mixed", given.noise_db, stream(seed, record.name)
        )
    if given.denoised:
        signal = denoise(signal, fs)
    beats = marks if given.beats == "annotated" else detect_beats(signal, fs)
    said = np.asarray(classify(signal, fs, beats) if len(beats) else [], str)
    if said.shape != beats.shape or not np.isin(said, CLASSES).all():
        raise InputError(
            f"'{method.name}' must return N, S, V or F for each of the {len(beats)} beats"
        )
    partners = match_beats(marks, beats, fs)
    false = np.delete(said, partners[partners >= 0])
    pairs = pd.DataFrame(
        {
            "true": [*true, *[MISSED] * len(false)],
            "said": [*np.r_[said, [MISSED]][partners], *false],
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
        true, said = (pairs.groupby(side)["beats"].sum() for side in ("true", "said"))
        right = pairs[pairs["true"] == pairs["said"]].set_index("true")["beats"]
        row = {"record": record.name, "right": right.sum(), "beats": pairs["beats"].sum()}
        for name in CLASSES:
            counts = {
                "right": right.get(name, 0),
                "true": true.get(name, 0),
                "said": said.get(name, 0),
            }
            counts["either"] = counts["true"] + counts["said"]
            row |= {f"{kind}_{name.lower()}": count for kind, count in counts.items()}
        rows.append(row)
    return {"samples": rows, "confusion": pd.concat(confusions)}


class Config(OnRecordings):
    """Classifiers are scored on `dataset`. Those that need training get `training`."""

    metrics = [
        pooled("accuracy", "Accuracy (%)", "right", "beats"),
        *(
            pooled(f"f1_{c}", f"F1 {c.upper()}", f"right_{c}", f"either_{c}", scale=2)
            for c in "nsvf"
        ),
        *(
            pooled(f"sensitivity_{c}", f"Sensitivity {c.upper()} (%)", f"right_{c}", f"true_{c}")
            for c in "nsvf"
        ),
        *(
            pooled(f"predictivity_{c}", f"Predictivity {c.upper()} (%)", f"right_{c}", f"said_{c}")
            for c in "nsvf"
        ),
    ]

    training: Recordings = Recordings(name="mitdb", records=DS1, lead=["MLII"])
    """The records that scikit-learn classifiers are fitted to. `best` was trained on DS1."""
    noise_source: Source = "nstdb"
    """Where the noise comes from."""

    def axes(self) -> list[str]:
        return ["method"]

    def cells(self) -> Iterator[Cell]:
        records = self.dataset.open("atr")
        for label, (method, given) in CLASSIFIERS.choose_with(Input, self.methods).items():
            refuse_seen(method, "classifier", records)
            training = self.training.open("atr") if inspect.isclass(method.implementation()) else []
            if shared := {r.fingerprint for r in training} & {r.fingerprint for r in records}:
                raise InputError(f"{len(shared)} records are in both `training` and `dataset`")
            sources = [] if given.noise_db is None else noise_records(self.noise_source)
            arguments = {"records": records, "training": training, "method": method, "given": given}
            yield Cell(
                score, arguments | {"sources": sources, "seed": self.seed}, {"method": label}
            )

    def datasets(self) -> list[str]:
        noisy = any("noise_db" in (settings or {}) for settings in self.methods.values())
        return [*super().datasets(), *[self.noise_source] * noisy]

    def figures(self, run: Run) -> Iterator[Plot]:
        yield scores(run, ["accuracy", "f1_s", "f1_v"], COLOURS)
        confusion = run.detail("confusion")
        method = "best" if "best" in self.methods else next(iter(self.methods))
        counts = confusion[confusion["method"] == method].pivot_table(
            "beats", "true", "said", "sum"
        )
        counts = counts.reindex(index=CLASSES, columns=CLASSES).rename_axis(
            index="Annotated", columns="Classified"
        )
        figure, (axes,) = panels(width=5)
        heat_map(axes, counts, "Beats", "{:,.0f}", norm="log")
        yield Plot("confusion", f"The confusion matrix of '{method}'.", figure)
