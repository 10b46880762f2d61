"""Where the package, its configs and its cache are."""

import os
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).parent
# A wheel holds the bundled configs in the package, and a checkout beside it.
CONFIGS = PACKAGE / "configs" if (PACKAGE / "configs").is_dir() else PACKAGE.parent / "configs"


def cache_folder() -> Path:
    """The folder for cells, downloads and compiled code."""
    chosen = os.environ.get("ECGBENCH_CACHE") or platformdirs.user_cache_dir("ecgbench")
    return Path(chosen).expanduser().absolute()
