"""Small IAs from a few lines, and worlds that hold many of them at once."""

from contextlib import contextmanager
from pathlib import Path
from textwrap import dedent, indent

import pytest

from engine.sandbox import process
from tests.support import Lab, creatures, faults

MARK = "# <-"  # ends the line that a fault must name


def source(name, turn="pass", top="", members=""):
    """An IA whose computeAction is ``turn``, with module-level code and other members."""
    return (
        f"from engine.skeleton import *\n{dedent(top).strip()}\n"
        f"class {name}(BestioleIA):\n{indent(dedent(members).strip(), ' ' * 4)}\n"
        f"    def computeAction(self, world):\n        me = self.bestiole\n"
        f"{indent(dedent(turn).strip(), ' ' * 8)}\n"
    )


# It counts its turns in its memory, and shows that the world goes on.
WITNESS = source(
    "Witness",
    "self.turns += 1\nreturn me.moveToward(8, 8)",
    members="turns = 0\ndef toString(self): return str(self.turns)",
)
WITNESS_GROUP = {"ia": "Witness", "manager": "blue", "at": [0, 8], "movement": 1, "power": 100}


def witness_turns(run):
    """As its memory has them, and as its moves have them."""
    (witness,) = (creature for creature in creatures(run) if creature["ia"] == "Witness")
    return int(witness["state"]), witness["x"]


def marked_line(text):
    return next((n for n, line in enumerate(text.splitlines(), 1) if line.endswith(MARK)), None)


def faults_of(run, name):
    return [(line, text) for ia, line, text in faults(run) if ia == name]


def printed(run, name):
    return [e.text for e in run.simulation.journal.since(0, ("print",)) if e.ia == name]


@contextmanager
def shared_lab(tmp_path_factory):
    """For a fixture that outlives one test, and so the ``home`` fixture."""
    folder = tmp_path_factory.mktemp("shared")
    with pytest.MonkeyPatch.context() as patch, Lab(folder / "lab") as lab:
        patch.setenv("NEONOE_HOME", str(folder / "home"))
        # Dozens of processes start together here, maybe on a busy machine.
        patch.setattr(process, "_STARTUP_SECONDS", 120)
        yield lab


@contextmanager
def plain_python():
    """IA processes that start in here have no language policy."""
    script = str(Path(__file__).with_name("plain_entry.py"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(process, "_ENTRY", f"import runpy; runpy.run_path({script!r})")
        yield
