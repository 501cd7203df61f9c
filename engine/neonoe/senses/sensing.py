"""Reading the table of senses in kernels. A search is only made once a sense needs it."""

import numpy as np

from engine.core.jit.kernels import Array, Record, kernel_in_place, kernel_inlined
from engine.core.jit.prefetch import prefetch
from engine.core.jit.switches import switch
from engine.neonoe.formulas import as_felt_by, as_walked_by
from engine.neonoe.senses.food import find_food
from engine.neonoe.senses.nearest_other import find_neighbour, size_up_neighbour
from engine.neonoe.senses.neighbours import ANY_SPECIES, scan_neighbours
from engine.neonoe.senses.scene import Scene
from engine.neonoe.tables.creatures import BUSY_BYTES
from engine.neonoe.tables.limits import MAX_SPECIES
from engine.port.layout import DIET_COUNT
from engine.port.senses import SENSES
from engine.port.situation import (
    BODY_SEARCH,
    FAMILY_SEARCH,
    FOOD_SEARCH,
    NEIGHBOUR_SEARCH,
    NOTHING,
    PREY_SEARCH,
    THREAT_SEARCH,
    USUAL_AMOUNT,
    Situation,
)

# What one creature has found this turn, as ``engine.port.situation`` describes it.
_FOUND = np.dtype(
    [("searches", "i8")]  # those already made
    + [("target", "i8")]  # the one species that counts as prey or as a threat, or ANY_SPECIES
    + [(name, "i8") for name in ("field", "away_from", "amount")]
    + [(name, "i8") for name in "nearest_food best_food threat prey mate kin kin_count".split()]
    + [("neighbour", "i8"), ("size", "f8"), ("likeness", "f8")]
    + [("relatedness", "f8"), ("sex", "i8"), ("fullness", "f8")]
    # By a body's group.
    + [(name, "i8", (MAX_SPECIES + DIET_COUNT,)) for name in ("nearest_prey", "in_sight")]
)

SENSE_CODES = {name: code for code, name in enumerate(SENSES)}
read_sense = switch([sense.read for sense in SENSES.values()])  # (code, situation)
NAMED_SENSES = [name for name, sense in SENSES.items() if sense.meets]
# (place among NAMED_SENSES, situation, the name's number)
meets_name = switch([sense.meets for sense in SENSES.values() if sense.meets])


def room_to_search() -> Array:
    """Returns an array of one record for the searches to fill, which serves each turn in turn."""
    room = np.zeros(1, _FOUND)
    room["target"], room["field"], room["away_from"] = ANY_SPECIES, NOTHING, NOTHING
    room["amount"] = USUAL_AMOUNT
    return room


@kernel_in_place
def prefetch_turn(scene: Scene, row: int) -> None:
    """Starts fetching from memory what a coming turn will read."""
    prefetch(scene.creatures, row, BUSY_BYTES)
    prefetch(scene.by_cell.bodies, scene.by_cell.body_of[row], 1)


@kernel_in_place
def aim_at(target: int, found: Record) -> None:
    """Keeps only that species for prey and for a threat, from the next search on."""
    if target != found.target:
        found.target = target
        found.searches &= ~(PREY_SEARCH | BODY_SEARCH | THREAT_SEARCH)


@kernel_in_place
def search(wanted: int, scene: Scene, row: int, found: Record) -> None:
    """Makes those of the wanted searches that ``found.searches`` does not hold yet."""
    me = scene.by_cell.bodies[scene.by_cell.body_of[row]]
    missing = wanted & ~found.searches
    if missing & PREY_SEARCH:
        missing |= BODY_SEARCH
    if missing & FOOD_SEARCH:
        species = scene.species[me.species]
        land = as_walked_by(scene.land, species)
        foods = find_food(scene.creatures[row], me.mirror, species, land, scene.layers, scene.piles)
        found.nearest_food, found.best_food = foods
    if missing & BODY_SEARCH:
        missing |= THREAT_SEARCH
    if missing & THREAT_SEARCH:
        scan_neighbours(scene, me, found, missing)
    if missing & FAMILY_SEARCH:
        missing |= NEIGHBOUR_SEARCH & ~found.searches
    if missing & NEIGHBOUR_SEARCH:
        find_neighbour(scene, me, found)
    if missing & FAMILY_SEARCH:
        size_up_neighbour(scene, me, found)
    found.searches |= missing


@kernel_inlined
def situation_of(scene: Scene, row: int, found: Record, purpose: int) -> Situation:
    """Returns what senses and behaviours are given for the creature of that row."""
    me = scene.creatures[row]
    species = scene.species[me.species]
    return Situation(
        me, species, as_felt_by(scene.land, me, species), scene.layers, found,
        scene.by_cell.bodies, scene.tick, scene.salt, scene.breeds, scene.is_domain, purpose,
    )  # fmt: skip


@kernel_inlined
def with_purpose(now: Situation, purpose: int) -> Situation:
    """Returns the same situation for another chance. That is cheaper than making it again."""
    return Situation(
        now.me, now.species, now.land, now.layers, now.found,
        now.bodies, now.tick, now.salt, now.breeds, now.is_domain, purpose,
    )  # fmt: skip
