"""Numbers as people type them. A text gives what was meant, or the reason why it gives nothing."""

import re
from decimal import Decimal
from typing import NamedTuple

from PySide6.QtCore import QLocale

from engine.core.errors import InputError
from engine.core.texts.message import excerpt, message

_SPACES = "[ \u00a0\u202f\u2009'’_]"
_SIGN_AND_EXPONENT = re.compile(r"([-+]?)(.*?)((?:[eE][-+]?\d{1,3})?)")
_MAX_LENGTH = 400  # the longest float, written out, is shorter


class Bounds(NamedTuple):
    low: float
    high: float
    whole: bool = True


def write_number(value: float) -> str:
    """Writes a number with every digit, and no group separator."""
    exact = f"{Decimal(repr(value)):f}"
    return exact.removesuffix(".0").replace(".", QLocale().decimalPoint())


def read_number(text: str, bounds: Bounds) -> float:
    text = text.strip()
    value = _decimal(text.replace("−", "-"), bounds.whole)
    if (
        value is None
        or (bounds.whole and value != value.to_integral_value())
        or not bounds.low <= (number := int(value) if bounds.whole else float(value)) <= bounds.high
    ):
        low, high = write_number(bounds.low), write_number(bounds.high)
        wanted = message("shape.whole" if bounds.whole else "shape.number", low=low, high=high)
        raise InputError(message("error.expected", wanted=wanted, found=f'"{excerpt(text)}"'))
    return number


def read_numbers(text: str, bounds: Bounds) -> list[float]:
    """Reads numbers parted by spaces or semicolons, or by commas that can mean nothing else."""
    words = [word for word in re.split(r",?\s+|;", text.strip(", ")) if word]
    if bounds.whole:
        words = [part for word in words for part in _whole_numbers_in(word, bounds)]
    if any(re.fullmatch(r"0\d+", word) for word in words):  # as in 1 000
        raise InputError(message("form.invalid"))
    return [read_number(word, bounds) for word in words]


def _whole_numbers_in(word: str, bounds: Bounds) -> list[str]:
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", word) and bounds.high >= abs(
        int(word.replace(",", ""))
    ):
        raise InputError(message("form.invalid"))  # one number, or two?
    return word.split(",")


def _decimal(text: str, whole: bool) -> Decimal | None:
    if len(text) > _MAX_LENGTH or not (found := _SIGN_AND_EXPONENT.fullmatch(text)):
        return None
    sign, digits, exponent = found.groups()
    if thousands := re.fullmatch(r"([1-9]\d{0,2})([.,])(\d{3})", digits):
        # Only here can one mark be either. The language decides, where it has a use for that mark.
        left, mark, right = thousands.groups()
        if mark == QLocale().groupSeparator():
            return Decimal(sign + left + right + exponent)
        if whole or mark != QLocale().decimalPoint():
            fraction = (left + QLocale().decimalPoint() + right).rstrip("0").rstrip(".,")
            raise InputError(
                message("form.ambiguous", text=text, large=left + right, small=fraction)
            )
    if re.fullmatch(r"\d+[.,]?\d*|[.,]\d+", digits):
        return Decimal(sign + digits.replace(",", ".") + exponent)
    grouped = rf"([1-9]\d{{0,2}}({_SPACES}|[.,])\d{{3}}(?:\2\d{{3}})*)(?:(?!\2)[.,](\d*))?"
    if found := re.fullmatch(grouped, digits):
        return Decimal(f"{sign}{found[1].replace(found[2], '')}.{found[3] or 0}{exponent}")
    return None
