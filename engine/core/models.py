"""What a model is to the rest of the engine, and how one is found: by its entry point."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from engine.core.edits.events import ScheduledEvent
from engine.core.edits.revisions import Revision
from engine.core.errors import InputError, unknown
from engine.core.folders import MODELS, installed
from engine.core.plugins.library import Library, Plugin
from engine.core.settings.declaring import WorldSettings
from engine.core.settings.paths import Place
from engine.core.simulation.protocol import Command, Frame, Report, Simulation
from engine.core.simulation.tracing import SayLine, Tracer
from engine.core.texts.catalog import Catalog
from engine.core.texts.message import Message, message

Own = TypeVar("Own", bound=WorldSettings)
Rows = Iterable[Sequence[str | float]]


class Option(NamedTuple):
    """An entry of an IA's configuration."""

    label: Message
    default: object


class Model(ABC, Generic[Own]):
    """A kind of world, such as Boids: its scenario type, and how to start and restore it."""

    scenario: type[Own]
    commands: object  # the union of its Command types
    # Of its rules: one scenario and seed give one run only within an edition. Raise it once between
    # two releases whose runs differ.
    edition: int = 1
    start_only: tuple[str, ...] = ("seed",)  # keys that a started run ignores
    unscheduled: tuple[str, ...] = ()  # other keys that no event can set
    kept_by_reset: tuple[str, ...] = ("events",)
    has_lives = has_ias = False

    @abstractmethod
    def check(self, scenario: Own, library: Library) -> None:
        """Raises InputError for what the scenario's types and ranges cannot express."""

    def slips(self, scenario: Own, library: Library) -> Iterator[InputError]:
        """Yields the mistakes that a run can go on with, such as a cell off the map.

        An edit can lead to them, so they are only refused in a file that was written by hand.
        """
        return iter(())

    @abstractmethod
    def start(self, scenarios: Sequence[Own], library: Library) -> Simulation: ...

    @abstractmethod
    def restore(self, state: bytes, library: Library) -> Simulation:
        """Returns the simulation that saved this state.

        Raises InputError, ValueError or LookupError on a damaged state.
        """

    @abstractmethod
    def revision(self, seen: Own, wanted: Own) -> Command:
        """The command that changes what differs between these settings, and nothing else."""

    def revisions_in(self, command: Command) -> list[Revision]:
        """Returns what a command does to the settings."""
        return []

    def label_of(self, command: Command) -> Message | None:
        """Returns what the timeline calls a command, or None if no user made it."""
        return message("mark.settings")

    def as_events(self, command: Command) -> Sequence[ScheduledEvent]:
        """Returns the events that would repeat a logged command."""
        return ()

    def together(self, commands: list[Command]) -> Command:
        """Joins commands into one edit. Only a model whose events need commands gets several."""
        (command,) = commands
        return command

    def restart(self, present: Own, scenario: Own) -> Command:
        """Returns what makes a world that stands at tick 0 start from that scenario."""
        return self.revision(present, scenario)

    def at_once(
        self, simulation: Simulation, event: ScheduledEvent, ias: Sequence[Plugin], catalog: Catalog
    ) -> list[Command]:
        """Returns the edits that have an event's effects now, its settings apart.

        These IAs go before the library's. The catalog names whatever the edits must name.
        """
        return []

    def effects_in_words(self, event: ScheduledEvent) -> list[Message]:
        """Returns an order for each of an event's effects, its settings apart."""
        return []

    def dismissal(self, scenario: Own, manager: str) -> list[Command]:
        """Returns what removes a manager; nothing if it has gone already."""
        return []

    def dismissed_by(self, command: Command) -> str | None:
        """Returns the manager that a command removes, if that is what it does."""
        return None

    @property
    def fixed(self) -> tuple[str, ...]:
        """The keys of a scenario that no event can set."""
        return "model", "events", *self.start_only, *self.unscheduled

    def code_in(self, state: bytes) -> Iterator[Plugin]:
        """Every IA that a saved state carries. None is run."""
        return iter(())

    def with_its_code(self, scenario: Own, library: Library) -> tuple[Own, list[Plugin]]:
        """Returns the scenario with its IAs' code inside it, and those IAs.

        It then runs the same wherever it is sent, and whatever is edited meanwhile.
        """
        return scenario, []

    def carrying(self, scenario: Own, plugins: Iterable[Plugin], library: Library) -> Own:
        """Returns the scenario, holding those of these IAs that the library would not give."""
        return scenario

    def for_sharing(self, simulation: Simulation, world: int) -> WorldSettings:
        """That world's scenario, with every IA that another computer may lack."""
        return simulation.scenarios[world]

    def with_fixed_map(self, scenario: Own) -> Own:
        """The scenario, with a map that stays as it is on other seeds."""
        return scenario

    def configurations(self, scenario: Own, library: Library) -> dict[Place, list[Option]]:
        """The entries that each ``config`` key has when it is left out."""
        return {}

    def lives(self, frame: Frame) -> Rows:
        """The table of ``neonoe run --lives``, if it has one."""
        return ()

    def living(self, simulation: Simulation) -> tuple[list[Any], list[Plugin]]:
        """The groups and the IAs that ``neonoe run --export`` writes, if it has IAs."""
        return [], []

    def tree(self, simulation: Simulation) -> str | None:
        """The Newick text of ``neonoe run --tree``, if its worlds have clades."""
        return None

    def tracer(self, simulation: Simulation, creature: int, say: SayLine) -> Tracer | None:
        """Returns what follows a creature for ``neonoe run --trace``, if it has IAs."""
        return None

    def summary(self, report: Report, catalog: Catalog) -> Iterator[str]:
        """The lines that ``neonoe run`` prints after the population."""
        return iter(())


AnyModel = Model[Any]


def model_names() -> list[str]:
    return list(installed(MODELS))


def model_named(name: str) -> AnyModel:
    if (point := installed(MODELS).get(name.strip().lower())) is None:
        raise InputError(unknown("error.unknown_value", name, model_names()), "model")
    model: AnyModel = point.load()
    return model


def listed_counts(counts: Mapping[str, int], families: Sequence[str], catalog: Catalog) -> str:
    """Writes counts as "Herbivore 3, Rabbit 1".

    Each name is shown as the first text ``<family>.<name>`` that there is, or else as it is.
    """

    def label(name: str) -> str:
        keys = (f"{family}.{name}" for family in families)
        return next((catalog.texts[key] for key in keys if key in catalog.texts), name)

    named = (f"{label(name)} {count}" for name, count in counts.items())
    return ", ".join(named) or "0"
