"""Plants seed the cells that touch them, and take over those that are grazed down."""

from engine.core.chance import below, new_stream, uniform
from engine.core.jit.kernels import Array, kernel_in_place
from engine.neonoe.records.energy import DECAYED
from engine.neonoe.state.world import World
from engine.neonoe.tables.limits import FRACTION
from engine.port.diets import plant_kind
from engine.port.lines import TerrainMap
from engine.port.steps import is_on_map

_ON_A_FULL_CELL = 0.1  # the chance that a seed takes. On a bare cell, it always does
_AROUND = (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)


@kernel_in_place
def _seed(land: TerrainMap, plant: Array, vegetation: Array, rules: Array, stream: Array) -> int:
    """Returns the vegetation of the plants that gave way. Only the cells that seed are drawn, so
    the cost follows the spread and not the map."""
    terrains, fastest, lost = len(land.terrains), 0, 0
    for kind in range(len(rules)):
        fastest = max(fastest, rules[kind].spread)
    for _ in range(int(plant.size * fastest / FRACTION + uniform(stream))):
        x, y = below(stream, land.width), below(stream, land.height)
        sower = rules[plant_kind(land.terrain[y, x], plant[y, x], terrains)]
        dx, dy = _AROUND[below(stream, len(_AROUND))]
        to_x, to_y = x + dx, y + dy
        if below(stream, fastest) >= sower.spread or not is_on_map(land, to_x, to_y):
            continue
        ground = land.terrain[to_y, to_x]
        if plant[to_y, to_x] == plant[y, x] or not sower.terrains >> ground & 1:
            continue
        cap = rules[plant_kind(ground, plant[to_y, to_x], terrains)].cap
        fullness = min(1.0, vegetation[to_y, to_x] / cap) if cap else 0.0
        if uniform(stream) < 1 - (1 - _ON_A_FULL_CELL) * fullness:
            lost += vegetation[to_y, to_x]
            plant[to_y, to_x], vegetation[to_y, to_x] = plant[y, x], 0
    return lost


def seed_plants(world: World, tick: int) -> None:
    settings, land = world.settings, world.land
    if settings.plants and world.rulebook.plants["spread"].any():
        stream = new_stream(settings.seed, "seeding", settings.link, tick)
        lost = _seed(world.terrain_map, land.plant, land.vegetation, world.rulebook.plants, stream)
        world.energy.flows[DECAYED] += lost
