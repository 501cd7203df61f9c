"""The objects that importing an IA creates: its modules, classes, functions and constants.

Importing it again creates them again, so a snapshot only names them by their path, and holds the
content of those that have changed since.
"""

from collections import deque
from collections.abc import Iterator
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

from engine.sandbox.guest.language import names, namespace
from engine.sandbox.guest.language.functions import Cached
from engine.sandbox.guest.language.guards import is_own, set_frozen, unguarded
from engine.sandbox.guest.language.importer import Importer
from engine.sandbox.guest.language.library import MODULES, RECORDS, TOOLS
from engine.sandbox.guest.language.tools import Tool
from engine.sandbox.guest.memory.methods import BOUND
from engine.sandbox.guest.memory.parts import NAMESPACES, Parts, take_apart
from engine.skeleton import CombatOutcome, ServerType, Specie, services

ATOMS = (type(None), bool, int, float, str, bytes, complex, range)
_MAX_PATH = 200


class Statics:
    """Gives a path to each object that an IA's import made, and remembers how it was then."""

    def __init__(self, importer: Importer) -> None:
        self.by_path: dict[str, Any] = {}
        self.path_of: dict[int, str] = {}
        self.original: dict[str, Parts] = {}
        self.code: dict[str, tuple[CodeType, ModuleType]] = {}
        self.iterators: dict[str, str] = {}  # they change, and nothing can tell how
        self._tuples: dict[int, Any] = {}
        self._library_size = 0
        self._walk(list(_library()))
        # A path that is too long is numbered instead, and a larger library must not move it.
        self._library_size = len(self.by_path) + len(self._tuples)
        self._walk(list(importer.modules.items()))
        while owners := self._hidden_owners():
            self._walk(owners)
        for name, code in importer.code.items():
            self._index_code(name, code, importer.modules[name])
        self.key_of_code = {id(code): key for key, (code, _) in self.code.items()}

    def changes(self) -> Iterator[tuple[str, Parts]]:
        """Yields the path and the content of each object that has changed since the import.

        For a class or module, only the attributes set, and as items those deleted.
        """
        for path, before in self.original.items():
            now = take_apart(self.by_path[path])
            assert now is not None
            changed = {
                name: value
                for name, value in now.attributes.items()
                if name not in before.attributes or not _same(value, before.attributes[name])
            }
            deleted = [name for name in before.attributes if name not in now.attributes]
            if now.kind in NAMESPACES and (changed or deleted):
                yield path, Parts(now.kind, deleted, dict(sorted(changed.items())))
            elif changed or deleted or not _same(tuple(now.items), tuple(before.items)):
                yield path, now

    def clear_caches(self) -> None:
        """Empties the IA's caches after a reload, since they hold what the old code gave."""
        for target in self.by_path.values():
            if type(target) is Cached:
                target.cache_clear()

    def _walk(self, roots: list[tuple[str, Any]]) -> None:
        pending = deque(roots)
        tuples = self._tuples
        while pending:
            path, target = pending.popleft()
            if type(target) in ATOMS or id(target) in self.path_of or id(target) in tuples:
                continue
            if len(path) > _MAX_PATH or path in self.by_path:
                path = f"#{len(self.by_path) + len(tuples) - self._library_size}"
            if isinstance(target, tuple):
                tuples[id(target)] = target
                parts: Parts | None = Parts("tuple", list(tuple.__iter__(target)), {})
            else:
                self.by_path[path] = target
                self.path_of[id(target)] = path
                if parts := take_apart(target):
                    self.original[path] = parts
            if parts:
                pending.extend((f"{path}.{name}", v) for name, v in parts.attributes.items())
                pending.extend(
                    (f"{path}[{index}]", item)
                    for index, item in enumerate(parts.items)
                    if type(item) not in ATOMS
                )
            elif isinstance(target, Iterator):
                self.iterators[path] = type(target).__name__
            pending.extend((f"{path}.{name}()", f) for name, f in _hidden_functions(target))

    def _hidden_owners(self) -> list[tuple[str, Any]]:
        """What only a bound method leads to, as after ``draw = Random(1).random``."""
        owners = (
            (f"{path}.__self__", method.__self__)
            for path, target in self.by_path.items()
            if type(target) in BOUND and type(method := unguarded(target)) in BOUND
        )
        return [(p, o) for p, o in owners if id(o) not in self.path_of and take_apart(o)]

    def _index_code(self, module_name: str, code: CodeType, module: ModuleType) -> None:
        for inner in code.co_consts:
            if isinstance(inner, CodeType):
                key = f"{module_name}:{inner.co_qualname}"
                while key in self.code:
                    key += "'"
                self.code[key] = inner, module
                self._index_code(module_name, inner, module)


def _hidden_functions(target: Any) -> Iterator[tuple[str, Any]]:
    """Functions that no ordinary attribute leads to. Their defaults and closures hold state too."""
    found: dict[str, Any] = {}
    if isinstance(target, staticmethod | classmethod):
        found = {"": target.__func__}
    elif type(target) is property:
        found = {"get": target.fget, "set": target.fset}
    elif isinstance(target, type):
        found = {name: f for name, f in vars(target).items() if name in names.SPECIAL_METHODS}
    for name, function in found.items():
        # What dataclasses generates has no source file, and differs between Python versions.
        written = type(function) is FunctionType and function.__code__.co_filename.endswith(".py")
        if (written and is_own(function)) or isinstance(function, Tool):
            yield name, function


def _library() -> Iterator[tuple[str, Any]]:
    yield "random", services.chance
    yield "cell", CellType
    yield "object.__setattr__", set_frozen
    yield from ((f"builtins.{name}", value) for name, value in namespace.PUBLIC.items())
    for module_name, module in MODULES.items():
        yield f"<{module_name}>", module
        for name, value in vars(module).items():
            if not name.startswith("_"):
                yield f"<{module_name}>.{name}", value
    yield from ((f"<tools>.{cls.__name__}", cls) for cls in (*TOOLS, *RECORDS))
    for member in (*Specie, *ServerType, *CombatOutcome):
        yield f"{type(member).__name__}.{member.name}", member


def _same(first: Any, second: Any) -> bool:
    """Equal as immutable values, or else the very same object."""
    if first is second:
        return True
    if type(first) is not type(second):
        return False
    if isinstance(first, tuple):
        first, second = list(tuple.__iter__(first)), list(tuple.__iter__(second))
        return len(first) == len(second) and all(map(_same, first, second))
    return type(first) in ATOMS and (first == second or (first != first and second != second))
