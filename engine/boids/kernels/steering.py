"""What each boid sees, and the forces that this puts on it."""

from typing import NamedTuple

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
from engine.boids.kernels.walls import avoidance
from engine.core.chance import scramble
from engine.core.jit import Array, Record, kernel
from engine.plane.kernels.grid import Grid, new_runs, runs_around, sort_into_grid

_SAME_SPOT = 1e-18  # a squared distance


class Seen(NamedTuple):
    """Room for one boid's neighbours, and for its forces."""

    runs: Array
    rows: Array
    dx: Array
    dy: Array
    forces: Array


@kernel
def _new_seen(plane: Plane, count: int) -> Seen:
    rows = np.empty(count, np.int64)
    return Seen(new_runs(plane.cells), rows, np.empty(count), np.empty(count), np.zeros((5, 2)))


@kernel
def _look(
    plane: Plane, grid: Grid, row: int, boid: Record, reach: float, cone: float, seen: Seen
) -> tuple[int, float]:
    """List those in view. Returns their number, and the least squared distance met on the way."""
    x, y, vx, vy = boid.x, boid.y, boid.vx, boid.vy
    width, height, edge = plane.width, plane.height, cone * (vx * vx + vy * vy)
    half_x, half_y = width / 2, height / 2
    # The compiler makes one loop for each case, and most boids take a short one.
    crosses = plane.cells.wraps and min(x, y, width - x, height - y) <= reach
    count, least = 0, np.inf
    for run in range(runs_around(plane.cells, grid.starts, x, y, reach, seen.runs)):
        for place in range(np.uint64(seen.runs[run, 0]), np.uint64(seen.runs[run, 1])):
            dx, dy, other = grid.x[place] - x, grid.y[place] - y, grid.order[place]
            if crosses:
                dx += (width if dx < -half_x else 0.0) - (width if dx > half_x else 0.0)
                dy += (height if dy < -half_y else 0.0) - (height if dy > half_y else 0.0)
            squared, ahead = dx * dx + dy * dy if other != row else np.inf, dx * vx + dy * vy
            least = min(least, squared)
            # Always written, and only kept by counting it: a branch here would cost far more.
            slot = np.uint64(count)
            seen.rows[slot], seen.dx[slot], seen.dy[slot] = other, dx, dy
            count += (squared < reach * reach) & (ahead * abs(ahead) >= edge * squared)
    return count, least


@kernel
def _away(dx: float, dy: float, reach: float, own: int, other: int) -> tuple[float, float]:
    """From 1 when touching to 0 at full reach. Two on one spot part along a line of their own."""
    squared, strength = dx * dx + dy * dy, 0.0
    if squared < _SAME_SPOT:
        pair, sense = np.uint64(min(own, other) * 1_000_003 + max(own, other)), np.sign(own - other)
        dx, dy = sense * (scramble(pair) - 0.5), sense * (scramble(~pair) - 0.5)
        strength = 1 / max(1e-9, np.sqrt(dx * dx + dy * dy))
    else:
        strength = 1 / np.sqrt(squared) - 1 / reach
    return -dx * strength, -dy * strength


@kernel
def _weigh(boids: Array, boid: Record, kind: Record, ratio: float, count: int, seen: Seen) -> bool:
    """Fill in the four forces that come from other boids. Returns whether it attacks."""
    to_part, to_join = kind.reach[SEPARATION], kind.reach[COHESION]
    to_follow, to_fight = kind.reach[ALIGNMENT], kind.reach[REPULSION]
    part_x = part_y = join_x = join_y = follow_x = follow_y = 0.0
    flee_x = flee_y = chase_x = chase_y = 0.0
    joined, followed, allies, rivals = 0, 0, 1, 0
    for index in range(np.uint64(count)):
        other, dx, dy = boids[np.uint64(seen.rows[index])], seen.dx[index], seen.dy[index]
        squared = dx * dx + dy * dy
        if other.species == boid.species:
            joins, follows = squared < to_join * to_join, squared < to_follow * to_follow
            join_x, join_y, joined = join_x + dx * joins, join_y + dy * joins, joined + joins
            follow_x, follow_y = follow_x + other.vx * follows, follow_y + other.vy * follows
            followed, allies = followed + follows, allies + (squared < to_fight * to_fight)
            if squared < to_part * to_part:
                x, y = _away(dx, dy, to_part, boid.id, other.id)
                part_x, part_y = part_x + x, part_y + y
        elif squared < to_fight * to_fight:
            x, y = _away(dx, dy, to_fight, boid.id, other.id)
            flee_x, flee_y, rivals = flee_x + x, flee_y + y, rivals + 1
            chase_x, chase_y = chase_x + dx, chase_y + dy
    attacks = rivals > 0 and allies >= ratio * rivals
    gap = np.sqrt(chase_x * chase_x + chase_y * chase_y)
    if attacks and gap > 0:
        flee_x, flee_y = chase_x / gap, chase_y / gap
    _set(seen.forces, kind, SEPARATION, part_x, part_y, 1.0)
    _set(seen.forces, kind, COHESION, join_x, join_y, joined * to_join)
    _set(seen.forces, kind, ALIGNMENT, follow_x, follow_y, followed * kind.max_speed)
    _set(seen.forces, kind, REPULSION, flee_x, flee_y, 1.0)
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
    squared = x * x + y * y
    scale = limit / np.sqrt(squared) if squared > limit * limit else 1.0
    return x * scale, y * scale


@kernel
def steer(plane: Plane, walls: Walls, species: Array, boids: Array) -> None:
    """Give each boid its acceleration, and the distance to its nearest neighbour."""
    grid, seen = sort_into_grid(plane.cells, boids), _new_seen(plane, len(boids))
    for row in grid.order:
        boid = boids[row]
        kind = species[boid.species]
        count, least = _look(plane, grid, row, boid, kind.sight, kind.cone, seen)
        boid.attacking = _weigh(boids, boid, kind, plane.attack_ratio, count, seen)
        _feel_walls(walls, boid, kind, seen.forces)
        fx = fy = 0.0
        for force in range(5):
            fx, fy = fx + seen.forces[force, 0], fy + seen.forces[force, 1]
        fx, fy = cut(fx, fy, kind.max_force)
        boid.ax, boid.ay = fx / kind.mass, fy / kind.mass
        reach = kind.sight
        while least > reach * reach and len(boids) > 1:
            reach = max(2 * reach, plane.cells.width, plane.cells.height)
            _, least = _look(plane, grid, row, boid, reach, kind.cone, seen)
        boid.nearest = np.sqrt(least) if len(boids) > 1 else 0.0


@kernel
def explain(plane: Plane, walls: Walls, species: Array, boids: Array, row: int) -> Seen:
    """One boid's neighbours and forces."""
    grid, seen = sort_into_grid(plane.cells, boids), _new_seen(plane, len(boids))
    boid = boids[row]
    kind = species[boid.species]
    count, _ = _look(plane, grid, row, boid, kind.sight, kind.cone, seen)
    _weigh(boids, boid, kind, plane.attack_ratio, count, seen)
    _feel_walls(walls, boid, kind, seen.forces)
    return Seen(seen.runs, seen.rows[:count], seen.dx[:count], seen.dy[:count], seen.forces)
