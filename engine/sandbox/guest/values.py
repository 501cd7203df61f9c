"""Showing an IA's values as bounded trees, without running any of its code.

Only ``type`` is trusted to say what a value is, and only the built-in classes' own methods read it.
"""

from collections import OrderedDict, deque
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from enum import Enum
from itertools import islice
from types import FunctionType, MemberDescriptorType, MethodType, ModuleType
from typing import Any

from engine import skeleton
from engine.port.traces import MAX_ITEMS, Node
from engine.sandbox.guest.faults import plain_text
from engine.sandbox.guest.language.guards import is_own_class
from engine.sandbox.guest.language.names import MODULE_PREFIX, is_plain
from engine.sandbox.guest.language.sets import OrderedFrozenSet, OrderedSet
from engine.skeleton.services import meter

_MAX_DEPTH, _MAX_TEXT, _PREVIEW, _KEY_ROOM = 12, 200, 70, 8
_ATOMS = frozenset({type(None), bool, int, float, complex, str, bytes})
_BODY = "getBestioleID getPosX getPosY getSpecie getPower getAge getIDClient"
_SENSES = "getVisionCapacity getMovementCapacity"
_FOOD = "getVegetationFoodSize getNonNaturalFoodSize"
# The getters that show a value of the API, and how many of them sum it up.
_GETTERS: dict[type, tuple[str, int]] = {
    skeleton.Bestiole: (f"{_BODY} {_SENSES}", 3),
    skeleton.BestioleFacade: (f"{_BODY} {_SENSES} getLastRefusal", 3),
    skeleton.Ground: (f"getPosX getPosY getGroundName {_FOOD} isBlocking getMoveCost", 3),
    skeleton.World: ("getTick getWidth getHeight", 0),
    skeleton.Refusal: ("getReason getValues", 1),
    skeleton.NonNaturalFood: ("getSize", 1),
    skeleton.BestioleActionNotificationMove: ("getBestioleID getDx getDy", 3),
    skeleton.BestioleActionNotificationEat: ("getBestioleID", 1),
    skeleton.BestioleActionNotificationAttaq: ("getBestioleID getTargetID", 2),
    skeleton.BestioleActionNotificationJump: ("getBestioleID getDx getDy getDz", 4),
}
_SEQUENCES: dict[Any, str] = {list: "[]", tuple: "()", deque: "[]"}
_SET_NAMES: dict[type, str] = {OrderedSet: "set", OrderedFrozenSet: "frozenset"}
Parts = list[tuple[str, Any]]


class Group:
    """Values that are shown together. No IA can make one."""

    def __init__(self, parts: Parts) -> None:
        self.parts = parts


@contextmanager
def no_work() -> Iterator[None]:
    """An IA can build a Ground around its own objects. Their code then stops at its first line."""
    left, meter.left = meter.left, -1
    try:
        yield
    finally:
        meter.left = left


def named(variables: Mapping[str, Any]) -> Parts:
    """Returns the variables that the IA named, without the sandbox's own."""
    listed = islice(variables.items(), 100 * MAX_ITEMS)
    return [(name, value) for name, value in listed if is_plain(name) and name[:1] != "."]


def shared_state(modules: Iterable[ModuleType]) -> Group:
    """The data of each module, and of the classes that it defines."""

    def data(holder: Any, depth: int) -> Parts:
        found = []
        for name, value in named(vars(holder)):
            if not issubclass(type(value), type):
                if _is_data(value) and name != "_abc_impl":
                    found.append((name, value))
            elif depth < 3 and value.__module__ == home and not issubclass(value, Enum):
                inner = data(value, depth + 1)
                if inner:
                    found.append((name, Group(inner)))
        return found

    groups = []
    for module in modules:
        home = module.__name__
        if parts := data(module, 0):
            groups.append((home.removeprefix(f"{MODULE_PREFIX}ia_plugins.") + ".py", Group(parts)))
    return Group(groups)


def _is_data(value: Any) -> bool:
    cls = type(value)
    return is_own_class(cls) or not (
        callable(value)
        or hasattr(cls, "__get__")
        or cls is ModuleType
        or cls.__module__ in ("typing", "types", "__future__")
    )


class Trees:
    """Turns values into the nodes of ``engine.port.traces``, each distinct node once."""

    def __init__(self) -> None:
        self.nodes: list[Node] = []
        self._numbers: dict[Node, int] = {}
        self._room = 0
        self._path: list[int] = []

    def add(self, parts: Parts, room: int) -> int:
        """The number of a node that holds them, in about ``room`` nodes."""
        self._room, self._path = room, []
        with no_work():
            return self._number(self._node(Group(parts), room))

    def _number(self, node: Node) -> int:
        if (number := self._numbers.setdefault(node, len(self.nodes))) == len(self.nodes):
            self.nodes.append(node)
        return number

    def _node(self, value: Any, room: int) -> Node:
        self._room -= 1
        if (text := _as_leaf(value)) is not None:
            return Node(text)
        name = plain_text(type(value).__name__, 80)
        if id(value) in self._path:
            return Node(f"{name} ↻")
        self._path.append(id(value))
        try:
            room *= len(self._path) <= _MAX_DEPTH
            parts, count, brackets = self._open(value, min(room, MAX_ITEMS))
            nodes = self._share(parts, room)
        except MemoryError:
            raise
        except BaseException:  # one of the API's values, built around something else
            return Node(name)
        finally:
            self._path.pop()
        text = _summary(type(value), name, nodes, count, brackets)
        numbered = tuple((label, self._number(node)) for label, node in nodes)
        return Node(text, numbered, count - len(nodes))

    def _share(self, parts: Parts, room: int) -> list[tuple[str, Node]]:
        """Each collection gets an equal share of what is left, so a huge one hides no other."""
        large = sum(type(value) not in _ATOMS for _, value in parts)
        room, nodes = room - len(parts), []
        for label, value in parts:
            before = self._room
            nodes.append((plain_text(label, _MAX_TEXT), self._node(value, room // max(1, large))))
            room = max(0, room - (before - self._room - 1))
            large -= type(value) not in _ATOMS
        return nodes

    def _open(self, value: Any, limit: int) -> tuple[Parts, int, str]:
        """Its first parts, how many it has, and the brackets of a collection."""
        cls = type(value)
        if cls is Group:
            return value.parts[:limit], len(value.parts), ""
        if cls in _GETTERS:
            getters = _GETTERS[cls][0].split()
            return [(f"{g}()", getattr(value, g)()) for g in getters[:limit]], len(getters), ""
        if cls is skeleton.BestioleList:
            value, cls = value._bestioles_, type(value._bestioles_)
        parts, count, brackets = self._items(value, limit)
        attributes = _attributes(value) if is_own_class(cls) else []
        return [*attributes, *parts][:limit], count + len(attributes), brackets

    def _items(self, value: Any, limit: int) -> tuple[Parts, int, str]:
        cls = type(value)
        if issubclass(cls, dict):
            pairs: Iterable[tuple[Any, Any]] = dict.items(value)
            count = dict.__len__(value)
            # Its own order can only be read by hashing its keys.
            if cls is OrderedDict and count <= limit and all(map(_is_simple, dict.keys(value))):
                pairs = value.items()
            parts = [(self._node(k, _KEY_ROOM).text, v) for k, v in islice(pairs, limit)]
            return parts, count, "{:}"
        if issubclass(cls, OrderedSet | OrderedFrozenSet):
            items = getattr(value, "_items_", {})
            return [("·", item) for item in islice(items, limit)], len(items), "{}"
        if issubclass(cls, BaseException):
            value, cls = vars(BaseException)["args"].__get__(value), tuple
        for base, brackets in _SEQUENCES.items():
            if issubclass(cls, base):
                fields = next((vars(c)["_fields"] for c in cls.__mro__ if "_fields" in vars(c)), ())
                names = fields if type(fields) is tuple else ()
                parts = [
                    (names[n] if n < len(names) and type(names[n]) is str else f"[{n}]", item)
                    for n, item in enumerate(islice(base.__iter__(value), limit))
                ]
                return parts, base.__len__(value), "" if names else brackets
        return [], 0, ""


def _is_simple(value: Any) -> bool:
    if type(value) is tuple:
        return len(value) <= 4 and all(type(item) in _ATOMS for item in value)
    return type(value) in _ATOMS


def _as_leaf(value: Any) -> str | None:
    cls = type(value)
    if value is None or cls is bool or cls is complex:
        return repr(value)
    if cls is tuple and _is_simple(value):
        inside = ", ".join(str(_as_leaf(item)) for item in value)
        return f"({inside}{',' * (len(value) == 1)})"[:_MAX_TEXT]
    if issubclass(cls, Enum) and type(name := vars(value).get("_name_")) is str:
        return plain_text(f"{cls.__name__}.{name}", _MAX_TEXT)
    if issubclass(cls, int):
        bits = int.bit_length(value)
        return int.__repr__(value) if bits < 600 else f"int ≈ 2**{bits}"
    if issubclass(cls, float):
        return float.__repr__(value)
    if cls is bytes or issubclass(cls, str):
        head = slice(_MAX_TEXT + 1)
        start = str.__getitem__(value, head) if issubclass(cls, str) else value[head]
        text = repr(start)
        return plain_text(text, _MAX_TEXT) + ("…" if len(text) > _MAX_TEXT else "")
    if cls is range:
        bounds = value.start, value.stop, value.step
        return f"range{_as_leaf(bounds[:2] if value.step == 1 else bounds)}"
    if cls is MethodType and type(value.__func__) is FunctionType:
        value, cls = value.__func__, FunctionType
    if cls is FunctionType or issubclass(cls, type):
        return plain_text(value.__name__, 80) + ("()" if cls is FunctionType else "")
    return None


def _attributes(value: Any) -> Parts:
    found = named(getattr(value, "__dict__", {}))
    for base in filter(is_own_class, type(value).__mro__):
        for name, slot in named(vars(base)) if "__slots__" in vars(base) else ():
            if type(slot) is MemberDescriptorType:
                with suppress(AttributeError):
                    found.append((name, slot.__get__(value)))
    return found


def _summary(cls: type, name: str, nodes: list[tuple[str, Node]], count: int, brackets: str) -> str:
    if cls is Group:
        return ""
    if cls in _GETTERS:
        shown = [node.text for _, node in nodes[: _GETTERS[cls][1]]]
        return f"{name}({', '.join(shown)})"[:_MAX_TEXT] if shown else name
    if issubclass(cls, skeleton.BestioleIA) or not (count or brackets):
        return name
    joint = {"": "=", "{:}": ": "}.get(brackets)
    inside = ", ".join(f"{k}{joint}{n.text}" if joint else n.text for k, n in nodes[:_PREVIEW])
    is_whole = len(inside) <= _PREVIEW and len(nodes) == count
    inside = inside if is_whole else inside[:_PREVIEW] + "…"
    if not brackets or issubclass(cls, BaseException):
        return f"{name}({inside})"
    if is_whole and cls in (list, tuple, dict):
        return f"{brackets[0]}{inside}{brackets[-1]}"
    name = _SET_NAMES.get(cls, name)
    return f"{name} ({count}) {brackets[0]}{inside}{brackets[-1]}"
