"""Real worlds, with real IA processes, from a few lines of a test."""

import os
import subprocess
import sys
import threading
from contextlib import ExitStack, contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from textwrap import dedent

import psutil
import pytest
import tomli_w

from engine.core.plugins.library import Library
from engine.core.texts.catalog import english
from engine.port.messages import Load
from engine.sandbox.process import ProcessPort
from engine.storage.opening import open_run

ROOT = Path(__file__).parent.parent
needs_pettingzoo = pytest.mark.skipif(not find_spec("pettingzoo"), reason="not on this Python")
_outer_path = [os.environ["PYTHONPATH"]] if "PYTHONPATH" in os.environ else []
# Nothing happens in a world with these rules but what its IAs do.
STILL = {"upkeep_rate": 0, "growth_rate": 0, "decay_rate": 0, "max_age": 0, "reproduction": "none"}


class Lab(ExitStack):
    """A plugin folder, and the runs opened from it, which it closes."""

    def __init__(self, folder):
        super().__init__()
        self.folder = folder
        (folder / "ia_plugins").mkdir(parents=True)

    @property
    def library(self):
        return Library([self.folder])

    def write(self, relative, text):
        path = self.folder / relative
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(dedent(text).lstrip("\n"), encoding="utf-8")
        return path

    def ia(self, name, source):
        return self.write(f"ia_plugins/{name}.py", source)

    def scenario(self, *groups, file="world.toml", rules=None, **keys):
        """A still, bare 9 × 9 plain. A group is a creatures table, plus maybe its "manager"."""
        managers = {}
        for group in map(dict, groups):
            managers.setdefault(group.pop("manager", "red"), []).append(group)
        data = {
            "model": "neonoe",
            "map": {"rows": ["." * 9] * 9, "initial_vegetation": 0},
            "rules": STILL | (rules or {}),
            "managers": [{"name": name, "creatures": its} for name, its in managers.items()],
        }
        return self.write(file, tomli_w.dumps(data | keys))

    def open(self, path, seed=None):
        return self.enter_context(open_run(path, self.library, seed))

    def start(self, *groups, **keys):
        return self.open(self.scenario(*groups, **keys))


def advance(run, ticks):
    for _ in range(ticks):
        run.step()
    return run


def creatures(run, world=0):
    """The living, as ``neonoe run --creatures`` lists them."""
    return run.simulation.report(world, True)["creatures"]


def faults(run):
    """The IA, line and English message of each fault."""
    render = english().render
    return [(r.ia, r.fault.line, render(r.fault.cause)) for r in run.simulation.journal.faults]


def neonoe(*arguments, cwd=ROOT, **environment):
    """The real command, in a process of its own."""
    return subprocess.run(
        [sys.executable, "-m", "workbench", *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        cwd=cwd,
        env=os.environ | {"PYTHONPATH": os.pathsep.join([str(ROOT), *_outer_path])} | environment,
        timeout=300,
    )


def child_processes():
    """Without the helpers that multiprocessing and Wine keep for as long as this process lives."""
    found, helpers = [], ("resource_tracker", "explorer.exe")
    for child in psutil.Process().children():
        with suppress(psutil.Error, OSError):
            found += [child] * all(name not in " ".join(child.cmdline()) for name in helpers)
    return found


@contextmanager
def killing_ias(count):
    """Kills that many IA processes of this test's workers, from outside, as they appear."""
    ended, killed = threading.Event(), set()

    def hunt():
        while len(killed) < count and not ended.wait(0.01):
            with suppress(psutil.Error, OSError):
                for victim in (p for worker in child_processes() for p in worker.children()):
                    if "guest.server" in " ".join(victim.cmdline()):
                        victim.kill()
                        killed.add(victim.pid)

    (hunter := threading.Thread(target=hunt)).start()
    try:
        yield
    finally:
        ended.set()
        hunter.join()
    assert bool(killed) == bool(count)


def loaded_ias(monkeypatch):
    """A list that gathers the names of the IAs sent to a process from now on."""
    names, send = [], ProcessPort.send

    def noting(port, request):
        names.extend([request.name] if isinstance(request, Load) else [])
        send(port, request)

    monkeypatch.setattr(ProcessPort, "send", noting)
    return names
