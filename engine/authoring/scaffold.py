"""A new IA's files, from templates."""

import keyword
import re
import sys
from pathlib import Path
from string import Template

from engine import skeleton
from engine.core.catalog import APPLICATION
from engine.core.errors import InputError
from engine.core.files import explaining_os_errors
from engine.core.folders import SHIPPED
from engine.core.library import as_identifier
from engine.core.message import excerpt, message
from engine.core.texts import read_bundles

_TEMPLATES = Path(__file__).parent / "templates"
_TEXT_PREFIX = "template."  # the application's texts that become the new IA's


def create_ia(name: str, folder: Path) -> list[Path]:
    """Returns the files, the IA's own first. Nothing is ever overwritten."""
    name = as_identifier(name)
    reserved = (
        keyword.iskeyword(name)
        or name in sys.stdlib_module_names
        or name in skeleton.__all__
        or name.lower() == APPLICATION.lower()
    )
    if reserved or not name.isidentifier() or not re.fullmatch(r"[^\W\d_]\w{0,59}", name):
        raise InputError(message("error.ia_name", name=excerpt(name)))
    contents = {
        folder / "ia_plugins" / f"{name}.py": (_TEMPLATES / "plugin.txt").read_text("utf-8"),
        folder / "ia_config_ui" / f"{name}Config.py": (_TEMPLATES / "dialog.txt").read_text(
            "utf-8"
        ),
    }
    for language, texts in read_bundles(SHIPPED, APPLICATION).items():
        contents[folder / "i18n" / f"{name}_{language}.properties"] = "".join(
            f"{key.removeprefix(_TEXT_PREFIX)} = {text}\n"
            for key, text in texts.items()
            if key.startswith(_TEXT_PREFIX)
        )
    for path in contents:
        if any(other.name.lower() == path.name.lower() for other in path.parent.glob("*")):
            raise InputError(message("error.exists"), "", str(path))
    for path, content in contents.items():
        with explaining_os_errors("error.cannot_write", path):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(Template(content).substitute(name=name), "utf-8")
    return list(contents)
