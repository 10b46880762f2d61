"""What a download tells whoever waits for it. The library itself prints nothing."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Advance = Callable[[int, int], None]  # the files that are finished, and the bytes so far


class Listener:
    """Ignores all that it hears. The command line puts a subclass into `LISTENER`."""

    @contextmanager
    def downloading(self, dataset: str, files: int, size: int | None) -> Iterator[Advance]:
        """Surrounds the transfer of some files. Their size in bytes may be unknown."""
        yield lambda done, received: None

    def retrying(self, file: str, cause: str, seconds: float) -> None:
        """A request has failed, and is repeated after a wait."""


LISTENER: ContextVar[Listener] = ContextVar("downloads", default=Listener())  # noqa: B039 (no state)
