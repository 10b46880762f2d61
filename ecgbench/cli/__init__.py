"""The command line."""

from ecgbench.cli import housekeeping, project, stored
from ecgbench.cli.commands import app

__all__ = ["app", "housekeeping", "project", "stored"]
