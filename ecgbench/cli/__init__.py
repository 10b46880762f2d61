"""The command line."""

from ecgbench.cli.housekeeping import app

__all__ = ["app"]
