"""How a rule of a sheet reads as a sentence."""

import operator
from collections.abc import Callable
from functools import reduce

from engine.core.texts.catalog import english
from engine.core.texts.message import Message, message
from engine.neonoe.minds.data.definitions import Condition, Rule, Sheet
from engine.neonoe.scenario.geography import TRANSLATED_TERRAINS
from engine.neonoe.scenario.species import ANIMALS, SHIPPED_SPECIES, species_label
from engine.port.senses import SENSES, Comparison

Text = Message | str
WriteNumber = Callable[[float], str]

COMPARISON_NAMES: dict[Comparison, str] = {
    "<=": "le", "<": "lt", "=": "eq", "!=": "ne", ">=": "ge", ">": "gt",
}  # fmt: skip


def flag_of(condition: Condition) -> bool | None:
    """Returns what a condition asks of a sense that is yes or no. A hand-written one may ask
    neither."""
    sense, comparison, value = condition
    if not SENSES[sense].is_flag or isinstance(value, str):
        return None
    holds = getattr(operator, COMPARISON_NAMES[comparison])
    return None if holds(0, value) == holds(1, value) else bool(holds(1, value))


def is_named(condition: Condition) -> bool:
    """Tells whether a condition compares its sense with a name, such as "forest"."""
    return SENSES[condition[0]].names is not None and isinstance(condition[2], str)


def variable_in(condition: Condition) -> str | None:
    """Returns the variable with which a condition compares its sense, if it has one."""
    return condition[2] if isinstance(condition[2], str) and not is_named(condition) else None


def name_of(sense: str, name: str) -> Text:
    """Returns what people call a terrain or a species: a built-in one is translated."""
    if sense == "species":
        return species_label(name.lower()) if name.lower() in (*SHIPPED_SPECIES, *ANIMALS) else name
    is_built_in = name.lower() in TRANSLATED_TERRAINS
    return message(f"terrain.{name.lower()}") if is_built_in else name


def plural_of(species: str) -> Text:
    """Returns what people call several of a species. A user's own name stays as it is."""
    is_known = species.lower() in (*SHIPPED_SPECIES, *ANIMALS)
    return message(f"animals.{species.lower()}") if is_known else species


def unit_of(sense: str) -> Text:
    return message(f"rule.unit.{unit}") if (unit := SENSES[sense].unit) else ""


def sentence(sheet: Sheet, rule: Rule, write_number: WriteNumber = str) -> Message:
    action = message(f"rule.do.{rule.do}")
    if rule.target and rule.target.lower() in (*SHIPPED_SPECIES, *ANIMALS):
        action = message(f"rule.do.{rule.do}.plural", species=plural_of(rule.target))
    elif rule.target:
        action = message(f"rule.do.{rule.do}.target", species=name_of("species", rule.target))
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


def _has_text(key: str) -> bool:
    """A sense that has no sentence of its own is worded from its name."""
    return english().render(message(key, amount="")) != key


def _clause(sheet: Sheet, condition: Condition, write_number: WriteNumber) -> Message:
    sense, comparison, value = condition
    test = COMPARISON_NAMES[comparison]
    if (flag := flag_of(condition)) is not None and _has_text(f"rule.if.{sense}.yes"):
        return message(f"rule.if.{sense}.{'yes' if flag else 'no'}")
    if is_named(condition):
        return message(f"rule.if.{sense}.{test}", name=name_of(sense, value))
    variable = sheet.variables[value] if variable_in(condition) else None
    number = variable.value if variable else value
    quantity: Text = write_number(number)
    if variable and variable.evolves:
        quantity = f"≈{quantity}"
    if unit := SENSES[sense].unit:
        counted = message(f"rule.unit.{unit}", count=number)
        quantity = message("rule.quantity", number=quantity, unit=counted)
    amount = message(f"rule.{'far' if unit == 'cells' else 'amount'}.{test}", value=quantity)
    if not _has_text(f"rule.if.{sense}"):
        return message("rule.if.other", sense=message(f"rule.sense.{sense}"), amount=amount)
    return message(f"rule.if.{sense}", amount=amount)
