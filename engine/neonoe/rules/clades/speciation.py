"""Keeping a world's tree true to its creatures, and founding new clades."""

import numpy as np
from msgspec.structs import replace

from engine.core.jit.kernels import Array
from engine.neonoe.records.clade_names import new_name
from engine.neonoe.records.clades import MAX_LIVING, NO_PARENT, Clade
from engine.neonoe.records.meals import Meals
from engine.neonoe.rules.clades import story
from engine.neonoe.rules.clades.counting import count_members, mean_traits
from engine.neonoe.rules.clades.splitting import group_apart, positions_of
from engine.neonoe.state.world import World

CENSUS_TICKS = 50  # between two searches for a new clade
_MEMORY = 8  # censuses, over about which a clade's meals are averaged
MEAL_TICKS = _MEMORY * CENSUS_TICKS
_LEAST_MEAL = 0.001  # in a tick. A food that gives less is forgotten


def follow_clades(world: World, tick: int) -> None:
    """Gives a clade to each creature that has none, and ends those that have no member left. It
    follows every tick and every edit."""
    if not world.settings.speciation:
        return
    counts = count_members(world.creatures, world.meals.clades)
    if counts[-1] or not counts[:-1].all():
        _take_in_meals(world)
        if counts[-1]:
            _enrol_strangers(world, tick)
        _end_the_empty(world, tick)
        _count_meals_anew(world)
    if world.tree.clades and not world.tree.samples:
        world.tree = world.tree.sampled(tick)


def refit_meals(world: World) -> None:
    """Follows an edit, which may have changed the plants or the species."""
    if world.settings.speciation and world.meals.foods != world.rulebook.foods:
        _take_in_meals(world)
        _count_meals_anew(world)


def take_census(world: World, tick: int) -> None:
    """Now and then, splits the clades that have come apart, and brings the tree up to date."""
    speciation = world.settings.speciation
    if not speciation or tick % CENSUS_TICKS:
        return
    _take_in_meals(world, fading=1 - 1 / _MEMORY)
    numbers, founded = world.creatures["clade"], []
    for clade in world.tree.living:
        rows = np.flatnonzero(numbers == clade.number)
        if len(rows) >= 2 * speciation.members and len(world.tree.living) < MAX_LIVING:
            positions = positions_of(world.creatures, rows, world.rulebook.species)
            apart = rows[group_apart(positions, speciation.distance, speciation.members)]
            if len(apart):
                founded.append(_found(world, apart, clade.number, tick))
    living = [
        replace(clade, lived=clade.lived + clade.count * CENSUS_TICKS)
        for clade in living_now(world)
    ]
    world.tree = world.tree.with_clades(living).sampled(tick)
    _count_meals_anew(world)
    story.tell_of_census(world, founded, tick)


def living_now(world: World) -> list[Clade]:
    """Returns the living clades, with their present numbers and traits."""
    living = world.tree.living
    means = mean_traits(world, [clade.number for clade in living])
    return [
        replace(clade, count=count, peak=max(clade.peak, count), traits=traits or clade.traits)
        for clade, (count, traits) in zip(living, means, strict=True)
    ]


def _found(world: World, rows: Array, parent: int, tick: int) -> Clade:
    tree, settings = world.tree, world.settings
    number = tree.founded + 1
    world.creatures["clade"][rows] = number
    ((count, traits),) = mean_traits(world, [number])
    name = new_name(settings.seed, number, tree)
    species = settings.species_names[world.creatures["species"][rows[0]]]
    clade = Clade(number, name, species, parent, tick, traits, traits, count, peak=count)
    world.tree = tree.with_clades([clade])
    return clade


def _enrol_strangers(world: World, tick: int) -> None:
    """One that an undo brings back revives its clade. Any other joins the nearest of its species,
    or else founds the first."""
    numbers, species = world.creatures["clade"], world.creatures["species"]
    present = set(np.unique(numbers).tolist())
    revived = [c for c in world.tree.clades if c.ended is not None and c.number in present]
    world.tree = world.tree.with_clades([replace(clade, ended=None) for clade in revived])
    story.take_back_extinctions(world, revived)
    is_stranger = ~np.isin(numbers, [clade.number for clade in world.tree.living])
    for code in np.unique(species[is_stranger]).tolist():
        strangers = np.flatnonzero(is_stranger & (species == code))
        members = np.flatnonzero(~is_stranger & (species == code))
        if len(members):
            numbers[strangers] = _nearest_clades(world, strangers, members)
        else:
            _found(world, strangers, NO_PARENT, tick)


def _nearest_clades(world: World, strangers: Array, members: Array) -> Array:
    creatures, species = world.creatures, world.rulebook.species
    clades, which = np.unique(creatures["clade"][members], return_inverse=True)
    theirs, own = (positions_of(creatures, rows, species).T for rows in (members, strangers))
    squared = np.zeros((len(strangers), len(clades)))
    for of_members, of_strangers in zip(theirs, own, strict=True):  # in one order on every system
        gaps = of_strangers[:, None] - np.bincount(which, of_members) / np.bincount(which)
        squared += gaps * gaps
    nearest: Array = clades[squared.argmin(axis=1)]
    return nearest


def _end_the_empty(world: World, tick: int) -> None:
    clades = [c if c.count else replace(c, ended=tick) for c in living_now(world)]
    world.tree = world.tree.with_clades(clades)
    story.tell_of_extinctions(world, [clade for clade in clades if not clade.count], tick)


def _count_meals_anew(world: World) -> None:
    world.meals = Meals.of([clade.number for clade in world.tree.living], world.rulebook.foods)


def _take_in_meals(world: World, fading: float = 1) -> None:
    """Adds to each clade's meals those that were counted since the last time."""
    meals, known, fed = world.meals, world.tree.by_number, []
    numbers = meals.clades.tolist()
    for number, gains in zip(numbers, meals.eaten / MEAL_TICKS, strict=True):
        clade = known[number]
        foods = {food: gain * fading for food, gain in clade.foods.items()}
        prey = {other: gain * fading for other, gain in clade.prey.items()}
        for column in np.flatnonzero(gains).tolist():
            if column < len(meals.foods):
                food = meals.foods[column]
                foods[food] = foods.get(food, 0) + float(gains[column])
            else:
                other = numbers[column - len(meals.foods)]
                prey[other] = prey.get(other, 0) + float(gains[column])
        foods = {food: gain for food, gain in foods.items() if gain >= _LEAST_MEAL}
        prey = {other: gain for other, gain in prey.items() if gain >= _LEAST_MEAL}
        fed.append(replace(clade, foods=foods, prey=prey))
    world.tree = world.tree.with_clades(fed)
