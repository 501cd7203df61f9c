"""A creature lays a scent along with its action, and pays for it."""

from engine.core.jit.kernels import Array, Record, kernel_in_place
from engine.neonoe.rules.fields.flow import add_to_cell
from engine.neonoe.tables.limits import FRACTION
from engine.neonoe.tables.rule_rows import SCENT
from engine.port.fields import MAX_POURED, UNIT

_PRICED = 100 * UNIT  # the amount that a scent's ``cost`` is for


@kernel_in_place
def lay_scent(
    me: Record, x: int, y: int, field: int, amount: int, fields: Array, rules: Array
) -> int:
    """Lays as much as it can pay for and live, and returns the power paid. A fraction of a unit of
    power waits with its upkeep. An IA's numbers are not trusted: what is no scent is not laid."""
    if not (0 <= field < len(rules) and rules[field].kind == SCENT):
        return 0
    amount, cost = min(amount, MAX_POURED * UNIT), rules[field].cost
    if cost:
        amount = min(amount, max(0, me.power - 1) * FRACTION * _PRICED // cost)
    add_to_cell(fields, field, x, y, amount)
    paid, me.debt = divmod(me.debt + amount * cost // _PRICED, FRACTION)
    me.power -= paid
    return int(paid)
