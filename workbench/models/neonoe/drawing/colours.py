"""Colours and names of what is on a map."""

from functools import lru_cache

import numpy as np
from PySide6.QtGui import QColor

from engine.core.jit.kernels import Array
from engine.core.texts.message import message
from engine.neonoe.scenario.flora import plant_kinds, vegetation_caps
from engine.neonoe.scenario.geography import TRANSLATED_TERRAINS
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.tables.land import Land
from engine.neonoe.views.plant_looks import ground_colours
from engine.network.joining.unseen import UNSEEN_NAME
from workbench.shell.ui.colours import PALETTE, nth_colour, unused_colour
from workbench.shell.ui.language import Text

SPECIES_COLOURS = PALETTE[:3]
CORPSE = "#4a2c17"
_SHADES = 8
_GRAZED, _LUSH = 0.22, 0.78  # the share of white in a bare cell; the brightness of a full one


def manager_colours(settings: Scenario) -> dict[str, str]:
    """Returns each manager's colour: the one that it chose, or else one that is free."""
    colours = {}
    taken = {manager.colour for manager in settings.managers if manager.colour}
    for number, manager in enumerate(settings.managers):
        usual = nth_colour(number)
        colours[manager.name] = manager.colour or (
            unused_colour(taken) if usual in taken else usual
        )
        taken.add(colours[manager.name])
    return colours


def terrain_label(name: str) -> Text:
    if name == UNSEEN_NAME:
        return message("terrain.unseen")
    return message(f"terrain.{name}") if name in TRANSLATED_TERRAINS else name


@lru_cache(maxsize=1024)
def shades(colour: str, fertile: bool) -> tuple[int, ...]:
    """Returns a terrain's colours from bare to lush, as ARGB."""
    base = np.array(list(bytes.fromhex(colour[1:])), np.float64)
    ends = (base + (255 - base) * _GRAZED, base * _LUSH) if fertile else (base, base)
    return tuple(QColor(*rgb).rgb() for rgb in np.linspace(*ends, _SHADES).astype(int).tolist())


def land_pixels(settings: Scenario, land: Land) -> Array:
    """Returns an ARGB colour for each cell, from its terrain, its plant and how lush that is."""
    terrains = settings.terrains.values()
    rows = [shades(each.colour, each.vegetation_cap > 0) for each in terrains]
    row = land.terrain.astype(np.uint16)
    if settings.plants:  # each has a row for each terrain
        tinted = ground_colours(settings)[:, 1:].swapaxes(0, 1).reshape(-1, 3).astype(int)
        rows += (shades(QColor(*rgb).name(), True) for rgb in tinted.tolist())
        row += land.plant.astype(np.uint16) * len(terrains)
    kinds = plant_kinds(settings, land.terrain, land.plant)
    steps = (_SHADES / np.maximum(1, vegetation_caps(settings))).astype(np.float32)
    shade = np.minimum(land.vegetation.astype(np.float32) * steps.take(kinds), _SHADES - 1)
    pixels: Array = np.array(rows, np.uint32).take(row * _SHADES + shade.astype(np.uint16))
    return pixels
