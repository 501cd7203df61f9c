"""Clades in the charts and in the live food web, and what creatures spend their turns on."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from engine.experiments.batches import runner
from engine.neonoe.views.food_web import Link
from tests.workbench.charts.test_repeat import repeat
from tests.workbench.desk import cells_of
from tests.workbench.tree.forests import GARDEN, LAST_TICK
from tests.workbench.tree.test_tree_panel import clade_of
from workbench.models.neonoe.charts.flows import Flows
from workbench.models.neonoe.food_web.reading.clade_web import main_flows
from workbench.shell.ui.language import render, tr


def chart(desk, *choice):
    desk.window.charts.choose(*choice)
    assert desk.window.charts.shows(choice[0])
    plot = desk.window.charts.current_plot()
    return plot, {render(curve.label): curve.y for curve in plot.curves}


def test_repeat_averages_the_number_of_clades_and_says_why_not_their_bands(desk, monkeypatch):
    monkeypatch.setattr(runner, "local_pool", lambda _: ThreadPoolExecutor(1))
    desk.open(desk.lab.write("garden.toml", GARDEN))
    desk.step(3)
    assert desk.window.charts.shows("clades")
    assert not any(curve.runs for curve in repeat(desk).values())
    assert desk.window.charts.repeats.problem.text() == tr("repeat.stacked")
    (curve,) = chart(desk, "living_clades")[0].curves
    assert len(curve.runs) == 20 and curve.y[-1] == 2


def test_the_charts_and_the_food_web_show_each_clade(desk, garden):
    living, dark = desk.frame.tree.living, clade_of(desk, 12)
    plot, dots = chart(desk, "traits", "size.shade")
    assert {name: np.isfinite(y).sum() for name, y in dots.items()} == {
        clade.name: clade.count for clade in living
    }
    own = np.isfinite(dots[dark.name])
    assert {*zip(plot.x[own], dots[dark.name][own], strict=True)} == {(3, 0.9)}
    plot, bands = chart(desk, "clades")
    assert (plot.x[-1], plot.stacked, len(bands)) == (LAST_TICK, True, 5)
    assert (bands[dark.name][0], bands[dark.name][-1]) == (0, 12)
    (counts,) = chart(desk, "living_clades")[1].values()
    assert (counts[0], counts.max(), counts[-1]) == (2, 5, 4)
    levels = desk.window.charts.chart.canvas.getAxis("left").tickValues(0, 5.4, 600)
    assert sorted(mark for _, marks in levels for mark in marks) == [0, 1, 2, 3, 4, 5]

    web = desk.window.docks.panels["food_web"]
    desk.window.docks.reveal("food_web")
    names = [clade.name for clade in living]
    assert sorted(web.diagram.rows[1]) == sorted(names) and "beast" not in web.diagram.nodes
    assert web.diagram.arrows.keys() == {Link(name, "clover") for name in names}
    assert len({web.diagram.nodes[name].node.figure for name in names}) == 4
    desk.click_tab(web.tabs, "dock.food_web.meals")
    assert [row[0] for row in cells_of(web.table)] == names
    assert not web.tabs.isTabVisible(3)


def test_a_hunting_clade_stands_above_the_clade_that_it_eats(desk):
    grazers = {"ia": "RulesIA", "species": "beast", "count": 150, "power": 50}
    desk.start(
        grazers,
        grazers | {"count": 4, "power": 500, "traits": {"diet": 1, "size": 3}},
        map={"width": 30, "height": 30},
        species={"beast": {"eats": ["plants"], "birth_power": 5000}},
        traits={"diet": {"mutation": 0}, "size": {"mutation": 0}},
        speciation={"members": 2},
        rules={"upkeep_rate": 1, "growth_rate": 1},
    )
    desk.document.playback.seek(100)
    desk.until(lambda: desk.frame.tick == 100)
    prey, hunter = desk.frame.tree.living
    diagram = desk.window.docks.panels["food_web"].diagram
    assert Link(hunter.name, prey.name) in diagram.arrows and diagram.rows[-1] == [hunter.name]


def test_the_diagram_leaves_out_a_nibble():
    eaten = {Link("A", "oak"): 95, Link("A", "corpse"): 5, Link("B", "corpse"): 1}
    flows = Flows({"A": 9, "B": 1}, {}, {}, eaten, 0, 1)
    assert list(main_flows(flows).eaten) == [Link("A", "oak"), Link("B", "corpse")]


def test_any_world_charts_the_shares_of_its_turns(desk):
    desk.lab.write("ia_plugins/Still.toml", 'kind = "rules"\n')
    desk.lab.write("ia_plugins/Roamer.toml", 'kind = "rules"\n[[rules]]\ndo = "wander"\n')
    desk.start({"ia": "Still", "count": 3}, {"ia": "Roamer", "species": "omnivore"})
    desk.step(2)
    shares = {name: y[-1] for name, y in chart(desk, "turns")[1].items()}
    assert (shares["Resting"], shares["Moving"]) == (75, 25)
    assert sum(shares.values()) == pytest.approx(100)
    assert chart(desk, "turns", "omnivore")[1]["Moving"][-1] == 100
    offered = desk.window.charts.dataset
    assert offered.findText("Population by clade") == offered.findText("Number of clades") == -1
