"""A simulation of one world whose whole state is a few arrays, and which runs no user code."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, ClassVar, Generic, Self

import msgspec
import numpy as np
from msgspec.structs import replace

from engine.core.arrays.tables import Columns, Table
from engine.core.chance import new_stream
from engine.core.edits.events import MAX_VALUES, ScheduledEvent, check_events, reported
from engine.core.edits.revisions import Revision, plain_parts
from engine.core.edits.schedule import Schedule
from engine.core.errors import InputError
from engine.core.jit.kernels import Array
from engine.core.plugins.faults import Count
from engine.core.settings.assigning import differences
from engine.core.simulation.journal import Journal
from engine.core.simulation.protocol import Command, Frame, Inspection, Measures, Report, as_stored
from engine.plane.scenario import Own, Revise


class _State(msgspec.Struct, Generic[Own]):
    scenario: Own
    settings: Own
    tick: Count
    next_id: Count
    agent_steps: Count
    stream: Annotated[bytes, msgspec.Meta(min_length=8, max_length=8)]
    tables: dict[str, Columns]
    schedule: Schedule = msgspec.field(default_factory=Schedule)


class PlaneSimulation(ABC, Generic[Own]):
    """What Boids and Minos share: saving, editing and events. A subclass gives the rules."""

    scenario_type: type[Own]
    tables: ClassVar[dict[str, Table]]  # the attributes that hold the state
    start_only: ClassVar[tuple[str, ...]] = ("seed",)
    reported: ClassVar[tuple[str, ...]]  # the columns of ``neonoe run --creatures``
    waiting = False
    settings: Own
    tick: int
    creatures: Array

    def __init__(self, scenario: Own) -> None:
        self.journal = Journal()
        self._begin(scenario)

    @classmethod
    def start(cls, scenarios: Sequence[Own]) -> Self:
        (scenario,) = scenarios
        scenario = as_stored(scenario, cls.scenario_type)
        cls.check_whole(scenario)
        return cls(scenario)

    @classmethod
    def restore(cls, stored: bytes) -> Self:
        """Returns the simulation that saved this state.

        Raises InputError, ValueError or LookupError on a damaged state.
        """
        state = msgspec.msgpack.decode(stored, type=_State[cls.scenario_type])  # type: ignore[name-defined]
        cls.check(state.settings)
        self = cls.start([state.scenario])
        self.settings, self.tick = state.settings, state.tick
        self.next_id, self.agent_steps = state.next_id, state.agent_steps
        self.schedule = state.schedule
        self.schedule.without_effects(self.settings)  # raises if its values are damaged
        self.stream = np.frombuffer(state.stream, "<u8").copy()
        for name, kind in cls.tables.items():
            table = kind.load(state.tables[name]) if name in state.tables else kind.blank(0)
            if not all((abs(table[column.name]) < 2**62).all() for column in kind.columns):
                raise ValueError("not a table's values")
            setattr(self, name, table)
        if not self.is_sound():
            raise ValueError("not a state of these settings")
        self.prepare()
        return self

    @classmethod
    def check(cls, scenario: Own) -> None:
        """Raises InputError for what a scenario's types and ranges cannot express."""

    @classmethod
    def check_whole(cls, scenario: Own) -> None:
        """Checks a scenario, and what each of its events would make of it."""
        cls.check(scenario)
        check_events(scenario, ("model", "events", *cls.start_only), cls.check)

    @abstractmethod
    def populate(self) -> None:
        """Fill the tables as they are at tick 0."""

    def adapt(self, old: Own) -> None:
        """Bring the tables in line with new settings."""

    def prepare(self) -> None:
        """Work out whatever derives from the settings and the tables."""

    def is_sound(self) -> bool:
        """Whether tables from a file are safe to run: kernels do not check their indices."""
        return all(kind.is_sound(getattr(self, name)) for name, kind in self.tables.items())

    @abstractmethod
    def advance(self) -> None:
        """Play the rules for one tick."""

    @abstractmethod
    def frame(self, world: int) -> Frame: ...

    @abstractmethod
    def measures(self, world: int) -> Measures: ...

    def inspect(self, agent: int, language: str) -> Inspection | None:
        return None

    @abstractmethod
    def population(self) -> dict[str, int]:
        """Count the living, by species."""

    @property
    def scenarios(self) -> list[Own]:
        return [self.scenario]

    @property
    def finished(self) -> bool:
        return False

    @property
    def settings_edited(self) -> bool:
        """Whether the user has changed the settings since tick 0."""
        by_hand = self.schedule.without_effects(self.settings)
        return replace(by_hand, events=self.scenario.events) != self.scenario

    def step(self) -> None:
        self.agent_steps += len(self.creatures)
        self.tick += 1
        self.advance()
        if self.settings.events or self.schedule.under_way:
            self._play_events()

    def _play_events(self) -> None:
        events = self.settings.events
        some_end, due = self.schedule.turn_to(self.tick, events)
        if some_end:
            with reported(self.journal, self.tick, ""):
                self.schedule.end(self.settings, self._adopt)
        for number, occurrence, _ in due:
            with reported(self.journal, self.tick, events[number].name):
                self.schedule.begin(occurrence, events[number].set, self.settings, self._adopt)

    def _adopt(self, settings: Own) -> Own:
        self.check(settings := self._without_late_changes(settings))
        old = self.settings
        self.settings = settings
        if self.tick:
            self.adapt(old)
            self.prepare()
        return settings

    def _without_late_changes(self, settings: Own) -> Own:
        """Returns these settings, less any change to those that only shape a run's start."""
        fixed = self.start_only if self.tick else ()
        return replace(settings, **{name: getattr(self.settings, name) for name in fixed})

    def settle(self, command: Command) -> Revise:
        revision = as_stored(command, Revise).revision
        if not self.tick:
            self.check_whole(revision.applied_to(self.scenario))
            return Revise(revision)
        settings = self._without_late_changes(revision.applied_to(self.settings))
        if settings.events != self.settings.events:
            self.check_whole(settings)
        values = differences(self.settings, settings, ("events",))
        can_repeat = values and len(values) <= MAX_VALUES
        return Revise(
            revision, [ScheduledEvent(tick=self.tick, set=values or {})] if can_repeat else []
        )

    def apply(self, command: Command) -> Command:
        revision = self.settle(command).revision
        if self.tick:
            return Revise(self.schedule.revise(self.settings, revision, self._adopt, self.check))
        whole = plain_parts(self.scenario, self.scenario.__struct_fields__)
        self._begin(revision.applied_to(self.scenario))
        return Revise(Revision(after=whole))  # so that it also undoes the rest of a gesture

    def undoes_exactly(self, command: Command) -> bool:
        return False

    def reset(self, keep_map: bool = False) -> None:
        """Starts again from tick 0.

        The events stay as they are now, with the settings too if they need them.
        """
        kept = self.schedule.without_effects(self.settings)
        with suppress(InputError):
            if not keep_map:
                self.check_whole(first := replace(self.scenario, events=kept.events))
                kept = first
        self.check_whole(kept)
        self._begin(kept)

    def _begin(self, scenario: Own) -> None:
        self.scenario = self.settings = scenario
        self.tick = 0
        self.next_id = 1
        self.agent_steps = 0
        self.stream = new_stream(scenario.seed, scenario.model)
        self.schedule = Schedule()
        self._play_events()
        self.populate()
        self.prepare()

    def take_ids(self, count: int) -> Array:
        """Returns so many ids that no creature has had."""
        self.next_id += count
        return np.arange(self.next_id - count, self.next_id)

    def row_of(self, agent: int) -> int | None:
        rows = np.flatnonzero(self.creatures["id"] == agent)
        return int(rows[0]) if len(rows) else None

    def digest(self) -> str:
        found = hashlib.sha256(msgspec.msgpack.encode([self.tick, self.next_id, self.rules()]))
        found.update(self.stream.tobytes())
        for name in self.tables:
            rows = getattr(self, name)
            found.update(len(rows).to_bytes(8) + rows.tobytes())
        return found.hexdigest()

    def rules(self) -> Own:
        """The settings without names and colours: only what acts counts for a digest."""
        return replace(self.settings, name="", events=[])

    def report(self, world: int, with_agents: bool) -> Report:
        found: Report = {
            "name": self.settings.name,
            "population": self.population(),
            "agent_steps": self.agent_steps,
            "refusals": {},
        }
        if with_agents:
            rows = self.creatures[list(self.reported)].tolist()
            found["creatures"] = [dict(zip(self.reported, row, strict=True)) for row in rows]
        return found

    def go_back(self, state: bytes | None) -> None:
        if state:
            # A subclass's attributes are not known here, and a damaged state must change none.
            for name, value in vars(self.restore(state)).items():
                setattr(self, name, value)
        else:
            self._begin(self.scenario)

    def copy(self, state: bytes) -> Self:
        return self.restore(state)

    def save(self, quietly: bool = False) -> bytes:
        tables = {name: kind.store(getattr(self, name)) for name, kind in self.tables.items()}
        counters = self.tick, self.next_id, self.agent_steps
        return msgspec.msgpack.encode(
            _State(
                self.scenario,
                self.settings,
                *counters,
                self.stream.tobytes(),
                tables,
                self.schedule,
            )
        )

    def warm_up(self) -> None:
        trial = type(self)(msgspec.convert({"model": self.scenario.model}, self.scenario_type))
        trial.step()
        trial.inspect(trial.creatures["id"][0], "en")

    def take_unplanned_edits(self) -> list[Command]:
        return []

    def interrupt(self) -> None:
        """There is no user code to wait for."""

    def close(self) -> None:
        """There is no process to end."""
