"""Reading a teacher's lab, mistakes included."""

import shutil

import pytest

from engine.core.errors import InputError
from engine.core.plugins.library import Library
from engine.core.texts.catalog import english
from engine.labs.folders import read_lab
from engine.labs.lab import in_language
from engine.labs.notebook import LabTab, Notebook, Page, Work
from engine.storage.saves import write_save
from tests.labs.support import change, write_rabbits

PLAN, TEXTS = "lab.toml", "texts.en.toml"


@pytest.fixture
def rabbits(tmp_path):
    return write_rabbits(tmp_path / "rabbits")


@pytest.mark.parametrize(
    ("file", "old", "new", "place", "cause"),
    [
        (PLAN, '["meadow"]', '["../meadow"]', "worlds[1]", "a word"),
        (PLAN, '["meadow"]', '["field"]', "worlds", "field.toml"),
        (PLAN, '["meadow"]', "[]", "worlds", "at least one"),
        (PLAN, 'id = "hunt"', 'id = "growth"', "steps", "twice"),
        (PLAN, "go = 30", "goo = 30", "steps[2].do[3].goo", '"go"'),
        (PLAN, "go = 30", "go = 30, speed = 5", "steps[2].do[3]", "exactly one"),
        (PLAN, "go = 30", "speed = 7", "steps[2].do[3].speed", "7"),
        (PLAN, "go = 30", 'action = "save"', "steps[2].do[3].action", "save"),
        (PLAN, "go = 30", 'open = "hunted"', "steps[2].do[3].open", "hunted"),
        (PLAN, "go = 30", 'remove_manager = "Rabits"', "steps[2].do[3].remove_manager", "Rabbits"),
        (PLAN, "go = 30", 'set = { "rules.grow" = 1 }', "steps[2].do[3].set", "grow"),
        (PLAN, '"hunted"', '"meadow"', "steps[2].do[4].branch", "twice"),
        (PLAN, '"rabbit"', '"Foxes"', "steps[2].do[5].event", "Foxes"),
        (PLAN, "percent = 50", "percent = 500", "steps[2].do[5].event.remove.percent", "500"),
        (PLAN, ", rate = 0.05", "", "steps[1].theory[1]", "rate"),
        (PLAN, "rate = 0.05", "rate = 0.05, r0 = 2", "steps[1].theory[1].r0", "r0"),
        (PLAN, '{ chart = "species" }, ', "", "steps[1].theory", "shows a chart"),
        (PLAN, "capture = true", "ask = { right = 2 }", "steps[1].ask.right", '"choice"'),
        (TEXTS, "[steps.hunt]", "[steps.hunts]", "steps.hunts", '"hunt"'),
        (TEXTS, "Growth", "x" * 101, "steps.growth.title", "100"),
        ("meadow.toml", "count = 20", "count = -1", "managers[1].creatures[1].count", "-1"),
    ],
)
def test_a_mistake_is_named_with_its_file_place_and_cause(rabbits, file, old, new, place, cause):
    change(rabbits / file, old, new)
    with pytest.raises(InputError) as error:
        read_lab(rabbits, Library())
    assert (error.value.file, error.value.place) == (str(rabbits / file), place)
    assert cause in english().render(error.value.cause)


def test_a_translation_that_lacks_a_part_is_refused(rabbits):
    shutil.copy(rabbits / TEXTS, french := rabbits / "texts.fr.toml")
    change(french, 'ask = "Do they recover?"', "")
    with pytest.raises(InputError, match=r'texts.fr.toml: steps.hunt: "ask"'):
        read_lab(rabbits, Library())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_one_language_is_enough_however_windows_saved_it(rabbits, encoding):
    text = (rabbits / TEXTS).read_text("utf-8").replace("Growth", "L’été")
    (rabbits / TEXTS).unlink()
    (rabbits / "texts.fr.toml").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert in_language(read_lab(rabbits, Library()).texts, "de").steps["growth"].title == "L’été"


@pytest.mark.parametrize(
    "work", [Work(step=3), Work(pages={"growth": Page(chart=b"<svg/>")}), Work(pupil="x" * 101)]
)
def test_a_save_with_damaged_answers_is_refused(rabbits, lab, work):
    tab, path = LabTab(Notebook(read_lab(rabbits, Library()), {})), rabbits / "run.neonoe"
    write_save(path, lab.open(rabbits / "meadow.toml"), tab.packed(work))
    with pytest.raises(InputError) as error:
        LabTab.from_save(path)
    assert error.value.cause.key == "error.damaged_save"
