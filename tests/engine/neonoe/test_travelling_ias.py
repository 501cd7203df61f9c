"""Reloading an IA, exporting its creatures, and IAs that share a name."""

import shutil

import pytest

from engine.core.errors import InputError
from engine.core.texts.catalog import english
from engine.neonoe.edits import commands as do
from engine.neonoe.scenario.settings import CreatureGroup
from engine.neonoe.views.exporting import export_creatures
from engine.storage.saves import write_save
from engine.storage.toml_files import read_creatures, write_creatures, write_scenario
from tests.engine.worlds import lively, measures
from tests.support import advance, creatures, faults

COUNTER = """
from engine.skeleton import BestioleIA

class Counter(BestioleIA):
    total = 0

    def initIA(self, b, config=None):
        super().initIA(b)
        self.turns = 0
        # more

    def computeAction(self, world):
        self.turns += 1
        Counter.total += 1

    def toString(self):
        return f"old {self.turns} {Counter.total}"
"""
NEWER = COUNTER.replace("# more", "self.word = 'new'").replace("old", "{self.word}")


def states(run):
    return [creature["state"] for creature in creatures(run)]


def reload(lab, run, source):
    lab.ia("Counter", source)
    old = run.simulation.frame(0).ias[0].plugin
    return run.edit(do.ReloadIA(old.reference, lab.library.find("Counter")))


def two_counters(lab):
    lab.ia("Counter", COUNTER)
    return lab.start({"ia": "Counter", "count": 2}, {"ia": "Counter", "manager": "blue"})


def test_a_reload_keeps_the_memory_and_reset_uses_the_new_code(lab):
    run = advance(two_counters(lab), 3)
    inverse = reload(lab, run, NEWER)
    assert states(advance(run, 1)) == ["new 4 8", "new 4 8", "new 4 4"]
    redo = run.edit(inverse)
    assert states(run) == ["old 4 8", "old 4 8", "old 4 4"]
    run.edit(redo)
    run.reset()
    assert states(run) == ["new 0 0"] * 3


@pytest.mark.parametrize("named", ["Counter", "by its reference"])
def test_reset_uses_the_new_code_of_an_ia_that_came_with_a_save(lab, named):
    lab.ia("Counter", COUNTER)
    run = lab.start({"ia": named if named == "Counter" else lab.library.find("Counter").reference})
    reload(lab, advance(run, 1), NEWER)
    write_save(lab.folder / "run.neonoe", run)
    shutil.rmtree(lab.folder / "ia_plugins")
    resumed = lab.open(lab.folder / "run.neonoe")
    resumed.reset()
    write_scenario(lab.folder / "again.toml", resumed.simulation.scenarios[0])
    assert states(resumed) == states(lab.open(lab.folder / "again.toml")) == ["new 0 0"]


def test_a_failed_reload_keeps_the_old_code(lab):
    run = advance(two_counters(lab), 3)
    digest = run.simulation.digest()
    for broken, reason in [
        (COUNTER.replace("# more", "if"), "line 9: SyntaxError"),
        (COUNTER.replace("# more", "1 / 0"), "line 9: ZeroDivisionError"),
    ]:
        with pytest.raises(InputError) as refusal:
            reload(lab, run, broken)
        assert reason in english().render(refusal.value.message)
    assert (run.simulation.digest(), run.log) == (digest, [])
    assert states(advance(run, 1))[0] == "old 4 8"


def test_a_reload_revives_an_ia_that_could_not_run(lab):
    lab.ia("Counter", COUNTER.replace("# more", "if"))
    run = advance(lab.start({"ia": "Counter"}), 2)
    assert faults(run)
    reload(lab, run, COUNTER)
    assert (states(advance(run, 1)), faults(run)) == (["old 1 1"], [])


@pytest.mark.parametrize("tick", [0, 2])
def test_exported_creatures_enter_another_world_with_their_evolved_values(lab, tick):
    def traits(listed):
        keys = "ia", "species", "power", "vision", "movement"
        return [(*map(c.get, keys), c["state"].split()[1]) for c in listed]

    home = advance(lab.open(lively(lab)), 40)
    champions = [c for c in creatures(home) if c["state"].split()[1] not in ("5", "9")][:4]
    assert len(champions) == 4
    universe, path = home.simulation, lab.folder / "champions.toml"
    ids = [c["id"] for c in champions]
    write_creatures(path, *export_creatures(universe.teams, universe.worlds[0], ids))
    shutil.rmtree(lab.folder / "ia_plugins")

    away = advance(lab.start(rules={"max_power": 1000, "max_vision": 6, "max_movement": 4}), tick)
    file = read_creatures(path)
    arrival = do.AddCreatures("guests", file.creatures, tuple(file.ias))
    away.edit(do.Several([do.SetManager("guests"), arrival]))
    assert traits(creatures(away)) == traits(champions)
    if not tick:
        write_scenario(lab.folder / "away.toml", away.simulation.scenarios[0])
        assert traits(creatures(lab.open(lab.folder / "away.toml"))) == traits(champions)
    away.edit(do.AddCreatures("guests", [CreatureGroup(ia="Nomad")]))
    assert len(creatures(advance(away, 1))) == 5 and faults(away) == []


@pytest.mark.parametrize("tick", [0, 1])
def test_two_ias_of_one_name_meet_in_one_world(lab, tick):
    def told_apart(run):
        return [(c["ia"], c["state"].split()[0]) for c in creatures(run)]

    lab.ia("Counter", NEWER)
    visitor = lab.library.find("Counter")
    lab.ia("Counter", COUNTER)
    run = advance(lab.start({"ia": "Counter"}), tick)
    run.edit(do.AddCreatures("red", [CreatureGroup(ia="Counter")], (visitor,)))
    expected = [("Counter", "old"), ("Counter (2)", "new")]
    assert told_apart(run) == expected and measures(run)["manager.red"] == 2
    if tick:
        write_save(path := lab.folder / "both.neonoe", run)
    else:
        write_scenario(path := lab.folder / "both.toml", run.simulation.scenarios[0])
    assert told_apart(lab.open(path)) == expected
