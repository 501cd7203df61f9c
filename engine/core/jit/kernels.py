"""The one way in which rules are compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numpy.typing import NDArray

from engine.core.jit.kernel_cache import KernelCache

Array = NDArray[Any]
Record = Any  # one row of a structured array; kernels read its fields as attributes
Function = TypeVar("Function", bound=Callable[..., Any])


def kernel_in_place(function: Function) -> Function:
    """Compiles a kernel that makes no array, and so need count no references.

    Counting those of a tuple of arrays at each call can cost more than the work.
    """
    return kernel(function, _nrt=False)


def kernel(function: Function, **options: bool) -> Function:
    """Compiles a function with numba when it is first called, and keeps it on disk.

    ``nogil`` keeps the window fluid. ``fastmath`` stays off: it changes results.
    """
    compiled = numba.njit(nogil=True, error_model="numpy", forceinline=True, **options)(function)
    compiled._cache = KernelCache(compiled)
    return cast(Function, compiled)
