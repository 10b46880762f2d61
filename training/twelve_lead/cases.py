"""PTB-XL's ECGs as the networks' inputs and targets."""

import ast
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer

from ecgbench.datasets.fetching import SIGNALS, fetch_records, folder_of
from ecgbench.datasets.records import Record, open_record
from ecgbench.datasets.resting import ECG_TABLE, STATEMENT_TABLE, resting_ecgs
from ecgbench.ecg.detection.marks import RATE
from ecgbench.ecg.twelve_lead.codes import CODES, SUPERCLASSES, with_superclasses
from ecgbench.ecg.twelve_lead.features import Features, extract
from ecgbench.papers.ecg.evaluation.twelve_lead import read_twelve
from ecgbench.types import Bools, Floats
from training.twelve_lead.machines import recorded_elsewhere

COPIES = {"records100/03000/03800_lr", "records100/15000/15742_lr"}  # in fold 9, of training ECGs
AGES = (30, 40, 50, 60, 70, 80)
PHRASES = 300
SUPERCLASS_WEIGHT, FACT_WEIGHT, PHRASE_WEIGHT = 3, 0.5, 0.3  # in the loss; a statement has 1


class Cases(NamedTuple):
    records: list[Record]
    signals: Floats  # (ECGs, 12, 1000) in mV
    labels: Bools  # (ECGs, CODES)


def read_cases(part: Literal["training", "validation"]) -> Cases:
    ecgs = [ecg for ecg in resting_ecgs(part) if ecg.name not in COPIES]
    fetch_records("ptbxl", [ecg.name for ecg in ecgs], SIGNALS)
    records = [open_record("ptbxl", ecg.name) for ecg in ecgs]
    signals = np.array([read_twelve(record).T.astype(np.float32) for record in records])
    labels = np.array([np.isin(CODES, [*with_superclasses(ecg.statements)]) for ecg in ecgs])
    return Cases(records, signals, labels)


def describe(signals: Floats, version: int) -> Features:
    """Stack the features of (ECGs, 8, 1000) samples. Past version 0, other machines record them."""
    rng, found = np.random.default_rng(version), []
    for x in signals:
        features = extract(recorded_elsewhere(rng, x) if version else x, RATE) or extract(x, RATE)
        assert features
        found.append(features)
    return Features(*(np.array(part, np.float16) for part in zip(*found, strict=True)))


def targets(cases: Cases) -> tuple[Floats, Floats]:
    """Return what the networks learn to tell of each ECG, and each column's weight in the loss.

    After `CODES` come facts that only training uses: the subclasses with their stated
    likelihoods, the axis, the infarction's stage, sex, age, and the written report's phrases.
    """
    folder = folder_of("ptbxl", [ECG_TABLE, STATEMENT_TABLE])
    table = pd.read_csv(folder / ECG_TABLE, index_col="filename_lr")
    table = table.loc[[record.name for record in cases.records]]
    subclass = pd.read_csv(folder / STATEMENT_TABLE, index_col=0)["diagnostic_subclass"]
    stated = pd.DataFrame(map(ast.literal_eval, table["scp_codes"])).replace(0, 100)  # 0: unstated
    likelihoods = stated.fillna(0).T.groupby(subclass).max().T / 100
    facts = np.column_stack(
        [
            likelihoods > 0,
            likelihoods,
            pd.get_dummies(table[["heart_axis", "infarction_stadium1"]]),
            table["sex"],
            *(table["age"].fillna(90) > age for age in AGES),  # those over 89 are not given
        ]
    )
    counter = CountVectorizer(
        binary=True, ngram_range=(1, 2), max_features=PHRASES, token_pattern=r"\w+"
    )
    phrases = counter.fit_transform(table["report"]).toarray()
    weights = [SUPERCLASS_WEIGHT if code in SUPERCLASSES else 1 for code in CODES]
    all_weights = np.r_[weights, [FACT_WEIGHT] * facts.shape[1], [PHRASE_WEIGHT] * PHRASES]
    return np.hstack([cases.labels, facts, phrases]).astype(np.float32), all_weights
