"""What a later release adds must leave old files and digests alone."""

import re

import msgspec
import numpy as np
import pytest

from engine.core.catalog import Catalog
from engine.core.folders import SHIPPED, examples
from engine.core.listing import settings_of
from engine.core.tables import Column, Table, columns
from engine.core.texts import read_bundles
from engine.neonoe.rules.actions import take_actions
from engine.neonoe.rules.tick import resting
from engine.port import layout
from engine.port.messages import Info
from engine.skeleton.stored import _in_order, _stored

OLD = Table(*columns("id x"))
NEW = Table(*columns("id x"), added=[Column("luck", default=7)])


def test_an_added_column_takes_its_default_and_keeps_the_digest_until_it_is_used():
    old = OLD.blank(2)
    old["id"], old["x"] = [1, 2], [5, 6]
    new = NEW.load(OLD.store(old))
    assert new.tolist() == [(1, 5, 7), (2, 6, 7)]
    assert NEW.digested(new) == OLD.digested(old)
    new["luck"][1] = 8
    assert NEW.digested(new) != OLD.digested(old)
    assert np.array_equal(NEW.load(NEW.store(new)), new)


class Before(Info, frozen=True):
    name: str


class After(Info, frozen=True):
    name: str
    slippery: bool = False


def test_a_view_in_an_ias_memory_takes_an_added_field():
    def loaded(stored):
        return msgspec.convert(_in_order(stored, After), After)

    assert _stored(After("ice")) == _stored(Before("ice"))
    assert loaded(_stored(Before("ice"))) == After("ice")
    assert loaded(_stored(After("ice", True))) == After("ice", True)


def test_an_unknown_action_is_refused_and_is_no_jump(lab):
    (world,) = lab.start({"ia": "RandomIA"}, type="domain").simulation.worlds
    proposals = resting(world)
    proposals.actions[0] = 99, 1, 0, 0, 1
    assert take_actions(world, proposals, 1).outcomes[0, 0] == layout.UNKNOWN_ACTION


@pytest.mark.parametrize("name", ["savanna", "duel", "minos-evolution", "boids"])
def test_each_setting_and_measure_has_a_label_of_its_own(lab, name):
    run = lab.open(examples()[name])
    settings = [s.label for s in settings_of(run.simulation.scenarios[0], lab.library)]
    for code in ("en", "fr", "de"):
        render = Catalog(read_bundles(SHIPPED, "NeoNoe"), code).render
        for labels in (settings, list(run.labels(0).values())):
            texts = list(map(render, labels))
            assert len(set(texts)) == len(texts) > 2
            assert [text for text in texts if re.search(r"\w[._]\w|[{}]", text)] == []
