"""The IAs that a list offers, by identifier, with the names that it shows."""

import re
from collections.abc import Iterable

from engine.core.plugins.library import Library, Plugin
from engine.core.plugins.naming import ia_name, installed_name
from workbench.shell.ui.language import Text, render


def ia_names(library: Library, carried: Iterable[Plugin] = ()) -> dict[str, Text]:
    """Names the installed IAs, and those that only a world has."""
    names: dict[str, Text] = {plugin.name: ia_name(plugin.name, [plugin]) for plugin in carried}
    names |= {path.stem: installed_name(path, library) for path in reversed(library.files())}
    return dict(sorted(names.items()))


def with_ias_named(text: str) -> str:
    """Returns an IA's own text, with the shipped IAs that it mentions under their names."""
    return re.sub(r"\b\w+IA\b", lambda found: render(ia_name(found[0])), text)
