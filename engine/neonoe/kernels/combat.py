from engine.jit import Array, Record, kernel
from engine.neonoe.kernels.records import DRAW, LOSS, WIN


@kernel
def combat(attacker: Record, target: Record, cover: int, species: Array, blur: int) -> int:
    """The result for the attacker. Percentages are multiplied out, so the boundary is exact."""
    attack = attacker.power * (100 - species[attacker.species].attack_malus) * 100
    defence = target.power * (100 - species[target.species].defence_malus) * (100 + cover)
    if attack > defence and attack * 100 >= defence * (100 + blur):
        return WIN
    if defence > attack and defence * 100 >= attack * (100 + blur):
        return LOSS
    return DRAW
