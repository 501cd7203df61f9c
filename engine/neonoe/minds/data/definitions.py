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
from engine.port.senses import SENSES, Comparison

MAX_RULES, MAX_CONDITIONS, MAX_VARIABLES, MAX_HIDDEN = 64, 8, CHARTED_VARIABLES, 12
MAX_MEMORY = 4  # cells of a brain
MAX_CHARACTERS = 200_000
LARGEST = 1_000_000_000
FORMAT = 1

COMPARISONS: tuple[Comparison, ...] = get_args(Comparison)
BRAIN_SENSES = tuple(name for name, sense in SENSES.items() if sense.scale)
BRAIN_BEHAVIOURS = tuple(name for name, behaviour in BEHAVIOURS.items() if behaviour.in_brains)
if TYPE_CHECKING:
    SenseName = str
    BrainSenseName = str
    BehaviourName = str
else:  # so that reading a file checks them against the tables
    SenseName, BrainSenseName = Literal[*SENSES], Literal[*BRAIN_SENSES]
    BehaviourName = Literal[*BEHAVIOURS]

Number = Annotated[float, ranged(-LARGEST, LARGEST)]
VariableName = Annotated[str, shaped(r"[^\W\d_]\w{0,39}", "variable")]
# A number, a variable's name, or else the name of a terrain or a species.
Condition = tuple[SenseName, Comparison, Any]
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


class Rule(Settings, frozen=True, kw_only=True):
    """One line of a sheet: when all its conditions hold, the creature does that if it can."""

    when: Conditions = field(default_factory=list)
    do: BehaviourName
    target: Name | None = None  # the one species that this rule takes for prey or for a threat
    say: Annotated[str, shaped(r"[^\x00-\x1f]{0,80}", "name")] = ""


class Sheet(Settings, frozen=True):
    kind: Literal["rules"]
    variables: Annotated[dict[VariableName, SheetVariable], Meta(max_length=MAX_VARIABLES)] = field(
        default_factory=dict
    )
    rules: Annotated[list[Rule], Meta(max_length=MAX_RULES)] = field(default_factory=list)


class Brain(Settings, frozen=True):
    """A brain's file: the values that its dialog starts from."""

    kind: Literal["brain"]
    senses: Annotated[list[BrainSenseName], Meta(max_length=len(BRAIN_SENSES))] = field(
        default_factory=lambda: list(BRAIN_SENSES)
    )
    hidden: Annotated[int, ranged(1, MAX_HIDDEN)] = 6
    mutation_rate: Annotated[float, ranged(0, 100, "percent", usual=20)] = 4.0  # of the weights
    mutation_size: Annotated[float, ranged(0, 10, usual=2)] = 1.0
    neuron_rate: Annotated[float, ranged(0, 100, "percent", usual=20)] = 4.0  # of the births
    memory: Annotated[int, ranged(0, MAX_MEMORY)] = 2
    steers: bool = True
    second_choice: bool = True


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
    rules = []
    for number, rule in enumerate(sheet.rules, 1):
        if rule.target and not BEHAVIOURS[rule.do].takes_target:
            raise InputError(message("error.no_target"), f"rules[{number}].target")
        places = (f"rules[{number}].when[{rank}]" for rank in range(1, len(rule.when) + 1))
        rules.append(replace(rule, when=list(map(partial(_checked, sheet), rule.when, places))))
    return replace(sheet, rules=rules)


def _checked(sheet: Sheet, condition: Condition, place: str) -> Condition:
    sense, comparison, value = condition
    if not isinstance(value, str):
        if not isinstance(value, int | float) or abs(value) > LARGEST:
            raise expected(message("shape.number", low=-LARGEST, high=LARGEST), value, place)
        return sense, comparison, int(value) if isinstance(value, bool) else value
    if not SENSES[sense].names:
        return sense, comparison, one_of(sheet.variables, value, "error.unknown_variable", place)
    if comparison not in ("=", "!="):
        raise InputError(message("error.names_have_no_order"), place)
    return sense, comparison, value.strip()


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
