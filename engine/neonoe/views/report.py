"""A world as ``neonoe run --json`` gives it. Its keys are public."""

from math import isnan

import msgspec

from engine.core.simulation.protocol import Report
from engine.core.texts.catalog import english
from engine.core.texts.message import Message
from engine.neonoe.formulas import count_species
from engine.neonoe.minds.teams import Teams
from engine.neonoe.records.clades import Tree
from engine.neonoe.rings import DIRECTIONS
from engine.neonoe.rules.arena import standings
from engine.neonoe.scenario.capacity import species_in_use
from engine.neonoe.state.world import State, World
from engine.neonoe.surroundings import Surroundings
from engine.neonoe.tables.creatures import HEALTH_NAMES
from engine.neonoe.tables.traits import REACH_NAMES
from engine.neonoe.views.bodies import sexes_of, trait_values, traits_in_use
from engine.neonoe.views.clades import clade_reports, tree_now
from engine.neonoe.views.frames import domain_views
from engine.neonoe.views.inspection import describe
from engine.port.sexes import SEX_NAMES


def report(
    state: State, teams: Teams, world: World, around: Surroundings, with_creatures: bool
) -> Report:
    counts = count_species(world.creatures, len(world.settings.species)).tolist()
    by_name, used = zip(world.settings.species, counts, strict=True), species_in_use(world.settings)
    found = {
        "name": world.settings.name,
        "population": {name: n for name, n in by_name if n or name in used},
        "agent_steps": world.agent_steps,
        "refusals": world.refusals_by_name(),
    }
    if table := standings(state, world, around):
        found["arena"] = msgspec.to_builtins(table)
    for view in domain_views(state, around):
        if view.address == world.address:
            beside = dict(zip(DIRECTIONS, view.neighbours, strict=True))
            found["domain"] = {
                "address": view.address,
                "neighbours": beside,
                "departures": view.departures,
            }
    tree = tree_now(world)
    if world.settings.speciation:
        found["clades"] = clade_reports(tree, world.settings)
    if with_creatures:
        found["creatures"] = _list_creatures(state, teams, world, tree)
    return found


def _traits_by_row(world: World) -> list[dict[str, float]]:
    found: list[dict[str, float]] = [{} for _ in range(world.count)]
    for name in traits_in_use(world.settings):
        values = trait_values(world.creatures, world.rulebook.biology, name).tolist()
        for own, value in zip(found, values, strict=True):
            if not isnan(value):
                own[name] = int(value) if name in REACH_NAMES else value
    return found


def _list_creatures(state: State, teams: Teams, world: World, tree: Tree) -> list[Report]:
    creatures, genome, catalog = world.creatures, world.genome, english()
    states: dict[int, str | Message] = {}
    for team in teams.all:
        if len(rows := world.rows_in(team.number)):
            descriptions = describe(teams, world, team, rows, "en")
            states.update(zip(rows.tolist(), (d.state for d in descriptions), strict=True))
    columns = ["x", "y", "power", *REACH_NAMES, "generation", "age", "parent", "other_parent"]
    species_names = world.settings.species_names
    has_sexes = any(species.sexes for species in world.settings.species.values())
    traits = _traits_by_row(world)
    clades = {clade.number: clade.name for clade in tree.clades}
    sexes = [SEX_NAMES[n] if n else None for n in sexes_of(creatures, world.rulebook.biology)]
    return [
        {
            "id": creature,
            "manager": state.managers[manager],
            "species": species_names[species],
            "ia": teams.all[team].label,
            **dict(zip(columns, values, strict=True)),
            "state": catalog.render(states[row]),
            "traits": traits[row],
            **({"clade": clades.get(creatures["clade"][row])} if clades else {}),
            **({"health": HEALTH_NAMES[health]} if world.settings.disease else {}),
            **({"genotype": genome.genotypes(creatures[row])} if genome.genes else {}),
            **({"sex": sexes[row]} if has_sexes else {}),
        }
        for row, (creature, manager, species, team, health, *values) in enumerate(
            creatures[["id", "manager", "species", "team", "health", *columns]].tolist()
        )
    ]
