"""The portraits of clades, kept from one refresh to the next."""

from functools import lru_cache
from typing import ClassVar

from PySide6.QtGui import QPixmap

from engine.neonoe.records.clades import MAX_CLADES, Clade, Tree
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.views.clade_colours import clade_colours
from workbench.models.neonoe.drawing.cast import Cast
from workbench.models.neonoe.drawing.portraits import Traits
from workbench.shell.art.animals import Animal
from workbench.shell.art.beasts import Beast
from workbench.shell.art.library import figure_pixmap

_STEP = 0.02  # of a trait or of a scale: a finer change does not show


@lru_cache(maxsize=2 * MAX_CLADES)
def _drawn(figure: Animal | Beast, pixels: int, ratio: float, scale: float) -> QPixmap:
    return figure_pixmap(figure, pixels, ratio, scale)


def _coarse(value: float) -> float:
    return round(value / _STEP) * _STEP


def clade_portrait(figure: Animal | Beast, pixels: int, ratio: float, scale: float = 1) -> QPixmap:
    """Returns a square picture, of which the figure takes the part ``scale``."""
    return _drawn(figure, pixels, ratio, _coarse(scale))


class CladeFigures:
    """The figures of a tree's clades, each in its colour."""

    _last_cast: ClassVar[Cast | None] = None  # it is slow to work out, and settings seldom change

    def __init__(self, settings: Scenario, tree: Tree) -> None:
        cast = CladeFigures._last_cast
        if not (cast and cast.settings is settings):
            cast = CladeFigures._last_cast = Cast(settings, cast)
        self._cast, self._colours = cast, clade_colours(tree)

    def of(self, clade: Clade, traits: Traits | None = None) -> Animal | Beast:
        """Returns a clade as it is, or as it was when it had these traits."""
        coarse = {name: _coarse(value) for name, value in (traits or clade.traits).items()}
        return self._cast.clade_figure(clade.species, coarse, self._colours[clade.number])
