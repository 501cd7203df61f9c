"""A food web whose animals are the living clades, with what each has really eaten lately."""

import numpy as np

from engine.neonoe.rules.clades.speciation import MEAL_TICKS
from engine.neonoe.views.clade_colours import clade_colours
from engine.neonoe.views.food_web import Link
from engine.neonoe.views.frames import NeoNoeFrame
from workbench.models.neonoe.charts.flows import Flows
from workbench.models.neonoe.food_web.nodes import Node
from workbench.models.neonoe.tree.pictures import CladeFigures
from workbench.shell.art.library import BEAST

_MOST_DRAWN = 16  # clades
_LEAST_ARROW = 0.08  # of an eater's meals: every clade takes a little of everything


def clade_flows(frame: NeoNoeFrame, of_species: Flows) -> Flows:
    """Returns the flows with each living clade, by its name, in the place of the species."""
    living, clades, creatures = frame.tree.living, frame.tree.by_number, frame.creatures
    eaten: dict[Link, float] = {}
    for clade in living:
        prey = {clades[n].name: gain for n, gain in clade.prey.items() if n in clades}
        meals = sorted((clade.foods | prey).items())
        eaten |= {Link(clade.name, food): gain for food, gain in meals}
    stores = creatures["power"].astype(np.int64) + creatures["body"]
    biomass = {c.name: float(stores[creatures["clade"] == c.number].sum()) for c in living}
    return of_species._replace(
        numbers={clade.name: clade.count for clade in living},
        biomass={**of_species.biomass, **biomass},
        eaten=eaten,
        ticks=min(frame.tick, MEAL_TICKS),
    )


def main_flows(flows: Flows) -> Flows:
    """Returns what a diagram has room for: the commonest clades, and their main foods."""
    commonest = set(sorted(flows.numbers, key=lambda name: -flows.numbers[name])[:_MOST_DRAWN])
    least = {name: _LEAST_ARROW * flows.intake(name) for name in commonest}
    return flows._replace(
        numbers={name: count for name, count in flows.numbers.items() if name in commonest},
        eaten={k: gain for k, gain in flows.eaten.items() if gain >= least.get(k.eater, np.inf)},
    )


def clade_nodes(frame: NeoNoeFrame) -> dict[str, Node]:
    """Returns the node of each living clade, by its name."""
    nodes, colours = {}, clade_colours(frame.tree)
    figures = CladeFigures(frame.settings, frame.tree)
    for clade in frame.tree.living:
        colour = colours[clade.number]
        nodes[clade.name] = Node(clade.name, clade.name, BEAST, colour, figure=figures.of(clade))
    return nodes
