"""A poison kills with a chance that rises with the dose."""

from engine.core.chance import new_stream, uniform
from engine.core.jit.kernels import Array, Record, kernel_in_place
from engine.neonoe.rules.dying import die
from engine.neonoe.state.world import World
from engine.neonoe.tables.creatures import ALIVE, POISONED
from engine.neonoe.tables.limits import FRACTION
from engine.neonoe.tables.rule_rows import POISON
from engine.port.fields import UNIT


@kernel_in_place
def dose_of(me: Record, field: int, fields: Array, rule: Record) -> float:
    """Returns the amount on its cell; or if it builds up, its load for each unit of its biomass."""
    if rule.builds_up:
        return float(me.loads[field] / UNIT / max(1, me.power + me.body))
    return float(fields[field, me.y, me.x] / UNIT)


@kernel_in_place
def exposed_share(me: Record, field: int, pairs: Array) -> float:
    """Returns the part of a dose that its genes let through."""
    share = 1.0
    for gene in range(len(pairs)):
        share *= 1 - pairs[gene, me.alleles[gene]].resists[field] / FRACTION
    return share


@kernel_in_place
def chance_to_die(me: Record, field: int, fields: Array, rule: Record, pairs: Array) -> float:
    """It is a half at the lethal dose, a fifth at half of it, and one in 101 at a tenth."""
    if not (rule.kind == POISON and rule.harms[me.species]):
        return 0.0
    dose = dose_of(me, field, fields, rule)
    felt = dose * exposed_share(me, field, pairs) if dose else 0.0
    return float(felt * felt / (felt * felt + rule.lethal_dose * rule.lethal_dose))


@kernel_in_place
def _poison(
    creatures: Array, corpse: Array, fields: Array, rules: Array, pairs: Array, stream: Array
) -> None:
    for creature in creatures:
        for field in range(len(rules)):
            chance = chance_to_die(creature, field, fields, rules[field], pairs)
            if chance and creature.death == ALIVE and uniform(stream) < chance:
                die(creature, POISONED, corpse)


def poison(world: World, tick: int) -> None:
    if (settings := world.settings).has_poison:
        stream = new_stream(settings.seed, "poisons", settings.link, tick)
        land, rules = world.land, world.rulebook.fields
        _poison(world.creatures, land.corpse, land.fields, rules, world.genome.pairs, stream)
