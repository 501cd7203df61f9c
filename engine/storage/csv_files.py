"""CSV for spreadsheets."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from io import StringIO, TextIOWrapper
from pathlib import Path
from typing import IO

from engine.core.errors import InputError
from engine.core.files.disk import read_text, replacing
from engine.core.texts.message import message

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_NUMBER = re.compile(r"[-+]?[0-9]{1,309}([.,][0-9]{1,309})?([eE][-+]?[0-9]{1,3})?")
# As spreadsheets write them in English, French and German.
_TRUTHS = {"true": True, "false": False, "vrai": True, "faux": False, "wahr": True, "falsch": False}


class CsvWriter:
    """Writes rows of texts and numbers.

    ``continental`` suits French and German spreadsheets: ``;`` and a decimal comma.
    """

    def __init__(self, file: IO[str], continental: bool) -> None:
        self._writer = csv.writer(file, delimiter=";" if continental else ",")
        self._point = "," if continental else "."

    def write(self, row: Sequence[str | float]) -> None:
        self._writer.writerow(as_cell(value, self._point) for value in row)


def as_cell(value: str | float, point: str = ".") -> str:
    """Writes a value for a spreadsheet: NaN as nothing, and a text so that it is no formula."""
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
    """Opens a CSV file that replaces the old one once it is whole.

    ``marked`` adds the byte-order mark without which Excel misreads accents.
    """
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


def read_table(path: Path, megabytes: int) -> list[list[str]]:
    """Reads the rows of a file of either form, less the empty ones.

    A last row with no line end is left out too: its writer may have been killed half way.
    """
    content = read_text(path, megabytes)
    header = content.partition("\n")[0]
    delimiter = ";" if header.count(";") > header.count(",") else ","
    try:
        rows = list(csv.reader(StringIO(content), delimiter=delimiter))
    except csv.Error as error:
        raise InputError(message("error.cannot_read", reason=str(error)), "", str(path)) from None
    if len(rows) > 1 and not content.endswith("\n"):
        rows.pop()
    return [row for row in rows if any(row)]


def number_in(cell: str) -> Decimal | None:
    """Reads a number with a decimal point or a decimal comma. None if the cell holds none."""
    return Decimal(cell.replace(",", ".")) if _NUMBER.fullmatch(cell) else None


def truth_in(cell: str) -> bool | None:
    """Reads true or false, in any of three languages. None if the cell holds neither."""
    return _TRUTHS.get(cell.lower())
