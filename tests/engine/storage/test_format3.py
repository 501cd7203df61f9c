"""A save of format 3 keeps opening: it has a sealed past, a checkpoint, and undos amid events."""

from tests.support import ROOT, advance, creatures, faults

FLOODED = 5


def test_it_opens_where_it_stood_and_its_events_end(lab):
    run = lab.open(ROOT / "tests/fixtures/format3/sealed.neonoe")
    assert (run.simulation.tick, run.horizon, len(creatures(run))) == (43, 44, 29)
    assert [tick for tick, _ in run.whole_log] == [15, 18, 25, 26, 26, 41, 41, 42, 42]
    assert run.seal.ticks[:2] == [20, 40]
    run.seek(20)
    assert len(creatures(run)) == 17
    run.seek(44)
    during, after = run.simulation.frame(0), advance(run, 6).simulation.frame(0)
    assert (during.settings.rules.growth_rate, during.land.terrain[0, 0]) == (0, FLOODED)
    assert after.settings.rules.growth_rate == 1 and FLOODED not in after.land.terrain
    assert faults(run) == []
