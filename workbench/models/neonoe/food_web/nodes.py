"""The name and the picture under which a species or a plant shows in a food web."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.neonoe.scenario.plants import PLANT_DRAWINGS
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.scenario.species import ANY_PLANT, CORPSE
from engine.neonoe.views.food_web import food_label
from engine.neonoe.views.plant_looks import plant_looks
from workbench.models.neonoe.drawing.cast import species_figures
from workbench.shell.art.animals import Animal
from workbench.shell.art.beasts import Beast
from workbench.shell.art.colours import NATURAL
from workbench.shell.art.library import BEAST
from workbench.shell.ui.language import Text


class Node(NamedTuple):
    name: str
    label: Text
    picture: str  # a name in the art library
    colour: str = NATURAL
    is_animal: bool = True  # anything else is on the lowest level
    figure: Animal | Beast | None = None  # drawn from traits, in the place of the picture


def nodes_of(scenario: Scenario, names: Iterable[str]) -> list[Node]:
    """Returns the nodes of some species, plants, ANY_PLANT or CORPSE, drawn as on the map."""
    animals = species_figures(scenario)
    looks = dict(zip(scenario.plants, plant_looks(scenario), strict=True))

    def node(name: str) -> Node:
        label = food_label(scenario, name)
        if animal := animals.get(name):
            return Node(
                name, label, animal.kind if isinstance(animal, Animal) else BEAST, animal.colour
            )
        if plant := scenario.plants.get(name):
            return Node(name, label, looks[name].drawing, plant.colour or NATURAL, is_animal=False)
        picture = name if name in (*PLANT_DRAWINGS, CORPSE) else ANY_PLANT
        return Node(name, label, picture, is_animal=False)

    return list(map(node, names))
