"""A kernel is compiled again when it must be, and only then."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from engine import precompiling
from engine.core.jit.kernel_cache import MAX_BYTES, kernels_folder
from tests.support import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="moves the cache the XDG way")

# Each kernel depends on one kind of thing, which is declared in another file.
MODEL = {
    "limits.py": "BASE = 1\nFACTOR = 1\nLAST = 1\n",
    "shapes.py": """
from enum import IntEnum
from typing import NamedTuple
import numpy as np
from engine.core.jit.kernels import kernel
from limits import BASE, LAST

DERIVED = BASE * 10
TABLE = np.append(np.zeros(5000), LAST)

class Pair(NamedTuple):
    first: int; second: int

class Kind(IntEnum):
    PLANT = 1

def plain(step=1):
    return step

@kernel
def inner():
    return 1 + 0
""",
    "rules.py": """
import limits
from engine.core.jit.kernels import kernel
from shapes import DERIVED, TABLE, Kind, inner, plain

wrapped = kernel(plain)

@kernel
def constant(): return DERIVED
@kernel
def attribute(): return limits.FACTOR
@kernel
def table(): return TABLE[-1]
@kernel
def member(): return Kind.PLANT.value
@kernel
def call(): return inner()
@kernel
def default(): return wrapped()
@kernel
def field(pairs): return pairs[0].first
@kernel
def recursive(n): return 1 if n < 2 else n * recursive(n - 1)
""",
    "play.py": """
import json, rules, shapes
arguments = {"field": [(shapes.Pair(1, 2),)], "recursive": [3]}
results, compiled = {}, []
for name in "constant attribute table member call default field recursive".split():
    results[name] = getattr(rules, name)(*arguments.get(name, []))
    if getattr(rules, name).stats.cache_misses:
        compiled.append(name)
print(json.dumps([results, compiled]))
""",
}
RESULTS = {
    "constant": 10, "attribute": 1, "table": 1, "member": 1, "call": 1, "default": 1, "field": 1,
    "recursive": 6,
}  # fmt: skip


def python(*arguments, cwd, **variables):
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    command = [sys.executable, "-B", *arguments]
    return json.loads(subprocess.check_output(command, cwd=cwd, env=environment))


class Model:
    def __init__(self, folder):
        self.folder, self.cache = folder, folder / "cache/neonoe/kernels"

    def play(self):
        """Returns each kernel's result, and the kernels that had to be compiled."""
        cache = self.folder / "cache"
        return python("play.py", cwd=self.folder, XDG_CACHE_HOME=cache, PYTHONPATH=ROOT)

    def edit(self, name, old, new):
        text = (self.folder / name).read_text()
        assert old in text
        (self.folder / name).write_text(text.replace(old, new))


@pytest.fixture(scope="module")
def compiled(tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    for name, text in MODEL.items():
        (folder / name).write_text(text)
    assert Model(folder).play() == [RESULTS, list(RESULTS)]
    return folder


@pytest.fixture
def model(compiled, tmp_path):
    return Model(shutil.copytree(compiled, tmp_path / "elsewhere"))


def test_an_edit_compiles_only_the_kernels_that_it_changes(model):
    model.edit("limits.py", "BASE = 1", "# A comment\nUNUSED = 5\nBASE = 2")
    model.edit("rules.py", "import limits", "import limits\n\n# Every line moves")
    assert model.play() == [RESULTS | {"constant": 20}, ["constant"]]


def test_an_edit_to_anything_that_a_kernel_is_made_of_is_noticed(model):
    model.edit("limits.py", "FACTOR = 1", "FACTOR = 2")
    model.edit("limits.py", "LAST = 1", "LAST = 2")
    model.edit("shapes.py", "PLANT = 1", "PLANT = 2")
    model.edit("shapes.py", "1 + 0", "1 + 1")
    model.edit("shapes.py", "step=1", "step=2")
    model.edit("shapes.py", "first: int; second: int", "second: int; first: int")
    changed = ["attribute", "table", "member", "call", "default", "field"]
    assert model.play() == [RESULTS | dict.fromkeys(changed, 2), changed]


def flip_machine_code(contents):
    def flipped(content):
        start = content.index(b"\x7fELF") + 64  # past its header
        return (
            content[:start] + bytes(b ^ 0xFF for b in content[start:][:32]) + content[start + 32 :]
        )

    return map(flipped, contents)


def swap(contents):
    return contents[1:] + contents[:1]


@pytest.mark.parametrize("damage", [flip_machine_code, swap])
@pytest.mark.first_case_in_ci
def test_a_damaged_entry_is_compiled_again_and_mended(model, damage):
    entries = sorted(model.cache.iterdir())
    for entry, content in zip(entries, damage([e.read_bytes() for e in entries]), strict=True):
        entry.write_bytes(content)
    assert model.play() == [RESULTS, list(RESULTS)]
    assert model.play() == [RESULTS, []]


def test_a_full_cache_drops_what_has_gone_unused_the_longest(model):
    for entry in model.cache.iterdir():
        os.utime(entry, (1000, 1000))
    older, newer = model.cache / "folder/older.nbc", model.cache / "newer.nbc"
    older.parent.mkdir()
    for path, used in ((older, 2000), (newer, 3000)):
        path.touch()
        os.truncate(path, MAX_BYTES * 2 // 3)
        os.utime(path, (used, used))
    model.edit("rules.py", "n < 2", "n <= 1")  # the last to be called
    assert model.play() == [RESULTS, ["recursive"]]
    assert newer.exists() and not older.parent.exists()
    assert model.play() == [RESULTS, []]


RECIPES = """
import importlib, json, sys
from pathlib import Path
from numba.core.dispatcher import Dispatcher
from engine.core.jit.kernel_recipe import recipe_of

paths = [p for p in Path().glob("[ew]*/**/*.py") if "@kernel" in p.read_text()]
recipes = {}
for path in sorted(paths, reverse=sys.argv[1] == "backwards"):
    module = importlib.import_module(".".join(path.with_suffix("").parts))
    assert Path(module.__file__).samefile(path)
    for name, value in vars(module).items():
        if isinstance(value, Dispatcher):
            recipes[f"{value.__module__}.{value.__name__}"] = recipe_of(value, ())
print(json.dumps(recipes))
"""


def test_the_shipped_kernels_depend_on_their_constants_and_not_on_a_path_or_an_order(tmp_path):
    for package in ("engine", "workbench", "ia_plugins", "i18n"):
        shutil.copytree(ROOT / package, tmp_path / package)
    here = python("-c", RECIPES, "forwards", cwd=ROOT, PYTHONHASHSEED=1)
    with (tmp_path / "engine/neonoe/minds/data/definitions.py").open("a") as file:
        file.write("MAX_HIDDEN += 1\n")
    there = python("-c", RECIPES, "backwards", cwd=tmp_path, PYTHONHASHSEED=2)
    changed = {name.rpartition(".")[0] for name in here if here[name] != there[name]}
    assert len(here) > 100
    assert changed == {f"engine.neonoe.minds.data.brain_{part}" for part in ("births", "turns")}


def test_precompiling_is_due_again_after_an_edit(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(precompiling, "_ENGINE", tmp_path)
    monkeypatch.setattr(precompiling, "_worlds", lambda library: [])
    kernels_folder().mkdir(parents=True)
    (tmp_path / "limits.py").write_text("LIMIT = 1")
    assert not precompiling.is_precompiled()
    precompiling.compile_all()
    assert precompiling.is_precompiled()
    (tmp_path / "limits.py").write_text("LIMIT = 2")
    assert not precompiling.is_precompiled()
