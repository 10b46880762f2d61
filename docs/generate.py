"""Writes configs.md, api.md and the JSON files in configs/: `python docs/generate.py`."""

import importlib
import inspect
import json
import re
import textwrap
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

import ecgbench
from ecgbench.papers.catalogue import KINDS
from ecgbench.runner.config import comparability, index, json_schema, names
from ecgbench.runner.config.experiment import Experiment
from ecgbench.runner.config.validation import sections_in
from ecgbench.runner.execution import planning

CONFIGS_INTRODUCTION = """# Config reference

A config is a YAML file that describes one experiment. Its `kind` says what is measured, and decides
which further keys it takes. `configs/demo/` has a small example of every kind, and
[report.md](report.md#terms) defines the terms. `docs/generate.py` writes this page from the schema.

```yaml
kind: radar
seed: 1
trials: 50
methods:
  ekf:
  robust: {use: ukf, tail: 0.33}
```

- `methods` gives the rows of the table. It maps each row's label to its parameters, or is a list of
  names. Each paper's page lists its methods, and any keyword of a method is a parameter.
- Rows of the identity kinds also take `denoiser`, `delineator`, `features` (`fiducial` or `shape`)
  and `leaky`. Rows of the beat-class kinds also take `beats` (`annotated` or `detected`),
  `noise_db` and `denoised`.
- Unknown and repeated keys are refused. Paths are relative to the config.
- `1e-5` is read as a number, and a name such as `0100` stays as typed. Where a key takes a list, a
  single item needs no brackets."""

API_INTRODUCTION = """# API reference

The public functions and classes, by package. [python.md](python.md) is a shorter tour.
`docs/generate.py` writes this page from the docstrings. The examples assume `import numpy as np`
and the imports at the head of their section.

<!-- fmt:off -->"""

LINE_LENGTH = 100

# Each package's public names are its `__all__`, and these from its modules.
PACKAGES = {
    "ecgbench": {},
    "ecgbench.metrics": {},
    "ecgbench.plots": {},
    "ecgbench.steps": {},
    "ecgbench.datasets": {
        "annotations": ["beats_of", "AnnotatedBeats", "waves_of"],
        "records": ["open_record"],
        "rhythms": ["Annotations", "Rhythms"],
    },
    "ecgbench.schema": {},
    "ecgbench.errors": {},
    "ecgbench.ecg": {"day_features": ["day_features"]},
    "ecgbench.ecg.scoring": {},
    "ecgbench.io": {},
    "ecgbench.learners": {},
    "ecgbench.radar": {
        "echo": ["clean_echo"],
        "likelihood": ["maximum_likelihood"],
        "trackers": ["ekf", "ukf", "oiukf", "klms", "online_klms"],
    },
    "ecgbench.thermometry": {
        "gains": ["Readings", "tuned"],
        "learning": ["learned"],
        "structural": ["structural"],
    },
    "ecgbench.filters": {
        "alpha_beta": ["alpha_beta"],
        "kalman": ["Problem", "run"],
        "smoother": ["smooth"],
        "klms": ["train", "predict", "track"],
    },
    "ecgbench.optimize": {"swarm": ["minimise", "Search"]},
}
NEVER_CALLED = {"Draft", "Experiment", "InputError", "Method", "Metric", "Section"}
NEVER_CALLED |= {"AnnotatedBeats", "Benchmark", "Record", "Recordings", "WithTraining"}
NEVER_CALLED |= {"Annotations", "Rhythms"}
# The other members of these classes serve the runner.
MEMBERS = {
    "Annotations": ["read"],
    "Benchmark": ["tasks", "records"],
    "Draft": ["write", "store"],
    "Experiment": [
        *["unit", "axes", "cells", "figures", "remarks", "take_samples", "datasets", "test_data"],
        *["overlap_of", "planned_samples", "prune", "store", "sweeps_itself", "cautions"],
    ],
    "Method": ["build", "needs_fit", "takes", "warm_up", "expect", "finite"],
    "Metric": ["value"],
    "Record": ["fs", "length", "read", "marks", "second_lead", "comments"],
    "Recordings": ["open", "annotations", "subjects"],
    "Role": ["choose"],
    "WithTraining": [],
    "Run": ["metrics", "samples", "claims", "has", "detail"],
}


def _table(heading: str, model: type[BaseModel], queue: list[type[BaseModel]]) -> str:
    rows = ["| Key | Default | Means |", "|---|---|---|"]
    for key, field in model.model_fields.items():
        inherited = Experiment.model_fields.get(key)
        if model in KINDS.values() and inherited and inherited.description == field.description:
            continue
        inner = list(sections_in(field.annotation))
        queue += [section for section in inner if section not in queue]
        default = "required" if field.is_required() else ""
        if not default and not inner:
            default = f"`{json.dumps(to_jsonable_python(field.default), ensure_ascii=False)}`"
        links = "".join(f" See [{s.__name__}](#{s.__name__.lower()})." for s in inner)
        meaning = " ".join((field.description or "").split())
        rows.append(f"| `{field.alias or key}` | {default} | {meaning}{links} |")
    about = "" if model is Experiment else f"{inspect.cleandoc(model.__doc__ or '')}\n\n"
    return f"{heading}\n\n{about}" + "\n".join(rows)


def configs_page() -> str:
    queue: list[type[BaseModel]] = []
    parts = [
        CONFIGS_INTRODUCTION,
        _table("## Keys of every experiment", Experiment, queue),
        "## Kinds",
    ]
    parts += [_table(f"### `kind: {name}`", model, queue) for name, model in KINDS.items()]
    parts.append("## Sections")
    parts += [_table(f"### {section.__name__}", section, queue) for section in queue]  # it grows
    return "\n\n".join(parts) + "\n"


def _fields(heading: str, text: str) -> str:
    """A docstring's list of parameters, attributes or results, as a table."""
    rows = [f"| {heading} | |", "|---|---|"]
    for entry in re.split(r"\n(?=\S)", text):
        head, _, meaning = entry.partition("\n")
        name, _, kind = head.partition(" : ")
        left = f"`{name}`<br>{kind}" if kind else f"`{name}`"
        cells = (" ".join(cell.split()).replace("|", r"\|") for cell in (left, meaning))
        rows.append(f"| {' | '.join(cells)} |")
    return "\n".join(rows)


def _docstring(documented: Any) -> Iterator[str]:
    """The paragraphs of a NumPy-style docstring, in Markdown."""
    summary, *sections = re.split(r"^(\w[\w ]*)\n-{3,}\n", inspect.getdoc(documented), flags=re.M)
    yield summary.strip()
    for heading, body in zip(sections[::2], map(str.strip, sections[1::2]), strict=True):
        if heading == "Examples":
            yield f"```pycon\n{body}\n```"
        elif heading in ("Parameters", "Attributes", "Returns", "Yields", "Raises"):
            yield _fields(heading, body)
        else:
            yield f"**{heading}.** {body}"


def _call(name: str, function: Any) -> str:
    """The signature without annotations, as the docstring gives the types."""
    parameters = [
        parameter.replace(annotation=inspect.Parameter.empty)
        for parameter in inspect.signature(function).parameters.values()
        if parameter.name != "self" and not parameter.name.startswith("_")
    ]
    return f"{name}{inspect.Signature(parameters)}"


def _members(cls: type) -> Iterator[str]:
    """The documented methods and properties that ecgbench itself gives a class."""
    own = [base for base in cls.__mro__ if base.__module__.startswith("ecgbench")]
    public = {name for base in own for name in vars(base) if not name.startswith(("_", "set_"))}
    for name in MEMBERS.get(cls.__name__, sorted(public)):
        member = getattr(cls, name)
        is_property = isinstance(member, property | cached_property)
        if (
            is_property or inspect.isfunction(member) or inspect.ismethod(member)
        ) and member.__doc__:
            summary, *rest = _docstring(member)
            yield f"**`{cls.__name__}.{name if is_property else _call(name, member)}`** {summary}"
            yield from rest


def _entry(name: str, documented: Any) -> Iterator[str]:
    yield f"### {name}"
    if name not in NEVER_CALLED:
        call = textwrap.fill(_call(name, documented), LINE_LENGTH, subsequent_indent="    ")
        yield f"```text\n{call}\n```"
    yield from _docstring(documented)
    if inspect.isclass(documented):
        yield from _members(documented)


def _import(module: str, public: list[str]) -> str:
    line = f"from {module} import {', '.join(public)}"
    wrapped = "".join([f"from {module} import (\n", *(f"    {name},\n" for name in public), ")"])
    return line if len(line) <= LINE_LENGTH else wrapped


def _package(name: str) -> Iterator[str]:
    package = importlib.import_module(name)
    modules = {name: getattr(package, "__all__", [])}
    modules |= {f"{name}.{module}": public for module, public in PACKAGES[name].items()}
    imports = [_import(module, public) for module, public in modules.items() if public]
    yield from (f"## {name}", *_docstring(package), "```python\n" + "\n".join(imports) + "\n```")
    for module, public in modules.items():
        for each in public:
            found = getattr(importlib.import_module(module), each)
            is_described = name == "ecgbench.metrics" and each in ecgbench.__all__
            if not is_described and (inspect.isclass(found) or inspect.isfunction(found)):
                yield from _entry(each, found)


def api_page() -> str:
    contents = ", ".join(f"[{name}](#{name.replace('.', '')})" for name in PACKAGES)
    parts = [API_INTRODUCTION, contents, *(part for name in PACKAGES for part in _package(name))]
    return "\n\n".join(parts) + "\n"


def published() -> str:
    configs = (planning.read(path, KINDS)[0] for path in names.bundled().values())
    return comparability.published(each for each in configs if isinstance(each, Experiment))


def config_index() -> str:
    return index.text(lambda path: planning.read(path, KINDS)[0])


if __name__ == "__main__":
    Path(__file__).with_name("configs.md").write_text(configs_page(), "utf-8")
    Path(__file__).with_name("api.md").write_text(api_page(), "utf-8")
    index.INDEX.write_text(config_index(), "utf-8")
    comparability.PUBLISHED.write_text(published(), "utf-8")
    comparability.PUBLISHED.with_name("schema.json").write_text(json_schema.text(KINDS), "utf-8")
