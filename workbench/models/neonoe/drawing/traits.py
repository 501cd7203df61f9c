"""What can be charted or coloured: a creature's traits, and its IA's mutable variables."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtGui import QColor

from engine.core.jit.kernels import Array
from engine.core.texts.message import message
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.tables.traits import REACH_NAMES, TRAIT_NAMES
from engine.neonoe.views.bodies import trait_values
from engine.neonoe.views.frames import NeoNoeFrame
from engine.neonoe.views.measures import MEASURED
from workbench.models.neonoe.drawing.colours import manager_colours
from workbench.models.neonoe.drawing.herds import founded_species
from workbench.models.neonoe.genes.colouring import RESISTANCES, resistance_counts
from workbench.shell.ui.colours import NEUTRAL, PALETTE
from workbench.shell.ui.language import Text, language, render


def trait_labels(frame: NeoNoeFrame) -> dict[str, Text]:
    """Returns the label of each trait and of each IA's mutable variable, by key."""
    names = (*frame.settings.traits.declared, *REACH_NAMES, *MEASURED)
    labels: dict[str, Text] = {name: message(f"trait.{name}") for name in names}
    for ia in frame.ias:
        for name, description in ia.variables.items():
            label = ia.plugin.translate(description, language().code) or name
            labels[f"{ia.label}.{name}"] = f"{label} – {render(ia.name)}"
    return labels


def values_of(frame: NeoNoeFrame, key: str) -> Array:
    """Returns each creature's value of a trait or variable, with NaN where its IA has none."""
    creatures = frame.creatures
    if key in MEASURED:
        return creatures[key].astype(float)
    if key in TRAIT_NAMES:
        return trait_values(creatures, frame.biology, key)
    if key == RESISTANCES:
        return resistance_counts(frame.settings, creatures["alleles"])
    values = np.full(len(creatures), np.nan)
    for team, ia in enumerate(frame.ias):
        for column, name in enumerate(ia.variables):
            if key == f"{ia.label}.{name}":
                members = creatures["team"] == team
                values[members] = creatures["variables"][members, column]
    return values


HEALTH_COLOURS = (PALETTE[3], "#8e3fc0", PALETTE[4])  # the ill in the colour of their badge
SEX_COLOURS = (NEUTRAL, "#e69f00", "#7b52c9")  # in the order of SEX_NAMES
_SHIPPED_COLOURS = ("#3d8b37", "#a4161a", "#8a6d3b")  # no manager gets these by default
_FIRST_HUE, _HUE_SPAN = 175, 245  # degrees: from cyan round to yellow, since green hides on grass
_GOLDEN_RATIO = 0.618034  # its multiples spread evenly, however many are taken
_TONES = ((215, 215), (150, 240), (235, 140))  # saturations and values, out of 255


def _usual_colour(code: int) -> str:
    if code < len(_SHIPPED_COLOURS):
        return _SHIPPED_COLOURS[code]
    rank = code - len(_SHIPPED_COLOURS)
    hue = round(_FIRST_HUE + _HUE_SPAN * (rank * _GOLDEN_RATIO % 1)) % 360
    return QColor.fromHsv(hue, *_TONES[rank % len(_TONES)]).name()


def species_colours(settings: Scenario) -> Sequence[str]:
    """Returns each species' colour: its manager's, if managers and species go in pairs."""
    colours = manager_colours(settings)
    pairs = {(name, m.name) for m in settings.managers for name in founded_species(settings, m)}
    owners = dict(pairs)
    are_paired = len(pairs) == len(owners) == len(set(owners.values()))
    return [
        colours[owners[name]] if are_paired and name in owners else _usual_colour(code)
        for code, name in enumerate(settings.species)
    ]
