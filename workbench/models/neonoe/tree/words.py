"""A clade in words: its life, what it eats, and how it differs from its ancestor."""

from collections.abc import Mapping

from engine.core.texts.message import Message, listed, message
from engine.neonoe.records.clades import Clade, Tree
from engine.neonoe.scenario.evolution import differences
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.views.food_web import food_label
from workbench.models.neonoe.tree.story import Story
from workbench.shell.ui.language import language

_MOST_FOODS, _LEAST_SHARE = 4, 3  # percent of its meals
_NOTABLE = 6  # percent of a trait's range


def as_shown(story: Story, number: int) -> tuple[Tree, Clade]:
    """Returns a clade as it is at the present tick or, if it is yet to come, as it will be."""
    tree = story.frame.tree if number in story.frame.tree.by_number else story.tree
    return tree, tree.by_number[number]


def life_of(story: Story, number: int) -> Message:
    clade = as_shown(story, number)[1]
    if clade.founded > story.frame.tick:
        return message("tree.life.ahead", founded=clade.founded)
    if clade.ended is None:
        return message("tree.life.living", count=clade.count, founded=clade.founded)
    return message("tree.life.extinct", founded=clade.founded, ended=clade.ended, peak=clade.peak)


def meals_of(settings: Scenario, tree: Tree, clade: Clade) -> Message:
    clades = tree.by_number
    meals = [(food_label(settings, food), gain) for food, gain in clade.foods.items()]
    meals += [
        (clades[prey].name if prey in clades else message("tree.forgotten"), gain)
        for prey, gain in clade.prey.items()
    ]
    total = sum(gain for _, gain in meals)
    shares = [
        message("tree.meal", food=food, percent=round(100 * gain / total))
        for food, gain in sorted(meals, key=lambda meal: -meal[1])[:_MOST_FOODS]
        if total and 100 * gain / total >= _LEAST_SHARE
    ]
    if not shares:
        return message("tree.no_meal")
    return message("tree.eats" if clade.ended is None else "tree.ate", foods=listed(shares))


def changes_of(
    settings: Scenario, clade: Clade, parent: Clade | None, before: Mapping[str, float]
) -> Message:
    """Says how a clade differs from ``before``: its parent when it left it, or its own founders."""
    gaps = differences(settings, clade.species, before, clade.traits)
    changes = [
        message(
            "tree.change",
            change=message(f"tree.change.{trait}_{'up' if gap > 0 else 'down'}"),
            before=round(before[trait], 2),
            after=round(clade.traits[trait], 2),
        )
        for trait, gap in sorted(gaps.items(), key=lambda item: -abs(item[1]))
        if abs(gap) >= _NOTABLE
    ]
    found = listed(changes) or message("tree.change.none")
    if parent:
        return message("tree.against_parent", parent=parent.name, changes=found)
    return message("tree.against_founders", changes=found)


def trait_figure(clade: Clade, trait: str) -> str:
    """Returns a mean trait with two decimals, so that a column of them reads at a glance."""
    return language().catalog.decimal(clade.traits[trait], 2) if trait in clade.traits else "–"


def tree_in_words(tree: Tree) -> Message:
    living = [clade.name for clade in tree.living]
    extinct = tree.founded - len(living)
    return message("tree.summary", count=len(living), names=listed(living) or "–", extinct=extinct)
