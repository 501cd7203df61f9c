"""A sense and a layer are each added in one place, in a copy of the project, and then work."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.engine.tables.probe import old_thoughts
from tests.support import ROOT

SENSE = """

@_sense(">", 0, high=80, scale=_half_at_100)
def smell(now: Situation) -> float:
    return int(now.layers.scent[now.me.y, now.me.x])
"""
LAYER = '    Layer("scent", "#aa00aa", decay=lambda scenario: 1.0),\n'
TEXTS = "rule.sense.smell = Smell\nbrain.sense.smell = Smell\nlayer.scent = Scent\n"


def grown_copy(folder):
    """Copies the project there, with the new sense, the new layer and their texts."""
    for part in ("engine", "workbench", "ia_plugins", "ia_config_ui", "i18n", "saves", "tests"):
        shutil.copytree(ROOT / part, folder / part)
    for file, text in (("engine/port/senses.py", SENSE), ("i18n/NeoNoe_en.properties", TEXTS)):
        with (folder / file).open("a", encoding="utf-8") as stream:
            stream.write(text)
    layers = folder / "engine/neonoe/tables/layers.py"
    layers.write_text(layers.read_text("utf-8").replace(")\nLAYERS", LAYER + ")\nLAYERS"), "utf-8")
    return folder


def run_in(copy, *arguments):
    environment = os.environ | {"PYTHONPATH": str(copy)}
    command = [sys.executable, *map(str, arguments)]
    done = subprocess.run(command, cwd=copy, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_a_new_sense_and_a_new_layer_work_everywhere(lab, tmp_path):
    copy = grown_copy(tmp_path / "copy")
    found = json.loads(run_in(copy, "-m", "tests.engine.tables.probe", tmp_path / "its lab"))

    assert found["sheet"] == found["converted"] == ["Smelly", "Resting"]
    assert "“Smell” is more than 10" in found["sentence"]
    assert found["brain"] == [pytest.approx(40 / 140), 0]
    assert found["observation"] == [40 / 80, 0]
    saved = lab.open(ROOT / "tests/fixtures/release2/brains.neonoe")
    assert found["old brains"] == old_thoughts(saved)

    assert found["scenario"] == [{"scent": 40}, {"scent": 7}]
    assert found["remembered"] == ["[39, 6, 0]"]
    assert found["saved"] == [38, 5, 100]
    assert (found["measured"], found["undone"]) == (37 + 4 + 99, 38 + 5)
