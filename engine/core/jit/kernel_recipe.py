"""Describing all that a kernel's machine code is made of, so that the cache notices any change.

numba freezes into a kernel the values of the globals that it names, and the kernels that it calls.
The description follows the same links, among the objects in memory. So it sees a constant change
wherever that was declared or worked out, and sees no comment, path or unrelated edit.

One link cannot be followed: that from a function to the ``numba.extending.overload`` of it.
"""

import hashlib
import sys
from collections.abc import Callable, Iterable, Iterator
from enum import Enum
from functools import cache
from types import CodeType, FunctionType, ModuleType
from typing import Any

import llvmlite
import numba
import numpy as np
from numba.core.types.containers import BaseTuple
from numba.core.types.scalars import EnumMember

_LIBRARIES = (llvmlite, numba, np)
TOOLS = (sys.implementation.cache_tag, *(library.__version__ for library in _LIBRARIES))
# What comes from these is known by its name, since TOOLS holds their versions.
_VERSIONED = sys.stdlib_module_names | {library.__name__ for library in _LIBRARIES}

Function = Callable[..., object]


def recipe_of(kernel: Function, signature: Iterable[object]) -> str:
    """Returns a text that changes whenever compiling for these arguments would give other code."""
    functions = [kernel]
    digests = []
    for function in functions:  # which grows as calls are found
        digest, called = _digest_and_calls(function)
        digests.append(digest)
        functions += [each for each in called if each not in functions]
    arguments = [_describe_argument(kind) for kind in signature]
    return repr((TOOLS, numba.config.BOUNDSCHECK, arguments, digests))


@cache
def _digest_and_calls(function: Function) -> tuple[str, list[Function]]:
    """Returns a hash of one function with its constants, and the functions that it names."""
    options = sorted(getattr(function, "targetoptions", {}).items())
    plain: Any = getattr(function, "__wrapped__", function)
    names = sorted(set(_names_in(plain.__code__)))
    describer = _Describer(names)
    parts = (
        _full_name(plain),
        options,
        describer.describe(plain.__code__),
        describer.describe((plain.__defaults__, plain.__kwdefaults__)),
        describer.describe([cell.cell_contents for cell in plain.__closure__ or ()]),
        describer.describe_named(plain.__globals__),
    )
    return hashlib.sha256(repr(parts).encode()).hexdigest(), list(describer.functions)


def _names_in(code: CodeType) -> Iterator[str]:
    """Yields the globals and attributes that it or its inner functions read."""
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)


class _Describer:
    """Turns one function's values into data whose ``repr`` is the same in every process."""

    def __init__(self, names: list[str]) -> None:
        self._names = names
        self._modules: set[ModuleType] = set()
        self.functions: dict[Function, int] = {}  # those that it met, with their ranks

    def describe_named(self, namespace: dict[str, object]) -> object:
        """Describes what the function may read from a module."""
        return [(name, self.describe(namespace[name])) for name in self._names if name in namespace]

    def describe(self, value: Any) -> object:
        match value:
            case CodeType():
                arguments = value.co_argcount, value.co_kwonlyargcount, value.co_varnames
                body = value.co_code, value.co_exceptiontable, value.co_names, value.co_freevars
                return arguments, body, self.describe(value.co_consts)
            case ModuleType():
                if _is_versioned(value.__name__) or value in self._modules:
                    return value.__name__
                self._modules.add(value)
                return value.__name__, self.describe_named(vars(value))
            case np.ndarray() | np.generic():
                content = hashlib.sha256(value.tobytes()).hexdigest()
                return _full_name(type(value)), value.dtype, value.shape, value.strides, content
            case tuple() | list():
                return _describe_class(type(value)), [self.describe(item) for item in value]
            case dict():
                return self.describe(list(value.items()))
            case set() | frozenset():
                return sorted(repr(self.describe(item)) for item in value)
            case type():
                return _describe_class(value)
        # A kernel and an intrinsic each wrap a plain function.
        if isinstance(getattr(value, "__wrapped__", value), FunctionType):
            if _is_versioned(value.__module__):
                return _full_name(value)
            return _full_name(value), self.functions.setdefault(value, len(self.functions))
        return repr(value)


def _describe_argument(kind: Any) -> object:
    """Adds what numba's name for a type leaves out, such as the fields of a named tuple."""
    if isinstance(kind, BaseTuple):
        items = [_describe_argument(item) for item in kind]
        return _describe_class(getattr(kind, "instance_class", tuple)), items
    if isinstance(kind, EnumMember):
        return _describe_class(kind.instance_class)
    return str(kind)


def _describe_class(kind: type) -> object:
    if issubclass(kind, Enum):
        return _full_name(kind), dict(kind.__members__)
    return _full_name(kind), getattr(kind, "_fields", ()), getattr(kind, "_field_defaults", {})


def _full_name(named: Any) -> str:
    return f"{named.__module__}.{named.__qualname__}"


def _is_versioned(module: str) -> bool:
    return module.partition(".")[0] in _VERSIONED
