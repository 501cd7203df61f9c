"""A climate raises a creature's upkeep by its distance from that creature's optimum."""

from engine.core.jit.kernels import Array, Record, kernel_in_place
from engine.neonoe.tables.rule_rows import CLIMATE
from engine.port.bodies import OPTIMUM_UNIT, UNSET, optimum_of
from engine.port.fields import UNIT

MAX_STRAIN = 1000.0


@kernel_in_place
def strain_on(me: Record, species: Record, fields: Array, rules: Array) -> float:
    """Returns what multiplies its upkeep: 1 at its optimum, and 2 at the climate's tolerance."""
    strain, optimum = 1.0, optimum_of(me, species)
    for field in range(len(rules) if optimum != UNSET else 0):
        if rules[field].kind == CLIMATE and rules[field].harms[me.species]:
            gap = abs(fields[field, me.y, me.x] / UNIT - optimum / OPTIMUM_UNIT)
            strain += gap / rules[field].tolerance
    return min(strain, MAX_STRAIN)
