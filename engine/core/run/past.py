"""Which of a run's earlier ticks can be gone back to, and from which saved state."""

from engine.core.errors import InputError
from engine.core.run.checkpoints import Checkpoint, Checkpoints
from engine.core.run.timelines import Seal, SealReason, Timeline
from engine.core.texts.message import message


class Past:
    """The states that a run has kept: checkpoints to replay from, and those of its sealed ticks."""

    def __init__(self) -> None:
        self.checkpoints = Checkpoints()
        self.seal: Seal | None = None
        # Set while others steer the run. What they do is in no log, so those ticks will be sealed.
        self.steered_by: SealReason | None = None

    def is_sealed(self, tick: int) -> bool:
        return self.seal is not None and tick < self.seal.tick

    def check_reachable(self, tick: int, present: int) -> None:
        """Raises InputError if the run cannot go from the present tick to that one."""
        if self.steered_by and tick < present:
            raise InputError(message("sealed.steered"))
        if self.seal and self.is_sealed(tick) and tick not in self.seal.ticks:
            raise InputError(self.seal.explanation)

    def last_state_until(self, tick: int) -> Checkpoint | None:
        """Returns the latest state at or before that tick, or None if there is only the start."""
        if checkpoint := self.checkpoints.before(tick):
            return checkpoint
        return next((state for state in reversed(self._sealed_states) if state.tick <= tick), None)

    def states_up_to(self, end: Checkpoint) -> tuple[tuple[Checkpoint, ...], Seal | None]:
        """Returns the checkpoints and the seal of a timeline that ends with this state."""
        checkpoints = tuple(self.checkpoints.all)
        if self.steered_by and end.tick:
            return (), Seal.of(self.steered_by, (*self._sealed_states, *checkpoints), end)
        return checkpoints, self.seal

    def take_states_of(self, timeline: Timeline) -> None:
        self.checkpoints = Checkpoints(timeline.checkpoints)
        self.seal = timeline.seal

    def drop_after(self, tick: int, logged: int) -> None:
        """Forgets the states that are past that tick, or past so many logged edits."""
        if self.seal:
            self.seal = self.seal.until(tick)
        self.checkpoints.drop_after(tick, logged)

    def drop_all(self) -> None:
        self.checkpoints = Checkpoints()
        self.seal = None

    @property
    def _sealed_states(self) -> tuple[Checkpoint, ...]:
        return self.seal.states if self.seal else ()
