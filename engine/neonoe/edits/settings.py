"""Edits of the settings. Each returns the command that undoes it."""

import numpy as np
from msgspec.structs import replace

from engine.core.errors import InputError
from engine.core.settings.declaring import check_unique
from engine.core.settings.naming import names_in, one_of, renamed
from engine.core.texts.message import message
from engine.neonoe.edits.commands import Edit, RenameRegion, SetCells, SetSettings, Several
from engine.neonoe.edits.fields import follow_loads, restoring_fields, with_new_fields
from engine.neonoe.edits.genes import follow_genes, renaming
from engine.neonoe.edits.health import set_health
from engine.neonoe.edits.map import settle_creatures
from engine.neonoe.edits.plants import replanted, restoring_layers
from engine.neonoe.edits.species import (
    check_species_kept,
    founders_of,
    renumber_species,
    without_lost_founders,
)
from engine.neonoe.minds.teams import Teams
from engine.neonoe.rules.placing import keep_on_map, require_free_cell
from engine.neonoe.scenario import validation
from engine.neonoe.scenario.genome import Genome
from engine.neonoe.scenario.geography import SHIPPED_TERRAINS
from engine.neonoe.scenario.land import build_land, drawn_map
from engine.neonoe.scenario.settings import Scenario, with_groups, with_regions_on
from engine.neonoe.state.event_paint import EventPaint
from engine.neonoe.state.world import State, World

_KEYS = ("region", "regions")


def set_settings(state: State, world: World, command: SetSettings) -> Edit:
    side_effects: list[Edit] = []

    def adopt(settings: Scenario) -> Scenario:
        side_effects.extend(adopt_settings(state, world, settings, at_start=state.tick == 0))
        return world.settings

    check = validation.check_settings
    undo = SetSettings(world.schedule.revise(world.settings, command.revision, adopt, check))
    return Several([undo, *side_effects]) if side_effects else undo


def adopt_settings(state: State, world: World, new: Scenario, at_start: bool) -> list[Edit]:
    """Give the world these settings. Returns what undoes their effects on land and creatures."""
    old, genome = world.settings, world.genome
    new = replace(new, managers=old.managers, ias=old.ias)
    if not at_start:
        new = replace(new, type=old.type, port=old.port, seed=old.seed, map=old.map)
        _check_regions_kept(old, new)
    validation.check_settings(new)
    if new.species_names != old.species_names:
        check_species_kept(world, new)
        new = without_lost_founders(new)
    if new.genes != old.genes:
        new = with_groups(new, renaming(genome, Genome(new)))
    # In the order in which a scenario file gives them back.
    order = dict.fromkeys([*SHIPPED_TERRAINS, *new.terrains])
    new = replace(new, terrains={name: new.terrains[name] for name in order})
    names, old_names = list(new.terrains), list(old.terrains)
    own, patches = world.own_terrain, world.event_paint.patches
    drawn = (old_names[code] for code in np.flatnonzero(np.bincount(own.ravel())))
    for name in (*drawn, *(patch.terrain for patch in patches)):
        if name not in new.terrains:
            raise InputError(message("error.terrain_in_use", name=name))
    renumbered = np.array([names.index(n) if n in names else 0 for n in old_names], np.uint8)
    terrain = renumbered[world.land.terrain]
    land = replanted(world.land, old, new, terrain, at_start)
    changed, layers = restoring_layers(world.land, old, land, new)
    land = with_new_fields(land, old, new, world.land, at_start)
    undo: list[Edit] = [*restoring_fields(world.land, old, new)]
    if at_start:
        if old.map.rows or not world.land.equals(build_land(old)):
            new = replace(new, map=drawn_map(new, land))
        else:
            validation.check_map(new)
            land = build_land(new)
    if land.size != world.size:
        new = with_regions_on(new, land.size)
    validation.check_regions(new, land.size)
    if not at_start:  # a new start checks all of it
        _check_references(old, new, land.size)
    require_free_cell(world, new, land.terrain)
    world.configure(new, land)
    renumber_species(state, world, old)
    world.event_paint = EventPaint.over(renumbered[own], patches)
    keep_on_map(world.creatures, world.size)
    if (moved := settle_creatures(world)) or len(changed):
        undo.append(SetCells(changed.tobytes(), layers, moved))
    if len(new.groups) < len(replace(new, managers=old.managers).groups):
        undo.append(founders_of(old))
    if old.disease and not new.disease:
        undo.append(set_health(world, np.flatnonzero(world.creatures["health"]), 0, 0))
    if genes := follow_genes(state, world, genome):
        undo.append(genes)
    if loads := follow_loads(world, old):
        undo.append(loads)
    return undo


def _check_regions_kept(old: Scenario, new: Scenario) -> None:
    gone = {name.casefold() for name in old.regions.keys() - new.regions.keys()}
    for name in names_in(new, ["region"]) if gone else ():
        if name.casefold() in gone:
            raise InputError(message("error.region_in_use", name=name))


def _check_references(old: Scenario, new: Scenario, size: tuple[int, int]) -> None:
    was, now = ((s.events, [*s.terrains], [*s.species], s.genes, [*s.fields]) for s in (old, new))
    if was != now or (old.disease and not new.disease):
        validation.check_schedule(new, size)


def rename_region(state: State, _: Teams, world: World, command: RenameRegion) -> Edit:
    settings = world.settings
    old = one_of(settings.regions, command.old, "error.unknown_region")
    others = (name.casefold() for name in settings.regions if name != old)
    check_unique([*others, command.name.casefold()], "error.same_region", "")
    spellings = (name for name in names_in(settings, _KEYS) if name.casefold() == old.casefold())
    names = dict.fromkeys(spellings, command.name)
    world.settings = renamed(settings, names, _KEYS)
    if state.tick == 0:
        state.change_origins(world, lambda group: renamed(group, names, _KEYS))
    return RenameRegion(command.name, old)
