"""The edits of a sheet. Each returns a new one."""

import re
from collections.abc import Callable
from itertools import count
from typing import NamedTuple, Protocol

from msgspec.structs import replace

from engine.authoring.sentences import sense_of, variable_in
from engine.core.errors import InputError
from engine.core.texts.message import message
from engine.neonoe.minds.data.definitions import (
    FLAG,
    MAX_VARIABLES,
    Condition,
    Laying,
    Quantity,
    Rule,
    Sheet,
    SheetVariable,
)
from engine.neonoe.scenario.fields import field_label
from engine.port.behaviours import BEHAVIOURS
from engine.port.senses import split_sense
from workbench.shell.ui.language import tr

Change = Callable[[Sheet], Sheet]
NEW_CONDITION: Condition = ("threat_distance", "<=", 2)
_USUAL_MOST = 100  # of a gift, and of a scent that is laid


class NumberPlace(Protocol):
    """Where a number stands in a sheet, or the name of a variable in its stead."""

    def quantity(self, sheet: Sheet) -> Quantity: ...

    def holding(self, sheet: Sheet, quantity: Quantity) -> Sheet:
        """Returns the sheet with this quantity there."""

    def meaning(self, sheet: Sheet) -> tuple[str, float]:
        """Returns what people call it, and the top of its usual values."""


class ConditionPlace(NamedTuple):
    """Where a condition stands in a sheet: its rule's number, and its own in that rule."""

    rule: int
    condition: int

    def of(self, sheet: Sheet) -> Condition:
        return sheet.rules[self.rule].when[self.condition]

    def quantity(self, sheet: Sheet) -> Quantity:
        return self.of(sheet)[2]

    def holding(self, sheet: Sheet, quantity: Quantity) -> Sheet:
        return with_condition(sheet, self, (*self.of(sheet)[:2], quantity))

    def meaning(self, sheet: Sheet) -> tuple[str, float]:
        name, subject = split_sense(asked := self.of(sheet)[0])
        label = subject if name == FLAG else tr(f"rule.sense.{name}", field=field_label(subject))
        return label, sense_of(asked).high


class GiftPlace(NamedTuple):
    rule: int

    def quantity(self, sheet: Sheet) -> Quantity:
        return sheet.rules[self.rule].amount

    def holding(self, sheet: Sheet, quantity: Quantity) -> Sheet:
        return with_rule(sheet, self.rule, amount=quantity)

    def meaning(self, sheet: Sheet) -> tuple[str, float]:
        return tr("rule.gift"), _USUAL_MOST


class LayPlace(NamedTuple):
    """The amount of the scent that a rule lays."""

    rule: int

    def _laying(self, sheet: Sheet) -> Laying:
        laying = sheet.rules[self.rule].lay
        assert laying
        return laying

    def quantity(self, sheet: Sheet) -> Quantity:
        return self._laying(sheet).amount

    def holding(self, sheet: Sheet, quantity: Quantity) -> Sheet:
        return with_rule(sheet, self.rule, lay=replace(self._laying(sheet), amount=quantity))

    def meaning(self, sheet: Sheet) -> tuple[str, float]:
        return tr("rule.lay"), _USUAL_MOST


def first_condition(sense: str) -> Condition:
    return sense, sense_of(sense).comparison, sense_of(sense).value


def _used(sheet: Sheet) -> set[Quantity]:
    """Returns what stands where a variable's name may."""
    used = {variable_in(condition) for rule in sheet.rules for condition in rule.when}
    used |= {rule.amount for rule in sheet.rules}
    return used | {rule.lay.amount for rule in sheet.rules if rule.lay}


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


def with_number(sheet: Sheet, place: NumberPlace, number: float) -> Sheet:
    """Sets a number of a rule. A variable's bounds make room for it."""
    if not isinstance(name := place.quantity(sheet), str):
        return place.holding(sheet, int_if_whole(number))
    old = sheet.variables[name]
    new = replace(old, value=number, min=min(old.min, number), max=max(old.max, number))
    return _with_variable(sheet, name, new)


def with_bound(sheet: Sheet, place: NumberPlace, bound: float, is_low: bool) -> Sheet:
    """Sets a bound of a number's variable.

    It pushes the value, and the other bound, ahead of it.
    """
    old = sheet.variables[name := place.quantity(sheet)]
    low, high = (bound, max(bound, old.max)) if is_low else (min(bound, old.min), bound)
    new = replace(old, value=min(max(old.value, low), high), min=low, max=high)
    return _with_variable(sheet, name, new)


def with_evolution(sheet: Sheet, place: NumberPlace, evolves: bool) -> Sheet:
    """Makes a number a variable that evolves, or a plain number again."""
    if isinstance(value := place.quantity(sheet), str):
        if evolves:
            return _with_variable(sheet, value, replace(sheet.variables[value], evolves=True))
        return place.holding(sheet, int_if_whole(sheet.variables[value].value))
    if len(sheet.variables) >= MAX_VARIABLES:
        raise InputError(message("rule.most_variables", limit=MAX_VARIABLES))
    label, usual_high = place.meaning(sheet)
    words = re.findall(r"[^\W\d_]+", label) or ["number"]
    stem = "_".join([words[0], *(word for word in words[1:] if len(word) > 3)])[:36]
    names = (f"{stem}_{number}" if number > 1 else stem for number in count(1))
    name = next(n for n in names if n.casefold() not in map(str.casefold, sheet.variables))
    variable = SheetVariable(value, min=min(0, value), max=max(usual_high, value), evolves=True)
    return place.holding(_with_variable(sheet, name, variable), name)


def with_action(sheet: Sheet, number: int, action: str, field: str | None) -> Sheet:
    """Keeps what still makes sense of the old action. ``field`` is for one that needs a first."""
    rule = sheet.rules[number]
    if action == rule.do:
        return sheet
    old, new = BEHAVIOURS[rule.do], BEHAVIOURS[action]
    target = field if new.of_field else None
    if (old.of_field and new.of_field) or (old.takes_target and new.takes_target):
        target = rule.target
    return with_rule(sheet, number, do=action, target=target, away_from=None, amount=None)


def with_target(sheet: Sheet, number: int, target: str | None) -> Sheet:
    """Nobody can follow a smell away from itself."""
    behind = sheet.rules[number].away_from
    return with_rule(sheet, number, target=target, away_from=None if behind == target else behind)


def with_count(sheet: Sheet, number: int, name: str) -> Sheet:
    """The rule may have gone while its name was asked for."""
    return with_rule(sheet, number, count=name) if number < len(sheet.rules) else sheet


def with_new_flag(sheet: Sheet, number: int, name: str) -> Sheet:
    """Adds a flag, which that rule raises if it is still there."""
    sheet = replace(sheet, flags=[*sheet.flags, name])
    if number >= len(sheet.rules):
        return sheet
    return with_rule(sheet, number, set=sheet.rules[number].set | {name: True})


def with_flag_renamed(sheet: Sheet, old: str, new: str | None) -> Sheet:
    """Given no new name, removes the flag, with the conditions that test it."""

    def renamed(name: str, prefix: str = "") -> str | None:
        return name if name != prefix + old else new and prefix + new

    rules = [
        replace(
            rule,
            when=[(s, *test) for sense, *test in rule.when if (s := renamed(sense, f"{FLAG}."))],
            set={n: is_raised for name, is_raised in rule.set.items() if (n := renamed(name))},
        )
        for rule in sheet.rules
    ]
    flags = [n for name in sheet.flags if (n := renamed(name))]
    return spliced(replace(sheet, flags=flags), 0, len(rules), *rules)
