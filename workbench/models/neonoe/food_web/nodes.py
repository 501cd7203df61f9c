"""The name and the picture under which a species or a plant shows in a food web."""

from typing import NamedTuple

from engine.neonoe.scenario.plants import PLANT_DRAWINGS
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.scenario.species import ANIMALS, ANY_PLANT, CORPSE
from engine.neonoe.views.food_web import food_label
from workbench.shell.art.colours import NATURAL
from workbench.shell.ui.language import Text

_BUILT_IN = {"herbivore": "gazelle", "carnivore": "lion", "omnivore": "baboon"}


class Node(NamedTuple):
    name: str
    label: Text
    picture: str  # a name in the art library
    colour: str = NATURAL
    is_animal: bool = True  # anything else is on the lowest level


def node_of(scenario: Scenario, name: str) -> Node:
    """Returns the node of a species, a plant, ANY_PLANT or CORPSE."""
    label = food_label(scenario, name)
    if species := scenario.species.get(name):
        hunts = any(food in scenario.species or food == CORPSE for food in species.eats or ())
        usual = name if name in ANIMALS else _BUILT_IN.get(name, "lion" if hunts else "gazelle")
        return Node(name, label, species.animal or usual, species.colour or NATURAL)
    usual = name if name in (*PLANT_DRAWINGS, CORPSE) else ANY_PLANT
    if plant := scenario.plants.get(name):
        return Node(name, label, plant.drawing or usual, plant.colour or NATURAL, is_animal=False)
    return Node(name, label, usual, is_animal=False)
