"""The table of layers: the quantities that lie on each cell of the map, and how they change.

To add one, give it a row here and the text ``layer.<name>``. It is then saved, grown or decayed,
measured, charted, drawn, painted with the brush, written in ``map.food``, and sent to IAs.
"""

from collections.abc import Callable
from typing import Any, Final, NamedTuple

Scenario = Any  # it is declared from this table, and so cannot be imported here


class Growth(NamedTuple):
    """Of a layer on one terrain."""

    rate: float  # gained at each tick
    cap: int


class Layer(NamedTuple):
    name: str
    colour: str  # on charts, and on the map unless it has a drawing of its own
    measure: str = "field"  # its total over the map is the column ``<measure>.<name>``
    # By terrain. If the list goes on, the rest is for the cells of each added plant.
    growth: Callable[[Scenario], list[Growth]] | None = None
    decay: Callable[[Scenario], float] | None = None  # lost by each cell at each tick

    @property
    def is_food(self) -> bool:
        """Whether it is energy."""
        return self.measure == "food"


def _vegetation_growth(scenario: Scenario) -> list[Growth]:
    speed = scenario.rules.growth_rate
    own = (Growth(each.growth * speed, each.vegetation_cap) for each in scenario.terrains.values())
    return [*own, *(Growth(each.growth * speed, each.cap) for each in scenario.plants.values())]


def _corpse_decay(scenario: Scenario) -> float:
    return float(scenario.rules.corpse_decay * scenario.rules.decay_rate)


_ROWS: Final = (
    Layer("vegetation", "#3f9b4f", "food", growth=_vegetation_growth),
    Layer("corpse", "#8a4b2d", "food", decay=_corpse_decay),
)
LAYERS: Final = {layer.name: layer for layer in _ROWS}
