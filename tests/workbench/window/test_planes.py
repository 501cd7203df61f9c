"""Minos and Boids in the real window."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QSlider

from engine.core.folders import examples
from tests.support import advance
from tests.workbench.desk import cells_of
from workbench.models.neonoe.editor.toolbox import Toolbox
from workbench.shell.dialogs.tabbed import SectionsDialog
from workbench.shell.model_ui import all_uis

PAIR = """
model = "boids"
width = 100
height = 100
species = [
    { name = "<i>a</i>", count = 0, view_angle = 360, placed = [[20.5, 20.5], [20.5, 24.5]] },
    { name = "b", count = 0, placed = [[30.5, 20.5]] },
]
"""


def show(desk, text):
    return desk.open(desk.lab.write("plane.toml", text))


def walls(desk):
    return [pytest.approx(wall, abs=0.2) for wall in desk.frame.settings.walls]


def visible_docks(desk):
    return {
        n
        for n in ("managers", "editor", "controls", "family", "charts")
        if not desk.window.docks[n].isHidden()
    }


@pytest.mark.parametrize("example", ["minos-evolution", "boids"])
def test_the_window_and_the_command_line_give_one_digest(desk, example):
    document = desk.open(examples()[example])
    document.selection.set([3])
    document.playback.set_speed(0)
    for name in all_uis()[document.model].scenery.offered:
        desk.window.commands[name].setChecked(True)
    desk.until(lambda: document.frame.tick > 300)
    desk.keys("Space")
    assert desk.digest() == advance(desk.lab.open(example), desk.frame.tick).simulation.digest()


@pytest.mark.parametrize(
    ("text", "population"),
    [
        ('"minos"\ncount = 0', 0),
        ('"minos"\ncount = 1', 1),
        ('"minos"\ncount = 9\nbody.drain = 500', 0),
        ('"boids"\nspecies = [{count = 0}]', 0),
        ('"boids"\nspecies = [{count = 1}]', 1),
    ],
)
@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.first_case_in_ci
def test_empty_lone_and_extinct_worlds_run_and_chart(desk, tmp_path, text, population):
    document, charts = show(desk, f"model = {text}"), desk.window.charts
    document.selection.set([1])
    desk.step(3)
    assert len(desk.frame.creatures) == population
    assert (
        desk.page.banner.isVisible()
        == document.finished
        == (document.model == "minos" and not population)
    )
    for name in all_uis()[document.model].datasets(True):
        desk.pick(charts.dataset, name)
        assert not desk.window.grab().isNull()
        desk.menu("chart_csv")
        desk.choose_file(tmp_path / f"{name}.csv")
        assert (tmp_path / f"{name}.csv").stat().st_size


def test_panels_and_keys_follow_the_model_in_front(desk):
    desk.start()
    assert visible_docks(desk) == {"managers", "editor", "family", "charts"}
    desk.window.docks["family"].close()
    show(desk, PAIR)
    assert visible_docks(desk) == {"controls", "charts"}
    desk.keys("B")
    assert (desk.window.findChild(Toolbox).tool, desk.window.commands["add_boid"].isChecked()) == (
        "select",
        True,
    )
    desk.restart()
    desk.start()
    assert visible_docks(desk) == {"managers", "editor", "charts"}


def test_walls_are_drawn_moved_erased_and_undone(desk):
    show(desk, PAIR)
    desk.step()
    desk.keys("L")
    desk.drag((50, 10), (50, 60))
    desk.drag((51, 60), (80, 60))
    first, second = desk.frame.settings.walls
    assert second[:2] == first[2:]  # it snapped
    desk.keys("M")
    desk.drag((50, 30), (40, 0))
    assert walls(desk)[1] == (40.5, 0, 40.5, 50)
    desk.drag((80, 60), (90, 90))
    assert walls(desk)[1] == (50.5, 60.5, 90.5, 90.5)
    desk.press((40, 30), (10, 30))
    desk.keys("Esc")
    desk.release((10, 30))
    desk.keys("E")
    desk.drag((40, 20))
    assert walls(desk) == [(50.5, 60.5, 90.5, 90.5)]
    desk.keys(*["Ctrl+Z"] * 3)
    assert desk.frame.settings.walls == [first, second]
    desk.keys("Ctrl+R")
    desk.answer("button.keep_settings")
    desk.until(lambda: desk.frame.tick == 0)
    assert desk.frame.settings.walls == [first, second]


def test_sliders_act_live_on_one_species_as_one_undo_step(desk):
    show(desk, PAIR)
    desk.step()
    flocks = desk.window.controls.sections["boids"][0]
    desk.pick(flocks.flock, 1)
    for _ in range(3):
        QTest.keyClick(flocks.body.form.editor("max_speed").findChild(QSlider), Qt.Key.Key_PageUp)
    desk.click(flocks.forces["cohesion"].box, QPoint(6, 8))
    desk.keys("B")
    desk.drag((70, 70))
    a, b = desk.frame.settings.species
    assert (a.max_speed, b.max_speed, a.cohesion.enabled, b.cohesion.enabled) == (
        1,
        1.15,
        True,
        False,
    )
    assert desk.frame.creatures[["species", "x"]][-1].tolist() == pytest.approx((1, 70.5), abs=0.2)
    desk.keys(*["Ctrl+Z"] * 3)
    assert (len(desk.frame.creatures), desk.document.modified) == (3, False)
    assert (flocks.body.form.value("max_speed"), flocks.forces["cohesion"].box.isChecked()) == (
        1,
        True,
    )


def test_a_refused_value_is_explained_and_put_back(desk):
    show(desk, PAIR)
    editor = desk.window.controls.sections["boids"][0].body.form.editor("max_speed")
    desk.type(editor, 500)
    QTest.keyClick(editor.spin, Qt.Key.Key_Return)
    desk.settle()
    assert ("500 is above width" in desk.page.banner.label.text(), editor.read()) == (True, 1)


def test_the_wheel_scrolls_the_panel_and_leaves_the_sliders_alone(desk):
    show(desk, PAIR)
    slider = desk.window.controls.sections["boids"][0].findChild(QSlider)
    desk.wheel(slider, slider.rect().center(), 3)
    desk.settle()
    assert not desk.document.modified


def test_a_scenario_can_be_saved_with_the_changes_of_its_run(desk, tmp_path):
    show(desk, PAIR + "walls = [[10, 10, 90, 10]]")
    desk.step()
    desk.menu("settings")
    dialog = desk.dialog(SectionsDialog)
    desk.type(dialog.sections[0].form.editor("width"), 25)
    assert desk.confirm(dialog) is None
    desk.menu("save_scenario")
    desk.answer("button.restart_and_save")
    desk.choose_file(tmp_path / "narrow.toml")
    assert desk.lab.open(tmp_path / "narrow.toml").simulation.settings.walls == [(10, 10, 25, 10)]


def test_the_inspector_of_a_boid(desk):
    show(desk, PAIR)
    desk.drag((20, 20))
    rows = dict(cells_of(desk.window.inspector.details["boids"].table))
    assert desk.window.inspector.title.text() == "<i>a</i> #1"
    # 2 × (1 − 4/7), 0.8 × 4/20, and the weight of an attack.
    assert [rows[n] for n in ("Separation", "Cohesion", "Repulsion and attack")] == [
        "0.857",
        "0.16",
        "0.7",
    ]
    assert (rows["Neighbours in view"], rows["Attacking"]) == ("2", "Yes")


def test_a_new_boids_world_with_its_species(desk):
    desk.menu("new_boids")
    dialog = desk.dialog(SectionsDialog)
    desk.click_tab(dialog.tabs, "tab.species")
    flocks = dialog.sections[1]
    desk.click(flocks.buttons["remove"])
    desk.click(flocks.buttons["add"])
    desk.type(flocks.body.form.editor("count"), 5)
    desk.type(flocks.body.form.editor("name"), "B")
    assert 'two species are named "B"' in desk.confirm(dialog)
    desk.type(flocks.body.form.editor("name"), "Crows")
    assert desk.confirm(dialog) is None
    assert [(f.name, f.count) for f in desk.frame.settings.species] == [
        ("B", 100),
        ("C", 100),
        ("Crows", 5),
    ]


def test_a_new_minos_world_in_german_to_its_table_of_lives(desk, tmp_path):
    desk.switch_language("Deutsch")
    desk.menu("new_minos")
    dialog = desk.dialog(SectionsDialog)
    desk.type(dialog.sections[0].form.editor("count"), 3)
    desk.click_tab(dialog.tabs, "tab.genes")
    desk.type(dialog.sections[2].form.editor("mean"), "4,5")
    desk.type(dialog.sections[2].form.editor("sd"), 0)
    desk.confirm(dialog)
    desk.step()
    desk.document.selection.set([2])
    desk.settle()
    assert dict(cells_of(desk.window.inspector.details["minos"].table))["Tempo"] == "4,5"
    desk.menu("lives_csv")
    desk.choose_file(tmp_path / "lives.csv")
    rows = [
        line.split(";") for line in (tmp_path / "lives.csv").read_text("utf-8-sig").splitlines()
    ]
    assert [(*row[:3], row[4]) for row in rows[1:]] == [
        (n, "Noch am Leben", "1", "4,5") for n in "123"
    ]
    assert rows[0][:3] == ["Nr.", "Zustand", "Alter"]
    desk.menu("settings")
    general = desk.dialog(SectionsDialog).sections[0].form
    assert [general.editor(name).isEnabled() for name in ("name", "count")] == [True, False]
