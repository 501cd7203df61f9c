"""Writing a world that was edited at tick 0 back as a scenario."""

from itertools import groupby
from typing import TYPE_CHECKING

from msgspec.structs import replace

from engine.errors import InputError
from engine.jit import Array
from engine.neonoe.land import build_land, drawn_map
from engine.neonoe.map_edits import same_land
from engine.neonoe.scenario import CreatureGroup, Map, Scenario
from engine.neonoe.world import World
from engine.port.layout import SPECIES_NAMES
from engine.sandbox.plugins import Plugin

if TYPE_CHECKING:
    from engine.neonoe.universe import Universe


def capture_map(world: World) -> Map:
    """A generated map stays generated for as long as nobody has painted on it."""
    settings = world.settings
    if not settings.map.rows and same_land(world.land, build_land(settings)):
        return settings.map
    return drawn_map(settings, world.land)


def capture(universe: "Universe", world: World, pins: dict[str, Plugin]) -> Scenario:
    """``pins`` gains the IA that each name in the scenario stands for."""
    managers, used = [], {}
    for manager in world.settings.managers:
        rows = world.creatures[world.creatures["manager"] == universe.manager_number(manager.name)]
        groups, start = [], 0
        for _, run in groupby(rows["id"].tolist(), lambda c: id(universe.origins[c])):
            members = rows[start : start + len(list(run))]
            start += len(members)
            plugin = universe.teams.all[members["team"][0]].ia.plugin
            taken = pins.setdefault(plugin.name, plugin).reference != plugin.reference
            name = plugin.reference if taken else plugin.name
            pins[name] = used[name] = plugin
            groups += _groups(replace(universe.origins[members["id"][0]], ia=name), members)
        managers.append(replace(manager, creatures=groups))
    # The first embedded IA of a name is the one that the bare name finds.
    foreign = [used[name] for name in sorted(used) if not _is_installed(universe, name, used[name])]
    return replace(world.settings, map=capture_map(world), managers=managers, ias=foreign)


def _is_installed(universe: "Universe", name: str, plugin: Plugin) -> bool:
    try:
        return universe.library.find(name).reference == plugin.reference
    except InputError:
        return False


def _groups(origin: CreatureGroup, members: Array) -> list[CreatureGroup]:
    """The group as it was written if it is whole, and otherwise its members one by one."""
    if len(members) == origin.count:
        place = int(members["x"][0]), int(members["y"][0])
        return [replace(origin, at=place) if origin.at else origin]
    columns = ["species", "x", "y", "power", "vision", "movement", "age"]
    return [
        replace(
            origin, species=SPECIES_NAMES[species], count=1, at=(x, y), power=power, vision=vision,
            movement=movement, age=age, mixed_ages=False,
        )
        for species, x, y, power, vision, movement, age in members[columns].tolist()
    ]  # fmt: skip
