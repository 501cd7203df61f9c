"""A run with its undo history. Only the worker thread touches it."""

from collections.abc import Callable, Sized
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from engine.core.models import model_named
from engine.core.run.marks import Chronicle
from engine.core.run.recording import Recording
from engine.core.run.run import Run
from engine.core.run.undo import Undo, edit_undoably, undo_edit
from engine.core.simulation.protocol import Command, Frame, Watchable
from engine.storage.saves import write_save
from engine.storage.toml_files import write_scenario
from workbench.shell.session.origin import Origin
from workbench.shell.ui.language import Text

MAX_UNDO = 500


@dataclass(eq=False)
class _UndoEntry:
    label: str  # a key
    undo: Undo  # or redo, once it is undone
    gesture: object = None
    played_from: int | None = None  # if a tick was played with it, the one before


@dataclass
class _UndoStack:
    done: list[_UndoEntry] = field(default_factory=list)
    undone: list[_UndoEntry] = field(default_factory=list)
    floor: object = None  # stands for the state under the oldest entry

    @property
    def state(self) -> object:
        return self.done[-1] if self.done else self.floor


class Service(Protocol):
    """What serves a run to other computers, between two ticks."""

    @property
    def players(self) -> Sized:
        """Those who are connected. Any thread may ask."""

    def attend(self) -> None: ...

    def stop_waiting(self) -> None:
        """Ends any wait for a player. Any thread may call it."""

    def close(self, keep_playing: bool = False) -> None: ...


class Session:
    """An open run, with its undo history.

    Edits of the scenario and edits of the run have a history each: Reset drops the second, and
    brings the first back within reach.
    """

    def __init__(
        self, recording: Recording[Watchable], origin: Origin | None = None, unsaved: bool = False
    ) -> None:
        """A recording that is no Run is of somebody else's world."""
        self.recording = recording
        self.service: Service | None = None
        self.role: Callable[[], Text] = str  # what one is in somebody else's world
        self._scenario, self._later = _UndoStack(), _UndoStack()
        self._chronicle: tuple[tuple[object, ...], Chronicle] = (), Chronicle()
        self.origin = origin or Origin()
        if self.own:
            self.run.keeps_checkpoints = True
            self.origin.horizon = self.run.horizon
            if self.run.whole_log:  # edits that only a save can hold
                self._later.floor = object()
        self._saved = None if unsaved else self._state

    @property
    def own(self) -> bool:
        return isinstance(self.recording, Run)

    @property
    def run(self) -> Run:
        """The recording as a Run, which it only is in one's own world."""
        assert isinstance(self.recording, Run)
        return self.recording

    @property
    def horizon(self) -> int | None:
        """The last tick that the run has reached; None if it cannot be rewound."""
        return self.run.horizon if self.own and not self.run.steered_by else None

    @property
    def undo_label(self) -> str | None:
        return self._stack.done[-1].label if self._stack.done else None

    @property
    def redo_label(self) -> str | None:
        return self._stack.undone[-1].label if self._stack.undone else None

    @property
    def modified(self) -> bool:
        """Whether there is something to save. Merely watching a scenario changes nothing."""
        return self._state != self._saved

    @property
    def run_edited(self) -> bool:
        return self._later.state is not None

    def chronicle(self, world: int, frame: Frame) -> Chronicle:
        # At tick 0, asking for the scenario would write each stroke into it.
        scenario = self.recording.simulation.scenarios[world] if frame.tick else frame.settings
        log = self.run.whole_log if self.own else []
        sources, chronicle = self._chronicle
        now = scenario, world, len(log), log[-1] if log else None
        if sources[1:3] != now[1:3] or sources[0] is not scenario or sources[3] is not now[3]:
            self._chronicle = now, (chronicle := Chronicle.of(scenario, log, world))
        return chronicle

    def edit(self, label: str, command: Command, gesture: object = None) -> None:
        """Applies a command undoably.

        Edits of one gesture, such as a slider's drag, undo as one.
        """
        stack = self._stack
        goes_on = gesture and stack.done and not stack.undone and stack.done[-1].gesture == gesture
        undo = edit_undoably(self.run, command, stack.done[-1].undo if goes_on else None)
        if goes_on:
            stack.done.pop()
        stack.done.append(_UndoEntry(label, undo, gesture))
        stack.undone.clear()
        if stack is self._scenario:  # after a rewind, this drops the run's own edits
            self._later = _UndoStack()
        if len(stack.done) > MAX_UNDO:
            stack.floor = stack.done.pop(0)

    def play_turn(self, label: str, command: Command) -> None:
        """Applies a command, and plays the tick that it is for. Undo takes back both."""
        self.edit(label, command)
        self._stack.done[-1].played_from = self.run.simulation.tick
        self.run.step()

    @property
    def gestures_at_start(self) -> list[object]:
        """The gesture of each edit of the scenario that stands, the oldest first."""
        return [entry.gesture for entry in self._scenario.done]

    def undo(self) -> None:
        self._move(self._stack.done, self._stack.undone)

    def redo(self) -> None:
        self._move(self._stack.undone, self._stack.done)

    def reset(self, keep_map: bool) -> None:
        before = self._schedules
        self.run.reset(keep_map)
        self._later = _UndoStack()
        if keep_map or self._schedules != before:
            self._scenario = _UndoStack(floor=object())

    def seek(self, tick: int, seconds: float) -> bool:
        """Works towards a tick for that many seconds, and returns whether it got there.

        The run's edits stay in its log, but can no longer be undone.
        """
        if self.horizon is None:
            return True
        if self.run.seal and self.run.is_sealed(tick):  # only the states that were kept can show
            tick = min(self.run.seal.ticks, key=lambda kept: abs(kept - tick))
        if tick < self.run.simulation.tick or self.run.has_future:
            self._later = _UndoStack(floor=self._later.state)
        return self.run.seek(tick, seconds)

    def save(self, path: Path, as_run: bool, world: int, notebook: bytes | None = None) -> None:
        if as_run:
            write_save(path, self.run, notebook)
        else:
            simulation = self.run.simulation
            scenario = model_named(simulation.scenarios[0].model).for_sharing(simulation, world)
            write_scenario(path, scenario, self.origin.texts.get(world, ""))
            if len(self.run.simulation.scenarios) > 1:  # the other domains are still unsaved
                return
        self.origin.note_written(path, as_run, self.run)
        self._saved = self._state if as_run else (self._scenario.state, None, 0)

    def stop_serving(self, keep_playing: bool = True) -> None:
        service = self.service
        self.service = None
        if service:
            service.close(keep_playing)
            if keep_playing:
                self.run.take_back_control()

    def close(self) -> None:
        with self.recording:
            self.stop_serving(keep_playing=False)

    @property
    def _stack(self) -> _UndoStack:
        return self._later if self.recording.simulation.tick else self._scenario

    @property
    def _schedules(self) -> list[object]:
        """What a reset takes from the run into the scenario."""
        kept = model_named(self.run.simulation.scenarios[0].model).kept_by_reset
        return [getattr(each, key, None) for each in self.run.simulation.scenarios for key in kept]

    @property
    def _state(self) -> tuple[object, object, int]:
        return (
            self._scenario.state,
            self._later.state,
            self.recording.simulation.tick if self.origin.is_save else 0,
        )

    def _move(self, source: list[_UndoEntry], target: list[_UndoEntry]) -> None:
        if source:
            entry, is_undo = source[-1], source is self._stack.done
            if is_undo and entry.played_from is not None:
                self.run.seek(entry.played_from)
            entry.undo = undo_edit(self.run, entry.undo)
            if not is_undo and entry.played_from is not None:
                entry.played_from = self.run.simulation.tick
                self.run.step()
            target.append(source.pop())
            if not self.run.simulation.tick:  # after a rewind, this drops the run's own edits
                self._later = _UndoStack()
