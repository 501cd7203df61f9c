"""What a later release adds must leave old files able to open."""

import re

import msgspec
import numpy as np
import pytest

from engine.core.arrays.tables import Column, Table, columns
from engine.core.files.properties import read_bundles
from engine.core.folders import SHIPPED, examples
from engine.core.run.varied_settings import settings_of
from engine.core.texts.catalog import Catalog
from engine.neonoe.rules.actions import take_actions
from engine.neonoe.rules.tick import resting
from engine.port import layout
from engine.port.messages import Info
from engine.port.rows import RowLayout
from engine.skeleton.stored import _by_name, _in_order

OLD = Table(*columns("id x"))
NEW = Table(*columns("id"), Column("luck", default=7), *columns("x"))


def test_a_new_column_takes_its_default():
    old = OLD.blank(2)
    old["id"], old["x"] = [1, 2], [5, 6]
    new = NEW.load(OLD.store(old))
    assert new.tolist() == [(1, 7, 5), (2, 7, 6)]
    new["luck"][1] = 8
    assert np.array_equal(NEW.load(NEW.store(new)), new)


class Before(Info, frozen=True):
    name: str


class After(Info, frozen=True):
    name: str
    slippery: bool = False


def test_a_view_in_an_ias_memory_takes_a_new_field_or_column():
    def loaded(stored):
        return msgspec.convert(_in_order(stored, After), After)

    assert loaded(_by_name(Before("ice"))) == After("ice")
    assert loaded(_by_name(After("ice", True))) == After("ice", True)
    row = RowLayout("q")
    row.column("id"), row.column("luck", default=7), row.column("x")
    assert row.load("x,id", (5, 1, 6, 2)) == (1, 7, 5, 2, 7, 6)


def test_an_unknown_action_is_refused_and_is_no_jump(lab):
    (world,) = lab.start({"ia": "RandomIA"}, type="domain").simulation.worlds
    proposals = resting(world)
    proposals.actions[0, :5] = 99, 1, 0, 0, 1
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
