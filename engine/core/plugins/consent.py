"""The gate that Python IAs pass before they run. A window guards it for good, and
a command or a Python call for as long as it lasts.

Whatever starts an IA's process calls ``admit``. So does whatever opens a file, with all the code
in it: that makes one question, and covers what an event or a sweep's worker would start later.
"""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

import msgspec

from engine.core.errors import InputError
from engine.core.folders import user_folder
from engine.core.plugins.library import Library, Plugin
from engine.core.texts.message import excerpt

Guard = Callable[[Iterable[Plugin]], None]
_guard: Guard | None = None
_guard_of_call = ContextVar[Guard | None]("guard", default=None)
# The hash of each IA's file that an earlier release shipped, and that its saves therefore hold.
_RELEASED = Path(__file__).with_name("released_code.txt")


class DeclinedError(InputError):
    """The user would rather not run somebody else's code."""


def set_guard(guard: Guard) -> None:
    """Guards the gate for every thread, for as long as the process lasts."""
    global _guard
    _guard = guard


@contextmanager
def guarded_by(guard: Guard) -> Iterator[None]:
    """Guards the gate for this thread alone."""
    token = _guard_of_call.set(guard)
    try:
        yield
    finally:
        _guard_of_call.reset(token)


def admit(plugins: Iterable[Plugin]) -> None:
    """Asks the guard whether these IAs may run.

    May wait for the user's answer, and raise DeclinedError.
    """
    if guard := _guard_of_call.get() or _guard:
        guard(plugins)


def names_of(plugins: Iterable[Plugin]) -> str:
    """Lists these IAs' names, short enough for a message."""
    return excerpt(", ".join(dict.fromkeys(plugin.name for plugin in plugins)), 200)


def plugins_in(holder: object) -> Iterator[Plugin]:
    """Yields every IA inside scenarios or commands, however deep."""
    if isinstance(holder, Plugin):
        yield holder
    elif isinstance(holder, msgspec.Struct):
        yield from plugins_in(msgspec.structs.astuple(holder))
    elif isinstance(holder, dict | list | tuple):
        for part in holder.values() if isinstance(holder, dict) else holder:
            if not isinstance(part, int | float | str):
                yield from plugins_in(part)


class Trust:
    """The source files that need no question, by hash: those that were agreed to, and those that
    were ever seen in the library, so that one's own saves open after an IA has been edited."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._file = user_folder() / "trusted-code.txt"
        self._known = {line.split()[0] for line in _RELEASED.read_text("ascii").splitlines()}

    def strangers(self, plugins: Iterable[Plugin]) -> list[Plugin]:
        """Returns those of these IAs that have code which the user has not agreed to."""
        if unknown := self._unknown(plugins):
            with suppress(OSError):  # another window may have added to it
                self._known.update(self._file.read_text("ascii", "replace").split())
            self.accept(self._installed())
        return self._unknown(unknown)

    def accept(self, plugins: Iterable[Plugin]) -> None:
        """Writes down that these IAs are trusted.

        If it cannot be written down, it holds for as long as this object.
        """
        if new := {each for plugin in plugins for each in _hashes(plugin)} - self._known:
            self._known.update(new)
            with suppress(OSError):
                self._file.parent.mkdir(parents=True, exist_ok=True)
                with self._file.open("a", encoding="ascii") as file:
                    file.write("".join(f"{each}\n" for each in sorted(new)))

    def _unknown(self, plugins: Iterable[Plugin]) -> list[Plugin]:
        return [plugin for plugin in plugins if not _hashes(plugin) <= self._known]

    def _installed(self) -> Iterator[Plugin]:
        for path in self._library.files():
            with suppress(InputError):
                yield self._library.read(path)


def _hashes(plugin: Plugin) -> set[str]:
    """Whole ones: a reference's twelve digits could be matched on purpose."""
    sources = () if plugin.is_data else plugin.sources.values()
    return {hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest() for text in sources}
