"""Where the package, its configs and its cache are, and paths that suit every system."""

import atexit
import os
import shutil
import tempfile
from functools import cache
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).parent
# A wheel holds the bundled configs in the package, and a checkout beside it.
CONFIGS = PACKAGE / "configs" if (PACKAGE / "configs").is_dir() else PACKAGE.parent / "configs"


def cache_folder() -> Path:
    """The folder for cells, downloads and compiled code."""
    chosen = os.environ.get("ECGBENCH_CACHE") or platformdirs.user_cache_dir("ecgbench")
    return Path(chosen).expanduser().absolute()


@cache
def is_writable(folder: Path) -> bool:
    """Whether files can be made in a folder, which is created if need be."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True


@cache
def _temporary_cache() -> Path:
    folder = tempfile.mkdtemp(prefix="ecgbench-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)


def writable_cache() -> Path:
    """The cache folder, or if that is read-only, one that lasts as long as this process."""
    return cache_folder() if is_writable(cache_folder()) else _temporary_cache()


def relative_path(path: Path, start: Path) -> str:
    """The way from `start` to `path`, with forward slashes. To another drive it is absolute."""
    if path.absolute().drive != start.absolute().drive:
        return path.absolute().as_posix()
    return Path(os.path.relpath(path, start)).as_posix()
