"""The lines that say where a creature stands in the food web."""

from collections.abc import Sequence

from engine.core.jit.kernels import Record
from engine.neonoe.records.clades import Clade
from engine.neonoe.tables.creatures import as_body
from engine.neonoe.views.food_web import Link, food_label, links_of
from engine.neonoe.views.frames import NeoNoeFrame
from engine.port.bodies import UNSET, is_hunter, own_diet
from workbench.models.neonoe.creatures.ecosystem import species_offered
from workbench.models.neonoe.drawing.clade_labels import clade_labels
from workbench.shell.ui.language import render, tr

_NOTABLE = 0.05  # of what a clade gains


def _main_foods(clade: Clade) -> list[str | int]:
    """Returns what it has lately lived on, the most first: foods by name, and clades by number."""
    gains: dict[str | int, float] = dict([*clade.foods.items(), *clade.prey.items()])
    least = _NOTABLE * sum(gains.values())
    return sorted((food for food in gains if gains[food] > least), key=lambda food: -gains[food])


def _foods_of(clade: Clade, living: Sequence[Clade], links: Sequence[Link]) -> list[str | int]:
    """Returns its main foods. Until a meal is counted they are its species', unless its diet is a
    trait, of which that list says nothing."""
    if (meals := _main_foods(clade)) or "diet" in clade.traits:
        return meals
    for food in (link.food for link in links if link.eater == clade.species):
        prey = [each.number for each in living if each.species == food]
        meals += prey or [food]
    return meals


def _fighters(frame: NeoNoeFrame) -> list[str]:
    """Returns the species that list no prey, and so hunt whoever they would beat."""
    kinds = dict(zip(frame.settings.species_names, frame.biology, strict=True))
    offered = ((name, kinds[name]) for name in species_offered(frame))
    return [
        name
        for name, kind in offered
        if kind.fights and kind.eats_meat and not kind.hunts and kind.base_diet == UNSET
    ]


def place_in_web(frame: NeoNoeFrame, creature: Record) -> str:
    """Returns what a creature eats, who eats it and its territory, as far as the world has those.

    Where clades arise, it tells what its own has lately eaten and been eaten by.
    """
    settings, code = frame.settings, int(creature["species"])
    clades = clade_labels(frame, frame.tree)
    name = settings.species_names[code]

    def label(food: str | int) -> str:
        if isinstance(food, str):
            return tr("inspector.food", name=food_label(settings, food))
        return render(clades.get(food, ""))

    def listed(foods: Sequence[str | int], more: Sequence[str]) -> str:
        return ", ".join(filter(None, [*map(label, foods), *more]))

    lines = []
    if settings.is_food_web:
        links = links_of(settings, species_offered(frame))
        foods: list[str | int] = [link.food for link in links if link.eater == name]
        hunters: list[str | int] = [link.eater for link in links if link.food == name]
        no_food, fighters = "inspector.eats_nothing", _fighters(frame)
        if own := frame.tree.by_number.get(int(creature["clade"])):
            living = frame.tree.living
            split = {clade.species for clade in living}
            foods, no_food = _foods_of(own, living, links), "tree.no_meal"
            hunters = [
                *(each.number for each in living if own.number in _foods_of(each, living, links)),
                *(each for each in hunters if each not in split),
            ]
        weaker = [tr("inspector.any_weaker")] if name in fighters else []
        stronger = [tr("inspector.if_stronger", name=label(n)) for n in fighters if n != name]
        meals, eaters = listed(foods, weaker), listed(hunters, stronger)
        lines.append(tr("inspector.eats", foods=meals) if meals else tr(no_food))
        lines.append(tr("inspector.eaten_by", eaters=eaters) if eaters else tr("inspector.uneaten"))
    body, species = as_body(creature), frame.biology[code]
    may_have_territory = own_diet(body, species) == UNSET or is_hunter(body, species)
    if frame.info and may_have_territory and (radius := frame.info.species[code].territory):
        lines.append(tr("inspector.territory", count=radius))
    return "\n".join(lines)
