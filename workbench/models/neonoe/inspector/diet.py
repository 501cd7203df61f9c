"""The lines that say where a creature stands in the food web."""

from collections.abc import Sequence

from engine.core.jit.kernels import Record
from engine.neonoe.records.clades import Clade
from engine.neonoe.views.bodies import as_body
from engine.neonoe.views.food_web import food_label, links_of
from engine.neonoe.views.frames import NeoNoeFrame
from engine.port.bodies import UNSET, is_hunter, own_diet
from workbench.models.neonoe.creatures.ecosystem import species_offered
from workbench.shell.ui.language import tr

_NOTABLE = 0.05  # of what a clade gains


def _main_foods(clade: Clade) -> list[str | int]:
    """Returns what it has lately lived on, the most first: foods by name, and clades by number."""
    gains: dict[str | int, float] = dict([*clade.foods.items(), *clade.prey.items()])
    least = _NOTABLE * sum(gains.values())
    return sorted((food for food in gains if gains[food] > least), key=lambda food: -gains[food])


def place_in_web(frame: NeoNoeFrame, creature: Record) -> str:
    """Returns what a creature eats, who eats it and its territory, as far as the world has those.

    Where clades arise, it tells what its own has lately eaten and been eaten by.
    """
    settings, code = frame.settings, int(creature["species"])
    clades = frame.tree.by_number
    name = settings.species_names[code]

    def label(food: str | int) -> str:
        if isinstance(food, str):
            return tr("inspector.food", name=food_label(settings, food))
        return clades[food].name if food in clades else ""

    def listed(foods: Sequence[str | int]) -> str:
        return ", ".join(filter(None, map(label, foods)))

    lines = []
    if settings.is_food_web:
        links = links_of(settings, species_offered(frame))
        foods = listed([link.food for link in links if link.eater == name])
        eaters = listed([link.eater for link in links if link.food == name])
        if (own := clades.get(int(creature["clade"]))) and (meals := _main_foods(own)):
            hunters = [each.number for each in frame.tree.living if own.number in _main_foods(each)]
            others = [link.eater for link in links if link.food == name]
            cladeless = [each for each in others if not settings.traits.of_species(each)]
            foods, eaters = listed(meals), listed([*hunters, *cladeless])
        lines.append(tr("inspector.eats", foods=foods) if foods else tr("inspector.eats_nothing"))
        lines.append(tr("inspector.eaten_by", eaters=eaters) if eaters else tr("inspector.uneaten"))
    body, species = as_body(creature), frame.biology[code]
    may_have_territory = own_diet(body, species) == UNSET or is_hunter(body, species)
    if frame.info and may_have_territory and (radius := frame.info.species[code].territory):
        lines.append(tr("inspector.territory", count=radius))
    return "\n".join(lines)
