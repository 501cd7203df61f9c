"""How a rule of a sheet reads as a sentence."""

import operator
from collections.abc import Callable, Iterable, Iterator
from functools import partial, reduce

from engine.core.texts.catalog import english
from engine.core.texts.message import Message, message
from engine.neonoe.minds.data.definitions import FLAG, OF_SEX, Condition, Quantity, Rule, Sheet
from engine.neonoe.scenario.fields import READY_MADE_FIELDS
from engine.neonoe.scenario.geography import TRANSLATED_TERRAINS
from engine.neonoe.scenario.species import ANIMALS, SHIPPED_SPECIES, species_label
from engine.port.behaviours import BEHAVIOURS
from engine.port.senses import SENSES, Comparison, Sense, split_sense

Text = Message | str
WriteNumber = Callable[[float], str]
_WriteQuantity = Callable[[Quantity], str]

COMPARISON_NAMES: dict[Comparison, str] = {
    "<=": "le", "<": "lt", "=": "eq", "!=": "ne", ">=": "ge", ">": "gt",
}  # fmt: skip
# What a comparison of a smell with 0 asks: whether there is any, or none.
_ANY_AT_ALL: dict[Comparison, bool] = {">": True, "!=": True, "=": False, "<=": False}
_OBJECT = ".object"
_ANY_FLAG = Sense(FLAG, lambda _: 0, "=", 1, is_flag=True)


def sense_of(asked: str) -> Sense:
    """Returns the row of a sense such as ``smell.trail``. A sheet's own flags share one."""
    name = split_sense(asked)[0]
    return _ANY_FLAG if name == FLAG else SENSES[name]


def number_in(sheet: Sheet, quantity: Quantity) -> float:
    """Returns a number as it is, and for a variable's name the value that it starts from."""
    number: float = sheet.variables[quantity].value if isinstance(quantity, str) else quantity
    return number


def flag_of(condition: Condition) -> bool | None:
    """Returns what a condition asks of a sense that is yes or no. A hand-written one may ask
    neither."""
    sense, comparison, value = condition
    if not sense_of(sense).is_flag or isinstance(value, str):
        return None
    holds = getattr(operator, COMPARISON_NAMES[comparison])
    return None if holds(0, value) == holds(1, value) else bool(holds(1, value))


def is_named(condition: Condition) -> bool:
    """Tells whether a condition compares its sense with a name, such as "forest"."""
    return sense_of(condition[0]).names is not None and isinstance(condition[2], str)


def variable_in(condition: Condition) -> str | None:
    """Returns the variable with which a condition compares its sense, if it has one."""
    return condition[2] if isinstance(condition[2], str) and not is_named(condition) else None


def name_of(sense: str, name: str) -> Text:
    """Returns what people call a terrain, a species or a sex: a built-in one is translated."""
    if sense in OF_SEX:
        return message(f"rule.sex.{name}")
    if sense == "species":
        return species_label(name.lower()) if name.lower() in (*SHIPPED_SPECIES, *ANIMALS) else name
    is_built_in = name.lower() in TRANSLATED_TERRAINS
    return message(f"terrain.{name.lower()}") if is_built_in else name


def plural_of(species: str) -> Text:
    """Returns what people call several of a species. A user's own name stays as it is."""
    is_known = species.lower() in (*SHIPPED_SPECIES, *ANIMALS)
    return message(f"animals.{species.lower()}") if is_known else species


def unit_of(sense: str) -> Text:
    return message(f"rule.unit.{unit}") if (unit := sense_of(sense).unit) else ""


def spoken(name: str) -> str:
    """Returns a flag's name as people read it."""
    return name.replace("_", " ")


def sentence(sheet: Sheet, rule: Rule, write_number: WriteNumber = str) -> Message:
    written = partial(_written, sheet, write_number)
    *deeds, action = _action(rule, written), *_side_effects(rule, written)
    if deeds:
        action = message("rule.and", first=_joined("rule.comma", deeds), second=action)
    if clauses := [_clause(sheet, each, written) for each in rule.when]:
        return message("rule.when", conditions=_joined("rule.and", clauses), action=action)
    if rule is sheet.rules[0]:
        return message("rule.always", action=action)
    if rule is sheet.rules[-1] or rule.do == "rest":
        return message("rule.else", action=action)
    # A bare "otherwise" would seem to leave no turn for the rules below.
    return message("rule.else_if_able", action=action)


def _joined(key: str, parts: Iterable[Message]) -> Message:
    return reduce(lambda a, b: message(key, first=a, second=b), parts)


def _written(sheet: Sheet, write_number: WriteNumber, quantity: Quantity) -> str:
    evolves = isinstance(quantity, str) and sheet.variables[quantity].evolves
    return f"{'≈' * evolves}{write_number(number_in(sheet, quantity))}"


def _field(name: str, role: str = "") -> Message:
    """Returns a field with its article, which in German depends on its role in the sentence."""
    if name.lower() in READY_MADE_FIELDS:
        return message(f"rule.field.{name.lower()}{role}")
    return message("rule.field.own", name=name)


def _action(rule: Rule, written: _WriteQuantity) -> Message:
    key, target = f"rule.do.{rule.do}", rule.target
    if rule.do == "give" and rule.amount is None:
        return message(f"{key}.usual")
    if rule.amount is not None:
        return message(f"{key}.amount", amount=written(rule.amount))
    if not target:
        return message(key)
    if rule.away_from:
        other = _field(rule.away_from, _OBJECT)
        return message(f"{key}.away", field=_field(target, _OBJECT), other=other)
    if BEHAVIOURS[rule.do].of_field:
        return message(f"{key}.field", field=_field(target, _OBJECT))
    if target.lower() in (*SHIPPED_SPECIES, *ANIMALS):
        return message(f"{key}.plural", species=plural_of(target))
    return message(f"{key}.target", species=name_of("species", target))


def _side_effects(rule: Rule, written: _WriteQuantity) -> Iterator[Message]:
    if rule.lay:
        scent = _field(rule.lay.scent, _OBJECT)
        yield message("rule.also.lay", field=scent, amount=written(rule.lay.amount))
    for name, is_raised in rule.set.items():
        yield message("rule.also.raise" if is_raised else "rule.also.lower", name=spoken(name))
    if rule.count:
        yield message("rule.also.count", name=rule.count)
    if rule.say:
        yield message("rule.also.say", words=rule.say)


def _has_text(key: str) -> bool:
    """A sense that has no sentence of its own is worded from its name."""
    return key in english().texts


def _clause(sheet: Sheet, condition: Condition, written: _WriteQuantity) -> Message:
    asked, comparison, value = condition
    sense, subject = split_sense(asked)
    test, answer = COMPARISON_NAMES[comparison], flag_of(condition)
    about: dict[str, Text] = {}
    if sense == FLAG:
        about = {"name": spoken(subject)}
    elif subject:
        about = {"field": _field(subject)}
        answer = _ANY_AT_ALL.get(comparison) if value == 0 else None
    if answer is not None and _has_text(f"rule.if.{sense}.yes"):
        return message(f"rule.if.{sense}.{'yes' if answer else 'no'}", **about)
    if is_named(condition):
        return message(f"rule.if.{sense}.{test}", name=name_of(sense, value))
    quantity: Text = written(value)
    if unit := sense_of(asked).unit:
        counted = message(f"rule.unit.{unit}", count=number_in(sheet, value))
        quantity = message("rule.quantity", number=quantity, unit=counted)
    amount = message(f"rule.{'far' if unit == 'cells' else 'amount'}.{test}", value=quantity)
    if not _has_text(f"rule.if.{sense}"):
        return message("rule.if.other", sense=message(f"rule.sense.{sense}"), amount=amount)
    return message(f"rule.if.{sense}", amount=amount, **about)
