"""From objects to bytes. It changes nothing that an IA could notice."""

from collections import deque
from enum import Enum
from types import MethodType
from typing import Any

import msgspec

from engine.sandbox.guest.memory.methods import owner_and_name
from engine.sandbox.guest.memory.nodes import VALUE_CLASSES, Memory, Node
from engine.sandbox.guest.memory.parts import Parts, take_apart
from engine.sandbox.guest.memory.statics import Statics

MAX_TUPLE_DEPTH = 200
MAX_TEXT_MEGABYTES = 100  # in all: encoding copies texts, and crashes if memory runs out
_LONG_TEXT = 64
_encode = msgspec.msgpack.Encoder().encode


class _NotDataError(Exception):
    pass


class Writer:
    def __init__(self, statics: Statics) -> None:
        self.left_out: dict[str, str] = {}  # the attribute, and the type of what it held
        self._statics = statics
        self._nodes: list[Node] = []
        self._written: dict[int, tuple[Any, list[int]]] = {}  # holding an object keeps its id
        self._values: dict[bytes, list[int]] = {}
        self._pending: deque[tuple[Node, Parts, str, str]] = deque()
        self._place = ""
        self._text_room = MAX_TEXT_MEGABYTES << 20

    def write(self, root: list[Any], shared: bool) -> bytes:
        """Encodes all that the root leads to.

        With ``shared``, the state of classes and modules too.
        """
        reference = self._refer(root)
        changed = {}
        if shared:
            for path, parts in self._statics.changes():
                changed[path] = Node(parts.kind)
                label = path.removeprefix("ia_plugins.")
                self._pending.append((changed[path], parts, label, label))
            for path, kind in self._statics.iterators.items():
                self.left_out[path.removeprefix("ia_plugins.")] = kind
        while self._pending:
            self._fill(*self._pending.popleft())
        return _encode(Memory(self._nodes, reference, changed if shared else None))

    def _fill(self, node: Node, parts: Parts, owner: str, place: str) -> None:
        self._place = place
        node.items += map(self._item, parts.items)
        for name, value in parts.attributes.items():
            self._place = f"{owner}.{name}"
            try:
                node.attributes[name] = self._refer(value)
            except _NotDataError as error:
                self.left_out.setdefault(self._place, str(error))

    def _item(self, value: Any) -> Any:
        try:
            return self._refer(value)
        except _NotDataError as error:
            self.left_out.setdefault(self._place, str(error))
            return None

    def _refer(self, value: Any, depth: int = 0) -> Any:
        cls = type(value)
        if (
            (cls is int and -(2**63) <= value < 2**63)
            or (cls is str and len(value) < _LONG_TEXT and value.isascii())
            or cls is float
            or cls is bool
            or value is None
        ):
            return value
        if known := self._written.get(id(value)):
            return known[1]
        if depth > MAX_TUPLE_DEPTH:
            raise _NotDataError(f"tuple nested over {MAX_TUPLE_DEPTH} deep")
        if node := self._value_node(value, depth + 1):
            reference = self._values.setdefault(_encode(node), [len(self._nodes)])
            if reference[0] == len(self._nodes):
                self._nodes.append(node)
        else:
            reference = self._add_mutable(value)
        self._written[id(value)] = value, reference
        return reference

    def _value_node(self, value: Any, depth: int) -> Node | None:
        cls = type(value)
        if cls is str or cls is bytes:
            if len(value) > self._text_room:
                raise _NotDataError(f"{cls.__name__} past the first {MAX_TEXT_MEGABYTES} MB")
            self._text_room -= len(value)
        if cls is str:
            return Node("str", [value.encode("utf-8", "surrogatepass")])
        if cls is bytes:
            return Node("bytes", [value])
        if cls is int:
            return Node("int", [hex(value)])
        if path := self._statics.path_of.get(id(value)):
            return Node("static", [path])
        if cls is tuple:
            kind, items = "tuple", value
        elif isinstance(value, Enum):
            kind, items = "enum", (cls, value._value_)
        elif isinstance(value, tuple) and not getattr(value, "__dict__", None):
            kind, items = "record", (cls, *tuple.__iter__(value))
        elif cls is range:
            kind, items = "range", (value.start, value.stop, value.step)
        elif cls is complex:
            kind, items = "complex", (value.real, value.imag)
        elif bound := owner_and_name(value):
            kind, items = "bound", bound
        elif cls is MethodType:
            kind, items = "method", (value.__func__, value.__self__)
        elif VALUE_CLASSES.get(cls.__name__) is cls:
            kind, items = "view", (cls.__name__, *value._state_())
        else:
            return None
        return Node(kind, [self._refer(item, depth) for item in items])

    def _add_mutable(self, value: Any) -> list[int]:
        parts = take_apart(value)
        if parts and parts.kind == "function":
            head = self._statics.key_of_code.get(id(value.__code__))
        elif parts and id(type(value)) in self._statics.path_of:
            head = self._refer(type(value))
        else:
            head = None
        if parts is None or head is None:
            raise _NotDataError(type(value).__name__)
        node = Node(parts.kind, [head])
        self._nodes.append(node)
        self._pending.append((node, parts, type(value).__name__, self._place))
        return [len(self._nodes) - 1]
