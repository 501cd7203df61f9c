"""The diagram of a food web."""

from itertools import combinations
from random import Random

from PySide6.QtCore import QLineF, Qt

from engine.neonoe.scenario.species import ANIMALS
from engine.neonoe.views.food_web import Link
from workbench.models.neonoe.food_web.diagram import WebDiagram
from workbench.models.neonoe.food_web.levels import crossings, ordered_rows, trophic_levels
from workbench.models.neonoe.food_web.nodes import Node

CHAIN = [Link("rabbit", "grass"), Link("fox", "rabbit"), Link("eagle", "fox")]


def diagram_of(qtbot, links):
    names = dict.fromkeys(name for link in links for name in link)
    diagram = WebDiagram()
    qtbot.addWidget(diagram)
    diagram.resize(640, 440)
    diagram.show()
    pictures = {name: name.rstrip("2") for name in names}
    diagram.show_web([Node(n, n, pictures[n], is_animal=n != "grass") for n in names], links)
    return diagram


def test_a_loop_leaves_the_grazer_below():
    links = [*CHAIN, Link("rabbit", "eagle"), Link("fox", "fox")]
    names = ["rabbit", "eagle", "fox", "grass"]
    levels = trophic_levels(names, links, ["grass"])
    assert (levels["grass"], levels["rabbit"]) == (0, 1)
    assert levels["fox"] > 1


def test_two_chains_do_not_cross():
    links = [Link("a", "p"), Link("b", "q"), Link("x", "a"), Link("y", "b")]
    levels = trophic_levels(list("pqbaxy"), links, "pq")
    assert crossings(ordered_rows(levels, links), links) == 0


def test_an_arrow_goes_round_a_picture_and_can_be_clicked(qtbot):
    skipping = Link("eagle", "rabbit")
    diagram = diagram_of(qtbot, [*CHAIN, skipping])
    heights = [diagram.position_of(name).y() for name in ("eagle", "fox", "rabbit", "grass")]
    assert heights == sorted(heights)
    for part in (skipping, "fox", CHAIN[0]):
        qtbot.mouseClick(diagram.viewport(), Qt.LeftButton, pos=diagram.position_of(part))
        assert diagram.chosen == part


def test_48_species_do_not_overlap(qtbot):
    chance, names = Random(1), [*ANIMALS, *(f"{name}2" for name in ANIMALS)][:48]
    links = [Link(name, "grass") for name in names[:28]]
    links += [Link(name, food) for name in names[28:] for food in chance.sample(names[:32], 2)]
    diagram = diagram_of(qtbot, links)
    diagram.set_sizes(dict.fromkeys(names, 1))
    for one, other in combinations(diagram.nodes.values(), 2):
        assert QLineF(one.pos(), other.pos()).length() > one.radius + other.radius
    assert not diagram.grab().isNull()
