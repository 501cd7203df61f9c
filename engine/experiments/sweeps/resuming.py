"""Reading a sweep's CSV back, as the sweep wrote it or as a spreadsheet has saved it since."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import NamedTuple

from engine.core.errors import InputError, in_file
from engine.core.texts.message import excerpt, message
from engine.experiments.sweeps.grid import FIXED, SweepGrid, cell_of
from engine.experiments.sweeps.origins import Origin
from engine.storage.csv_files import as_cell, number_in, read_table, truth_in

_MAX_MEGABYTES = 1024
_ROUNDED_WIDTH = 11  # the characters to which Excel rounds a longer number
_Reader = Callable[[str], str | None]  # gives a cell as a sweep writes it; None if it cannot tell


class StoredRows(NamedTuple):
    header: list[str]  # the sweep's own columns, then any other that the file has
    rows: list[list[str]]


def stored_rows(file: Path, grid: SweepGrid) -> StoredRows:
    """Reads the rows that the sweep can keep. Raises InputError if it must leave the file alone."""
    leading = [*(as_cell(axis.path) for axis in grid.axes), *FIXED]
    measures = list(map(as_cell, grid.measures))
    table = read_table(file, _MAX_MEGABYTES) if file.is_file() else []
    if not table:
        return StoredRows(leading + measures, [])
    (header, *rows), width = table, len(leading)
    with in_file(file):
        if header[:width] != leading or any(len(row) > len(header) for row in rows):
            raise InputError(message("error.other_sweep"))
        rows = [row + [""] * (len(header) - len(row)) for row in rows]
        for cell in {row[leading.index("origin", len(grid.axes))] for row in rows}:
            _check_edition(Origin.parse(cell), grid.origin)
        if not set(map(as_cell, grid.common_measures)) <= set(header[width:]):
            raise InputError(message("error.other_sweep"))
        readers = _readers(grid) + [
            _measure if name in measures else str for name in header[width:]
        ]
        rows = [_as_written(row, number, header, readers) for number, row in enumerate(rows, 2)]
        rows = [row for row in rows if _is_kept(row, grid)]
    places = {name: place for place, name in enumerate(header) if place >= width}
    own = [places.get(name) for name in measures]
    others = [place for place in range(width, len(header)) if place not in own]
    order = [*range(width), *own, *others]
    return StoredRows(
        [*leading, *measures, *(header[place] for place in others)],
        [["" if place is None else row[place] for place in order] for row in rows],
    )


def _check_edition(stored: Origin | None, own: Origin) -> None:
    if stored is None or (stored.model == own.model and stored.edition != own.edition):
        raise InputError(message("error.other_edition_of_sweep"))


def _is_kept(row: list[str], grid: SweepGrid) -> bool:
    """Tells whether a row is this sweep's. Raises InputError for the result of another sweep."""
    values = row[: len(grid.axes)]
    fixed = dict(zip(FIXED, row[len(grid.axes) :], strict=False))
    if (origin := Origin.parse(fixed["origin"])) and grid.could_give(origin, values):
        return True
    if fixed["error"]:  # it holds no result, and its IA may have been mended since
        return False
    raise InputError(message("error.other_sweep"))


def _readers(grid: SweepGrid) -> list[_Reader]:
    """One for each varied setting, and for each column of FIXED."""
    settings = [cache(_Setting(axis.values).read) for axis in grid.axes]
    return [*settings, *(_whole if name in ("seed", "tick") else str for name in FIXED)]


def _as_written(
    row: list[str], number: int, header: list[str], readers: list[_Reader]
) -> list[str]:
    cells = []
    for cell, column, read in zip(row, header, readers, strict=True):
        if (written := read(cell)) is None:
            cause = message("error.changed_cell", row=number, column=column, found=excerpt(cell))
            raise InputError(cause)
        cells.append(written)
    return cells


def _whole(cell: str) -> str | None:
    with suppress(ValueError):
        return str(int(cell))
    return None


def _measure(cell: str) -> str | None:
    with suppress(ValueError):
        return as_cell(float(cell.replace(",", ".") or "nan"))
    return None


class _Setting:
    """The column of a varied setting."""

    def __init__(self, planned: Sequence[object]) -> None:
        self._cells = set(map(cell_of, planned))
        self._numbers = {
            cell_of(v): Decimal(cell_of(v)) for v in planned if type(v) in (int, float)
        }
        self._has_truths = any(isinstance(value, bool) for value in planned)
        self._has_texts = not all(isinstance(value, int | float) for value in planned)

    def read(self, cell: str) -> str | None:
        """The value may be one that is no longer planned, but not one of another type."""
        if cell in self._cells:
            return cell
        if self._has_truths and (truth := truth_in(cell)) is not None:
            return cell_of(truth)
        if self._numbers and (number := number_in(cell)) is not None:
            if len(cell) >= _ROUNDED_WIDTH and (meant := self._rounding_to(number)):
                return meant[0] if len(meant) == 1 else None
            return cell_of(int(number) if number == int(number) else float(number))
        return cell if self._has_texts else None

    def _rounding_to(self, number: Decimal) -> list[str]:
        error = Decimal(5).scaleb(int(number.as_tuple().exponent) - 1)
        return [cell for cell, value in self._numbers.items() if abs(value - number) <= error]
