"""Where each dataset lies on this machine, and which files in the cache are ours."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from ecgbench.datasets.registry import DATASETS, Dataset
from ecgbench.errors import InputError
from ecgbench.home import cache_folder, is_writable, writable_cache
from ecgbench.writing import replace_text

COMPLETE = ".complete"  # written once every file has been generated or has passed its checksum
OURS = ".ecgbench"  # written first, into a new folder; lists the files that ecgbench puts there
LOCK = ".lock"


def provided(name: str) -> Path | None:
    """The dataset's folder in ECGBENCH_DATA, if it is there."""
    root = os.environ.get("ECGBENCH_DATA")
    folder = (Path(root).expanduser() / name).resolve() if root else None
    return folder if folder and folder.is_dir() else None


def in_cache(name: str) -> Path:
    """The dataset's folder in the cache, which need not exist."""
    dataset = DATASETS.get(name)
    if not (dataset and dataset.generate):
        return cache_folder() / "data" / name
    inner = Path("data", f"{name}-{dataset.version}" if dataset.version else name)
    is_there = (cache_folder() / inner / COMPLETE).exists()
    return (cache_folder() if is_there else writable_cache()) / inner


def is_ours(folder: Path) -> bool:
    return (folder / OURS).exists() or (folder / COMPLETE).exists()


@contextmanager
def reserved(folder: Path) -> Iterator[None]:
    """Lock a dataset's folder for writing, unless it is the user's own."""
    if not is_writable(folder.parent):
        raise InputError(
            f"{folder.parent} is read-only, so {folder.name} cannot be put there; set"
            " ECGBENCH_CACHE to a writable folder, or ECGBENCH_DATA to one with the data"
        )
    folder.mkdir(parents=True, exist_ok=True)
    if any(folder.iterdir()) and not is_ours(folder):
        raise InputError(
            f"{folder} holds files that ecgbench did not download; to use them, set"
            f" ECGBENCH_DATA={folder.parent}, or else move them away"
        )
    (folder / OURS).touch()
    with FileLock(folder / LOCK):
        yield


def files_below(folder: Path) -> list[str]:
    paths = sorted(folder.rglob("*"))
    return [path.relative_to(folder).as_posix() for path in paths if not path.is_dir()]


def note_files(folder: Path, files: Iterable[str]) -> None:
    """List the files that are about to be written, so that clearing deletes no others."""
    replace_text(folder / OURS, "".join(f"{file}\n" for file in dict.fromkeys(files)))


def own_files(folder: Path) -> list[str]:
    """The files that ecgbench wrote into one of its folders."""
    listing = folder / OURS
    own = set(listing.read_text("utf-8").splitlines()) if listing.is_file() else set()
    own |= {OURS, LOCK, COMPLETE} if own else set()
    return [file for file in files_below(folder) if file in own]


def downloaded_files() -> list[Path]:
    """The files that ecgbench itself downloaded or generated, for plugins' datasets too."""
    folders = filter(is_ours, sorted((cache_folder() / "data").glob("*")))
    return [folder / file for folder in folders for file in own_files(folder)]


def declaration_hash(dataset: Dataset) -> str:
    """Hash the attributes that decide which files a download holds. `COMPLETE` stores this."""
    files = dataset.host, dataset.path, dataset.pattern, dataset.flat
    checks = dataset.checksum_list, dataset.pin, dataset.checksums
    return hashlib.sha256(repr((files, checks)).encode()).hexdigest()


def is_complete(name: str) -> bool:
    """Whether the cache holds all of a dataset, as it is declared today."""
    marker = in_cache(name) / COMPLETE
    if not marker.exists():
        return False
    declared = marker.read_text("latin-1")  # empty for generated files, whose folder has a version
    return not declared or name not in DATASETS or declared == declaration_hash(DATASETS[name])


def locate(name: str) -> Path | None:
    """The dataset's folder in ECGBENCH_DATA or in the cache, if it is there."""
    return provided(name) or (in_cache(name) if is_complete(name) else None)


def is_partial(name: str) -> bool:
    """Whether a download of the dataset has begun, and the cache lacks some of it."""
    return not locate(name) and is_ours(in_cache(name))
