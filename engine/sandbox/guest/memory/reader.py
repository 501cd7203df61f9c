"""From bytes back to objects. The bytes may be a stranger's: they can only yield what the IA's
own code could have built."""

from enum import Enum
from types import FunctionType, MethodType
from typing import Any

import msgspec

from engine.sandbox.guest.language.functions import Cached
from engine.sandbox.guest.language.guards import is_own_class
from engine.sandbox.guest.language.library import RECORDS
from engine.sandbox.guest.memory import methods, parts
from engine.sandbox.guest.memory.nodes import VALUE_CLASSES, Memory, Node
from engine.sandbox.guest.memory.statics import Statics

_GONE = object()  # stood for something that the IA's present code no longer has


class Reader:
    def __init__(self, statics: Statics, stored: bytes, allow_shared: bool = True) -> None:
        self._statics = statics
        self._memory = msgspec.msgpack.decode(stored, type=Memory)
        self._objects: list[Any] = [_GONE] * len(self._memory.nodes)
        if not allow_shared:
            self._memory.statics = None
        self.shared = self._memory.statics is not None

    def read(self) -> Any:
        """Builds the objects, and returns the root.

        With shared state, classes and modules are set to that state too.
        """
        numbered = list(enumerate(self._memory.nodes))
        # Each stage only needs objects from the stages before it, and values from earlier values.
        for index, node in numbered:
            if node.kind == "static":
                self._objects[index] = self._statics.by_path.get(node.items[0], _GONE)
        mutable = [(index, node) for index, node in numbered if node.kind in parts.BASES]
        for index, node in mutable:
            if (cls := self._find(node.items[0])) is not _GONE:
                self._objects[index] = parts.blank(node.kind, cls)
        functions = [(index, node) for index, node in numbered if node.kind == "function"]
        for index, node in functions:
            self._objects[index] = self._function(node)
        for index, node in numbered:
            if node.kind not in parts.BASES and node.kind not in ("static", "function"):
                self._objects[index] = self._value(node.kind, list(map(self._find, node.items)))
        contents = [
            (self._objects[index], self._parts(node, skip=1))
            for index, node in mutable + functions
            if self._objects[index] is not _GONE
        ]
        _fill(self._static_contents() + contents)
        return self._find(self._memory.root)

    def _find(self, item: Any) -> Any:
        if type(item) is dict:
            raise ValueError("a map outside a node")
        return self._objects[item[0]] if type(item) is list else item

    def _parts(self, node: Node, skip: int = 0) -> parts.Parts:
        items = [None if v is _GONE else v for v in map(self._find, node.items[skip:])]
        attributes = {name: self._find(value) for name, value in node.attributes.items()}
        return parts.Parts(
            node.kind, items, {n: v for n, v in attributes.items() if v is not _GONE}
        )

    def _static_contents(self) -> list[tuple[Any, parts.Parts]]:
        if self._memory.statics is None:
            return []
        original = self._statics.original
        contents = {path: original[path] for path, _ in self._statics.changes()}
        for path, node in self._memory.statics.items():
            if path in original and original[path].kind == node.kind:
                stored = contents[path] = self._parts(node)
                if node.kind in parts.NAMESPACES:
                    kept = original[path].attributes.items()
                    merged = {n: v for n, v in kept if n not in stored.items} | stored.attributes
                    contents[path] = parts.Parts(node.kind, [], merged)
        return [(self._statics.by_path[path], content) for path, content in contents.items()]

    def _function(self, node: Node) -> Any:
        code, module = self._statics.code.get(node.items[0], (None, None))
        cells = tuple(map(self._find, node.items[2:]))
        if code is None or len(cells) != len(code.co_freevars):
            return _GONE
        return FunctionType(code, vars(module), closure=cells)

    def _value(self, kind: str, items: list[Any]) -> Any:
        if any(item is _GONE for item in items):
            return _GONE
        match kind, items:
            case "str", [bytes() as raw]:
                return raw.decode("utf-8", "surrogatepass")
            case "bytes", [bytes() as raw]:
                return raw
            case "int", [str() as digits]:
                return int(digits, 16)
            case "tuple", _:
                return tuple(items)
            case "range", _:
                return range(*items)
            case "complex", _:
                return complex(*items)
            case "method", [FunctionType() | Cached() as function, owner]:
                return MethodType(function, owner)
            case "bound", [owner, str() as name]:
                return methods.bind(owner, name)
            case "record", [cls, *fields] if is_own_class(cls) or cls in RECORDS:
                return tuple.__new__(cls, fields)
            case "enum", [cls, value] if is_own_class(cls) and issubclass(cls, Enum):
                return cls(value)
            case "view", [name, *state]:
                return VALUE_CLASSES[name]._from_state_(*state)
        raise ValueError(f"unknown node {kind!r}")


def _fill(contents: list[tuple[Any, parts.Parts]]) -> None:
    for target, (kind, items, attributes) in contents:
        parts.set_attributes(target, kind, attributes)
        if kind not in parts.HASHED:
            parts.set_items(target, kind, items)
    # A key's hash depends on its content, so keys are completed first, from the inside out.
    for hashed_kind in parts.HASHED:
        for target, (kind, items, _) in reversed(contents):
            if kind == hashed_kind:
                parts.set_items(target, kind, items)
