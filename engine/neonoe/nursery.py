"""Bringing creatures to life: founders from a scenario, and children."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import msgspec
import numpy as np

from engine.chance import integers, new_stream
from engine.jit import Array
from engine.journal import Event
from engine.message import Message, message
from engine.neonoe.kernels.records import CREATURE
from engine.neonoe.scenario import CreatureGroup
from engine.neonoe.teams import Team
from engine.neonoe.world import World
from engine.port import messages
from engine.port.layout import COVER, SPECIES_NAMES
from engine.port.messages import Birth, Newborn
from engine.sandbox.plugins import Plugin

if TYPE_CHECKING:
    from engine.neonoe.universe import Universe

FAMILY_MUTATIONS = 12
_CHARTED_LIMIT = 1e30  # fits a float32


class MutationRecord(msgspec.Struct, frozen=True, array_like=True, gc=False):
    tick: int
    creature: int
    feature: bool  # of vision or movement, and not of an IA's variable
    description: str
    index: int | None
    before: int | float
    after: int | float

    def subject(self, description: str | None = None) -> Message | str:
        if self.feature:
            return message(f"trait.{self.description}")
        return (description or self.description) + (
            "" if self.index is None else f" [{self.index}]"
        )


class Origin(NamedTuple):
    """The group that a founder came from, and its rank among those of its likeness."""

    group: CreatureGroup
    rank: int | None = None


def likeness(group: CreatureGroup) -> tuple[object, ...]:
    return group.species, group.count, group.at


def found(
    universe: "Universe", world: World, groups: Sequence[tuple[int, CreatureGroup, Plugin]]
) -> list[int]:
    """Create each manager's group. Returns the new ids."""
    teams = universe.teams.enlist((manager, plugin) for manager, _, plugin in groups)
    blocks, births = [world.creatures], []
    first, first_id = len(world.creatures), universe.next_id
    alike: Counter[object] = Counter()
    for (manager, group, _), team in zip(groups, teams, strict=True):
        # A stream of its own: editing one group must not scatter the others anew.
        kind = manager, *likeness(group)
        later = universe.next_id if universe.tick else 0
        stream = new_stream(world.settings.seed, "founders", kind, alike[kind], later)
        blocks.append(_founders(world, group, team, universe.next_id, stream))
        if universe.tick == 0:  # a group added by an edit only gets its rank once it is written
            origin = Origin(group, None if first else alike[kind])
            universe.origins.update(dict.fromkeys(blocks[-1]["id"].tolist(), origin))
        alike[kind] += 1
        universe.next_id += group.count
        births += [Birth(b"", config=group.config, memory=group.memory)] * group.count
    world.set_creatures(np.concatenate(blocks, dtype=CREATURE))
    ids = list(range(first_id, universe.next_id))
    awaken(universe, world, world.rows_of(ids), births)
    return ids


def _founders(
    world: World, group: CreatureGroup, team: Team, first_id: int, stream: Array
) -> Array:
    code, count, rules = SPECIES_NAMES.index(group.species), group.count, world.settings.rules
    species = world.settings.species.in_order()[code]
    rows = np.zeros(count, CREATURE)
    rows["id"] = np.arange(first_id, first_id + count)
    rows["manager"], rows["team"], rows["species"] = team.manager, team.number, code
    rows["x"], rows["y"] = group.at or (integers(stream, 0, n - 1, count) for n in world.size)
    for axis, size in zip("xy", world.size, strict=True):  # a later match may have a smaller map
        rows[axis] = np.minimum(rows[axis], size - 1)
    drawn = integers(stream, (species.birth_power + 1) // 2, species.birth_power, count)
    rows["power"] = group.power or np.minimum(drawn, rules.max_power)
    rows["body"], rows["age"] = species.body, group.age
    if group.mixed_ages:
        lifespan = int(world.rulebook.species[code]["lifespan"])
        rows["age"] = integers(stream, 0, lifespan // 2 or 2 * species.maturity, count)
    for trait in ("vision", "movement"):
        usual = min(getattr(species, trait), getattr(rules, f"max_{trait}"))
        rows[trait] = usual if getattr(group, trait) is None else getattr(group, trait)
    return rows


def bear_children(universe: "Universe", world: World) -> None:
    parents = world.breed(universe.next_id)
    if not len(parents):
        return
    universe.next_id += len(parents)
    creatures = world.creatures
    rows = np.arange(len(creatures) - len(parents), len(creatures))
    couples, teams = creatures["id"][parents].tolist(), creatures["team"][parents].tolist()
    origins = [
        Birth(b"", (first, second) if first != second and team == other_team else (first,))
        for (first, second), (team, other_team) in zip(couples, teams, strict=True)
    ]
    newborns = awaken(universe, world, rows, origins)
    before = world.mutate_children().tolist()
    after = creatures[["id", "vision", "movement"]][rows[0] :].tolist()
    for couple, (team, _), newborn, old, (child, *new) in zip(
        couples, teams, newborns, before, after, strict=True
    ):
        own = [
            MutationRecord(universe.tick, child, True, trait, None, was, now)
            for trait, was, now in zip(("vision", "movement"), old, new, strict=True)
            if was != now
        ]
        if newborn and newborn.mutation:
            change = msgspec.structs.astuple(newborn.mutation)
            own.append(MutationRecord(universe.tick, child, False, *change))
        _record_mutations(universe, child, couple, own, universe.teams.all[team])
        universe.pedigree.add(child, couple, universe.tick, own)
    universe.pedigree.prune(universe)


def _record_mutations(
    universe: "Universe", child: int, parents: list[int], own: list[MutationRecord], team: Team
) -> None:
    first, second = (universe.mutations.get(parent, ()) for parent in parents)
    if first is not second:
        merged = {(record.creature, record.feature): record for record in first + second}
        first = tuple(merged[key] for key in sorted(merged))
    if first or own:
        universe.mutations[child] = (first + tuple(own))[-FAMILY_MUTATIONS:]
    for record in own:
        text = message(
            "log.mutation", what=record.subject(), before=record.before, after=record.after
        )
        universe.journal.add(Event(universe.tick, "mutation", team.label, text, child))


def awaken_anew(universe: "Universe", team: Team) -> None:
    """Give all of a team's creatures an IA with no memory."""
    for world in universe.worlds:
        if len(rows := np.flatnonzero(world.creatures["team"] == team.number)):
            awaken(universe, world, rows, [Birth(b"")] * len(rows))


def awaken(
    universe: "Universe", world: World, rows: Array, origins: list[Birth]
) -> list[Newborn | None]:
    """Give these rows their IA instances, and take over the traits that those force."""
    creatures, settings = world.creatures, world.settings
    places: dict[Team, list[int]] = {}
    for place, number in enumerate(creatures["team"][rows].tolist()):
        places.setdefault(universe.teams.all[number], []).append(place)
    own = world.own_rows(rows)
    if universe.tick == 0:  # painting needs no new start as long as founders know no terrain
        own[:, COVER] = 0
    replies = universe.teams.exchange(
        (
            team,
            messages.Births(
                world.rulebook.info,
                [msgspec.structs.replace(origins[p], own=own[p].tobytes()) for p in its_places],
                settings.mutation.ia_rate / 100,
                settings.mutation.ia_step / 100,
                team.take_deaths(),
            ),
        )
        for team, its_places in places.items()
    )
    newborns: list[Newborn | None] = [None] * len(rows)
    creatures["variables"][rows] = np.nan
    for team, reply in replies.items():
        if len(reply.newborns) != len(places[team]):
            universe.teams.reject_reply(team)
            continue
        its_rows = rows[places[team]]
        traits = np.array([msgspec.structs.astuple(newborn)[:4] for newborn in reply.newborns])
        creatures["vision"][its_rows] = np.minimum(traits[:, 0], settings.rules.max_vision)
        creatures["movement"][its_rows] = np.minimum(traits[:, 1], settings.rules.max_movement)
        creatures["vision_frozen"][its_rows] = traits[:, 2]
        creatures["movement_frozen"][its_rows] = traits[:, 3]
        if not team.driver:
            values = np.array([team.ia.charted(newborn.variables) for newborn in reply.newborns])
            creatures["variables"][its_rows] = values.clip(-_CHARTED_LIMIT, _CHARTED_LIMIT)
        for place, newborn in zip(places[team], reply.newborns, strict=True):
            newborns[place] = newborn
    return newborns
