"""What a rule sheet and a brain have in common: each creature carries a row of numbers."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import msgspec
import numpy as np

from engine.core.errors import InputError
from engine.core.jit.kernels import Array
from engine.core.plugins.library import Plugin
from engine.core.settings.declaring import Config, expected
from engine.core.settings.forms import FormField
from engine.core.texts.message import Message, message
from engine.neonoe.minds.data.definitions import LARGEST
from engine.neonoe.minds.data.lacks import Lack, WorldNames
from engine.neonoe.senses.scene import Scene
from engine.neonoe.senses.sensing import room_to_search
from engine.port.layout import ACTION_COLUMNS
from engine.port.messages import Variable, VariableChange, WorldInfo

Plays = tuple[Array, Array, Array]  # proposals, what each played, and room for one's searches


def room_for_plays(count: int) -> Plays:
    actions = np.zeros((count, ACTION_COLUMNS), np.int64)
    return actions, np.empty(count, np.int16), room_to_search()


class Legend(msgspec.Struct, frozen=True):
    """What the rows of a memory mean, so that they outlast an edit of the file, and a release."""

    kind: str
    names: list[str] = []  # of a sheet's variables, or of the head of a brain's row
    defaults: list[float] = []
    senses: list[str] = []  # a brain's inputs
    behaviours: list[str] = []  # and its outputs
    flags: list[str] = []  # of a sheet


class Program(ABC):
    """A sheet or a brain, ready to run: it makes, inherits, plays and shows creatures' rows."""

    row_type: str
    legend: Legend
    outcomes: int  # the different things that a creature can have played, besides nothing
    variables: Sequence[Variable] = ()  # those that evolve, at their first values
    counted: Sequence[str] = ()  # the names that it may count

    def __init__(self, plugin: Plugin) -> None:
        self.plugin = plugin

    def charted(self, pool: Array, slots: Array) -> Array:
        """Returns the values of its ``variables``, by creature."""
        return np.zeros((len(slots), 0))

    def neurons(self, pool: Array, slots: Array) -> Array:
        """Returns the number of neurons for which each creature pays."""
        return np.zeros(len(slots), np.int64)

    def config_of(self, values: Config) -> Config:
        """Returns the configuration for the values of its dialog."""
        return [value for value in values if value is not None]

    def lacks_in(self, world: WorldNames) -> list[Lack]:
        """Returns what it names that a world lacks."""
        return []

    def counts(self, played: Array) -> dict[str, float]:
        """Returns what some turns counted, by name."""
        return {}

    @abstractmethod
    def founders(self, config: Config | None, count: int, stream: Array) -> Array:
        """Returns the rows of that many founders. Raises InputError on a configuration that does
        not fit."""

    @abstractmethod
    def adopt(self, legend: Legend, rows: bytes, count: int) -> Array:
        """Returns the rows of a memory, which is not trusted, in today's layout. Raises
        ValueError."""

    def adopt_played(self, legend: Legend, played: Array) -> Array:
        """Returns what each creature of a memory played last, in today's numbers."""
        return played

    @abstractmethod
    def inherit(
        self, pool: Array, family: Array, rate: float, step: float, stream: Array
    ) -> list[VariableChange | None]:
        """Fills children's rows from their parents', and returns each one's mutation. Each row of
        ``family`` has the pool's rows of a child and of its two parents."""

    @abstractmethod
    def play(
        self, scene: Scene, info: WorldInfo, members: Array, pool: Array, slots: Array, out: Plays
    ) -> None:
        """Writes each member's proposal, and what it played; -1 for nothing."""

    @abstractmethod
    def saying(self, played: int) -> Message:
        """Returns the words for what a creature played, such as "Eating"."""

    @abstractmethod
    def fields(self, row: Array | None) -> list[FormField]:
        """Returns the fields of its dialog."""

    @abstractmethod
    def shown(self, row: Array) -> list[Variable]:
        """Returns what the inspector shows of a row."""


def numbers_of(config: Config | None, usual: Sequence[float]) -> list[float]:
    """Returns a configuration as checked numbers. What it leaves out stays as usual."""
    given = config or []
    if len(given) > len(usual):
        raise InputError(message("error.too_long", size=len(given), limit=len(usual)), "config")
    for number, value in enumerate(given, 1):
        if not isinstance(value, int | float) or not abs(value) <= LARGEST:
            wanted = message("shape.number", low=-LARGEST, high=LARGEST)
            raise expected(wanted, value, f"config[{number}]")
    return [*map(float, given), *usual[len(given) :]]
