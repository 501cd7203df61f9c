import pytest

from engine.authoring.trial import try_ia
from engine.core.texts.catalog import english
from tests.engine.sandbox.harness import marked_line, source


def found(lab, level):
    findings = try_ia(lab.library.find("Tried"))
    return [english().render(finding.text) for finding in findings if finding.level == level]


@pytest.mark.parametrize(
    "parts",
    [
        {"top": "1 / 0  # <-"},
        {"turn": "if me.getSpecie() is Specie.CARNIVORE: 1 / 0  # <-"},
        {"members": "def copy(self, parent): 1 / 0  # <-"},
        {"members": "def doIACross(self, a, b): 1 / 0  # <-"},
        {"members": "def toString(self): 1 / 0  # <-"},
    ],
    ids=["import", "one species", "copy", "doIACross", "toString"],
)
def test_a_problem_is_found_once_with_its_line(lab, parts):
    text = source("Tried", **parts)
    lab.ia("Tried", text)
    (problem,) = found(lab, "problem")
    assert f"line {marked_line(text)}: ZeroDivisionError" in problem


def test_what_cannot_be_saved_is_named(lab):
    lab.ia("Tried", source("Tried", "self.plan = (n for n in 'ab')"))
    assert found(lab, "problem") == [
        "Tried.plan is left out of saves: it holds a generator, which is not data"
    ]


def test_the_dialog_is_shown_a_living_creature(lab):
    lab.ia("Tried", source("Tried", members="iAConfigWindow = 'Form'"))
    dialog = "class Form(BestioleIAConfig):\n  def show(self, ia): ia and ia.hungr"
    lab.write("ia_config_ui/Form.py", f"from engine.skeleton import *\n{dialog}")
    (problem,) = found(lab, "problem")
    assert problem.startswith("ia_config_ui/Form.py, line 3: AttributeError")


def test_missing_extras_are_only_advice(lab):
    lab.ia("Tried", source("Tried", members="iAConfigWindow = 'Form'"))
    levels = [finding.level for finding in try_ia(lab.library.find("Tried"))]
    assert levels == ["passed", "advice", "advice", "passed", "passed", "advice"]


@pytest.mark.parametrize(
    ("turn", "advice"),
    [
        ("me.moveToward(0, 0)", "no hungry creature ever moved"),
        (
            "return BestioleActionNotificationMove(me.getBestioleID(), me.getPosX(), me.getPosY())",
            "Too far",
        ),
    ],
)
def test_mistakes_that_raise_nothing_get_advice(lab, turn, advice):
    lab.ia("Tried", source("Tried", turn))
    assert advice in found(lab, "advice")[-1]


SCAN = """
side = range(world.getWidth())
cells = [(x, y) for x in side for y in side if world.cellCoordsOK(x, y)]
x, y = best = max(cells, key=lambda cell: world.getVegetableFoodSizeAt(*cell))
"""
RIGHT_USES = """
left, top = me.getPosX() - me.getVisionCapacity(), me.getPosY() - me.getVisionCapacity()
me.distanceTo(left + x, top + y), me.distanceTo(world.getGroundAt(x, y))
me.distanceTo(0, 0), world.canReach(2, 2)
me.moveToward([(1, 1), (1, 2), (2, 2), (2, 1)][world.getTick() % 4])
world.nearest((a, b) for a in range(0, 8, 2) for b in range(0, 8, 2))
me.moveAwayFrom(int(world.drawLot() * 12), int(world.drawLot(1) * 12))
[world.cellCoordsOK(a, a) for a in range(-3, 90)]
"""


def test_each_line_that_mixes_up_coordinates_is_named_and_no_other(lab):
    wrong = {
        "me.distanceTo(best)": "distanceTo takes map",
        "world.canReach(x, y=y)": "canReach takes map",
        "world.nearest(cells)": "nearest takes map",
        "me.moveAwayFrom(x - len(side) // 2, y - len(side) // 2)": "moveAwayFrom takes map",
        "world.getFieldAt('corpse', me.getPosX(), me.getPosY())": "getFieldAt takes the view's",
        "world.getVegetableFoodNameAt(me.getPosX() + 1, me.getPosY())": "getVegetableFoodNameAt",
    }
    helper = "def go(self, place):\n    return self.bestiole.moveToward(place)  # <-"
    ending = ["self.go((50, 50))", "return self.go(best)"]
    text = source("Tried", SCAN + RIGHT_USES + "\n".join([*wrong, *ending]), members=helper)
    lab.ia("Tried", text)
    findings = try_ia(lab.library.find("Tried"))
    assert all(finding.level != "problem" for finding in findings)
    said = {
        finding.text.values["line"]: english().render(finding.text)
        for finding in findings
        if finding.text.key == "fault.at"
    }
    lines = [line.strip() for line in text.splitlines()]
    expected = {lines.index(line) + 1: words for line, words in wrong.items()}
    expected[marked_line(text)] = "moveToward takes map"
    assert said.keys() == expected.keys()
    for line, words in expected.items():
        assert said[line].startswith(f"ia_plugins/Tried.py, line {line}: {words}")


def test_a_fault_names_its_first_tick_and_creature(lab):
    lab.ia("Tried", source("Tried", "if world.getTick() >= 3 and me.getBestioleID() > 6: 1 / 0"))
    (problem,) = (f for f in try_ia(lab.library.find("Tried")) if f.level == "problem")
    assert english().render(problem.in_full).endswith("by zero (tick 3, creature 7)")


def test_every_refused_import_is_listed_once(lab):
    top = "import os, math, sys\nfrom tools import maps\nfrom functools import singledispatch"
    lab.ia("Tried", source("Tried", "import numpy", top, "iAConfigWindow = 'Form'"))
    lab.write("ia_plugins/tools/maps.py", "from . import maps\nimport time")
    lab.write("ia_plugins/tools/unused.py", "import socket")
    lab.write("ia_config_ui/Form.py", "import tkinter")
    first, *others = found(lab, "problem")
    assert first.startswith("ia_plugins/Tried.py, line 2: An IA cannot import os. Use")
    assert others == [
        "ia_plugins/Tried.py, line 2: An IA cannot import sys either",
        "ia_plugins/Tried.py, line 4: ImportError: functools offers no singledispatch to IAs",
        "ia_plugins/Tried.py, line 9: An IA cannot import numpy either",
        "ia_config_ui/Form.py, line 1: An IA cannot import tkinter either",
        "ia_plugins/tools/maps.py, line 2: An IA cannot import time either",
    ]


def test_a_misspelt_method_gets_a_suggestion(lab):
    lab.ia("Tried", source("Tried", "me.getPosx()"))
    assert found(lab, "problem")[0].endswith("""'getPosx'. Did you mean "getPosX"?""")


def test_a_word_left_out_is_likelier_than_another_word(lab):
    lab.ia("Tried", source("Tried", "me.getX()"))
    assert found(lab, "problem")[0].endswith('Did you mean "getPosX"?')


def test_a_misspelt_or_translated_scent_gets_advice_and_a_count_may_have_an_apostrophe(lab):
    turn = "[world.strongest(n) for n in ('trial', 'Piste', 'path1', 'path2')]; self.count('l’été')"
    lab.ia("Tried", source("Tried", turn))
    findings = try_ia(lab.library.find("Tried"))
    assert "problem" not in [each.level for each in findings]
    assert [(f.text.key, f.text.values) for f in findings if f.text.key.endswith("_field")] == [
        ("check.misspelt_field", {"name": "trial", "right": "trail"}),
        ("check.translated_field", {"name": "piste", "right": "trail"}),
    ]
