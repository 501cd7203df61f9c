"""The table of species: what each eats, and its numbers. Three are built in."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from engine.core.settings.declaring import Name, Percent, Settings, Ticks, ranged
from engine.core.texts.message import Message, message
from engine.neonoe.scenario.geography import PerTick, Power
from engine.neonoe.tables.limits import MAX_REACH
from engine.port.layout import DIET_NAMES, diet_of

Living = Annotated[int, ranged(1, 1_000_000, "power")]
Reach = Annotated[int, ranged(0, MAX_REACH, "cells")]
Food = Literal["plants", "corpse"]
SHIPPED_SPECIES = DIET_NAMES  # each is named after its diet
SpeciesName = Annotated[Name, Meta(extra={"keywords": SHIPPED_SPECIES})]


class Species(Settings, frozen=True):
    eats: Annotated[list[Food], Meta(max_length=2)] | None = None  # an added species must say
    vision: Reach = 2
    movement: Reach = 2
    upkeep: PerTick = 3.0
    food_eat_capacity: Power = 0
    corpse_eat_capacity: Power = 0
    food_malus: Percent = 0
    corpse_malus: Percent = 0
    attack_malus: Percent = 0
    defence_malus: Percent = 0
    birth_power: Living = 400
    body: Power = 60
    maturity: Ticks = 10
    lifespan: Ticks = 0  # 0: as long as rules.max_age allows

    unlisted: ClassVar = ("eats",)

    def title(self, key: str, alone: bool) -> Message | str:
        return message("label.part", owner=message("tab.species"), part=species_label(key))

    @property
    def eats_plants(self) -> bool:
        return "plants" in (self.eats or ())

    @property
    def eats_meat(self) -> bool:
        return "corpse" in (self.eats or ())

    @property
    def diet(self) -> int:
        """HERBIVORE, CARNIVORE or OMNIVORE: what an IA and a drawing take it for."""
        return diet_of(self.eats_plants, self.eats_meat)


def shipped_species() -> dict[str, Species]:
    return {
        "herbivore": Species(
            eats=["plants"], upkeep=2.5, food_eat_capacity=90, attack_malus=50, defence_malus=80,
            birth_power=700, maturity=30, lifespan=280,
        ),
        "carnivore": Species(
            eats=["corpse"], vision=6, movement=4, upkeep=20.0, corpse_eat_capacity=280,
            attack_malus=20, defence_malus=5, birth_power=800, maturity=50, lifespan=650,
        ),
        "omnivore": Species(
            eats=["plants", "corpse"], upkeep=2.75, food_eat_capacity=26, corpse_eat_capacity=30,
            food_malus=40, corpse_malus=60, attack_malus=50, defence_malus=35, birth_power=750,
            maturity=40, lifespan=550,
        ),
    }  # fmt: skip


def species_label(name: str) -> Message | str:
    """Returns what people call a species: a built-in one is translated, and a user's is not."""
    return message(f"species.{name}") if name in SHIPPED_SPECIES else name
