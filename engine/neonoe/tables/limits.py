"""The sizes that the tables are laid out for, and the unit in which they hold rates."""

from typing import Final

FRACTION: Final = 1_000_000  # rates are counted in millionths
CHARTED_VARIABLES: Final = 16
MAX_SPECIES: Final = 48
MAX_PLANTS: Final = 32  # added ones
MAX_TERRAINS: Final = 64  # a set of them fits one 64-bit word
MAX_FIELDS: Final = 8
MAX_REACH: Final = 50
MAX_GENES: Final = 16
MAX_ALLELES: Final = 8
MAX_MARKERS: Final = 128
MAX_SUITORS: Final = 64  # whose markers one creature tries on one cell, in one tick


def millionths(rate: float) -> int:
    """Returns a rate as the tables hold it. One that is above 0 stays so."""
    return max(round(rate * FRACTION), int(rate > 0))
