"""A rule sheet as a Python IA that decides alike."""

import keyword
import textwrap

import javaproperties

from engine import skeleton
from engine.authoring.sentences import flag_of, is_named, sense_of, sentence
from engine.core.errors import InputError
from engine.core.files.properties import application_bundles
from engine.core.plugins.library import Plugin, as_identifier
from engine.core.texts.catalog import Catalog
from engine.core.texts.message import message
from engine.neonoe.minds.data.definitions import (
    FLAG,
    Condition,
    Quantity,
    Rule,
    Sheet,
    definition_of,
)
from engine.neonoe.minds.data.sheet_turns import purpose_of
from engine.neonoe.minds.data.sheets import SheetProgram, variable_label
from engine.port.behaviours import BEHAVIOURS
from engine.port.fields import MAX_POURED
from engine.port.senses import split_sense

_TAKEN = {*dir(skeleton.BestioleIA), "state", "evolves", "bestiole", "random", "format", "laying"}
_REST = skeleton.BestioleActionNotificationRest.__name__


def sheet_of(plugin: Plugin) -> Sheet:
    if plugin.is_data and isinstance(sheet := definition_of(plugin), Sheet):
        return sheet
    raise InputError(message("error.not_a_sheet", name=plugin.name))


def as_python(plugin: Plugin, name: str, language: str = "en") -> dict[str, str]:
    """The new IA's files, by their paths in a plugin folder. Its comments are in that language."""
    sheet, bundles = sheet_of(plugin), application_bundles()
    source = _source(sheet, plugin.name, name, Catalog(bundles, language))
    files = {f"ia_plugins/{name}.py": source}
    if sheet.variables:
        files[f"ia_config_ui/{name}Config.py"] = _dialog(sheet, name)
    program = SheetProgram(plugin, sheet)
    for code in bundles:
        render = Catalog(bundles, code).render
        texts = {
            "DESCRIPTION": plugin.description(code),
            "Evolves": render(message("sheet.evolves")),
            "rest": render(program.saying(-1)),
        }
        texts |= {_state(n, rule): render(program.saying(n)) for n, rule in enumerate(sheet.rules)}
        for variable in sheet.variables:
            texts[f"Variable.{variable}"] = plugin.translate(variable_label(plugin, variable), code)
        lines = (
            javaproperties.join_key_value(*item, separator=" = ", ensure_ascii=False)
            for item in texts.items()
        )
        files[f"i18n/{name}_{code}.properties"] = "\n".join(lines) + "\n"
    return files


def _attributes(sheet: Sheet) -> dict[str, str]:
    """Returns the attribute that holds each variable, and each ``flag.<name>``."""
    found: dict[str, str] = {}
    keys = [*sheet.variables, *(f"{FLAG}.{name}" for name in sheet.flags)]
    for number, key in enumerate(keys, 1):
        name = as_identifier(key.removeprefix(f"{FLAG}."))
        name = name if name.isidentifier() else f"variable{number}"
        while name in _TAKEN or keyword.iskeyword(name) or name in found.values():
            name += "_value"
        found[key] = name
    return found


def _number(value: float) -> str:
    return repr(int(value) if value % 1 == 0 else value)


def _quantity(value: Quantity, attributes: dict[str, str]) -> str:
    return f"self.{attributes[value]}" if isinstance(value, str) else _number(value)


def _quoted(text: str) -> str:
    is_plain = text.isprintable() and not {'"', "\\"} & {*text}
    return f'"{text}"' if is_plain else repr(text)


def _test(condition: Condition, purpose: int, target: str, attributes: dict[str, str]) -> str:
    """Returns a condition as a Python expression."""
    sense, comparison, value = condition
    extra = f", {purpose}" if sense == "chance" else target if sense_of(sense).search else ""
    is_own = split_sense(sense)[0] == FLAG
    reading = f"self.{attributes[sense]}" if is_own else f"world.sense({_quoted(sense)}{extra})"
    if (flag := flag_of(condition)) is not None:
        return reading if flag else f"not {reading}"
    if is_named(condition):
        test = f'world.senseIs("{sense}", {value!r})'
        return test if comparison == "=" else f"not {test}"
    other = _quantity(value, attributes)
    return f"{reading} {'==' if comparison == '=' else comparison} {other}"


def _state(number: int, rule: Rule) -> str:
    """The key of what the creature says."""
    return f"{rule.do}_{number + 1}" if rule.say else rule.do


def _comment(text: str) -> list[str]:
    """A terrain's name may hold any character."""
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    return [f"# {line}" for line in textwrap.wrap(printable, 88)]


def _under(tests: list[str], body: list[str]) -> list[str]:
    if not tests:
        return body
    whole, broken = " and ".join(tests), "(\n    " + "\n    and ".join(tests) + "\n)"
    head = f"if {whole if len(whole) < 88 else broken}:".splitlines()
    return [*head, *(f"    {line}" for line in body)]


def _asking(rule: Rule, attributes: dict[str, str]) -> str:
    """Returns the call that works out a rule's action."""
    arguments = [_quoted(rule.do)]
    if rule.target:
        arguments.append(f"target={_quoted(rule.target)}")
    if rule.away_from:
        arguments.append(f"awayFrom={_quoted(rule.away_from)}")
    if rule.amount is not None:
        arguments.append(f"amount={_quantity(rule.amount, attributes)}")
    return f"world.actionTo({', '.join(arguments)})"


def _playing(number: int, rule: Rule, attributes: dict[str, str]) -> list[str]:
    """Returns what follows once a rule's conditions hold."""
    lines = [f'self.state = "{_state(number, rule)}"']
    lines += [f"self.{attributes[f'{FLAG}.{name}']} = {value}" for name, value in rule.set.items()]
    if rule.count:
        lines.append(f"self.count({_quoted(rule.count)})")
    action = "None" if rule.do == "rest" else "action"
    if rule.lay:
        if rule.do == "rest":
            lines.append(f"action = {_REST}(self.bestiole.getBestioleID())")
        amount = _quantity(rule.lay.amount, attributes)
        action = f"self.laying(action, {_quoted(rule.lay.scent)}, {amount})"
    lines.append(f"return {action}")
    if rule.do == "rest":
        return lines
    return [f"action = {_asking(rule, attributes)}", *_under(["action"], lines)]


def _laying(catalog: Catalog) -> list[str]:
    return [
        "def laying(self, action, scent, amount):",
        "    try:",
        f"        return action.withScent(scent, min(amount, {MAX_POURED})) if amount else action",
        "    except ValueError:",
        *(f"        {line}" for line in _comment(catalog.render(message("rule.python.laying")))),
        "        return action",
        "",
    ]


def _rules(sheet: Sheet, attributes: dict[str, str], catalog: Catalog) -> list[str]:
    lines = []
    for number, rule in enumerate(sheet.rules):
        is_aimed = rule.target and BEHAVIOURS[rule.do].takes_target
        target = f", target={_quoted(str(rule.target))}" if is_aimed else ""
        tests = [
            _test(each, purpose_of(number, rank), target, attributes)
            for rank, each in enumerate(rule.when)
        ]
        lines += _comment(catalog.render(sentence(sheet, rule, _number)))
        lines += [*_under(tests, _playing(number, rule, attributes)), ""]
    if sheet.rules and sheet.rules[-1].do == "rest" and not sheet.rules[-1].when:
        return lines[:-1]
    return [*lines, 'self.state = "rest"', "return None"]


def _setup(sheet: Sheet, attributes: dict[str, str], name: str) -> list[str]:
    start = ["", "def initIA(self, b, config=None):", "    super().initIA(b)"]
    start += [f"    self.{attributes[f'{FLAG}.{flag}']} = False" for flag in sheet.flags]
    if not sheet.variables:
        return start if sheet.flags else []
    values = ", ".join(
        _number(v.value) if v.is_whole else repr(v.value) for v in sheet.variables.values()
    )
    lines = [
        f'iAConfigWindow = "{name}Config"',
        *start,
        f"    settings = [{values}, True]",
        "    settings[: len(config or [])] = config or []",
        *(
            f"    self.{each} = settings[{n}]"
            for n, each in enumerate([*map(attributes.get, sheet.variables), "evolves"])
        ),
    ]
    evolving = [
        f"        mutSys.add(IAMutation({attributes[key]!r}, {_number(v.min)}, {_number(v.max)}, "
        f"self.getMessage({f'Variable.{key}'!r})))"
        for key, v in sheet.variables.items()
        if v.evolves
    ]
    declaring = ["", "def addToMutationSystem(self, mutSys):", "    if self.evolves:", *evolving]
    return [*lines, *(declaring if evolving else ())]


def _source(sheet: Sheet, origin: str, name: str, catalog: Catalog) -> str:
    attributes = _attributes(sheet)
    members = [
        'state = "rest"',
        *_setup(sheet, attributes, name),
        "",
        "def computeAction(self, world):",
        *(f"    {line}" for line in _comment(catalog.render(message("rule.python.order")))),
        "",
        *(f"    {line}" for line in _rules(sheet, attributes, catalog)),
        "",
        *(_laying(catalog) if any(rule.lay for rule in sheet.rules) else ()),
        "def toString(self):",
        "    return self.getMessage(self.state)",
    ]
    body = "\n".join(f"    {line}".rstrip() for line in members)
    imports = "from engine.skeleton import BestioleIA"
    if any(rule.lay and rule.do == "rest" for rule in sheet.rules):
        imports += f", {_REST}"
    if any(variable.evolves for variable in sheet.variables.values()):
        imports += ", IAMutation"
    head = f'"""Written from the rule sheet {origin}."""\n\n{imports}'
    return f"{head}\n\n\nclass {name}(BestioleIA):\n{body}\n"


def _dialog(sheet: Sheet, name: str) -> str:
    sliders = (
        f"self.addSlider(self.getMessage({f'Variable.{key}'!r}), "
        + ", ".join(_number(n) if v.is_whole else repr(n) for n in (v.min, v.max, v.value))
        + ")"
        for key, v in sheet.variables.items()
    )
    fields = [*sliders, 'self.addCheckBox(self.getMessage("Evolves"), True)']
    head = (
        f"from engine.skeleton import BestioleIAConfig\n\n\nclass {name}Config(BestioleIAConfig):"
    )
    return "\n        ".join([f"{head}\n    def __init__(self):", *fields]) + "\n"
