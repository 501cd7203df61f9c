"""Kernels that go by a number into a table of functions or of columns.

numba cannot index a list of functions, nor a record by a name that varies. So each of these writes
the chain of ``if`` that one would otherwise keep in step with the table by hand. The compiler
turns it into one jump.
"""

from collections.abc import Callable, Sequence
from inspect import signature
from typing import Any

from engine.core.jit.kernels import kernel_in_place

Kernel = Callable[..., Any]


def switch(functions: Sequence[Kernel]) -> Kernel:
    """Returns ``call(number, *arguments)``, which calls that one of these alike functions."""
    arguments = ", ".join(signature(functions[0]).parameters)
    named = {f"function_{number}": function for number, function in enumerate(functions)}
    calls = [f"return {name}({arguments})" for name in named]
    return _chain(f"switch_from_{functions[0].__name__}", arguments, calls, named)


def column_reader(names: Sequence[str]) -> Kernel:
    """Returns ``read(number, record)``, which gives that one of these columns."""
    return _chain(
        f"read_from_{names[0]}", "record", [f"return record.{name}" for name in names], {}
    )


def column_writer(names: Sequence[str]) -> Kernel:
    """Returns ``write(number, record, value)``, which sets that one of these columns."""
    stores = [f"record.{name} = value; return" for name in names]
    return _chain(f"write_from_{names[0]}", "record, value", stores, {})


def _chain(name: str, arguments: str, branches: Sequence[str], namespace: dict[str, Any]) -> Kernel:
    """Compiles a function that runs the branch of that number, or else the last.

    Each needs a name of its own, since compiled kernels find each other by their names.
    """
    lines = [f"def {name}(_which, {arguments}):"]
    for number, branch in enumerate(branches[:-1]):
        lines.append(f"    if _which == {number}: {branch}")
    lines.append(f"    {branches[-1]}")
    namespace = {**namespace, "__name__": __name__}
    exec("\n".join(lines), namespace)  # only the engine's own declarations reach this text
    chosen: Kernel = namespace[name]
    return kernel_in_place(chosen)
