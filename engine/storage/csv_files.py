"""CSV for spreadsheets."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from io import TextIOWrapper
from pathlib import Path
from typing import IO

from engine.core.files import replacing

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


class CsvWriter:
    """``continental`` suits French and German spreadsheets: ``;`` and a decimal comma."""

    def __init__(self, file: IO[str], continental: bool) -> None:
        self._writer = csv.writer(file, delimiter=";" if continental else ",")
        self._point = "," if continental else "."

    def write(self, row: Sequence[str | float]) -> None:
        self._writer.writerow(as_cell(value, self._point) for value in row)


def as_cell(value: str | float, point: str = ".") -> str:
    if isinstance(value, str):
        return f"'{value}" if value.startswith(_FORMULA_STARTS) else value
    if type(value) is int:  # a seed has more digits than a float
        return str(value)
    if value != value:
        return ""
    return f"{value:.0f}" if value % 1 == 0 else f"{value:.10g}".replace(".", point)


@contextmanager
def writing_table(
    path: Path, continental: bool = False, marked: bool = False
) -> Iterator[CsvWriter]:
    """``marked`` adds the byte-order mark without which Excel misreads accents."""
    with replacing(path) as file:
        text = TextIOWrapper(file, "utf-8-sig" if marked else "utf-8", newline="")
        yield CsvWriter(text, continental)
        text.detach()


def write_table(
    path: Path,
    rows: Iterable[Sequence[str | float]],
    continental: bool = False,
    marked: bool = False,
) -> None:
    with writing_table(path, continental, marked) as table:
        for row in rows:
            table.write(row)
