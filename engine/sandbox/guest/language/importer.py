"""Imports, from the curated library and from the sources that the host sent."""

import ast
import sys
from collections.abc import Iterator, Sequence
from types import CodeType, ModuleType
from typing import Any

from engine.core.texts.message import excerpt, message
from engine.sandbox.guest.language import namespace
from engine.sandbox.guest.language.library import MODULES
from engine.sandbox.guest.language.names import MODULE_PREFIX, RefusedError, is_plain
from engine.sandbox.guest.language.policy import Import, compile_module

_ROOT, _DIALOGS = "ia_plugins", "ia_config_ui"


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
                raise _failed(error, statement.lineno, file) from None
        return module

    def refusals(self, main: str) -> Iterator[RefusedError]:
        """Yields each import that is refused in a module, in the dialogs and in all that they
        import. It runs none of them."""
        dialogs = (file for file in self.sources if file.startswith(f"{_DIALOGS}/"))
        reached = [main, *(file.removesuffix(".py").replace("/", ".") for file in dialogs)]
        for name in reached:  # which grows
            file, package = self._file_and_package(name)
            needed = [package]
            for statement in _imports_in(self.sources.get(file, "")):
                for target, members, level in _targets(statement):
                    resolved = self._resolve(target, {"__package__": package}, level)
                    if resolved is None:
                        yield _not_importable(target, statement.lineno, file)
                    elif resolved in MODULES:
                        for member in members:
                            if member != "*" and not hasattr(MODULES[resolved], member):
                                yield _failed(_not_offered(target, member), statement.lineno, file)
                    else:
                        needed += [resolved, *(f"{resolved}.{member}" for member in members)]
            reached += [n for n in dict.fromkeys(needed) if n not in reached and self._exists(n)]

    def _file_and_package(self, name: str) -> tuple[str, str]:
        path = name.replace(".", "/")
        if f"{path}.py" in self.sources:
            return f"{path}.py", name.rpartition(".")[0]
        return f"{path}/__init__.py", name

    def _load(self, name: str) -> ModuleType:
        if name in self.modules:
            return self.modules[name]
        package, _, leaf = name.rpartition(".")
        parent = self._load(package) if package else None
        if name in self.modules:  # the package imported it
            return self.modules[name]
        module = self.modules[name] = ModuleType(MODULE_PREFIX + name)
        sys.modules[module.__name__] = module  # where dataclasses looks for it
        file, module.__package__ = self._file_and_package(name)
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
                    raise _not_offered(name, member)
                self._load(f"{resolved}.{member}")
        return module


def _check_exports(module: ModuleType) -> None:
    # "import *" binds whatever __all__ lists, with no policy in the way.
    exports = vars(module).get("__all__", ())
    if type(exports) not in (list, tuple) or not all(map(is_plain, exports)):
        raise ImportError("__all__ must be a list of ordinary names")


def _imports_in(source: str) -> list[Import]:
    """Returns them in the order of their lines, or none if the source cannot be parsed."""
    try:
        found = [node for node in ast.walk(ast.parse(source)) if isinstance(node, Import)]
    except (SyntaxError, RecursionError, MemoryError, ValueError):
        return []
    return sorted(found, key=lambda statement: statement.lineno)


def _targets(statement: Import) -> list[tuple[str, list[str], int]]:
    listed = [alias.name for alias in statement.names]
    if isinstance(statement, ast.ImportFrom):
        return [(statement.module or "", listed, statement.level)]
    return [(name, [], 0) for name in listed]


def _not_offered(module: str, member: str) -> ImportError:
    return ImportError(f"{module} offers no {member} to IAs")


def _failed(error: ImportError, line: int, file: str) -> RefusedError:
    return RefusedError(message("fault.raised", error="ImportError", reason=str(error)), line, file)


def _not_importable(name: str, line: int | None = None, file: str = "") -> RefusedError:
    allowed = ", ".join(module for module in MODULES if module not in ("engine", "__future__"))
    return RefusedError(message("policy.import", name=excerpt(name), allowed=allowed), line, file)
