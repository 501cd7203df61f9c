"""The settings of a Minos world: the keys of its scenario file, with ranges and defaults."""

from typing import Annotated, ClassVar, Literal

from engine.core.errors import InputError
from engine.core.settings.declaring import Name, Seed, Settings, Ticks, check_at_most, ranged
from engine.core.texts.message import message
from engine.plane.scenario import MAX_AGENTS, MAX_PAIRS, PlaneScenario, Side

GENES = ("resistance", "speed", "vision", "satiety")
MAX_GENE = 100_000
MAX_FOOD = 1_000_000
MAX_CELLS = 1_000_000

Share = Annotated[float, ranged(0, 100, "percent")]
Drain = Annotated[float, ranged(0, 1000, "per_tick", usual=2)]
Worth = Annotated[float, ranged(0, 1_000_000, usual=100)]
Period = Annotated[int, ranged(1, 1_000_000, "ticks", usual=500)]
Width = Annotated[float, ranged(1, 100_000, usual=1000)]


class Law(Settings, frozen=True):
    """The normal distribution from which founders draw a gene, and the gene's least value."""

    mean: Annotated[float, ranged(0, MAX_GENE)] = 1.0
    sd: Annotated[float, ranged(0, MAX_GENE)] = 0.0
    floor: Annotated[float, ranged(0.001, MAX_GENE)] = 0.1


class Genes(Settings, frozen=True):
    resistance: Law = Law(mean=2.0, sd=1.0, floor=0.1)
    speed: Law = Law(mean=6.0, sd=3.0, floor=0.2)
    vision: Law = Law(mean=200.0, sd=100.0, floor=0.1)
    satiety: Law = Law(mean=60.0, sd=20.0, floor=30.0)

    parts: ClassVar = "gene"


class Body(Settings, frozen=True):
    radius: Annotated[float, ranged(0.1, 200)] = 12.0
    gauge: Annotated[float, ranged(1, 10_000)] = 100.0  # for each unit of resistance
    satiety_gain: Annotated[float, ranged(0, 100, "times")] = 0.3
    drain: Drain = 0.5
    resistance_drain: Drain = 0.1
    vision_drain: Drain = 0.001
    speed_drain: Drain = 0.003
    speed_exponent: Annotated[float, ranged(0, 4)] = 2.0
    fade: Period = 40


class Foraging(Settings, frozen=True):
    limited_by_vision: bool = True
    period: Period = 10
    zone_above: Share = 20.0
    sprint_below: Share = 50.0
    sprint_factor: Annotated[float, ranged(1, 10, "times")] = 2.0
    cell_size: Width = 100.0


class Food(Settings, frozen=True):
    per_mino: Annotated[float, ranged(0, 1000, usual=3)] = 1.2
    restock: Share = 10.0  # of what is missing, each tick
    value: Worth = 25.0
    rich_value: Worth = 35.0
    rich_one_in: Annotated[int, ranged(1, 1_000_000, usual=50)] = 15


class Zone(Settings, frozen=True):
    enabled: bool = False
    share: Share = 25.0
    rich: Share = 80.0
    min_width: Width = 200.0
    max_width: Width = 400.0
    min_ticks: Period = 70
    max_ticks: Period = 250


class Evolution(Settings, frozen=True):
    enabled: bool = False
    food_rate: Annotated[float, ranged(0, 10_000, "per_tick", usual=20)] = 4.0
    max_food: Annotated[int, ranged(0, MAX_FOOD, usual=5000)] = 2000
    birth_above: Share = 70.0
    child_gauge: Annotated[float, ranged(1, 100, "percent")] = 35.0
    maturity: Annotated[float, ranged(0, 1_000_000, "ticks", usual=200)] = 100.0  # × resistance
    lifespan: Ticks = 700
    mutation: Annotated[float, ranged(0, 100, "percent", usual=25)] = 6.0
    max_minos: Annotated[int, ranged(1, MAX_AGENTS)] = 10_000


class Scenario(PlaneScenario, frozen=True):
    model: Literal["minos"]
    name: Name = "Minos"
    seed: Seed = 1
    width: Side = 2000.0
    height: Side = 1000.0
    count: Annotated[int, ranged(0, MAX_AGENTS)] = 100
    genes: Genes = Genes()
    body: Body = Body()
    foraging: Foraging = Foraging()
    food: Food = Food()
    zone: Zone = Zone()
    evolution: Evolution = Evolution()


def check(scenario: Scenario) -> None:
    """Raises InputError for what the settings' types and ranges cannot express."""
    zone = scenario.zone
    check_at_most(zone.min_width, "zone.min_width", zone.max_width, "zone.max_width")
    check_at_most(zone.min_ticks, "zone.min_ticks", zone.max_ticks, "zone.max_ticks")
    if scenario.width * scenario.height > MAX_CELLS * scenario.foraging.cell_size**2:
        raise InputError(message("error.too_many_cells", limit=MAX_CELLS), "foraging.cell_size")
    if scenario.count * scenario.food.per_mino > MAX_FOOD:
        raise InputError(message("error.too_much_food", limit=MAX_FOOD), "food.per_mino")
    searched = (scenario.foraging.cell_size + 2 * scenario.body.radius) ** 2
    near = (
        scenario.count
        * scenario.food.per_mino
        * min(1, searched / scenario.width / scenario.height)
    )
    if scenario.count * near > MAX_PAIRS:
        raise InputError(message("error.too_crowded", count=round(near)), "count")
