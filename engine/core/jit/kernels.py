"""The one way in which rules are compiled."""

from collections.abc import Callable
from types import FunctionType, ModuleType
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable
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


def kernel_inlined(function: Function) -> Function:
    """Compiles a function as part of each caller. Only such a one can return records in a tuple."""
    return kernel(function, inline="always")


def kernel(function: Function, **options: object) -> Function:
    """Compiles a function with numba when it is first called, and keeps it on disk.

    ``nogil`` keeps the window fluid. ``fastmath`` stays off: it changes results.
    """
    compiled = numba.njit(nogil=True, error_model="numpy", forceinline=True, **options)(function)
    compiled._cache = KernelCache(compiled)
    return cast(Function, compiled)


def share_with_kernels(module: ModuleType) -> None:
    """Lets kernels call a module's plain functions, which must make no array.

    An IA's process has no numba. This is how it runs the very functions that the rules do.
    """
    register = register_jitable(error_model="numpy", forceinline=True, _nrt=False)
    for function in vars(module).values():
        if isinstance(function, FunctionType) and function.__module__ == module.__name__:
            register(function)
