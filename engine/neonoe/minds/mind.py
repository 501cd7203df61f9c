"""What drives a team. The rules know nothing else of it: it may be a process, or a player."""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic, NamedTuple, Protocol, TypeVar

from engine.core.jit.kernels import Array
from engine.core.jit.tick_threads import TickThreadPool
from engine.core.plugins.library import Plugin
from engine.core.simulation.journal import Remarks
from engine.neonoe.state.world import World
from engine.port.messages import Birth, Newborn, Variable, VariableChange

T = TypeVar("T")


class MindSetup(NamedTuple):
    """All that a mind needs to start driving a team."""

    team: int
    plugin: Plugin
    seed: str
    threads: TickThreadPool  # shared by the minds that run in kernels


class Proposals(NamedTuple):
    """By creature: its action, as a layout.ACTION row, and the work that it took."""

    actions: Array
    work: Array
    counts: Mapping[str, float] = {}  # what they all counted, by name


class NewbornTable(NamedTuple):
    """Newborns that all declare the same variables, and force no trait."""

    declared: Sequence[Variable]
    values: Array  # by newborn, then variable
    changes: list[VariableChange | None]
    neurons: Array | int = 0  # by newborn
    counted: Sequence[str] = ()  # the names that they may count


class Response(NamedTuple, Generic[T]):
    """What a mind returns to any request: its answer, and remarks such as faults."""

    answer: T | None  # None if the mind cannot run at all
    remarks: Remarks


# Asking and hearing are apart, so that all minds think at the same time. Calling this waits. It
# gives None if the answer did not come in time, and raises PortError if the mind is lost.
Pending = Callable[[], Response[T] | None]


class Mind(Protocol):
    """Decides for the creatures of one team, and keeps what they remember."""

    def start(self) -> Pending[bool]:
        """Loads the IA. It is always the first request."""

    def init_creatures(
        self, world: World, rows: Array, births: Sequence[Birth], tick: int
    ) -> Pending[list[Newborn] | NewbornTable]:
        """Gives an IA to each of these new rows, and returns their traits and variables."""

    def decide(self, members: Sequence[tuple[World, Array]], tick: int) -> Pending[list[Proposals]]:
        """Proposes an action for its rows in each world. It observes what it needs, and changes no
        world."""

    def forget(self, creature: int) -> None:
        """Drops what it keeps for a creature that is gone."""

    def memory(self, creatures: list[int], shared: bool) -> Pending[bytes]:
        """Returns what these creatures remember, with what the whole team shares or without. This
        changes nothing."""

    def recall(self, memory: bytes, creatures: list[int], new_code: bool = False) -> Pending[bool]:
        """Takes back what ``memory`` returned."""

    def interrupt(self) -> None:
        """Ends a wait for its answer, from any thread."""

    def close(self) -> None: ...


class Driver(Protocol):
    """Whoever brings the minds of one manager's teams, such as a player on another computer."""

    @property
    def ia(self) -> str: ...

    def mind(self, setup: MindSetup) -> Mind: ...
