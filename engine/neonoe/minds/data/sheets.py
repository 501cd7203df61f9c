"""Rule sheets. A creature's row holds its variables, its flags, then whether it evolves."""

from functools import lru_cache, partial

import numpy as np

from engine.core.chance import below, uniform
from engine.core.jit.kernels import Array, kernel
from engine.core.plugins.library import Plugin
from engine.core.settings.declaring import Config
from engine.core.settings.forms import FormField
from engine.core.texts.message import Message, message
from engine.neonoe.minds.data.definitions import LARGEST, Sheet
from engine.neonoe.minds.data.lacks import Lack, WorldNames, lacks_of
from engine.neonoe.minds.data.program import Legend, Plays, Program, numbers_of
from engine.neonoe.minds.data.sheet_turns import compiled, play_sheet
from engine.neonoe.senses.scene import Scene
from engine.port.messages import Variable, VariableChange, WorldInfo
from engine.port.mutating import mutated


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


def variable_label(plugin: Plugin, name: str) -> str:
    """Returns a variable's label in English, as a run always has it."""
    return plugin.texts_in("en").get(f"Variable.{name}", name.replace("_", " "))


class SheetProgram(Program):
    """Runs a rule sheet: a creature plays the first rule that holds and is possible."""

    row_type = "<f8"

    def __init__(self, plugin: Plugin, sheet: Sheet) -> None:
        super().__init__(plugin)
        self.sheet, self.outcomes, declared = sheet, len(sheet.rules), sheet.variables
        defaults = [each.value for each in declared.values()]
        self.legend = Legend("rules", list(declared), defaults, flags=sheet.flags)
        self.counted = sheet.counted
        self._flags = slice(len(declared), len(declared) + len(sheet.flags))
        evolving = {name: each for name, each in declared.items() if each.evolves}
        self.variables = [
            Variable(name, variable_label(plugin, name), each.value, "", each.min, each.max)
            for name, each in evolving.items()
        ]
        self._columns = np.array([self.legend.names.index(name) for name in evolving], np.int64)
        self._bounds = np.array(
            [[v.min, v.max, v.is_whole] for v in evolving.values()], float
        ).reshape(-1, 3)
        self._code_for = lru_cache(maxsize=64)(partial(compiled, sheet))

    def lacks_in(self, world: WorldNames) -> list[Lack]:
        return lacks_of(self.sheet, self.plugin.data_file, world)

    def counts(self, played: Array) -> dict[str, float]:
        counts = dict.fromkeys(self.counted, 0.0)
        if counts:
            by_rule = np.bincount(played + 1, minlength=self.outcomes + 1)[1:].tolist()
            for rule, turns in zip(self.sheet.rules, by_rule, strict=True):
                if rule.count:
                    counts[rule.count] += turns
        return counts

    def founders(self, config: Config | None, count: int, stream: Array) -> Array:
        *variables, evolves = numbers_of(config, [*self.legend.defaults, 1.0])
        return np.tile([*variables, *[0.0] * len(self.sheet.flags), evolves], (count, 1))

    def charted(self, pool: Array, slots: Array) -> Array:
        return _charted(pool, slots, self._columns)

    def adopt(self, legend: Legend, rows: bytes, count: int) -> Array:
        """Variables and flags go by name. When the sheet's value has been changed, each creature's
        moves by as much, so that an edit reaches the living and keeps their differences."""
        width = len(legend.names) + len(legend.flags) + 1
        old = np.nan_to_num(np.frombuffer(rows, self.row_type)).reshape(count, width)
        new = self.founders(None, count, _NO_STREAM)
        new[:, -1], stored = old[:, -1], dict(zip(legend.names, legend.defaults, strict=True))
        for column, (name, variable) in enumerate(self.sheet.variables.items()):
            if name in stored:
                new[:, column] = old[:, legend.names.index(name)].clip(-LARGEST, LARGEST)
                if shift := variable.value - float(np.nan_to_num(stored[name])):
                    new[:, column] = (new[:, column] + shift).clip(variable.min, variable.max)
        for column, name in enumerate(self.sheet.flags, self._flags.start):
            if name in legend.flags:
                new[:, column] = old[:, len(legend.names) + legend.flags.index(name)] != 0
        return new

    def inherit(
        self, pool: Array, family: Array, rate: float, step: float, stream: Array
    ) -> list[VariableChange | None]:
        changes = _inherit(pool, family, self._bounds, self._columns, rate, step, stream)
        if self.sheet.flags:  # a child starts with none
            pool[family[:, 0], self._flags] = 0
        return [
            VariableChange(self.variables[int(which)].description, None, *values)
            if which >= 0
            else None
            for which, *values in changes.tolist()
        ]

    def play(
        self, scene: Scene, info: WorldInfo, members: Array, pool: Array, slots: Array, out: Plays
    ) -> None:
        play_sheet(self._code_for(info), scene, members, pool, slots, out)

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
        variables = zip(self.sheet.variables, row.tolist(), strict=False)
        flags = zip(self.sheet.flags, row[self._flags].tolist(), strict=True)
        texts = [(name, value, f"{value:.6g}") for name, value in variables]
        texts += [(name, value, "✓" if value else "–") for name, value in flags]
        return [
            Variable(n, variable_label(self.plugin, n), value, text) for n, value, text in texts
        ]


_NO_STREAM = np.zeros(1, "<u8")
