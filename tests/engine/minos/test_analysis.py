import pytest

from engine.minos import analysis
from engine.minos import simulation as meadow
from engine.minos.kernels.records import MINO
from tests.engine.planes import plane, play


def lives(*rows):
    minos = MINO.blank(len(rows))
    minos[["age", "fate", "speed"]] = list(rows)
    return minos


def test_the_living_count_for_as_long_as_they_were_seen():
    ages, shares = analysis.survival(lives((2, 1, 0), (3, 0, 0), (5, 1, 0), (5, 0, 0), (5, 2, 0)))
    assert (ages.tolist(), shares) == ([2, 3, 5], pytest.approx([4 / 5, 4 / 5, 4 / 15]))


def test_the_trend():
    minos = lives((10, 1, 1), (30, 1, 2), (20, 1, 3))
    assert analysis.lifetime_trend(minos, "speed") == pytest.approx((5, 10, 0.5))
    assert analysis.lifetime_trend(minos, "vision") is None


def test_a_living_child_is_not_short_lived():
    longest, shortest = analysis.extremes(lives((1, 0, 1), (4, 1, 2), (9, 0, 3), (9, 1, 4)))
    assert (longest["speed"].tolist(), shortest["speed"].tolist()) == ([3], [2])


def test_those_alive_at_an_early_stop_are_marked_with_their_age():
    header, *rows = analysis.life_rows(play(plane("minos"), 300).frame(0))
    assert header[:3] == ("id", "fate", "age")
    assert [row[0] for row in rows] == list(range(1, 101))
    assert {age for _, fate, age, *_ in rows if fate == "alive"} == {300}
    assert {fate for _, fate, age, *_ in rows if age < 300} == {"starvation"}


def test_the_graves_are_bounded_and_frames_do_not_change(monkeypatch):
    monkeypatch.setattr(meadow, "MAX_GRAVES", 200)
    world = play(plane("minos", evolution={"enabled": True}), 300)
    frame = world.frame(0)
    graves = frame.graves.tolist()
    assert 100 <= len(play(world, 1500).graves) <= 200 < world.next_id / 3
    assert frame.graves.tolist() == graves != []
