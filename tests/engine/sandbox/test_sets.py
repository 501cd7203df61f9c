import operator

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.sandbox.guest.language.sets import DictView, OrderedFrozenSet, OrderedSet
from engine.skeleton.services import meter
from tests.engine.sandbox.harness import printed, source
from tests.support import advance

items = st.integers(-3, 3) | st.sampled_from(["a", "b", None, (1, 2), 1.0])
lists = st.lists(items, max_size=6)
OPERATORS = "and_ or_ sub xor iand ior isub ixor eq ne le lt ge gt".split()
METHODS = (
    "union intersection difference symmetric_difference issubset issuperset isdisjoint update "
    "intersection_update difference_update symmetric_difference_update"
).split()


@pytest.fixture(autouse=True)
def unmetered(monkeypatch):
    monkeypatch.setattr(meter, "left", 1 << 60)


def plain(result):
    return set(result) if isinstance(result, OrderedSet | OrderedFrozenSet) else result


@given(lists, lists)
def test_algebra_matches_the_built_in_set(left, right):
    for name in OPERATORS:
        apply = getattr(operator, name)
        for ours, real in ((OrderedSet, set), (OrderedFrozenSet, frozenset)):
            result, expected = apply(ours(left), OrderedSet(right)), apply(real(left), set(right))
            assert (plain(result), type(result).__name__) == (expected, type(expected).__name__)
    for name in METHODS:
        ours, real = OrderedSet(left), set(left)
        assert plain(getattr(ours, name)(iter(right))) == getattr(real, name)(iter(right))
        assert set(ours) == real


@given(lists, lists)
def test_dict_views_match_the_built_in_ones(left, right):
    keys = dict.fromkeys(left).keys()
    for apply in (operator.and_, operator.or_, operator.sub, operator.xor):
        assert set(apply(DictView(keys), iter(right))) == apply(keys, iter(right))
        assert set(apply(right, DictView(keys))) == apply(right, keys)


@given(st.lists(st.tuples(st.booleans(), items)))
def test_order_is_that_of_insertion(steps):
    ours, model = OrderedSet(), []
    for adding, item in steps:
        (ours.add if adding else ours.discard)(item)
        if adding != (item in model):
            (model.append if adding else model.remove)(item)
    assert list(ours) == model


@given(lists)
def test_equal_frozen_sets_hash_alike(values):
    assert hash(OrderedFrozenSet(values)) == hash(OrderedFrozenSet(reversed(values)))


def test_every_set_of_an_ia_is_ordered(lab):
    turn = """
        print({3, 1, 2}, {c for c in "zay"}, frozenset([9, 0]), {3: 0, 1: 0}.keys() | {2})
        print(hash(None), hash(self), hash((None, 1)) == hash((self, 1)), self)
    """
    lab.ia("Sets", source("Sets", turn))
    assert printed(advance(lab.start({"ia": "Sets"}), 1), "Sets") == [
        "{3, 1, 2} {'z', 'a', 'y'} frozenset({9, 0}) {3, 1, 2}",
        "0 0 True <Sets object>",
    ]
