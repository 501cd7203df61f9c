"""The deeds that lead to where a tab stands.

They are worked out from the runs as they are, and not from the clicks that were made. So what was
tried and undone leaves no trace, and each step starts again from the lab's own world.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from msgspec.structs import replace

from engine.core.edits.events import MAX_VALUES, ScheduledEvent
from engine.core.errors import InputError
from engine.core.models import model_named
from engine.core.run.timelines import Entry
from engine.core.settings import schema
from engine.core.settings.assigning import Values, assigned, differences
from engine.core.settings.declaring import WorldSettings
from engine.core.texts.message import Message, message
from engine.experiments.sweeps.replaying import goes_on, is_by_hand
from engine.labs.drafts import free_name
from engine.labs.hunting import MAX_BETWEEN, MAX_ROUNDS, Hunting, hunting_of
from engine.labs.lab import Lab
from engine.labs.naming import effects_of
from engine.labs.plan import MAX_DEEDS, Deed, LabStep

_LONGEST_UNWATCHED = 20  # seconds of play that a step may take where its author did not press Play


@dataclass(eq=False)
class TabState:
    """One tab's run, as its author has left it."""

    name: str  # in the lab, if it has one yet
    start: WorldSettings  # with the edits of tick 0
    log: Sequence[Entry]
    tick: int
    horizon: int
    first_tick: int = 0  # where it stood as the recording began
    earlier_edits: int = 0  # the length of its log then
    has_played: bool = False  # since then, at its speed: stepping and jumping do not count
    trunk: "TabState | None" = None
    branched_at: int = 0


@dataclass
class Take:
    """What a recording comes to."""

    deeds: list[Deed] = field(default_factory=list)
    left_out: list[Message] = field(default_factory=list)  # the edits that no deed can make
    new_worlds: dict[str, WorldSettings] = field(default_factory=dict)
    names: dict[TabState, str] = field(default_factory=dict)  # of the tabs that it makes


def record(lab: Lab, step: LabStep, front: TabState, view: Sequence[Deed], speed: int) -> Take:
    """Returns the deeds of a step that ends in this tab. ``view`` chooses its chart and so on.

    Raises InputError if they are too many.
    """
    route = _Route(lab, step)
    route.reach(front, front.tick)
    route.end_hunt(front.tick)
    if route.tick < front.first_tick < front.tick:
        route.go(front.first_tick)
    deeds = route.take.deeds
    is_short = not speed or front.tick - route.tick <= _LONGEST_UNWATCHED * speed
    if route.tick < front.tick and (front.has_played or is_short):
        deeds += *view, Deed(speed=speed), Deed(play=front.tick)
    else:
        route.go(front.tick)
        deeds += view
    if len(deeds) > MAX_DEEDS:
        raise InputError(message("lab_editor.too_many_deeds", limit=MAX_DEEDS))
    return route.take


class _Route:
    """Gathers deeds, and follows the tick at which they leave the tab that they are in."""

    def __init__(self, lab: Lab, step: LabStep) -> None:
        self._lab, self.take, self.tick = lab, Take(), 0
        steps = [each.id for each in lab.plan.steps]
        branches = {d.branch: s.id for s in lab.plan.steps for d in s.do if d.branch}
        self._taken = {*lab.worlds, *branches}
        self._own = {name for name, maker in branches.items() if maker == step.id}
        self._earlier_steps = steps[: steps.index(step.id)]
        self._earlier = {name for name, maker in branches.items() if maker in self._earlier_steps}

    def go(self, tick: int) -> None:
        self.end_hunt(tick)
        if tick != self.tick:
            self.take.deeds.append(Deed(go=tick))
            self.tick = tick

    def end_hunt(self, tick: int) -> None:
        """If the last deed is a lone round, gives it the ticks that followed, up to this one."""
        last = self.take.deeds[-1].hunt if self.take.deeds else None
        if last and last.rounds == last.every == 1 and 0 < tick - last.start <= MAX_BETWEEN:
            self.take.deeds[-1] = Deed(hunt=replace(last, every=tick - last.start))
            self.tick = tick

    def _hunt(self, new: Hunting) -> None:
        """Adds a round. Those that are alike and evenly spaced make one deed."""
        self.end_hunt(new.start)
        last = self.take.deeds[-1].hunt
        if last and last.end == new.start and last.rounds < MAX_ROUNDS:
            longer = replace(last, rounds=last.rounds + 1)
            if longer == replace(new, rounds=longer.rounds, start=last.start, every=last.every):
                new = longer
                self.take.deeds.pop()
        self.take.deeds.append(Deed(hunt=new))
        self.tick = new.end

    def reach(self, tab: TabState, until: int) -> None:
        """Adds what opens a tab and makes its edits up to that tick."""
        if tab.name in self._earlier:
            self.take.deeds.append(Deed(open=tab.name))
            self.tick = self._last_tick_of(tab.name)
            self.take.deeds.append(Deed(go=self.tick))  # a pupil may have moved on
            made = tab.earlier_edits
        elif tab.name not in self._lab.worlds and tab.trunk and self._branch(tab, tab.trunk):
            made = _shared_edits(tab, tab.trunk)
        else:
            self._start(tab)
            made = 0
        for tick, command in tab.log[made:]:
            if tick <= until and is_by_hand(command) and not goes_on(command):
                self._edit(tab.start, (tick, command))

    def _last_tick_of(self, branch: str) -> int:
        ends = (self._lab.endings[step] for step in reversed(self._earlier_steps))
        return next((end.tick for end in ends if end.tab == branch), 0)

    def _start(self, tab: TabState) -> None:
        """A start that settings cannot lead to, such as one with other species, is a new world."""
        worlds = self._lab.worlds
        name = tab.name if tab.name in worlds else self._lab.plan.worlds[0]
        if (values := _values_between(worlds[name], tab.start)) is None:
            name = self._name(tab, "world")
            self.take.new_worlds[name] = tab.start
        if name != self._lab.plan.worlds[0]:
            self.take.deeds.append(Deed(open=name))
        self.take.deeds.append(Deed(reset=True))
        if values:
            self.take.deeds.append(Deed(set=values))
        self.tick = 0

    def _branch(self, tab: TabState, trunk: TabState) -> bool:
        """The trunk is played as far as its branch, so that their curves can be compared."""
        if (values := _values_between(trunk.start, tab.start)) is None:
            return False
        shared = _shared_edits(tab, trunk)
        partings = [
            0 if values else tab.branched_at,
            *(tick for tick, _ in tab.log[shared:]),
            *(tick - 1 for tick, _ in trunk.log[shared:]),
        ]
        self.reach(trunk, trunk.horizon)
        self.go(max(self.tick, tab.tick))
        self.go(min(partings))
        self.take.deeds.append(Deed(branch=self._name(tab, "branch")))
        if values:
            self.take.deeds.append(Deed(set=values))
        return True

    def _name(self, tab: TabState, stem: str) -> str:
        keeps_name = stem == "branch" and tab.name in self._own
        name = self.take.names[tab] = tab.name if keeps_name else free_name(stem, self._taken)
        self._taken.add(name)
        return name

    def _edit(self, world: WorldSettings, entry: Entry) -> None:
        (tick, command), model = entry, model_named(world.model)
        if hunting := hunting_of(tick, command):
            self._hunt(hunting)
            return
        deeds = [_deed_of(event) for event in model.as_events(command)]
        if manager := model.dismissed_by(command):
            deeds.append(Deed(remove_manager=manager))
        if not deeds:
            label = model.label_of(command) or message("mark.settings")
            self.take.left_out.append(message("mark.at", name=label, start=tick))
            return
        self.go(tick)
        last = self.take.deeds[-1]
        if last.set and deeds[0].set and last.set.keys() == deeds[0].set.keys():
            self.take.deeds.pop()  # a slider that was dragged
        self.take.deeds += deeds


def _shared_edits(tab: TabState, trunk: TabState) -> int:
    """Returns how many edits a branch has from its trunk."""
    pairs = zip(tab.log, trunk.log, strict=False) if tab.start == trunk.start else ()
    shared = 0
    for own, theirs in pairs:
        if own != theirs or own[0] > tab.branched_at:
            break
        shared += 1
    return shared


def _values_between(old: WorldSettings, new: WorldSettings) -> Values | None:
    """Returns the settings that turn one start into the other, or None if none can."""
    values = differences(old, new, ("ias",))
    if values is not None and len(values) <= MAX_VALUES:
        plain: Values = schema.without_unset_keys(values)
        with suppress(InputError):
            if differences(assigned(old, plain, ("model",))[0], new, ("ias",)) == {}:
                return plain
    return None


def _deed_of(event: ScheduledEvent) -> Deed:
    """On another seed the ids are of other creatures, and an IA goes by its name."""
    if event.set:
        return Deed(set=event.set)
    effects = effects_of(event)
    for effect in effects.values():
        effect.pop("ids", None)
        if "ia" in effect:
            effect["ia"] = effect["ia"].partition("@")[0]
    return Deed(event=effects)
