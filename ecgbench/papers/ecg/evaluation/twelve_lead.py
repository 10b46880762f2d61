"""A method's probabilities for resting ECGs, scored as by Strodthoff et al. (2021)."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.stats import rankdata

from ecgbench import Method, Tables
from ecgbench.datasets.lead_names import standard_leads
from ecgbench.datasets.records import Record
from ecgbench.ecg.twelve_lead.codes import CODES, NORMAL, RHYTHMS, STATEMENTS, SUPERCLASSES
from ecgbench.ecg.twelve_lead.leads import LEADS, complete
from ecgbench.errors import InputError, suggest
from ecgbench.io.leads import MILLIVOLTS
from ecgbench.types import Bools, Floats

GROUPS = {"superclasses": [*SUPERCLASSES], "statements": [*STATEMENTS], "rhythms": [*RHYTHMS]}
BINS = 10  # of probability, for calibration


class Example(NamedTuple):
    """A training ECG, as `fit` gets it."""

    name: str
    signal: Floats  # (samples, 12) in mV, as float32
    fs: float  # Hz
    codes: frozenset[str]  # its statements and their superclasses


def read_twelve(record: Record) -> Floats:
    """Return a recording's (samples, 12) in mV. Its leads are found as `analyze` finds them."""
    if not (standard := standard_leads(record)):
        raise InputError(f"record {record.title} has too few of the leads {', '.join(LEADS)}")
    named = standard.together
    if any(own.lead.unit not in (None, *MILLIVOLTS) for own in named.values()):
        raise InputError(f"record {record.title} is in no known unit of voltage")
    found = {name: named[name].read().values for name in LEADS if name in named}
    if len({len(values) for values in found.values()}) > 1:
        raise InputError(f"record {record.title} has leads of different lengths")
    signal, derived = complete(found or {"": np.empty(0)})
    if absent := [name for name in LEADS if name not in (*found, *derived)]:
        raise InputError(f"record {record.title} has no lead called {', '.join(absent)}")
    return signal


def fit(method: Method, records: list[Record], codes: list[list[str]], seed: int) -> Tables:
    estimator = method.new(seed)
    estimator.fit(
        [
            Example(record.name, read_twelve(record).astype(np.float32), record.fs, frozenset(own))
            for record, own in zip(records, codes, strict=True)
        ]
    )
    return method.as_tables(estimator)


def _answer(method: Method, diagnose: Callable[..., Any], record: Record) -> dict[str, float]:
    """Return a method's checked probabilities by code, which are none if it refuses the ECG."""
    signal = read_twelve(record)
    try:
        answer = diagnose(signal, record.fs)
    except InputError:
        return {}
    try:
        found = {code: float(value) for code, value in answer.items()}
    except (AttributeError, TypeError, ValueError):
        raise InputError(f"'{method.name}' must return a dict or a Series, by code") from None
    for code in found.keys() - CODES:
        raise InputError(f"'{method.name}' returned the code {code}; {suggest(str(code), CODES)}")
    if not all(0 <= value <= 1 for value in found.values()):
        raise InputError(f"'{method.name}' must return probabilities from 0 to 1")
    return found


def areas(labels: Bools, scores: Floats) -> tuple[Floats, Floats]:
    """Return each column's AUC, and each row's influence on it (DeLong et al., 1988).

    Both arrays are (ECGs, codes), and every code has ECGs with it and without it.
    """
    cases, others = labels.sum(axis=0), (~labels).sum(axis=0)
    in_own_class = rankdata(np.where(labels, scores + np.ptp(scores) + 1, scores), axis=0)
    below = rankdata(scores, axis=0) - (in_own_class - labels * others)  # of the other class
    placements = np.where(labels, below / others, 1 - below / cases)
    values = (placements * labels).sum(axis=0) / cases
    return values, (placements - values) / np.where(labels, cases, others)


def macro_auc(labels: pd.DataFrame, scores: pd.DataFrame) -> pd.Series:
    """Return a pseudo-value for each person of the index. Their mean is the codes' mean AUC.

    Their spread gives its error, with a person's ECGs taken together (Obuchowski, 1997).
    """
    values, influences = areas(labels.to_numpy(), scores.to_numpy())
    by_person = pd.Series(influences.mean(axis=1), labels.index).groupby(level=0).sum()
    return values.mean() + len(by_person) * by_person


def _normal_or_not(is_normal: pd.Series, probabilities: pd.Series) -> pd.DataFrame:
    """Count each person's outcomes. An abnormal ECG is a positive."""
    ill, called = ~is_normal, probabilities < 0.5
    counts = {"tp": ill & called, "fn": ill & ~called, "tn": ~ill & ~called, "fp": ~ill & called}
    counts |= {"right": ill == called, "wrong": ill != called}
    return pd.DataFrame(counts).groupby(level=0).sum()


def calibration(labels: Bools, probabilities: Floats) -> pd.DataFrame:
    """Return the count, mean probability and share of true statements in each tenth of 0 to 1."""
    pairs = pd.DataFrame({"probability": probabilities.ravel(), "share": labels.ravel()})
    bins = pairs.groupby((BINS * pairs["probability"]).clip(upper=BINS - 1).astype(int))
    return bins.mean().assign(count=bins.size()).reset_index(drop=True)


def judge(
    answers: Sequence[dict[str, float]], codes: Sequence[Sequence[str]], people: Sequence[int]
) -> Tables:
    """Score answers against each ECG's true codes. A code that an answer lacks counts as 0."""
    index = pd.Index(people, name="person")
    scores = pd.DataFrame(answers, index).fillna(0)
    labels = pd.DataFrame([np.isin(CODES, own) for own in codes], index, CODES)
    has_diagnosis = labels[[*SUPERCLASSES]].any(axis=1).to_numpy()
    refused = pd.Series([not answer for answer in answers], index).groupby(level=0).sum()
    columns, each_code = [refused.rename("refused").to_frame()], []
    for group, members in GROUPS.items():
        kept = has_diagnosis | (group != "superclasses")
        truth = labels.loc[kept, members]
        truth = truth.loc[:, truth.any() & ~truth.all()]
        if len(truth.columns) and set(truth) <= set(scores):
            own = scores.loc[kept, truth.columns]
            columns.append(macro_auc(truth, own).to_frame(group))
            values = areas(truth.to_numpy(), own.to_numpy())[0]
            rows = zip(truth, truth.sum(), values, strict=True)
            each_code += [{"group": group, "code": c, "cases": n, "auc": v} for c, n, v in rows]
    if NORMAL in scores:
        columns.append(_normal_or_not(labels[NORMAL][has_diagnosis], scores[NORMAL][has_diagnosis]))
    return {
        "samples": pd.concat(columns, axis=1).reset_index(),
        "codes": each_code,
        "calibration": calibration(labels[scores.columns].to_numpy(), scores.to_numpy()),
    }


def score(
    records: list[Record], codes: list[list[str]], people: list[int], method: Method, seed: int
) -> Tables:
    diagnose = method.build(seed)
    answers = [_answer(method, diagnose, record) for record in records]
    if not any(answers):
        diagnose(read_twelve(records[0]), records[0].fs)  # so that it gives its own reason
        raise InputError(f"'{method.name}' returned no probabilities")
    return judge(answers, codes, people)
