from collections import Counter

import msgspec
import numpy as np
import pytest

from engine.core.folders import examples
from engine.neonoe.records import lineages
from engine.neonoe.records.lineages import MAX_SAMPLES, Lineages, sizes_in
from engine.neonoe.records.pedigree import Pedigree
from engine.neonoe.tables.creatures import CREATURES
from engine.neonoe.universe import Universe
from tests.support import advance

MEADOW = """
    model = "neonoe"
    seed = 2
    map = { width = 14, height = 14 }
    rules = { reproduction = "asexual", max_age = 150 }
    managers = [{ name = "red", creatures = [{ ia = "RulesIA", count = 10 }] }]
"""


@pytest.fixture
def run(lab):
    return lab.open(lab.write("meadow.toml", MEADOW))


def samples_of(run, world=0):
    return run.simulation.frame(world).lineage_samples


def sizes(sample):
    """By lineage and origin."""
    found = Counter()
    for _, lineage, origin, count in sizes_in([sample])[1].tolist():
        found[lineage, origin] += count
    return found


class Story:
    """Births told by hand, with a sample whenever the living are named."""

    def __init__(self):
        self.lineages, self.pedigree, self.tick = Lineages(), Pedigree(), 0

    def bear(self, parent, *children):
        self.tick += 1
        for child in children:
            self.pedigree.add(child, [parent], self.tick, [])

    def count(self, *living, rivals=()):
        rows = CREATURES.blank(len(living) + len(rivals))
        rows["id"], records = sorted([*living, *rivals]), self.pedigree.records
        rows["parent"] = [records[c].parents[0] if c in records else 0 for c in rows["id"]]
        rows["manager"] = np.isin(rows["id"], rivals)
        self.lineages.follow(self.tick, [rows], self.pedigree)
        self.tick += 20
        return sizes(self.lineages.of_world(0)[-1])


def test_the_members_of_a_lineage_that_took_over_found_their_own():
    story = Story()
    assert story.count(1, 2) == {(1, 0): 1, (2, 0): 1}
    story.bear(1, 3)
    story.bear(3, 4)
    story.bear(4, 5, 6, 7, 8)  # no sample ever sees 3 and 4
    assert story.count(1, 2, 5, 6, 7, 8, 20) == {(1, 0): 5, (2, 0): 1, (20, 0): 1}
    assert story.count(1, 5, 6, 7, 8) == {(1, 0): 5}
    story.bear(6, 9, 10)
    assert story.count(1, 5, 9, 10) == {(1, 0): 1, (5, 1): 1, (6, 1): 2}


def test_a_lineage_only_has_to_take_over_its_own_managers_creatures():
    story, rivals = Story(), range(2, 9)
    story.count(1, rivals=rivals)
    story.bear(1, *range(10, 15))
    story.count(*range(10, 15), rivals=rivals)
    assert story.count(10, 11, rivals=[2]) == {(10, 1): 1, (11, 1): 1, (2, 0): 1}


def test_a_long_run_keeps_few_samples_spread_over_all_of_it():
    story = Story()
    for _ in range(5 * MAX_SAMPLES):
        story.count(1, 2)
        assert len(story.lineages.of_world(0)) <= MAX_SAMPLES
    ticks = [sample.tick for sample in story.lineages.of_world(0)]
    assert (ticks[0], ticks[-1]) == (0, story.tick - 20)
    assert max(np.diff(ticks)) <= 3 * story.tick / MAX_SAMPLES


def test_takeovers_follow_each_other_and_everyone_is_counted(run):
    population = [advance(run, min(tick, 1)).simulation.worlds[0].count for tick in range(8000)]
    counted = {sample.tick: sizes(sample) for sample in samples_of(run)}
    assert all(found.total() == population[tick] for tick, found in counted.items())
    origins = {key[0]: key[1] for found in counted.values() for key in found if key[1]}
    assert any(origin in origins for origin in origins.values())


def test_they_change_no_run_and_come_through_rewinds_and_branches(run, lab, monkeypatch):
    run.keeps_checkpoints = True
    run.checkpoints.take(advance(run, 130).simulation.tick, 0, run.simulation.save)
    branch = lab.enter_context(run.branch())
    whole, digest = samples_of(advance(run, 270)), run.simulation.digest()
    assert samples_of(advance(branch, 270)) == whole
    for tick in (250, 70):
        run.seek(tick)
        assert samples_of(run) == tuple(sample for sample in whole if sample.tick < tick)
    assert samples_of(advance(run, 330)) == whole
    run.reset()
    monkeypatch.setattr(lineages.Lineages, "follow", lambda *_: None)
    assert (advance(run, 400).simulation.digest(), samples_of(run)) == (digest, ())


def test_a_save_without_them_goes_on_from_its_founders(run, lab):
    stored = msgspec.msgpack.decode(advance(run, 100).simulation.save())
    expected = sizes(samples_of(advance(run, 1))[-1])
    del stored["lineages"]
    old = Universe.restore(msgspec.msgpack.encode(stored), lab.library)
    lab.callback(old.close)
    old.step()
    assert [sizes(sample) for sample in old.frame(0).lineage_samples] == [expected]


@pytest.mark.parametrize(
    "damage",
    [
        {"members": b"12345678"},
        {"samples": [[]]},
        {"samples": [[[0, b"123"]]]},
        {"samples": [[[0, b"\x07" * 32]]]},
        {"samples": [[[0, b""], [0, b""]]]},
        {"samples": [[[0, b""]]] * 2},
    ],
)
def test_damaged_ones_are_refused(run, lab, damage):
    stored = msgspec.msgpack.decode(advance(run, 5).simulation.save())
    stored["lineages"] |= damage
    with pytest.raises(ValueError):
        Universe.restore(msgspec.msgpack.encode(stored), lab.library)


def test_each_domain_counts_its_own_creatures(lab):
    run = lab.open(examples()["archipelago"])
    advance(run, 1)
    advance(run, run.simulation.state.lineages.due - 1)
    counts = [world.count for world in run.simulation.worlds]
    advance(run, 1)
    assert [sizes(samples_of(run, n)[-1]).total() for n in range(len(counts))] == counts
