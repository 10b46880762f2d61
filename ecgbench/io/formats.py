"""The one table from a file's suffix to its reader."""

from pathlib import Path
from typing import NamedTuple


class Format(NamedTuple):
    """A file format. Its functions are named as "module:function", and imported when needed.

    Attributes
    ----------
    describe : str
        ``describe(path, options) -> Contents``, which reads the header alone.
    read : str
        ``read(recording, channel, samples) -> Signal``, in the lead's own unit. `samples` is a
        slice, and is the whole lead where the header gives no length.
    header_suffix : str
        For a recording of several files, the suffix of the one that names the others.
    signal_files : str
        For such a recording, ``signal_files(path) -> list[str]``, which lists the others.
    """

    describe: str
    read: str
    header_suffix: str = ""
    signal_files: str = ""


CSV = Format("ecgbench.io.csv_reader:describe", "ecgbench.io.csv_reader:read")
WFDB = Format(
    "ecgbench.io.wfdb_reader:describe",
    "ecgbench.io.wfdb_reader:read",
    header_suffix=".hea",
    signal_files="ecgbench.io.wfdb_reader:signal_files",
)
FORMATS = {".csv": CSV, ".tsv": CSV, ".txt": CSV, ".hea": WFDB, ".dat": WFDB}


def _suffix(file_name: str) -> str:
    return max(filter(file_name.lower().endswith, FORMATS), key=len, default="")


def format_of(file_name: str) -> Format:
    """The format that a name's suffix stands for. WFDB records are also named without one."""
    return FORMATS.get(_suffix(file_name), WFDB)


def stem(file_name: str) -> str:
    """The name without a recording's suffix, in any case. Other suffixes stay."""
    return file_name[: len(file_name) - len(_suffix(file_name))]


def header_name(file_name: str) -> str:
    """The name of the file that holds the header: "100.hea" for "100" or "100.dat"."""
    suffix = format_of(file_name).header_suffix
    return stem(file_name) + suffix if suffix else file_name


def recordings_in(folder: Path) -> list[Path]:
    """Every recording below a folder, once each, by the file that holds its header."""
    files = (file for file in sorted(folder.rglob("[!.]*")) if _suffix(file.name))
    return [file for file in files if header_name(file.name) == file.name]
