import sys
from collections import deque
from contextlib import closing

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.core.errors import InputError
from engine.sandbox.guest.language.importer import Importer
from engine.sandbox.guest.language.sets import OrderedFrozenSet, OrderedSet
from engine.sandbox.guest.memory.nodes import Memory, Node
from engine.sandbox.guest.memory.reader import Reader
from engine.sandbox.guest.memory.statics import Statics
from engine.sandbox.guest.memory.writer import Writer
from engine.sandbox.viewer import Viewer
from engine.skeleton import Specie
from engine.skeleton.services import meter
from engine.storage.saves import write_save
from tests.engine.sandbox.harness import printed, source
from tests.support import advance, faults

atoms = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(),
    st.integers(2**62, 2**200),
    st.floats(allow_nan=False),
    st.text(st.characters(), max_size=80),
    st.binary(max_size=4),
    st.sampled_from([*Specie, range(1, 9, 2), 1j, "\ud800"]),
)
keys = st.recursive(atoms, lambda inner: st.tuples(inner, inner), max_leaves=3)
# A container's kind, and its entries: a key, then a value or the number of a container.
entries = st.lists(st.tuples(keys, st.booleans(), st.integers(0, 7), atoms), max_size=4)
graphs = st.lists(st.tuples(st.integers(0, 4), entries), min_size=1, max_size=8)


@pytest.fixture(scope="module")
def ia():
    """The statics of a tiny IA, and its one class."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(meter, "left", 1 << 60)
        importer = Importer({"ia_plugins/Tiny.py": "class Thing: pass"})
        thing = importer.load("ia_plugins.Tiny").Thing
        yield Statics(importer), thing
        for module in importer.modules.values():
            del sys.modules[module.__name__]


def build(graph, thing):
    made = [(list, dict, deque, OrderedSet, thing)[kind]() for kind, _ in graph]
    for container, (_, its_entries) in zip(made, graph, strict=True):
        for n, (key, wrapped, link, atom) in enumerate(its_entries):
            value = made[link] if link < len(made) else atom
            value = (key, value) if wrapped else value
            if isinstance(container, list | deque):
                container.append(value)
            elif isinstance(container, dict):
                container[key] = value
            elif isinstance(container, OrderedSet):
                container.add(OrderedFrozenSet([key]) if wrapped else key)
            else:
                setattr(container, f"field{n}", value)
    return made


def shape(value, seen):
    """Equal for two graphs only if they have the same values, order and sharing."""
    if isinstance(value, tuple | OrderedFrozenSet):
        return type(value), [shape(item, seen) for item in value]
    if not isinstance(value, list | dict | deque | OrderedSet) and type(value).__name__ != "Thing":
        return type(value), repr(value)
    if id(value) in seen:
        return seen[id(value)]
    seen[id(value)] = len(seen)
    content = getattr(value, "__dict__", value)
    content = content.items() if isinstance(content, dict) else content
    return type(value), [shape(item, seen) for item in content]


@given(graphs)
def test_any_graph_comes_back_the_same(ia, graph):
    statics, thing = ia
    original, writer = build(graph, thing), Writer(statics)
    stored = writer.write(original, shared=False)
    restored = Reader(statics, stored).read()
    assert writer.left_out == {}
    assert shape(restored, {}) == shape(original, {})
    assert Writer(statics).write(restored, shared=False) == stored


def test_what_is_not_data_is_named_and_left_out(lab):
    turn = """
        print(hasattr(self, "plan"), getattr(self, "kept", None))
        self.plan, self.kept, Lazy.last = (n for n in "ab"), 7, ValueError()
    """
    lab.ia("Lazy", source("Lazy", turn, top="import itertools\nNUMBERS = itertools.cycle('ab')"))
    run = advance(lab.start({"ia": "Lazy"}), 1)
    write_save(lab.folder / "run.neonoe", run)
    named = sorted(message.split()[0] for _, _, message in faults(run))
    assert named == ["Lazy.Lazy.last", "Lazy.NUMBERS", "Lazy.plan"]
    assert printed(advance(lab.open(lab.folder / "run.neonoe"), 1), "Lazy") == ["False 7"]


def test_a_forged_memory_builds_nothing(lab):
    forgeries = [
        [Node("static", ["builtins.type"]), Node("object", [[0]])],
        [Node("static", ["<engine.skeleton>.World"]), Node("record", [[0], 1])],
        [Node("view", ["Scene"])],
        [Node("method", ["os.system", 1])],
        [Node("pickle", [b"."])],
        [Node("bound", ["text", "__getattribute__"])],
        [Node("static", ["builtins.int"]), Node("bound", [[0], "mro"])],
        [Node("static", ["random"]), Node("bound", [[0], "_randbelow"])],
        [Node("static", ["<engine.skeleton>.World"]), Node("tool", [[0]])],
    ]
    stored = [msgspec.msgpack.encode(Memory(nodes, [len(nodes) - 1], None)) for nodes in forgeries]
    with closing(Viewer(lab.library.find("RandomIA"))) as viewer:
        for memory in [*stored, b"junk"]:
            with pytest.raises(InputError) as raised:
                viewer.restore(memory)
            assert raised.value.cause.key == "fault.raised"


def test_a_forged_method_or_tool_keeps_its_guard(ia):
    def read(*nodes):
        return Reader(
            ia[0], msgspec.msgpack.encode(Memory(list(nodes), [len(nodes) - 1], None))
        ).read()

    with pytest.raises(ValueError, match="format cannot look"):
        read(Node("bound", ["{0.__class__}", "format"]))(1)
    getter = Node("static", ["<operator>.attrgetter"]), Node("tuple", ["__class__"])
    with pytest.raises(AttributeError, match="cannot use the attribute"):
        read(*getter, Node("tool", [[0], [1]]))(1)
