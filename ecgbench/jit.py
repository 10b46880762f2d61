"""Compilation with numba, cached on disk under a hash of the code that goes into it."""

from collections.abc import Callable
from functools import partial
from typing import Any, Self, TypeVar, cast

import numba
from numba.extending import register_jitable

from ecgbench.code_hash import machine_code_folder
from ecgbench.home import cache_folder, is_writable

Function = TypeVar("Function", bound=Callable[..., Any])


class Locator:
    """Tells numba where a function's machine code is kept.

    numba's own locators go by the time of one file. They would miss an edit to a function that
    is inlined from another module, and recompile after an edit to a comment.
    """

    def __init__(self, module: str, file: str) -> None:
        self.folder = machine_code_folder(module)
        self._py_file = file  # numba names it in warnings

    @classmethod
    def from_function(cls, function: Any, file: str) -> Self:
        return cls(function.__module__, file)

    def get_cache_path(self) -> str:
        return str(self.folder)

    def ensure_cache_path(self) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)

    def get_source_stamp(self) -> int:
        return 0

    def get_disambiguator(self) -> str:
        return "0"


def compiled(function: Function, **options: Any) -> Function:
    """An entry point: compiled on its first call, and cached if the cache is writable."""
    settings: Any = numba.config
    users_locators = settings.CACHE_LOCATOR_CLASSES
    settings.CACHE_LOCATOR_CLASSES = f"{__name__}.Locator"
    try:
        cached = is_writable(cache_folder() / "numba")
        options["no_cfunc_wrapper"] = True  # nothing here is called from C, and it takes time
        decorate = numba.njit(cache=cached, nogil=True, error_model="numpy", **options)
        return cast(Function, decorate(function))
    finally:
        settings.CACHE_LOCATOR_CLASSES = users_locators


def generic(function: Function, **options: Any) -> Function:
    """Plain Python that compiled code can call, or take as an argument and still be cached."""
    return cast(Function, register_jitable(error_model="numpy", **options)(function))


def in_place(function: Function) -> Function:
    """A `generic` function that allocates nothing, and so can skip reference counting."""
    return generic(function, _nrt=False, forceinline=True)


# Lets sums be reordered into vector instructions. NaN and infinity keep their meaning.
_REORDERED = {"reassoc", "contract", "nsz", "arcp"}
vectorised = partial(compiled, fastmath=_REORDERED)
# The same for what only compiled code calls, and allocates nothing.
inner = partial(generic, fastmath=_REORDERED, _nrt=False)
