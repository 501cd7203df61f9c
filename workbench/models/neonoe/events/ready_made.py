"""Events to start from."""

from collections.abc import Callable
from functools import partial

import numpy as np
from msgspec.structs import replace

from engine.core.errors import InputError
from engine.core.jit.kernels import Array
from engine.core.settings.assigning import Values
from engine.core.settings.paths import path_of
from engine.core.texts.message import message
from engine.neonoe.rules.placing import distances_to
from engine.neonoe.scenario.fields import Field, Pouring
from engine.neonoe.scenario.land import blocking, runs_of
from engine.neonoe.scenario.settings import (
    Arrival,
    Infection,
    Painting,
    Removal,
    Scenario,
    WorldEvent,
)
from engine.neonoe.views.frames import NeoNoeFrame
from workbench.models.neonoe.creatures.ecosystem import (
    WEB_IA,
    head_counts,
    likely_newcomer,
    sole_owner,
    species_offered,
    usual_mind,
)
from workbench.models.neonoe.deposits import usual_amount
from workbench.models.neonoe.drawing.herds import founded_species
from workbench.models.neonoe.editor import shapes
from workbench.shell.ui.language import tr

_GROWTH = "rules.growth_rate"
_ISLANDS_LOOKED_AT, _BRIDGE_WIDTH = 40, 3


def _drought(_: NeoNoeFrame, tick: int) -> WorldEvent:
    return WorldEvent(tick=tick, until=tick + 80, set={_GROWTH: 0.0})


def _seasons(frame: NeoNoeFrame, tick: int) -> WorldEvent:
    slow = round(frame.usual_growth_rate * 0.3, 3)
    return WorldEvent(tick=tick, until=tick + 150, every=400, set={_GROWTH: slow})


def _catastrophe(_: NeoNoeFrame, tick: int) -> WorldEvent:
    return WorldEvent(tick=tick, remove=Removal(percent=90))


def _invasion(frame: NeoNoeFrame, tick: int) -> WorldEvent:
    settings = frame.settings
    owner = sole_owner(settings) if settings.is_ecosystem else tr("events.invaders")
    invaders = Arrival(manager=owner, species="carnivore", count=10, mixed_ages=True)
    if settings.is_food_web:
        invaders = replace(invaders, species=likely_newcomer(frame), ia=WEB_IA)
    return WorldEvent(tick=tick, add=invaders)


def _introduction(frame: NeoNoeFrame, tick: int) -> WorldEvent:
    settings, species = frame.settings, likely_newcomer(frame)
    owners = (each.name for each in settings.managers if species in founded_species(settings, each))
    owner = next(owners, sole_owner(settings))
    ia, config = usual_mind(frame, species)
    arrival = Arrival(
        manager=owner, species=species, count="auto", ia=ia, config=config, mixed_ages=True
    )
    return WorldEvent(tick=tick, add=arrival)


def _removal(frame: NeoNoeFrame, tick: int) -> WorldEvent:
    """Takes the rarest species that lives, which is most often the top of the food chain."""
    counts = head_counts(frame)
    species = min(species_offered(frame), key=lambda name: (not counts[name], counts[name]))
    return WorldEvent(tick=tick, remove=Removal(species=species, percent=100))


def _rising_sea(frame: NeoNoeFrame, tick: int) -> WorldEvent:
    terrains = frame.settings.terrains
    cells = np.bincount(frame.land.terrain.ravel(), minlength=len(terrains)) * blocking(
        frame.settings
    )
    cells *= np.array([name != "rock" for name in terrains])
    sea = list(terrains)[cells.argmax()] if cells.any() else "water"
    return WorldEvent(
        tick=tick, paint=Painting(terrain=sea, shore=max(1, min(frame.land.size) // 25))
    )


def _land_bridge(frame: NeoNoeFrame, tick: int) -> WorldEvent:
    """Builds the shortest bridge between the two largest islands."""
    walls = blocking(frame.settings)[frame.land.terrain]
    unseen = ~walls
    largest = list[Array]()
    for _ in range(_ISLANDS_LOOKED_AT):
        if not (free := np.flatnonzero(unseen)).size:
            break
        y, x = divmod(int(free[len(free) // 2]), walls.shape[1])
        island = shapes.flood(walls, (x, y))
        unseen &= ~island
        largest = sorted([*largest, island], key=np.sum)[-2:]
    if len(largest) < 2:
        raise InputError(message("events.no_islands"))
    start = np.argwhere(largest[0])[distances_to(largest[1])[largest[0]].argmin()]
    shore = np.argwhere(largest[1])
    end = shore[((shore - start) ** 2).sum(1).argmin()]
    bridge = np.zeros_like(walls)
    shapes.line(bridge, (start[1], start[0]), (end[1], end[0]), _BRIDGE_WIDTH)
    cells = [(x, y, length) for x, y, length, _ in runs_of((bridge & walls).astype(int), 0)]
    return WorldEvent(tick=tick, paint=Painting(terrain="plain", cells=cells))


def _outbreak(_: NeoNoeFrame, tick: int) -> WorldEvent:
    return WorldEvent(tick=tick, infect=Infection(count=10))


READY_MADE = {
    "drought": _drought,
    "seasons": _seasons,
    "catastrophe": _catastrophe,
    "invasion": _invasion,
    "introduction": _introduction,
    "removal": _removal,
    "rising_sea": _rising_sea,
    "land_bridge": _land_bridge,
    "outbreak": _outbreak,
}


def _course(name: str, field: Field, _: NeoNoeFrame, tick: int) -> WorldEvent:
    """The dose is kept from fading for as long as the course lasts."""
    dose = Pouring(field=name, amount=usual_amount(field), replaces=True)
    held: Values = {path_of(("fields", name, "fade")): 0.0} if field.fade else {}
    return WorldEvent(tick=tick, until=tick + 100 if held else None, set=held, pour=dose)


def _spraying(name: str, field: Field, _: NeoNoeFrame, tick: int) -> WorldEvent:
    return WorldEvent(tick=tick, every=400, pour=Pouring(field=name, amount=usual_amount(field)))


def _warming(name: str, field: Field, _: NeoNoeFrame, tick: int) -> WorldEvent:
    return WorldEvent(tick=tick, pour=Pouring(field=name, amount=field.tolerance / 2))


def _washing(name: str, _: Field, __: NeoNoeFrame, tick: int) -> WorldEvent:
    return WorldEvent(tick=tick, pour=Pouring(field=name, amount=0, replaces=True))


def of_fields(settings: Scenario) -> dict[str, Callable[[NeoNoeFrame, int], WorldEvent]]:
    """Returns those that this world's fields allow. Each acts on the first field that suits it."""
    found: dict[str, Callable[[NeoNoeFrame, int], WorldEvent]] = {}
    for name, field in settings.fields.items():
        for key, make, suits in (
            ("course", _course, field.kind == "poison" and not field.builds_up),
            ("spraying", _spraying, field.leaves_load),
            ("warming", _warming, field.kind == "climate"),
            ("washing", _washing, field.kind != "climate"),
        ):
            if suits:
                found.setdefault(key, partial(make, name, field))
    return found
