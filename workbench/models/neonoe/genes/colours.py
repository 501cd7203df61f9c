"""The colours that stand for alleles and genotypes in charts and legends."""

from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtGui import QColor

from engine.neonoe.scenario.genes import Gene, Pair
from engine.neonoe.scenario.genome import effects_of
from workbench.shell.ui.colours import nth_colour

_READABLE = 0.1, 0.45  # luminances with a contrast of 2 or more on both themes' charts
_LEAST_GAP = 70  # between two curves' colours, summed over red, green and blue


def luminance(colour: QColor) -> float:
    red, green, blue = (part**2.2 for part in (colour.redF(), colour.greenF(), colour.blueF()))
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


@lru_cache(maxsize=256)
def readable(coat: str) -> str:
    """Returns a coat's colour, lightened or darkened just enough to show on white and on black."""
    colour = QColor(coat)
    hue = colour.hslHue()
    saturation = colour.hslSaturation()
    lightness = colour.lightness()
    while not _READABLE[0] <= (seen := luminance(colour)) <= _READABLE[1]:
        lightness += 2 if seen < _READABLE[0] else -2
        colour = QColor.fromHsl(hue, saturation, lightness)
    return colour.name()


def _apart(one: str, two: str) -> bool:
    parts = zip(bytes.fromhex(one[1:]), bytes.fromhex(two[1:]), strict=True)
    return sum(abs(a - b) for a, b in parts) >= _LEAST_GAP


@lru_cache(maxsize=64)
def distinct_colours(coats: tuple[str | None, ...]) -> Sequence[str]:
    """Returns a colour for each coat: itself, unless it is None or an earlier one looks the
    same."""
    kept: dict[int, str] = {}
    for number, coat in enumerate(coats):
        if coat and all(_apart(readable(coat), other) for other in kept.values()):
            kept[number] = readable(coat)
    palette = dict.fromkeys(readable(nth_colour(number)) for number in range(32))
    spare = [c for c in palette if all(_apart(c, other) for other in kept.values())] or [*palette]
    others = [number for number in range(len(coats)) if number not in kept]
    kept |= {number: spare[rank % len(spare)] for rank, number in enumerate(others)}
    return [kept[number] for number in range(len(coats))]


def genotype_colours(gene: Gene) -> dict[Pair, str]:
    """Returns a different colour for each genotype. An allele has that of its homozygote."""
    pairs = sorted(gene.pairs, key=lambda pair: pair[0] != pair[1])
    colours = distinct_colours(tuple(effects_of(gene, pair).colour for pair in pairs))
    return dict(sorted(zip(pairs, colours, strict=True)))
