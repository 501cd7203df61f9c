"""Minos and Boids worlds, from the keys of a scenario."""

from engine.core.models import model_named
from engine.core.settings import schema


def plane(model, **keys):
    kind = model_named(model)
    return kind.start([schema.read({"model": model} | keys, kind.scenario)], None)


def play(simulation, ticks):
    for _ in range(ticks):
        if not simulation.finished:
            simulation.step()
    return simulation


def measured(simulation):
    names, values, _ = simulation.measures(0)
    return dict(zip((name.column for name in names), values.tolist(), strict=True))
