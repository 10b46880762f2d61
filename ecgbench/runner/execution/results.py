"""From the cells' results to a run's samples, metrics, verdicts and figures."""

import contextlib
import gzip
import hashlib
import io
import json
from collections import defaultdict
from collections.abc import Iterator
from zipfile import ZipFile

import pandas as pd

from ecgbench.report import text
from ecgbench.report.plots import axis_plot, claim_plot, figures, withheld
from ecgbench.runner.config.base import Config
from ecgbench.runner.config.experiment import Experiment
from ecgbench.runner.execution import cache
from ecgbench.runner.execution.keys import may_be_plugin
from ecgbench.runner.execution.planning import Plan
from ecgbench.runner.plugins import traces, watching
from ecgbench.runs.draft import Draft
from ecgbench.runs.provenance import version

MAX_NAMED = 3  # files that one note names
MAX_READING_NOTES = 10
_FIELDS = "fields.json"  # in a cached report: what it adds to the manifest


def join(plan: Plan, results: dict[str, bytes]) -> dict[str, pd.DataFrame]:
    """Join the cells' tables of each name, in the plan's order, with their labels in front."""
    joined: dict[str, cache.Columns] = defaultdict(dict)
    lengths: dict[str, int] = defaultdict(int)
    for key, cell in zip(plan.keys, plan.cells, strict=True):
        for name, columns in cache.decode(results[key]).items() if key in results else ():
            if name != "samples" and not cell.details:
                continue
            length = len(next(iter(columns.values()), []))
            labels = {axis: [value] * length for axis, value in cell.labels.items()}
            for column, values in (labels | columns).items():
                so_far = joined[name].setdefault(column, [])
                so_far += [None] * (lengths[name] - len(so_far)) + values
            lengths[name] += length
    return {
        name: pd.DataFrame({column: pd.Series(values) for column, values in columns.items()})
        for name, columns in joined.items()
    }


def _store_withheld(draft: Draft, plan: Plan, results: dict[str, bytes]) -> None:
    parts: dict[str, dict[str, pd.DataFrame]] = defaultdict(dict)
    for setting, own in plan.withheld.items():
        if isinstance(own.config, Experiment) and set(own.keys) <= set(results):
            for file, table in own.config.at_setting(join(own, results)).items():
                parts[file][setting] = table
    for file, tables in parts.items():
        draft.store(file, pd.concat(tables, names=["setting"]).reset_index(level=0))


def judge(draft: Draft, config: Config) -> None:
    """Add the tables that follow from the stored samples."""
    for file, table in config.judge(draft.run()).items():
        draft.store(file, table)


def _despite_failures(draft: Draft) -> contextlib.AbstractContextManager[None]:
    """Suppress errors if a cell failed: a figure that needs it must not cost the tables."""
    return contextlib.suppress(Exception) if draft.manifest.failures else contextlib.nullcontext()


def draw(draft: Draft, config: Config) -> None:
    """Add the figures: those that the config lists, the kind's others, then those on the claims."""
    run, colours, captions = draft.run(), config.method_colours, {}

    def plots() -> Iterator[figures.Plot]:
        with _despite_failures(draft):
            if isinstance(config, Experiment) and (swept := list(config.swept().values())):
                yield from axis_plot.against(run, swept, config.shown_metrics(), colours)
            else:
                yield from config.figures(run)
        if run.exists("pairs.csv"):
            yield claim_plot.effects(run)
        yield from withheld.sweep_plots(run, colours)

    with figures.house_style() if config.uses_matplotlib else contextlib.nullcontext():
        rendered = figures.render(plots(), run)
    for name, caption, _, images in rendered:
        opening = config.captions.get(name, "").rstrip(". ")
        captions[name] = f"{opening}. {caption}" if opening else caption
        for suffix, image in images.items():
            draft.write(f"figures/{name}.{suffix}", image)
    order = [*config.captions, *captions]
    draft.record(figures={name: captions[name] for name in order if name in captions})
    draft.record(sections={name: section for name, _, section, _ in rendered if section})


def _reading_notes(plan: Plan) -> list[str]:
    """Say what was repaired, lost or left out in reading a user's own files."""
    titles = defaultdict(list)
    if isinstance(plan.config, Experiment) and not plan.config.datasets():
        for title, data in plan.inputs.data.items():
            for note in data.notes() if callable(getattr(data, "notes", None)) else ():
                titles[note].append(title)
    notes = [f"{text.listed(names, MAX_NAMED)}: {note}" for note, names in titles.items()]
    more = len(notes) - MAX_READING_NOTES
    return notes[:MAX_READING_NOTES] + [f"{more:,} more such notes are left out."] * (more > 0)


def _report_key(draft: Draft, plan: Plan, results: dict[str, bytes]) -> str:
    code = plan.inputs.code({__name__, type(plan.config).__module__})
    facts = draft.manifest.model_dump(include={"name", "packages", "failures", "labels"})
    cells = [(key, cell.labels, cell.details) for key, cell in plan.work()]
    settings = [code, version("matplotlib"), facts, plan.config.model_dump_json(), cells]
    digest = hashlib.sha256(json.dumps(settings, default=str).encode())
    for key in sorted(results):
        digest.update(results[key])
    return digest.hexdigest()


def write_results(draft: Draft, plan: Plan, results: dict[str, bytes], fresh: bool) -> None:
    """Fill a run folder. Statistics and figures take seconds, so the files are cached too."""
    key = _report_key(draft, plan, results)
    if not fresh and (found := traces.load_current([key], plan.plugins, part="reports")):
        with ZipFile(io.BytesIO(gzip.decompress(found[key].blob))) as archive:
            draft.record(**json.loads(archive.read(_FIELDS)))
            archive.extractall(draft.folder, set(archive.namelist()) - {_FIELDS})
        return
    before = draft.files()
    is_watched = may_be_plugin(type(plan.config).__module__)
    with watching.watch([draft.folder]) if is_watched else contextlib.nullcontext():
        for own in filter(results.__contains__, plan.keys):
            for file, content in cache.decode_files(results[own]).items():
                draft.write(file, content)
        plan.config.store(draft, join(plan, results))
        _store_withheld(draft, plan, results)
        judge(draft, plan.config)
        with _despite_failures(draft):
            draft.record(notes=plan.config.remarks(draft.run()) + _reading_notes(plan))
        draw(draft, plan.config)
    read, new_traces = traces.cut(plan.plugins) if is_watched else ((), {})
    traces.store(new_traces)
    with ZipFile(buffer := io.BytesIO(), "w") as archive:
        fields = draft.manifest.model_dump_json(
            include={"text_columns", "notes", "figures", "sections", "shown_tables"}
        )
        archive.writestr(_FIELDS, fields)
        for file in sorted(set(draft.files()) - set(before)):
            archive.write(draft.folder / file, file)
    blob = gzip.compress(buffer.getvalue(), compresslevel=1)
    cache.store(key, cache.Entry(blob, read), "reports")
