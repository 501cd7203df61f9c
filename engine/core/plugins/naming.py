"""The names that people read for IAs. Files and commands keep to the identifiers."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from engine.core.errors import InputError
from engine.core.plugins.library import Library, Plugin
from engine.core.texts.catalog import english
from engine.core.texts.message import Message, in_languages, message


def ia_name(label: str, plugins: Iterable[Plugin] = ()) -> Message | str:
    """Returns the name of the IA with that label, such as ``BasicIA`` or ``BasicIA (2)``.

    One of ``plugins`` may give its own, as the text ``Name.<identifier>``. That key holds the
    identifier because an IA inherits the texts of those that it imports. The shipped IAs' names are
    the application's texts, so that they also hold for the copies inside saves.
    """
    identifier, _, qualifier = label.partition(" ")
    name = _own_name(identifier, plugins) or _shipped_name(identifier)
    if name is None:
        return label
    if qualifier:
        name = message("ia.qualified", name=name, qualifier=qualifier)
    return message("ia.name", identifier=label, name=name)


def installed_name(main: Path, library: Library) -> Message | str:
    """Returns the name of the IA in that file, even if the file cannot be read."""
    with suppress(InputError):
        return ia_name(main.stem, [library.read(main)])
    return ia_name(main.stem)


def _own_name(identifier: str, plugins: Iterable[Plugin]) -> Message | None:
    key = f"Name.{identifier}"
    for plugin in plugins:
        if names := {code: texts[key] for code, texts in plugin.texts.items() if texts.get(key)}:
            return in_languages(names)
    return None


def _shipped_name(identifier: str) -> Message | None:
    key = f"ia.shipped.{identifier}"
    return message(key) if key in english().texts else None
