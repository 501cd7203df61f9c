"""Compiled kernels on disk: in the user's cache, and beside a portable copy of the workbench.

numba's own cache belongs to one path and one processor, notices a change to a kernel's file but
not to the kernels and constants that it uses, and runs damaged machine code.
"""

import hashlib
import os
import pickle
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

import numba
from numba.core.base import BaseContext
from numba.core.caching import NullCache
from numba.core.codegen import Codegen
from numba.core.compiler import CompileResult
from numba.core.dispatcher import Dispatcher
from numba.core.serialize import dumps

from engine.core.errors import InputError
from engine.core.files.disk import MEGABYTE, replacing
from engine.core.folders import SHIPPED, cache_folder
from engine.core.jit.kernel_recipe import recipe_of

PORTABLE = SHIPPED / "kernels"  # only a portable copy has it
MAX_BYTES = 250 * MEGABYTE  # of the user's cache: all the kernels, about ten times over
_CHECKSUM_BYTES = hashlib.sha256().digest_size

if PORTABLE.is_dir():  # for any processor that numpy runs on
    numba.config.CPU_NAME, numba.config.CPU_FEATURES = "x86-64-v2", ""


def kernels_folder() -> Path:
    return cache_folder() / "kernels"


class KernelCache(NullCache):  # type: ignore[misc]
    """Keeps one kernel's machine code. A full disk or a damaged entry only costs the time to
    compile again. An entry is one file, so processes can compile at the same time."""

    def __init__(self, kernel: Dispatcher) -> None:
        self._kernel = kernel

    def load_overload(self, signature: Sequence[object], context: BaseContext) -> object:
        context.refresh()
        for path in self._paths(signature, context.codegen()):
            if content := _read_entry(path):
                return CompileResult._rebuild(context, *pickle.loads(content))
        return None

    def save_overload(self, signature: Sequence[object], compiled: CompileResult) -> None:
        if compiled.library.has_dynamic_globals:  # addresses that only this process has
            return
        _make_room()
        content = dumps(compiled._reduce())
        for path in self._paths(signature, compiled.codegen):
            with suppress(OSError, InputError):
                path.parent.mkdir(parents=True, exist_ok=True)
                with replacing(path) as file:
                    file.write(_checksum(path, content) + content)
                return

    def _paths(self, signature: Sequence[object], codegen: Codegen) -> list[Path]:
        key = f"{recipe_of(self._kernel, signature)} {codegen.magic_tuple()}"
        name = f"{hashlib.sha256(key.encode()).hexdigest()[:24]}.nbc"
        if PORTABLE.is_dir():
            return [PORTABLE / name, kernels_folder() / name]
        return [kernels_folder() / name]


def _checksum(path: Path, content: bytes) -> bytes:
    """Hashes the name too: a repaired disk can give one file the content of another."""
    return hashlib.sha256(path.name.encode() + content).digest()


def _read_entry(path: Path) -> bytes | None:
    """Returns an entry's content, or None if it is missing or damaged."""
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    checksum, content = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
    if checksum != _checksum(path, content):
        return None
    if path.parent != PORTABLE:
        with suppress(OSError):
            os.utime(path)  # so that _make_room keeps it
    return content


@cache
def _make_room() -> None:
    """Deletes the files past MAX_BYTES that have gone unused the longest, once in a process."""
    files, folders = [], []
    for folder, _, names in os.walk(kernels_folder(), topdown=False):
        folders.append(Path(folder))
        for path in (Path(folder, name) for name in names):
            with suppress(OSError):  # another process is at work too
                facts = path.stat()
                files.append((facts.st_mtime, facts.st_size, path))
    total = 0
    for _used, size, path in sorted(files, reverse=True):
        total += size
        if total > MAX_BYTES:
            with suppress(OSError):
                path.unlink()
    for inner in folders[:-1]:
        with suppress(OSError):  # it is not empty
            inner.rmdir()
