"""Where the package and its cache are, and a fingerprint of its source."""

import hashlib
import os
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
def source_hash(*parts: str) -> str:
    """SHA-256 of the code and weights in the named parts of the package, or in all of it."""
    digest = hashlib.sha256()
    for path in sorted([*PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.npz")]):
        relative = path.relative_to(PACKAGE)
        if not parts or relative.parts[0] in parts:
            digest.update(relative.as_posix().encode() + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()
