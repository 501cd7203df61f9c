"""Reading and mutating the variables that an IA declares."""

from collections.abc import Iterator
from itertools import islice
from math import isfinite
from typing import Any

from engine.port.messages import MAX_LIST_LENGTH, Variable, VariableChange
from engine.port.mutating import mutated
from engine.sandbox.guest.faults import plain_text
from engine.sandbox.guest.language.summing import plain_sum
from engine.skeleton import BestioleIA, IAMutation
from engine.skeleton.services import chance

MAX_DEPTH = 4  # lists within lists: enough for layers of matrices
_LIST = object()


def _contents(value: Any, depth: int = 0) -> Iterator[Any]:
    """Its elements in order, with a mark where each list starts."""
    if type(value) is list and depth < MAX_DEPTH:
        yield _LIST
        for item in value:
            yield from _contents(item, depth + 1)
    else:
        yield value


def _elements(value: Any, mutation: IAMutation) -> list[Any]:
    """Its numbers, row after row."""
    room = 2 * MAX_LIST_LENGTH + MAX_DEPTH
    contents = list(islice(_contents(value), room + 1))
    numbers = [each for each in contents if each is not _LIST]
    if (
        len(contents) > room
        or len(numbers) > MAX_LIST_LENGTH
        or not all(type(number) in (int, float, bool) and isfinite(number) for number in numbers)
    ):
        raise TypeError(
            f"the mutable variable {mutation._name_!r} must be a number, a bool or a list of at "
            f"most {MAX_LIST_LENGTH} of them, in lists at most {MAX_DEPTH} deep"
        )
    return numbers


def _shaped_like(value: Any, numbers: Iterator[Any]) -> Any:
    return [_shaped_like(item, numbers) for item in value] if type(value) is list else next(numbers)


def variables(ia: BestioleIA, declared: list[IAMutation], in_full: bool = False) -> list[Variable]:
    """Returns the present value of each variable that an IA declared."""
    found = []
    for mutation in declared:
        numbers = _elements(value := getattr(ia, mutation._name_), mutation)
        mean = plain_sum(numbers) / max(1, len(numbers)) if type(value) is list else float(value)
        name, description = plain_text(mutation._name_), plain_text(mutation._description_)
        text = plain_text(repr(value)) if in_full else ""
        bounds = float(mutation._minimum_), float(mutation._maximum_)
        found.append(Variable(name, description, mean, text, *bounds))
    return found


def mutate(
    ia: BestioleIA, declared: list[IAMutation], rate: float, step: float
) -> VariableChange | None:
    """With the chance ``rate``, one variable or element moves by up to ``step`` of its range. So
    does each element that has a chance of its own, unless the world has no mutation at all.

    Returns the change to record: the former, or else the largest of the latter."""
    usual, single = [mutation for mutation in declared if mutation._percent_ is None], []
    if usual and chance.random() < rate:
        single = _mutate(ia, chance.choice(usual), step)
    several = [
        change
        for mutation in declared
        if rate and mutation._percent_
        for change in _mutate(ia, mutation, step)
    ]
    return max(single or several, key=lambda each: abs(each.after - each.before), default=None)


def _mutate(ia: BestioleIA, mutation: IAMutation, step: float) -> list[VariableChange]:
    numbers = _elements(value := getattr(ia, mutation._name_), mutation)
    is_list, changes = type(value) is list, []
    if mutation._percent_ is not None:
        places = [n for n in range(len(numbers)) if chance.random() * 100 < mutation._percent_]
    else:
        places = [chance.randrange(len(numbers)) if is_list else 0] if numbers else []
    description = plain_text(mutation._description_)
    for place in places:
        before = numbers[place]
        after = _moved(before, mutation._minimum_, mutation._maximum_, step)
        if after != before:
            numbers[place], index = after, place if is_list else None
            changes.append(VariableChange(description, index, float(before), float(after)))
    if changes:  # new lists: the old ones may be a parent's, or the class's
        setattr(ia, mutation._name_, _shaped_like(value, iter(numbers)))
    return changes


def _moved(value: Any, low: float, high: float, step: float) -> Any:
    if type(value) is bool:
        return not value
    is_whole = all(type(number) is int for number in (value, low, high))
    if not is_whole:
        low, high = float(low), float(high)
    return mutated(value, low, high, step, is_whole, chance.random(), chance.random())
