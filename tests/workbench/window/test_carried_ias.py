"""A saved file carries every IA that it needs, and shipped worlds use the shipped IAs."""

import shutil

import pytest

from engine.core.folders import examples
from engine.core.plugins.library import Library
from engine.labs.drafts import Draft
from engine.labs.folders import read_lab, save_lab, shipped_labs
from engine.labs.notebook import LabTab
from engine.storage.opening import open_run
from engine.storage.toml_files import read_scenario
from tests.engine.worlds import GRAZER
from tests.support import creatures
from tests.workbench.desk import cells_of
from tests.workbench.labs.pupil import perform
from workbench.models.neonoe.authoring.dialogs import OpenIADialog
from workbench.models.neonoe.window_setup import WindowSetup

IDLER = 'kind = "rules"\n[[rules]]\ndo = "rest"\n'
SHIPPED_SHEET = Library.shipped().find("RulesIA")


def sources(desk):
    return [text for plugin in desk.frame.plugins for text in plugin.sources.values()]


def save_scenario(desk, path):
    desk.menu("save_scenario")
    desk.choose_file(path)
    return path


def test_a_scenario_carries_ones_own_ias_and_names_the_shipped_ones(desk, tmp_path):
    desk.lab.ia("Mine", "from ia_plugins.BasicIA import *\nclass Mine(BasicIA): pass")
    desk.lab.write("ia_plugins/Late.toml", GRAZER)
    arrival = {"tick": 9, "add": {"manager": "red", "ia": "Late"}}
    desk.start({"ia": "Mine", "at": [2, 3]}, {"ia": "RandomIA"}, events=[arrival])
    shutil.rmtree(desk.lab.folder / "ia_plugins")
    path = save_scenario(desk, tmp_path / "saved.toml")
    with open_run(path, Library()) as run:
        assert {plugin.name for plugin in run.simulation.scenarios[0].ias} == {"Mine", "Late"}
        assert run.simulation.scenarios[0].groups[0].at == (2, 3)


def test_a_reopened_scenario_keeps_its_version_and_is_offered_the_newer(desk, tmp_path):
    sheet = desk.lab.write("ia_plugins/Mine.toml", GRAZER)
    desk.start({"ia": "Mine"})
    path = save_scenario(desk, tmp_path / "saved.toml")
    desk.keys("Ctrl+W")
    sheet.write_text(IDLER)
    desk.restart()
    desk.open(path)
    assert sources(desk) == [GRAZER] and "Mine" in desk.page.offers.label.text()
    desk.click(desk.page.offers.button)
    assert sources(desk) == [IDLER]
    desk.keys("Ctrl+S")
    desk.settle()
    (carried,) = read_scenario(path, Library()).ias
    assert list(carried.sources.values()) == [IDLER]


@pytest.mark.parametrize("edited", [IDLER, "not even TOML"])
def test_shipped_worlds_and_labs_use_the_shipped_ias(desk, tmp_path, edited):
    own = desk.lab.write("ia_plugins/RulesIA.toml", edited)
    desk.restart()  # or the edit would reach the tab in front
    desk.until(lambda: own in desk.window.findChild(WindowSetup).reloader.latest)
    desk.open(shipped_labs()["hardy-weinberg"])
    assert desk.frame.plugins == [SHIPPED_SHEET] and not desk.page.offers.isVisible()
    path = save_scenario(desk, tmp_path / "saved.toml")
    assert desk.lab.open(path).simulation.frame(0).plugins == [SHIPPED_SHEET]
    desk.lab.ia("BasicIA", "raise ValueError")
    savanna = desk.lab.open(examples()["savanna"]).simulation.frame(0)
    assert savanna.plugins == [Library.shipped().find("BasicIA")]


def edit_ia(desk, name):
    desk.menu("edit_ia")
    dialog = desk.dialog(OpenIADialog)
    names = [row[0] for row in cells_of(dialog.table)]
    desk.click_row(dialog.table, [each.splitlines()[-1] for each in names].index(name))
    return names, desk.confirm(dialog)


def carrying(desk, name, sources, **keys):
    desk.start({"ia": name}, ias=[{"name": name, "sources": sources, **keys}])


def test_a_sheet_that_only_a_world_has_can_be_edited(desk):
    texts = {"fr": {"DESCRIPTION": "Un lièvre"}}
    carrying(desk, "Hare", {"ia_plugins/Hare.toml": GRAZER}, texts=texts)
    assert edit_ia(desk, "Hare")[1] is None
    assert desk.lab.library.find("Hare") == desk.frame.plugins[0]
    desk.until(
        lambda: any(p.stem == "Hare" for p in desk.window.findChild(WindowSetup).reloader.latest)
    )
    desk.pick(desk.window.docks.panels["code"].page.editor.form.action, "rest")
    desk.until(lambda: "rest" in sources(desk)[0])


@pytest.mark.parametrize("path", ["../outside.py", "ia_plugins/../../outside.py", "autosave/x.py"])
def test_a_worlds_ia_is_written_nowhere_but_among_the_ias(desk, path):
    carrying(desk, "Hare", {"ia_plugins/Hare.toml": GRAZER, path: "x = 1"})
    assert path in edit_ia(desk, "Hare")[1]
    assert not list(desk.lab.folder.parent.rglob("*.py"))


def test_editing_a_shipped_ia_never_replaces_ones_own_copy(desk):
    own = desk.lab.write("ia_plugins/RulesIA.toml", IDLER)
    desk.start()
    panel = desk.window.docks.panels["code"]
    names, _ = edit_ia(desk, "RulesIA")
    assert [n for n in names if "RulesIA" in n] == [
        "Simple rules\nRulesIA"
    ] and panel.page.opened.path == own
    panel.edit(Library.shipped().locate("RulesIA"))
    desk.flush()
    desk.pick(panel.page.editor.form.action, "hide")
    assert not panel.page.opened.write() and own.read_text() == IDLER
    panel.page.opened.give_way()


@pytest.fixture
def teachers_lab(desk):
    desk.lab.write("ia_plugins/Teachers.toml", GRAZER)
    desk.lab.write("ia_plugins/Visitor.toml", IDLER)
    for world in ("first", "second"):
        desk.lab.scenario({"ia": "Teachers"}, file=f"mine/{world}.toml")
    desk.lab.write("mine/texts.en.toml", 'title = "Mine"\nsteps.only.title = "Only"')
    plan = """
        worlds = ["first", "second"]
        [[steps]]
        id = "only"
        do = [
          { reset = true }, { open = "second" }, { go = 1 },
          { event = { add = { manager = "red", ia = "Visitor" } } },
        ]
    """
    return desk.lab.write("mine/lab.toml", plan).parent


def test_a_saved_lab_works_on_a_computer_without_its_ias(desk, teachers_lab, tmp_path):
    desk.open(teachers_lab)
    desk.keys("Ctrl+S")
    desk.choose_file(path := tmp_path / "handout.neonoe")
    shutil.rmtree(desk.lab.folder / "ia_plugins")
    desk.restart()
    desk.open(path)
    desk.until(lambda: desk.window.findChild(WindowSetup).reloader.latest)
    perform(desk)
    living = desk.ask_worker(lambda session: creatures(session.run))
    assert [each["ia"] for each in living] == ["Teachers", "Visitor"]
    draft = Draft.of_lab(LabTab.from_save(path).notebook.lab, "en", {})
    copy = read_lab(save_lab(draft.checked(Library()), None), Library())
    assert {plugin.name for plugin in copy.worlds["second"].ias} == {"Teachers", "Visitor"}
