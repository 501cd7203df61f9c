"""A child's vision and movement may differ from its parents', and every mutation is recorded."""

import numpy as np
from msgspec.structs import astuple

from engine.core.chance import below
from engine.core.jit import Array, kernel
from engine.core.journal import Event
from engine.core.message import message
from engine.neonoe.minds.teams import Team
from engine.neonoe.pedigree import MutationRecord
from engine.neonoe.state import State, World
from engine.neonoe.tables import FRACTION
from engine.port.messages import VariableChange

FAMILY_MUTATIONS = 12


@kernel
def _stepped(value: int, low: int, high: int, stream: Array) -> int:
    """One up or one down, staying within the bounds or heading for them."""
    if value < low or value > high:
        return value + (1 if value < low else -1)
    moved = value + 2 * below(stream, 2) - 1
    return moved if low <= moved <= high else value


@kernel
def _mutate_features(children: Array, world: Array, stream: Array) -> Array:
    """Returns each child's vision and movement from before."""
    rules, before = world[0], np.empty((len(children), 2), np.int64)
    for index in range(len(children)):
        child = children[index]
        before[index, 0], before[index, 1] = child.vision, child.movement
        if below(stream, FRACTION) >= rules.feature_rate:
            continue
        if below(stream, 2):
            if not child.vision_frozen:
                child.vision = _stepped(child.vision, rules.min_vision, rules.max_vision, stream)
        elif not child.movement_frozen:
            child.movement = _stepped(
                child.movement, rules.min_movement, rules.max_movement, stream
            )
    return before


def mutate(
    world: World, children: Array, changes: list[VariableChange | None], tick: int
) -> list[list[MutationRecord]]:
    """Returns each child's own mutations, that of its IA's variables included."""
    before = _mutate_features(children, world.rulebook.world, world.stream).tolist()
    after, found = children[["id", "vision", "movement"]].tolist(), []
    for change, old, (child, *new) in zip(changes, before, after, strict=True):
        own = [
            MutationRecord(tick, child, True, trait, None, was, now)
            for trait, was, now in zip(("vision", "movement"), old, new, strict=True)
            if was != now
        ]
        if change:
            own.append(MutationRecord(tick, child, False, *astuple(change)))
        found.append(own)
    return found


def record_mutations(
    state: State, child: int, parents: list[int], own: list[MutationRecord], team: Team
) -> None:
    first, second = (state.mutations.get(parent, ()) for parent in parents)
    if first is not second:
        merged = {(record.creature, record.feature): record for record in first + second}
        first = tuple(merged[key] for key in sorted(merged))
    if first or own:
        state.mutations[child] = (first + tuple(own))[-FAMILY_MUTATIONS:]
    for record in own:
        text = message(
            "log.mutation", what=record.subject(), before=record.before, after=record.after
        )
        state.journal.add(Event(state.tick, "mutation", team.label, text, child))
