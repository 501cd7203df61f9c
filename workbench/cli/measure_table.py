"""The table of ``run --csv``, with one row per world and tick."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

import msgspec

from engine.core.run.run import Run
from engine.port.framing import read_frame, write_frame
from engine.storage.csv_files import CsvWriter, writing_table


class MeasureTable:
    """A measure may first come late, such as a name that an IA counts. So the rows wait in a file
    of their own until the header is known."""

    def __init__(self, waiting: IO[bytes], runs: list[Run]) -> None:
        histories = [history for run in runs for history in run.histories]
        self._names = dict.fromkeys(name for each in histories for name in each.series().names)
        self._waiting, self._several = waiting, len(histories) > 1

    def add_tick(self, run: Run) -> None:
        for world, scenario in enumerate(run.simulation.scenarios):
            names, values, _ = run.simulation.measures(world)
            found = dict(zip(names, values.tolist(), strict=True))
            self._names |= found
            name = [scenario.name] if self._several else []
            row = [run.simulation.tick, *name, *(found.get(each, "") for each in self._names)]
            write_frame(self._waiting, msgspec.msgpack.encode(row))

    def write(self, table: CsvWriter) -> None:
        keys = ["tick", "world"] if self._several else ["tick"]
        table.write(header := [*keys, *(name.column for name in self._names)])
        self._waiting.seek(0)
        with suppress(EOFError):
            while row := msgspec.msgpack.decode(read_frame(self._waiting)):
                table.write([*row, *[""] * (len(header) - len(row))])


@contextmanager
def writing_measures(path: Path, runs: list[Run]) -> Iterator[MeasureTable]:
    with writing_table(path) as file, TemporaryFile() as waiting:
        yield (table := MeasureTable(waiting, runs))
        table.write(file)
