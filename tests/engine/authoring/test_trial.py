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


def test_a_misspelt_method_gets_a_suggestion(lab):
    lab.ia("Tried", source("Tried", "me.getPosx()"))
    assert found(lab, "problem")[0].endswith("""'getPosx'. Did you mean "getPosX"?""")
