import json

from tests.engine.sandbox.harness import source
from tests.engine.sandbox.maze import maze
from tests.support import advance, neonoe


def test_a_trace_tells_what_a_creature_saw_printed_and_did(lab):
    lab.ia("Faulty", source("Faulty", "half(world.getTick() - 1)", top="def half(n): 1 / n"))
    path = maze(lab, {"ia": "Faulty", "at": [1, 2], "power": 7})
    options = "--ticks", 2, "--trace", 1, "--json", "--plugins", lab.folder
    done = neonoe("run", path, *options, LANGUAGE="en")
    lines = done.stderr.splitlines()
    assert any(line.startswith("Tick 1, #1: Power 99, on (1, 0)") for line in lines)
    assert {
        "  Sees: Herbivore #2 at (1, 2), power 7",
        "  Prints: next (2, 0)",
        "  Does: Move (1, 0) → Done",
        "Tick 1, #1 [Seeker] next (2, 0)",
    } <= set(lines)
    report = json.loads(done.stdout)
    (fault,) = report["faults"]
    assert (fault["creature"], fault["tick"]) == (2, 1)
    assert fault["stack"] == [
        {"file": "ia_plugins/Faulty.py", "line": 7, "function": "computeAction"},
        {"file": "ia_plugins/Faulty.py", "line": 2, "function": "half"},
    ]
    assert report["digest"] == advance(lab.open(path), 2).simulation.digest()


def test_a_trace_needs_a_world_of_ias():
    done = neonoe("run", "boids", "--ticks", 1, "--trace", 1, LANGUAGE="en")
    assert done.returncode == 2
    assert "only the creatures of a NeoNoe world" in done.stderr
