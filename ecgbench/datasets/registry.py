"""The named datasets: where they are on this machine, and how they are downloaded."""

import hashlib
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from ecgbench.errors import InputError, suggest
from ecgbench.home import PACKAGE, cache_folder

PHYSIONET = "https://physionet.org/files"
CHECKSUM_LIST = "SHA256SUMS.txt"
COMPLETE = ".complete"  # written once every file of a download has passed its checksum
OURS = ".ecgbench"  # written first, into a new folder
LOCK = ".lock"
TIMEOUT = 8  # s


class Dataset(NamedTuple):
    title: str
    path: str  # below the host, or below ECGBENCH_MIRROR
    pattern: str = ""  # the files that we need from the publisher's checksum list
    pin: str = ""  # SHA-256 of those files' names and checksums, so that the list is checked too
    host: str = PHYSIONET
    checksums: tuple[tuple[str, str], ...] = ()  # where the publisher has no list


DATASETS = {
    "mitdb": Dataset(
        "MIT-BIH Arrhythmia Database",
        "mitdb/1.0.0",
        r"\d+\.(hea|dat|atr)",
        "e6915b467b22a593a25302d01541dce2c503ac9d9818d166e1cc99bc7023faaa",
    ),
    "nsrdb": Dataset("MIT-BIH Normal Sinus Rhythm Database", "nsrdb/1.0.0", r"\d+\.(hea|dat)"),
    "qtdb": Dataset("QT Database", "qtdb/1.0.0", r"sel\w+\.(hea|dat|q1c)"),
    "nstdb": Dataset(
        "MIT-BIH Noise Stress Test Database",
        "nstdb/1.0.0",
        r"(bw|em|ma)\.(hea|dat)",
        "373b04d627efb825ba2304d758e0df9a566aa5161047f3018bcd2b2492b71744",
    ),
    "ecgiddb": Dataset(
        "ECG-ID Database",
        "ecgiddb/1.0.0",
        r"Person_\d+/rec_\d+\.(hea|dat)",
        "da57807cb296fc5abfaa214ed1ea93738f3306374642f1f7d638714898279e02",
    ),
    "synthetic": Dataset(
        "Made-up ECGs for the demos, generated here",
        "",
        r"RECORDS|(synthetic\d+|bw|em|ma)\.(hea|dat|atr|q1c)",
    ),
    "kma-daejeon": Dataset(
        "Hourly weather at Daejeon, 2013-2015",
        "zeee1/Tashu_Rpackage/d095e20e8100126d1c5ceb06f41ae645b57ec1c9/data/weather",
        host="https://raw.githubusercontent.com",
        checksums=(
            (
                "2013_weatherData.csv",
                "b24462e060ec7d46f13ceab741539b51cf7ec6d64e2923e55a038c99026c13e2",
            ),
            (
                "2014_weatherData.csv",
                "618e0841964c1cb5e97b0a676e751076dab5a239fea053d0cf716f264d018d69",
            ),
            (
                "2015_weatherData.csv",
                "0110535c4bc07a79c48492b13a6005463e6004bcfb0314efe6fcf024480bdc94",
            ),
        ),
    ),
}


def _provided(name: str) -> Path | None:
    root = os.environ.get("ECGBENCH_DATA")
    folder = (Path(root).expanduser() / name).resolve() if root else None
    return folder if folder and folder.is_dir() else None


def _in_cache(name: str) -> Path:
    generator = hashlib.sha256((PACKAGE / "datasets" / "synthetic.py").read_bytes()).hexdigest()
    return cache_folder() / "data" / (f"{name}-{generator[:8]}" if name == "synthetic" else name)


def _is_ours(folder: Path) -> bool:
    return (folder / OURS).exists() or (folder / COMPLETE).exists()


@contextmanager
def _reserved(folder: Path) -> Iterator[None]:
    """Lock a dataset's folder for writing, unless it is the user's own."""
    folder.mkdir(parents=True, exist_ok=True)
    if any(folder.iterdir()) and not _is_ours(folder):
        raise InputError(
            f"{folder} holds files that ecgbench did not download; to use them, set"
            f" ECGBENCH_DATA={folder.parent}, or else move them away"
        )
    (folder / OURS).touch()
    with FileLock(folder / LOCK):
        yield


def downloaded_files() -> list[Path]:
    """The files of datasets that ecgbench itself put into the cache."""
    files = []
    for name, dataset in DATASETS.items():
        own = [OURS, LOCK, COMPLETE, CHECKSUM_LIST, *dict(dataset.checksums)]
        pattern = "|".join([dataset.pattern, *map(re.escape, own)])
        suffix = "-" + "[0-9a-f]" * 8 if name == "synthetic" else ""
        for folder in filter(_is_ours, (cache_folder() / "data").glob(name + suffix)):
            inside = {p.relative_to(folder).as_posix(): p for p in sorted(folder.rglob("*"))}
            files += [path for file, path in inside.items() if re.fullmatch(pattern, file)]
    return files


def _generate(folder: Path) -> Path:
    from ecgbench.datasets.synthetic import write_dataset

    with _reserved(folder):
        if not (folder / COMPLETE).exists():
            write_dataset(folder)
            (folder / COMPLETE).touch()
    return folder


def locate(name: str) -> Path | None:
    """The dataset's folder in ECGBENCH_DATA or in the cache, if it is there."""
    downloaded = _in_cache(name)
    return _provided(name) or (downloaded if (downloaded / COMPLETE).exists() else None)


def obtain(name: str) -> Path:
    """The dataset's folder, after downloading it if need be."""
    return locate(name) or fetch(name)


def _listed(dataset: Dataset, listing: Path) -> dict[str, str]:
    lines = re.findall(r"^([0-9a-f]{64}) +\*?(\S+)", listing.read_text("latin-1"), re.MULTILINE)
    wanted = dict(sorted((file, sha) for sha, file in lines if re.fullmatch(dataset.pattern, file)))
    pin = hashlib.sha256("".join(f"{file} {sha}\n" for file, sha in wanted.items()).encode())
    if not wanted or dataset.pin not in ("", pin.hexdigest()):
        listing.unlink()
        raise ValueError
    return wanted


def fetch(name: str) -> Path:
    """Download the files that the cache lacks or holds damaged. ECGBENCH_DATA is left alone."""
    if name not in DATASETS:
        raise InputError(f"no dataset is called '{name}'; {suggest(name, DATASETS)}")
    if provided := _provided(name):
        return provided
    if name == "synthetic":
        return _generate(_in_cache(name))
    import pooch

    dataset, folder = DATASETS[name], _in_cache(name)
    address = f"{(os.environ.get('ECGBENCH_MIRROR') or dataset.host).rstrip('/')}/{dataset.path}/"
    pooch.get_logger().setLevel("WARNING")
    store = pooch.create(folder, address, registry={CHECKSUM_LIST: None}, retry_if_failed=1)
    downloader = pooch.HTTPDownloader(timeout=TIMEOUT, chunk_size=2**16)
    file = CHECKSUM_LIST
    with _reserved(folder):
        try:
            files = dict(dataset.checksums) or _listed(
                dataset, Path(store.fetch(file, None, downloader))
            )
            store.registry.update(files)
            for file in files:
                store.fetch(file, None, downloader)
        except (OSError, ValueError) as error:
            status = getattr(getattr(error, "response", None), "status_code", None)
            cause = f"HTTP {status}" if status else getattr(error, "strerror", None) or "no answer"
            cause = cause if isinstance(error, OSError) else "its checksum is wrong"
            raise InputError(
                f"could not download {name}: {address}{file}: {cause}. Try `ecgbench data fetch"
                f" {name}` when online, or set ECGBENCH_DATA to a folder that holds {name}/"
            ) from None
        (folder / COMPLETE).touch()
    return folder
