"""``neonoe ia``: listing, creating, converting and checking IAs."""

import json
import sys
from argparse import Namespace
from pathlib import Path

from engine.core.errors import InputError
from engine.core.files.properties import language_code
from engine.core.folders import user_folder
from engine.core.plugins.library import Library
from engine.core.texts.catalog import Catalog
from engine.core.texts.message import message
from workbench.cli.arguments import BAD_INPUT
from workbench.cli.terminal import say


def list_ias(options: Namespace, catalog: Catalog) -> int:
    library, listed = Library(options.plugins), []
    language = language_code(options.lang or options.language)
    for path in library.files():
        try:
            description = library.read(path).description(language)
        except InputError as error:  # one unreadable IA does not hide the others
            say(f"neonoe: {catalog.render(error.message)}", sys.stderr)
        else:
            listed.append({"name": path.stem, "description": description, "file": str(path)})
    if options.json:
        print(json.dumps(listed))
        return 0
    names = [entry["name"] for entry in listed]
    for entry in listed:
        origin = f" ({entry['file']})" if names.count(entry["name"]) > 1 else ""
        say(f"{entry['name']:{max(map(len, names))}}  {entry['description']}{origin}".rstrip())
    return 0


def _own_folder(options: Namespace) -> Path:
    folder: Path = options.plugins[0] if options.plugins else user_folder()
    return folder.parent if folder.name == "ia_plugins" else folder


def new_ia(options: Namespace, catalog: Catalog) -> int:
    from engine.authoring.scaffold import create_ia  # numba takes a while to import

    for path in create_ia(options.name, _own_folder(options), options.kind):
        say(str(path))
    return 0


def convert(options: Namespace, catalog: Catalog) -> int:
    from engine.authoring.scaffold import convert_ia

    sheet = Library(options.plugins).named_or_at(options.name)
    language = language_code(options.language)
    for path in convert_ia(sheet, options.new, _own_folder(options), language):
        say(str(path))
    return 0


def check_ia(options: Namespace, catalog: Catalog) -> int:
    from engine.authoring.trial import try_ia  # numba takes a while to import

    findings = try_ia(Library(options.plugins).named_or_at(options.name))
    for finding in findings:
        line = catalog.render(message(f"check.{finding.level}", text=finding.in_full))
        say(line, sys.stderr if finding.level == "problem" else None)
    return BAD_INPUT if any(finding.level == "problem" for finding in findings) else 0
