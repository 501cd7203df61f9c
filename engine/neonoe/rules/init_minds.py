"""Telling each team's mind of its new creatures, and taking the traits that their IAs set."""

import numpy as np

from engine.core.jit.kernels import Array, kernel
from engine.neonoe.minds.mind import NewbornTable
from engine.neonoe.minds.teams import Team, Teams
from engine.neonoe.records.energy import SPENT
from engine.neonoe.rules.counting import note_counts
from engine.neonoe.rules.genes.effects import apply_gene_effects
from engine.neonoe.state.world import State, World
from engine.neonoe.tables.traits import REACH_COUNT, REACHES, get_trait, set_frozen, set_trait
from engine.port.messages import Birth, Newborn, VariableChange

_CHARTED_LIMIT = 1e30  # fits a float32


def init_minds(
    state: State, teams: Teams, world: World, rows: Array, births: list[Birth]
) -> list[VariableChange | None]:
    """Gives these rows their IA instances. Returns the mutation of each one's variables."""
    creatures = world.creatures
    apply_gene_effects(world, with_bonuses=False)
    places: dict[Team, list[int]] = {}
    for place, number in enumerate(creatures["team"][rows].tolist()):
        places.setdefault(teams.all[number], []).append(place)
    rows_of = {team: rows[own] for team, own in places.items()}

    answers = teams.ask(
        places,
        lambda team, mind: mind.init_creatures(
            world, rows_of[team], [births[n] for n in places[team]], state.tick
        ),
    )
    changes: list[VariableChange | None] = [None] * len(rows)
    creatures["variables"][rows] = np.nan
    for team, answer in answers.items():
        if isinstance(answer, NewbornTable):
            columns = team.ia.places_of(answer.declared)
            creatures["neurons"][rows_of[team]] = answer.neurons
            _take_newborn_table(
                creatures, rows_of[team], answer.values, columns, world.rulebook.traits
            )
            note_counts(state, world, team, dict.fromkeys(answer.counted, 0))
        else:
            _take_newborns(world, team, rows_of[team], answer)
            for newborn in answer:
                note_counts(state, world, team, newborn.counts)
        own = (
            answer.changes
            if isinstance(answer, NewbornTable)
            else [each.mutation for each in answer]
        )
        for place, change in zip(places[team], own, strict=True):
            changes[place] = change
    apply_gene_effects(world)
    return changes


@kernel
def _take_newborn_table(
    creatures: Array, rows: Array, values: Array, columns: Array, traits: Array
) -> None:
    for number in range(len(rows)):
        creature = creatures[rows[number]]
        for rank in range(len(columns)):
            if columns[rank] >= 0:
                creature.variables[columns[rank]] = values[number, rank]
        for trait in range(REACH_COUNT):
            set_trait(trait, creature, min(get_trait(trait, creature), traits[trait].cap))
            set_frozen(trait, creature, 0)


def _grant(world: World, rows: Array, trait: str, wanted: Array) -> None:
    """An arena may charge for each cell that is added. They get what they can pay for and live."""
    creatures = world.creatures
    if cost := world.settings.arena.trait_cost:
        own, power = creatures[trait][rows], creatures["power"][rows]
        wanted = np.minimum(wanted, own + np.maximum(0, power - 1) // cost)
        paid = cost * np.maximum(0, wanted - own)
        creatures["power"][rows] = power - paid
        world.energy.flows[SPENT] += paid.sum()
    creatures[trait][rows] = wanted


def _take_newborns(world: World, team: Team, rows: Array, newborns: list[Newborn]) -> None:
    """The traits that their IAs force, and their variables."""
    creatures, rules = world.creatures, world.settings.rules
    for trait in REACHES:
        if trait.name in Newborn.__struct_fields__:  # the IA API lets an IA set it
            wanted = np.array([getattr(newborn, trait.name) for newborn in newborns])
            _grant(world, rows, trait.name, np.minimum(wanted, getattr(rules, f"max_{trait.name}")))
            frozen = [getattr(newborn, trait.frozen_column) for newborn in newborns]
            creatures[trait.frozen_column][rows] = frozen
    creatures["neurons"][rows] = [newborn.neurons for newborn in newborns]
    if not team.driver:
        values = np.array([team.ia.charted(newborn.variables) for newborn in newborns])
        creatures["variables"][rows] = values.clip(-_CHARTED_LIMIT, _CHARTED_LIMIT)


def reset_minds(state: State, teams: Teams, team: Team) -> None:
    """Gives all of a team's creatures an IA with no memory."""
    for world in state.worlds:
        if len(rows := world.rows_in(team.number)):
            init_minds(state, teams, world, rows, [Birth(b"")] * len(rows))
