"""Running a command. Each one imports only what it needs."""

import atexit
import gc
import importlib
import io
import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from engine.core.errors import InputError
from engine.core.files.properties import application_bundles, system_language
from engine.core.plugins.library import Library
from engine.core.texts.catalog import Catalog, english
from engine.core.texts.message import Message, excerpt, message
from engine.sandbox.strangers import refusing_strangers
from workbench.cli.arguments import BAD_INPUT, command_line
from workbench.cli.interruption import INTERRUPTED
from workbench.cli.terminal import say


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs the command, and returns its exit status."""
    # Collecting numba's objects, as they come and on the way out, would take most of a second.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    _prepare_streams()
    catalog = english()
    try:
        try:
            options = command_line().parse_args(arguments)
            options.plugins += options.later_plugins
            options.language = system_language()
            catalog = Catalog(application_bundles(), options.language)
            if options.plugins:
                catalog = Catalog(application_bundles(options.plugins), options.language)
            module, function = options.handler.split(".")
            handler = getattr(importlib.import_module(f"workbench.cli.{module}"), function)
            with _guard(options):
                return int(handler(options, catalog))
        finally:
            sys.stdout.flush()
    except InputError as error:
        return _refuse(error.message, catalog)
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # as under "| head"
        return 0
    except OSError as error:  # with no file name, it is about the command's own output
        place = excerpt(error.filename, 200) if error.filename else message("cli.output")
        reason = error.strerror or str(error)
        return _refuse(message("error.at", place=place, cause=reason), catalog)
    finally:
        _drop_unwritable_output()


def _guard(options: Namespace) -> AbstractContextManager[None]:
    if options.guarded:
        return refusing_strangers(Library(options.plugins), options.trust)
    return nullcontext()


def _prepare_streams() -> None:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # closed, or under pythonw
            setattr(sys, name, Path(os.devnull).open("w"))  # noqa: SIM115
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            # Windows would write files and pipes in its old code page.
            encoding = "utf-8" if sys.platform == "win32" else None
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def _refuse(text: Message, catalog: Catalog) -> int:
    say(f"neonoe: {catalog.render(text)}", sys.stderr)
    return BAD_INPUT


def _drop_unwritable_output() -> None:
    """Discards what cannot be flushed, or Python would try again at exit and print that error."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
