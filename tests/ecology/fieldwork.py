"""Variants of the shipped examples, and counts of what lives in them."""

import tomllib
from base64 import b64encode

import numpy as np
import tomli_w

from engine.neonoe.views.exporting import export_creatures
from engine.storage.opening import open_run
from tests.support import ROOT, faults


def example(name):
    return tomllib.loads((ROOT / "saves" / f"{name}.toml").read_text(encoding="utf-8"))


def groups_of(scenario):
    """The founders of an ecosystem, which has one manager."""
    (manager,) = scenario["managers"]
    return manager["creatures"]


def open_variant(lab, scenario, seed):
    return open_run(lab.write("variant.toml", tomli_w.dumps(scenario)), lab.library, seed)


def follow(run, ticks, *columns, vital=0):
    """Those measures with a row for each tick from now. It stops early when one of the first
    ``vital`` columns falls to 0."""
    names = [name.column for name in run.simulation.measures(0).names]
    picked = [names.index(column) for column in columns]
    rows = [run.simulation.measures(0).values[picked]]
    for _ in range(ticks):
        run.step()
        rows.append(run.simulation.measures(0).values[picked])
        if not rows[-1][:vital].all():
            break
    assert faults(run) == []
    return np.array(rows)


def observe(lab, scenario, seed, ticks, *columns, vital=0):
    """What ``follow`` gives from tick 0, and the final report."""
    with open_variant(lab, scenario, seed) as run:
        return follow(run, ticks, *columns, vital=vital), run.simulation.report(0, False)


def sample(run, species, size):
    """Groups that found copies of the living, taken evenly from the oldest to the youngest. They
    keep their minds, and not their power."""
    universe = run.simulation
    (world,) = universe.worlds
    ids = world.creatures["id"][world.creatures["species"] == world.settings.species_code(species)]
    chosen = [int(ids[number * len(ids) // size]) for number in range(size)]
    groups = (export_creatures(universe.teams, world, [each])[0][0] for each in chosen)
    return [
        {"ia": group.ia, "species": species, "memory": b64encode(group.memory).decode()}
        for group in groups
    ]
