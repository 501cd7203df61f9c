"""The files of rule sheets and brains: their keys, limits and checks."""

from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, Literal, get_args

from msgspec import Meta, field
from msgspec.structs import replace

from engine.core.errors import InputError, in_file
from engine.core.plugins.library import Plugin
from engine.core.settings import schema, toml_text
from engine.core.settings.declaring import (
    Name,
    Settings,
    check_at_most,
    check_unique,
    expected,
    ranged,
    shaped,
)
from engine.core.settings.naming import one_of
from engine.core.texts.message import message
from engine.neonoe.tables.limits import CHARTED_VARIABLES
from engine.port.behaviours import BEHAVIOURS
from engine.port.fields import MAX_POURED
from engine.port.messages import COUNTED_NAME, MAX_COUNTED
from engine.port.senses import SENSES, Comparison, split_sense
from engine.port.sexes import SEX_NAMES

MAX_RULES, MAX_CONDITIONS, MAX_VARIABLES, MAX_HIDDEN = 64, 8, CHARTED_VARIABLES, 12
MAX_FLAGS = 8
FLAG = "flag"  # a condition on one reads ``flag.<name>``
MAX_MEMORY, MAX_SCENTS = 4, 2  # cells of a brain, and fields that it smells
MAX_CHARACTERS = 200_000
LARGEST = 1_000_000_000
FORMAT = 1

OF_SEX = ("sex", "neighbour_sex")
COMPARISONS: tuple[Comparison, ...] = get_args(Comparison)
BRAIN_SENSES = tuple(name for name, sense in SENSES.items() if sense.scale)
USUAL_SENSES = tuple(name for name in BRAIN_SENSES if not SENSES[name].is_social)
SOCIAL_SENSES = tuple(name for name in BRAIN_SENSES if SENSES[name].is_social)
BRAIN_BEHAVIOURS = tuple(name for name, behaviour in BEHAVIOURS.items() if behaviour.in_brains)
if TYPE_CHECKING:
    BrainSenseName = str
    BehaviourName = str
else:  # so that reading a file checks them against the tables
    BrainSenseName = Literal[*BRAIN_SENSES]
    BehaviourName = Literal[*BEHAVIOURS]

Number = Annotated[float, ranged(-LARGEST, LARGEST)]
VARIABLE_NAME = r"[^\W\d_]\w{0,39}"
VariableName = Annotated[str, shaped(VARIABLE_NAME, "variable")]
Quantity = Any  # a number, or a variable's name
# A sense, with its field or its flag after a dot. Then a comparison, and a number, a variable's
# name, or else the name of a terrain, a species or a sex.
Condition = tuple[Annotated[str, Meta(max_length=120)], Comparison, Any]
Conditions = Annotated[
    list[Annotated[Condition, Meta(extra={"shape": "condition"})]],
    Meta(max_length=MAX_CONDITIONS, extra={"shape": "conditions"}),
]


class SheetVariable(Settings, frozen=True):
    value: Number
    min: Number
    max: Number
    evolves: bool = False

    @property
    def is_whole(self) -> bool:
        return not any(number % 1 for number in (self.value, self.min, self.max))


class Laying(Settings, frozen=True):
    scent: Name
    amount: Quantity = 10


class Rule(Settings, frozen=True, kw_only=True):
    """One line of a sheet: when all its conditions hold, the creature does that if it can."""

    when: Conditions = field(default_factory=list)
    do: BehaviourName
    # The one species that this rule takes for prey or for a threat, or the field that it is about.
    target: Name | None = None
    away_from: Name | None = None  # a field that must not get stronger on the way
    amount: Quantity = None  # of a gift
    # What else it does, when it is played.
    lay: Laying | None = None
    set: Annotated[dict[VariableName, bool], Meta(max_length=MAX_FLAGS)] = field(
        default_factory=dict
    )
    count: Annotated[str, shaped(COUNTED_NAME, "counted")] | None = None
    say: Annotated[str, shaped(r"[^\x00-\x1f]{0,80}", "name")] = ""


class Sheet(Settings, frozen=True):
    kind: Literal["rules"]
    variables: Annotated[dict[VariableName, SheetVariable], Meta(max_length=MAX_VARIABLES)] = field(
        default_factory=dict
    )
    flags: Annotated[list[VariableName], Meta(max_length=MAX_FLAGS)] = field(default_factory=list)
    rules: Annotated[list[Rule], Meta(max_length=MAX_RULES)] = field(default_factory=list)

    @property
    def counted(self) -> list[str]:
        """The names that its rules count."""
        return list(dict.fromkeys(rule.count for rule in self.rules if rule.count))


class Brain(Settings, frozen=True):
    """A brain's file: the values that its dialog starts from."""

    kind: Literal["brain"]
    senses: Annotated[list[BrainSenseName], Meta(max_length=len(BRAIN_SENSES))] = field(
        default_factory=lambda: list(USUAL_SENSES)
    )
    hidden: Annotated[int, ranged(1, MAX_HIDDEN)] = 6
    mutation_rate: Annotated[float, ranged(0, 100, "percent", usual=20)] = 4.0  # of the weights
    mutation_size: Annotated[float, ranged(0, 10, usual=2)] = 1.0
    neuron_rate: Annotated[float, ranged(0, 100, "percent", usual=20)] = 4.0  # of the births
    memory: Annotated[int, ranged(0, MAX_MEMORY)] = 2
    steers: bool = True
    second_choice: bool = True
    scents: Annotated[int, ranged(0, MAX_SCENTS)] = 0
    gives: bool = False


Definition = Sheet | Brain
_KINDS: dict[str, type[Definition]] = {"rules": Sheet, "brain": Brain}


def definition_of(plugin: Plugin) -> Definition:
    """Returns the sheet or the brain of a plugin that ``is_data``. Raises InputError."""
    with in_file(file := plugin.data_file):
        return read_definition(plugin.sources[file])


def read_definition(text: str) -> Definition:
    """Reads a sheet or a brain, with each name in a condition as it is spelt where it is
    declared."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(message("error.too_long", size=len(text), limit=MAX_CHARACTERS))
    data = toml_text.versioned(text, FORMAT)
    kind = next((value for key, value in data.items() if key.lower() == "kind"), None)
    if kind is None:
        raise InputError(message("error.no_kind"))
    found = schema.read(data, _KINDS[one_of(_KINDS, str(kind), "error.unknown_value", "kind")])
    return checked(found) if isinstance(found, Sheet) else found


def checked(sheet: Sheet) -> Sheet:
    """Returns the sheet once its variables and rules are checked. Raises InputError."""
    check_unique(map(str.casefold, sheet.variables), "error.repeated_key", "variables")
    for name, variable in sheet.variables.items():
        place = f"variables.{name}"
        check_at_most(variable.min, f"{place}.min", variable.value, f"{place}.value")
        check_at_most(variable.value, f"{place}.value", variable.max, f"{place}.max")
    check_unique(map(str.casefold, sheet.flags), "error.repeated_key", "flags")
    if len(sheet.counted) > MAX_COUNTED:
        name = sheet.counted[MAX_COUNTED]
        raise InputError(message("fault.too_many_counts", name=name, limit=MAX_COUNTED), "rules")
    rules = enumerate(sheet.rules, 1)
    return replace(sheet, rules=[_checked_rule(sheet, rule, f"rules[{n}]") for n, rule in rules])


def _checked_rule(sheet: Sheet, rule: Rule, place: str) -> Rule:
    behaviour = BEHAVIOURS[rule.do]
    if behaviour.of_field and not rule.target:
        raise InputError(message("error.needs_field", do=rule.do), place)
    if rule.target and not (behaviour.takes_target or behaviour.of_field):
        raise InputError(message("error.no_target"), f"{place}.target")
    for key, owner in (("away_from", "follow"), ("amount", "give")):
        if getattr(rule, key) is not None and rule.do != owner:
            raise InputError(message("error.only_with", do=owner), f"{place}.{key}")
    places = (f"{place}.when[{rank}]" for rank in range(1, len(rule.when) + 1))
    flag_named = partial(one_of, sheet.flags, error="error.unknown_flag", place=f"{place}.set")
    rule = replace(
        rule,
        when=list(map(partial(_checked, sheet), rule.when, places)),
        set={flag_named(name): value for name, value in rule.set.items()},
    )
    if rule.amount is not None:
        rule = replace(rule, amount=_quantity(sheet, rule.amount, f"{place}.amount", 0, LARGEST))
    if rule.lay:
        laid = _quantity(sheet, rule.lay.amount, f"{place}.lay.amount", 0, MAX_POURED)
        rule = replace(rule, lay=replace(rule.lay, amount=laid))
    return rule


def _quantity(sheet: Sheet, value: object, place: str, low: int, high: int) -> float | str:
    if isinstance(value, str):
        return one_of(sheet.variables, value, "error.unknown_variable", place)
    if not isinstance(value, int | float) or not low <= value <= high:
        raise expected(message("shape.number", low=low, high=high), value, place)
    return int(value) if isinstance(value, bool) else value


def _checked_sense(sheet: Sheet, asked: str, place: str) -> str:
    name, subject = (part.strip() for part in split_sense(asked))
    name = one_of([*SENSES, FLAG], name, "error.unknown_value", place)
    if name != FLAG and not SENSES[name].of_field:
        return one_of(SENSES, asked, "error.unknown_value", place)
    if not subject:
        key = "error.needs_flag" if name == FLAG else "error.sense_needs_field"
        raise InputError(message(key, sense=name), place)
    if name == FLAG:
        subject = one_of(sheet.flags, subject, "error.unknown_flag", place)
    return f"{name}.{subject}"


def _checked(sheet: Sheet, condition: Condition, place: str) -> Condition:
    asked, comparison, value = condition
    asked = _checked_sense(sheet, asked, place)
    if not (isinstance(value, str) and asked in SENSES and SENSES[asked].names):
        return asked, comparison, _quantity(sheet, value, place, -LARGEST, LARGEST)
    if comparison not in ("=", "!="):
        raise InputError(message("error.names_have_no_order"), place)
    if asked in OF_SEX:  # whose names are the same in every world
        return asked, comparison, one_of(SEX_NAMES, value, "error.unknown_value", place)
    return asked, comparison, value.strip()


def as_text(definition: Definition) -> str:
    """Writes a sheet or a brain as TOML. A rule's conditions stand on one line, as people write
    them."""
    data = {"format": FORMAT, **schema.write(definition)}
    variables, rules = data.pop("variables", {}), data.pop("rules", [])
    lines = [f"{key} = {toml_text.inline(value)}" for key, value in data.items()]
    if variables:
        lines += ["", "[variables]"]
    for name, variable in variables.items():
        neat = {key: _neat(value) for key, value in variable.items()}
        lines.append(f"{toml_text.as_key(name)} = {toml_text.inline(neat)}")
    for rule in rules:
        lines += ["", "[[rules]]", *(f"{k} = {toml_text.inline(v)}" for k, v in rule.items())]
    return "\n".join(lines) + "\n"


def _neat(value: float) -> float:
    return int(value) if type(value) is float and value % 1 == 0 else value
