"""What a species or a plant of a drawn web lacks in order to live on a map."""

from collections.abc import Mapping, Sequence
from itertools import compress
from typing import Literal, NamedTuple

from engine.core.texts.message import Message, message
from engine.neonoe.scenario.biology import can_enter
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.scenario.species import ANY_PLANT, CORPSE
from engine.neonoe.views.food_web import food_label
from workbench.models.neonoe.food_web.habitats import WATER

Need = Literal["water", "habitat", "ground", "diet", "food"]


class Lack(NamedTuple):
    name: str
    need: Need
    text: Message


def lacks_of(
    settings: Scenario, names: Sequence[str], cells: Sequence[int], proposed: Mapping[str, int]
) -> list[Lack]:
    """Returns the lacks of these members, on a map with so many cells of each terrain.

    A lack of food comes last, since it often follows from another.
    """
    found = [
        Lack(name, need, message(f"web_editor.lacks.{need}", name=food_label(settings, name)))
        for name in names
        if (need := _need_of(settings, name, cells, proposed))
    ]
    return sorted(found, key=lambda lack: lack.need == "food")


def _need_of(
    settings: Scenario, name: str, cells: Sequence[int], proposed: Mapping[str, int]
) -> Need | None:
    present = {key.casefold(): row for key, row in compress(settings.terrains.items(), cells)}
    species, plant = settings.species.get(name), settings.plants.get(name)
    row = species or plant
    terrains = {key.casefold() for key in row.terrains or ()} if row else set()
    if terrains == {WATER} and WATER not in present:
        return "water"
    if species:
        if not any(compress(cells, can_enter(settings, species))):
            return "habitat"
        if not species.eats:
            return "diet"
        return "food" if proposed.get(name) == 0 else None
    if plant:
        return None if terrains & present.keys() else "ground"
    grows = any(row.vegetation == name and row.vegetation_cap for row in present.values())
    return None if grows or name in (ANY_PLANT, CORPSE) else "ground"
