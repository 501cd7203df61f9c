"""The colour of each clade, in the window and in pictures."""

from colorsys import hsv_to_rgb, rgb_to_hsv

# Each is far from those that come just before and after it, and none is the green of grass.
_HUES = (
    "#2f7de1", "#f5821f", "#e0389b", "#f5d312", "#12c4d6", "#dc2a2a",
    "#8a4fe8", "#b5e02a", "#9c6238", "#ff9ec4", "#17b583",
)  # fmt: skip
_TURNS = (0, 12, -12, 6, -6, 17, -17)  # of hue, in degrees, each time that the hues run out
NO_CLADE_COLOUR = "#9aa0a8"


def _turned(colour: str, degrees: int) -> str:
    hue, saturation, value = rgb_to_hsv(*bytes.fromhex(colour[1:]))
    return "#" + bytes(map(round, hsv_to_rgb((hue + degrees / 360) % 1, saturation, value))).hex()


CLADE_COLOURS = tuple(_turned(hue, turn) for turn in _TURNS for hue in _HUES)


def clade_colour(number: int) -> str:
    """Returns a clade's colour as ``#rrggbb``. Clades count from 1, and 0 is none."""
    return CLADE_COLOURS[(number - 1) % len(CLADE_COLOURS)] if number > 0 else NO_CLADE_COLOUR
