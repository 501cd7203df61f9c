"""What the status bar says of the cell under the pointer."""

import numpy as np

from engine.core.texts.message import message
from engine.neonoe.scenario.plants import plant_label
from engine.neonoe.views.frames import NeoNoeFrame
from engine.neonoe.views.tints import tints_of
from workbench.models.neonoe.drawing.colours import terrain_label
from workbench.models.neonoe.drawing.plants import plant_on
from workbench.models.neonoe.drawing.trait_words import body_summary
from workbench.shell.ui.language import Text


def describe_cell(frame: NeoNoeFrame, x: int, y: int, shows_bodies: bool) -> Text:
    """Returns its terrain and what it holds, or nothing for a cell that is off the map."""
    land, creatures = frame.land, frame.creatures
    if not (0 <= y < land.terrain.shape[0] and 0 <= x < land.terrain.shape[1]):
        return ""
    plant = plant_on(frame, x, y) if frame.settings.is_food_web else ""
    text = message(
        "status.cell_plant" if plant else "status.cell",
        plant=plant_label(plant),
        x=str(x),
        y=str(y),
        terrain=terrain_label(list(frame.settings.terrains)[land.terrain[y, x]]),
        vegetation=int(land.vegetation[y, x]),
        corpse=int(land.corpse[y, x]),
        creatures=int(((creatures["x"] == x) & (creatures["y"] == y)).sum()),
    )
    for tint in tints_of(frame.settings):
        amount = int(land.layers[tint.layer][y, x]) / tint.unit
        text = message("status.cell_layer", cell=text, layer=tint.label, amount=amount)
    here = np.flatnonzero((creatures["x"] == x) & (creatures["y"] == y))
    if len(here) and shows_bodies:
        body = body_summary(frame, creatures[here[:1]])
        return message("status.cell_body", cell=text, body=body) if body else text
    return text
