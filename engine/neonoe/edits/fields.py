"""What an edit of the table of fields does to the land and to the loads of the living."""

import numpy as np

from engine.core.errors import InputError
from engine.core.jit.kernels import Array
from engine.core.settings.naming import matched_names
from engine.core.texts.message import message
from engine.neonoe.edits.commands import RestoreLoads, SetCells
from engine.neonoe.scenario.deposits import first_fields
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.state.world import World
from engine.neonoe.tables.creatures import CREATURES
from engine.neonoe.tables.land import Land
from engine.port.fields import layer_name


def _successors(old: Scenario, new: Scenario) -> dict[str, str]:
    """Returns the new name of each field that stays. One that takes the place of another of the
    same kind is that one, renamed."""
    matches = matched_names([*old.fields], [*new.fields], renaming=True).items()
    return {
        was: now
        for was, now in matches
        if was == now or old.fields[was].kind == new.fields[now].kind
    }


def with_new_fields(land: Land, old: Scenario, new: Scenario, before: Land, at_start: bool) -> Land:
    """Returns the land with the fields of the new settings. One that is added begins as it would
    at the start. At the start of a run so do the others, but for what was painted."""
    if [*old.fields] == [*new.fields] and not (at_start and new.fields):
        return land
    layers = first_fields(new, land.terrain)
    usual = first_fields(old, before.terrain) if at_start else {}
    for was, now in _successors(old, new).items():
        kept = before.layers[layer_name(was)]
        is_painted = kept != usual[layer_name(was)] if at_start else True
        layers[layer_name(now)] = np.where(is_painted, kept, layers[layer_name(now)])
    return land.with_fields(layers)


def restoring_fields(before: Land, old: Scenario, new: Scenario) -> list[SetCells]:
    """Returns what brings back the fields that the new settings lack, once the old settings are."""
    gone = [layer_name(name) for name in old.fields if name not in _successors(old, new)]
    fresh = first_fields(old, before.terrain) if gone else {}
    changed = {name: np.flatnonzero(before.layers[name] != fresh[name]) for name in gone}
    return [
        SetCells(cells.astype(np.int32).tobytes(), {n: before.layers[n].ravel()[cells].tobytes()})
        for n, cells in changed.items()
        if len(cells)
    ]


def _as_they_are(rows: Array) -> RestoreLoads:
    return RestoreLoads({name: rows[name].tobytes() for name in ("id", "loads")})


def follow_loads(world: World, old: Scenario) -> RestoreLoads | None:
    """Fits the loads of the living to the world's new fields. Returns what undoes that."""
    new, creatures = world.settings, world.creatures
    if old.fields == new.fields or not creatures["loads"].any():
        return None
    inverse, loads = _as_they_are(creatures), np.zeros_like(creatures["loads"])
    for was, now in _successors(old, new).items():
        if new.fields[now].leaves_load:
            loads[:, [*new.fields].index(now)] = creatures["loads"][:, [*old.fields].index(was)]
    if np.array_equal(loads, creatures["loads"]):
        return None
    creatures["loads"] = loads
    return inverse


def restore_loads(world: World, command: RestoreLoads) -> RestoreLoads:
    try:
        kept = CREATURES.load(command.rows)
    except (ValueError, LookupError):
        kept = None
    if kept is None or not CREATURES.is_sound(kept):
        raise InputError(message("error.edit_does_not_fit"))
    creatures = world.creatures
    _, rows, known = np.intersect1d(creatures["id"], kept["id"], return_indices=True)
    inverse = _as_they_are(creatures[rows])
    creatures["loads"][rows] = kept["loads"][known]
    return inverse
