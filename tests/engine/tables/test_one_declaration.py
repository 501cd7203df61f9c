"""A sense, a layer and a rule are added to a copy of the project as the manual says, and work."""

import json
import os
import re
import shutil
import subprocess
import sys
from textwrap import dedent, indent

import pytest

from tests.engine.tables.probe import old_thoughts
from tests.support import ROOT

SENSE = """

@_sense(">", 0, high=80, scale=_half_at_100)
def dampness(now: Situation) -> float:
    return int(now.layers.dew[now.me.y, now.me.x])
"""
RECIPES = (ROOT / "docs" / "architecture.md").read_text("utf-8")
SETTING, VALUE, RULE, MEASURE, ITS_TEST, GREENERY, LAYERS = map(
    dedent, re.findall(r"```python\n(.*?) *```", RECIPES, re.DOTALL)
)
TEXTS = "rule.sense.dampness = Dampness\nbrain.sense.dampness = Dampness\nlayer.dew = Dew\n"


def insert(file, before, text):
    old = file.read_text("utf-8")
    assert before in old
    file.write_text(old.replace(before, text + before, 1), "utf-8")


def new_rows(snippet):
    """Of a tuple that the manual writes with "..." for the rows that are there already."""
    return snippet.split("    ...,\n")[1].removesuffix(")\n")


def add_storms(copy):
    model = copy / "engine/neonoe"
    insert(model / "scenario/settings.py", "    birth_share:", indent(SETTING, " " * 4))
    insert(model / "tables/rule_rows.py", '*columns("max_per_manager', 'Column("storm_chance"), ')
    insert(model / "scenario/rulebook.py", '        "is_domain"', indent(VALUE, " " * 8))
    (model / "rules/storms.py").write_text(RULE, "utf-8")
    importing = "from engine.neonoe.rules.storms import play_storms\n"
    insert(model / "rules/tick.py", "from engine.neonoe.rules.upkeep", importing)
    insert(model / "rules/tick.py", "pay_upkeep_and_age(world)", "play_storms(world, state.tick); ")
    insert(model / "state/world.py", "self.births = ", "self.struck = ")
    measures, definitions = model / "views/measures.py", MEASURE.split("_FAMILIES")[0]
    insert(measures, "_FAMILIES = (", definitions)
    insert(measures, "class Census", f"_FAMILIES += ({new_rows(MEASURE)})\n")
    (copy / "tests/test_storms.py").write_text(ITS_TEST, "utf-8")


def grown_copy(folder):
    """Copies the project there, with the new senses, layer and rule, and their texts."""
    for part in ("engine", "workbench", "ia_plugins", "ia_config_ui", "i18n", "saves", "tests"):
        shutil.copytree(ROOT / part, folder / part)
    shutil.copy(ROOT / "pyproject.toml", folder)
    additions = {"engine/port/senses.py": GREENERY + SENSE, "i18n/NeoNoe_en.properties": TEXTS}
    for file, text in additions.items():
        with (folder / file).open("a", encoding="utf-8") as stream:
            stream.write(text)
    insert(folder / "engine/neonoe/tables/layers.py", ")\nLAYERS", new_rows(LAYERS))
    add_storms(folder)
    return folder


def run_in(copy, *arguments):
    environment = os.environ | {"PYTHONPATH": str(copy)}
    command = [sys.executable, *map(str, arguments)]
    done = subprocess.run(command, cwd=copy, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_a_new_sense_a_new_layer_and_a_new_rule_work_everywhere(lab, tmp_path):
    copy = grown_copy(tmp_path / "copy")
    found = json.loads(run_in(copy, "-m", "tests.engine.tables.probe", tmp_path / "its lab"))

    assert found["sheet"] == found["converted"] == ["Damp", "Resting"]
    assert "“Dampness” is more than 10" in found["sentence"]
    assert found["brain"] == [pytest.approx(40 / 140), 0]
    assert found["observation"] == [40 / 80, 0]
    saved = lab.open(ROOT / "tests/fixtures/release2/brains.neonoe")
    assert found["old brains"] == old_thoughts(saved)

    assert found["scenario"] == [{"dew": 40}, {"dew": 7}]
    assert found["remembered"] == ["[39, 6, 0]"]
    assert found["saved"] == [38, 5, 100]
    assert (found["measured"], found["undone"]) == (37 + 4 + 99, 38 + 5)

    assert "1 passed" in run_in(copy, "-m", "pytest", "tests/test_storms.py")
