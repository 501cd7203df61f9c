"""How each sense is offered, and how a rule reads as a sentence."""

import operator
from collections.abc import Callable
from functools import reduce
from typing import NamedTuple

from engine.core.texts.message import Message, message
from engine.neonoe.minds.data.definitions import NAMED_SENSES, Condition, Rule, Sheet
from engine.neonoe.minds.data.layout import Comparison, Sense
from engine.neonoe.scenario.geography import BARRIERS, SHIPPED_TERRAINS

Text = Message | str
WriteNumber = Callable[[float], str]


class Offer(NamedTuple):
    """The condition that picking a sense starts from, and the bounds of a new variable."""

    comparison: Comparison
    value: float | str
    high: float = 1
    unit: str = ""


_NEAR = Offer("<=", 2, 8, "cells")
OFFERS: dict[Sense, Offer] = {
    "threat_distance": _NEAR,
    "prey_distance": _NEAR,
    "mate_distance": _NEAR,
    "food_distance": _NEAR,
    "best_food_distance": _NEAR,
    "fullness": Offer("<", 50, 300, "percent"),
    "power": Offer("<", 300, 2000),
    "age": Offer(">", 100, 1000, "ticks"),
    "ready": Offer("=", 1),
    "ill": Offer("=", 1),
    "refused": Offer("=", 1),
    "species": Offer("=", "herbivore"),
    "terrain": Offer("=", "forest"),
    "cover": Offer(">", 0, 100, "percent"),
    "food_here": Offer(">", 0, 300),
    "meat_here": Offer(">", 0, 300),
    "kin_count": Offer(">=", 3, 20),
    "chance": Offer("<", 10, 100),
}
FLAGS = ("ready", "ill", "refused")
COMPARISON_NAMES: dict[Comparison, str] = {
    "<=": "le", "<": "lt", "=": "eq", "!=": "ne", ">=": "ge", ">": "gt",
}  # fmt: skip


def flag_of(condition: Condition) -> bool | None:
    """What it asks of a sense that is yes or no. A hand-written one may ask neither."""
    sense, comparison, value = condition
    if sense not in FLAGS or isinstance(value, str):
        return None
    holds = getattr(operator, COMPARISON_NAMES[comparison])
    return None if holds(0, value) == holds(1, value) else bool(holds(1, value))


def is_named(condition: Condition) -> bool:
    return condition[0] in NAMED_SENSES and isinstance(condition[2], str)


def variable_in(condition: Condition) -> str | None:
    return condition[2] if isinstance(condition[2], str) and not is_named(condition) else None


def name_of(sense: Sense, name: str) -> Text:
    is_ours = sense == "species" or name.lower() in (*SHIPPED_TERRAINS, *BARRIERS)
    return message(f"{sense}.{name.lower()}") if is_ours else name


def unit_of(sense: Sense) -> Text:
    return message(f"rule.unit.{unit}") if (unit := OFFERS[sense].unit) else ""


def sentence(sheet: Sheet, rule: Rule, write_number: WriteNumber = str) -> Message:
    action = message(f"rule.do.{rule.do}")
    clauses = [_clause(sheet, each, write_number) for each in rule.when]
    if clauses:
        when = reduce(lambda a, b: message("rule.and", first=a, second=b), clauses)
        whole = message("rule.when", conditions=when, action=action)
    elif rule is sheet.rules[0]:
        whole = message("rule.always", action=action)
    elif rule is sheet.rules[-1] or rule.do == "rest":
        whole = message("rule.else", action=action)
    else:  # a bare "otherwise" would seem to leave no turn for the rules below
        whole = message("rule.else_if_able", action=action)
    return message("rule.saying", rule=whole, words=rule.say) if rule.say else whole


def _clause(sheet: Sheet, condition: Condition, write_number: WriteNumber) -> Message:
    sense, comparison, value = condition
    test = COMPARISON_NAMES[comparison]
    if (flag := flag_of(condition)) is not None:
        return message(f"rule.if.{sense}.{'yes' if flag else 'no'}")
    if is_named(condition):
        return message(f"rule.if.{sense}.{test}", name=name_of(sense, value))
    variable = sheet.variables[value] if variable_in(condition) else None
    number = variable.value if variable else value
    quantity: Text = "≈" * bool(variable and variable.evolves) + write_number(number)
    if unit := OFFERS[sense].unit:
        counted = message(f"rule.unit.{unit}", count=number)
        quantity = message("rule.quantity", number=quantity, unit=counted)
    amount = message(f"rule.{'far' if unit == 'cells' else 'amount'}.{test}", value=quantity)
    if sense in (*FLAGS, *NAMED_SENSES):
        return message("rule.if.other", sense=message(f"rule.sense.{sense}"), amount=amount)
    return message(f"rule.if.{sense}", amount=amount)
