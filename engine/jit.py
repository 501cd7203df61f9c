"""The one way in which rules are compiled."""

import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numpy.typing import NDArray

from engine.folders import cache_folder

Array = NDArray[Any]
Record = Any  # one row of a structured array; kernels read its fields as attributes
Function = TypeVar("Function", bound=Callable[..., Any])

_ENGINE = Path(__file__).parent
_SHARED = ("jit.py", "chance.py", "port/layout.py")


@cache
def _cache_location() -> str:
    """numba notices a change to a kernel's own file, but not to the kernels and constants that it
    uses. Naming the folder after all of them does."""
    files = [*_ENGINE.glob("*/kernels/*.py"), *map(_ENGINE.joinpath, _SHARED)]
    content = b"".join(path.read_bytes() for path in sorted(files))
    return str(cache_folder() / "kernels" / hashlib.sha256(content).hexdigest()[:16])


def kernel(function: Function) -> Function:
    """``nogil`` keeps the window fluid. ``fastmath`` stays off: it changes results."""
    previous, numba.config.CACHE_DIR = numba.config.CACHE_DIR, _cache_location()
    try:
        return cast(
            Function,
            numba.njit(cache=True, nogil=True, error_model="numpy", forceinline=True)(function),
        )
    finally:
        numba.config.CACHE_DIR = previous
