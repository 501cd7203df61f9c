"""Compiling ahead of need, in a process of its own: numba would hold up the window's threads.

Run as a module, it compiles all that the shipped worlds use.
"""

import hashlib
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from engine.core.folders import examples
from engine.core.jit.kernel_cache import PORTABLE, kernels_folder
from engine.core.jit.kernel_recipe import TOOLS
from engine.core.models import model_named
from engine.core.plugins.library import Library
from engine.labs.folders import read_lab, shipped_labs
from engine.storage.opening import expand, open_run
from engine.storage.toml_files import read_scenario

_ENGINE = Path(__file__).parent
_TICKS = 3


def _receipt() -> Path:
    """Returns the file that says which version was last compiled in full."""
    return kernels_folder() / "complete"


def _version() -> bytes:
    """Hashes the engine's source. After an edit, only the kernels that it changed are compiled."""
    sources = b"".join(path.read_bytes() for path in sorted(_ENGINE.rglob("*.py")))
    return hashlib.sha256(repr(TOOLS).encode() + sources).digest()


def is_precompiled() -> bool:
    return PORTABLE.is_dir() or (_receipt().is_file() and _receipt().read_bytes() == _version())


class Precompiler:
    """Starts at most once, and not at all where the work has been done."""

    def __init__(self) -> None:
        self._has_looked = False
        self._process: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        if self._has_looked:
            return
        self._has_looked = True
        with suppress(OSError):
            if is_precompiled():
                return
            kernels_folder().mkdir(parents=True, exist_ok=True)  # or it would all be lost
            self._process = subprocess.Popen(
                [sys.executable, "-m", __name__],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                cwd=_ENGINE.parent,
                creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0),
            )
            if sys.platform != "win32":
                os.setpriority(os.PRIO_PROCESS, self._process.pid, 19)

    def stop(self) -> None:
        """What it has compiled is kept, and the next start goes on from there."""
        if self._process:
            self._process.kill()
            self._process.wait()


def _worlds(library: Library) -> list[Path]:
    """Models with IAs come last: the window opens on one, and has compiled the most of it."""

    def has_ias(path: Path) -> bool:
        return model_named(read_scenario(expand([path])[0], library).model).has_ias

    paths = sorted(examples().values(), key=has_ias)
    for folder in shipped_labs().values():
        paths += [folder / f"{name}.toml" for name in read_lab(folder, library).plan.worlds]
    return paths


def compile_all() -> None:
    version = _version()
    library = Library.shipped()
    for path in _worlds(library):
        with open_run(path, library) as run:
            run.simulation.warm_up()
            for _ in range(_TICKS):
                run.step()
            for creature in run.simulation.frame(0).creatures["id"][:1].tolist():
                run.simulation.inspect(creature, "en")
    if not PORTABLE.is_dir():
        _receipt().write_bytes(version)


if __name__ == "__main__":
    compile_all()
