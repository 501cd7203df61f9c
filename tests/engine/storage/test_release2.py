"""One file of each kind that release 2 adds. Never write these fixtures again."""

from engine.core.plugins.library import Library
from engine.labs.folders import read_lab
from engine.labs.notebook import LabTab
from engine.neonoe.edits import commands as do
from engine.storage.opening import open_run
from engine.storage.toml_files import read_creatures
from tests.support import ROOT, advance, creatures, faults

FIXTURES = ROOT / "tests" / "fixtures" / "release2"


def test_a_world_with_every_new_rule_and_kind_of_ia_runs():
    with open_run(FIXTURES / "world.toml", Library([FIXTURES])) as run:
        assert creatures(advance(run, 20)) and faults(run) == []


def test_creatures_bring_their_sheets_brains_and_memories(lab):
    file, run = read_creatures(FIXTURES / "creatures.toml"), lab.open(FIXTURES / "world.neonoe")
    run.edit(do.SetManager("guests"))
    run.edit(do.AddCreatures("guests", file.creatures, tuple(file.ias)))
    assert {c["ia"] for c in creatures(run) if c["manager"] == "guests"} == {
        "Shy",
        "Brainy",
        "Keeper",
    }
    assert faults(advance(run, 1)) == []


def test_a_lab_and_a_pupils_answers(lab):
    read, kept = read_lab(FIXTURES / "lab", lab.library), LabTab.from_save(FIXTURES / "lab.neonoe")
    assert kept.notebook.lab.plan == read.plan
    page = kept.notebook.work.page(read.plan.steps[1].id)
    assert (page.prediction, page.predicted, page.answer) == ("Les sombres", True, "Oui")
