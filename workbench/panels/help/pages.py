"""The manual's files. A translation, in docs/LANGUAGE/, has the sections of its English page."""

import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

from engine.core.folders import SHIPPED

FOLDER = SHIPPED / "docs"
_LATIN = [*map(chr, range(0x20, 0x180)), "’"]


class Place(NamedTuple):
    """A place in the manual, the same in every language."""

    page: str
    section: int = 0
    share: float = 0  # of the section, which lies above the place


def file_of(page: str, language: str) -> Path:
    """Returns a page's file. As with texts, fr_CA falls back to fr, then to English."""
    files = (FOLDER / code / f"{page}.md" for code in (language, language.split("_")[0]))
    return next(filter(Path.is_file, files), FOLDER / f"{page}.md")


def anchors_in(file: Path) -> list[str]:
    """Returns a page's anchors as GitHub names them, so that one link serves there and here."""
    prose = re.sub(r"(?ms)^```.*?^```", "", file.read_text("utf-8"))
    headings = re.findall(r"(?m)^#+ (.*)", prose)
    return [re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings]


def destination(link: str, source: Path) -> Place:
    """Returns the place that a link in ``source`` leads to."""
    path, _, anchor = link.partition("#")
    file = source.parent / path if path else source
    return Place(file.stem, anchors_in(file).index(anchor) if anchor else 0)


def _bare(letter: str) -> str:
    return unicodedata.normalize("NFKD", letter.replace("’", "'"))[0].lower()


def loosely(wanted: str) -> str:
    """Returns a pattern that overlooks accents, and the kind of apostrophe or space."""
    alike = ([typed, *(c for c in _LATIN if _bare(c) == _bare(typed))] for typed in wanted)
    return "".join(f"[{re.escape(''.join(letters))}]" for letters in alike)
