"""The parts of a config that describe a paper: its table, printed values and claims."""

from typing import Any, Self

from pydantic import Field, model_validator

from ecgbench.schema import Label, Name, Section, Several
from ecgbench.types import NonNegative

Where = dict[str, Several[Label]]


class Printed(Section):
    """The values that the paper prints."""

    values: list[dict[str, Label | list[Label]]] = []
    """Rows of axes, `metric` and `value`. Lists in a row run in parallel. A row with its own
    `withheld` is not comparable, for that reason."""
    quoted: list[dict[str, Label | list[Label]]] = []
    """The same, for methods that are shown in the table but not run."""
    tolerance: NonNegative = 0
    """A value this close to the paper's counts as reproduced."""
    relative_tolerance: NonNegative = 0
    """The same, as a share of the paper's value."""
    withheld: str | None = None
    """What the paper leaves out, if that makes its values not comparable."""
    given: dict[str, Any] = {}
    """Dotted keys with the values that the printed ones belong to. A run adds those that it
    changes, so no config needs to list them."""

    @model_validator(mode="after")
    def _rows_are_whole(self) -> Self:
        for row in unzip(self.values + self.quoted):
            if "metric" not in row or not isinstance(row.get("value"), int | float):
                raise ValueError("each printed row needs a `metric` and a number as its `value`")
        return self


def unzip(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Turn rows that hold parallel lists into plain rows."""
    plain = []
    for row in rows:
        lengths = {len(value) for value in row.values() if isinstance(value, list)} or {1}
        if len(lengths) > 1:
            raise ValueError(f"the lists in a printed row must be equally long: {row}")
        for i in range(lengths.pop()):
            plain.append({key: v[i] if isinstance(v, list) else v for key, v in row.items()})
    return plain


class Claim(Section):
    """A ranking, tested pair by pair at every value of the axes that `where` leaves open."""

    claim: str
    """The claim in words."""
    metric: Several[str]
    """What it is judged on."""
    order: list[Several[Label]] = Field(min_length=2)
    """Best first. Each entry must beat the next; an entry may be a list."""
    axis: str = "method"
    """The axis whose values `order` lists."""
    where: Where = {}
    """The values of other axes that the claim is about."""


class Layout(Section):
    """One table. Each axis is in `rows`, in `columns` or fixed by `where`."""

    title: str = ""
    """Its caption."""
    rows: Several[Name] = ["method"]
    """The axes, or `metric`, that run down the side."""
    columns: Several[Name] = ["metric"]
    """The axes, or `metric`, that run along the top."""
    where: Where = {}
    """The values of axes, or of `metric`, to show, in order."""
