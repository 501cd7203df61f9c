"""How each added plant looks on a map: its drawing, and the tint of its cells."""

from typing import NamedTuple

import numpy as np

from engine.core.jit.kernels import Array
from engine.neonoe.scenario.plants import PLANT_DRAWINGS
from engine.neonoe.scenario.settings import Scenario

# Leaves are all green, so a tint leans towards the plant's flowers or its shade.
_TINTS = {
    "grass": "#b5d334", "clover": "#25c79a", "berries": "#b0466e", "reeds": "#b09a3e",
    "oak": "#7a5c1e", "acacia": "#d98f2b", "nettle": "#a94fe0", "dandelion": "#f7d51d",
    "algae": "#12a06a", "water_lily": "#f09ac0", "nutrients": "#f0a830",
}  # fmt: skip
_SPARE_TINTS = (
    "#f7d51d", "#a94fe0", "#25c79a", "#e2703a", "#f09ac0", "#1f5fe0", "#7a5c1e", "#f2f0dc",
    "#b0466e", "#0d5c48", "#b5d334", "#8fd3e8", "#5b3a5e", "#d98f2b", "#c23b2b", "#ff3fa8",
)  # fmt: skip
# Each of those, halfway to white.
_PALE_TINTS = tuple(f"#{int(tint[1:], 16) >> 1 | 0x808080:06x}" for tint in _SPARE_TINTS)
_SPARE_DRAWINGS = ("dandelion", "nettle", "clover", "berries", "grass", "reeds")
_TINTED = 0.5  # the tint's share in a cell's colour


class PlantLook(NamedTuple):
    drawing: str
    tint: str


def plant_looks(scenario: Scenario) -> list[PlantLook]:
    """Returns the look of each added plant. Two share a tint only if the scenario says so."""
    stated: dict[str, str] = {
        name: plant.drawing or (name if name in PLANT_DRAWINGS else "")
        for name, plant in scenario.plants.items()
    }
    drawings = list(stated.values())
    taken = {plant.colour for plant in scenario.plants.values()}
    reserved = {_TINTS.get(drawing) for drawing in drawings}
    barriers = {name.casefold() for name, terrain in scenario.terrains.items() if terrain.blocks}
    looks = []
    for name, plant in scenario.plants.items():
        drawing = stated[name]
        if not drawing:
            is_afloat = any(each.strip().casefold() in barriers for each in plant.terrains)
            drawing = "algae" if is_afloat else min(_SPARE_DRAWINGS, key=drawings.count)
            drawings.append(drawing)
        wishes = [_TINTS[drawing], *sorted(_SPARE_TINTS, key=reserved.__contains__), *_PALE_TINTS]
        tint = plant.colour or next(each for each in wishes if each not in taken)
        taken.add(tint)
        looks.append(PlantLook(drawing, tint))
    return looks


def ground_colours(scenario: Scenario) -> Array:
    """Returns red, green and blue by terrain, then by ``land.plant``."""
    bare = _channels([terrain.colour for terrain in scenario.terrains.values()])[:, None]
    tints = _channels([look.tint for look in plant_looks(scenario)])
    return np.concatenate([bare, bare + (tints - bare) * _TINTED], axis=1)


def _channels(colours: list[str]) -> Array:
    return np.array([list(bytes.fromhex(colour[1:])) for colour in colours], float).reshape(-1, 3)
