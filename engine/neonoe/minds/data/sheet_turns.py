"""A sheet's turn: its rules as one list of instructions, and the kernel that runs down it."""

import numpy as np

from engine.core.jit.kernels import Array, Record, kernel_in_place
from engine.core.jit.prefetch import coming, prefetch
from engine.neonoe.minds.data.actions import (
    BEHAVIOUR_CODES,
    plan_behaviour,
    propose,
    propose_scent,
)
from engine.neonoe.minds.data.definitions import FLAG, MAX_CONDITIONS, Condition, Rule, Sheet
from engine.neonoe.minds.data.program import Plays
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
from engine.port.messages import WorldInfo
from engine.port.senses import SENSES, number_of_field, number_of_name, split_sense
from engine.port.situation import NOTHING, USUAL_AMOUNT

# Each rule's conditions come first, then its behaviour.
_INSTRUCTION = np.dtype(
    [
        ("rule", "i8"),
        ("search", "i8"),  # that must be made first
        ("target", "i8"),
        ("field", "i8"),  # that it is about, or NOTHING
        ("behaviour", "i8"),  # or _CONDITION
        # A condition's other side, or the amount of a gift: a variable's column, or else NOTHING
        # and the constant.
        ("variable", "i8"),
        ("constant", "f8"),
        # Of a condition.
        ("sense", "i8"),
        ("flag", "i8"),  # the column that it reads instead, or NOTHING
        ("named", "i8"),  # its place among NAMED_SENSES if the constant is a name's, or NOTHING
        ("purpose", "i8"),  # of its chance
        ("accepts", "i8"),
        ("next_rule", "i8"),  # the instruction to go to if it fails
        # Of a behaviour.
        ("away_from", "i8"),
        ("scent", "i8"),
        ("scent_variable", "i8"),
        ("scent_constant", "f8"),
        ("sets", "i8"),  # a bit for each column of a flag that it changes
        ("raises", "i8"),  # and for those of them that it turns on
    ]
)
_MAY_BE_NOTHING = ("field", "variable", "flag", "named", "away_from", "scent", "scent_variable")
_CONDITION = -1
_LESS, _EQUAL, _MORE = 1, 2, 4
_ACCEPTS = {
    "<": _LESS, "<=": _LESS | _EQUAL, "=": _EQUAL,
    "!=": _LESS | _MORE, ">=": _MORE | _EQUAL, ">": _MORE,
}  # fmt: skip


@kernel_in_place
def _quantity(variable: int, constant: float, pool: Array, slot: int) -> float:
    return constant if variable == NOTHING else float(pool[slot, variable])


@kernel_in_place
def _do_the_rest(step: Record, pool: Array, slot: int, actions: Array, turn: int) -> None:
    """Lays the scent of the rule that is played, and sets its flags."""
    if step.scent != NOTHING:
        amount = _quantity(step.scent_variable, step.scent_constant, pool, slot)
        propose_scent(step.scent, amount, actions, turn)
    for column in range(pool.shape[1] if step.sets else 0):
        if step.sets >> column & 1:
            pool[slot, column] = step.raises >> column & 1


@kernel_in_place
def play_sheet(
    code: Array, scene: Scene, members: Array, pool: Array, slots: Array, out: Plays
) -> None:
    actions, played, room = out
    found = room[0]
    for turn in range(len(members)):
        prefetch_turn(scene, coming(members, turn))
        prefetch(pool, coming(slots, turn), 1)
        row, slot, at = members[turn], slots[turn], 0
        found.searches, played[turn] = 0, -1
        situation = situation_of(scene, row, found, 0)
        while at < len(code):  # every instruction leads further down
            step = code[at]
            at += 1
            aim_at(step.target, found)
            if step.search & ~found.searches:
                search(step.search, scene, row, found)
            now = with_purpose(situation, step.purpose)
            found.field, found.away_from = step.field, step.away_from
            other = _quantity(step.variable, step.constant, pool, slot)
            if step.behaviour == _CONDITION:
                if step.named != NOTHING:
                    order = _EQUAL if meets_name(step.named, now, int(other)) else _MORE
                else:
                    is_flag = step.flag != NOTHING
                    value = pool[slot, step.flag] if is_flag else read_sense(step.sense, now)
                    order = _LESS if value < other else _EQUAL if value == other else _MORE
                if not step.accepts & order:
                    at = step.next_rule
                continue
            found.amount = int(other if step.variable == NOTHING else max(0.0, other))
            intent = plan_behaviour(step.behaviour, now)
            if intent[0] != IMPOSSIBLE:
                propose(intent, scene, row, actions, turn)
                _do_the_rest(step, pool, slot, actions, turn)
                played[turn] = step.rule
                break


def purpose_of(rule: int, condition: int) -> int:
    """Returns what tells the chance of this condition from those of the others."""
    return rule * MAX_CONDITIONS + condition


def compiled(sheet: Sheet, world: WorldInfo) -> Array:
    """Returns a sheet's instructions for one world, which gives each name its number."""
    code = np.zeros(sum(len(rule.when) + 1 for rule in sheet.rules), _INSTRUCTION)
    for name in _MAY_BE_NOTHING:
        code[name] = NOTHING
    at = 0
    for number, rule in enumerate(sheet.rules):
        last = at + len(rule.when)
        code["rule"][at : last + 1], code["next_rule"][at : last + 1] = number, last + 1
        is_aimed = rule.target and BEHAVIOURS[rule.do].takes_target
        code["target"][at : last + 1] = (
            number_of_name(SENSES["species"], str(rule.target), world) if is_aimed else ANY_SPECIES
        )
        for rank, condition in enumerate(rule.when):
            code[at + rank]["purpose"] = purpose_of(number, rank)
            _compile_condition(code[at + rank], condition, sheet, world)
        _compile_behaviour(code[last], rule, sheet, world)
        at = last + 1
    return code


def _column_or_constant(quantity: float | str, sheet: Sheet) -> tuple[int, float]:
    if isinstance(quantity, str):
        return [*sheet.variables].index(quantity), 0
    return NOTHING, quantity


def _flag_column(name: str, sheet: Sheet) -> int:
    return len(sheet.variables) + sheet.flags.index(name)


def _compile_condition(step: Record, condition: Condition, sheet: Sheet, world: WorldInfo) -> None:
    asked, comparison, value = condition
    name, subject = split_sense(asked)
    step["behaviour"], step["accepts"] = _CONDITION, _ACCEPTS[comparison]
    if name == FLAG:
        step["flag"] = _flag_column(subject, sheet)
    else:
        step["sense"], step["search"] = SENSE_CODES[name], SENSES[name].search
        step["field"] = number_of_field(subject, world)
    if isinstance(value, str) and name in NAMED_SENSES:
        step["named"] = NAMED_SENSES.index(name)
        step["constant"] = number_of_name(SENSES[name], value, world)
    else:
        step["variable"], step["constant"] = _column_or_constant(value, sheet)


def _compile_behaviour(step: Record, rule: Rule, sheet: Sheet, world: WorldInfo) -> None:
    behaviour = BEHAVIOURS[rule.do]
    step["behaviour"], step["search"] = BEHAVIOUR_CODES[rule.do], behaviour.search
    if behaviour.of_field:
        step["field"] = number_of_field(rule.target or "", world)
        step["away_from"] = number_of_field(rule.away_from or "", world)
    gift = USUAL_AMOUNT if rule.amount is None else rule.amount
    step["variable"], step["constant"] = _column_or_constant(gift, sheet)
    scent = number_of_field(rule.lay.scent, world) if rule.lay else NOTHING
    if rule.lay and scent != NOTHING and world.fields[scent].kind == "scent":
        step["scent"] = scent
        step["scent_variable"], step["scent_constant"] = _column_or_constant(rule.lay.amount, sheet)
    for name, is_raised in rule.set.items():
        step["sets"] |= 1 << _flag_column(name, sheet)
        step["raises"] |= is_raised << _flag_column(name, sheet)
