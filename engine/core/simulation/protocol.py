"""What every model offers. Transport, charts, saves and the command line rely on nothing else."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

import msgspec
import numpy as np

from engine.core.errors import InputError
from engine.core.jit.kernels import Array
from engine.core.settings.declaring import WorldSettings
from engine.core.simulation.journal import Journal
from engine.core.texts.message import Message, excerpt, message

Report = dict[str, Any]  # JSON


class Command(msgspec.Struct, frozen=True, kw_only=True, tag=True, omit_defaults=True):
    """A change from outside the rules."""

    world: int = 0


def as_stored(value: object, kinds: object) -> Any:
    """Returns a command or its parts as a save would read them back.

    Raises InputError. Constructors check nothing, and a value out of range would make the next save
    unreadable.
    """
    try:
        return msgspec.msgpack.decode(msgspec.msgpack.encode(value, enc_hook=_plain), type=kinds)
    except (msgspec.DecodeError, TypeError, ValueError, OverflowError) as error:
        raise InputError(message("error.bad_edit", reason=excerpt(error, 200))) from None


def _plain(value: object) -> object:
    if isinstance(value, np.generic):
        return value.item()
    raise TypeError(f"{type(value).__name__} is not data")


class Measure(NamedTuple):
    """The name of one figure per tick.

    For instance ("population", "herbivore") or ("trait", "herbivore", "vision", "mean").
    """

    group: str
    subject: str = ""
    variable: str = ""
    statistic: str = ""

    @property
    def column(self) -> str:
        """Its heading in a CSV file."""
        return ".".join(filter(None, self))


class Measures(NamedTuple):
    """One world's figures at one tick."""

    names: tuple[Measure, ...]  # the same object for as long as they stay the same
    values: Array
    labels: tuple[Message, ...]  # one for each name


class Frame(Protocol):
    """An immutable picture of one world."""

    @property
    def tick(self) -> int: ...

    @property
    def settings(self) -> WorldSettings:
        """The scenario, with the edits made since."""

    @property
    def creatures(self) -> Array:
        """The living, with at least ``id``, ``x`` and ``y``."""

    @property
    def map_edited(self) -> bool:
        """Whether a reset has something to offer to keep."""


class Inspection(Protocol):
    """One creature in detail. The rest of it is the model's own."""

    @property
    def creature(self) -> int: ...


class Obituary(NamedTuple):
    """The inspection of one that has died."""

    creature: int
    text: Message


class Watchable(Protocol):
    """One or more worlds that step together, as far as watching them goes."""

    @property
    def tick(self) -> int: ...

    @property
    def journal(self) -> Journal: ...

    @property
    def scenarios(self) -> Sequence[WorldSettings]:
        """One per world: where the run starts, edits at tick 0 included."""

    @property
    def finished(self) -> bool: ...

    @property
    def waiting(self) -> bool:
        """Whether it cannot start yet, as an arena that lacks players."""

    def step(self) -> None: ...

    def frame(self, world: int) -> Frame: ...

    def measures(self, world: int) -> Measures: ...

    def inspect(self, agent: int, language: str) -> Inspection | None:
        """Returns one creature in detail, or None if nothing is known of it.

        This never changes the run.
        """

    def warm_up(self) -> None:
        """Compile or load the kernels, so that the first tick costs no more than the others."""

    def interrupt(self) -> None:
        """From any thread: stop waiting for user code."""

    def close(self) -> None: ...


class Simulation(Watchable, Protocol):
    """One's own worlds, which can also be edited, rewound and reported on."""

    def settle(self, command: Command) -> Command:
        """Returns the command as a log keeps it: checked, and needing nothing outside itself."""

    def apply(self, command: Command) -> Command:
        """Makes an edit, and returns the command that undoes it.

        Raises InputError, having changed nothing.
        """

    def undoes_exactly(self, command: Command) -> bool:
        """Whether it is certain that the command, then its inverse, would leave no trace."""

    def take_unplanned_edits(self) -> list[Command]:
        """What happened since the last call that the seed does not explain."""

    def reset(self, keep_map: bool = False) -> None: ...

    def save(self, quietly: bool = False) -> bytes:
        """Returns its whole state. With ``quietly``, what cannot be saved is not reported."""

    def go_back(self, state: bytes | None) -> None:
        """Goes to a state that it saved; or else to tick 0, with the IAs' code as it was then."""

    def copy(self, state: bytes) -> "Simulation":
        """Returns another simulation, in a state that this one has saved."""

    def digest(self) -> str:
        """Returns a hash of everything that decides its future."""

    def report(self, world: int, with_agents: bool) -> Report:
        """The model's keys of ``neonoe run --json``."""
