"""What the chronicle is told of the clades."""

from collections.abc import Mapping, Sequence

from engine.neonoe.records.chronicle import Entry, Kind, with_entry
from engine.neonoe.records.clades import Clade
from engine.neonoe.scenario.evolution import differences
from engine.neonoe.state.world import World
from engine.port.bodies import HUNTS_FROM, WHOLE

_TAKEOVER = 2 / 3  # of all the creatures
_OF_ITS_FOOD = 1 / 4  # that a clade of hunters catches
_HUNTER_KINDS: tuple[Kind, Kind] = ("first_hunter", "hunters_back")


def _tell(world: World, entry: Entry) -> None:
    world.chronicle = with_entry(world.chronicle, entry)


def tell_of_census(world: World, founded: Sequence[Clade], tick: int) -> None:
    clades, living = world.tree.by_number, world.tree.living
    for clade in founded:
        parent = clades[clade.parent]
        gaps = differences(world.settings, clade.species, parent.traits, clade.traits)
        trait = max(gaps, key=lambda name: abs(gaps[name]), default=None)
        change = trait and f"{trait}_{'up' if gaps[trait] > 0 else 'down'}"
        _tell(world, Entry(tick, "founded", clade.name, clade.number, parent.name, change))
    _tell_of_hunters(world, living, tick)
    _tell_of_takeover(world, living, tick)


def _can_hunt(traits: Mapping[str, float]) -> bool:
    return traits.get("diet", 0) >= HUNTS_FROM / WHOLE


def _hunts(clade: Clade) -> bool:
    caught = sum(clade.prey.values())
    return _can_hunt(clade.traits) and caught > _OF_ITS_FOOD * (caught + sum(clade.foods.values()))


def _tell_of_hunters(world: World, living: Sequence[Clade], tick: int) -> None:
    """Hunters are news when they have evolved, and there was a time with none."""
    risen = [clade for clade in living if _hunts(clade) and _comes_from_grazers(world, clade)]
    told = [entry for entry in world.chronicle if entry.kind in _HUNTER_KINDS]
    if risen and not (told and _have_lasted(world, since=told[-1].clade)):
        first = max(risen, key=lambda clade: clade.count)
        _tell(
            world, Entry(tick, "hunters_back" if told else "first_hunter", first.name, first.number)
        )


def _comes_from_grazers(world: World, clade: Clade) -> bool:
    clades = world.tree.by_number
    while clade.parent:
        clade = clades[clade.parent]
    return not _can_hunt(clade.first_traits)


def _have_lasted(world: World, since: int) -> bool:
    """Tells whether clades of hunters have followed one another from that one on, with no gap."""
    first = world.tree.by_number.get(since)
    until = first.ended if first else None  # a forgotten one is taken to have had heirs
    for clade in world.tree.clades:  # in the order of their founding
        if until is not None and clade.founded <= until and _can_hunt(clade.traits):
            until = None if clade.ended is None else max(until, clade.ended)
    return until is None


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
