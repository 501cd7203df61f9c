import pytest

from engine.core.errors import InputError
from engine.neonoe.edits import commands as do
from engine.neonoe.scenario.settings import CreatureGroup
from engine.storage.saves import write_save
from tests.engine.worlds import column, puppet, stage
from tests.support import advance

REST = ["rest"]


def table(run):
    return run.simulation.report(0, False)["arena"]


def brawl(lab, **arena):
    """At tick 2 red kills one of blue's two, at tick 3 its own calf, and at tick 4 the other."""
    hunter = puppet(
        (0, 0), REST, ["attack", 3], ["attack", 2], ["attack", 4], power=500, species="carnivore"
    )
    others = (
        puppet((0, 0), power=10),
        puppet((0, 0), manager="blue", count=2, power=50),
        puppet((5, 5), manager="green", count=3, power=20),
    )
    return advance(stage(lab, hunter, *others, arena=arena), 20)


@pytest.mark.parametrize(
    ("referee", "winners"),
    [
        ("most_creatures", ["green"]),
        ("most_power", ["red"]),
        ("most_kills", ["red"]),
        ("longest_survival", ["red", "green"]),
    ],
)
def test_each_referee(lab, referee, winners):
    run = brawl(lab, tick_limit=6, referee=referee)
    (verdict,) = table(run)["verdicts"]
    assert (
        run.simulation.tick,
        run.simulation.finished,
        verdict["reason"],
        verdict["winners"],
    ) == (6, True, "tick_limit", winners)
    assert sorted(tuple(score.values()) for score in verdict["scores"]) == [
        ("blue", 0, 0, 0, 3),
        ("green", 3, 60, 0, 6),
        ("red", 1, 500, 2, 6),
    ]


def test_a_wipeout_ends_it_and_two_left_do_not(lab):
    assert [
        (v["ticks"], v["reason"]) for v in table(brawl(lab, end_on_wipeout=True))["verdicts"]
    ] == [(4, "wipeout")]
    run = brawl(lab, end_on_last_manager=True)
    assert (run.simulation.tick, table(run)["phase"]) == (20, "playing")
    run.edit(do.RemoveCreatures([5, 6, 7]))
    assert table(advance(run, 5))["verdicts"][0] | {"scores": 0} == {
        "match": 1,
        "ticks": 21,
        "reason": "last_manager",
        "referee": "most_creatures",
        "winners": ["red"],
        "scores": 0,
    }


def test_a_defenders_kill_counts_and_outlives_it(lab):
    fool = puppet((0, 0), ["attack", 2], power=10)
    wall = puppet((0, 0), REST, ["move", 2, 0], manager="blue", species="carnivore", power=100)
    run = advance(stage(lab, fool, wall, arena={"referee": "most_kills"}), 1)
    run.edit(do.RemoveCreatures([2]))
    assert [(s["manager"], s["kills"]) for s in table(advance(run, 1))["scores"]] == [
        ("blue", 1),
        ("red", 0),
    ]


@pytest.mark.parametrize("trigger", [{"min_managers": 2}, {"min_creatures": 2}])
def test_it_waits_for_its_start(lab, trigger):
    run = advance(stage(lab, puppet((0, 0)), arena=trigger), 3)
    assert (run.simulation.tick, table(run)["phase"]) == (0, "waiting")
    run.edit(
        do.Several([do.SetManager("blue"), do.AddCreatures("blue", [CreatureGroup(ia="Puppet")])])
    )
    run.step()
    run.edit(do.RemoveCreatures([2]))
    assert advance(run, 2).simulation.tick == 3


def test_a_loop_starts_each_match_afresh_and_resumes_from_a_save(lab, tmp_path):
    food = {"rows": ["..."], "initial_vegetation": 10}
    run = advance(
        stage(
            lab,
            puppet((0, 0), ["eat"], ["move", 1, 0]),
            map=food,
            arena={"tick_limit": 3, "loop": True},
        ),
        3,
    )
    assert (column(run, "x", "power"), run.simulation.finished) == ({1: (1, 121)}, False)
    assert column(advance(run, 1), "x", "power") == {2: (0, 100)}
    write_save(tmp_path / "loop.neonoe", advance(run, 2))
    resumed = advance(lab.open(tmp_path / "loop.neonoe"), 5)
    assert column(advance(run, 5), "x", "power") == {3: (1, 121)}
    assert table(run) == table(resumed)
    assert (table(run)["match"], table(run)["wins"]) == (3, {"red": 3})


def test_births_stop_at_each_managers_cap(lab):
    parents = [
        puppet((0, 0), power=9000, age=99, count=n, manager=m) for m, n in (("red", 3), ("blue", 1))
    ]
    run = advance(
        stage(
            lab,
            *parents,
            rules={"reproduction": "asexual", "max_per_manager": 4, "max_managers": 2},
        ),
        2,
    )
    assert [score["creatures"] for score in table(run)["scores"]] == [4, 3]
    for edit in (do.AddCreatures("red", [CreatureGroup()]), do.SetManager("green")):
        with pytest.raises(InputError):
            run.edit(edit)


def test_a_manager_that_starts_from_its_floor_is_a_contestant(lab):
    late = {"ia": "RulesIA", "manager": "blue", "count": 0, "keep": 6}
    run = advance(lab.start({"ia": "RulesIA"}, late, arena={"tick_limit": 3}), 1)
    write_save(path := lab.folder / "late.neonoe", run)
    (verdict,) = table(advance(lab.open(path), 2))["verdicts"]
    assert verdict["winners"] == ["blue"]
    assert [score["survived"] for score in verdict["scores"]] == [3, 3]
