"""Running a command. Each one imports only what it needs."""

import importlib
import io
import locale
import os
import sys
from collections.abc import Sequence

from engine.errors import InputError
from engine.texts import Catalog, application_bundles, english
from workbench.cli.arguments import BAD_INPUT, command_line
from workbench.cli.terminal import say

INTERRUPTED = 130
_LANGUAGE_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")  # as gettext ranks them


def _system_language() -> str:
    asked = next(filter(None, map(os.environ.get, _LANGUAGE_VARIABLES)), "").partition(":")[0]
    try:
        return locale.normalize(asked or locale.getlocale()[0] or "en").split(".")[0]
    except ValueError:  # a locale name that Python cannot parse
        return "en"


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    options = command_line().parse_args(arguments)
    options.plugins += options.later_plugins
    options.language = _system_language()
    module, function = options.handler.split(".")
    catalog = english()
    try:
        catalog = Catalog(application_bundles(options.plugins), options.language)
        handler = getattr(importlib.import_module(f"workbench.cli.{module}"), function)
        status = int(handler(options, catalog))
        sys.stdout.flush()
        return status
    except InputError as error:
        say(f"neonoe: {catalog.render(error.message)}", sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # as under "| head"
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
