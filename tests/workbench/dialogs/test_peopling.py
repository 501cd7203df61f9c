import pytest

from engine.neonoe.edits.commands import SetManager
from engine.neonoe.scenario.settings import WorldEvent
from workbench.models.neonoe.creatures.dialogs import AddCreaturesDialog
from workbench.models.neonoe.drawing.animals import animals_by_manager
from workbench.models.neonoe.drawing.colours import manager_colours
from workbench.models.neonoe.events.effects import AddEffect
from workbench.models.neonoe.world_settings.dialog import WorldDialog

MANAGER, SPECIES, COUNT, HEALTH, REGION, TERRAIN = range(6)
OWN_TRAITS, VISION = 9, 11


def adding(desk, *choices):
    desk.menu("add_creatures")
    dialog = desk.dialog(AddCreaturesDialog)
    for field, option in choices:
        desk.pick(dialog.form.editors[field].choice, option)
    return dialog


def new_world(desk):
    desk.keys("Ctrl+N")
    dialog = desk.dialog(WorldDialog)
    desk.click(dialog.start.buttons["contest"])
    assert desk.confirm(dialog) is None


def owners(desk):
    frame = desk.frame
    return {(s, frame.managers[m]) for s, m in frame.creatures[["species", "manager"]].tolist()}


def test_each_species_gets_its_own_manager_whatever_the_language_is_now(desk):
    desk.switch_language("Deutsch")
    new_world(desk)
    desk.switch_language("English")
    assert len(set(manager_colours(desk.frame.settings).values())) == 3
    assert desk.confirm(adding(desk, (SPECIES, 1))) is None
    assert owners(desk) == {(1, "Fleischfresser")}
    assert desk.confirm(adding(desk, (SPECIES, 3))) is None
    assert owners(desk) == {(0, "Pflanzenfresser"), (1, "Fleischfresser"), (2, "Allesfresser")}
    desk.keys("Ctrl+Z")
    assert owners(desk) == {(1, "Fleischfresser")}


def test_a_manager_chosen_by_hand_stays(desk):
    new_world(desk)
    assert desk.confirm(adding(desk, (MANAGER, 2), (SPECIES, 1))) is None
    assert owners(desk) == {(1, "Omnivores")}


def test_the_species_follows_its_own_manager(desk):
    new_world(desk)
    assert desk.confirm(adding(desk, (SPECIES, 1), (MANAGER, 2))) is None
    assert owners(desk) == {(2, "Omnivores")}


@pytest.mark.parametrize(
    "hunters",
    [
        {"name": "blue", "creatures": [{"species": "carnivore"}]},
        {"name": "blue", "creatures": [{"species": "carnivore", "count": 0}]},
        {"name": "blue", "animal": "wolf"},
        {"name": "Lions"},
    ],
)
@pytest.mark.first_case_in_ci
def test_a_manager_of_carnivores_is_proposed_carnivores(desk, hunters):
    desk.start(managers=[{"name": "red", "creatures": [{}]}, hunters])
    desk.click_row(desk.window.docks.panels["managers"].managers, 2)
    dialog = adding(desk)
    assert dialog.form.editors[VISION].read() == desk.frame.settings.species["carnivore"].vision
    assert desk.confirm(dialog) is None
    assert owners(desk) == {(0, "red"), (1, hunters["name"])}


@pytest.mark.parametrize("ticks", [0, 1])
def test_added_creatures_are_drawn_as_their_manager_was_told(desk, ticks):
    desk.start({})
    desk.step(ticks)
    desk.document.edit("edit.manager", SetManager("Pack", animal="wolf"))
    assert desk.confirm(adding(desk)) is None
    assert owners(desk) == {(0, "red"), (1, "Pack")}
    assert animals_by_manager(desk.frame.settings)["Pack"][1] == ("wolf", 0)


def test_the_species_follows_the_manager_wherever_creatures_are_added(desk):
    desk.start(managers=[{"name": "red"}, {"name": "blue", "animal": "bear"}])
    dialog = adding(desk, (MANAGER, 1))
    assert dialog.form.editors[SPECIES].read() == 2
    dialog.reject()
    invasion = AddEffect(desk.document, WorldEvent(tick=1))
    desk.qtbot.addWidget(invasion)
    invasion.show()
    desk.pick(invasion.manager, "blue")
    assert invasion.outcome()[0].species == "omnivore"
    desk.menu("tool_brush")
    brush = desk.window.docks.panels["editor"].choices
    desk.pick(brush["layer"], "creatures")
    desk.until(brush["manager"].isVisible)
    desk.pick(brush["manager"], "blue")
    desk.drag((2, 2))
    assert owners(desk) == {(2, "blue")}


def test_traits_follow_the_species_until_they_are_set(desk):
    desk.start()
    dialog = adding(desk, (SPECIES, 1))
    editors = dialog.form.editors
    assert editors[VISION].read() == 6
    desk.keys("Space", on=editors[OWN_TRAITS].box)
    desk.pick(editors[SPECIES].choice, 0)
    assert editors[VISION].read() == 6


def test_creatures_arrive_ill_on_one_terrain_of_a_region(desk):
    desk.start(
        map={"rows": ["..TT..TT."] * 4},
        regions={"East": {"from": [5, 0], "to": [8, 3]}},
        disease={},
    )
    dialog = adding(desk, (HEALTH, 1), (REGION, 1), (TERRAIN, 2))
    assert desk.confirm(dialog) is None
    creatures = desk.frame.creatures
    assert set(creatures["x"]) == {6, 7} and set(creatures["health"]) == {1}
    assert "no free cell" in desk.confirm(adding(desk, (TERRAIN, 3)))


def test_what_a_world_lacks_is_not_offered(desk):
    desk.start()
    editors = adding(desk).form.editors
    assert [editors[field].isVisible() for field in (HEALTH, REGION, TERRAIN)] == [
        False,
        False,
        True,
    ]
