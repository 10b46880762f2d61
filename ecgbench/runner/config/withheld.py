"""A sweep over the plausible values of what a paper leaves out."""

import json
import math
from collections.abc import Iterator
from itertools import product
from typing import Any, Self

from pydantic import model_validator

from ecgbench.report.text import label
from ecgbench.schema import Name, Section, Several

MAX_SETTINGS = 100


class Withheld(Section):
    """What the paper leaves out. The run is repeated at each plausible setting."""

    vary: dict[str, list[Any]] = {}
    """Dotted config keys with their plausible values. One is varied at a time."""
    readings: dict[Name, dict[str, Any] | None] = {}
    """Named settings, each with the dotted keys that it changes."""
    combine: bool = False
    """Take every combination of `readings` and the values of `vary` instead."""
    methods: Several[Name] | None = None
    """The rows to run at each setting; all by default."""
    at_most: dict[str, int] = {}
    """Keys such as `trials` to lower in the sweep, which makes it cheaper."""

    @model_validator(mode="after")
    def _is_small(self) -> Self:
        counts = [len(values) for values in (self.readings, *self.vary.values()) if values]
        if (math.prod(counts) if self.combine else sum(counts)) > MAX_SETTINGS:
            raise ValueError(f"a sweep may have {MAX_SETTINGS} settings at most")
        return self

    def settings(self, labels: dict[str, str]) -> Iterator[tuple[str, dict[str, Any]]]:
        """Yield each setting's name, with its keys and their values."""
        groups = [[(name, keys or {}) for name, keys in self.readings.items()]]
        endings = [key.rpartition(".")[2] for key in self.vary]
        for ending, (key, values) in zip(endings, self.vary.items(), strict=True):
            title = labels.get(key, key if endings.count(ending) > 1 else ending.replace("_", " "))
            texts = [json.dumps(v) if isinstance(v, dict | list) else label(v) for v in values]
            groups.append(
                [(f"{title} {text}", {key: v}) for text, v in zip(texts, values, strict=True)]
            )
        groups = [group for group in groups if group]
        alone = ([setting] for group in groups for setting in group)
        for parts in product(*groups) if self.combine and groups else alone:
            keys = {key: value for _, own in parts for key, value in own.items()}
            yield ", ".join(name for name, _ in parts), keys
