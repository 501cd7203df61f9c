"""Reading and mutating the variables that an IA declares."""

from math import isfinite
from typing import Any

from engine.port.messages import MAX_LIST_LENGTH, Variable, VariableChange
from engine.sandbox.guest.faults import plain_text
from engine.skeleton import BestioleIA, IAMutation
from engine.skeleton.services import chance


def _value(ia: BestioleIA, mutation: IAMutation) -> Any:
    value = getattr(ia, mutation._name_)
    numbers = value if type(value) is list else [value]
    if len(numbers) > MAX_LIST_LENGTH or not all(
        type(number) in (int, float, bool) and isfinite(number) for number in numbers
    ):
        raise TypeError(
            f"the mutable variable {mutation._name_!r} must be a number, a bool or a list of at "
            f"most {MAX_LIST_LENGTH} of them"
        )
    return value


def variables(ia: BestioleIA, declared: list[IAMutation], in_full: bool = False) -> list[Variable]:
    found = []
    for mutation in declared:
        value = _value(ia, mutation)
        mean = sum(value) / max(1, len(value)) if type(value) is list else float(value)
        name, description = plain_text(mutation._name_), plain_text(mutation._description_)
        text = plain_text(repr(value)) if in_full else ""
        bounds = float(mutation._minimum_), float(mutation._maximum_)
        found.append(Variable(name, description, mean, text, *bounds))
    return found


def mutate(ia: BestioleIA, declared: list[IAMutation], step: float) -> VariableChange | None:
    """Move one variable, or one element of a list, by up to ``step`` of its range."""
    mutation = chance.choice(declared)
    value, index = _value(ia, mutation), None
    if type(value) is list:
        if not value:
            return None
        index = chance.randrange(len(value))
    before = value if index is None else value[index]
    after = _moved(before, mutation._minimum_, mutation._maximum_, step)
    if after == before:
        return None
    # A new list: the old one may be a parent's, or the class's.
    changed = after if index is None else [*value[:index], after, *value[index + 1 :]]
    setattr(ia, mutation._name_, changed)
    return VariableChange(plain_text(mutation._description_), index, float(before), float(after))


def _moved(value: Any, low: float, high: float, step: float) -> Any:
    if type(value) is bool:
        return not value
    reach = (high - low) * step
    if all(type(number) is int for number in (value, low, high)):
        change: float = chance.randint(1, max(1, round(reach)))
    else:
        change, low, high = chance.uniform(0, reach), float(low), float(high)
    if value >= high or (value > low and chance.random() < 0.5):
        change = -change
    return min(max(value + change, low), high)
