"""The Python API: a world to step, edit and look at, with the measures of every tick as arrays."""

import json
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from io import BytesIO
from pathlib import Path
from typing import Self

import numpy as np
from msgspec.structs import replace
from numpy.typing import ArrayLike

from engine.core.errors import InputError
from engine.core.jit.kernels import Array
from engine.core.plugins.library import Library
from engine.core.run.history import MEAN
from engine.core.run.run import Run
from engine.core.settings.assigning import value_at
from engine.core.simulation.protocol import Command, Measures, Report, Simulation
from engine.core.texts.message import message
from engine.experiments.ancestors.contest import (
    MAX_LENGTH,
    USUAL_LENGTH,
    USUAL_ROUNDS,
    AncestorContest,
)
from engine.experiments.ancestors.populations import USUAL_ANCESTORS, Ancestry
from engine.experiments.api import ancestors, editing
from engine.experiments.api.arguments import (
    Folders,
    Source,
    guard_of,
    library_of,
    one_scenario,
    path_of,
    seed_of,
    table,
    text,
    whole,
    workers_of,
)
from engine.experiments.api.genomes import genomes_of
from engine.experiments.api.ia_warnings import FaultWarner
from engine.experiments.api.pictures import picture_of
from engine.experiments.api.reports import Reporter
from engine.experiments.api.tables import Columns, clade_columns
from engine.experiments.batches.stopped_ias import find_stopped_ias, require_playing
from engine.experiments.variations import config_defaults, varied, with_settings
from engine.neonoe.scenario.biology import plant_names
from engine.neonoe.scenario.flora import plant_kinds
from engine.neonoe.universe import Universe
from engine.port.fields import UNIT, is_field_layer
from engine.storage.opening import expand, open_planned, plan, start
from engine.storage.saves import write_save


class Experiment:
    """A world to step, edit and measure from Python.

    Close it, or use it in a ``with``, to end its IAs' processes.
    """

    def __init__(self, run: Run, warner: FaultWarner | None = None) -> None:
        self._run = run
        self._first_tick = run.simulation.tick
        run.keeps_checkpoints = True  # it may be saved
        self._reporter = Reporter(run)
        self._warner = warner or FaultWarner()
        self._closed = False
        self._measured: list[list[Measures]] = [[] for _ in run.simulation.scenarios]
        with ExitStack() as on_failure:  # a warning may have been turned into an error
            on_failure.callback(self.close)
            if not self.tick:  # a save's past can be read, whatever has become of its IAs
                require_playing(run.simulation)
            self._record_measures()
            self._warn()
            on_failure.pop_all()

    @property
    def tick(self) -> int:
        return self._run.simulation.tick

    @property
    def finished(self) -> bool:
        return self._run.simulation.finished

    def step(self, ticks: int = 1) -> Self:
        """Plays so many ticks, or fewer if the run ends.

        Raises InputError once an IA no longer plays.
        """
        simulation = self._open_simulation()
        for _ in range(whole(ticks, "ticks")):
            if simulation.finished or simulation.waiting:
                break
            require_playing(simulation)
            self._reporter.step()
            self._record_measures()
            require_playing(simulation)
            self._warn()
        return self

    def get(self, path: str, world: int = 0) -> object:
        """Returns the present value of one setting, given by its path."""
        simulation, path = self._run.simulation, text(path, "path")
        settings = simulation.frame(self._checked_world(world)).settings
        library = simulation.teams.library if isinstance(simulation, Universe) else Library()
        return value_at(settings, path, config_defaults(settings, [path], library))

    def set(self, path: str, value: object, world: int = 0) -> Self:
        """Changes one setting, given by its path."""
        return self._edit(
            [editing.set_setting(self._open_simulation(), self._checked_world(world), path, value)]
        )

    def add(self, manager: str, *, world: int = 0, **founders: object) -> Self:
        """Adds creatures to a manager.

        ``founders`` are the keys of an entry of a manager's ``creatures``.
        """
        universe = self._universe("add")
        return self._edit(
            [editing.add_creatures(universe, self._checked_world(world), manager, founders)]
        )

    def remove(self, ids: ArrayLike | Iterable[int]) -> Self:
        """Removes the creatures that have these ids."""
        return self._edit(editing.remove_creatures(self._universe("remove"), ids))

    def paint(self, terrain: str, cells: Array | Iterable[tuple[int, int]], world: int = 0) -> Self:
        """Gives that terrain to some cells. ``cells`` are pairs of x and y."""
        universe = self._universe("paint")
        return self._edit(
            editing.paint_terrain(universe, self._checked_world(world), terrain, cells)
        )

    def pour(self, field: str, amount: float, *, world: int = 0, **where: object) -> Self:
        """Adds an amount of a field to each of some cells.

        ``where`` are the other keys of an event's ``pour``.
        """
        universe, keys = self._universe("pour"), {"field": field, "amount": amount, **where}
        return self._edit([editing.pour_field(universe, self._checked_world(world), keys)])

    def measures(self, world: int = 0) -> dict[str, Array]:
        """Returns the columns of ``neonoe run --csv``, for each tick since it was loaded.

        A value is NaN where there was nothing to measure.
        """
        rows = self._measured[self._checked_world(world)]
        columns = dict[str, int]()
        distinct = {id(row.names): row.names for row in rows}
        places = {
            key: [columns.setdefault(n.column, len(columns)) for n in names]
            for key, names in distinct.items()
        }
        values = np.full((len(rows), len(columns)), np.nan)
        for line, row in zip(values, rows, strict=True):
            line[places[id(row.names)]] = row.values
        return {
            "tick": self._first_tick + np.arange(len(rows)),
            **dict(zip(columns, values.T, strict=True)),
        }

    def history(self, world: int = 0) -> dict[str, Array]:
        """Returns the same columns as the run has recorded them, from tick 0.

        In a long run, an old row holds the means from its tick up to the next row's.
        """
        names, ticks, values = self._run.whole_series(self._checked_world(world))
        columns = (name.column for name in names)
        return {"tick": ticks.copy(), **dict(zip(columns, values[:, MEAN].T.copy(), strict=True))}

    def creatures(self, world: int = 0) -> dict[str, Array]:
        """Returns an array for each key of ``neonoe run --creatures``; none if nobody is alive."""
        living = self._run.simulation.report(self._checked_world(world), True)["creatures"]
        return {
            key: np.array([row[key] for row in living]) for key in (living[0] if living else ())
        }

    def genomes(self, world: int = 0) -> dict[str, Array]:
        """Genotypes, markers, IAs' variables and brains' weights, in the order of ``creatures``."""
        self._open_simulation()
        universe = self._universe("genomes")
        return Columns(genomes_of(universe.teams, universe.worlds[self._checked_world(world)]))

    def clades(self, world: int = 0) -> dict[str, Array]:
        """Returns an array for each key of the ``clades`` of ``neonoe run --json``, with an entry
        for each clade of the tree. They are empty in a world with no speciation."""
        report = self._universe("clades").report(self._checked_world(world), False)
        return clade_columns(report.get("clades", []))

    def map(self, world: int = 0) -> dict[str, Array]:
        """Returns arrays by ``[y, x]``: each cell's terrain and plant, by name, each layer, and
        each field as ``field.NAME``."""
        own = self._universe("map").worlds[self._checked_world(world)]
        settings, land = own.settings, own.land
        kinds = plant_kinds(settings, land.terrain, land.plant)
        fields = {name: each / UNIT for name, each in land.layers.items() if is_field_layer(name)}
        return land.copy().layers | {
            **fields,
            "terrain": np.array(list(settings.terrains))[land.terrain],
            "plant": np.array(plant_names(settings))[kinds],
        }

    def report(self, world: int = 0, creatures: bool = False) -> Report:
        """What ``neonoe run --json`` prints."""
        found = self._reporter.report(
            self._checked_world(world), creatures, self._open_simulation().digest()
        )
        return dict(json.loads(json.dumps(found)))

    def picture(self, world: int = 0) -> Array:
        """Returns a picture of the world, as bytes by row, column, and red, green and blue."""
        return np.array(picture_of(self._run.simulation.frame(self._checked_world(world))))

    def digest(self) -> str:
        """Returns a hash of everything that decides the run's future."""
        return self._run.simulation.digest()

    def branch(self) -> "Experiment":
        """Returns a copy that goes its own way from here, and must be closed too."""
        self._open_simulation()
        copy = Experiment(self._run.branch(), self._warner)
        copy._first_tick = self._first_tick
        copy._measured = [list(rows) for rows in self._measured]
        return copy

    def against_ancestors(
        self,
        ticks: int | Iterable[int] = USUAL_ANCESTORS,
        *,
        rounds: int = USUAL_ROUNDS,
        length: int = USUAL_LENGTH,
        species: str | None = None,
        seed: int | None = None,
        workers: int | None = None,
        world: int = 0,
    ) -> dict[str, Array]:
        """Plays the living against those of earlier ticks, and returns a row for each tick.

        ``ticks`` lists them, or says how many to spread over the run. The run does not change.
        """
        self._open_simulation()
        ancestry = Ancestry(self._run, self._checked_world(world))
        contest = AncestorContest(
            ancestry,
            ancestors.ticks_of(ancestry, ticks),
            whole(rounds, "rounds", 1),
            whole(length, "length", 1, MAX_LENGTH),
            None if species is None else text(species, "species"),
            None if seed is None else seed_of(seed),
        )
        return ancestors.played(contest, workers_of(workers))

    def save(self, path: str | Path) -> None:
        known = find_stopped_ias(self._run.simulation)
        write_save(Path(path_of(path, "path")), self._run)
        require_playing(self._run.simulation, known)
        self._warn()

    def close(self) -> None:
        self._closed = True
        self._run.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Experiment {self._run.simulation.scenarios[0].name!r} at tick {self.tick}>"

    def _repr_png_(self) -> bytes:
        """What a notebook shows."""
        picture_of(self._run.simulation.frame(0)).save(file := BytesIO(), "PNG")
        return file.getvalue()

    def _checked_world(self, world: int) -> int:
        return whole(world, "world", 0, len(self._measured) - 1)

    def _open_simulation(self) -> Simulation:
        """Raises InputError if it was closed.

        With its IAs gone, a world would go on with creatures that only rest.
        """
        if self._closed:
            raise InputError(message("error.experiment_closed"))
        return self._run.simulation

    def _universe(self, method: str) -> Universe:
        if not isinstance(simulation := self._run.simulation, Universe):
            model = simulation.scenarios[0].model
            raise InputError(message("error.only_neonoe", model=model), method)
        return simulation

    def _edit(self, commands: Iterable[Command]) -> Self:
        known = find_stopped_ias(self._open_simulation())
        for command in commands:
            self._run.edit(command)
        self._record_measures()
        require_playing(self._run.simulation, known)
        self._warn()
        return self

    def _record_measures(self) -> None:
        """Keeps this tick's measures. After an edit, they replace those from before it."""
        for world, rows in enumerate(self._measured):
            rows[self.tick - self._first_tick :] = [self._run.simulation.measures(world)]

    def _warn(self) -> None:
        if faults := self._run.simulation.journal.faults:
            self._warner.warn_of((record.ia, record.fault) for record in faults)


def load(
    file: Source,
    seed: int | None = None,
    settings: Mapping[str, object] | None = None,
    plugins: Folders = (),
    *,
    trust: bool = False,
) -> Experiment:
    """Opens a scenario or its keys, a save, a folder of domains or an example.

    Raises InputError.
    """
    library, values = library_of(plugins), table(settings or {}, "settings")
    seed = None if seed is None else seed_of(seed)
    with guard_of(library, trust):  # all the code in a file passes it as the file opens
        return Experiment(_opened(file, seed, values, library))


def _opened(file: Source, seed: int | None, values: dict[str, object], library: Library) -> Run:
    if isinstance(file, Mapping):
        scenario = one_scenario(file, library)
        scenario = scenario if seed is None else replace(scenario, seed=seed)
        return start([with_settings(scenario, values, library)], library)
    paths = expand([path_of(file)])
    universe, *others = plan(paths, library, seed)
    if others:
        raise InputError(message("error.only_domains"), "", str(file))
    return open_planned(varied(universe, values, library), paths, library)
