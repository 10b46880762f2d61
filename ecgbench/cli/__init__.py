"""The command line."""

from ecgbench.cli import housekeeping, stored
from ecgbench.cli.commands import app

__all__ = ["app", "housekeeping", "stored"]
