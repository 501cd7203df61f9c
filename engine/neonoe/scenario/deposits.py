"""The cells on which deposits fall, and the fields as a run starts and feeds them."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from engine.core.jit.kernels import Array
from engine.neonoe.scenario.fields import Deposit
from engine.neonoe.scenario.settings import Scenario
from engine.port.fields import MAX_HELD, held, layer_name

_OFF_MAP = 255  # as a zone


def cells_of(scenario: Scenario, terrain: Array, deposit: Deposit) -> tuple[Array, Array]:
    """Returns the cells that it falls on, as y × width + x, and what each gets."""
    height, width = terrain.shape
    region = scenario.region(deposit.region).bounds if deposit.region else (0, 0, width, height)
    left, top, right, bottom = region
    fits = np.full(terrain.shape, not (deposit.at or deposit.cells))
    for x, y, length in (*deposit.cells, *([(*deposit.at, 1)] if deposit.at else ())):
        fits[y : y + 1, x : x + length] = True
    fits = fits[top:bottom, left:right]
    if deposit.terrain:
        fits &= terrain[top:bottom, left:right] == scenario.terrain_code(deposit.terrain)
    down, across = np.nonzero(fits)
    amounts = np.full(len(down), held(deposit.amount))
    if deposit.rises_to is not None:
        is_level = deposit.towards in ("east", "west")
        steps, last = (across, right - left - 1) if is_level else (down, bottom - top - 1)
        if deposit.towards in ("west", "north"):
            steps = last - steps
        amounts += (held(deposit.rises_to) - amounts) * steps // max(1, last)
    return ((top + down) * width + left + across).astype(np.int32), amounts.astype(np.int32)


def added(layer: Array, amounts: Array) -> Array:
    """Returns the sums, which stop at what a cell can hold."""
    sums: Array = np.minimum(layer.astype(np.int64) + amounts, MAX_HELD).astype(np.int32)
    return sums


def _laid_together(scenario: Scenario, terrain: Array, deposits: Iterable[Deposit]) -> Array:
    layer = np.zeros(terrain.size, np.int32)
    for deposit in deposits:
        cells, amounts = cells_of(scenario, terrain, deposit)
        layer[cells] = added(layer[cells], amounts)
    return layer.reshape(terrain.shape)


def first_fields(scenario: Scenario, terrain: Array) -> dict[str, Array]:
    """Returns each field's layer as a run starts, before what was painted on it."""
    return {
        layer_name(name): _laid_together(scenario, terrain, field.start)
        for name, field in scenario.fields.items()
    }


class FieldGround(NamedTuple):
    """What the map means to fields."""

    # By [y + 1, x + 1]. A field only flows within a zone: the open ground, or one kind of barrier.
    zones: Array
    sources: Array  # rows of a cell, numbered through all the fields, and what it gains each tick


def field_ground(scenario: Scenario, terrain: Array) -> FieldGround:
    terrains = enumerate(scenario.terrains.values(), 1)
    zones = np.array([code if each.blocks else 0 for code, each in terrains], np.uint8)[terrain]
    sources = [np.zeros((0, 2), np.int32)]
    for number, field in enumerate(scenario.fields.values()):
        gains = _laid_together(scenario, terrain, field.sources).ravel()
        cells = np.flatnonzero(gains)
        sources.append(np.column_stack([number * terrain.size + cells, gains[cells]]))
    padded = np.pad(zones, 1, constant_values=_OFF_MAP)
    return FieldGround(padded, np.concatenate(sources, dtype=np.int32))
