"""Finding IAs in plugin folders. Their files are read as text here, and never run."""

import hashlib
import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from itertools import chain
from pathlib import Path
from typing import Annotated

import msgspec

from engine.core.errors import InputError, unknown
from engine.core.files.disk import MEGABYTE, explaining_os_errors, files_in, folders_in, read_text
from engine.core.files.properties import overlay, read_bundles
from engine.core.folders import SHIPPED, user_folder
from engine.core.texts.catalog import APPLICATION, Bundles, texts_in
from engine.core.texts.message import Message, in_languages, message

MAX_FILES = 200
DATA_SUFFIX = ".toml"
SUFFIXES = (".py", DATA_SUFFIX)
MAX_MEGABYTES = 4
_IMPORT_LINE = re.compile(
    r"(?:^|[;:])[ \t]*+(?:from|import)[ \t](?:[^\n(\\]|\\\n|\([^()]*+\))*+", re.MULTILINE
)
_WORD = re.compile(r"\w+")


class Plugin(msgspec.Struct, frozen=True, dict=True, forbid_unknown_fields=True):
    """An IA with everything that it needs, so that it can travel in a file."""

    name: Annotated[str, msgspec.Meta(pattern=r"^[^\W\d]\w*\Z", max_length=100)]
    sources: Annotated[dict[str, str], msgspec.Meta(max_length=MAX_FILES)]  # by relative path
    texts: Bundles = {}

    @cached_property
    def reference(self) -> str:
        """Its ``name@fingerprint``, which names this very source and no other of that name."""
        content = msgspec.msgpack.encode(self, order="sorted")
        return f"{self.name}@{hashlib.sha256(content).hexdigest()[:12]}"

    @property
    def data_file(self) -> str:
        return f"ia_plugins/{self.name}{DATA_SUFFIX}"

    @property
    def is_data(self) -> bool:
        """Whether it is a rule sheet or a brain, which holds no code."""
        return self.data_file in self.sources

    def texts_in(self, language: str) -> dict[str, str]:
        return texts_in(self.texts, language)

    def description(self, language: str) -> str:
        return self.texts_in(language).get("DESCRIPTION", "")

    def translate(self, english: str, language: str) -> str:
        """Returns the translation of one of its English texts.

        A run always gets English from getMessage, so that it does not depend on the language.
        """
        key = self._keys_by_english.get(english)
        return english if key is None else texts_in(self._bundles, language)[key]

    def translations(self, english: str) -> dict[str, str]:
        """Returns one of its English texts by language, with English first."""
        key = self._keys_by_english.get(english)
        return {
            code: english if key is None else texts[key] for code, texts in self._bundles.items()
        }

    def in_languages(self, english: str) -> Message:
        return in_languages(self.translations(english))

    @cached_property
    def _bundles(self) -> Bundles:
        known = overlay([_shared_labels(), self.texts]) if self.is_data else self.texts
        return {code: texts_in(known, code) for code in ("en", *known)}

    @cached_property
    def _keys_by_english(self) -> dict[str, str]:
        return {text: key for key, text in self._bundles["en"].items()}


@cache
def _shared_labels() -> Bundles:
    """Returns the labels of the variables that a brain has without declaring them."""
    return {
        language: {key: text for key, text in texts.items() if key.startswith("data_variable.")}
        for language, texts in read_bundles(SHIPPED, APPLICATION).items()
    }


class Library:
    """The IAs of the given folders, of the user's own folder and of the product, in that order."""

    def __init__(self, folders: Iterable[Path] = ()) -> None:
        real = (Path(os.path.realpath(folder)) for folder in folders)
        self.added = [f.parent if f.name == "ia_plugins" else f for f in real]
        for folder in self.added:
            with explaining_os_errors("error.cannot_read", folder):
                if not folder.is_dir() or (
                    files_in(folder, ".py") and not (folder / "ia_plugins").is_dir()
                ):
                    raise InputError(message("error.not_a_plugin_folder"), "", str(folder))
        self.folders = list(dict.fromkeys([*self.added, user_folder(), SHIPPED]))

    @classmethod
    def shipped(cls) -> "Library":
        """The product's IAs alone, which none of the user's can hide."""
        library = cls()
        library.folders = [SHIPPED]
        return library

    def gives(self, plugin: Plugin) -> bool:
        """Whether that IA's name finds this very source here."""
        try:
            return self.find(plugin.name).reference == plugin.reference
        except InputError:
            return False

    def files(self) -> list[Path]:
        """The main file of each IA."""
        return [
            path
            for folder in self.folders
            for path in sorted(
                p for suffix in SUFFIXES for p in files_in(folder / "ia_plugins", suffix)
            )
            if path.stem.isidentifier() and not path.stem.startswith("_")
        ]

    def locate(self, name: str) -> Path:
        """Returns the main file of the IA of that name. Raises InputError if there is none."""
        files, name = self.files(), as_identifier(name)
        matching = [path for path in files if _name(path) == name] or [
            path for path in files if _name(path).lower() == name.lower()
        ]
        if not matching:
            raise InputError(unknown("error.unknown_ia", name, (path.stem for path in files)))
        return matching[0]

    def find(self, reference: str, embedded: Iterable[Plugin] = ()) -> Plugin:
        """Returns an IA.

        By name, or by ``name@fingerprint``. IAs that came with a file go first.
        """
        name, exact, _ = reference.strip().partition("@")
        for plugin in embedded:
            if plugin.reference == reference or (not exact and plugin.name.lower() == name.lower()):
                return plugin
        if not exact:
            return self.read(self.locate(name))
        for plugin in (self.read(path) for path in self.files() if _name(path) == name):
            if plugin.reference == reference:
                return plugin
        raise InputError(unknown("error.unknown_ia", reference, (p.stem for p in self.files())))

    def named_or_at(self, name: str) -> Plugin:
        """Reads an IA, given its name or the path of its file."""
        path = Path(name)
        return self.read(path.resolve() if path.suffix.lower() in SUFFIXES else self.locate(name))

    def read(self, main: Path) -> Plugin:
        """Reads the IA of that main file, with the files that it needs and their texts."""
        sources: dict[str, str] = {}
        bundles = []
        for relative, path, text in self.walk(main):
            sources[relative] = text
            if (
                len(sources) > MAX_FILES
                or sum(map(len, sources.values())) > MAX_MEGABYTES * MEGABYTE
            ):
                cause = message("error.ia_too_large", files=MAX_FILES, limit=MAX_MEGABYTES)
                raise InputError(cause, "", str(main))
            if path.parent.name == "ia_plugins":  # an IA inherits the texts of those it imports
                bundles.append(read_bundles(path.parent.parent, path.stem))
        return Plugin(_name(main), sources, overlay(reversed(bundles)))

    def walk(self, main: Path) -> Iterator[tuple[str, Path, str]]:
        """An IA's source files: the path that the sandbox sees, the real one, and the text.

        Matching words is enough to tell what a file needs, and keeps the parser away from it.
        """
        if main.suffix.lower() == DATA_SUFFIX:
            yield f"ia_plugins/{_name(main)}{DATA_SUFFIX}", main, read_text(main, MAX_MEGABYTES)
            return
        home = main.parent.parent
        pending = {f"ia_plugins/{_name(main)}.py": main}
        seen = set(pending)
        while pending:
            relative = next(iter(pending))
            path = pending.pop(relative)
            text = read_text(path, MAX_MEGABYTES)
            yield relative, path, text
            imported, words = _words(" ".join(_IMPORT_LINE.findall(text))), _words(text)
            for folder in dict.fromkeys([home, *self.folders]):
                named = [p for p in files_in(folder / "ia_config_ui", ".py") if _name(p) in words]
                named += (p for p in files_in(folder / "ia_plugins", ".py") if _name(p) in imported)
                for package in folders_in(folder / "ia_plugins"):
                    if _name(package) in imported:
                        named += _modules_of(package)
                for found in named:
                    name = as_identifier(found.relative_to(folder).with_suffix(".py").as_posix())
                    if name not in seen:
                        seen.add(name)
                        pending[name] = found


def as_identifier(text: str) -> str:
    """Spells a name as Python reads it: a file's may hold its accents as separate characters."""
    return unicodedata.normalize("NFKC", text)


def _modules_of(package: Path) -> list[Path]:
    """Links to folders are not followed, since one may lead back to its parent."""
    inner = (folder for folder in folders_in(package) if not folder.is_symlink())
    return sorted([*files_in(package, ".py"), *chain.from_iterable(map(_modules_of, inner))])


def _name(path: Path) -> str:
    return as_identifier(path.stem)


def _words(text: str) -> set[str]:
    return set(_WORD.findall(as_identifier(text)))
