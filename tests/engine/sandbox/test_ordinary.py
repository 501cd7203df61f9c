"""Ordinary Python gives the same results in the sandbox as under plain CPython.

Each section of styles/*.txt defines ``begin(ia)`` and ``turn(ia, n)``, and becomes one IA.
"""

import re
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from engine.storage.saves import write_save
from tests.engine.sandbox.harness import faults_of, plain_python, printed, shared_lab, source
from tests.support import advance

STYLES = {
    name: code
    for path in sorted(Path(__file__).with_name("styles").glob("*.txt"))
    for name, code in re.findall(r"=== (\w+)\n(.*?)(?=\n===|\Z)", path.read_text("utf-8"), re.S)
}
if sys.version_info >= (3, 12):
    STYLES["TypeParameters"] = (
        "type Cell = tuple[int, int]\n"
        "class Box[T]:\n    def first[U](self, items: list[U]) -> U: return items[0]\n"
        "def begin(ia): ia.box = Box[int]()\n"
        "def turn(ia, n): return ia.box.first([n])"
    )
IA = """
class {name}(BestioleIA):
    def initIA(self, b):
        super().initIA(b)
        begin(self)

    def computeAction(self, world):
        self.view = world
        print(turn(self, world.getTick() + 1))
        return self.bestiole.moveToward(0, 0)
"""
TOOLBOX = {
    "__init__.py": "__all__ = ['NAME']\nNAME = 'box'",
    # Each needs the other: a late import breaks the cycle.
    "geometry.py": """
        def pages():
            from .notes import Notebook
            return Notebook.pages
        def double(n): return 2 * n
    """,
    "notes.py": """
        from .geometry import double
        count = 0
        class Notebook:
            pages = []
            def write(self, n):
                global count
                count += 1
                self.pages.append(double(n))
    """,
}


def memories(run):
    universe, teams = run.simulation, run.simulation.teams
    return {t.ia.label: teams.memory(t, universe.state.members(t.number)) for t in teams.all}


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    with shared_lab(tmp_path_factory) as lab:
        for name, code in STYLES.items():
            future, code = re.match(r"(from __future__.*?\n)?(.*)", code, re.S).groups("")
            lab.ia(name, f"{future}from engine.skeleton import *\n{code}\n{IA.format(name=name)}")
        for file, code in TOOLBOX.items():
            lab.write(f"ia_plugins/toolbox/{file}", code)
        groups = [{"ia": name, "power": 100} for name in STYLES]
        with plain_python(), lab.start(*groups) as plain:
            advance(plain, 5)
        unbroken = advance(lab.start(*groups), 3)
        write_save(lab.folder / "run.neonoe", unbroken)
        resumed = advance(lab.open(lab.folder / "run.neonoe"), 2)
        advance(unbroken, 2)
        yield SimpleNamespace(
            plain=plain,
            unbroken=unbroken,
            resumed=resumed,
            memories=[memories(unbroken), memories(resumed)],
        )


@pytest.mark.parametrize("name", STYLES)
def test_same_results_as_plain_python(runs, name):
    assert faults_of(runs.plain, name) == faults_of(runs.unbroken, name) == []
    assert printed(runs.unbroken, name) == printed(runs.plain, name)
    assert len(printed(runs.plain, name)) == 5


@pytest.mark.parametrize("name", STYLES)
def test_resumes_from_a_save(runs, name):
    assert faults_of(runs.resumed, name) == []
    assert printed(runs.resumed, name) == printed(runs.unbroken, name)[3:]
    assert runs.memories[0][name] == runs.memories[1][name] != b""


def test_annotations_are_not_evaluated(lab):
    top = "def f(a: Undefined) -> print('ran'): pass\nx: print('ran') = 1"
    lab.ia("Typed", source("Typed", "print(x)", top))
    assert printed(advance(lab.start({"ia": "Typed"}), 1), "Typed") == ["1"]


def test_resumes_to_the_same_digest(runs):
    assert runs.resumed.simulation.digest() == runs.unbroken.simulation.digest()
