"""Fields on the map, in its legend, in pictures and on charts."""

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QIcon

from engine.core.files.properties import application_bundles
from engine.core.run.varied_settings import changeable
from engine.core.texts.catalog import Catalog
from engine.experiments.api.pictures import picture_of
from engine.neonoe.views.tints import scale_of, tints_of
from engine.port.fields import UNIT
from tests.workbench.desk import rewind
from workbench.shell.plot import table_of
from workbench.shell.ui.language import render, tr
from workbench.shell.ui.widgets import LegendStrip, swatch

DISH = {"kind": "poison", "colour": "#0000ff", "start": [{"amount": 0, "rises_to": 80}]}
WARMTH = {"kind": "climate", "start": [{"amount": 5, "rises_to": 35, "towards": "south"}]}
COUNTER = """
kind = "rules"
[[rules]]
do = "rest"
count = "naps"
"""


def legend(desk):
    """All but its one terrain."""
    strip = desk.page.legend
    return [strip.item(row).text() for row in range(strip.count() - 1)]


def colour_at(desk, cell):
    desk.settle()
    return QColor(desk.page.view.viewport().grab().toImage().pixel(desk.spot(cell)))


def charted(desk, dataset, subject=None):
    charts = desk.window.charts
    charts.current_plot()
    desk.pick(charts.dataset, dataset)
    if subject:
        charts.current_plot()
        desk.pick(charts.subject, subject)
    return {render(curve.label): curve.y.tolist() for curve in charts.current_plot().curves}


def test_a_world_with_no_field_shows_nothing_of_them(desk):
    desk.start({"ia": "RulesIA"})
    desk.window.charts.current_plot()
    offered = desk.window.charts.dataset
    names = {offered.itemText(row) for row in range(offered.count())}
    assert names.isdisjoint(tr(f"dataset.{n}") for n in ("fields", "loads", "counts"))
    (menu,) = desk.window.findChildren(object, "menu.on_map")
    assert not menu.menuAction().isVisible()


def test_rising_doses_deepen_the_ground_until_they_are_hidden(desk):
    desk.start(fields={"drug": DISH, "temperature": WARMTH})
    assert legend(desk)[-9:] == ["drug:", "1", "10", "50", "100", "Temperature:", "5", "20", "35"]
    words = render(desk.page.scenery.describe(QPointF(2.5, 8.5)))
    assert words.endswith("· drug 20 · Temperature 35")
    assert "drug: from 0 to 80, which it reaches at (8, 0)." in desk.page.summary()
    north, south = colour_at(desk, (0, 0)), colour_at(desk, (0, 8))
    assert north.blue() > north.red() and south.red() > south.blue()
    desk.walk_menus(tr("menu.view"), tr("menu.on_map"), "Temperature")
    greens = [colour_at(desk, (x, 4)).green() for x in (0, 2, 4, 8)]
    assert greens == sorted(set(greens), reverse=True) and "Temperature:" not in legend(desk)
    desk.walk_menus(tr("menu.view"), tr("menu.on_map"), "drug")
    assert abs(colour_at(desk, (8, 4)).green() - greens[0]) < 25


def test_a_scale_stays_while_a_scent_fades_and_widens_for_more(desk):
    more = {"tick": 6, "pour": {"field": "trail", "amount": 900}}
    desk.start(fields={"trail": {"fade": 50, "start": [{"amount": 100}]}}, events=[more])
    tops = []
    for _ in range(8):
        tops.append(legend(desk)[-1])
        desk.step()
    assert tops == ["100 or more"] * 6 + ["1,000 or more"] * 2
    rewind(desk, 0)
    assert legend(desk)[-1] == "100 or more"


def test_one_loaded_cell_does_not_wash_out_a_poison_that_builds_up(lab):
    residue = {"kind": "poison", "builds_up": True, "lethal_dose": 20, "start": [{"amount": 8}]}
    run = lab.start(fields={"ddt": residue}, map={"width": 30, "height": 30})
    world = run.simulation.worlds[0]
    world.land.fields[0, 3, 3] = 3000 * UNIT
    assert scale_of(world.settings, world.land, tints_of(world.settings)[-1]) == (0, 20)


def test_a_picture_made_with_no_window_shows_the_doses(lab):
    image = picture_of(lab.start(fields={"drug": DISH}).simulation.frame(0))
    greens = np.array(image)[0, :: image.width // 9, 1].tolist()
    assert greens == sorted(set(greens), reverse=True) and len(greens) == 9


def test_doses_that_go_by_powers_of_ten_each_stand_out(lab):
    start = [{"amount": 10**n, "at": [n + 1, 0]} for n in range(4)]
    image = picture_of(lab.start(fields={"drug": DISH | {"start": start}}).simulation.frame(0))
    greens = np.array(image, int)[0, :: image.width // 9, 1][:5]
    assert np.diff(greens).max() < -10


def test_the_charts_of_totals_loads_deaths_and_counts(desk):
    desk.lab.write("ia_plugins/Counter.toml", COUNTER)
    fields = {
        "drug": DISH | {"lethal_dose": 0.001},
        "pesticide": {"kind": "poison", "builds_up": True, "start": [{"amount": 10}]},
        "temperature": WARMTH,
    }
    safe, doomed = ({"ia": "Counter", "at": [x, 0], "power": 100} for x in (0, 8))
    desk.start(safe, doomed, fields=fields, map={"rows": ["." * 9] * 9})
    desk.step(2)
    assert charted(desk, "fields") == {"drug": [81 * 40] * 3, "Pesticide": [810] * 3}
    assert charted(desk, "fields", "temperature") == {"Temperature": [20] * 3}
    loads = charted(desk, "loads")
    assert list(loads) == ["Plants", "Herbivore"] and loads["Plants"][-1] > 0
    assert charted(desk, "causes")["Poisoned"] == [0, 1, 1]
    assert charted(desk, "counts") == {"naps": [0, 2, 1]}
    assert charted(desk, "counts_total") == {"naps": [0, 2, 3]}
    assert table_of(desk.window.charts.current_plot())[-1] == (2, 3)


def test_a_scale_outlasts_a_step_back_and_an_edit_of_something_else(desk):
    desk.start(fields={"trail": {"fade": 50, "start": [{"amount": 100}]}})
    desk.step(5)
    desk.keys("B")
    desk.drag((0, 0))
    assert "100 or more" in legend(desk)
    rewind(desk, 4)
    assert "100 or more" in legend(desk)


def test_the_legend_breaks_no_scale_and_cuts_no_line(qtbot):
    qtbot.addWidget(strip := LegendStrip())
    strip.show()
    icon = swatch("#123456")
    scale = [(QIcon(), "Temperature:"), *((icon, n) for n in (5.0, 20.0, 35.0))]
    strip.show_entries([(icon, "Rabbit"), *scale * 4, *[(icon, "Forest")] * 20])
    for width in range(300, 900, 37):
        strip.resize(width, strip.height())
        qtbot.wait(1)
        boxes = [strip.visualItemRect(strip.item(row)) for row in range(strip.count())]
        assert all(boxes[first].top() == boxes[first + 3].top() for first in (1, 5, 9, 13))
        assert not any(box.top() < strip.viewport().height() <= box.bottom() for box in boxes)


def test_labels_tell_a_source_from_the_start_and_lower_an_elided_word(lab):
    deposits = {"start": [{"amount": 1}], "sources": [{"amount": 2}]}
    known = changeable(lab.start(fields={"trail": deposits}).simulation.scenarios[0])
    labels = [Catalog(application_bundles(), "fr").render(each.label) for each in known.values()]
    assert {"Piste : s’efface de", "Piste, sources : quantité", "Piste, au départ : quantité"} <= {
        " ".join(label.split()) for label in labels
    }
