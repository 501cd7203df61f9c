"""The Python API: a world to step, with the measures of every tick as arrays."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Self

import numpy as np

from engine.core.errors import InputError
from engine.core.jit import Array
from engine.core.library import Library
from engine.core.message import message
from engine.core.run import Run
from engine.core.settings import expected
from engine.core.simulation import Measures
from engine.experiments.variations import varied
from engine.storage.opening import expand, open_planned, plan
from engine.storage.saves import write_save


class Experiment:
    """Close it, or use it in a ``with``, to end its IAs' processes."""

    def __init__(self, run: Run) -> None:
        self._run, self._first_tick = run, run.simulation.tick
        self._measured: list[list[Measures]] = [[] for _ in run.simulation.scenarios]
        self._measure()

    @property
    def tick(self) -> int:
        return self._run.simulation.tick

    @property
    def finished(self) -> bool:
        return self._run.simulation.finished

    def step(self, ticks: int = 1) -> Self:
        """Fewer if the run ends first."""
        for _ in range(ticks):
            if self.finished or self._run.simulation.waiting:
                break
            self._run.step()
            self._measure()
        return self

    def measures(self, world: int = 0) -> dict[str, Array]:
        """The columns of ``neonoe run --csv``, since it was loaded. NaN where there was nothing."""
        rows, columns = self._measured[self._checked(world)], dict[str, int]()
        distinct = {id(row.names): row.names for row in rows}
        places = {
            key: [columns.setdefault(n.column, len(columns)) for n in names]
            for key, names in distinct.items()
        }
        table = np.full((len(rows), len(columns)), np.nan)
        for line, row in zip(table, rows, strict=True):
            line[places[id(row.names)]] = row.values
        return {
            "tick": self._first_tick + np.arange(len(rows)),
            **dict(zip(columns, table.T, strict=True)),
        }

    def creatures(self, world: int = 0) -> dict[str, Array]:
        """The keys of ``neonoe run --creatures``; none if nobody is alive."""
        living = self._run.simulation.report(self._checked(world), True)["creatures"]
        return {
            key: np.array([row[key] for row in living]) for key in (living[0] if living else ())
        }

    def digest(self) -> str:
        return self._run.simulation.digest()

    def save(self, path: str | Path) -> None:
        write_save(Path(path), self._run)

    def close(self) -> None:
        self._run.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _checked(self, world: int) -> int:
        if world not in range(count := len(self._measured)):
            raise expected(message("shape.whole", low=0, high=count - 1), world, "world")
        return world

    def _measure(self) -> None:
        for world, rows in enumerate(self._measured):
            rows.append(self._run.simulation.measures(world))


def _plain(value: object) -> object:
    """In a notebook, numbers often come from numpy."""
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    return value.tolist() if isinstance(value, np.generic | np.ndarray) else value


def load(
    file: str | Path,
    seed: int | None = None,
    settings: Mapping[str, object] | None = None,
    plugins: Iterable[str | Path] | str | Path = (),
) -> Experiment:
    """A scenario, a save, a folder of domains or an example. Raises InputError."""
    folders = [plugins] if isinstance(plugins, str | Path) else plugins
    paths, library = expand([file]), Library(map(Path, folders))
    values = {path: _plain(value) for path, value in (settings or {}).items()}
    seed = int(seed) if isinstance(seed, np.integer) else seed
    if seed is not None and type(seed) is not int:
        raise expected(message("shape.whole", low=-(2**63), high=2**63 - 1), seed, "seed")
    universe, *others = plan(paths, library, seed)
    if others:
        raise InputError(message("error.only_domains"), "", str(file))
    return Experiment(open_planned(varied(universe, values, library), paths, library))
