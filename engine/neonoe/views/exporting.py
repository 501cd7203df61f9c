"""Copying creatures out of their world."""

from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace

from engine.core.errors import InputError
from engine.core.jit.kernels import Array
from engine.core.plugins.library import Plugin
from engine.core.texts.message import message
from engine.neonoe.minds.teams import Team, Teams
from engine.neonoe.records.clades import Clade
from engine.neonoe.records.pedigree import Pedigree
from engine.neonoe.rules.founders import plugin_named
from engine.neonoe.rules.genes.effects import remove_gene_effects
from engine.neonoe.scenario.clade_species import species_with
from engine.neonoe.scenario.newcomers import Newcomer
from engine.neonoe.scenario.settings import CreatureGroup
from engine.neonoe.state.world import State, World
from engine.neonoe.tables.traits import REACH_NAMES
from engine.neonoe.views.bodies import own_traits

Copies = tuple[list[CreatureGroup], list[Plugin]]
CLADE_MEMBERS = 30  # in a file: enough to found a population


class CladeCopy(NamedTuple):
    newcomer: Newcomer
    groups: list[CreatureGroup]
    plugins: list[Plugin]
    has_members: bool  # or else its creatures are new ones


def export_creatures(teams: Teams, world: World, ids: list[int]) -> Copies:
    """Groups that found copies of these creatures in any world, and the IAs that they need."""
    return _copies(teams, [world], world.creatures[world.rows_of(ids)])


def export_living(state: State, teams: Teams) -> Copies:
    """Returns copies of the creatures of all the worlds, those with the most children first."""
    creatures = np.concatenate([world.creatures for world in state.worlds])
    return _copies(teams, state.worlds, by_children(state.pedigree, teams, creatures))


def export_clade(state: State, teams: Teams, world: World, clade: Clade) -> CladeCopy:
    """Returns a clade as a species, with copies of the members that have the most children.

    If none lives, new creatures stand for them, with the IA that its species' founders had.
    """
    settings = world.settings
    parent = settings.species_name(clade.species)
    newcomer = species_with(settings, parent, clade.name, clade.traits)
    members = world.creatures[world.creatures["clade"] == clade.number]
    if len(best := by_children(state.pedigree, teams, members)[:CLADE_MEMBERS]):
        groups, plugins = _copies(teams, [world], best)
        return CladeCopy(newcomer, [replace(g, species=clade.name) for g in groups], plugins, True)
    founders = next(
        (g for g in settings.groups if settings.species_name(g.species) == parent), None
    )
    if not founders:
        raise InputError(message("error.clade_without_ia", name=clade.name))
    plugin = plugin_named(state, teams, founders.ia, settings)
    group = CreatureGroup(
        ia=plugin.reference,
        species=clade.name,
        count=CLADE_MEMBERS,
        config=founders.config,
        memory=founders.memory,
        mixed_ages=True,
    )
    return CladeCopy(newcomer, [group], [plugin], False)


def by_children(pedigree: Pedigree, teams: Teams, creatures: Array) -> Array:
    """Returns those whose IA is on this computer: the most children first, then the most power."""
    own = creatures[np.isin(creatures["team"], [t.number for t in teams.all if _is_here(t)])]
    counts = pedigree.children_counts()
    children = np.array([counts[creature] for creature in own["id"].tolist()], np.int64)
    return own[np.lexsort((own["id"], -own["power"], -children))]


def _is_here(team: Team) -> bool:
    return bool(team.ia.plugin.sources and not team.driver)


def _copies(teams: Teams, worlds: list[World], rows: Array) -> Copies:
    homes = {c: world for world in worlds for c in world.creatures["id"].tolist()}
    groups, plugins = [], {}
    remove_gene_effects(rows)
    for row in rows:
        team, home = teams.all[row["team"]], homes[row["id"]]
        if not _is_here(team):
            raise InputError(message("inspector.remote"))
        plugins[team.ia.plugin.reference] = team.ia.plugin
        traits: dict[str, Any] = {trait: int(row[trait]) for trait in REACH_NAMES}
        groups.append(
            CreatureGroup(
                ia=team.ia.plugin.reference,
                species=home.settings.species_names[row["species"]],
                power=int(row["power"]),
                **traits,
                traits=own_traits(row, home.rulebook.biology),
                memory=teams.memory(team, [int(row["id"])], shared=False) or None,
                genotype=home.genome.genotypes(row),
                markers=home.genome.marker_counts(row["markers"]),
            )
        )
    return groups, list(plugins.values())
