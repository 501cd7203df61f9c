"""A world as ``neonoe run --json`` and ``Experiment.report`` give it. Its keys are public."""

from time import perf_counter

from engine.core.run.run import Run
from engine.core.simulation.protocol import Report
from engine.core.texts.catalog import english


class Reporter:
    """Plays a run, and counts the work done since it was given it."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._seconds = 0.0
        worlds = range(len(run.simulation.scenarios))
        self._earlier_steps = [run.simulation.report(w, False)["agent_steps"] for w in worlds]

    def step(self) -> None:
        started = perf_counter()
        self._run.step()
        self._seconds += perf_counter() - started

    def report(self, world: int, with_creatures: bool, digest: str) -> Report:
        simulation = self._run.simulation
        scenario = simulation.scenarios[world]
        own = simulation.report(world, with_creatures)
        own["agent_steps"] -= self._earlier_steps[world]
        return {
            "model": scenario.model,
            "seed": scenario.seed,
            "tick": simulation.tick,
            "digest": digest,
            "seconds": self._seconds,
            "faults": _faults(self._run),
            **own,
        }


def _faults(run: Run) -> list[Report]:
    catalog = english()
    return [
        {
            "ia": record.ia,
            "message": catalog.render(record.fault.cause),
            "line": record.fault.line,
            "file": record.fault.file or None,
            "tick": record.first_tick,
            "count": record.count,
            "creature": record.fault.creature,
            "stack": [
                {"file": call.file, "line": call.line, "function": call.function}
                for call in record.fault.stack
            ],
        }
        for record in run.simulation.journal.faults
    ]
