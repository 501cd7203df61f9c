"""The nearest other creature in sight, of any kind, and how it compares."""

from engine.core.jit.kernels import Record, kernel_in_place
from engine.neonoe.senses.neighbours import can_reach
from engine.neonoe.senses.ranking import LAST, item_of, ranked_place
from engine.neonoe.senses.scene import Scene
from engine.port.kinds import acquainted, compared
from engine.port.sexes import NO_SEX
from engine.port.situation import NOTHING
from engine.port.steps import sight_bounds


@kernel_in_place
def find_neighbour(scene: Scene, me: Record, found: Record) -> None:
    """Of each cell it only looks at the first body, so a crowd costs no more than one."""
    index, width, nearest = scene.by_cell, scene.land.width, LAST
    left, top, right, bottom = sight_bounds(me, width, scene.land.height)
    for y in range(top, bottom):
        body, stop = index.first_body[y * width + left], index.first_body[y * width + right]
        while body < stop:
            other = index.bodies[body]
            if other.row == me.row:
                body += 1
                continue
            place = ranked_place(other.x - me.x, other.y - me.y, me.mirror, body)
            if place < nearest and can_reach(scene, me, other):
                nearest = place
            body = index.first_body[y * width + other.x + 1]
    found.neighbour, found.size, found.likeness = item_of(nearest), 0, 0
    if found.neighbour != NOTHING:
        own, its = scene.creatures[me.row], scene.creatures[index.bodies[found.neighbour].row]
        found.size, found.likeness = compared(own, its, scene.species)


@kernel_in_place
def size_up_neighbour(scene: Scene, me: Record, found: Record) -> None:
    """Notes the family, the sex and the hunger of the neighbour that has been found."""
    found.relatedness, found.sex, found.fullness = 0, NO_SEX, 0
    if found.neighbour != NOTHING:
        other = scene.creatures[scene.by_cell.bodies[found.neighbour].row]
        known = acquainted(scene.creatures[me.row], other, scene.species)
        found.relatedness, found.sex, found.fullness = known
