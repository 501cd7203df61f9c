"""Rule sheets. A creature's row holds its variables, then whether they evolve."""

from collections.abc import Collection

import numpy as np

from engine.core.chance import below, uniform
from engine.core.jit.kernels import Array, kernel, kernel_in_place
from engine.core.jit.prefetch import coming, prefetch
from engine.core.plugins.library import Plugin
from engine.core.settings.declaring import Config
from engine.core.settings.forms import FormField
from engine.core.texts.message import Message, message
from engine.neonoe.minds.data import layout as codes
from engine.neonoe.minds.data.actions import IMPOSSIBLE, intent_to, propose, search_to
from engine.neonoe.minds.data.definitions import LARGEST, NAMED_SENSES, Condition, Sheet
from engine.neonoe.minds.data.program import Legend, Plays, Program, numbers_of
from engine.neonoe.minds.data.sensing import KNOWN, Scene, prefetch_turn, search, search_for, sensed
from engine.neonoe.minds.data.sheet_terrains import Lack, lacking_terrains
from engine.port.layout import SPECIES_NAMES
from engine.port.messages import Variable, VariableChange, WorldInfo

# A sheet is one list of steps: each rule's conditions, then its action.
_STEP = np.dtype(
    [(name, "i8") for name in "rule sense action search variable accepts skip draw".split()]
    + [("constant", "f8")]
)
_NO_ACTION = -1
# The outcomes that each comparison accepts: 1 for less, 2 for equal, 4 for more.
_ACCEPTS = {"<": 1, "<=": 3, "=": 2, "!=": 5, ">=": 6, ">": 4}


@kernel_in_place
def _play(
    steps: Array, scene: Scene, members: Array, pool: Array, slots: Array, out: Plays
) -> None:
    actions, played, facts = out
    for row in range(len(members)):
        prefetch_turn(scene, coming(members, row))
        prefetch(pool, coming(slots, row), 1)
        me, own, at = scene.creatures[members[row]], scene.bodies[members[row]], 0
        facts[KNOWN], played[row] = 0, -1
        while at < len(steps):  # every step leads further down
            step = steps[at]
            if step.search & ~facts[KNOWN]:
                search(step.search, scene, own, facts)
            at += 1
            if step.action == _NO_ACTION:
                value = sensed(step.sense, scene, me, facts, step.draw)
                other = step.constant if step.variable < 0 else pool[slots[row], step.variable]
                if not step.accepts & (1 if value < other else 2 if value == other else 4):
                    at = step.skip
                continue
            intent = intent_to(step.action, scene, me, facts)
            if intent[0] != IMPOSSIBLE:
                propose(intent, scene, me, actions, row)
                played[row] = step.rule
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
        change = uniform(stream) * (high - low) * step
        if bounds[which, 2]:
            change = 1 + below(stream, max(1, round((high - low) * step)))
        if before >= high or (before > low and below(stream, 2)):
            change = -change
        child[columns[which]] = after = min(max(before + change, low), high)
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


def draw_of(rule: int, condition: int) -> int:
    return rule * 8 + condition


def variable_label(plugin: Plugin, name: str) -> str:
    """In English, as a run always has it."""
    return plugin.texts_in("en").get(f"Variable.{name}", name.replace("_", " "))


class SheetProgram(Program):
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
        self._steps: dict[tuple[str, ...], Array] = {}

    def lacks_in(self, terrains: Collection[str]) -> list[Lack]:
        return lacking_terrains(self.sheet, self.plugin.data_file, terrains)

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
        if (steps := self._steps.get(names := tuple(t.name for t in info.terrains))) is None:
            steps = self._steps[names] = self._compiled(list(names))
        _play(steps, scene, members, pool, slots, out)

    def _compiled(self, terrains: list[str]) -> Array:
        steps: list[tuple[float, ...]] = []
        for number, rule in enumerate(self.sheet.rules):
            skip, action = len(steps) + len(rule.when) + 1, codes.ACTIONS.index(rule.do)
            for rank, condition in enumerate(rule.when):
                sense, variable, constant = self._operands(condition, terrains)
                test = variable, _ACCEPTS[condition[1]], skip, draw_of(number, rank), constant
                steps.append((number, sense, _NO_ACTION, search_for(sense), *test))
            steps.append((number, 0, action, search_to(action), -1, 0, skip, 0, 0))
        return np.array(steps, _STEP)

    def _operands(self, condition: Condition, terrains: list[str]) -> tuple[int, int, float]:
        name, _, value = condition
        sense = codes.SENSES.index(name)
        if not isinstance(value, str):
            return sense, -1, value
        if name not in NAMED_SENSES:
            return sense, self.legend.names.index(value), 0
        if name == "species":
            return sense, -1, SPECIES_NAMES.index(value)
        alike = (n for n, terrain in enumerate(terrains) if terrain.lower() == value.lower())
        return codes.NAMED_TERRAIN, -1, next(alike, -1)

    def saying(self, played: int) -> Message:
        if not 0 <= played < self.outcomes:
            return message("doing.rest")
        rule = self.sheet.rules[played]
        return self.plugin.in_languages(rule.say) if rule.say else message(f"doing.{rule.do}")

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
