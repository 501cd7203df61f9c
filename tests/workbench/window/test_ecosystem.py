"""An ecosystem in the window: species and plants by name and by picture, and no manager."""

import re

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDialog, QTabBar, QTableView, QTabWidget, QWidget

from engine.core.settings import schema
from engine.experiments.api.pictures import picture_of
from engine.neonoe.edits.commands import Paint
from engine.neonoe.scenario.capacity import founders_proposed
from engine.neonoe.scenario.geography import Region
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.tables.limits import MAX_PLANTS
from engine.neonoe.views.plant_looks import plant_looks
from tests.workbench.desk import cells_of
from tests.workbench.events.test_panel import begin, effect
from tests.workbench.ui.test_language import texts_of
from workbench.models.neonoe.creatures.manager_dialog import ContestDialog
from workbench.models.neonoe.creatures.species_dialogs import IntroduceDialog, RemoveSpeciesDialog
from workbench.models.neonoe.drawing.animals import natural_animals, scales_of
from workbench.models.neonoe.drawing.colours import land_pixels
from workbench.models.neonoe.editor import clips
from workbench.models.neonoe.events.ready_made import READY_MADE
from workbench.shell.ui.language import language, render, tr

OWNER = re.compile("manager|gestionnaire", re.IGNORECASE)
WEB = {
    "map": {"rows": ["." * 17 + "www"] * 20},
    "terrains": {"water": {"symbol": "w", "blocks": True}},
    "plants": {"clover": {"terrains": ["plain"], "cap": 40}, "Duckweed": {"terrains": ["water"]}},
    "species": {
        "rabbit": {"eats": ["clover"]},
        "fox": {"size": 2.0, "eats": ["rabbit"], "territory": 6},
        "Gizmo": {"size": 4.0, "eats": ["fox"], "colour": "#aa00ff"},
        "minnow": {"size": 0.2, "eats": ["Duckweed"], "terrains": ["water"]},
    },
    "rules": {"growth_rate": 1.0},
}
RABBIT = {"ia": "RulesIA", "species": "rabbit", "at": [4, 4], "movement": 0, "power": 100}
FOX = {"ia": "RulesIA", "species": "fox", "at": [5, 4], "power": 50}
HERD = {"ia": "RulesIA", "species": "rabbit", "count": 3, "at": [15, 18]}


@pytest.fixture
def web(desk):
    desk.start(RABBIT, FOX, HERD, **WEB)
    return desk


def settings_with(**keys):
    return schema.read({"model": "neonoe", **keys}, Scenario)


def species_rows(desk):
    desk.window.docks.reveal("managers")
    desk.settle()
    desk.flush()
    return dict(cells_of(desk.window.docks.panels["managers"].species_list))


def reachable_texts(top):
    """What shows, or would after a click on a tab or on a check box."""
    for tabs in top.findChildren(QTabWidget):
        shown = [tabs.isTabVisible(index) for index in range(tabs.count())]
        for index in np.flatnonzero(shown).tolist():
            yield from visible_texts(tabs.widget(index))
    yield from visible_texts(top)


def visible_texts(top):
    for widget in (top, *top.findChildren(QWidget)):
        if widget is not top and not widget.isVisibleTo(top):
            continue
        if isinstance(widget, QTabBar):
            yield from (widget.tabText(n) for n in range(widget.count()) if widget.isTabVisible(n))
            continue
        yield from texts_of(widget)
        if isinstance(widget, QTableView):
            model, side = widget.model(), widget.horizontalHeader().orientation()
            yield from (model.headerData(n, side) for n in range(model.columnCount()))


@pytest.mark.parametrize("code", ["en", "fr", "de"])
@pytest.mark.first_case_in_ci
def test_no_text_speaks_of_a_manager(web, code):
    window, found = web.window, set()
    language().switch(code)
    for selected in (1, 2):  # the rabbit's obituary, then the fox
        web.document.selection.set([selected])
        window.docks.reveal("inspector")
        web.step(2)
        web.flush()
        found.update(reachable_texts(window.docks["inspector"]))
    assert tr("obituary.killer.wild", species="", id="2")[:-2] in " ".join(found)
    for name, panel in window.docks.panels.items():
        if panel.suits(web.document.kinds):
            window.docks.reveal(name)
            web.flush()
            found.update(reachable_texts(window.docks[name]))
    window.docks.reveal("editor")
    web.keys("B")
    web.pick(window.docks.panels["editor"].choices["layer"], "creatures")
    found.update(visible_texts(window))
    actions = (action for action in window.findChildren(QAction) if action.isVisible())
    found.update(text for action in actions for text in (action.text(), action.toolTip()))
    found.update(map(render, web.page.scenery.colourings().values()))
    for name in (
        "settings", "add_creatures", "introduce_species", "remove_species", "reconfigure", "sweep",
    ):  # fmt: skip
        web.menu(name)
        found.update(reachable_texts(dialog := web.dialog(QDialog)))
        dialog.reject()
    for box in (dialog := begin(web, "invasion", 50)).effects:
        box.setChecked(True)
    found.update(reachable_texts(dialog))
    assert tr("dock.species") in found
    assert [text for text in found if text and OWNER.search(text)] == []


@pytest.mark.parametrize(
    "keys",
    [
        {"managers": [{"name": "red"}, {"name": "blue"}]},
        {"arena": {"tick_limit": 10}},
        {"arena": {"min_managers": 2}},
        {"type": "domain"},
    ],
)
def test_a_contest_or_a_domain_is_no_ecosystem(keys):
    assert "ecosystem" in settings_with(managers=[{}]).kinds
    assert "ecosystem" not in settings_with(**keys).kinds


@pytest.mark.parametrize("groups", [[], [RABBIT]])
def test_it_becomes_a_contest_and_an_ecosystem_again(desk, groups):
    desk.start(*groups, **WEB)
    dock = desk.window.docks["managers"]
    desk.menu("make_contest")
    assert desk.confirm(desk.dialog(ContestDialog)) is None
    assert (len(desk.frame.settings.managers), dock.windowTitle()) == (2, "Managers")
    assert desk.page.colouring == "manager" and desk.window.commands["add_manager"].isEnabled()
    desk.keys("Ctrl+Z")
    desk.settle()
    assert (desk.page.colouring, dock.windowTitle()) == ("natural", "Species")


def test_species_have_their_own_animal_colour_and_size(qapp):
    own = {"Renards roux": {"eats": ["rabbit"]}, "Blob": {"eats": ["plants"], "animal": "amoeba"}}
    settings = settings_with(**WEB | {"species": WEB["species"] | own})
    animals = natural_animals(settings)
    assert [animals[name][:2] for name in ("minnow", *own)] == [
        ("minnow", ""), ("fox", ""), ("amoeba", ""),
    ]  # fmt: skip
    assert animals["Gizmo"].colour == "#aa00ff" and len(set(animals.values())) == len(animals)
    scale = dict(zip(settings.species, scales_of(settings), strict=True))
    assert 0.75 <= scale["minnow"] < scale["rabbit"] < scale["fox"] < scale["Gizmo"] <= 1.7
    assert set(scales_of(settings_with())) == {1}


def test_as_many_plants_as_a_world_can_have_get_a_tint_each():
    names = ["clover", "oak", *(f"p{number}" for number in range(MAX_PLANTS - 2))]
    settings = settings_with(plants={name: {"terrains": ["plain"]} for name in names})
    assert len({look.tint for look in plant_looks(settings)}) == MAX_PLANTS


def test_plants_show_on_their_cells_and_are_named(web):
    frame, scenery = web.frame, web.page.scenery
    legend = [render(text) for _, text in scenery.legend()]
    assert legend[:5] == ["Rabbit", "Fox", "Clover", "Duckweed", "Plain (grass)"]
    y, x = np.argwhere(frame.land.plant == 1)[0]
    assert "Clover" in render(scenery.describe(QPointF(x, y)))
    bare = frame.land.replacing(plant=np.zeros_like(frame.land.plant))
    differs = land_pixels(frame.settings, frame.land) != land_pixels(frame.settings, bare)
    assert (differs == (frame.land.plant > 0)).all()
    assert picture_of(frame).tobytes() != picture_of(frame._replace(land=bare)).tobytes()


def test_a_catch_shows_as_a_blow_and_a_meal(web):
    scenery, before, raised = web.page.scenery, web.frame, {}
    web.page.grab()
    while 1 in web.frame.creatures["id"] and web.frame.tick < 5:
        web.step()
    scenery.raise_cues(before, lambda kind, x, _: raised.update({kind: x.tolist()}))
    assert (raised["win"], len(raised["catch"]), raised["death"]) == ([4.5], 1, [])
    assert scenery.eating()[web.frame.creatures["id"] == 2].all()


def test_the_brush_puts_a_fish_in_water_only_and_fills_a_plant_to_its_cap(web):
    editor = web.window.docks.panels["editor"]
    web.window.docks.reveal("editor")
    web.keys("B")
    web.type(editor.numbers["size"], 1)
    web.pick(editor.choices["layer"], "creatures")
    web.pick(editor.choices["species"], "minnow")
    web.drag((14, 2), (18, 2))
    assert web.frame.creatures["x"][5:].tolist() == [17, 18]
    web.pick(editor.choices["layer"], "vegetation")
    y, x = np.argwhere(web.frame.land.plant == 1)[0]
    web.drag((x, y))
    assert web.frame.land.vegetation[y, x] == 40


def test_a_pasted_plant_goes_by_its_name(web):
    web.document.edit("edit.paint", Paint(np.arange(400, dtype="i4").tobytes(), "vegetation", 100))
    source = web.frame
    clip = clips.copied(source, Region(start=(0, 0), end=(19, 19)))
    plants = {"Duckweed": {"terrains": ["water"], "share": 0}}
    web.start(file="other.toml", map=WEB["map"], terrains=WEB["terrains"], plants=plants)
    web.document.edit("edit.paint", clips.pasting(web.frame, clip, (0, 0)))
    land = web.frame.land
    assert (land.plant == (source.land.plant == 2)).all() and land.vegetation[:, 17:].all()


def test_a_species_is_introduced_and_removed_by_hand(web):
    web.step(2)
    assert list(species_rows(web)) == ["All", "Rabbit", "Fox", "Gizmo", "Minnow"]
    panel = web.window.docks.panels["managers"]
    web.click_row(panel.species_list, 4)
    web.menu("introduce_species")
    assert web.confirm(web.dialog(IntroduceDialog)) is None
    fed = founders_proposed(web.frame.settings, web.frame.land.terrain)["minnow"]
    assert species_rows(web)["Minnow"] == str(fed) and len(cells_of(panel.creatures)) == fed > 0
    web.menu("remove_species")
    assert web.confirm(web.dialog(RemoveSpeciesDialog)) is None
    assert species_rows(web)["Minnow"] == "0"
    for left in (str(fed), "0"):
        web.keys("Ctrl+Z")
        assert species_rows(web)["Minnow"] == left


def test_a_species_is_introduced_and_removed_by_events(web):
    dialog = begin(web, "introduction", 1)
    web.pick(effect(dialog, "add").species, "minnow")
    assert web.confirm(dialog) is None
    dialog = begin(web, "removal", 2)
    web.pick(effect(dialog, "remove").species, "rabbit")
    assert web.confirm(dialog) is None
    assert web.frame.settings.events[0].add.count == "auto"
    web.step(3)
    rows = species_rows(web)
    assert rows["Rabbit"] == "0" != rows["Minnow"]
    assert "ecosystem" in web.document.kinds
    assert READY_MADE["invasion"](web.frame, 9).add.manager == "red"


def test_a_rule_picks_its_target(web):
    code = web.window.docks.panels["code"]
    code.edit(web.lab.write("Picky.toml", 'kind = "rules"\nrules = [{ do = "hunt" }]\n'))
    editor = code.page.editor
    form = editor.form
    web.until(lambda: form.target.count() == 5 and form.target.isVisible())
    web.pick(form.target, "rabbit")
    for spoken, words in (
        ("fr", "chasser les lapins"),
        ("de", "Kaninchen jagen"),
        ("en", "rabbits"),
    ):
        language().switch(spoken)
        assert words in editor.rules.item(0).text()
    web.pick(form.target, "Gizmo")
    assert "hunt “Gizmo”" in editor.rules.item(0).text()
    web.pick(form.action, "eat")
    assert editor.opened.definition.rules[0].target is None and form.target.isHidden()


def test_the_inspector_places_a_creature_in_the_web(web):
    web.document.selection.set([2])
    web.window.docks.reveal("inspector")
    diet = web.window.inspector.details["neonoe"].diet
    web.until(diet.isVisible)
    assert diet.text() == "Eats: rabbit\nPredators: Gizmo\nTerritory: 6 cells around it"
