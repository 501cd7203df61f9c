"""What an IA counts reaches the CSV and sweeps."""

import csv

import numpy as np
import pytest

from engine.experiments import sweep
from tests.support import neonoe

COUNTER = """
    from engine.skeleton import BestioleIA

    class Counter(BestioleIA):
        def computeAction(self, world):
            if world.getTick() >= 2:
                self.count("late turns", 1.5)
                self.count(f"power {self.bestiole.getPower()}")
"""


@pytest.fixture
def world(lab):
    lab.ia("Counter", COUNTER)
    return lab.scenario({"ia": "Counter", "count": 2, "power": 7})


def rows_of(path):
    return list(csv.DictReader(path.read_text("utf-8").splitlines()))


def test_the_csv_of_a_run_has_even_a_name_that_comes_late(lab, world):
    table = lab.folder / "out.csv"
    done = neonoe("run", world, "--ticks", 4, "--csv", table, "--plugins", lab.folder, "--trust")
    assert done.returncode == 0, done.stderr
    rows = rows_of(table)
    assert [row["custom.red.late turns"] for row in rows] == ["0", "0", "0", "3", "3"]
    assert [row["counted.red.power 7"] for row in rows] == ["", "", "", "2", "4"]


def test_a_sweep_has_them_too(lab, world):
    vary = {"managers.red.creatures.1.power": [7, 8]}
    found = sweep(world, vary, seeds=1, ticks=4, workers=1, plugins=[lab.folder], trust=True)
    assert found["counted.red.late turns"].tolist() == [6, 6]
    assert np.array_equal(found["counted.red.power 8"], [np.nan, 4], equal_nan=True)
