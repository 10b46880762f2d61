"""PTB-XL's resting ECGs: their statements, people and folds."""

import ast
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

import pandas as pd

from ecgbench.datasets.fetching import folder_of
from ecgbench.datasets.records import Record
from ecgbench.errors import InputError

ECG_TABLE = "ptbxl_database.csv"
STATEMENT_TABLE = "scp_statements.csv"
RESTING = ("ptbxl", "synthetic-resting")  # the named datasets with an `ECG_TABLE`
FOLDS = {"training": range(1, 9), "validation": range(9, 10), "test": range(10, 11)}
AV_BLOCK = frozenset({"2AVB", "3AVB"})  # in any fold, these are test cases of the rhythm models


class RestingEcg(NamedTuple):
    """The labels of one twelve-lead recording of 10 s.

    Attributes
    ----------
    name : str
        The record at 100 Hz, such as "records100/00000/00001_lr".
    person : int
    fold : int
        From 1 to 10. All recordings of a person are in one.
    statements : frozenset of str
        SCP-ECG codes, such as "AFIB" or "PACE", whatever their stated likelihood.
    """

    name: str
    person: int
    fold: int
    statements: frozenset[str]


def _read_table(file: Path, columns: Sequence[str]) -> pd.DataFrame:
    try:
        return pd.read_csv(file, dtype=str, keep_default_na=False)[list(columns)]
    except (OSError, ValueError, KeyError):
        raise InputError(f"{file} is missing, or is no table of {', '.join(columns)}") from None


def resting_ecgs(
    part: Literal["training", "validation", "test"] | None = None, dataset: str = "ptbxl"
) -> list[RestingEcg]:
    """Return the recordings of one part of `FOLDS`, or all of them.

    `dataset` may also be a folder with a table of the same name and layout.
    """
    file = folder_of(dataset, [ECG_TABLE]) / ECG_TABLE
    table = _read_table(file, ["filename_lr", "patient_id", "strat_fold", "scp_codes"])
    ecgs = []
    for row, (name, person, fold, codes) in enumerate(table.itertuples(index=False), 1):
        try:
            if part is None or int(fold) in FOLDS[part]:
                statements = frozenset(dict(ast.literal_eval(codes)))
                ecgs.append(RestingEcg(name, int(float(person)), int(fold), statements))
        except (ValueError, TypeError, SyntaxError):
            raise InputError(f"{file}, row {row}: cannot read its person, fold or codes") from None
    return ecgs


def labels_of(records: Sequence[Record]) -> list[RestingEcg]:
    """Look up records of one dataset or folder in its table."""
    known = {ecg.name: ecg for ecg in resting_ecgs(dataset=records[0].dataset)}
    if unlabelled := [record.title for record in records if record.name not in known]:
        raise InputError(f"record {unlabelled[0]} is not in the table of labels")
    return [known[record.name] for record in records]
