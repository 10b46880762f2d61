"""A run folder's files, written and read back."""

import hashlib
import json
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd
import yaml

from ecgbench.errors import InputError
from ecgbench.report import text

FORMAT = 2
FINISHED = ("complete", "failed")


def file_hash(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def to_csv(table: pd.DataFrame) -> tuple[str, list[str]]:
    """A table as text, and its text columns: a reader needs them to keep '0100' a name."""
    table = table.infer_objects()
    texts = [name for name, column in table.items() if column.dtype in ("str", object)]
    safe = table.assign(**{name: text.defuse(table[name].astype("str")) for name in texts})
    header = list(text.defuse(pd.Series(table.columns, dtype="str")))
    return safe.to_csv(index=False, header=header, lineterminator="\n"), texts


@dataclass(frozen=True)
class Run:
    """A stored run. Its tables are read on first use."""

    folder: Path
    manifest: dict[str, Any]

    def __repr__(self) -> str:
        return f"Run({str(self.folder)!r}, {self.manifest['status']})"

    @cached_property
    def config(self) -> dict[str, Any]:
        try:
            config = yaml.safe_load((self.folder / "config.yaml").read_bytes())
        except yaml.YAMLError:
            config = None
        if not isinstance(config, dict):
            raise InputError(f"{self.folder / 'config.yaml'} is damaged")
        return config

    @cached_property
    def metrics(self) -> pd.DataFrame:
        """One row per figure, with its interval, the paper's value and a verdict."""
        return self.table("metrics.csv")

    @cached_property
    def samples(self) -> pd.DataFrame:
        """The values behind each figure: a row per trial, split or record."""
        return self.table("samples.csv")

    @cached_property
    def claims(self) -> pd.DataFrame:
        """Each claim with its verdict and evidence."""
        return self.table("claims.csv")

    @property
    def files(self) -> list[str]:
        """The files that the run wrote and that are here, without the manifest."""
        figures = (
            f"figures/{n}.{kind}" for n in self.manifest["figures"] for kind in ("png", "svg")
        )
        annotations = (
            re.sub(r"[^A-Za-z0-9_-]", "_", self.manifest["name"].rpartition("/")[2]) + ".ann"
        )
        pages = ["config.yaml", "table.md", "table.tex", "table.csv", "report.html", annotations]
        listed = self.manifest.get("files") or [*pages, *self.manifest["text_columns"], *figures]
        return [
            file
            for file in listed
            if ".." not in Path(file).parts and not Path(file).anchor and self.exists(file)
        ]

    def exists(self, file: str) -> bool:
        return (self.folder / file).is_file()

    def require_finished(self) -> None:
        if (status := self.manifest["status"]) not in FINISHED:
            raise InputError(f"{self.folder}: this run is {status}; run its config again")

    def has(self, name: str) -> bool:
        """Whether there is such a detail. A committed run has none."""
        return (self.folder / "details" / f"{name}.csv").exists()

    def detail(self, name: str) -> pd.DataFrame:
        """A further table that the figures are drawn from."""
        return self.table(f"details/{name}.csv")

    def table(self, file: str) -> pd.DataFrame:
        texts = self.manifest["text_columns"].get(file, [])
        try:
            table = pd.read_csv(
                self.folder / file,
                dtype=dict.fromkeys(texts, "str"),
                keep_default_na=False,
                na_values=[""],
            )
            return table.assign(**{name: text.restore(table[name]) for name in texts})
        except (ValueError, KeyError):
            raise InputError(f"{self.folder / file} is damaged; run its config again") from None

    def store(self, file: str, table: pd.DataFrame) -> None:
        """Add a table to a run that is being written."""
        content, self.manifest["text_columns"][file] = to_csv(table)
        (self.folder / file).parent.mkdir(exist_ok=True)
        (self.folder / file).write_bytes(content.encode())

    def store_manifest(self) -> None:
        draft = self.folder / "manifest.json.part"
        draft.write_text(json.dumps(self.manifest, indent=1) + "\n")
        draft.replace(self.folder / "manifest.json")
