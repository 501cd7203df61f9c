import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from engine.neonoe.scenario.settings import Disease
from engine.neonoe.tables.creatures import INFECTED
from engine.storage.toml_files import read_creatures
from tests.workbench.desk import LEFT
from workbench.models.neonoe.access import universe_of
from workbench.models.neonoe.editor.brush_dialog import BrushIADialog
from workbench.shell.forms.fields import NumberBox
from workbench.shell.ui.language import tr

SHORE = {
    "terrains": {"water": {"symbol": "w", "blocks": True}},
    "map": {"rows": ["....www"] * 5},
}
SITTERS = [{"ia": "RandomIA", "at": [x, x], "movement": 0, "power": 300} for x in range(4)]
WOLF = {"ia": "RandomIA", "at": [3, 0], "manager": "wolves", "species": "carnivore"}


def editor_of(desk):
    return desk.window.docks.panels["editor"]


@pytest.fixture
def brush(desk):
    desk.start(SITTERS[0], WOLF, **SHORE)
    desk.keys("B")
    desk.pick(editor_of(desk).choices["layer"], "creatures")
    return desk


@pytest.fixture(params=[0, 2], ids=["at the start", "in a run"])
def herd(desk, request):
    """The two in the middle are selected."""
    desk.start(*SITTERS, **SHORE)
    desk.step(request.param)
    desk.keys("C")
    desk.drag((2, 2), (1, 0))
    return desk


def test_scatter_covers_its_density_however_long_it_stays(desk):
    desk.start(map={"rows": ["." * 60] * 40})
    desk.keys("A", "M")
    desk.type(editor_of(desk).numbers["size"], 64)
    desk.type(editor_of(desk).numbers["density"], 10)
    desk.drag((0, 20), (59, 20), (0, 20), (59, 20))
    painted = desk.frame.land.terrain > 0
    assert 0.12 < painted.mean() < 0.26  # a tenth, and its reflection
    assert np.array_equal(painted, painted[:, ::-1])
    desk.keys("Ctrl+Z")
    assert not desk.frame.land.terrain.any()


def test_the_creature_brush_has_a_size_and_keeps_out_of_the_water(brush):
    assert editor_of(brush).terrains.item(5).text() == "Water (blocks)"
    brush.drag((3, 3))
    places = set(brush.frame.creatures[["x", "y"]].tolist())
    assert places - {(0, 0), (3, 0)} == {(3, 2), (2, 3), (3, 3), (3, 4)}
    brush.drag((5, 2))
    assert (len(brush.frame.creatures), brush.page.banner.label.text()) == (6, tr("editor.blocked"))


def test_a_species_brings_its_manager(brush):
    choices = editor_of(brush).choices
    first = choices["manager"].value
    brush.pick(choices["species"], "carnivore")
    brush.drag((1, 3))
    hunters = brush.frame.creatures[brush.frame.creatures["species"] == 1]
    assert [brush.frame.managers[n] for n in hunters["manager"]] == ["wolves"] * 6
    brush.pick(choices["species"], "herbivore")
    assert choices["manager"].value == first != "wolves"


def test_the_brush_gives_what_the_dialog_of_the_ia_holds(brush):
    def number_in_dialog():
        brush.click(editor_of(brush).configure)
        dialog = brush.dialog(BrushIADialog)
        brush.until(lambda: dialog.chooser.form)
        return dialog, brush.until(
            lambda: [b for b in brush.shown(NumberBox) if dialog.isAncestorOf(b)]
        )[0]

    dialog, number = number_in_dialog()
    brush.type(number, wanted := int(number.value()) - 1)
    assert brush.confirm(dialog) is None
    brush.drag((1, 3))
    groups = brush.ask_worker(lambda session: universe_of(session).scenarios[0].groups)
    assert sum(group.count for group in groups if wanted in (group.config or [])) == 5
    dialog, number = number_in_dialog()
    assert number.value() == wanted
    dialog.reject()


@pytest.mark.parametrize("key", ["Del", "Backspace"])
@pytest.mark.first_case_in_ci
def test_shift_adds_to_the_selection_and_del_removes_it(herd, key):
    viewport, shift = herd.page.view.viewport(), Qt.KeyboardModifier.ShiftModifier
    QTest.mousePress(viewport, LEFT, shift, herd.spot((2, 2)))
    QTest.mouseRelease(viewport, LEFT, shift, herd.spot((6, 4)))
    assert editor_of(herd).pages["creatures"].summary.text() == tr("editor.selected", count=3)
    herd.keys(key)
    assert herd.frame.creatures["x"].tolist() == [0]


def test_the_selection_is_inspected_in_turn_and_exported(herd, tmp_path):
    first, second = herd.document.selection.ids
    for expected in (second, first):
        herd.keys("N")
        herd.until(lambda: herd.document.inspection)
        assert herd.document.inspection.creature == expected
    herd.menu("export_creatures")
    herd.choose_file(path := tmp_path / "two.toml")
    assert sum(group.count for group in read_creatures(path).creatures) == 2


def test_infecting_brings_a_disease_in_the_same_step(herd):
    herd.menu("infect_creatures")
    creatures = herd.frame.creatures
    assert creatures["x"][creatures["health"] == INFECTED].tolist() == [1, 2]
    assert herd.frame.settings.disease == Disease()
    assert herd.page.banner.isVisible()
    assert herd.page.banner.label.text() == tr("creatures.first_infected", count=2)
    herd.keys("Ctrl+Z")
    assert (herd.frame.settings.disease, herd.frame.creatures["health"].any()) == (None, False)


def test_infecting_keeps_the_disease_that_is_there(desk):
    desk.start(*SITTERS, disease={"duration": 5}, **SHORE)
    desk.keys("C")
    desk.drag((0, 0))
    desk.menu("infect_creatures")
    assert (desk.frame.settings.disease.duration, desk.frame.creatures["health"][0]) == (
        5,
        INFECTED,
    )
