"""The chosen tool and what it paints, and the edit that this makes of some cells."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from PySide6.QtCore import QObject, Signal

from engine.core.jit.kernels import Array
from engine.neonoe.edits import commands
from engine.neonoe.scenario import validation
from engine.neonoe.scenario.deposits import first_fields
from engine.neonoe.scenario.flora import caps_on
from engine.neonoe.scenario.settings import CreatureGroup
from engine.neonoe.tables.layers import LAYERS
from engine.neonoe.views.frames import NeoNoeFrame
from engine.neonoe.views.tints import field_colours
from engine.port.fields import MAX_POURED, UNIT, held, layer_name
from workbench.models.neonoe.creatures.dialogs import with_its_manager
from workbench.models.neonoe.creatures.ecosystem import sole_owner, species_offered
from workbench.models.neonoe.creatures.ia_choice_dialog import IAChoice
from workbench.models.neonoe.deposits import usual_amount
from workbench.models.neonoe.drawing.colours import CORPSE, manager_colours
from workbench.models.neonoe.drawing.herds import founded_species
from workbench.models.neonoe.editor.clips import Clip
from workbench.models.neonoe.editor.shapes import Cell

# The icon and the key of each tool.
SELECTING = {
    "select": ("cursor-default-outline", "V"),
    "area": ("select-drag", "S"),
    "creatures": ("select-group", "C"),
    "region": ("map-marker-radius-outline", "G"),
}
PAINTING = {
    "brush": ("brush", "B"),
    "scatter": ("spray", "A"),
    "line": ("vector-line", "L"),
    "rectangle": ("rectangle-outline", "R"),
    "fill": ("format-color-fill", "F"),
    "eraser": ("eraser", "E"),
    "picker": ("eyedropper", "I"),
}
TOOLS = SELECTING | PAINTING
PAINTABLE = ("terrain", *LAYERS, "creatures")  # and the fields of each world
MAX_BRUSH = 64


class Toolbox(QObject):
    """The map editor's choices, which all pages share."""

    changed = Signal()
    selection_changed = Signal()  # the area, the region or the clip

    tool = "select"
    size = 3
    density = 15  # percent of the cells under the scatter brush
    mirror = "none"
    layer = "terrain"
    terrain = "mountain"
    # By layer. That of vegetation is in percent of each cell's cap.
    amounts: Mapping[str, int] = dict.fromkeys(LAYERS, 100)
    pours: Mapping[str, float] = {}  # by the name of a field
    replaces = True  # what the cells hold of a field, instead of adding to it
    manager: str | None = None
    species: str = "herbivore"
    ia = "BasicIA"
    ia_choice: IAChoice | None = None  # only counts while its IA is the one chosen
    clip: Clip | None = None

    def set(self, **values: Any) -> None:
        """Changes the choices of these names, and signals it if any differs."""
        if any(getattr(self, name) != value for name, value in values.items()):
            for name, value in values.items():
                setattr(self, name, value)
            self.changed.emit()

    def set_amount(self, layer: str, amount: int) -> None:
        self.set(amounts={**self.amounts, layer: amount})

    def set_pour(self, field: str, amount: float) -> None:
        self.set(pours={**self.pours, field: amount})

    def pour_in(self, frame: NeoNoeFrame, field: str) -> float:
        return self.pours.get(field, usual_amount(frame.settings.fields[field]))

    def field_in(self, frame: NeoNoeFrame) -> str | None:
        """Returns the field that is painted, if it is one and this world has it."""
        return next((n for n in frame.settings.fields if layer_name(n) == self.layer), None)

    def layer_in(self, frame: NeoNoeFrame) -> str:
        """Returns what is painted: the chosen layer, unless it is another world's field."""
        return self.layer if self.layer in PAINTABLE or self.field_in(frame) else "terrain"

    def species_in(self, frame: NeoNoeFrame) -> str:
        """Returns the species of new creatures: the chosen one, unless this world lacks it."""
        names = species_offered(frame)
        return self.species if self.species in names else names[0]

    def manager_in(self, frame: NeoNoeFrame) -> str | None:
        """Returns the manager of new creatures: the chosen one, or else one that suits."""
        names = [manager.name for manager in frame.settings.managers]
        if self.manager in names:
            return self.manager
        return next(iter(_managers_with(frame, self.species_in(frame)) or names), None)

    def choose_species(self, frame: NeoNoeFrame, species: str) -> None:
        """Chooses a species, with a manager that has it, so that hunters and prey differ in
        colour."""
        manager = self.manager_in(frame)
        candidates = _managers_with(frame, species)
        self.set(
            species=species,
            manager=candidates[0] if candidates and manager not in candidates else manager,
        )

    def within_reach(self, frame: NeoNoeFrame, mask: Array) -> Array:
        """Returns the cells of a mask that the tool acts on.

        Creatures are never placed on a cell that their species cannot enter.
        """
        placing = self.layer == "creatures" and self.tool not in ("eraser", "picker")
        if not placing or mask.shape != frame.land.terrain.shape:
            return mask
        free = mask.copy()
        species = frame.biology[frame.settings.species_code(self.species_in(frame))]
        free[mask] = np.array(species.can_enter)[frame.land.terrain[mask]]
        return free

    def colour(self, frame: NeoNoeFrame) -> str:
        """Returns the colour of a stroke's preview."""
        if self.tool in ("eraser", "picker"):
            return "#ffffff"
        if field := self.field_in(frame):
            return field_colours(frame.settings.fields)[field]
        terrain = frame.settings.terrains.get(self.terrain)
        return {
            **{name: layer.colour for name, layer in LAYERS.items()},
            "terrain": terrain.colour if terrain else "#ffffff",
            "vegetation": "#1d6b2f",
            "corpse": CORPSE,
            "creatures": manager_colours(frame.settings).get(
                self.manager_in(frame) or "", "#202020"
            ),
        }[self.layer_in(frame)]

    def edit_of(self, frame: NeoNoeFrame, mask: Array) -> commands.Edit | None:
        """Returns the edit that a stroke over these cells makes, or None if it changes nothing."""
        erasing, layer = self.tool == "eraser", self.layer_in(frame)
        if field := self.field_in(frame):
            return _wiping(frame, field, mask) if erasing else self._pouring(frame, field, mask)
        if layer == "creatures":
            return _removal(frame, mask) if erasing else self._placing(frame, mask)
        terrains = list(frame.settings.terrains)
        cells = np.flatnonzero(mask).astype(np.int32)
        value = 0
        if layer != "terrain":
            value = 0 if erasing else self.amounts[layer]
        elif not erasing and self.terrain in terrains:
            value = terrains.index(self.terrain)
        wanted: Array | int = value
        if layer == "vegetation":
            land = frame.land
            wanted = caps_on(frame.settings, land.terrain[mask], land.plant[mask]) * value // 100
        if (frame.land.layers[layer].ravel()[cells] == wanted).all():
            return None
        return commands.Paint(cells.tobytes(), layer, value)

    def _pouring(self, frame: NeoNoeFrame, field: str, mask: Array) -> commands.Edit | None:
        amount, there = self.pour_in(frame, field), frame.land.layers[layer_name(field)][mask]
        is_idle = (there == held(amount)).all() if self.replaces else not (amount and there.size)
        return None if is_idle else commands.Pour(_packed(mask), field, amount, self.replaces)

    def _placing(self, frame: NeoNoeFrame, mask: Array) -> commands.Edit | None:
        manager = self.manager_in(frame) or sole_owner(frame.settings)
        mask = self.within_reach(frame, mask)
        validation.check_room(frame.settings, len(frame.creatures) + int(mask.sum()))
        ia_choice = (
            self.ia_choice if self.ia_choice and self.ia_choice.plugin.name == self.ia else None
        )
        ia, config = (
            (ia_choice.plugin.reference, ia_choice.config) if ia_choice else (self.ia, None)
        )
        species = self.species_in(frame)
        groups = [
            CreatureGroup(ia=ia, species=species, at=(x, y), config=config)
            for y, x in np.argwhere(mask).tolist()
        ]
        plugins = (ia_choice.plugin,) if ia_choice else ()
        adding = commands.AddCreatures(manager, groups, plugins)
        return with_its_manager(frame.settings, adding) if groups else None

    def pick_up(self, frame: NeoNoeFrame, cell: Cell) -> None:
        """Take what the cell holds on the layer being edited."""
        (x, y), land, creatures = cell, frame.land, frame.creatures
        if field := self.field_in(frame):
            self.set_pour(
                field, min(MAX_POURED, round(int(land.layers[self.layer][y, x]) / UNIT, 3))
            )
        elif self.layer_in(frame) == "terrain":
            self.set(terrain=list(frame.settings.terrains)[land.terrain[y, x]])
        elif self.layer == "vegetation":
            cap = int(caps_on(frame.settings, land.terrain[y, x], land.plant[y, x]))
            percent = round(100 * int(land.vegetation[y, x]) / max(1, cap))
            self.set_amount(self.layer, min(100, percent))
        elif self.layer in LAYERS:
            self.set_amount(self.layer, int(land.layers[self.layer][y, x]))
        for creature in creatures[(creatures["x"] == x) & (creatures["y"] == y)][:1]:
            if self.layer == "creatures":
                self.set(
                    manager=frame.managers[creature["manager"]],
                    species=frame.settings.species_names[creature["species"]],
                    ia=frame.ias[creature["team"]].plugin.name,
                )


def _managers_with(frame: NeoNoeFrame, species: str) -> list[str]:
    """The managers that have this species, alive or among their founders; the richest first."""
    code = frame.settings.species_code(species)
    owners = frame.creatures["manager"][frame.creatures["species"] == code]
    living = dict(zip(frame.managers, np.bincount(owners).tolist(), strict=False))
    names = [
        manager.name
        for manager in frame.settings.managers
        if living.get(manager.name) or species in founded_species(frame.settings, manager)
    ]
    return sorted(names, key=lambda name: -living.get(name, 0))


def _packed(mask: Array) -> bytes:
    return np.flatnonzero(mask).astype(np.int32).tobytes()


def _wiping(frame: NeoNoeFrame, field: str, mask: Array) -> commands.Edit | None:
    """A climate goes back to what it is at the start, since 0 is only a cold one."""
    settings, land, layer = frame.settings, frame.land, layer_name(field)
    if settings.fields[field].kind != "climate":
        return (
            commands.Pour(_packed(mask), field, 0, True) if land.layers[layer][mask].any() else None
        )
    first = first_fields(settings, land.terrain)[layer]
    mask = mask & (first != land.layers[layer])
    return commands.SetCells(_packed(mask), {layer: first[mask].tobytes()}) if mask.any() else None


def _removal(frame: NeoNoeFrame, mask: Array) -> commands.Edit | None:
    creatures = frame.creatures
    ids = creatures["id"][mask[creatures["y"], creatures["x"]]].tolist()
    return commands.RemoveCreatures(ids) if ids else None
