"""The one scan of the creatures in sight, and what makes another a threat, a prey or a mate."""

import numpy as np

from engine.core.jit.kernels import Record, kernel_in_place
from engine.neonoe.formulas import are_kin, as_walked_by, can_interbreed
from engine.neonoe.senses.cell_index import SEEN
from engine.neonoe.senses.crowded_cells import CROWDED, first_to_beat
from engine.neonoe.senses.ranking import LAST, item_of, ranked_place
from engine.neonoe.senses.scene import Scene
from engine.neonoe.tables.limits import MAX_SUITORS
from engine.port.combat import beats
from engine.port.diets import is_dangerous, would_hunt
from engine.port.kinds import can_catch
from engine.port.layout import CARNIVORE, DIET_COUNT
from engine.port.lines import can_join
from engine.port.situation import BODY_SEARCH, NOTHING, PREY_SEARCH
from engine.port.steps import sight_bounds

ANY_SPECIES = -2  # as the target of a scan; NOTHING would be one that this world lacks
Nearest = tuple[int, int, int]  # ranked places: of a mate, a threat, and kin on another cell


@kernel_in_place
def is_hidden(scene: Scene, row: int) -> bool:
    return len(scene.sight) > 0 and scene.sight[row] != SEEN


@kernel_in_place
def _catches(scene: Scene, hunter: Record, prey: Record, would_win: bool) -> bool:
    """Tells whether a body whose diet is a trait takes another for prey."""
    own, creatures = scene.species[np.uint64(hunter.species)], scene.creatures
    if not (hunter.eats_meat and (would_win or own.hunts)):  # their rows need not be read
        return False
    return can_catch(creatures[hunter.row], own, creatures[prey.row], would_win)


@kernel_in_place
def is_threat(scene: Scene, me: Record, other: Record) -> bool:
    if not other.eats_meat:  # most do not, and then their species need not be read
        return False
    would_win = beats(other.attack, me.defence, scene.blur)
    if other.group != other.species:
        return _catches(scene, other, me, would_win) and not is_hidden(scene, other.row)
    its_species = scene.species[np.uint64(other.species)]
    return (not are_kin(me, other)) & is_dangerous(its_species, me.species, would_win)


@kernel_in_place
def is_prey(scene: Scene, me: Record, other: Record) -> bool:
    would_win = beats(me.attack, other.defence, scene.blur)
    if me.group != me.species:
        return _catches(scene, me, other, would_win) and not is_hidden(scene, other.row)
    own_species = scene.species[np.uint64(me.species)]
    return (not are_kin(me, other)) & would_hunt(own_species, other.species, would_win)


@kernel_in_place
def is_mate(scene: Scene, me: Record, other: Record) -> bool:
    """A mate is another of its kin that is ready to breed, and whose sex, kind and markers fit."""
    is_suitor = are_kin(me, other) & (other.is_ready != 0) & (other.row != me.row)
    species = scene.species[np.uint64(me.species)]
    if is_suitor and (
        scene.marker_gap >= 0 or species.has_clades or species.is_one_herd or species.has_sexes
    ):
        own, its = scene.creatures[me.row], scene.creatures[other.row]
        if species.is_sexual and own.manager != its.manager:
            return False
        return can_interbreed(own, its, species, scene.marker_gap)
    return bool(is_suitor)


@kernel_in_place
def can_reach(scene: Scene, me: Record, other: Record) -> bool:
    land = as_walked_by(scene.land, scene.species[me.species])
    return can_join(land, me.x, me.y, other.x, other.y)


@kernel_in_place
def _weigh(
    scene: Scene, me: Record, body: int, nearest: Nearest, found: Record, wants_prey: bool
) -> Nearest:
    """Returns the nearest once this body has been looked at too, and notes it if it is prey."""
    other = scene.by_cell.bodies[np.uint64(body)]
    dx, dy = other.x - me.x, other.y - me.y
    place = ranked_place(dx, dy, me.mirror, body)
    aimed = place if (found.target == ANY_SPECIES) | (found.target == other.species) else LAST
    mate, threat, kin = nearest
    nearest = (
        min(mate, place if is_mate(scene, me, other) else LAST),
        min(threat, aimed if is_threat(scene, me, other) else LAST),
        min(kin, place if are_kin(me, other) & ((dx != 0) | (dy != 0)) else LAST),
    )
    if wants_prey:
        group, prey = np.uint64(other.group), aimed if is_prey(scene, me, other) else LAST
        found.nearest_prey[group] = min(found.nearest_prey[group], prey)
    return nearest


@kernel_in_place
def _count(me: Record, other: Record, how_many: int, found: Record) -> None:
    found.in_sight[np.uint64(other.group)] += how_many
    found.kin_count += how_many if are_kin(me, other) else 0


@kernel_in_place
def _weigh_group(scene: Scene, me: Record, group: int, nearest: Nearest, found: Record) -> Nearest:
    """Weighs only those of a group on a crowded cell that a look at them all could choose."""
    bodies, crowds = scene.by_cell.bodies, scene.by_cell.crowds
    first = crowds[group].body
    suitor = crowds[group].next_ready if are_kin(me, bodies[first]) else NOTHING
    for _ in range(MAX_SUITORS):
        if suitor == NOTHING or is_mate(scene, me, bodies[crowds[suitor].body]):
            break
        suitor = crowds[suitor + 1].next_ready if suitor + 1 < crowds[group].end else NOTHING
    for body in (
        first,
        first if suitor == NOTHING else crowds[suitor].body,
        first_to_beat(crowds, group, me, scene.blur, True),
        first_to_beat(crowds, group, me, scene.blur, False),
    ):
        nearest = _weigh(scene, me, body, nearest, found, True)
    return nearest


@kernel_in_place
def _scan_cells(
    scene: Scene, me: Record, start: int, stop: int, nearest: Nearest, found: Record
) -> Nearest:
    """Goes over a run of bodies cell by cell, as one must among barriers and crowded cells."""
    index = scene.by_cell
    while start < stop:
        here = index.bodies[start]
        end = index.first_body[here.y * scene.land.width + here.x + 1]
        in_reach, is_crowded = can_reach(scene, me, here), end - start > CROWDED
        while start < end:
            if is_crowded:
                body, size = index.crowds[start].body, index.crowds[start].end - start
                if in_reach:
                    nearest = _weigh_group(scene, me, start, nearest, found)
            else:
                body, size = start, 1
                if in_reach:
                    nearest = _weigh(scene, me, body, nearest, found, True)
            _count(me, index.bodies[body], size, found)
            start += size
    return nearest


@kernel_in_place
def _choose_prey(scene: Scene, me: Record, found: Record) -> int:
    """Returns the nearest prey of the commonest group in sight, which spares one that has become
    rare. A creature that must fight for its prey takes plant eaters before the others."""
    chosen, best, must_fight = LAST, (0, 0), 1 - scene.species[me.species].hunts
    count = len(scene.species)
    for group in range(count + DIET_COUNT):
        if found.nearest_prey[group] == LAST:
            continue
        grazes = scene.species[group].eats_plants if group < count else group != count + CARNIVORE
        appeal = must_fight * int(grazes), found.in_sight[group]
        if appeal > best:
            chosen, best = found.nearest_prey[group], appeal
    return item_of(chosen)


@kernel_in_place
def scan_neighbours(scene: Scene, me: Record, found: Record, searches: int) -> None:
    """Makes these searches among the bodies in sight. It counts all of them, but only chooses among
    those that a straight move could reach.

    Most turns only ask for a threat, and then it passes over all who eat no meat.
    """
    index, land = scene.by_cell, scene.land
    wants_all, wants_prey = searches & BODY_SEARCH != 0, searches & PREY_SEARCH != 0
    if wants_prey:
        for group in range(len(scene.species) + DIET_COUNT):
            found.nearest_prey[group], found.in_sight[group] = LAST, 0
    found.kin_count = 0
    _count(me, me, -1, found)  # it is about to meet itself
    nearest = LAST, LAST, LAST
    left, top, right, bottom = sight_bounds(me, land.width, land.height)
    for y in range(top, bottom):
        start = index.first_body[np.uint64(y * land.width + left)]
        stop = index.first_body[np.uint64(y * land.width + right)]
        has_hunter = index.hunters_before[np.uint64(stop)] > index.hunters_before[np.uint64(start)]
        if not (wants_all or has_hunter):
            continue
        if scene.species[me.species].barriers or len(index.crowds):
            nearest = _scan_cells(scene, me, start, stop, nearest, found)
            continue
        for body in range(start, stop):
            other = index.bodies[np.uint64(body)]
            if wants_all or other.eats_meat:
                nearest = _weigh(scene, me, body, nearest, found, wants_prey)
                _count(me, other, 1, found)
    mate, threat, kin = nearest
    found.mate, found.threat, found.kin = item_of(mate), item_of(threat), item_of(kin)
    if wants_prey:
        found.prey = _choose_prey(scene, me, found)
    if len(scene.told_mates):
        row = scene.told_mates[me.row]
        found.mate = NOTHING if row == NOTHING else index.body_of[row]
