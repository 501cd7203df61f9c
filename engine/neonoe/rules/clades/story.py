"""What the chronicle is told of the clades."""

from collections.abc import Sequence
from typing import Any

from engine.neonoe.records.chronicle import Entry, Kind, with_entry
from engine.neonoe.records.clades import Clade
from engine.neonoe.scenario.evolution import differences
from engine.neonoe.state.world import World
from engine.port.bodies import MEAT_ONLY_FROM, WHOLE

_TAKEOVER = 2 / 3  # of all the creatures
_HUNTER_KINDS: tuple[Kind, Kind] = ("first_hunter", "hunters_back")


def _tell(world: World, entry: Entry) -> None:
    world.chronicle = with_entry(world.chronicle, entry)


def tell_of_census(world: World, founded: Sequence[Clade], tick: int) -> None:
    clades, living = world.tree.by_number, world.tree.living
    for clade in founded:
        parent = clades[clade.parent]
        gaps = differences(world.settings, clade.species, parent.traits, clade.traits)
        trait = max(gaps, key=lambda name: abs(gaps[name]), default=None)
        change: Any = trait and f"{trait}_{'up' if gaps[trait] > 0 else 'down'}"
        _tell(world, Entry(tick, "founded", clade.name, clade.number, parent.name, change))
    _tell_of_hunters(world, living, tick)
    _tell_of_takeover(world, living, tick)


def _hunts(clade: Clade) -> bool:
    return clade.traits.get("diet", 0) >= MEAT_ONLY_FROM / WHOLE


def _tell_of_hunters(world: World, living: Sequence[Clade], tick: int) -> None:
    """Hunters are news when they have evolved, and none has lived since the last were."""
    risen = [c for c in living if _hunts(c) and c.prey and _has_evolved_to_hunt(world, c)]
    told = [entry for entry in world.chronicle if entry.kind in _HUNTER_KINDS]
    if risen and not (told and _have_lasted(world, since=told[-1].clade)):
        first = max(risen, key=lambda clade: clade.count)
        _tell(world, Entry(tick, _HUNTER_KINDS[bool(told)], first.name, first.number))


def _has_evolved_to_hunt(world: World, clade: Clade) -> bool:
    clades = world.tree.by_number
    while clade.parent:
        clade = clades[clade.parent]
    return clade.first_traits.get("diet", 1) < MEAT_ONLY_FROM / WHOLE


def _have_lasted(world: World, since: int) -> bool:
    """Tells whether a living clade is that one, or comes from it."""
    heirs = {since}
    for clade in world.tree.clades:
        if clade.parent in heirs:
            heirs.add(clade.number)
    is_forgotten = since not in world.tree.by_number
    return is_forgotten or any(clade.number in heirs for clade in world.tree.living)


def _tell_of_takeover(world: World, living: Sequence[Clade], tick: int) -> None:
    """A clade that a world began with has taken over nothing."""
    leader = max(living, key=lambda clade: clade.count, default=None)
    if leader and leader.parent and leader.count >= _TAKEOVER * world.count:
        told = [entry.clade for entry in world.chronicle if entry.kind == "takeover"]
        if told[-1:] != [leader.number]:
            _tell(world, Entry(tick, "takeover", leader.name, leader.number))


def tell_of_extinctions(world: World, ended: Sequence[Clade], tick: int) -> None:
    for clade in ended:
        _tell(world, Entry(tick, "extinct", clade.name, clade.number, ticks=tick - clade.founded))


def take_back_extinctions(world: World, revived: Sequence[Clade]) -> None:
    numbers = {clade.number for clade in revived}
    world.chronicle = tuple(
        entry for entry in world.chronicle if entry.kind != "extinct" or entry.clade not in numbers
    )
