"""The turn that a creature is about to play, played on a copy. This never changes the run."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from engine import skeleton
from engine.core.errors import InputError
from engine.core.jit.kernels import Array
from engine.core.plugins.naming import ia_name
from engine.core.texts.message import Message, message
from engine.neonoe.minds.teams import Team, Teams
from engine.neonoe.scenario.fields import field_label
from engine.neonoe.scenario.species import species_label
from engine.neonoe.senses.camouflage import by_sight
from engine.neonoe.senses.perception import own_rows, perceive
from engine.neonoe.state.world import State, World
from engine.port import layout
from engine.port.fields import UNIT
from engine.port.traces import Sketch
from engine.sandbox.explanation import Tree
from engine.sandbox.replayer import TeamCopy
from engine.skeleton.batch import Batch
from engine.skeleton.services import UNMETERED, meter

Marks = dict[str, list[int]]  # lines, by file
_HELPERS = "bestFood nearestFood nearestThreat nearestPrey nearestRival nearestMate"


class Whereabouts(NamedTuple):
    world: World
    rows: Array  # its one row
    team: Team


def find(state: State, teams: Teams, creature: int) -> Whereabouts | None:
    for world in state.worlds:
        if len(rows := world.rows_of([creature])):
            return Whereabouts(world, rows, teams.all[world.creatures["team"][rows[0]]])
    return None


def _living(state: State, teams: Teams, creature: int) -> Whereabouts:
    if not (found := find(state, teams, creature)):
        raise InputError(message("explain.absent", id=str(creature), tick=state.tick))
    return found


def world_of(state: State, creature: int) -> int:
    return next((n for n, world in enumerate(state.worlds) if len(world.rows_of([creature]))), 0)


def why_not(team: Team) -> Message | None:
    """Returns why a team's code cannot be looked into, or None if it can."""
    if team.driver:
        return message("explain.remote")
    if team.ia.plugin.is_data:
        return message("explain.data", ia=ia_name(team.ia.label, [team.ia.plugin]))
    return None if team.mind else message("inspector.disabled")


def _copy(state: State, teams: Teams, team: Team, only: int | None = None) -> TeamCopy:
    """With ``only``, that creature's memory and no percepts."""
    if reason := why_not(team):
        raise InputError(reason)
    response = teams.snapshot(team, [only] if only else state.members(team.number))
    if not (response and response.answer):
        raise InputError(message("explain.no_copy"))
    members = [] if only else [(world, world.rows_in(team.number)) for world in state.worlds]
    percepts = [
        perceive(world, group, state.tick)
        for world, rows in members
        if len(rows)
        for group in by_sight(world, rows)
    ]
    seed = teams.setup_for(team, team.ia.plugin).seed
    return TeamCopy(team.ia.plugin, seed, response.answer, percepts, response.remarks.faults)


def copy_for(state: State, teams: Teams, creature: int) -> TeamCopy:
    """Returns a copy of a creature's team, on which its coming turn can be played."""
    team = _living(state, teams, creature).team
    if state.worlds[0].match.over:
        raise InputError(message("explain.match_over"))
    return _copy(state, teams, team)


def memory_of(state: State, teams: Teams, creature: int) -> tuple[Tree, Message | None]:
    """Returns what a creature remembers, and a word on what could not be copied."""
    world, rows, team = _living(state, teams, creature)
    copy = _copy(state, teams, team, creature)
    tree = teams.replayers.memory(copy, own_rows(world, rows).tobytes())
    return tree, next((fault.cause for fault in copy.left_out), None)


def sketch_of(state: State, teams: Teams, team: Team, creature: int) -> Sketch:
    """Returns what a creature will draw in its coming turn. An IA that never names ``draw`` is
    spared the replay."""
    if any(".draw" in source for source in team.ia.plugin.sources.values()):
        with suppress(InputError):
            return teams.replayers.replay(copy_for(state, teams, creature), creature).sketch
    return Sketch()


def first_to_reach(state: State, teams: Teams, marks: Marks) -> int | None:
    """The first creature whose coming turn runs one of those lines."""
    if state.worlds[0].match.over:
        return None
    for team in teams.all:
        is_marked = not marks.keys().isdisjoint(team.ia.plugin.sources)
        if not is_marked or why_not(team) or not state.members(team.number):
            continue
        if creature := teams.replayers.first_to_reach(_copy(state, teams, team), marks):
            return creature
    return None


def action_message(action: Sequence[int], fields: Sequence[str]) -> Message:
    """Words a row of actions, with the scent that it lays, which is among these ``fields``."""
    kind, _, a, b, c, scent, amount = action
    name = layout.ACTION_KINDS[kind].name if kind in layout.ACTION_KINDS else "unknown"
    plain = message(f"turn.{name}", a=str(a), b=str(b), c=str(c))
    if amount <= 0 or not 0 <= scent < len(fields):
        return plain
    laid = _rounded(amount / UNIT)
    return message("turn.laying", action=plain, amount=laid, scent=field_label(fields[scent]))


def _rounded(amount: float) -> float:
    """Keeps three digits of a faint smell, which is enough to be followed."""
    rounded = float(f"{amount:.3g}") if amount < 100 else round(amount)
    return rounded if rounded % 1 else int(rounded)


class Seen(NamedTuple):
    """What the API tells a creature."""

    own: Message
    others: dict[int, Message]  # by id, the nearest first
    answers: dict[str, Message]  # of the view's helpers that found something, by their names
    fields: dict[str, Message]  # what it senses of each, by name

    def lines(self, most_others: int) -> list[Message]:
        lines = list(self.fields.values())
        lines += [message("seen.answer", name=name, what=it) for name, it in self.answers.items()]
        lines += [message("trace.saw", what=it) for it in self.others.values()][:most_others]
        if (more := len(self.others) - most_others) > 0:
            lines.append(message("explain.more", count=more))
        return lines


def seen_by(state: State, teams: Teams, creature: int) -> Seen:
    world, rows, _ = _living(state, teams, creature)
    seen = perceive(world, rows, state.tick)
    rules, own = skeleton.Rules(seen.world), layout.OWN.unpack(seen.own)
    view = skeleton.World(Batch(seen, rules), own, 0)
    me = skeleton.BestioleFacade(rules, own)
    meter.left = UNMETERED  # the helpers charge their work, as they would to an IA
    found = {name: getattr(view, name)() for name in _HELPERS.split()}
    here = view.getGroundAt(own[layout.VISION], own[layout.VISION])
    assert here
    return Seen(
        message("seen.own", power=me.getPower(), ground=_thing(here)),
        {b.getBestioleID(): _thing(b) for b in sorted(view.getBestioles(), key=me.distanceTo)},
        {name: _thing(thing) for name, thing in found.items() if thing},
        {name: _sensed(view, name) for name in world.settings.fields},
    )


def _sensed(view: skeleton.World, field: str) -> Message:
    here, most = (_rounded(view.sense(f"{sense}.{field}")) for sense in ("smell", "smell_nearby"))
    return message("seen.field", field=field_label(field), here=here, most=most)


def _thing(thing: skeleton.Bestiole | skeleton.Ground) -> Message:
    place = f"({thing.getPosX()}, {thing.getPosY()})"
    if isinstance(thing, skeleton.Ground):
        plants, corpse = thing.getVegetationFoodSize(), thing.getNonNaturalFoodSize()
        key = "seen.ground_with_corpse" if corpse else "seen.ground"
        return message(key, place=place, vegetation=plants, corpse=corpse)
    species = species_label(thing.getSpeciesName())
    number = str(thing.getBestioleID())
    return message("seen.creature", species=species, id=number, place=place, power=thing.getPower())
