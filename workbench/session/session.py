"""A run with its undo history. Only the worker thread touches it."""

from dataclasses import dataclass, field
from pathlib import Path

from engine.neonoe.universe import Universe
from engine.network.host import Host
from engine.network.visit import Visit
from engine.run import Run, Undo
from engine.simulation import Command
from engine.storage.saves import write_save
from engine.storage.toml_files import write_scenario
from workbench.session.origin import Origin

MAX_UNDO = 500


@dataclass(eq=False)
class _Step:
    label: str  # a key
    undo: Undo  # or redo, once it is undone
    gesture: object = None


@dataclass
class _Stack:
    done: list[_Step] = field(default_factory=list)
    undone: list[_Step] = field(default_factory=list)
    floor: object = None  # stands for the state under the oldest step

    @property
    def state(self) -> object:
        return self.done[-1] if self.done else self.floor


class Session:
    """Edits of the scenario and edits of the run have a history each: Reset drops the second, and
    brings the first back within reach."""

    def __init__(self, run: Run, origin: Origin | None = None, unsaved: bool = False) -> None:
        self.run = run
        run.keeps_checkpoints = not isinstance(run.simulation, Visit)
        self.host: Host | None = None
        self._scenario, self._later = _Stack(), _Stack()
        self.origin = origin or Origin()
        self.origin.horizon = run.horizon
        self._saved = None if unsaved else self._state

    @classmethod
    def recovered(cls, run: Run) -> "Session":
        session = cls(run, unsaved=True)
        if run.whole_log:  # edits that only a save can hold
            session._later.floor = object()
        return session

    @property
    def universe(self) -> Universe:
        """For what only a NeoNoe world is asked."""
        assert isinstance(self.run.simulation, Universe)
        return self.run.simulation

    @property
    def undo_label(self) -> str | None:
        return self._stack.done[-1].label if self._stack.done else None

    @property
    def redo_label(self) -> str | None:
        return self._stack.undone[-1].label if self._stack.undone else None

    @property
    def modified(self) -> bool:
        """Merely watching a scenario changes nothing that its seed could not bring back."""
        return self._state != self._saved

    @property
    def run_edited(self) -> bool:
        return self._later.state is not None

    def edit(self, label: str, command: Command, gesture: object = None) -> None:
        """Edits of one gesture, such as moves of one slider, make one step."""
        stack = self._stack
        goes_on = gesture and stack.done and not stack.undone and stack.done[-1].gesture == gesture
        undo = self.run.edit_undoably(command, stack.done[-1].undo if goes_on else None)
        stack.done[len(stack.done) - bool(goes_on) :] = [_Step(label, undo, gesture)]
        stack.undone.clear()
        if stack is self._scenario:  # after a rewind, this drops the run's own edits
            self._later = _Stack()
        if len(stack.done) > MAX_UNDO:
            stack.floor = stack.done.pop(0)

    def undo(self) -> None:
        self._move(self._stack.done, self._stack.undone)

    def redo(self) -> None:
        self._move(self._stack.undone, self._stack.done)

    def reset(self, keep_map: bool) -> None:
        self.run.reset(keep_map)
        self.run.keeps_checkpoints = self.host is None
        self._later = _Stack()
        if keep_map:
            self._scenario = _Stack(floor=object())

    def seek(self, tick: int, seconds: float) -> bool:
        """The run's edits stay in its log, but what would undo them no longer fits."""
        self._later = _Stack(floor=self._later.state)
        return not self.run.keeps_checkpoints or self.run.seek(tick, seconds)

    def save(self, path: Path, as_run: bool, world: int) -> None:
        if as_run:
            write_save(path, self.run)
        else:
            write_scenario(
                path, self.run.simulation.scenarios[world], self.origin.texts.get(world, "")
            )
            if len(self.run.simulation.scenarios) > 1:  # the other domains are still unsaved
                return
        self.origin.note_written(path, as_run, self.run.horizon)
        self._saved = self._state if as_run else (self._scenario.state, None, 0)

    def start_hosting(self, address: str, port: int, renew: bool) -> None:
        self.host = self.host or Host(self.run, address, port, renew)

    def stop_hosting(self, keep_playing: bool = True) -> None:
        host, self.host = self.host, None
        if host:
            host.close(keep_playing)

    def close(self) -> None:
        with self.run:
            self.stop_hosting(keep_playing=False)

    @property
    def _stack(self) -> _Stack:
        return self._later if self.run.simulation.tick else self._scenario

    @property
    def _state(self) -> tuple[object, object, int]:
        return (
            self._scenario.state,
            self._later.state,
            self.run.simulation.tick * self.origin.is_save,
        )

    def _move(self, source: list[_Step], target: list[_Step]) -> None:
        if source:
            source[-1].undo = self.run.undo(source[-1].undo)
            target.append(source.pop())
            if not self.run.simulation.tick:  # after a rewind, this drops the run's own edits
                self._later = _Stack()
