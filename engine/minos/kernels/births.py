"""Founders, children, and the census of the living."""

import numpy as np

from engine.core.chance import normal, shuffled, uniform
from engine.core.jit.kernels import Array, Record, kernel
from engine.minos.kernels.records import ALIVE, NO_TARGET


@kernel
def _gene(stream: Array, mean: float, sd: float, floor: float) -> float:
    return float(max(floor, np.rint((mean + sd * normal(stream)) * 1e4) / 1e4))


@kernel
def _set_down(mino: Record, x: float, y: float) -> None:
    mino.x, mino.y, mino.goal_x, mino.goal_y, mino.target = x, y, x, y, NO_TARGET


@kernel
def init_founders(table: Array, stream: Array, minos: Array) -> None:
    """Gives each founder its genes, a full gauge and a place."""
    r = table[0]
    for mino in minos:
        mino.resistance = _gene(
            stream, r.genes_resistance_mean, r.genes_resistance_sd, r.genes_resistance_floor
        )
        mino.speed = _gene(stream, r.genes_speed_mean, r.genes_speed_sd, r.genes_speed_floor)
        mino.vision = _gene(stream, r.genes_vision_mean, r.genes_vision_sd, r.genes_vision_floor)
        mino.satiety = _gene(
            stream, r.genes_satiety_mean, r.genes_satiety_sd, r.genes_satiety_floor
        )
        mino.gauge = mino.resistance * r.body_gauge
        _set_down(mino, uniform(stream) * r.width, uniform(stream) * r.height)


@kernel
def _mutated(rules: Record, stream: Array, gene: float, floor: float) -> float:
    return float(
        min(rules.max_gene, _gene(stream, gene, gene * rules.evolution_mutation / 100, floor))
    )


@kernel
def _bear(rules: Record, stream: Array, parent: Record, child: Record) -> bool:
    """Makes a child, whose whole gauge the parent pays. False if the parent cannot."""
    child.resistance = _mutated(rules, stream, parent.resistance, rules.genes_resistance_floor)
    child.speed = _mutated(rules, stream, parent.speed, rules.genes_speed_floor)
    child.vision = _mutated(rules, stream, parent.vision, rules.genes_vision_floor)
    child.satiety = _mutated(rules, stream, parent.satiety, rules.genes_satiety_floor)
    child.gauge = child.resistance * rules.body_gauge * rules.evolution_child_gauge / 100
    if child.gauge >= parent.gauge:
        return False
    parent.gauge -= child.gauge
    parent.children += 1
    child.parent, child.generation = parent.id, parent.generation + 1
    _set_down(child, parent.x, parent.y)
    return True


@kernel
def breed(table: Array, stream: Array, minos: Array) -> Array:
    """Returns this tick's children.

    A larger body takes longer to make each child: this is what bounds resistance.
    """
    rules = table[0]
    room = max(0, rules.evolution_max_minos - len(minos))
    children, count = np.zeros(min(len(minos), room), minos.dtype), 0
    for row in shuffled(stream, len(minos)):
        parent = minos[row]
        fed = (
            100 * parent.gauge >= rules.evolution_birth_above * parent.resistance * rules.body_gauge
        )
        ripe = parent.age >= (parent.children + 1) * rules.evolution_maturity * parent.resistance
        if fed and ripe and count < len(children):
            count += _bear(rules, stream, parent, children[count])
    return children[:count]


@kernel
def part(minos: Array) -> tuple[Array, Array]:
    """Returns the living, which stay in this table, and the dead."""
    dead, kept = np.empty(len(minos), minos.dtype), 0
    for row in range(len(minos)):
        if minos[row].fate != ALIVE:
            dead[row - kept] = minos[row]
        else:
            minos[kept] = minos[row]
            kept += 1
    return minos[:kept], dead[: len(minos) - kept]


@kernel
def gene_spreads(minos: Array) -> Array:
    """The mean and the deviation of each gene in turn."""
    spreads = np.zeros((4, 2))
    for statistic in range(2):
        for mino in minos:
            for gene, value in enumerate((mino.resistance, mino.speed, mino.vision, mino.satiety)):
                spreads[gene, statistic] += (value - spreads[gene, 0]) ** 2 if statistic else value
        for gene in range(4):
            mean = spreads[gene, statistic] / len(minos)
            spreads[gene, statistic] = np.sqrt(mean) if statistic else mean
    return spreads.ravel()
