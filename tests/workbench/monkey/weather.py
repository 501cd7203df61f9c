"""Events that come and go in the monkey's worlds, with values that it never types or paints."""

import numpy as np

from engine.core.settings import schema
from engine.core.settings.assigning import reach
from engine.neonoe.edits import commands as do
from engine.neonoe.edits.dispatch import parts_of
from engine.neonoe.scenario.land import build_land

HELD = 0.77
PATHS = {"neonoe": "rules.growth_rate", "minos": "food.per_mino", "boids": "species[1].mass"}
FLOOD = {"flood": {"symbol": "f"}}
BEGINS, LENGTH, PERIOD = 2, 4, 8


def storms(model):
    event = {"tick": BEGINS, "until": BEGINS + LENGTH, "every": PERIOD, "set": {PATHS[model]: HELD}}
    paint = {"paint": {"terrain": "flood", "cells": [[0, y, 6] for y in range(6)]}}
    return [event | paint if model == "neonoe" else event]


def check_calm(run):
    """On the world's thread. Returns whether a storm had passed, and so had something to leave."""
    frame = run.simulation.frame(0)
    settings, path = frame.settings, PATHS[frame.settings.model]
    is_stormy = any(event.set == {path: HELD} for event in settings.events)
    if not is_stormy or (frame.tick >= BEGINS and (frame.tick - BEGINS) % PERIOD < LENGTH):
        return False
    ((table, place),) = reach(schema.as_plain(settings), path, {})
    assert table[place[-1]] != HELD
    if settings.model == "neonoe" and not _flooded_by_hand(run):
        assert list(settings.terrains).index("flood") not in frame.land.terrain
    return frame.tick > BEGINS


def _flooded_by_hand(run):
    """The monkey may pick that terrain from the map, or paste cells that had it."""
    (scenario,) = run.simulation.scenarios
    code = list(scenario.terrains).index("flood")
    parts = [part for _, edit in run.log for part in parts_of(edit)]
    strokes = [p.value for p in parts if isinstance(p, do.Paint) and p.layer == "terrain"]
    pasted = (
        p.layers.get("terrain", b"") for p in parts if isinstance(p, do.SetCells) and not p.beneath
    )
    return code in (*strokes, *b"".join(pasted), *np.unique(build_land(scenario).terrain))
