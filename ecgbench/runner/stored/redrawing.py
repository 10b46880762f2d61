"""A stored run as a new version with another layout. No cell is computed, and no data is read."""

from collections.abc import Sequence
from pathlib import Path

from ecgbench.errors import InputError
from ecgbench.report.pages import documents
from ecgbench.runner.config.document import Document, to_yaml
from ecgbench.runner.config.validation import Kinds, validate
from ecgbench.runner.execution.results import draw, judge
from ecgbench.runner.plugins import stored_code
from ecgbench.runner.plugins.attachments import texts
from ecgbench.runs.formats import FORMAT
from ecgbench.runs.provenance import now
from ecgbench.runs.reserving import reserve
from ecgbench.runs.run import PAGES, Run

LAYOUT_KEYS = ("title", "about", "tables", "notes", "labels", "figures", "shown")
NEED_SAMPLES = ("labels", "figures", "shown")


def redraw(run: Run, kinds: Kinds, settings: Sequence[str], out: Path) -> Run:
    run.require_intact()
    if run.info.is_cohort:
        raise InputError(f"{run.folder}: a cohort has one layout; redraw a recording's own run")
    details = [file for file in run.info.text_columns if file.startswith(("details/", "samples"))]
    is_whole = run.info.stored_format.has_figure_data and all(map(run.exists, details))
    for key in (setting.partition("=")[0].partition(".")[0].strip() for setting in settings):
        if key not in LAYOUT_KEYS:
            raise InputError(
                f"'{key}' is no part of the layout; choose from {', '.join(LAYOUT_KEYS)}"
            )
        if key in NEED_SAMPLES and not is_whole:
            raise InputError(
                f"{run.folder} lacks what its figures were drawn from, so '{key}' must stay"
            )
    document = Document.read(run.folder / "config.yaml", str(run.folder / "config.yaml"))
    config = validate(document, run.folder, kinds, settings, needs_data=False)
    chosen = run.config.get("labels", {})
    built_in = {name: title for name, title in run.info.labels.items() if name not in chosen}
    labels = config.default_labels | built_in | config.labels
    manifest = run.info.replace(
        format=FORMAT if is_whole else run.info.format,  # a whole run is judged again
        status="running",
        started=now(),
        labels=labels,
        cells=run.info.cells.model_copy(
            update={"computed": 0, "cached": run.info.cells.total - run.info.cells.failed}
        ),
        layout_hash=documents.layout_hash(),
    )
    named = texts([run.config[key] for key in config.axis_keys])
    files = {name: (run.folder / name).resolve() for name in named if name.startswith("../")}
    private = [own.pickle for own in stored_code.index(run.folder) if own.private]
    with reserve(out / manifest.name, manifest, named=False, config=None) as draft:
        draft.write("config.yaml", to_yaml(config.resolved(draft.folder, files)).encode())
        for file in set(run.files) - {"config.yaml", *PAGES}:
            if not (is_whole and file.startswith("figures/")):
                draft.write(file, (run.folder / file).read_bytes())
        for file in filter(run.exists, private):
            draft.write(file, (run.folder / file).read_bytes())
        if is_whole:
            judge(draft, config)
            draw(draft, config)
        for file, content in documents.files(draft.run()).items():
            draft.write(file, content.encode())
    return draft.run()
