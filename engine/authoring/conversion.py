"""A rule sheet as a Python IA that decides alike."""

import keyword
import re
from pathlib import Path

import javaproperties

from engine import skeleton
from engine.core.catalog import Catalog
from engine.core.errors import InputError
from engine.core.library import Plugin, as_identifier
from engine.core.message import message
from engine.core.texts import application_bundles
from engine.neonoe.data_ias.definitions import NAMED_SENSES, Condition, Sheet, definition_of
from engine.neonoe.data_ias.sheets import SheetProgram, draw_of, variable_label

_PARTS = {
    found[1]: found[0].rstrip()
    for found in re.finditer(
        r"    def (\w+).*?(?=\n    def |\Z)",
        (Path(__file__).parent / "templates" / "sheet.txt").read_text("utf-8"),
        re.DOTALL,
    )
}
_TAKEN = {*_PARTS, *dir(skeleton.BestioleIA), "state", "evolves", "bestiole", "random", "format"}


def sheet_of(plugin: Plugin) -> Sheet:
    if plugin.is_data and isinstance(sheet := definition_of(plugin), Sheet):
        return sheet
    raise InputError(message("error.not_a_sheet", name=plugin.name))


def as_python(plugin: Plugin, name: str) -> dict[str, str]:
    """The new IA's files, by their paths in a plugin folder."""
    sheet = sheet_of(plugin)
    files = {f"ia_plugins/{name}.py": _source(sheet, plugin.name, name)}
    if sheet.variables:
        files[f"ia_config_ui/{name}Config.py"] = _dialog(sheet, name)
    bundles, program = application_bundles(), SheetProgram(plugin, sheet)
    for language in bundles:
        render = Catalog(bundles, language).render
        texts = {
            "DESCRIPTION": plugin.description(language),
            "Evolves": render(message("sheet.evolves")),
        }
        texts |= {f"Rule{n + 1}": render(program.saying(n)) for n in range(len(sheet.rules))}
        texts["NoRule"] = render(program.saying(-1))
        for variable in sheet.variables:
            texts[f"Variable.{variable}"] = plugin.translate(
                variable_label(plugin, variable), language
            )
        lines = (
            javaproperties.join_key_value(*item, separator=" = ", ensure_ascii=False)
            for item in texts.items()
        )
        files[f"i18n/{name}_{language}.properties"] = "\n".join(lines) + "\n"
    return files


def _attributes(sheet: Sheet) -> dict[str, str]:
    found: dict[str, str] = {}
    for number, variable in enumerate(sheet.variables, 1):
        name = as_identifier(variable)
        name = name if name.isidentifier() else f"variable{number}"
        while name in _TAKEN or keyword.iskeyword(name) or name in found.values():
            name += "_value"
        found[variable] = name
    return found


def _number(value: float) -> str:
    return repr(int(value) if value % 1 == 0 else value)


def _test(condition: Condition, draw: int, attributes: dict[str, str]) -> str:
    sense, comparison, value = condition
    sign = "==" if comparison == "=" else comparison
    if isinstance(value, str) and sense in NAMED_SENSES:
        if sense == "species":
            return f"self.bestiole.getSpecie() {sign} Specie.{value.upper()}"
        return f"self.terrain_name(world) {sign} {value.lower()!r}"
    other = f"self.{attributes[value]}" if isinstance(value, str) else _number(value)
    return f"self.{sense}(world{f', {draw}' if sense == 'chance' else ''}) {sign} {other}"


def _rules(sheet: Sheet, attributes: dict[str, str]) -> list[str]:
    lines = []
    for number, rule in enumerate(sheet.rules):
        tests = [
            _test(each, draw_of(number, rank), attributes) for rank, each in enumerate(rule.when)
        ]
        tests += [] if rule.do == "rest" else [f"(action := self.{rule.do}(world))"]
        whole = " and ".join(tests) or "True"
        broken = "(\n    " + "\n    and ".join(tests) + "\n)"
        lines += f"if {whole if len(whole) < 88 else broken}:".splitlines()
        lines += (
            f'    self.state = "Rule{number + 1}"',
            f"    return {'None' if rule.do == 'rest' else 'action'}",
            "",
        )
    return [*lines, 'self.state = "NoRule"', "return None"]


def _setup(sheet: Sheet, attributes: dict[str, str], name: str) -> list[str]:
    if not sheet.variables:
        return []
    values = ", ".join(
        _number(v.value) if v.is_whole else repr(v.value) for v in sheet.variables.values()
    )
    lines = [
        f'iAConfigWindow = "{name}Config"',
        "",
        "def initIA(self, b, config=None):",
        "    super().initIA(b)",
        f"    settings = [{values}, True]",
        "    settings[: len(config or [])] = config or []",
        *(
            f"    self.{each} = settings[{n}]"
            for n, each in enumerate([*attributes.values(), "evolves"])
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


def _source(sheet: Sheet, origin: str, name: str) -> str:
    attributes = _attributes(sheet)
    members = [
        'state = "NoRule"',
        *_setup(sheet, attributes, name),
        "",
        "def computeAction(self, world):",
        '    """The first rule that fits is played. An action that is not possible gives None."""',
        *(f"    {line}" for line in _rules(sheet, attributes)),
        "",
        "def toString(self):",
        "    return self.getMessage(self.state)",
    ]
    body, needed = "\n".join(f"    {line}".rstrip() for line in members), set[str]()
    while (
        more := {*re.findall(r"self\.(\w+)\(", body + "".join(map(_PARTS.__getitem__, needed)))}
        & _PARTS.keys() - needed
    ):
        needed |= more
    body = "\n\n".join([body, *(part for key, part in _PARTS.items() if key in needed)])
    used = sorted({"BestioleIA", *re.findall(r"\w+", body)} & {*skeleton.__all__})
    imports = "from engine.skeleton import (\n" + "".join(f"    {each},\n" for each in used) + ")"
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
