from workbench.models.neonoe.colours import manager_colours
from workbench.models.neonoe.dialogs.creatures import AddCreaturesDialog
from workbench.models.neonoe.dialogs.world import WorldDialog

MANAGER, SPECIES, COUNT, HEALTH, REGION, TERRAIN = range(6)


def adding(desk, *choices):
    desk.menu("add_creatures")
    dialog = desk.dialog(AddCreaturesDialog)
    for field, option in choices:
        desk.pick(dialog.form.editors[field].choice, option)
    return dialog


def new_world(desk):
    desk.keys("Ctrl+N")
    assert desk.confirm(desk.dialog(WorldDialog)) is None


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
