"""Compiled kernels on disk: in the user's cache, and beside a portable copy of the workbench.

numba's own cache belongs to one path and one processor, and notices a change to a kernel's file
but not to the kernels and constants that it uses.
"""

import hashlib
import pickle
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

import numba
from numba.core.base import BaseContext
from numba.core.caching import NullCache
from numba.core.codegen import Codegen
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps

from engine.core.errors import InputError
from engine.core.files import replacing
from engine.core.folders import SHIPPED, cache_folder

PORTABLE = SHIPPED / "kernels"  # only a portable copy has it
ENGINE = Path(__file__).parents[1]
_SHARED = ("core", "port", "plane")
_DECLARATIONS = ("jit.py", "layout.py", "combat.py", "lines.py", "tables.py", "records.py")

if PORTABLE.is_dir():  # for any processor that numpy runs on
    numba.config.CPU_NAME, numba.config.CPU_FEATURES = "x86-64-v2", ""


def _package_of(function: Callable[..., object]) -> Path:
    """A model's, whether it is built in or installed."""
    names, file = function.__module__.split("."), Path(function.__code__.co_filename)
    depth = len(names) - 1 - (names[0] == ENGINE.name)
    return file.parents[max(0, depth - 1)]


@cache
def _sources_in(folder: Path) -> bytes:
    sources = ((path.name, path.read_bytes()) for path in sorted(folder.rglob("*.py")))
    return b"".join(text for name, text in sources if name in _DECLARATIONS or b"@kernel" in text)


@cache
def version_of(package: Path) -> str:
    """Changes with anything that its kernels are made of."""
    folders = dict.fromkeys([*map(ENGINE.joinpath, _SHARED), package])
    tools = f"{numba.__version__} {sys.implementation.cache_tag}".encode()
    return hashlib.sha256(tools + b"".join(map(_sources_in, folders))).hexdigest()[:16]


class KernelCache(NullCache):  # type: ignore[misc]
    """A full disk or a damaged entry only costs the time to compile again. An entry is one file,
    so processes can compile at the same time."""

    def __init__(self, function: Callable[..., object]) -> None:
        self._function = function

    def load_overload(self, signature: Sequence[object], context: BaseContext) -> object:
        context.refresh()
        for path in self._paths(signature, context.codegen()):
            with suppress(OSError, EOFError, pickle.UnpicklingError):
                return CompileResult._rebuild(context, *pickle.loads(path.read_bytes()))
        return None

    def save_overload(self, signature: Sequence[object], compiled: CompileResult) -> None:
        if compiled.library.has_dynamic_globals:  # addresses that only this process has
            return
        for path in self._paths(signature, compiled.codegen):
            with suppress(OSError, InputError):
                path.parent.mkdir(parents=True, exist_ok=True)
                with replacing(path) as file:
                    file.write(dumps(compiled._reduce()))
                return

    def _paths(self, signature: Sequence[object], codegen: Codegen) -> list[Path]:
        function = self._function
        key = function.__module__, function.__qualname__, function.__code__.co_code
        name = repr((key, tuple(signature), codegen.magic_tuple())).encode()
        entry = f"{version_of(_package_of(function))}/{hashlib.sha256(name).hexdigest()[:20]}.nbc"
        return [PORTABLE / entry] * PORTABLE.is_dir() + [cache_folder() / "kernels" / entry]
