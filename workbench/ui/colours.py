from collections.abc import Collection

from PySide6.QtGui import QColor

# Okabe and Ito's set, which people with any common colour blindness can tell apart.
PALETTE = ("#0072b2", "#d55e00", "#cc79a7", "#e69f00", "#56b4e9", "#009e73", "#f0e442", "#777777")
NEUTRAL = "#9aa0a8"


def nth_colour(number: int) -> str:
    lap, index = divmod(number, len(PALETTE))
    return QColor(PALETTE[index]).darker((100, 170, 70, 250)[lap % 4]).name()


def unused_colour(taken: Collection[str]) -> str:
    colours = map(nth_colour, range(len(taken) + 1))
    return next((colour for colour in colours if colour not in taken), PALETTE[0])
