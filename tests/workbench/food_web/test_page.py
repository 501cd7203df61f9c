"""The Food web page, and Populate this world."""

import pytest
from PySide6.QtCore import QRect, Qt
from PySide6.QtWidgets import QAbstractButton, QLabel

from engine.neonoe.views.food_web import Link
from tests.workbench.food_web.drawing import choose, drag, drawing, pick, rename
from workbench.models.neonoe.creatures.ecosystem import head_counts
from workbench.models.neonoe.food_web.library import GROUPS as SHELVES
from workbench.models.neonoe.food_web.populate_dialog import PopulateDialog
from workbench.models.neonoe.world_settings.dialog import WorldDialog

MAP = {"width": 40, "height": 40}
SPECIES = {"rabbit": {"eats": ["grass"]}, "fox": {"size": 2.0, "eats": ["rabbit"]}}
GROUPS = [{"ia": "RulesIA", "species": name, "count": "auto"} for name in SPECIES]
COAT = {"alleles": [{"name": "A"}, {"name": "a"}], "species": ["rabbit", "fox"]}


def meadow(desk, ticks=0, **keys):
    managers = [{"name": "Nature", "creatures": GROUPS}]
    usual = {"map": MAP, "species": SPECIES, "managers": managers, "rules": {"growth_rate": 1.0}}
    desk.start(**usual | keys)
    desk.step(ticks)


def alive(desk):
    return {name: count for name, count in head_counts(desk.frame).items() if count}


def founders(desk):
    return {group.species: group.count for group in desk.frame.settings.groups}


def test_a_new_world_is_alive_after_one_click_and_names_no_manager(desk):
    desk.keys("Ctrl+N")
    dialog = desk.dialog(WorldDialog)
    for index in filter(dialog.tabs.isTabVisible, range(dialog.tabs.count())):
        dialog.tabs.setCurrentIndex(index)
        shown = [*desk.shown(QLabel), *desk.shown(QAbstractButton)]
        texts = [each.text() + each.toolTip() for each in shown if dialog.isAncestorOf(each)]
        assert not [text for text in texts if "manager" in text.lower()]
    assert desk.confirm(dialog) is None
    assert len(alive(desk)) == 9
    assert desk.frame.settings.is_ecosystem


def test_a_chain_is_drawn_from_nothing(desk):
    desk.switch_language("Français")
    desk.keys("Ctrl+N")
    dialog = desk.dialog(WorldDialog)
    desk.click(dialog.start.buttons["empty"])
    desk.click_tab(dialog.tabs, "tab.food_web")
    page = dialog.food_web
    assert not page.canvas.nodes
    pick(desk, page, "grass", "rabbit", "fox", "eagle")
    desk.until(lambda: "Lapin n’a rien à manger" in page.notice.text())
    drag(page, "rabbit", "grass")
    assert "pas un animal" in page.notice.text()
    for food, eater in (("grass", "rabbit"), ("rabbit", "fox"), ("fox", "eagle")):
        drag(page, food, eater)
    assert page.canvas.rows == [["grass"], ["rabbit"], ["fox"], ["eagle"]]
    assert desk.confirm(dialog) is None
    assert founders(desk) == dict.fromkeys(["rabbit", "fox", "eagle"], "auto")
    assert list(alive(desk)) == ["rabbit", "fox", "eagle"]


def test_the_keyboard_does_it_all(desk):
    meadow(desk)
    dialog, page = drawing(desk)
    page.shelf.pictures.setFocus()
    desk.keys("Home", "Right", "Return", on=page.shelf.pictures)
    assert page.canvas.chosen == "clover"
    desk.keys("Space", "Up", "Space", on=page.canvas)
    desk.keys("PgDown", on=page.canvas)
    assert page.canvas.chosen == Link("rabbit", "grass")
    desk.keys("Del", "Up", "Del", on=page.canvas)
    assert desk.confirm(dialog) is None
    assert desk.frame.settings.species["rabbit"].eats == ["clover"]
    assert list(alive(desk)) == ["rabbit"]


@pytest.mark.parametrize("ticks", [0, 3])
def test_adding_and_deleting_are_one_edit(desk, ticks):
    meadow(desk, ticks, genes={"coat": COAT})
    before, settings = alive(desk), desk.frame.settings
    dialog, page = drawing(desk)
    assert set(page.canvas.nodes) == {"grass", "rabbit", "fox"}
    desk.click(choose(desk, page, "fox").remove)
    pick(desk, page, "wolf")
    desk.until(page.remedy.isVisible)
    desk.click(page.remedy)
    desk.type(choose(desk, page, "wolf").count, 7)
    assert desk.confirm(dialog) is None
    assert (alive(desk)["wolf"], "fox" in desk.frame.settings.species) == (7, False)
    assert desk.frame.settings.genes["coat"].species == ["rabbit"]
    desk.keys("Ctrl+Z")
    undone = desk.frame.settings
    assert (alive(desk), undone.species, undone.genes) == (before, settings.species, settings.genes)


def test_a_new_name_reaches_diets_groups_events_and_genes(desk):
    cull = {"tick": 9, "remove": {"species": "rabbit", "percent": 50}}
    meadow(desk, genes={"coat": COAT}, events=[cull])
    rabbits = alive(desk)["rabbit"]
    dialog, page = drawing(desk)
    rename(desk, page, "rabbit", "Fox")
    assert "twice" in page.notice.text()
    rename(desk, page, "rabbit", "<b>Hare")
    desk.click(page.details.remove)
    assert "event" in page.notice.text()
    assert desk.confirm(dialog) is None
    settings = desk.frame.settings
    assert settings.species["fox"].eats == ["<b>Hare"]
    assert settings.species["<b>Hare"].animal == "rabbit"
    assert settings.events[0].remove.species == "<b>Hare"
    assert settings.genes["coat"].is_carried_by("<b>Hare")
    assert (alive(desk)["<b>Hare"], founders(desk)["<b>Hare"]) == (rabbits, "auto")


def test_a_living_species_keeps_its_name_in_mid_run(desk):
    meadow(desk, 1)
    _, page = drawing(desk)
    rename(desk, page, "fox", "Lynx")
    assert "Reset the world" in page.notice.text()
    assert page.details.name_line.text() == "Fox"


def test_a_species_that_had_no_food_can_be_renamed_and_deleted(desk):
    meadow(desk, species=SPECIES | {"fox": {"eats": []}})
    dialog, page = drawing(desk)
    rename(desk, page, "fox", "Lynx")
    assert desk.confirm(dialog) is None
    assert list(founders(desk)) == ["rabbit", "Lynx"]
    dialog, page = drawing(desk)
    desk.click(choose(desk, page, "Lynx").remove)
    assert desk.confirm(dialog) is None
    assert list(founders(desk)) == ["rabbit"]


@pytest.mark.parametrize("ticks", [0, 3])
def test_a_species_left_without_food_arrives_with_its_first_arrow(desk, ticks):
    meadow(desk, ticks)
    dialog, page = drawing(desk)
    pick(desk, page, "sheep")
    assert not ticks or not dialog.web.arrivals()
    assert desk.confirm(dialog) is None
    assert "sheep" not in alive(desk)
    dialog, page = drawing(desk)
    drag(page, "grass", "sheep")
    assert desk.confirm(dialog) is None
    assert "sheep" in alive(desk)


@pytest.mark.parametrize("language", ["English", "Français", "Deutsch"])
@pytest.mark.first_case_in_ci
def test_no_name_is_clipped_in_the_library(desk, language):
    meadow(desk)
    desk.switch_language(language)
    shelf = drawing(desk)[1].shelf
    pictures, metrics = shelf.pictures, shelf.pictures.fontMetrics()
    wrap = Qt.TextWordWrap if pictures.wordWrap() else 0
    for group in SHELVES:
        desk.pick(shelf.group, group)
        for item in map(pictures.item, range(pictures.count())):
            cell = item.sizeHint()
            room = QRect(0, 0, cell.width() - 6, cell.height() - pictures.iconSize().height())
            assert room.contains(metrics.boundingRect(room, wrap, item.text())), item.text()


def test_derived_numbers_follow_the_size_until_they_are_overridden(desk):
    meadow(desk)
    dialog, page = drawing(desk)
    details = choose(desk, page, "rabbit")
    desk.click(details.advanced.toggle)
    form, ticks = details.overrides.form, details.overrides.ticks
    desk.keys("Space", on=ticks["body"])
    desk.keys("Space", "Space", on=ticks["vision"])
    desk.keys("End", on=details.slider)
    assert (form.value("body"), form.value("birth_power")) == (40, 1800)
    assert not form.editor("birth_power").isEnabled()
    desk.type(choose(desk, page, Link("fox", "rabbit")).percent, 70)
    assert desk.confirm(dialog) is None
    rabbit, fox = (desk.frame.settings.species[name] for name in SPECIES)
    assert (rabbit.size, rabbit.body, rabbit.vision, rabbit.birth_power) == (6, 40, None, None)
    assert fox.eats == {"rabbit": 70}


def test_a_plant_of_ones_own(desk):
    meadow(desk)
    dialog, page = drawing(desk)
    desk.click(page.shelf.plant)
    desk.flush()
    details = page.details
    desk.keys("Space", on=details.terrains.boxes["plain"])
    assert "no terrain" in page.notice.text()
    desk.keys("Space", on=details.terrains.boxes["marsh"])
    desk.type(details.spread, 2)
    desk.type(details.name_line, "Moss")
    assert desk.confirm(dialog) is None
    moss = desk.frame.settings.plants["Moss"]
    assert (moss.terrains, moss.spread) == (["marsh"], 2)


@pytest.mark.parametrize("ticks", [0, 2])
def test_fish_are_offered_a_lake(desk, ticks):
    meadow(desk, ticks)
    dialog, page = drawing(desk)
    desk.pick(page.shelf.group, "pond")
    pick(desk, page, "algae", "daphnia")
    drag(page, "algae", "daphnia")
    desk.until(lambda: page.remedy.text() == "Add a lake")
    desk.click(page.remedy)
    assert desk.confirm(dialog) is None
    frame = desk.frame
    fleas = frame.creatures[frame.creatures["species"] == frame.settings.species_code("daphnia")]
    assert set(frame.land.terrain[fleas["y"], fleas["x"]]) == {frame.settings.terrain_code("water")}
    desk.keys("Ctrl+Z")
    assert "water" not in desk.frame.settings.terrains


@pytest.mark.parametrize("ticks", [0, 2])
def test_populating_is_one_edit(desk, ticks):
    meadow(desk, ticks, managers=[])
    desk.menu("populate")
    dialog = desk.dialog(PopulateDialog)
    rabbits = dialog.counts["rabbit"].value()
    desk.type(dialog.counts["fox"], 3)
    assert desk.confirm(dialog) is None
    assert alive(desk) == {"rabbit": rabbits, "fox": 3}
    assert ticks or founders(desk) == {"rabbit": "auto", "fox": 3}
    desk.keys("Ctrl+Z")
    assert (alive(desk), desk.frame.settings.managers) == ({}, [])
