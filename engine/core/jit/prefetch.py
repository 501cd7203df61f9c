"""Asking the processor for memory that a kernel will read soon. It changes no result."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic

from engine.core.jit.kernels import Array, kernel_in_place

AHEAD = 4  # turns of a loop: about the time that memory takes to answer
_LINE = 64  # bytes


@intrinsic  # type: ignore[untyped-decorator]
def _fetch_line(_: Any, address: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, arguments: Any) -> None:
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
        function = builder.module.declare_intrinsic("llvm.prefetch", [cgutils.voidptr_t], kind)
        pointer = builder.inttoptr(arguments[0], cgutils.voidptr_t)
        builder.call(function, [pointer, *map(cgutils.int32_t, (0, 3, 1))])  # data, to read, kept

    return types.void(types.intp), emit


@kernel_in_place
def prefetch(table: Array, row: int, size: int) -> None:
    """The first bytes of a row. Nothing is read, so it may be past the end."""
    start = np.int64(table.ctypes.data) + row * table.strides[0]
    for offset in range(0, size + _LINE - 1, _LINE):
        _fetch_line(start + offset)


@kernel_in_place
def coming(order: Array, turn: int) -> int:
    """The row to prefetch during this turn."""
    return int(order[min(turn + AHEAD, len(order) - 1)])
