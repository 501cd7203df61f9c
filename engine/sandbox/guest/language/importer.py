"""Imports, from the curated library and from the sources that the host sent."""

import ast
import sys
from collections.abc import Sequence
from types import CodeType, ModuleType
from typing import Any

from engine.core.texts.message import excerpt, message
from engine.sandbox.guest.language import namespace
from engine.sandbox.guest.language.library import MODULES
from engine.sandbox.guest.language.names import MODULE_PREFIX, RefusedError, is_plain
from engine.sandbox.guest.language.policy import Import, compile_module

_ROOT = "ia_plugins"


class Importer:
    """Loads an IA's modules from their sources, and serves their ``import`` statements."""

    def __init__(self, sources: dict[str, str]) -> None:
        self.sources = sources
        self.modules: dict[str, ModuleType] = {}
        self.code: dict[str, CodeType] = {}
        self._late: list[tuple[Import, dict[str, Any], str]] = []
        self._builtins = {**namespace.PUBLIC, **namespace.INTERNAL, "__import__": self._import}

    def load(self, name: str) -> ModuleType:
        """One of the IA's modules, by its dotted path from the plugin folder."""
        module = self._load(name)
        # Imports inside functions happen now too, so that every run has the same modules. They
        # come last, since their purpose is often to break a cycle.
        while self._late:
            statement, scope, file = self._late.pop(0)
            try:
                for target, members, level in _targets(statement):
                    self._import(target, scope, None, members, level)
            except ImportError as error:
                cause = message("fault.raised", error="ImportError", reason=str(error))
                raise RefusedError(cause, statement.lineno, file) from None
        return module

    def _load(self, name: str) -> ModuleType:
        if name in self.modules:
            return self.modules[name]
        package, _, leaf = name.rpartition(".")
        parent = self._load(package) if package else None
        if name in self.modules:  # the package imported it
            return self.modules[name]
        module = self.modules[name] = ModuleType(MODULE_PREFIX + name)
        sys.modules[module.__name__] = module  # where dataclasses looks for it
        path = name.replace(".", "/")
        file = f"{path}.py" if f"{path}.py" in self.sources else f"{path}/__init__.py"
        module.__package__ = package if file == f"{path}.py" else name
        vars(module)["__builtins__"] = self._builtins
        if file in self.sources:
            try:
                self._execute(module, name, file)
            except BaseException:
                del self.modules[name]
                raise
        if parent is not None:
            setattr(parent, leaf, module)
        return module

    def _execute(self, module: ModuleType, name: str, file: str) -> None:
        self.code[name], statements = compile_module(self.sources[file], file)
        imports = [(s, target) for s in statements for target in _targets(s)]
        for statement, (target, _, level) in imports:
            if self._resolve(target, vars(module), level) is None:
                raise _not_importable(target, statement.lineno, file)
        exec(self.code[name], vars(module))
        self._late += ((statement, vars(module), file) for statement in statements)

    def _exists(self, name: str) -> bool:
        path = name.replace(".", "/")
        return any(file == f"{path}.py" or file.startswith(f"{path}/") for file in self.sources)

    def _resolve(self, name: str, scope: dict[str, Any], level: int) -> str | None:
        if level:
            package = scope["__package__"].rsplit(".", level - 1)[0]
            candidates = [f"{package}.{name}" if name else package]
        elif name in MODULES:
            return name
        else:
            candidates = [f"{_ROOT}.{name}", name]
        return next(filter(self._exists, candidates), None)

    def _import(
        self, name: str, scope: Any, local: object, members: Sequence[str] | None, level: int
    ) -> ModuleType | None:
        # Python's C code imports its helpers through the running frame's builtins, with an empty
        # list, which no statement passes. It then takes them from sys.modules: the IA gets nothing.
        if local is scope and members == [] and name in sys.modules:
            return None
        resolved = self._resolve(name, scope, level)
        if resolved is None:
            raise _not_importable(name)
        module = MODULES.get(resolved) or self._load(resolved)
        if not members:
            top = resolved.rsplit(".", name.count("."))[0]
            return MODULES.get(top) or self.modules[top]
        for member in members:
            if member == "*":
                _check_exports(module)
            elif not hasattr(module, member):
                if resolved in MODULES or not self._exists(f"{resolved}.{member}"):
                    raise ImportError(f"{name} offers no {member} to IAs")
                self._load(f"{resolved}.{member}")
        return module


def _check_exports(module: ModuleType) -> None:
    # "import *" binds whatever __all__ lists, with no policy in the way.
    exports = vars(module).get("__all__", ())
    if type(exports) not in (list, tuple) or not all(map(is_plain, exports)):
        raise ImportError("__all__ must be a list of ordinary names")


def _targets(statement: Import) -> list[tuple[str, list[str], int]]:
    listed = [alias.name for alias in statement.names]
    if isinstance(statement, ast.ImportFrom):
        return [(statement.module or "", listed, statement.level)]
    return [(name, [], 0) for name in listed]


def _not_importable(name: str, line: int | None = None, file: str = "") -> RefusedError:
    allowed = ", ".join(module for module in MODULES if module not in ("engine", "__future__"))
    return RefusedError(message("policy.import", name=excerpt(name), allowed=allowed), line, file)
