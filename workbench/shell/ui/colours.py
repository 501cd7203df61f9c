"""The palettes of charts and creatures."""

from collections.abc import Collection

import numpy as np
from PySide6.QtGui import QColor

from engine.core.jit.kernels import Array

# Okabe and Ito's set, which people with any common colour blindness can tell apart.
PALETTE = ("#0072b2", "#d55e00", "#cc79a7", "#e69f00", "#56b4e9", "#009e73", "#f0e442", "#777777")
# Viridis, from low to high.
RAMP = ("#440154", "#46327e", "#365c8d", "#277f8e", "#1fa187", "#4ac16d", "#a0da39", "#fde725")
# From low to high, with no green: it stands on grass.
WARM_RAMP = ("#1b0c8a", "#5c01a6", "#9511a1", "#c5407e", "#e66c5c", "#f99a3e", "#fdc827", "#fff6b0")
NEUTRAL = "#9aa0a8"


def nth_colour(number: int) -> str:
    """Returns a colour of the palette, in another shade each time that it runs out."""
    lap, index = divmod(number, len(PALETTE))
    return QColor(PALETTE[index]).darker((100, 170, 70, 250)[lap % 4]).name()


def is_light(colour: QColor) -> bool:
    """Tells whether black reads better than white on it."""
    return 0.3 * colour.redF() + 0.59 * colour.greenF() + 0.11 * colour.blueF() > 0.47


def unused_colour(taken: Collection[str]) -> str:
    colours = map(nth_colour, range(len(taken) + 1))
    return next((colour for colour in colours if colour not in taken), PALETTE[0])


def bounds_of(values: Array) -> tuple[float, float]:
    """Returns the lowest and the highest of the finite values."""
    known = values[np.isfinite(values)]
    return (float(known.min()), float(known.max())) if known.size else (0, 0)


def ranks_on_ramp(values: Array, bounds: tuple[float, float] | None = None) -> Array:
    """Returns each value's index in a ramp, or one past its end for NaN."""
    low, high = bounds or bounds_of(values)
    ranks = np.rint(((values - low) / (high - low or 1)).clip(0, 1) * (len(RAMP) - 1))
    return np.array(np.nan_to_num(ranks, nan=len(RAMP)), int)
