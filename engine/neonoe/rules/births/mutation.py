"""A child's vision and movement may differ from its parents', and every mutation is recorded."""

import numpy as np
from msgspec.structs import astuple

from engine.core.chance import below
from engine.core.jit.kernels import Array, kernel, kernel_in_place
from engine.core.plugins.library import Plugin
from engine.core.simulation.journal import Event
from engine.core.texts.message import Message, in_languages, message
from engine.neonoe.minds.teams import Team
from engine.neonoe.records.pedigree import MutationRecord
from engine.neonoe.state.world import State, World
from engine.neonoe.tables import FRACTION
from engine.port.messages import VariableChange

FAMILY_MUTATIONS = 12


@kernel_in_place
def _stepped(value: int, low: int, high: int, stream: Array) -> int:
    """One up or one down, staying within the bounds or heading for them."""
    if value < low or value > high:
        return value + (1 if value < low else -1)
    moved = value + 2 * below(stream, 2) - 1
    return moved if low <= moved <= high else value


@kernel
def _mutate_features(children: Array, world: Array, stream: Array) -> Array:
    """Returns each child's id, then its vision and movement before, then after."""
    rules, traits = world[0], np.empty((len(children), 5), np.int64)
    for index in range(len(children)):
        child = children[index]
        traits[index, 0], traits[index, 1], traits[index, 2] = (
            child.id,
            child.vision,
            child.movement,
        )
        if below(stream, FRACTION) >= rules.feature_rate:
            continue
        if below(stream, 2):
            if not child.vision_frozen:
                child.vision = _stepped(child.vision, rules.min_vision, rules.max_vision, stream)
        elif not child.movement_frozen:
            child.movement = _stepped(
                child.movement, rules.min_movement, rules.max_movement, stream
            )
    for index in range(len(children)):
        traits[index, 3], traits[index, 4] = children[index].vision, children[index].movement
    return traits


def mutate(
    world: World, children: Array, changes: list[VariableChange | None], tick: int
) -> list[list[MutationRecord]]:
    """Returns each child's own mutations, that of its IA's variables included."""
    found = []
    for change, (child, *traits) in zip(
        changes,
        _mutate_features(children, world.rulebook.world, world.stream).tolist(),
        strict=True,
    ):
        own = []
        if traits[:2] != traits[2:]:
            pairs = zip(("vision", "movement"), traits[:2], traits[2:], strict=True)
            own = [MutationRecord(tick, child, True, t, None, a, b) for t, a, b in pairs if a != b]
        if change:
            own.append(MutationRecord(tick, child, False, *astuple(change)))
        found.append(own)
    return found


def _subject(record: MutationRecord, plugin: Plugin) -> Message | str:
    """In each of its IA's languages."""
    if record.feature or not plugin.texts:
        return record.subject()
    names = plugin.translations(record.description)
    return in_languages({code: str(record.subject(name)) for code, name in names.items()})


def record_mutations(
    state: State, child: int, parents: list[int], own: list[MutationRecord], team: Team
) -> None:
    first, second = state.mutations.get(parents[0], ()), state.mutations.get(parents[1], ())
    if second and first is not second:
        both = {2 * record.creature + record.feature: record for record in first + second}
        first = tuple(map(both.__getitem__, sorted(both)))
    if first or own:
        state.mutations[child] = (first + tuple(own))[-FAMILY_MUTATIONS:]
    for record in own:
        what = _subject(record, team.ia.plugin)
        text = message("log.mutation", what=what, before=record.before, after=record.after)
        state.journal.add(Event(state.tick, "mutation", team.label, text, child))
