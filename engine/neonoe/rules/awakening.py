"""Giving creatures their IA."""

import numpy as np
from msgspec.structs import astuple

from engine.core.jit import Array
from engine.neonoe.minds.mind import Mind, Pending
from engine.neonoe.minds.teams import Team, Teams
from engine.neonoe.state import State, World
from engine.port.messages import Birth, Newborn

_CHARTED_LIMIT = 1e30  # fits a float32


def awaken(
    state: State, teams: Teams, world: World, rows: Array, births: list[Birth]
) -> list[Newborn | None]:
    """Give these rows their IA instances, and take over the traits that those force."""
    creatures, rules = world.creatures, world.settings.rules
    places: dict[Team, list[int]] = {}
    for place, number in enumerate(creatures["team"][rows].tolist()):
        places.setdefault(teams.all[number], []).append(place)

    def question(team: Team, mind: Mind) -> Pending[list[Newborn]]:
        own = places[team]
        return mind.awaken(world, rows[own], [births[place] for place in own], state.tick)

    answers = teams.ask(places, question)
    newborns: list[Newborn | None] = [None] * len(rows)
    creatures["variables"][rows] = np.nan
    for team, its_newborns in answers.items():
        its_rows = rows[places[team]]
        traits = np.array([astuple(newborn)[:4] for newborn in its_newborns])
        creatures["vision"][its_rows] = np.minimum(traits[:, 0], rules.max_vision)
        creatures["movement"][its_rows] = np.minimum(traits[:, 1], rules.max_movement)
        creatures["vision_frozen"][its_rows] = traits[:, 2]
        creatures["movement_frozen"][its_rows] = traits[:, 3]
        if not team.driver:
            values = np.array([team.ia.charted(newborn.variables) for newborn in its_newborns])
            creatures["variables"][its_rows] = values.clip(-_CHARTED_LIMIT, _CHARTED_LIMIT)
        for place, newborn in zip(places[team], its_newborns, strict=True):
            newborns[place] = newborn
    return newborns


def awaken_anew(state: State, teams: Teams, team: Team) -> None:
    """Give all of a team's creatures an IA with no memory."""
    for world in state.worlds:
        if len(rows := world.rows_in(team.number)):
            awaken(state, teams, world, rows, [Birth(b"")] * len(rows))
