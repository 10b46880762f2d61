"""Recordings in files: one `Recording` class, and one reader for each format."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ecgbench.io.recording import Recording, read_recording

__all__ = ["Recording", "read_recording"]


def __getattr__(name: str) -> Any:
    # Imported on first use, so that code which needs only a URL or a hash does not load NumPy.
    if name in __all__:
        from ecgbench.io import recording

        return getattr(recording, name)
    raise AttributeError(f"module 'ecgbench.io' has no attribute {name!r}")
