"""A world with twelve species, nine of them the user's, in every part of the window."""

import pytest
from PySide6.QtCore import QRect, Qt
from PySide6.QtWidgets import QDialogButtonBox

from engine.core.settings import schema
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.scenario.species import ANIMALS
from engine.neonoe.tables.limits import MAX_SPECIES
from tests.workbench.desk import cells_of, sweep
from tests.workbench.events.test_panel import begin, effect
from tests.workbench.food_web.drawing import choose, overridden
from workbench.models.neonoe.creatures.dialogs import AddCreaturesDialog
from workbench.models.neonoe.drawing.animals import ANIMALS_BY_DIET, animals_by_manager
from workbench.models.neonoe.drawing.traits import species_colours
from workbench.models.neonoe.world_settings.dialog import WorldDialog
from workbench.shell.drawing.scenery import PLAIN
from workbench.shell.ui.language import render

GRAZER = {"eats": ["plants"], "food_eat_capacity": 60}
HUNTER = {"eats": ["corpse"], "corpse_eat_capacity": 200}
BOTH = GRAZER | HUNTER | {"eats": ["plants", "corpse"]}
# Some of these names could be taken for a text's key, for markup, or for a path.
OWN = {
    "rabbit": GRAZER, "Deer": GRAZER, "mixed": GRAZER, "B. taurus": GRAZER, "wolf": HUNTER,
    "<b>Lynx</b>": HUNTER, "Stoat & co": HUNTER, "boar": BOTH, "Crow": BOTH,
}  # fmt: skip
NAMES = ["herbivore", "carnivore", "omnivore", *OWN]
LABELS = ["Herbivore", "Carnivore", "Omnivore"]
LABELS += [name.title() if name in ANIMALS else name for name in OWN]
ALLELES = [{"name": "A", "colour": "#303030"}, {"name": "a", "colour": "#e0d0b0"}]
SCREEN = QRect(0, 0, 1366, 768)


@pytest.fixture
def zoo(desk):
    groups = [
        {"ia": "BasicIA", "species": name.upper(), "count": 4, "power": 300, "age": 30}
        for name in NAMES
    ]
    desk.start(
        *groups,
        groups[3] | {"manager": "blue"},
        species=OWN,
        type="domain",
        map={"width": 30, "height": 20},
        genes={"All": {"alleles": ALLELES}, "Fur": {"alleles": ALLELES, "species": ["DEER"]}},
        markers={},
        regions={"West": {"from": [0, 0], "to": [9, 9]}},
        network={"newcomer": {"species": "CROW"}},
    )
    return desk


def texts_of(choice):
    return [choice.itemText(index) for index in range(choice.count())]


def count_of(desk, species):
    return int((desk.frame.creatures["species"] == NAMES.index(species)).sum())


def test_each_species_is_drawn_by_its_diet_and_unlike_the_others(zoo):
    settings = zoo.frame.settings
    looks = animals_by_manager(settings)["red"]
    assert len(set(looks)) == 12 and looks[NAMES.index("wolf")][0] == "wolf"
    for (animal, _), species in zip(looks, zoo.frame.biology, strict=True):
        assert animal in (*ANIMALS_BY_DIET[species.diet], "deer")
    assert looks[NAMES.index("Deer")][0] == "deer"
    legend = [render(text) for _, text in zoo.page.scenery.legend()]
    assert {"red (<b>Lynx</b>)", "red (mixed)", "blue (rabbit)"} <= set(legend)
    for overlays in (frozenset(), frozenset([PLAIN])):
        zoo.page.show_overlays(overlays)
        for colouring in zoo.page.scenery.colourings():
            zoo.page.colour_by(colouring)
            zoo.step()
            assert not zoo.page.grab().isNull()


def test_as_many_species_as_a_world_can_have_get_a_colour_each(qapp):
    own = {f"s{number}": GRAZER for number in range(MAX_SPECIES - 3)}
    settings = schema.read({"model": "neonoe", "species": own}, Scenario)
    assert len(set(species_colours(settings))) == MAX_SPECIES


def test_the_charts_the_list_and_the_inspector_name_them(zoo):
    zoo.step(2)
    charts = zoo.window.charts
    charts.choose("species")
    assert [render(curve.label) for curve in charts.current_plot().curves] == LABELS
    charts.choose("alleles", "B. taurus.All")
    assert len(charts.current_plot().curves) == 2
    for dataset in range(charts.dataset.count()):
        charts.dataset.setCurrentIndex(dataset)
        charts.subject.setCurrentIndex(charts.subject.count() - 1)
        assert not charts.grab().isNull()
    panels = zoo.window.docks.panels
    zoo.window.docks.reveal("managers")
    zoo.until(lambda: {row[1] for row in cells_of(panels["managers"].creatures)} == set(LABELS))
    creatures = zoo.frame.creatures
    lynxes = creatures["id"][creatures["species"] == NAMES.index("<b>Lynx</b>")]
    zoo.document.selection.set(lynxes[:1].tolist())
    zoo.window.docks.reveal("inspector")
    title = panels["inspector"].title
    zoo.until(lambda: "<b>Lynx</b>" in title.text())
    assert title.textFormat() == Qt.TextFormat.PlainText


def test_the_settings_keep_them_all_and_so_does_a_save(zoo, tmp_path):
    first = zoo.frame.settings
    zoo.menu("settings")
    assert zoo.confirm(zoo.dialog(WorldDialog)) is None
    assert zoo.frame.settings == first
    zoo.menu("settings")
    dialog = zoo.dialog(WorldDialog)
    zoo.click_tab(dialog.tabs, "tab.food_web")
    zoo.click(dialog.buttons.button(QDialogButtonBox.StandardButton.RestoreDefaults))
    wolf = choose(zoo, dialog.food_web, "wolf")
    assert not wolf.overrides.form.editor("food_eat_capacity").isEnabled()
    zoo.type(overridden(zoo, dialog.food_web, "Crow", "vision"), 5)
    zoo.click_tab(dialog.tabs, "tab.genes")
    assert all(box.isChecked() for box in dialog.genes.editor.species.values())
    zoo.click_row(dialog.genes.list, 1)
    zoo.flush()
    dialog.genes.editor.species["rabbit"].click()
    zoo.click_tab(dialog.tabs, "tab.network")
    newcomer = dialog.newcomer.editor("species").choice
    assert (texts_of(newcomer), newcomer.currentText()) == (LABELS, "Crow")
    zoo.pick(newcomer, NAMES.index("boar"))
    assert SCREEN.contains(dialog.rect())
    assert zoo.confirm(dialog) is None
    settings = zoo.frame.settings
    assert [name for name in NAMES if settings.species[name] != first.species[name]] == ["Crow"]
    assert (settings.species_names, settings.network.newcomer.species) == (NAMES, "boar")
    assert [gene.species for gene in settings.genes.values()] == [None, ["rabbit", "Deer"]]
    zoo.menu("save_scenario")
    zoo.choose_file(tmp_path / "zoo")
    zoo.step()
    digest = zoo.digest()
    zoo.menu("save_run")
    zoo.choose_file(tmp_path / "zoo")
    zoo.restart()
    zoo.open(tmp_path / "zoo.toml")
    assert list(zoo.frame.settings.species.items()) == list(settings.species.items())
    zoo.open(tmp_path / "zoo.neonoe")
    assert (zoo.frame.settings, zoo.digest()) == (settings, digest)


@pytest.mark.parametrize(("option", "added"), [(NAMES.index("mixed"), 24), (len(NAMES), 2)])
def test_one_species_is_added_or_a_mix_of_all(zoo, option, added):
    zoo.menu("add_creatures")
    dialog = zoo.dialog(AddCreaturesDialog)
    species = dialog.form.editors[1].choice
    assert texts_of(species) == [*LABELS, "All species"]
    zoo.pick(species, option)
    zoo.type(dialog.form.editors[2], 24)
    assert zoo.confirm(dialog) is None
    assert count_of(zoo, "mixed") == 4 + added


def test_the_brush_places_one_and_forgets_it_in_a_world_without_it(zoo):
    editor = zoo.window.docks.panels["editor"]
    zoo.window.docks.reveal("editor")
    zoo.keys("B")
    zoo.type(editor.numbers["size"], 1)
    zoo.pick(editor.choices["layer"], "creatures")
    zoo.pick(editor.choices["species"], "Crow")
    zoo.drag((3, 3))
    assert count_of(zoo, "Crow") == 5
    zoo.start({"ia": "BasicIA"}, file="usual.toml")
    zoo.flush()
    zoo.drag((3, 3))
    assert zoo.frame.creatures["species"].tolist() == [0, 0]


def test_an_event_a_catch_and_a_rule_offer_them(zoo):
    dialog = begin(zoo, "catastrophe", 1)
    zoo.pick(effect(dialog, "remove").species, "Deer")
    assert zoo.confirm(dialog) is None
    assert zoo.frame.settings.events[0].remove.species == "Deer"
    zoo.menu("field_study")
    zoo.until(lambda: texts_of(zoo.window.docks.panels["field_study"].species) == LABELS)
    sheet = 'kind = "rules"\nrules = [{ when = [["species", "=", "DEER"]], do = "eat" }]\n'
    code = zoo.window.docks.panels["code"]
    code.edit(zoo.lab.write("Picky.toml", sheet))
    named = code.page.editor.form.conditions[0].named
    zoo.until(lambda: texts_of(named) == LABELS)
    assert named.value == "Deer"


def test_a_sweep_goes_through_their_names(zoo):
    label = "red, group 1 (herbivore): species"
    dialog = sweep(zoo, None, (label, "rabbit, Crow"), seeds=1, ticks=1)
    zoo.until(lambda: dialog.sweep and dialog.sweep.done == 2, 120_000)
