"""The world in which two populations meet, on equal terms."""

from collections.abc import Container, Sequence
from itertools import accumulate, cycle, islice, pairwise
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from engine.core.chance import new_stream, shuffled
from engine.experiments.ancestors.populations import Population
from engine.neonoe.model import MODEL
from engine.neonoe.scenario.flora import caps_on
from engine.neonoe.scenario.land import drawn_map, fresh_land, initial_vegetation
from engine.neonoe.scenario.settings import (
    MAX_MANAGERS,
    Arena,
    CreatureGroup,
    Manager,
    Scenario,
    fitted,
)
from engine.neonoe.state.world import World
from engine.neonoe.tables.creatures import HEALTH_NAMES

_MOST_FOUNDERS = 5000  # each is a group of its own, which takes time to start
Item = TypeVar("Item")


class Side(NamedTuple):
    """A population, and the manager that it plays as."""

    manager: Manager
    population: Population


class _Place(NamedTuple):
    """Where one of today's creatures stands, and whether it is ill."""

    x: int
    y: int
    health: int


class MeetingGround:
    """A world as it is now, without its events, floors and managers.

    All the luck of a match's start goes with the seed and the side, and none with the population.
    So a swap of sides cancels it, and a population against itself plays one match twice.
    """

    def __init__(self, world: World, today: Population, ticks: int) -> None:
        self._scenario = _emptied(world, ticks)
        self._today = today
        self._share = min(1.0, _MOST_FOUNDERS / world.count)
        self._places: dict[str, list[_Place]] = {}  # by species
        for code, *place in world.creatures[["species", "x", "y", "health"]].tolist():
            self._places.setdefault(world.settings.species_names[code], []).append(_Place(*place))

    def match(
        self, seed: int, sides: Sequence[Side], contested: Container[str], others: Manager
    ) -> Scenario:
        """Returns a match. Today's species that are not ``contested`` go to ``others``."""
        first, second, rest = (list[CreatureGroup]() for _ in range(3))
        for species, cells in self._places.items():
            count = max(1, int(len(cells) * self._share))
            if species not in contested:
                copies = _drawn(self._today.by_species[species], count, seed, species, "others")
                places = _drawn(cells, count, seed, species, "places")
                rest += map(self._founder, copies, places, _powers(copies))
                continue
            half = max(1, count // 2)
            places = _drawn(cells, 2 * half, seed, species, "places")
            ones, twos = (
                _drawn(side.population.by_species[species], half, seed, species, number)
                for number, side in enumerate(sides)
            )
            powers = levelled(_powers(ones), _powers(twos), self._scenario.rules.max_power)
            first += map(self._founder, ones, places[::2], powers[0])
            second += map(self._founder, twos, places[1::2], powers[1])
        teams = zip([*(side.manager for side in sides), others], (first, second, rest), strict=True)
        managers = [replace(manager, creatures=groups) for manager, groups in teams if groups]
        populations = (self._today, *(side.population for side in sides))
        plugins = {plugin.reference: plugin for each in populations for plugin in each.plugins}
        rules = self._scenario.rules
        room = max(rules.max_creatures, len(first) + len(second) + len(rest))
        return replace(
            self._scenario,
            seed=seed,
            rules=replace(rules, max_creatures=room),
            managers=managers,
            ias=list(plugins.values()),
        )

    def _founder(self, copy: CreatureGroup, place: _Place, power: int) -> CreatureGroup:
        """Today's world may have other genes and lower caps than the one that it was copied in."""
        copy = replace(copy, power=power)
        caps = {
            key: min(getattr(copy, key), getattr(self._scenario.rules, f"max_{key}"))
            for key in ("power", "vision", "movement")
        }
        return replace(
            fitted(copy, self._scenario),
            at=(place.x, place.y),
            health=HEALTH_NAMES[place.health],
            mixed_ages=True,
            **caps,
        )


def _powers(copies: list[CreatureGroup]) -> list[int]:
    return [copy.power or 1 for copy in copies]


def levelled(one: Sequence[int], other: Sequence[int], cap: int) -> tuple[list[int], list[int]]:
    """Scales the powers of two sides of one size to the same total, each from 1 to ``cap``.

    That total is the mean of theirs, unless the cap forbids it. Within a side the proportions stay,
    since a large body needs more than a small one.
    """
    spare = (sum(one) + sum(other)) // 2 - len(one)  # once each has 1
    spare = min(spare, *(sum(side) * (cap - 1) // max(side) for side in (one, other)))

    def shared(side: Sequence[int]) -> list[int]:
        total = sum(side)
        marks = (spare * so_far // total for so_far in accumulate(side, initial=0))
        return [1 + end - start for start, end in pairwise(marks)]

    return shared(one), shared(other)


def _drawn(items: Sequence[Item], count: int, *origin: object) -> list[Item]:
    """Draws so many at random. None comes twice until all have come."""
    order = shuffled(new_stream("meeting", *origin), len(items)).tolist()
    return [items[rank] for rank in islice(cycle(order), count)]


def _emptied(world: World, ticks: int) -> Scenario:
    """Returns an arena with that world's rules, terrain and plants, grazed as much on average."""
    now, land = MODEL.with_fixed_map(world.settings), world.land
    most = max(1, int(caps_on(now, land.terrain, land.plant).sum()))
    percent = min(100, round(100 * int(land.vegetation.sum()) / most))
    now = replace(now, map=replace(now.map, initial_vegetation=percent))
    vegetation = initial_vegetation(now, land.terrain, land.plant)
    start = fresh_land(now, land.terrain).replacing(plant=land.plant, vegetation=vegetation)
    room = now.rules.max_creatures
    if now.rules.max_per_manager:  # with a cap each, both sides would fill it and draw
        room = min(room, now.rules.max_per_manager * len(now.managers))
    return replace(
        now,
        type="arena",
        map=drawn_map(now, start),
        rules=replace(now.rules, max_creatures=room, max_per_manager=0, max_managers=MAX_MANAGERS),
        arena=Arena(
            tick_limit=ticks,
            end_on_last_manager=True,
            referee="most_power",
            trait_cost=now.arena.trait_cost,
            one_herd=now.arena.one_herd or len(now.managers) == 1,  # they have met no stranger
        ),
        events=[],
    )
