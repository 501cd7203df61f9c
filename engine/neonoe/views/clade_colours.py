"""The colour of each clade, in the window and in pictures."""

from collections import Counter
from collections.abc import Mapping
from colorsys import hsv_to_rgb, rgb_to_hsv
from functools import lru_cache

from engine.neonoe.records.clades import Tree

# Each is far from those that come just before and after it, and none is the green of grass.
_HUES = (
    "#2f7de1", "#f5821f", "#e0389b", "#f5d312", "#12c4d6", "#dc2a2a",
    "#8a4fe8", "#b5e02a", "#9c6238", "#ff9ec4", "#17b583",
)  # fmt: skip
_TURNS = (0, 2, -2, 4, -4, 6, -6)  # of hue, in degrees, each time that the hues run out


def _turned(colour: str, degrees: int) -> str:
    hue, saturation, value = rgb_to_hsv(*bytes.fromhex(colour[1:]))
    return "#" + bytes(map(round, hsv_to_rgb((hue + degrees / 360) % 1, saturation, value))).hex()


CLADE_COLOURS = tuple(_turned(hue, turn) for turn in _TURNS for hue in _HUES)


def clade_colour(number: int) -> str:
    """Returns the colour of a clade whose hue no older one has. They count from 1."""
    return CLADE_COLOURS[(number - 1) % len(CLADE_COLOURS)]


def clade_colours(tree: Tree) -> Mapping[int, str]:
    """Returns each clade's colour by its number. Those that live together differ in hue, for as
    long as there are hues. Only older clades decide it, so a rewind changes none."""
    return _colours_of(tuple((clade.number, clade.founded, clade.ended) for clade in tree.clades))


@lru_cache(maxsize=8)
def _colours_of(lives: tuple[tuple[int, int, int | None], ...]) -> dict[int, str]:
    colours, count = {}, len(_HUES)
    wearers: list[tuple[int, int | None]] = []  # the hue and the end of each that is alive
    for number, founded, ended in lives:
        wearers = [(hue, end) for hue, end in wearers if end is None or end >= founded]
        worn = Counter(hue for hue, _ in wearers)
        turn, own = divmod((number - 1) % len(CLADE_COLOURS), count)
        hue = min(((own + step) % count for step in range(count)), key=worn.__getitem__)
        wearers.append((hue, ended))
        colours[number] = CLADE_COLOURS[turn * count + hue]
    return colours
