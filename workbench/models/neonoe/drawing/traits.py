"""What can be charted or coloured: a creature's traits, and its IA's mutable variables."""

from collections.abc import Sequence

import numpy as np

from engine.core.jit.kernels import Array
from engine.core.texts.message import message
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.views.frames import NeoNoeFrame
from engine.neonoe.views.measures import TRAITS
from engine.port.layout import SPECIES_NAMES
from workbench.models.neonoe.drawing.colours import manager_colours
from workbench.shell.ui.colours import PALETTE
from workbench.shell.ui.language import Text, language


def trait_labels(frame: NeoNoeFrame) -> dict[str, Text]:
    """Returns the label of each trait and of each IA's mutable variable, by key."""
    evolving = ("vision", "movement")
    labels: dict[str, Text] = {trait: message(f"trait.{trait}") for trait in evolving + TRAITS}
    for ia in frame.ias:
        for name, description in ia.variables.items():
            label = ia.plugin.translate(description, language().code) or name
            labels[f"{ia.label}.{name}"] = f"{label} – {ia.label}"
    return labels


def values_of(frame: NeoNoeFrame, key: str) -> Array:
    """Returns each creature's value of a trait or variable, with NaN where its IA has none."""
    creatures = frame.creatures
    if key in TRAITS:
        return creatures[key].astype(float)
    values = np.full(len(creatures), np.nan)
    for team, ia in enumerate(frame.ias):
        for column, name in enumerate(ia.variables):
            if key == f"{ia.label}.{name}":
                members = creatures["team"] == team
                values[members] = creatures["variables"][members, column]
    return values


HEALTH_COLOURS = (PALETTE[3], "#8e3fc0", PALETTE[4])  # the ill in the colour of their badge
_SPECIES_COLOURS = ("#3d8b37", "#a4161a", "#8a6d3b")  # no manager gets these by default


def species_colours(settings: Scenario) -> Sequence[str]:
    """Returns each species' colour: its manager's, if managers and species go in pairs."""
    colours = manager_colours(settings)
    pairs = {(g.species, m.name) for m in settings.managers for g in m.creatures}
    owners = dict[str, str](pairs)
    if not len(pairs) == len(owners) == len(set(owners.values())):
        return _SPECIES_COLOURS
    return [
        colours[owners[name]] if name in owners else usual
        for name, usual in zip(SPECIES_NAMES, _SPECIES_COLOURS, strict=True)
    ]
