"""The picture of a body that evolves, from its traits, and the colour of each clade."""

from collections.abc import Mapping, Sequence
from math import log2

from PySide6.QtGui import QColor, QPixmap

from workbench.shell.art.animals import MARKS
from workbench.shell.art.beasts import Beast, Build
from workbench.shell.art.library import figure_pixmap
from workbench.shell.ui.colours import NEUTRAL

Traits = Mapping[str, float]

# Each is far from those that come just before and after it, and none is the green of grass.
_HUES = (
    "#2f7de1", "#f5821f", "#e0389b", "#f5d312", "#12c4d6", "#dc2a2a",
    "#8a4fe8", "#b5e02a", "#9c6238", "#ff9ec4", "#17b583",
)  # fmt: skip
_TURNS = (0, 12, -12, 6, -6, 17, -17)  # of hue, in degrees, each time that the hues run out
_EYES_AT_MOST, _LEGS_AT_MOST = 8, 5  # the vision and the movement past which a figure stays alike
_SLIGHTEST, _BULKIEST = 0.25, 6.0  # likewise for size
_LEAST_SCALE = 0.35


def _turned(colour: str, degrees: int) -> str:
    tone = QColor(colour)
    return QColor.fromHsv((tone.hue() + degrees) % 360, tone.saturation(), tone.value()).name()


CLADE_COLOURS = tuple(_turned(hue, turn) for turn in _TURNS for hue in _HUES)
# A clade's colour also decides its mark, so that two of like hues still differ.
_MARKINGS = {colour: rank % (len(MARKS) - 1) + 1 for rank, colour in enumerate(CLADE_COLOURS)}


def clade_colour(number: int) -> str:
    """Returns a clade's colour as ``#rrggbb``. Clades count from 1, and 0 is none."""
    return CLADE_COLOURS[(number - 1) % len(CLADE_COLOURS)] if number > 0 else NEUTRAL


def _share(value: float, low: float, high: float) -> float:
    return round(min(1.0, max(0.0, (value - low) / (high - low))), 2)


def beast_of(traits: Traits, colour: str) -> Beast:
    """Returns the figure of these traits, at no particular size. Any trait may be missing."""
    build = Build(
        bulk=_share(
            log2(max(traits.get("size", 1), _SLIGHTEST)), log2(_SLIGHTEST), log2(_BULKIEST)
        ),
        jaws=_share(traits.get("diet", 0), 0, 1),
        shell=_share(traits.get("armour", 0), 0, 1),
        legs=_share(traits.get("movement", 2), 1, _LEGS_AT_MOST),
        eyes=_share(traits.get("vision", 3), 1, _EYES_AT_MOST),
    )
    shade = _share(traits.get("shade", 0.5), 0, 1)
    return Beast(build, colour, shade, marking=_MARKINGS.get(colour, 0))


def portrait(
    traits: Traits, colour: str, pixels: int, largest: float = 0, ratio: float = 1
) -> QPixmap:
    """Returns a square picture, ``pixels`` wide at this device pixel ratio.

    The figure fills it, unless ``largest`` gives the size that would: portraits that are given the
    same are to one scale, and stand on one line.
    """
    size = traits.get("size", 1)
    # Size is a mass, and a body's length grows as its cube root.
    scale = max(_LEAST_SCALE, (size / largest) ** (1 / 3)) if 0 < size < largest else 1
    return figure_pixmap(beast_of(traits, colour), pixels, ratio, scale)


def portraits(bodies: Sequence[tuple[Traits, str]], pixels: int, ratio: float = 1) -> list[QPixmap]:
    """Returns a portrait of each set of traits in its colour, all to one scale."""
    largest = max((traits.get("size", 1) for traits, _ in bodies), default=0)
    return [portrait(traits, colour, pixels, largest, ratio) for traits, colour in bodies]
