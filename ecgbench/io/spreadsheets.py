"""An Excel workbook as delimited text, so that one reader serves both."""

import re
import zipfile
from functools import lru_cache
from pathlib import Path

import pandas as pd

from ecgbench.errors import InputError
from ecgbench.io.compression import check_expansion
from ecgbench.io.hashing import Stamp

MAX_CELLS = 20_000_000  # from A1 to the last row and column in use, as all of them take memory
MAX_XML_BYTES = 500_000_000  # about as many cells, written out


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**i for i, letter in enumerate(letters.upper()[::-1]))


def _check_size(path: Path) -> None:
    with zipfile.ZipFile(path) as archive:
        size = sum(member.file_size for member in archive.infolist())
        check_expansion(path.stat().st_size, size)
        if size > MAX_XML_BYTES:
            raise InputError("the workbook is too large; save the sheet as CSV")
        for member in archive.infolist():
            with archive.open(member) as stream:
                content = stream.read(member.file_size + 1)  # fails if that size is false
            rows = (int(row[1]) for row in re.finditer(rb"""\br=["'][A-Za-z]*(\d+)""", content))
            columns = {cell[1] for cell in re.finditer(rb"""\br=["']([A-Za-z]+)\d""", content)}
            if max(rows, default=0) * max(map(_column_number, columns), default=0) > MAX_CELLS:
                raise InputError(f"a sheet may span {MAX_CELLS:,} cells at most; save it as CSV")


@lru_cache(maxsize=1)
def as_text(path: Path, stamp: Stamp) -> bytes:
    """The sheet with the most rows, in UTF-8 with tabs. `stamp` tells a changed file apart."""
    if zipfile.is_zipfile(path):
        _check_size(path)
    sheets = pd.read_excel(path, None, header=None, dtype=object, engine="calamine")
    return max(sheets.values(), key=len).to_csv(sep="\t", header=False, index=False).encode()
