"""Rounds of hunting from outside the world. Each edit returns the command that undoes it."""

import numpy as np

from engine.core.chance import below, new_stream
from engine.core.errors import InputError
from engine.core.jit.kernels import Array
from engine.core.texts.message import message
from engine.neonoe.edits.commands import PlayRound, RemoveCreatures, TakeBackRound
from engine.neonoe.edits.creatures import remove_creatures, restore_creatures
from engine.neonoe.minds.teams import Teams
from engine.neonoe.records.graveyard import Graveyard
from engine.neonoe.records.rounds import KILLERS, MAX_ROUNDS, Round
from engine.neonoe.scenario.hunts import Eye, Hunt
from engine.neonoe.senses.contrast import chances_to_find, visible_shades
from engine.neonoe.state.world import State, World
from engine.neonoe.tables.creatures import EATEN, GRAVES
from engine.port.bodies import UNSET, WHOLE


def play_round(state: State, teams: Teams, world: World, command: PlayRound) -> TakeBackRound:
    """Plays a round that the user asks for. An edit at tick 0 would rewrite the scenario, and the
    prey would then never have lived."""
    if not state.tick:
        raise InputError(message("error.game_at_start"))
    return carry_off(state, teams, world, command)


def carry_off(state: State, teams: Teams, world: World, command: PlayRound) -> TakeBackRound:
    """Kills the prey of a round, and records it. They die of predation, and leave no corpse."""
    hunt, settings = command.hunt, world.settings
    prey = world.creatures[world.creatures["species"] == settings.species_code(hunt.species)]
    shades = visible_shades(prey, world.rulebook.biology)
    eye, is_caught = _choose(world, hunt, prey, shades, state.tick)
    caught = prey[is_caught]
    result = Round(
        world.rounds[-1].number + 1 if world.rounds else 1,
        state.tick,
        settings.species_name(hunt.species),
        eye,
        len(caught),
        len(prey) - len(caught),
        _mean(shades[is_caught]),
        _mean(shades[~is_caught]),
        command.misses if eye == "person" else 0,
    )
    back = remove_creatures(state, teams, world, RemoveCreatures(caught["id"].tolist()))
    _bury(world, caught, result)
    world.rounds = (*world.rounds, result)[-MAX_ROUNDS:]
    return TakeBackRound(command, result, back)


def take_back_round(state: State, teams: Teams, world: World, command: TakeBackRound) -> PlayRound:
    """Brings a round's prey back to life, where they were caught."""
    revived = restore_creatures(state, teams, world, command.prey)
    assert isinstance(revived, RemoveCreatures)
    graves = world.graveyard.rows
    world.graveyard = Graveyard(graves[~np.isin(graves["id"], revived.ids)])
    if command.result.tick == state.tick:
        world.deaths[EATEN] = max(0, world.deaths[EATEN] - len(revived.ids))
    world.rounds = tuple(each for each in world.rounds if each != command.result)
    return command.played


def _choose(world: World, hunt: Hunt, prey: Array, shades: Array, tick: int) -> tuple[Eye, Array]:
    """Returns the eye that chooses, and whether each prey is caught."""
    settings = world.settings
    if hunt.seed == settings.seed and np.isin(hunt.ids, prey["id"]).all():
        return "person", np.isin(prey["id"], hunt.ids)
    eye: Eye = "chance" if hunt.eye == "chance" else "stand_in"
    chances = np.ones(len(prey), np.int64)
    if eye == "stand_in":
        chances = chances_to_find(prey, shades, settings, world.land.terrain)
    stream = new_stream(settings.seed, "hunt", settings.link, tick, prey["id"].tobytes())
    for _ in range(min(hunt.wanted, len(prey))):  # as if it glanced about until it found one
        totals = chances.cumsum()
        chances[totals.searchsorted(below(stream, int(totals[-1])), "right")] = 0
    return eye, chances == 0


def _mean(shades: Array) -> float | None:
    known = shades[shades != UNSET]
    return int(known.sum()) / (WHOLE * len(known)) if len(known) else None


def _bury(world: World, caught: Array, result: Round) -> None:
    graves = GRAVES.blank(len(caught))
    for name in ("id", "team", "species", "manager", "x", "y", "age"):
        graves[name] = caught[name]
    graves["death"], graves["tick"], graves["killer"] = EATEN, result.tick, KILLERS[result.eye]
    world.graveyard.add(graves)
    world.deaths[EATEN] += len(caught)
