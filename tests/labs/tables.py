"""Measures the teachers' expected results again, and writes them: python -m tests.labs.tables

With the names of labs, it does only theirs. Each lab's test file has ``results(seed)``, which gives
the last cells of each row of its table.
"""

import sys
from importlib import import_module
from typing import NamedTuple

from engine.labs.folders import shipped_labs
from tests.labs.deeds import PUPILS
from tests.labs.support import SEEDS

TABLE_SEEDS = [PUPILS, *SEEDS[:-1]]
# Between the ends of a range, after a count, and before the decimals.
WORDS = {"en": ("to", "of", "."), "fr": ("à", "sur", ","), "de": ("bis", "von", ",")}


class Figure(NamedTuple):
    """Its cell gives the range over the seeds."""

    value: float
    decimals: int = 0


class Tally(NamedTuple):
    """Its cell gives the sum over the seeds."""

    hits: int
    tries: int = 1


def results_of(name, seed):
    return import_module(f"tests.labs.test_{name.replace('-', '_')}").results(seed)


def row_numbers(lines):
    return [number for number, line in enumerate(lines) if line.startswith("|")][2:]


def cells_of(line):
    return [cell.strip() for cell in line.split("|")[1:-1]]


def _cell(results, language):
    to, of, point = WORDS[language]
    if isinstance(results[0], Tally):
        return f"{sum(int(each.hits) for each in results)} {of} {sum(e.tries for e in results)}"
    ends = (f"{end.value:.{end.decimals}f}" for end in (min(results), max(results)))
    return f" {to} ".join(dict.fromkeys(ends)).replace(".", point)


def with_measured_table(name, page, language):
    lines, by_seed = page.split("\n"), [results_of(name, seed) for seed in TABLE_SEEDS]
    for number, *rows in zip(row_numbers(lines), *by_seed, strict=True):
        measured = [_cell(results, language) for results in zip(*rows, strict=True)]
        lines[number] = f"| {' | '.join(cells_of(lines[number])[: -len(measured)] + measured)} |"
    return "\n".join(lines)


def main():
    for name in sys.argv[1:] or shipped_labs():
        for language in WORDS:
            path = shipped_labs()[name] / f"teacher.{language}.md"
            page = with_measured_table(name, path.read_text("utf-8"), language)
            path.write_text(page, "utf-8", newline="\n")


if __name__ == "__main__":
    import_module("tests.labs.tables").main()  # whose classes the labs' tests use
