"""A new IA's files: from templates, from a sheet, or from a world that carries it."""

import keyword
import re
import sys
from pathlib import Path
from string import Template
from typing import Literal

import javaproperties

from engine import skeleton
from engine.authoring.conversion import as_python
from engine.core.errors import InputError
from engine.core.files.disk import explaining_os_errors, is_reserved
from engine.core.files.properties import read_bundles
from engine.core.folders import SHIPPED
from engine.core.plugins.library import SUFFIXES, Library, Plugin, as_identifier
from engine.core.texts.catalog import APPLICATION
from engine.core.texts.message import excerpt, message
from engine.neonoe.minds.data.definitions import Rule, Sheet, as_text

_SOURCE_PATH = re.compile(r"(ia_plugins|ia_config_ui)(/\w+)+\.(py|toml)")
_LANGUAGE = re.compile(r"[a-z]{2,3}(_[A-Z]{2})?")
_TEMPLATES = Path(__file__).parent / "templates"
_TEXT_PREFIX = "template."  # the application's texts that become the new IA's


Kind = Literal["rules", "brain", "python"]
# It ignores danger, so that the first rule that one adds makes a difference. Each of its rules
# gets played: a red "never" would read as the pupil's own mistake.
FIRST_SHEET = Sheet(
    kind="rules",
    rules=[
        Rule(when=[("refused", "=", 1)], do="wander"),
        Rule(when=[("ready", "=", 1)], do="seek_mate"),
        Rule(when=[("chance", "<", 20)], do="wander"),
        Rule(do="seek_food"),
        Rule(do="eat"),
    ],
)


def create_ia(name: str, folder: Path, kind: Kind = "python") -> list[Path]:
    """Returns the files, the IA's own first. Nothing is ever overwritten."""
    name = _checked(name)
    bundles = read_bundles(SHIPPED, APPLICATION)
    if kind == "python":
        files = {
            f"ia_plugins/{name}.py": (_TEMPLATES / "plugin.txt").read_text("utf-8"),
            f"ia_config_ui/{name}Config.py": (_TEMPLATES / "dialog.txt").read_text("utf-8"),
        }
        for language, texts in bundles.items():
            files[f"i18n/{name}_{language}.properties"] = "".join(
                f"{key.removeprefix(_TEXT_PREFIX)} = {text}\n"
                for key, text in texts.items()
                if key.startswith(_TEXT_PREFIX)
            )
        files = {path: Template(text).substitute(name=name) for path, text in files.items()}
    else:
        shipped = (SHIPPED / "ia_plugins" / "BrainIA.toml").read_text("utf-8")
        files = {f"ia_plugins/{name}.toml": as_text(FIRST_SHEET) if kind == "rules" else shipped}
        for language, texts in bundles.items():
            lines = [f"DESCRIPTION = {texts[f'new_ia.{kind}.description']}"]
            files[f"i18n/{name}_{language}.properties"] = "\n".join(lines) + "\n"
    return _written(name, folder, files)


def convert_ia(sheet: Plugin, name: str, folder: Path, language: str = "en") -> list[Path]:
    """As ``create_ia``, with a Python IA that decides as the sheet does."""
    return _written(name := _checked(name), folder, as_python(sheet, name, language))


def install_ia(plugin: Plugin, library: Library, folder: Path) -> Path:
    """Write the files of an IA that came inside a world, and return its main one. A file that the
    library has already is not written, so that no other IA changes."""
    name, files = _checked(plugin.name), {}
    main = plugin.data_file if plugin.is_data else f"ia_plugins/{name}.py"
    for relative in dict.fromkeys([main, *plugin.sources]):
        # Whoever wrote the world chose these paths.
        is_safe = _SOURCE_PATH.fullmatch(relative) and not any(
            map(is_reserved, relative.split("/"))
        )
        if not (is_safe and relative in plugin.sources):
            raise InputError(message("error.ia_name", name=excerpt(relative)))
        if not any((each / relative).exists() for each in library.folders):
            files[relative] = plugin.sources[relative]
    for code in filter(_LANGUAGE.fullmatch, plugin.texts):
        lines = javaproperties.dumps(plugin.texts[code], timestamp=False, ensure_ascii=False)
        files[f"i18n/{name}_{code}.properties"] = lines
    _written(name, folder, files)
    return folder / main


def _checked(typed: str) -> str:
    """Words are joined: "hidden hare" gives hiddenHare."""
    first, *others = re.split(r"[\s'’-]+", as_identifier(typed).strip())
    name = first + "".join(word[:1].upper() + word[1:] for word in others)
    if is_reserved(name):
        raise InputError(message("error.reserved_name", name=name))
    reserved = (
        keyword.iskeyword(name)
        or name in sys.stdlib_module_names
        or name in skeleton.__all__
        or name.lower() == APPLICATION.lower()
    )
    if reserved or not name.isidentifier() or not re.fullmatch(r"[^\W\d_]\w{0,59}", name):
        raise InputError(message("error.ia_name", name=excerpt(typed)))
    return name


def _written(name: str, folder: Path, files: dict[str, str]) -> list[Path]:
    for path in (folder / each for each in (*files, *(f"ia_plugins/{name}{s}" for s in SUFFIXES))):
        if any(other.name.lower() == path.name.lower() for other in path.parent.glob("*")):
            raise InputError(message("error.exists"), "", str(path))
    for relative, content in files.items():
        with explaining_os_errors("error.cannot_write", path := folder / relative):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(content, "utf-8")
    return [folder / relative for relative in files]
