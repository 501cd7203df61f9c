"""What the map editor holds in its hand, and the edit that this makes of some cells."""

from typing import Any

import numpy as np
from PySide6.QtCore import QObject, Signal

from engine.core.errors import InputError
from engine.core.jit import Array
from engine.core.message import message
from engine.neonoe.edits import commands
from engine.neonoe.scenario import validation
from engine.neonoe.scenario.land import vegetation_caps
from engine.neonoe.scenario.settings import CreatureGroup, SpeciesName
from engine.neonoe.views.frames import NeoNoeFrame
from engine.port.layout import SPECIES_NAMES
from workbench.models.neonoe.colours import CORPSE, manager_colours
from workbench.models.neonoe.editor.shapes import Cell

# The icon and the key of each tool.
TOOLS = {
    "select": ("cursor-default-outline", "V"),
    "brush": ("brush", "B"),
    "line": ("vector-line", "L"),
    "rectangle": ("rectangle-outline", "R"),
    "fill": ("format-color-fill", "F"),
    "eraser": ("eraser", "E"),
    "picker": ("eyedropper", "I"),
}
LAYERS = ("terrain", "vegetation", "corpse", "creatures")
MAX_BRUSH = 64


class Toolbox(QObject):
    changed = Signal()

    tool = "select"
    size = 3
    mirror = "none"
    layer = "terrain"
    terrain = "mountain"
    vegetation = 100  # percent of the cap
    corpse = 100
    manager: str | None = None
    species: SpeciesName = "herbivore"
    ia = "BasicIA"

    def set(self, **values: Any) -> None:
        if any(getattr(self, name) != value for name, value in values.items()):
            vars(self).update(values)
            self.changed.emit()

    @property
    def width(self) -> int:
        """Creatures are placed one at a time."""
        return 1 if self.layer == "creatures" and self.tool != "eraser" else self.size

    def colour(self, frame: NeoNoeFrame) -> str:
        if self.tool in ("eraser", "picker"):
            return "#ffffff"
        terrain = frame.settings.terrains.get(self.terrain)
        return {
            "terrain": terrain.colour if terrain else "#ffffff",
            "vegetation": "#1d6b2f",
            "corpse": CORPSE,
            "creatures": manager_colours(frame.settings).get(self.manager or "", "#202020"),
        }[self.layer]

    def edit_of(self, frame: NeoNoeFrame, mask: Array) -> commands.Edit | None:
        """None if it would change nothing."""
        erasing = self.tool == "eraser"
        if self.layer == "creatures":
            return _removal(frame, mask) if erasing else self._placing(frame, mask)
        terrains, cells = list(frame.settings.terrains), np.flatnonzero(mask).astype(np.int32)
        value = 0
        if self.layer != "terrain":
            value = 0 if erasing else getattr(self, self.layer)
        elif not erasing and self.terrain in terrains:
            value = terrains.index(self.terrain)
        wanted: Array | int = value
        if self.layer == "vegetation":
            wanted = (
                vegetation_caps(frame.settings)[frame.land.terrain.ravel()[cells]] * value // 100
            )
        if (getattr(frame.land, self.layer).ravel()[cells] == wanted).all():
            return None
        return commands.Paint(cells.tobytes(), self.layer, value)

    def _placing(self, frame: NeoNoeFrame, mask: Array) -> commands.Edit | None:
        managers = [manager.name for manager in frame.settings.managers]
        if not managers:
            raise InputError(message("editor.no_manager"))
        validation.check_room(frame.settings, len(frame.creatures) + int(mask.sum()))
        groups = [
            CreatureGroup(ia=self.ia, species=self.species, at=(x, y))
            for y, x in np.argwhere(mask).tolist()
        ]
        manager = self.manager if self.manager and self.manager in managers else managers[0]
        return commands.AddCreatures(manager, groups) if groups else None

    def pick_up(self, frame: NeoNoeFrame, cell: Cell) -> None:
        """Take what the cell holds on the layer being edited."""
        (x, y), land, creatures = cell, frame.land, frame.creatures
        name, terrain = list(frame.settings.terrains.items())[land.terrain[y, x]]
        if self.layer == "terrain":
            self.set(terrain=name)
        elif self.layer == "vegetation":
            self.set(
                vegetation=min(
                    100, round(100 * int(land.vegetation[y, x]) / max(1, terrain.vegetation_cap))
                )
            )
        elif self.layer == "corpse":
            self.set(corpse=int(land.corpse[y, x]))
        for creature in creatures[(creatures["x"] == x) & (creatures["y"] == y)][:1]:
            if self.layer == "creatures":
                self.set(
                    manager=frame.managers[creature["manager"]],
                    species=SPECIES_NAMES[creature["species"]],
                    ia=frame.ias[creature["team"]].plugin.name,
                )


def _removal(frame: NeoNoeFrame, mask: Array) -> commands.Edit | None:
    creatures = frame.creatures
    ids = creatures["id"][mask[creatures["y"], creatures["x"]]].tolist()
    return commands.RemoveCreatures(ids) if ids else None
