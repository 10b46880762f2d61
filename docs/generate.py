"""Writes configs.md from the schema, and the JSON files in configs/: `python docs/generate.py`."""

import inspect
import json
from pathlib import Path

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from ecgbench.papers.catalogue import KINDS
from ecgbench.runner import comparability, json_schema, names, planning
from ecgbench.runner.experiment import Experiment
from ecgbench.runner.planning import sections_in

INTRODUCTION = """# Configs

This page is generated from the schema by `docs/generate.py`. `configs/demo/` has a small example of
every kind.

Unknown and repeated keys are refused. `1e-5` is a number, and a name such as `0100` stays as typed.
Where a key takes a list, one bare item will do. Paths are relative to the config.

`methods` maps each row's label to its parameters, or is a list of names. The page of each paper
lists its methods, and a parameter is any keyword of the function or estimator. Identity rows also
take `denoiser`, `delineator`, `features` (`fiducial` or `shape`) and `leaky`. Beat-class rows also
take `beats` (`annotated` or `detected`), `noise_db` and `denoised`."""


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


def page() -> str:
    queue: list[type[BaseModel]] = []
    parts = [INTRODUCTION, _table("## Keys of every kind", Experiment, queue), "## Kinds"]
    parts += [_table(f"### `kind: {name}`", model, queue) for name, model in KINDS.items()]
    parts.append("## Sections")
    parts += [_table(f"### {section.__name__}", section, queue) for section in queue]  # it grows
    return "\n\n".join(parts) + "\n"


def published() -> str:
    paths = names.bundled().values()
    return comparability.published(planning.read(path, KINDS)[0] for path in paths)


if __name__ == "__main__":
    Path(__file__).with_name("configs.md").write_text(page(), "utf-8")
    comparability.PUBLISHED.write_text(published(), "utf-8")
    comparability.PUBLISHED.with_name("schema.json").write_text(json_schema.text(KINDS), "utf-8")
