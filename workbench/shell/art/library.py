"""The picture and the main colour of any animal or plant, by name."""

from PySide6.QtGui import QIcon, QImage, QPainter, QPixmap

from workbench.shell.art import animals, flora
from workbench.shell.art.anatomy import GROUND
from workbench.shell.art.animals import Animal
from workbench.shell.art.beasts import Beast, Build
from workbench.shell.art.colours import COATS, LEAVES, NATURAL
from workbench.shell.art.cues import Cue
from workbench.shell.art.flora import PlantPortrait
from workbench.shell.art.sketch import SHEET
from workbench.shell.ui.images import untinted_icon

ANY_PLANT = "plants"
CORPSE = "corpse"
BEAST = "beast"  # an animal of no known kind
ANIMALS = tuple(kind for kind in animals.KINDS if kind != "mino")  # which is of another model
PLANTS = tuple(kind for kind in flora.KINDS if kind != ANY_PLANT)
NAMES = (*ANIMALS, *PLANTS, ANY_PLANT, CORPSE)
_BONE, _BEAST_BLUE = "#b8ab90", "#2f7de1"


def natural_colour(name: str) -> str:
    """Returns the main natural colour as ``#rrggbb``. An unknown name raises ``KeyError``."""
    if name == CORPSE:
        return _BONE
    return LEAVES[name] if name in LEAVES else COATS[name]["coat"]


def portrait(name: str, colour: str = NATURAL) -> Animal | Beast | PlantPortrait | Cue:
    """Returns the figure for a diagram or a list. An unknown name raises ``KeyError``."""
    if name == CORPSE:
        return Cue("bones")  # as on the map
    if name == BEAST:
        return Beast(Build(), colour or _BEAST_BLUE)
    if name in flora.KINDS:
        return PlantPortrait(name, colour)
    if name in animals.KINDS:
        return Animal(name, colour)
    raise KeyError(name)


def pixmap(name: str, size: int, ratio: float = 1, colour: str = NATURAL) -> QPixmap:
    """Returns the portrait, ``size`` logical pixels wide at this device pixel ratio."""
    return figure_pixmap(portrait(name, colour), size, ratio)


def figure_pixmap(
    figure: Animal | Beast | PlantPortrait | Cue, size: int, ratio: float = 1, scale: float = 1
) -> QPixmap:
    """Returns a figure's picture. At a ``scale`` below 1 its feet stay where they were."""
    side = max(1, round(size * ratio))
    image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(side / 2, side * (0.5 + (GROUND / SHEET - 0.5) * (1 - scale)))
        painter.scale(side * scale, side * scale)
        figure.draw(painter, round(side * scale))
    image.setDevicePixelRatio(ratio)
    return QPixmap.fromImage(image)


def icon(name: str, size: int, ratio: float = 1, colour: str = NATURAL) -> QIcon:
    """Returns ``pixmap`` as an icon that keeps its colours in a selected row."""
    return untinted_icon(pixmap(name, size, ratio, colour))
