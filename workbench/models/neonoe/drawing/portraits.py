"""The picture of a body that evolves, from its traits."""

from collections.abc import Mapping, Sequence
from math import log2

from PySide6.QtGui import QPixmap

from engine.neonoe.views.clade_colours import CLADE_COLOURS
from workbench.shell.art.animals import MARKS
from workbench.shell.art.beasts import Beast, Build
from workbench.shell.art.colours import PLAIN_SHADE
from workbench.shell.art.library import figure_pixmap

Traits = Mapping[str, float]

_EYES_AT_MOST, _LEGS_AT_MOST = 8, 5  # the vision and the movement past which a figure stays alike
_SLIGHTEST, _BULKIEST = 0.25, 6.0  # likewise for size
_LEAST_SCALE = 0.35
# A clade's colour also decides its mark, so that two of like hues still differ.
_MARKINGS = {colour: rank % (len(MARKS) - 1) + 1 for rank, colour in enumerate(CLADE_COLOURS)}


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
        fan=_share(traits.get("display", 0), 0, 1),
    )
    shade = _share(traits.get("shade", PLAIN_SHADE), 0, 1)
    return Beast(build, colour, shade, marking=_MARKINGS.get(colour, 0))


def scale_of(traits: Traits, largest: float) -> float:
    """Returns the part of a picture that a body takes, where the size ``largest`` fills it."""
    size = traits.get("size", 1)
    # Size is a mass, and a body's length grows as its cube root.
    return max(_LEAST_SCALE, (size / largest) ** (1 / 3)) if 0 < size < largest else 1


def portrait(
    traits: Traits, colour: str, pixels: int, largest: float = 0, ratio: float = 1
) -> QPixmap:
    """Returns a square picture, ``pixels`` wide at this device pixel ratio.

    The figure fills it, unless ``largest`` gives the size that would: portraits that are given the
    same are to one scale, and stand on one line.
    """
    return figure_pixmap(beast_of(traits, colour), pixels, ratio, scale_of(traits, largest))


def portraits(bodies: Sequence[tuple[Traits, str]], pixels: int, ratio: float = 1) -> list[QPixmap]:
    """Returns a portrait of each set of traits in its colour, all to one scale."""
    largest = max((traits.get("size", 1) for traits, _ in bodies), default=0)
    return [portrait(traits, colour, pixels, largest, ratio) for traits, colour in bodies]
