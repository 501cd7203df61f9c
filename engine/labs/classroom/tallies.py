"""How many pupils gave each reply to a choice or a number."""

from collections import Counter
from math import floor, log10
from typing import NamedTuple

from engine.labs.classroom.pupils import Asked, Pupil
from engine.labs.questions import MAX_CHOICES, number_in


class Bar(NamedTuple):
    low: float  # a choice's rank, a number, or the start of a range
    high: float  # the same, or the end of that range, which is not in it
    pupils: int
    is_right: bool = False


def tally(pupils: list[Pupil], asked: Asked, choices: int) -> list[Bar]:
    """Returns a bar per choice or per number. Too many different numbers are put in ranges."""
    question, replies = asked.question, [pupil.reply(asked) for pupil in pupils]
    if question.kind == "choice":
        ranks = range(1, choices + 1)
        return [Bar(n, n, replies.count(str(n)), n == question.right) for n in ranks]
    if question.kind != "number":
        return []
    counts = Counter(number for number in map(number_in, replies) if number is not None)
    if len(counts) <= MAX_CHOICES:
        return [Bar(n, n, counts[n], bool(question.is_right(repr(n)))) for n in sorted(counts)]
    return _in_ranges(sorted(counts.elements()))


def _in_ranges(numbers: list[float]) -> list[Bar]:
    """The ranges suit the middle of the class, so that one wild guess does not lump the others."""
    tenth = len(numbers) // 10 or 1
    span = numbers[-1 - tenth] - numbers[tenth] or numbers[-1] - numbers[0]
    rough = max(span / (MAX_CHOICES - 2), 1e-9)
    power = 10.0 ** floor(log10(rough))
    width = next(power * factor for factor in (1, 2, 5, 10, 20) if power * factor >= rough)
    while len(counts := Counter(floor(n / width + 1e-9) for n in numbers)) > MAX_CHOICES + 2:
        width *= 2
    return [Bar(round(n * width, 9), round((n + 1) * width, 9), counts[n]) for n in sorted(counts)]
