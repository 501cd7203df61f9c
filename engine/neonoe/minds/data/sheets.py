"""Rule sheets. A creature's row holds its variables, then whether they evolve."""

from collections.abc import Collection
from functools import lru_cache

import numpy as np

from engine.core.chance import below, uniform
from engine.core.jit.kernels import Array, Record, kernel, kernel_in_place
from engine.core.jit.prefetch import coming, prefetch
from engine.core.plugins.library import Plugin
from engine.core.settings.declaring import Config
from engine.core.settings.forms import FormField
from engine.core.texts.message import Message, message
from engine.neonoe.minds.data.actions import BEHAVIOUR_CODES, plan_behaviour, propose
from engine.neonoe.minds.data.definitions import LARGEST, MAX_CONDITIONS, Condition, Sheet
from engine.neonoe.minds.data.lacks import Lack, lacks_of
from engine.neonoe.minds.data.program import Legend, Plays, Program, numbers_of
from engine.neonoe.senses.neighbours import ANY_SPECIES
from engine.neonoe.senses.scene import Scene
from engine.neonoe.senses.sensing import (
    NAMED_SENSES,
    SENSE_CODES,
    aim_at,
    meets_name,
    prefetch_turn,
    read_sense,
    search,
    situation_of,
    with_purpose,
)
from engine.port.behaviours import BEHAVIOURS, IMPOSSIBLE
from engine.port.messages import Variable, VariableChange, WorldInfo
from engine.port.mutating import mutated
from engine.port.senses import SENSES, number_of_name

# A sheet is compiled to one list of instructions: each rule's conditions, then its behaviour.
_INSTRUCTION = np.dtype(
    [
        ("rule", "i8"),
        ("search", "i8"),  # that must be made first
        ("target", "i8"),
        ("behaviour", "i8"),  # or _CONDITION, and then the rest counts
        ("sense", "i8"),
        ("named", "i8"),  # its place among NAMED_SENSES if the constant stands for a name, or -1
        ("purpose", "i8"),  # of its chance
        ("variable", "i8"),  # that it is compared with, or else -1 and the constant
        ("constant", "f8"),
        ("accepts", "i8"),
        ("next_rule", "i8"),  # the instruction to go to if it fails
    ]
)
_CONDITION = -1
_LESS, _EQUAL, _MORE = 1, 2, 4
_ACCEPTS = {
    "<": _LESS, "<=": _LESS | _EQUAL, "=": _EQUAL,
    "!=": _LESS | _MORE, ">=": _MORE | _EQUAL, ">": _MORE,
}  # fmt: skip


@kernel_in_place
def _play(code: Array, scene: Scene, members: Array, pool: Array, slots: Array, out: Plays) -> None:
    actions, played, room = out
    found = room[0]
    for turn in range(len(members)):
        prefetch_turn(scene, coming(members, turn))
        prefetch(pool, coming(slots, turn), 1)
        row, at = members[turn], 0
        found.searches, played[turn] = 0, -1
        situation = situation_of(scene, row, found, 0)
        while at < len(code):  # every instruction leads further down
            step = code[at]
            at += 1
            aim_at(step.target, found)
            if step.search & ~found.searches:
                search(step.search, scene, row, found)
            now = with_purpose(situation, step.purpose)
            if step.behaviour == _CONDITION:
                if step.named >= 0:
                    order = _EQUAL if meets_name(step.named, now, int(step.constant)) else _MORE
                else:
                    value, column = read_sense(step.sense, now), step.variable
                    other = step.constant if column < 0 else pool[slots[turn], column]
                    order = _LESS if value < other else _EQUAL if value == other else _MORE
                if not step.accepts & order:
                    at = step.next_rule
                continue
            intent = plan_behaviour(step.behaviour, now)
            if intent[0] != IMPOSSIBLE:
                propose(intent, scene, row, actions, turn)
                played[turn] = step.rule
                break


@kernel
def _inherit(
    pool: Array,
    family: Array,
    bounds: Array,
    columns: Array,
    rate: float,
    step: float,
    stream: Array,
) -> Array:
    """As a Python IA's variables are. Returns each child's changed variable, before and after."""
    changes = np.full((len(family), 3), -1.0)
    for number in range(len(family)):
        child, first, second = (
            pool[family[number, 0]],
            pool[family[number, 1]],
            pool[family[number, 2]],
        )
        for column in range(len(child)):
            child[column] = first[column]
        if not (child[-1] and len(columns)):
            continue
        for column in columns:
            child[column] = second[column] if below(stream, 2) else first[column]
        if uniform(stream) >= rate:
            continue
        which = below(stream, len(columns))
        before, low, high = child[columns[which]], bounds[which, 0], bounds[which, 1]
        is_whole, size, side = bounds[which, 2] != 0, uniform(stream), uniform(stream)
        child[columns[which]] = after = mutated(before, low, high, step, is_whole, size, side)
        if after != before:
            changes[number, 0], changes[number, 1], changes[number, 2] = which, before, after
    return changes


@kernel
def _charted(pool: Array, slots: Array, columns: Array) -> Array:
    """Those whose dialog said that they do not evolve have no variables."""
    values = np.empty((len(slots), len(columns)))
    for number in range(len(slots)):
        for rank in range(len(columns)):
            row = pool[slots[number]]
            values[number, rank] = row[columns[rank]] if row[-1] else np.nan
    return values


def purpose_of(rule: int, condition: int) -> int:
    """Returns what tells the chance of this condition from those of the others."""
    return rule * MAX_CONDITIONS + condition


def variable_label(plugin: Plugin, name: str) -> str:
    """Returns a variable's label in English, as a run always has it."""
    return plugin.texts_in("en").get(f"Variable.{name}", name.replace("_", " "))


class SheetProgram(Program):
    """Runs a rule sheet: a creature plays the first rule that holds and is possible."""

    row_type = "<f8"

    def __init__(self, plugin: Plugin, sheet: Sheet) -> None:
        super().__init__(plugin)
        self.sheet, self.outcomes, declared = sheet, len(sheet.rules), sheet.variables
        self.legend = Legend("rules", list(declared), [each.value for each in declared.values()])
        evolving = {name: each for name, each in declared.items() if each.evolves}
        self.variables = [
            Variable(name, variable_label(plugin, name), each.value, "", each.min, each.max)
            for name, each in evolving.items()
        ]
        self._columns = np.array([self.legend.names.index(name) for name in evolving], np.int64)
        self._bounds = np.array(
            [[v.min, v.max, v.is_whole] for v in evolving.values()], float
        ).reshape(-1, 3)
        self._code_for = lru_cache(maxsize=64)(self._compile)  # a name's number is the world's

    def lacks_in(self, terrains: Collection[str], species: Collection[str]) -> list[Lack]:
        return lacks_of(self.sheet, self.plugin.data_file, terrains, species)

    def founders(self, config: Config | None, count: int, stream: Array) -> Array:
        return np.tile(numbers_of(config, [*self.legend.defaults, 1.0]), (count, 1))

    def charted(self, pool: Array, slots: Array) -> Array:
        return _charted(pool, slots, self._columns)

    def adopt(self, legend: Legend, rows: bytes, count: int) -> Array:
        """Variables go by name. When the sheet's value has been changed, each creature's moves by
        as much, so that an edit reaches the living and keeps their differences."""
        old = np.nan_to_num(np.frombuffer(rows, self.row_type)).reshape(
            count, len(legend.names) + 1
        )
        new = self.founders(None, count, _NO_STREAM)
        new[:, -1], stored = old[:, -1], dict(zip(legend.names, legend.defaults, strict=True))
        for column, (name, variable) in enumerate(self.sheet.variables.items()):
            if name in stored:
                new[:, column] = old[:, legend.names.index(name)].clip(-LARGEST, LARGEST)
                if shift := variable.value - float(np.nan_to_num(stored[name])):
                    new[:, column] = (new[:, column] + shift).clip(variable.min, variable.max)
        return new

    def inherit(
        self, pool: Array, family: Array, rate: float, step: float, stream: Array
    ) -> list[VariableChange | None]:
        changes = _inherit(pool, family, self._bounds, self._columns, rate, step, stream)
        return [
            VariableChange(self.variables[int(which)].description, None, *values)
            if which >= 0
            else None
            for which, *values in changes.tolist()
        ]

    def play(
        self, scene: Scene, info: WorldInfo, members: Array, pool: Array, slots: Array, out: Plays
    ) -> None:
        _play(self._code_for(info), scene, members, pool, slots, out)

    def _compile(self, world: WorldInfo) -> Array:
        code = np.zeros(sum(len(rule.when) + 1 for rule in self.sheet.rules), _INSTRUCTION)
        at = 0
        for number, rule in enumerate(self.sheet.rules):
            last = at + len(rule.when)
            code["rule"][at : last + 1], code["next_rule"][at : last + 1] = number, last + 1
            code["target"][at : last + 1] = (
                number_of_name(SENSES["species"], rule.target, world)
                if rule.target
                else ANY_SPECIES
            )
            for rank, condition in enumerate(rule.when):
                code[at + rank]["purpose"] = purpose_of(number, rank)
                self._compile_condition(code[at + rank], condition, world)
            code[last]["behaviour"] = BEHAVIOUR_CODES[rule.do]
            code[last]["search"] = BEHAVIOURS[rule.do].search
            at = last + 1
        return code

    def _compile_condition(self, step: Record, condition: Condition, world: WorldInfo) -> None:
        name, comparison, value = condition
        sense = SENSES[name]
        step["behaviour"], step["accepts"] = _CONDITION, _ACCEPTS[comparison]
        step["sense"], step["search"] = SENSE_CODES[name], sense.search
        step["variable"] = step["named"] = -1
        if not isinstance(value, str):
            step["constant"] = value
        elif sense.names:
            step["named"] = NAMED_SENSES.index(name)
            step["constant"] = number_of_name(sense, value, world)
        else:
            step["variable"] = self.legend.names.index(value)

    def saying(self, played: int) -> Message:
        if not 0 <= played < self.outcomes:
            return message("activity.rest")
        rule = self.sheet.rules[played]
        return self.plugin.in_languages(rule.say) if rule.say else message(f"activity.{rule.do}")

    def fields(self, row: Array | None) -> list[FormField]:
        values = [*self.legend.defaults, 1.0] if row is None else row.tolist()
        fields = [
            FormField(
                "slider",
                self.plugin.in_languages(variable_label(self.plugin, name)),
                round(value) if each.is_whole else value,
                round(each.value) if each.is_whole else each.value,
                each.min,
                each.max,
                decimals=0 if each.is_whole else 3,
            )
            for (name, each), value in zip(self.sheet.variables.items(), values, strict=False)
        ]
        evolves = FormField("check", message("sheet.evolves"), bool(values[-1]), True)
        return [*fields, evolves] if self.variables else fields

    def shown(self, row: Array) -> list[Variable]:
        return [
            Variable(name, variable_label(self.plugin, name), value, f"{value:.6g}")
            for name, value in zip(self.sheet.variables, row.tolist(), strict=False)
        ]


_NO_STREAM = np.zeros(1, "<u8")
