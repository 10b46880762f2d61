"""Dotted config keys as axes of a sweep, or as choices to make on validation data."""

import json
import math
from collections.abc import Iterator, Mapping
from itertools import product
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from ecgbench.errors import InputError
from ecgbench.report.spec import Where
from ecgbench.schema import Section, as_list

MAX_POINTS = 2000


def _distinct(values: list[Any]) -> list[Any]:
    """Refuse a repeated value. JSON tells 1 from 1.0 and from true, as a parameter may."""
    if len({json.dumps(value, default=str) for value in values}) < len(values):
        raise ValueError("a value is listed twice; list it once")
    return values


Values = Annotated[
    list[Any], BeforeValidator(as_list), Field(min_length=1), AfterValidator(_distinct)
]
Sweep = dict[str, Values]


def points(grid: Mapping[str, list[Any]]) -> Iterator[dict[str, Any]]:
    """Return every combination of a grid's values."""
    if (count := math.prod(map(len, grid.values()))) > MAX_POINTS:
        raise InputError(f"a grid has {count:,} points; the limit is {MAX_POINTS:,}")
    return (dict(zip(grid, values, strict=True)) for values in product(*grid.values()))


def axis_value(value: Any) -> Any:
    """Return a key's value as one cell of a table."""
    is_plain = isinstance(value, int | float | str) and not isinstance(value, bool)
    return value if is_plain else json.dumps(value, default=str)


def row_of(key: str) -> str:
    """Return the row label in `methods.LABEL.parameter`, or nothing if the key has another form."""
    section, label, parameter = [*key.split(".", 2), "", ""][:3]
    return label if section == "methods" and parameter else ""


class Tuning(Section):
    """Parameters are chosen on validation data. Only the choice is scored on the config's own."""

    vary: Sweep = Field(min_length=1)
    """Keys such as `methods.smooth.width`, with the values to try. Each row is tuned by itself."""
    metric: str
    """What to choose by. It is averaged over the axes that `where` leaves open."""
    where: Where = {}
    """The values of axes to choose at."""
    validation: dict[str, Any] = Field(min_length=1)
    """Dotted keys that turn the test data into other data, such as `dataset.records` or `seed`."""

    @model_validator(mode="after")
    def _varies_methods(self) -> Self:
        for key in self.vary:
            if not row_of(key):
                raise ValueError(f"'{key}' is no parameter; expected methods.LABEL.parameter")
        return self

    def candidates(self) -> Iterator[tuple[str, dict[str, Any]]]:
        """Yield each row's label with each combination of its own keys."""
        for label in dict.fromkeys(map(row_of, self.vary)):
            own = {key: values for key, values in self.vary.items() if row_of(key) == label}
            yield from ((label, point) for point in points(own))
