"""The commands that start a user's own project, and describe configs to editors."""

import shutil
import sys
from pathlib import Path
from typing import Annotated

import typer

from ecgbench.cli.commands import Plugins, app, command
from ecgbench.errors import InputError

STARTER = Path(__file__).with_name("starter")
FILES = ("Makefile", "paper.py", "paper.yaml")


def _schema(plugins: list[Path]) -> str:
    from ecgbench.papers.catalogue import KINDS
    from ecgbench.runner import extensions, json_schema

    extensions.use_files(plugins)
    return json_schema.text(KINDS)


@app.command()
def new(folder: Annotated[Path, typer.Argument(help="A new or empty folder.")]) -> None:
    """Start an experiment of your own from a working example.

    Writes a config, a Python plugin and a Makefile into the folder.
    """
    with command():
        from ecgbench.cli import terminal

        if folder.exists() and not folder.is_dir():
            raise InputError(f"{folder} is a file; choose another name")
        for name in (*FILES, "schema.json"):
            if (folder / name).exists() or (folder / name).is_symlink():
                raise InputError(f"{folder / name} exists already; choose another folder")
        described = _schema([STARTER / "paper.py"])
        folder.mkdir(parents=True, exist_ok=True)
        for name in FILES:
            shutil.copyfile(STARTER / name, folder / name)
        (folder / "schema.json").write_text(described, "utf-8")
        terminal.say(f"Wrote {', '.join(FILES)} and schema.json. In {folder}, run `make`, or:")
        terminal.say("  ecgbench run paper.yaml --plugin paper.py")


@app.command()
def schema(plugin: Plugins = None) -> None:
    """Print the JSON Schema that lets editors check configs."""
    with command():
        sys.stdout.write(_schema(plugin or []))
