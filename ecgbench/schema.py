"""The types of a config's keys.

`Name` is a text that stays as it was typed, such as 0100. `Several[T]` is one item or a list of
different items. `Location` is a path, read relative to the config.
"""

import glob
import os
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Self, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    SerializationInfo,
    ValidationError,
    ValidationInfo,
)

from ecgbench.errors import InputError, redact, suggest
from ecgbench.home import relative_path

__all__ = ["Location", "Name", "Section", "SettingError", "Several", "explain", "needs_data"]

Item = TypeVar("Item")


class Section(BaseModel):
    """A part of a config. Unknown keys, NaN and infinity are refused."""

    model_config = ConfigDict(
        extra="forbid", allow_inf_nan=False, use_attribute_docstrings=True, defer_build=True
    )


class SpeltFloat(float):
    """A number that remembers its spelling, in case it turns out to be a name such as 1.10."""

    spelling: str

    @classmethod
    def of(cls, spelling: str) -> Self:
        number = cls(spelling)
        number.spelling = spelling
        return number


def as_typed(value: Any) -> Any:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return getattr(value, "spelling", str(value))
    return value


def as_list(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


def as_mapping(value: Any) -> Any:
    """Read a name, or a list of names, as keys without values."""
    names = as_list(value)
    return dict.fromkeys(names) if all(isinstance(name, str) for name in names) else value


def _distinct(values: list[Item]) -> list[Item]:
    seen = set()
    for value in values:
        if value in seen:
            raise ValueError(f"{value} is listed twice; list it once")
        seen.add(value)
    return values


Name = Annotated[str, BeforeValidator(as_typed), Field(min_length=1, max_length=300)]
Label = int | float | str
# One item or a list of different items.
Several = Annotated[
    list[Item], BeforeValidator(as_list), Field(min_length=1), AfterValidator(_distinct)
]


def _anchor(path: Path, info: ValidationInfo) -> Path:
    context = info.context or {}
    path = Path(os.path.expanduser(path))  # noqa: PTH111  Path's own raises on an unknown user
    is_typed = path in map(Path, context.get("typed", []))
    is_here = is_typed and (
        path.exists() or any(path.parent.glob(f"{glob.escape(path.name)}.*"))
    )  # a WFDB record has no suffix
    full = (Path() if is_here else Path(context.get("folder", ""))) / path
    # A link to a file keeps its own name and suffix.
    return full.resolve() if full.is_dir() else full.parent.resolve() / full.name


def _relative(path: Path, info: SerializationInfo) -> str:
    return relative_path(path, Path((info.context or {}).get("folder", ".")))


# Read relative to the config, and written relative to the run folder.
Location = Annotated[Path, AfterValidator(_anchor), PlainSerializer(_relative)]


class SettingError(InputError):
    """A bad value in the config. From `path`, such as ("records", 2), the message gets its line."""

    def __init__(self, path: tuple[str | int, ...], message: str) -> None:
        super().__init__(message)
        self.path, self.message = path, message

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.path, self.message)


class UnknownName(SettingError):
    """The config names a method that neither ecgbench nor a plugin defines."""


def explain(error: ValidationError, keys: Callable[[Any], list[str]]) -> SettingError:
    """Reword pydantic's most telling complaint. `keys(path)` lists the keys allowed there."""
    # A misspelt key also shows up as a missing one; of a union's branches the deepest fits best.
    first = min(error.errors(), key=lambda e: (e["type"] != "extra_forbidden", -len(e["loc"])))
    path, message = first["loc"], first["msg"].removeprefix("Value error, ")
    if first["type"] == "extra_forbidden":
        return SettingError(path, f"unknown key; {suggest(str(path[-1]), keys(path[:-1]))}")
    if first["type"] == "missing":
        return SettingError(path, "this key is required")
    if first["type"] == "model_type":
        message = "Input should be keys with values"
    found = "" if first["type"] == "value_error" else f", not {redact(repr(first['input'])):.60}"
    return SettingError(path, message[0].lower() + message[1:] + found)


def needs_data(info: ValidationInfo) -> bool:
    """Tell a validator whether files must exist. They need not while a stored run is redrawn."""
    return (info.context or {}).get("needs_data", True)
