"""Who wins a fight. Percentages are multiplied out, so the boundary is exact."""

from engine.jit import Array, Record, kernel
from engine.neonoe.kernels.records import DRAW, LOSS, WIN


@kernel
def attack_of(creature: Record, species: Array) -> int:
    return int(creature.power * (100 - species[creature.species].attack_malus) * 100)


@kernel
def defence_of(creature: Record, cover: int, species: Array) -> int:
    return int(creature.power * (100 - species[creature.species].defence_malus) * (100 + cover))


@kernel
def beats(strength: int, other: int, blur: int) -> bool:
    return (strength > other) & (strength * 100 >= other * (100 + blur))


@kernel
def combat(attacker: Record, target: Record, cover: int, species: Array, blur: int) -> int:
    """The result for the attacker."""
    attack, defence = attack_of(attacker, species), defence_of(target, cover, species)
    if beats(attack, defence, blur):
        return WIN
    return LOSS if beats(defence, attack, blur) else DRAW
