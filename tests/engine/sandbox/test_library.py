"""Misuses of functools, operator, statistics and ``object.__setattr__``, and what stays the same
from one Python to the next.

One IA tries them all, one a turn, since a process for each would be slow.
"""

import random
import statistics
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.neonoe.edits.commands import ReloadIA
from engine.sandbox.guest.language import averages
from engine.sandbox.guest.language.library import MODULES
from engine.sandbox.guest.language.summing import left_to_right
from engine.skeleton.services import meter
from tests.engine.sandbox.harness import faults_of, printed, shared_lab, source
from tests.engine.sandbox.misbehaving import MISUSES, MISUSES_TOP
from tests.support import ROOT, advance, creatures, faults


@pytest.fixture(scope="module")
def misused(tmp_path_factory):
    """The fault of each misuse, by the line that it names."""
    turn = "".join(f"if world.getTick() == {tick}: {code}\n" for tick, code in enumerate(MISUSES))
    text = source("Bad", turn, MISUSES_TOP)
    with shared_lab(tmp_path_factory) as lab:
        lab.ia("Bad", text)
        run = lab.start({"ia": "Bad", "power": 100, "count": 1}, rules={"work_budget": 20_000})
        advance(run, len(MISUSES))
        assert creatures(run)[0]["power"] == 100
        lines = text.splitlines()
        return {lines[line - 1].split(": ", 1)[1]: said for line, said in faults_of(run, "Bad")}


@pytest.mark.parametrize("code", MISUSES)
def test_a_misuse_loses_its_turn(misused, code):
    assert MISUSES[code] in misused[code]


@pytest.mark.parametrize("module", ["functools", "operator", "statistics"])
def test_each_name_offered_stands_in_the_review(module):
    review = (ROOT / "docs/security.md").read_text("utf-8")
    offered = [name for name in vars(MODULES[module]) if not name.startswith("_")]
    assert [name for name in offered if f"`{name}`" not in review] == []


def test_sums_are_those_of_python_3_11(lab):
    turn = """
        tenths = [0.1] * 10
        print(sum(tenths), sum(iter(tenths), start=0.0), Counter(dict(enumerate(tenths))).total())
        print(sum([1e100, 1.0, -1e100]), sum([[1], [2]], []), sum([]), sum([True, 2]))
        sum(["a"], "")
    """
    lab.ia("Adder", source("Adder", turn, "from collections import Counter"))
    run = advance(lab.start({"ia": "Adder"}), 1)
    assert printed(run, "Adder") == [" ".join(["0.9999999999999999"] * 3), "0.0 [1, 2] 0 3"]
    assert "can't sum strings" in faults(run)[0][2]


numbers = st.integers(-(10**20), 10**20) | st.floats(-1e9, 1e9)
on_3_11 = pytest.mark.skipif(sys.version_info >= (3, 12), reason="3.11 is the reference")


@on_3_11
@given(st.lists(numbers | st.booleans() | st.floats()), numbers)
def test_the_sum_for_later_pythons_is_this_one(items, start):
    assert repr(left_to_right(items, start)) == repr(sum(items, start))


@on_3_11
@pytest.mark.parametrize("name", averages.OFFERED.split()[1:])
def test_statistics_are_those_of_python_3_11(name, monkeypatch):
    def outcome(module, series):
        try:
            return repr(getattr(module, name)(*series))
        except module.StatisticsError:
            return "refused"

    monkeypatch.setattr(meter, "left", 1 << 60)
    chance = random.Random(1)
    draws = (lambda: chance.randint(0, 9), chance.random, lambda: chance.gauss(0, 1e6))
    arity = 2 if name in ("correlation", "covariance", "linear_regression") else 1
    for size in [*range(12)] * 3:
        for draw in draws:
            series = [[draw() for _ in range(size)] for _ in range(arity)]
            assert outcome(averages, series) == outcome(statistics, series), series


def test_a_reload_empties_the_caches(lab):
    top = "from functools import cache\n@cache\ndef worth(n): return n + 1"
    lab.ia("Keen", source("Keen", "print(worth(1))", top))
    run = advance(lab.start({"ia": "Keen"}), 1)
    old = lab.library.find("Keen")
    lab.ia("Keen", source("Keen", "print(worth(1))", top + "0"))
    run.edit(ReloadIA(old.reference, lab.library.find("Keen")))
    assert printed(advance(run, 1), "Keen") == ["2", "11"]
