"""The one way in which rules are compiled."""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from pickle import UnpicklingError
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache
from numpy.typing import NDArray

from engine.core.folders import cache_folder

Array = NDArray[Any]
Record = Any  # one row of a structured array; kernels read its fields as attributes
Function = TypeVar("Function", bound=Callable[..., Any])

_ENGINE = Path(__file__).parents[1]
_SHARED = ("core", "port", "plane")
_DECLARATIONS = ("jit.py", "layout.py", "combat.py", "lines.py", "tables.py", "records.py")


def _package_of(function: Callable[..., object]) -> Path:
    """A model's, whether it is built in or installed."""
    names, file = function.__module__.split("."), Path(function.__code__.co_filename)
    depth = len(names) - 1 - (names[0] == _ENGINE.name)
    return file.parents[max(0, depth - 1)]


@cache
def _cache_location(package: Path) -> str | None:
    """numba notices a change to a kernel's own file, but not to the kernels and constants that it
    uses. Naming the folder after all of them does. None if it cannot be written: numba would fall
    back on a folder that has no such name."""
    folders = dict.fromkeys([*map(_ENGINE.joinpath, _SHARED), package])
    sources = ((p.name, p.read_bytes()) for f in folders for p in sorted(f.rglob("*.py")))
    content = b"".join(
        text for name, text in sources if name in _DECLARATIONS or b"@kernel" in text
    )
    folder = cache_folder() / "kernels" / hashlib.sha256(content).hexdigest()[:16]
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        if os.access(folder, os.W_OK):
            return str(folder)
    return None


class _OptionalCache(FunctionCache):  # type: ignore[misc]
    """A full disk or a damaged entry only costs the time to compile again."""

    def load_overload(self, *arguments: object) -> object:
        with suppress(OSError, EOFError, UnpicklingError):
            return super().load_overload(*arguments)
        return None

    def save_overload(self, *arguments: object) -> None:
        with suppress(OSError, EOFError, UnpicklingError):
            super().save_overload(*arguments)


def kernel_in_place(function: Function) -> Function:
    """One that makes no array, and so counts no references. Counting those of a tuple of arrays
    at each call can cost more than the work."""
    return kernel(function, _nrt=False)


def kernel(function: Function, **options: bool) -> Function:
    """``nogil`` keeps the window fluid. ``fastmath`` stays off: it changes results."""
    compiled = numba.njit(nogil=True, error_model="numpy", forceinline=True, **options)(function)
    if location := _cache_location(_package_of(function)):
        previous, numba.config.CACHE_DIR = numba.config.CACHE_DIR, location
        with suppress(RuntimeError):  # no source file to name the entries after
            compiled._cache = _OptionalCache(function)
        numba.config.CACHE_DIR = previous
    return cast(Function, compiled)
