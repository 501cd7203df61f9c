"""The edits of a sheet. Each returns a new one."""

import re
from collections.abc import Callable
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from engine.authoring.sentences import variable_in
from engine.core.errors import InputError
from engine.core.texts.message import message
from engine.neonoe.minds.data.definitions import (
    MAX_VARIABLES,
    Condition,
    Rule,
    Sheet,
    SheetVariable,
)
from engine.port.senses import SENSES
from workbench.shell.ui.language import tr

Change = Callable[[Sheet], Sheet]
NEW_CONDITION: Condition = ("threat_distance", "<=", 2)


class ConditionPlace(NamedTuple):
    """Where a condition stands in a sheet: its rule's number, and its own in that rule."""

    rule: int
    condition: int

    def of(self, sheet: Sheet) -> Condition:
        return sheet.rules[self.rule].when[self.condition]


def _used(sheet: Sheet) -> set[str | None]:
    return {variable_in(condition) for rule in sheet.rules for condition in rule.when}


def spliced(sheet: Sheet, start: int, stop: int, *rules: Rule) -> Sheet:
    """Replaces the rules from ``start`` to ``stop``. A variable goes with its last use."""
    new = replace(sheet, rules=[*sheet.rules[:start], *rules, *sheet.rules[stop:]])
    gone = _used(sheet) - _used(new)
    return replace(new, variables={n: v for n, v in new.variables.items() if n not in gone})


def moved(sheet: Sheet, source: int, target: int) -> Sheet:
    rules = list(sheet.rules)
    rules.insert(target, rules.pop(source))
    return replace(sheet, rules=rules)


def with_rule(sheet: Sheet, number: int, **fields: object) -> Sheet:
    """Changes these fields of one rule."""
    return spliced(sheet, number, number + 1, replace(sheet.rules[number], **fields))


def with_condition(sheet: Sheet, place: ConditionPlace, *condition: Condition) -> Sheet:
    """Replaces the condition at a place or, given none, removes it."""
    when = list(sheet.rules[place.rule].when)
    when[place.condition : place.condition + 1] = condition
    return with_rule(sheet, place.rule, when=when)


def int_if_whole(number: float) -> float:
    return number if number % 1 else int(number)


def _with_variable(sheet: Sheet, name: str, variable: SheetVariable) -> Sheet:
    value, low, high = map(int_if_whole, (variable.value, variable.min, variable.max))
    variable = replace(variable, value=value, min=low, max=high)
    return replace(sheet, variables=sheet.variables | {name: variable})


def with_number(sheet: Sheet, place: ConditionPlace, number: float) -> Sheet:
    """Sets the number that a condition compares with. A variable's bounds make room for it."""
    sense, comparison, _ = condition = place.of(sheet)
    if not (name := variable_in(condition)):
        return with_condition(sheet, place, (sense, comparison, int_if_whole(number)))
    old = sheet.variables[name]
    new = replace(old, value=number, min=min(old.min, number), max=max(old.max, number))
    return _with_variable(sheet, name, new)


def with_bound(sheet: Sheet, place: ConditionPlace, bound: float, is_low: bool) -> Sheet:
    """Sets a bound of a condition's variable.

    It pushes the value, and the other bound, ahead of it.
    """
    old = sheet.variables[name := place.of(sheet)[2]]
    low, high = (bound, max(bound, old.max)) if is_low else (min(bound, old.min), bound)
    new = replace(old, value=min(max(old.value, low), high), min=low, max=high)
    return _with_variable(sheet, name, new)


def with_evolution(sheet: Sheet, place: ConditionPlace, evolves: bool) -> Sheet:
    """Makes a condition's number a variable that evolves, or a plain number again."""
    sense, comparison, value = condition = place.of(sheet)
    if name := variable_in(condition):
        if evolves:
            return _with_variable(sheet, name, replace(sheet.variables[name], evolves=True))
        return with_condition(
            sheet, place, (sense, comparison, int_if_whole(sheet.variables[name].value))
        )
    if len(sheet.variables) >= MAX_VARIABLES:
        raise InputError(message("rule.most_variables", limit=MAX_VARIABLES))
    words = re.findall(r"[^\W\d_]+", tr(f"rule.sense.{sense}")) or [sense]
    stem = "_".join([words[0], *(word for word in words[1:] if len(word) > 3)])[:36]
    names = (f"{stem}_{number}" if number > 1 else stem for number in count(1))
    name = next(n for n in names if n.casefold() not in map(str.casefold, sheet.variables))
    low = min(0, value)
    high = max(SENSES[sense].high, value)
    sheet = _with_variable(sheet, name, SheetVariable(value=value, min=low, max=high, evolves=True))
    return with_condition(sheet, place, (sense, comparison, name))
