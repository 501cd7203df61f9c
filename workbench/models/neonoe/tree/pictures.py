"""The portraits of clades, kept from one refresh to the next."""

from collections.abc import Mapping
from functools import lru_cache

from PySide6.QtGui import QPixmap

from engine.neonoe.records.clades import MAX_CLADES
from workbench.models.neonoe.drawing.portraits import portrait

_STEP = 0.02  # of a trait: a finer change does not show


@lru_cache(maxsize=2 * MAX_CLADES)
def _drawn(
    traits: tuple[tuple[str, float], ...], colour: str, pixels: int, largest: float, ratio: float
) -> QPixmap:
    return portrait(dict(traits), colour, pixels, largest, ratio)


def _coarse(value: float) -> float:
    return round(value / _STEP) * _STEP


def coarse_traits(traits: Mapping[str, float]) -> tuple[tuple[str, float], ...]:
    """Returns traits in a form that stays the same for as long as their portrait would."""
    return tuple((name, _coarse(value)) for name, value in traits.items())


def clade_portrait(
    traits: Mapping[str, float], colour: str, pixels: int, ratio: float, largest: float = 0
) -> QPixmap:
    """Returns a picture of these traits. ``largest`` is the size that fills the picture."""
    return _drawn(coarse_traits(traits), colour, pixels, _coarse(largest), ratio)
