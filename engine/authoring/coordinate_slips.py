"""The stage of an IA's trial that shows whether it mixes up the view's coordinates and the map's.

``engine/sandbox/guest/coordinates.py`` judges, inside the IA's process.
"""

from engine.core.plugins.faults import Fault
from engine.core.plugins.library import Plugin
from engine.core.settings.declaring import Config
from engine.neonoe.minds.port_mind import PortMind
from engine.neonoe.scenario.geography import Map
from engine.neonoe.scenario.settings import CreatureGroup, Manager, Rules, Scenario
from engine.neonoe.scenario.species import SHIPPED_SPECIES
from engine.neonoe.universe import Universe
from engine.port import messages
from engine.port.port import PortError

_SIDE, _MIDDLE = 100, 70  # of the map, and of the creatures on it


def far_from_the_corner(plugin: Plugin, config: Config | None) -> Scenario:
    """Returns a world in which an IA meets food, prey and threats, both hungry and fed. Visions
    differ, so that places of the view vary where those of the map would not."""
    groups = [
        CreatureGroup(
            ia=plugin.reference,
            species=species,
            at=(_MIDDLE + 3 * (vision - 3), _MIDDLE + 2 * rank + shift),
            vision=vision,
            movement=2,
            power=power,
            age=50,
            config=config,
        )
        for rank, species in enumerate(SHIPPED_SPECIES)
        for vision in range(1, 6)
        for power, shift in ((70, 0), (400, 5))
    ]
    return Scenario(
        model="neonoe",
        map=Map(width=_SIDE, height=_SIDE, feature_size=5),
        rules=Rules(reproduction="none"),
        managers=[Manager(name="trial", creatures=groups)],
        ias=[plugin],
    )


def watch_coordinates(universe: Universe) -> list[Fault]:
    """Has the universe's only IA watched from now on, and returns the slips seen so far."""
    mind = universe.teams.all[0].mind
    if not isinstance(mind, PortMind):
        return []
    try:
        mind.port.send(messages.WatchCoordinates())
        return mind.port.receive().faults
    except PortError:
        return []
