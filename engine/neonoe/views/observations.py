"""What creatures see, as rows of numbers for a learning program. It is what an IA could know."""

from collections.abc import Sequence
from typing import Final, NamedTuple

import numpy as np

from engine.core.jit.kernels import Array, Record, kernel_in_place
from engine.neonoe.formulas import are_kin, as_felt_by
from engine.neonoe.rules.actions import ActionContext, check_action, context_of
from engine.neonoe.senses.camouflage import by_sight
from engine.neonoe.senses.neighbours import can_reach, is_mate, is_prey, is_threat
from engine.neonoe.senses.scene import Scene, scene_for
from engine.neonoe.senses.sensing import (
    SENSE_CODES,
    read_sense,
    room_to_search,
    search,
    situation_of,
)
from engine.neonoe.state.world import World
from engine.neonoe.tables.creatures import INFECTED
from engine.port import layout
from engine.port.bodies import birth_power_of, is_hunter, plant_gain
from engine.port.diets import NOT_EATEN, plant_kind
from engine.port.fields import UNIT
from engine.port.senses import SENSES, number_of_field, split_sense
from engine.port.situation import NEIGHBOUR_SEARCH, NOTHING, PREY_SEARCH
from engine.port.steps import check_step

# Trained policies depend on these orders.
CHANNELS: Final = (
    "seen", "blocking", "move_cost", "cover", "vegetation", "corpse", "kin", "mates",
    "herbivores", "carnivores", "omnivores", "prey", "threats", "infected",
)  # fmt: skip
FEATURES: Final = (
    "alive", "power", "age", "ready", "infected", "refused", "x", "y", "vision", "movement",
    "herbivore", "carnivore", "omnivore",
)  # fmt: skip
# The kinds of the actions that come before the moves.
STILL_ACTIONS: Final = (layout.REST, layout.EAT, layout.ATTACK)

_DEPTH, _OWN, _FIRST_MOVE = len(CHANNELS), len(FEATURES), len(STILL_ACTIONS)
_SEEN, _BLOCKING, _MOVE_COST, _COVER, _VEGETATION, _CORPSE, _KIN, _MATES, _BY_DIET = range(9)
_PREY, _THREATS, _ILL = range(_DEPTH - 3, _DEPTH)
_OWN_DIET = FEATURES.index("herbivore")
_SENSE = np.dtype([("code", "i8"), ("search", "i8"), ("high", "f8"), ("field", "i8")])
_USUAL_AMOUNT: Final = 100  # of a field, which reads 1


class Outlook(NamedTuple):
    """What a learning program has asked to be shown, and to be able to do."""

    radius: int
    moves: Array
    senses: Sequence[str] = ()
    fields: Sequence[str] = ()  # each has a channel, after CHANNELS
    gift: int = 0  # the power that it may give, by an action that comes after the moves


class Observations(NamedTuple):
    """What a learning program is given, by creature."""

    values: Array  # float32: the view by row, column and channel; the features; the chosen senses
    masks: Array  # int8: 1 for each action that it has no reason to think will be refused
    targets: Array  # the id of the one that it would attack; 0 for nobody
    receivers: Array  # and of the one that it would give to


def moves_within(radius: int) -> Array:
    """Returns each move's dx and dy, row by row."""
    span = range(-radius, radius + 1)
    return np.array([(dx, dy) for dy in span for dx in span if dx or dy], np.int64).reshape(-1, 2)


@kernel_in_place
def _note_other(cell: Array, scene: Scene, me: Record, other: Record, diets: Array) -> None:
    cell[_ILL] += scene.creatures[other.row].health == INFECTED
    if are_kin(me, other):
        cell[_KIN] += 1
    else:
        cell[_BY_DIET + diets[other.group]] += 1
    if can_reach(scene, me, other):
        cell[_MATES] += is_mate(scene, me, other)
        cell[_PREY] += is_prey(scene, me, other)
        cell[_THREATS] += is_threat(scene, me, other)


@kernel_in_place
def _note_view(
    view: Array, scene: Scene, me: Record, radius: int, fields: Array, diets: Array
) -> None:
    land, index, depth = scene.land, scene.by_cell, _DEPTH + len(fields)
    reach, side = min(radius, me.vision), 2 * radius + 1
    creature, species = scene.creatures[me.row], scene.species[me.species]
    unit = 1 / birth_power_of(creature, species)
    for y in range(max(0, me.y - reach), min(land.height, me.y + reach + 1)):
        for x in range(max(0, me.x - reach), min(land.width, me.x + reach + 1)):
            at = ((y - me.y + radius) * side + x - me.x + radius) * depth
            cell, ground = view[at : at + depth], land.terrains[land.terrain[y, x]]
            cell[_SEEN], cell[_BLOCKING] = 1, species.barriers >> land.terrain[y, x] & 1
            cell[_MOVE_COST], cell[_COVER] = ground.move_cost - 1, ground.defence_bonus * 0.01
            kind = plant_kind(land.terrain[y, x], scene.layers.plant[y, x], len(land.terrains))
            if not species.eats_plants or plant_gain(creature, species, kind) != NOT_EATEN:
                cell[_VEGETATION] = scene.layers.vegetation[y, x] * unit
            cell[_CORPSE] = scene.layers.corpse[y, x] * unit
            for rank in range(len(fields)):
                if fields[rank] != NOTHING:
                    held = scene.layers.fields[fields[rank], y, x]
                    cell[_DEPTH + rank] = held / (UNIT * _USUAL_AMOUNT)
            number = y * land.width + x
            for body in range(index.first_body[number], index.first_body[number + 1]):
                if index.bodies[body].row != me.row:
                    _note_other(cell, scene, me, index.bodies[body], diets)


@kernel_in_place
def _note_features(out: Array, scene: Scene, me: Record, diets: Array) -> None:
    """Writes them in the order of FEATURES."""
    creature, land = scene.creatures[me.row], scene.land
    out[0] = 1
    out[1] = creature.power / birth_power_of(creature, scene.species[me.species])
    out[2] = creature.age / 1000
    out[3], out[4], out[5] = me.is_ready, creature.health == INFECTED, creature.refusal != 0
    out[6], out[7] = me.x / max(1, land.width - 1), me.y / max(1, land.height - 1)
    out[8], out[9] = creature.vision / 10, creature.movement / 10
    out[_OWN_DIET + diets[me.group]] = 1


@kernel_in_place
def _note_senses(out: Array, scene: Scene, row: int, senses: Array, found: Record) -> None:
    found.searches = 0
    for number in range(len(senses)):
        sense = senses[number]
        search(sense.search, scene, row, found)
        found.field = sense.field
        value = read_sense(sense.code, situation_of(scene, row, found, 0))
        out[number] = max(0.0, value / sense.high)


@kernel_in_place
def _weakest_rival_here(scene: Scene, me: Record) -> int:
    """Returns the id of the weakest of another manager on its cell, or 0."""
    index, cell = scene.by_cell, me.y * scene.land.width + me.x
    target, weakest = 0, 2**62
    for body in range(index.first_body[cell], index.first_body[cell + 1]):
        other = index.bodies[body]
        if other.manager != me.manager and other.defence < weakest:
            target, weakest = scene.creatures[other.row].id, other.defence
    return target


@kernel_in_place
def _target_of(scene: Scene, me: Record, found: Record) -> int:
    """Returns the id of the one that it would attack, or 0. A hunter pounces on its prey."""
    if not is_hunter(scene.creatures[me.row], scene.species[me.species]):
        return _weakest_rival_here(scene, me)
    search(PREY_SEARCH, scene, me.row, found)
    if found.prey == NOTHING:
        return 0
    return int(scene.creatures[scene.by_cell.bodies[found.prey].row].id)


@kernel_in_place
def _receiver_of(scene: Scene, stage: ActionContext, row: int, gift: int, found: Record) -> int:
    """Returns the id of its neighbour if it could give it that much, or else 0."""
    search(NEIGHBOUR_SEARCH, scene, row, found)
    if found.neighbour == NOTHING:
        return 0
    other = scene.creatures[scene.by_cell.bodies[found.neighbour].row].id
    verdict = check_action(layout.GIVE, stage, scene.creatures[row], other, gift, 0)[0]
    return int(other) if verdict == layout.ACCEPTED else 0


@kernel_in_place
def _allow(mask: Array, stage: ActionContext, creature: Record, target: int, moves: Array) -> None:
    for number in range(_FIRST_MOVE):
        verdict = check_action(STILL_ACTIONS[number], stage, creature, target, 0, 0)[0]
        mask[number] = verdict == layout.ACCEPTED
    land = as_felt_by(stage.land, creature, stage.species[creature.species])
    for number in range(len(moves)):
        verdict = check_step(land, creature, moves[number, 0], moves[number, 1], 1)[0]
        mask[_FIRST_MOVE + number] = verdict == layout.ACCEPTED


@kernel_in_place
def _observe(
    scene: Scene,
    stage: ActionContext,
    members: Array,
    radius: int,
    moves: Array,
    senses: Array,
    fields: Array,
    gift: int,
    diets: Array,
    room: Array,
    out: Observations,
) -> None:
    features = (2 * radius + 1) ** 2 * (_DEPTH + len(fields))
    for number in range(len(members)):
        row, values = members[number], out.values[number]
        out.masks[number, 0] = True
        if row >= 0:
            me = scene.by_cell.bodies[scene.by_cell.body_of[row]]
            _note_view(values, scene, me, radius, fields, diets)
            _note_features(values[features:], scene, me, diets)
            _note_senses(values[features + _OWN :], scene, row, senses, room[0])
            out.targets[number] = _target_of(scene, me, room[0])
            _allow(out.masks[number], stage, scene.creatures[row], out.targets[number], moves)
            if gift:
                out.receivers[number] = _receiver_of(scene, stage, row, gift, room[0])
                out.masks[number, -1] = out.receivers[number] != 0


def observe(world: World, members: Array, tick: int, outlook: Outlook) -> Observations:
    """Returns what these rows see. -1 is nobody, who sees nothing and may rest."""
    (radius, moves, senses, fields, gift), info = outlook, world.rulebook.info
    count, size = len(members), (2 * radius + 1) ** 2 * (_DEPTH + len(fields)) + _OWN + len(senses)
    out = Observations(
        np.zeros((count, size), np.float32),
        np.zeros((count, _FIRST_MOVE + len(moves) + bool(gift)), np.int8),
        np.zeros(count, np.int64),
        np.zeros(count, np.int64),
    )
    chosen = np.array(
        [
            (SENSE_CODES[name], SENSES[name].search, SENSES[name].high, number_of_field(of, info))
            for name, of in map(split_sense, senses)
        ],
        _SENSE,
    )
    asked = radius, moves, chosen, np.array([number_of_field(n, info) for n in fields], np.int64)
    stage, diets = context_of(world), world.rulebook.diets
    groups = by_sight(world, members[members >= 0])
    for group in groups:
        seers = members if len(groups) == 1 else np.where(np.isin(members, group), members, -1)
        scene = scene_for(world, group, tick)
        _observe(scene, stage, seers, *asked, gift, diets, room_to_search(), out)
    return out
