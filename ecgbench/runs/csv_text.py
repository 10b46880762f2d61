"""Tables as CSV in which users' text stays text, for a spreadsheet and for us."""

from pathlib import Path

import pandas as pd

_FORMULA = r"^(?=[=+\-@'\t\r])"


def _defuse(column: pd.Series) -> pd.Series:
    """Put ' before text that a spreadsheet would run as a formula."""
    return column.str.replace(_FORMULA, "'", regex=True)


def to_csv(table: pd.DataFrame) -> tuple[str, list[str]]:
    """A table as text, and its text columns: a reader needs them to keep '0100' a name."""
    table = table.infer_objects()
    texts = [name for name, column in table.items() if column.dtype in ("str", object)]
    safe = table.assign(**{name: _defuse(table[name].astype("str")) for name in texts})
    header = list(_defuse(pd.Series(table.columns, dtype="str")))
    return safe.to_csv(index=False, header=header, lineterminator="\n"), texts


def read_csv(path: Path, texts: list[str]) -> pd.DataFrame:
    """Undo `to_csv`."""
    types = dict.fromkeys(_defuse(pd.Series(texts, dtype="str")), "str")
    table = pd.read_csv(path, dtype=types, keep_default_na=False, na_values=[""])
    table.columns = table.columns.str.removeprefix("'")
    return table.assign(**{name: table[name].str.removeprefix("'") for name in texts})
