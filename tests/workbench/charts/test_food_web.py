"""Reading a food web: its charts, its pyramids and its panel."""

import csv

import numpy as np
import pytest
from PySide6.QtGui import QImage

from engine.core.run.history import Series
from engine.core.simulation.protocol import Measure
from engine.neonoe.views.food_web import Link
from tests.workbench.desk import cells_of, rewind
from workbench.models.neonoe.charts.flows import Flows, level_shares, recent_flows
from workbench.models.neonoe.food_web.reading import panel as panel_module
from workbench.panels.charts.pyramid import bar_widths
from workbench.shell.plot import Curve, efficiencies, level_totals, smoothed
from workbench.shell.ui.language import render

TICKS = 30
WEB = """
model = "neonoe"
name = "Meadow"
map = { width = 40, height = 40 }
plants.clover = { terrains = ["plain"] }

[species]
rabbit = { size = 1.0, eats = ["clover"] }
fox = { size = 2.0, eats = ["rabbit"], colour = "#c2571a" }
"<b>Yeti" = { size = 3.0, eats = ["fox"] }

[genes.coat]
species = ["rabbit"]
alleles = [{ name = "dark", colour = "#222222" }, { name = "pale", colour = "#eeeeee" }]

[[managers]]
name = "Nature"
creatures = [
    { ia = "RulesIA", species = "rabbit", count = 150 },
    { ia = "RulesIA", species = "fox", count = 4, power = 200 },
    { ia = "RulesIA", species = "<b>Yeti", count = 1, power = 1 },
]
"""


@pytest.fixture
def web(desk, tmp_path):
    """The yeti starves at once."""
    (path := tmp_path / "meadow.toml").write_text(WEB)
    desk.open(path)
    desk.document.playback.seek(TICKS)
    desk.until(lambda: desk.frame.tick == TICKS)
    return desk.window.docks.panels["food_web"]


def curves(plot):
    return {render(curve.label): curve for curve in plot.curves}


def offered(choice):
    return [choice.itemText(index) for index in range(choice.count())]


def last(desk, *measure):
    series = desk.document.update.series
    return series.values[-1, 1, series.names.index(Measure(*measure))]


def flows_of(eaten):
    links = {Link(*pair.split()): energy for pair, energy in eaten.items()}
    return Flows({link.eater: 1 for link in links}, {}, {}, links, 0, 1)


def test_a_species_is_shared_among_levels_by_what_it_ate():
    eaten = {"rabbit grass": 90, "fox rabbit": 6, "fox berries": 2, "eagle fox": 0}
    shares = {name: each.tolist() for name, each in level_shares(flows_of(eaten)).items()}
    assert shares == {
        "rabbit": [0, 1, 0, 0],
        "fox": [0, 0.25, 0.75, 0],
        "eagle": [0, 0, 0.25, 0.75],
    }


@pytest.mark.parametrize(
    "eaten",
    [
        {"a grass": 5, "a b": 5, "b a": 5},
        {"a b": 1, "b a": 1},
        {"a grass": 9, "vulture corpse": 1},
        {"vulture corpse": 0},
    ],
)
def test_loops_and_scavengers_lose_nobody(eaten):
    for shares in level_shares(flows_of(eaten)).values():
        assert shares.sum() == pytest.approx(1) and shares[0] == 0 and (shares >= 0).all()


def test_means_weigh_merged_rows_and_leave_out_tick_0():
    ticks, grown = np.array([0, 1, 4]), np.array([0.0, 2, 6])
    series = Series((Measure("energy", "grown"),), ticks, grown[:, None, None].repeat(3, 1))
    assert (recent_flows(series).grown, recent_flows(series).ticks) == (3, 4)
    assert smoothed(Curve("", "", grown), ticks, 50).y[1:].tolist() == [2, 3]


def test_a_logarithmic_pyramid_has_even_steps():
    widths = bar_widths(np.array([1000.0, 100, 10, 0]), logarithmic=True)
    assert widths.tolist() == pytest.approx([1, 2 / 3, 1 / 3, 0])


def test_the_charts_name_the_species_and_no_manager(desk, web):
    charts = desk.window.charts
    shown = curves(charts.current_plot())
    assert list(shown) == ["Rabbit", "Fox", "<b>Yeti"] and shown["Fox"].colour == "#c2571a"
    assert "Population by manager" not in offered(charts.dataset)
    desk.pick(charts.dataset, "phase")
    assert offered(charts.subject) == ["Fox against Rabbit", "<b>Yeti against Fox"]
    desk.pick(charts.dataset, "causes")
    assert curves(charts.current_plot())["Predation"].y[-1] > 0
    desk.pick(charts.dataset, "phenotypes")
    dark, pale = (curves(charts.current_plot())[name].y[-1] for name in ("dark", "pale"))
    assert pale == last(desk, "genotype", "rabbit", "coat", "pale/pale")
    assert dark + pale == last(desk, "population", "rabbit")
    for dataset in ("pyramid", "biomass", "cover", "eaten", "energy", "diversity"):
        desk.pick(charts.dataset, dataset)
        for index in range(max(1, charts.subject.count())):
            charts.subject.setCurrentIndex(index)
            plot = charts.current_plot()
            assert plot.curves and all(np.isfinite(curve.y[-1]) for curve in plot.curves)
            assert len({curve.colour for curve in plot.curves}) == len(plot.curves)


def test_an_extinction_is_announced_and_marked(desk, web):
    assert desk.page.banner.isVisible()
    assert "<b>Yeti: this species has died out. Main cause: hunger" in desk.page.banner.label.text()
    (mark,) = desk.window.charts.current_plot().marks
    assert render(mark.label) == "<b>Yeti: extinct" and web.diagram.nodes["<b>Yeti"].opacity() < 1
    rewind(desk, 0)
    assert not desk.window.charts.current_plot().marks
    assert web.diagram.nodes["<b>Yeti"].opacity() == 1


def test_a_logarithmic_scale_is_offered_and_named(desk, web):
    charts = desk.window.charts
    desk.click(charts.log_scale)
    assert charts.chart.note.text().startswith("Logarithmic scale")
    assert charts.chart.box.viewRange()[1][1] < 4
    assert curves(charts.current_plot())["Rabbit"].y[0] == 150  # as a table exports it
    desk.pick(charts.dataset, "diversity")
    assert not (charts.log_scale.isVisible() or charts.current_plot().logarithmic)


def test_the_diagram_follows_biomass_energy_and_a_rewind(desk, web):
    nodes, arrows = web.diagram.nodes, web.diagram.arrows
    assert web.isVisible() and web.on_top and set(nodes) == {"clover", "rabbit", "fox", "<b>Yeti"}
    assert nodes["rabbit"].radius > nodes["fox"].radius
    assert arrows[Link("rabbit", "clover")].width > arrows[Link("fox", "rabbit")].width > 0
    rewind(desk, 0)
    assert not any(arrow.width for arrow in arrows.values())
    assert "Number: 150" in web.diagram.details("rabbit")


def test_the_pyramids_are_one_click_away_and_export(desk, web, tmp_path):
    desk.click_tab(web.tabs, "dock.food_web.pyramids")
    assert web.chart.pyramid.isVisible()
    living = [last(desk, "population", name) for name in ("rabbit", "fox")]
    assert level_totals(web.chart.plot)[1:].tolist() == living
    desk.click(web.pyramids.button(2))
    series = desk.document.update.series
    grown, grazed = (
        series.values[1:, 1, series.names.index(Measure(*measure))].mean()
        for measure in (("energy", "grown"), ("eaten", "rabbit", "clover"))
    )
    assert efficiencies(web.chart.plot)[1] == pytest.approx(100 * grazed / grown)
    for action, name in zip(web.exports.actions(), ("a.png", "a.csv"), strict=False):
        action.trigger()
        desk.choose_file(tmp_path / name)
    assert QImage(tmp_path / "a.png").width() == 1800
    header, *rows = csv.reader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines())
    assert header[-1] == "Efficiency (%)" and rows[0][0] == "Producers"


def test_who_ate_whom_is_a_table_that_exports(desk, web, tmp_path):
    web.exports.actions()[0].trigger()
    desk.choose_file(tmp_path / "diagram.png")
    assert QImage(tmp_path / "diagram.png").width() > 1700
    desk.click_tab(web.tabs, "dock.food_web.meals")
    shown = [[eater, food, share] for eater, food, _, share in cells_of(web.table)]
    assert shown == [["Rabbit", "Clover", "100"], ["Fox", "Rabbit", "100"], ["<b>Yeti", "Fox", ""]]
    web.exports.actions()[1].trigger()
    desk.choose_file(tmp_path / "a.csv")
    header, *rows = csv.reader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines())
    assert header[:2] == ["Eater", "Food"] and [row[:2] for row in rows] == [r[:2] for r in shown]


def test_nothing_is_computed_while_it_is_hidden(desk, web, monkeypatch):
    desk.window.docks.reveal("inspector")
    desk.until(lambda: not web.on_top)
    monkeypatch.setattr(panel_module, "_charted", lambda _: pytest.fail("computed"))
    desk.step(2)
