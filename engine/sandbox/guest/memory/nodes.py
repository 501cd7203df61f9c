"""The stored form: a flat table, so that cycles and long chains need no recursion.

In a node, ``[n]`` refers to node n, and anything else stands for itself. Mutable objects get one
node each. Immutable ones get one node per distinct value, since whether two equal tuples are the
same object differs between an unbroken run and a resumed one.
"""

from typing import Any

import msgspec

from engine import skeleton
from engine.skeleton.value import Value

VALUE_CLASSES: dict[str, type[Value]] = {
    cls.__name__: cls
    for cls in (getattr(skeleton, name) for name in skeleton.__all__)
    if issubclass(cls, Value) and cls is not skeleton.BestioleFacade
}


class Node(msgspec.Struct, array_like=True, omit_defaults=True):
    kind: str
    items: list[Any] = []
    attributes: dict[str, Any] = {}


class Memory(msgspec.Struct, array_like=True):
    nodes: list[Node]
    root: Any
    statics: dict[str, Node] | None  # None: class and module state is not included
    version: int = 2  # of this form, since a memory also travels in scenarios and creature files
