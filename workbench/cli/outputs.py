"""The files that a command writes once its run is over."""

import sys
from collections.abc import Callable, Container
from pathlib import Path

from engine.core.errors import InputError
from engine.core.files.disk import replacing
from engine.core.texts.catalog import Catalog
from engine.core.texts.message import message
from workbench.cli.arguments import BAD_INPUT
from workbench.cli.terminal import say


def check_writable(path: Path, taken: Container[Path] = ()) -> None:
    """Raises InputError if the file cannot be written, or is one of those that are ``taken``."""
    with replacing(path, rehearsal=True):
        if path.resolve() in taken or path.is_dir():
            raise InputError(message("error.would_overwrite"), "", str(path))


class Outputs:
    """Writes a command's files, so that one that fails costs none of the others."""

    def __init__(self) -> None:
        self._errors: list[InputError] = []

    def attempt(self, write: Callable[[], object]) -> None:
        try:
            write()
        except InputError as error:
            self._errors.append(error)

    def status(self, catalog: Catalog) -> int:
        """Says what failed, and returns the command's exit status."""
        for error in self._errors:
            say(f"neonoe: {catalog.render(error.message)}", sys.stderr)
        return BAD_INPUT if self._errors else 0
