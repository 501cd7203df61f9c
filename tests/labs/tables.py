"""Measures the teachers' expected results again, and writes them: python -m tests.labs.tables

With the names of labs, it does only theirs. A table has a row for each of the lab's claims.
"""

import re
import sys

import numpy as np

from engine.core.files.properties import read_bundles
from engine.core.folders import SHIPPED
from engine.core.texts.catalog import APPLICATION, Catalog
from engine.labs.folders import shipped_labs
from tests.labs.support import SEEDS, checked

# Between the ends of a range, after a count, and before the decimals.
WORDS = {"en": ("to", "of", "."), "fr": ("à", "sur", ","), "de": ("bis", "von", ",")}
ROWS = re.compile(r"(?m)(?<=---\|\n)(^\|.*\n)*")


def cells_of(check, language):
    """Yields, for each claim, its step, its words, the figures found and how often it held."""
    to, of, point = WORDS[language]

    def written(number):
        return np.format_float_positional(number, trim="-").replace(".", point)

    catalog = Catalog(read_bundles(SHIPPED, APPLICATION), language, written)
    for tally in check.tallies:
        ends = (round(end) if end >= 100 else float(f"{end:.3g}") for end in tally.extremes)
        yield (
            str(tally.number),
            catalog.render(check.in_words(tally)),
            f" {to} ".join(dict.fromkeys(map(written, ends))),
            f"{tally.held} {of} {tally.of}",
        )


def page_of(check, language):
    rows = "".join(f"| {' | '.join(cells)} |\n" for cells in cells_of(check, language))
    return ROWS.sub(lambda _: rows, check.lab.teacher[language], count=1)


def write_pages(check):
    for language in WORDS:
        path = shipped_labs()[check.lab.name] / f"teacher.{language}.md"
        path.write_text(page_of(check, language), "utf-8", newline="\n")


if __name__ == "__main__":
    for name in sys.argv[1:] or shipped_labs():
        write_pages(checked(name, SEEDS))
