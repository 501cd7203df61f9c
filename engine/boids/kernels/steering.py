"""The forces on each boid."""

import numpy as np

from engine.boids.kernels.records import (
    ALIGNMENT,
    AVOIDANCE,
    COHESION,
    REPULSION,
    SEPARATION,
    Plane,
    Walls,
)
from engine.boids.kernels.sight import Nearby, gather, look, new_nearby
from engine.boids.kernels.walls import avoidance
from engine.core.chance import scramble
from engine.core.jit.kernels import Array, Record, kernel
from engine.core.jit.prefetch import coming, prefetch
from engine.plane.kernels.grid import Grid, patch_around, sort_into_grid

_SAME_SPOT = 1e-18  # a squared distance


@kernel
def _away(dx: float, dy: float, reach: float, own: Record, other: Record) -> tuple[float, float]:
    """From 1 when touching to 0 at full reach. Two on one spot part along a line of their own."""
    squared, strength = dx * dx + dy * dy, 0.0
    if squared < _SAME_SPOT:
        # Their speeds follow from the seed, and the ids alone would not.
        speeds = np.int64(1e9 * (abs(own.vx + other.vx) + abs(own.vy + other.vy)))
        pair = np.uint64(min(own.id, other.id) * 1_000_003 + max(own.id, other.id) + speeds)
        sense = np.sign(own.id - other.id)
        dx, dy = sense * (scramble(pair) - 0.5), sense * (scramble(~pair) - 0.5)
        strength = 1 / max(1e-9, np.sqrt(dx * dx + dy * dy))
    else:
        strength = 1 / np.sqrt(squared) - 1 / reach
    return -dx * strength, -dy * strength


@kernel
def _weigh(
    boids: Array, boid: Record, kinds: Array, ratio: float, count: int, near: Nearby, forces: Array
) -> bool:
    """Fill in the four forces that come from other boids. Returns whether it attacks."""
    kind, is_one_flock = kinds[boid.species], len(kinds) == 1  # which gets a shorter loop
    to_part, to_join = kind.reach[SEPARATION], kind.reach[COHESION]
    to_follow, to_fight = kind.reach[ALIGNMENT], kind.reach[REPULSION]
    part_x = part_y = join_x = join_y = follow_x = follow_y = 0.0
    flee_x = flee_y = chase_x = chase_y = 0.0
    joined, followed, allies, rivals, close = 0, 0, 1, 0, 0
    species = boid.species
    for rank in range(np.uint64(count)):
        index = near.seen[rank]
        other, dx, dy = boids[near.rows[index]], near.dx[index], near.dy[index]
        squared, vx, vy = near.squared[index], other.vx, other.vy
        is_ally = is_one_flock or other.species == species
        if is_ally & (squared < to_join * to_join):
            join_x, join_y, joined = join_x + dx, join_y + dy, joined + 1
        if is_ally & (squared < to_follow * to_follow):
            follow_x, follow_y, followed = follow_x + vx, follow_y + vy, followed + 1
        if not is_one_flock:
            allies += is_ally & (squared < to_fight * to_fight)
        near.close[np.uint64(close)] = index
        close += squared < (to_part * to_part if is_ally else to_fight * to_fight)
    for rank in range(np.uint64(close)):
        index = near.close[rank]
        other, dx, dy = boids[near.rows[index]], near.dx[index], near.dy[index]
        if other.species == species:
            x, y = _away(dx, dy, to_part, boid, other)
            part_x, part_y = part_x + x, part_y + y
        else:
            x, y = _away(dx, dy, to_fight, boid, other)
            flee_x, flee_y, rivals = flee_x + x, flee_y + y, rivals + 1
            chase_x, chase_y = chase_x + dx, chase_y + dy
    attacks = rivals > 0 and allies >= ratio * rivals
    gap = np.sqrt(chase_x * chase_x + chase_y * chase_y)
    if attacks and gap > 0:
        flee_x, flee_y = chase_x / gap, chase_y / gap
    _set(forces, kind, SEPARATION, part_x, part_y, 1.0)
    _set(forces, kind, COHESION, join_x, join_y, joined * to_join)
    _set(forces, kind, ALIGNMENT, follow_x, follow_y, followed * kind.max_speed)
    _set(forces, kind, REPULSION, flee_x, flee_y, 1.0)
    return attacks


@kernel
def _set(forces: Array, kind: Record, force: int, x: float, y: float, divisor: float) -> None:
    scale = kind.weight[force] / divisor if divisor > 1e-9 else 0.0
    forces[force, 0], forces[force, 1] = x * scale, y * scale


@kernel
def _feel_walls(walls: Walls, boid: Record, kind: Record, forces: Array) -> None:
    x, y = avoidance(walls, boid.x, boid.y, kind.reach[AVOIDANCE])
    _set(forces, kind, AVOIDANCE, x, y, 1.0)


@kernel
def cut(x: float, y: float, limit: float) -> tuple[float, float]:
    """Returns the vector, shortened to that length if it is longer."""
    squared = x * x + y * y
    scale = limit / np.sqrt(squared) if squared > limit * limit else 1.0
    return x * scale, y * scale


@kernel
def steer(
    plane: Plane, walls: Walls, species: Array, boids: Array, grid: Grid, first: int, end: int
) -> None:
    """Give each boid in a range of the grid's order its acceleration, and the distance to its
    nearest neighbour. It reads nothing that it writes, so ranges may be steered at once."""
    near, forces = new_nearby(plane, len(boids)), np.zeros((5, 2))
    gathered, total = (0, 0, 0, 0), 0
    # So many places further on are those who will soon come into sight.
    lead = int(len(boids) * (species[0].sight + 2 * plane.cells.height) / plane.height)
    for place in range(first, end):
        prefetch(boids, coming(grid.order, place + lead), boids.itemsize)
        row = grid.order[place]
        boid = boids[row]
        kind = species[boid.species]
        reach = kind.sight
        patch = patch_around(plane.cells, boid.x, boid.y, reach)
        if patch != gathered:
            gathered, total = patch, gather(grid, patch, near)
        count, least = look(plane, row, boid, reach, kind.cone, total, near)
        boid.attacking = _weigh(boids, boid, species, plane.attack_ratio, count, near, forces)
        _feel_walls(walls, boid, kind, forces)
        fx = fy = 0.0
        for force in range(5):
            fx, fy = fx + forces[force, 0], fy + forces[force, 1]
        fx, fy = cut(fx, fy, kind.max_force)
        boid.ax, boid.ay = fx / kind.mass, fy / kind.mass
        while least > reach * reach and len(boids) > 1:
            reach = max(2 * reach, plane.cells.width, plane.cells.height)
            gathered = patch_around(plane.cells, boid.x, boid.y, reach)
            total = gather(grid, gathered, near)
            _, least = look(plane, row, boid, reach, kind.cone, total, near)
        boid.nearest = np.sqrt(least) if len(boids) > 1 else 0.0


@kernel
def explain(
    plane: Plane, walls: Walls, species: Array, boids: Array, row: int
) -> tuple[Array, Array]:
    """Returns the offset to each boid that this one sees, and its forces."""
    near, forces = new_nearby(plane, len(boids)), np.zeros((5, 2))
    boid = boids[row]
    kind = species[boid.species]
    patch = patch_around(plane.cells, boid.x, boid.y, kind.sight)
    total = gather(sort_into_grid(plane.cells, boids), patch, near)
    count, _ = look(plane, row, boid, kind.sight, kind.cone, total, near)
    _weigh(boids, boid, species, plane.attack_ratio, count, near, forces)
    _feel_walls(walls, boid, kind, forces)
    offsets = np.empty((count, 2))
    for rank in range(count):
        offsets[rank, 0], offsets[rank, 1] = near.dx[near.seen[rank]], near.dy[near.seen[rank]]
    return offsets, forces
