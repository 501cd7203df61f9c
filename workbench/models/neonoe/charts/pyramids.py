"""The pyramids of a food web: its numbers, its biomass and its energy, level by level."""

import numpy as np

from engine.core.jit.kernels import Array
from engine.core.texts.message import Message, message
from engine.neonoe.views.frames import NeoNoeFrame
from workbench.models.neonoe.charts.flows import level_shares, recent_flows
from workbench.models.neonoe.charts.species import plants_shown, species_shown
from workbench.shell.plot import Charted, Curve, Plot, level_totals

PYRAMID_KINDS = ("numbers", "biomass", "energy")
_GREEN = "#3d9b37"


def pyramid(world: Charted[NeoNoeFrame], kind: str) -> Plot:
    """Returns one of ``PYRAMID_KINDS``, with a curve for each species and a value at each level."""
    flows = recent_flows(world.series)
    shares = level_shares(flows)
    levels = np.arange(max(map(len, shares.values()), default=1))
    base = (levels == 0).astype(float)
    if kind == "energy":  # what grows is not measured plant by plant
        amounts = {name: flows.intake(name) for name in shares}
        curves = [Curve(message("biomass.plants"), _GREEN, flows.grown * base)]
    else:
        amounts = {**flows.numbers, **flows.cover} if kind == "numbers" else {**flows.biomass}
        curves = [
            Curve(label, colour, amounts[name] * base)
            for name, label, colour in plants_shown(world)
            if name in amounts
        ]
    for name, label, colour in species_shown(world):
        if name in shares:
            parts = amounts[name] * shares[name]
            if kind == "numbers":  # whole animals, which still add up to the species
                parts = np.diff(parts.cumsum().round(), prepend=0)
            curves.append(Curve(label, colour, parts))
    plot = Plot(
        message("pyramid.level"),
        message(f"pyramid.{kind}"),
        levels,
        curves,
        "pyramid",
        categories=[message(f"pyramid.level_{level + 1}") for level in levels.tolist()],
        passes_up=kind == "energy",
    )
    return plot._replace(note=_explanation(kind, level_totals(plot), flows.ticks))


def _explanation(kind: str, totals: Array, ticks: int) -> Message:
    if kind == "energy" and not ticks:
        return message("pyramid.too_early")
    if kind == "biomass" and len(totals) > 1 and 0 < totals[0] < totals[1]:
        return message("pyramid.about_narrow_base")
    return message(f"pyramid.about_{kind}", count=ticks)
