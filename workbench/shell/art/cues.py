"""Small emblems for what just happened, and the objects that lie on the ground."""

from typing import NamedTuple

from PySide6.QtGui import QColor, QPainter

from workbench.shell.art.sketch import (
    Layer,
    Parts,
    blob,
    dots,
    fine,
    line,
    moved,
    oval,
    paint,
    polygon,
    star,
)

INK = "#241d29"


def _bone(tone: str, degrees: float) -> Parts:
    parts = [line(tone, 10, 10, "22,50 78,50"), *dots(tone, 7, "19,44 19,56 81,44 81,56")]
    return moved(parts, degrees=degrees)


_SHIELD = "50,9! 66,17 84,19! 81,55 68,78 50,92! 32,78 19,55 16,19! 34,17"
_SHADOW = Layer((), [oval("#26000000", 50, 88, 30, 6)])

DRAWINGS = {
    "leaf": [
        Layer(
            [
                line("#3d8f35", 7, 7, "13,87 30,68"),
                blob("#74d04c", "25,74! 20,46 42,21 88,12! 81,54 56,78"),
            ],
            [line("#2f7a2c", 6, 2, "24,75 46,50 70,30")],
        )
    ],
    "meat": [
        Layer([line("#fff6e2", 13, 13, "46,54 23,77"), *dots("#fff6e2", 8.5, "16,73 27,84")]),
        Layer(
            [blob("#d9533c", "34,54 39,28 60,11 83,18 89,41 72,61 46,66")],
            [line("#f7a083", 5, 8, "49,35 56,26 66,23")],
        ),
    ],
    "win": [
        Layer(
            [star("#f0472e", 50, 50, 45, 26, 9)],
            [star("#ffd83d", 50, 50, 29, 16, 9), oval("white", 50, 50, 8)],
        )
    ],
    "draw": [
        Layer(
            [blob("#f2f6fa", _SHIELD)],
            [
                *moved([blob("#3f8fe0", _SHIELD)], scale=0.76),
                *moved([blob("#2a69b8", "50,9! 66,17 84,19! 81,55 68,78 50,92!")], scale=0.76),
            ],
        )
    ],
    "loss": [
        Layer([line("#ff9d2e", 21, 21, "23,23 77,77"), line("#ff9d2e", 21, 21, "23,77 77,23")])
    ],
    "birth": [
        Layer(
            [blob("#ff6f9c", "50,29! 63,15 82,17 90,37 77,63 50,88! 23,63 10,37 18,17 37,15")],
            [line("#ffd6e4", 5, 8, "21,39 23,29 31,25")],
        )
    ],
    "death": [
        Layer(
            [blob("#f4f4ff", "19,87! 19,48 28,20 50,10 72,20 81,48 81,87! 66,78! 50,90! 34,78!")],
            [
                line(INK, 5, 5, "31,43 37,48 43,43"),
                line(INK, 5, 5, "57,43 63,48 69,43"),
                *fine(oval("#ffc4cf", 30, 58, 5, 3.5), oval("#ffc4cf", 70, 58, 5, 3.5)),
            ],
        )
    ],
    "ill": [
        Layer(
            [
                part
                for degrees in (10, 70, 130)
                for part in moved(
                    [line("#b068e0", 8, 8, "16,50 84,50"), *dots("#b068e0", 8, "14,50 86,50")],
                    degrees=degrees,
                )
            ]
            + [oval("#b068e0", 50, 50, 27)],
            [
                *dots("white", 7, "40,44 60,44"),
                *dots(INK, 3.5, "41,45 59,45"),
                *fine(line(INK, 3.5, 3.5, "41,64 50,59 59,64")),
            ],
        )
    ],
    "jump": [
        Layer(
            [line("#7fe6f5", 8, 13, "50,52 58,47 60,60 45,68 31,54 38,33 62,26 81,45 78,72 56,87")]
        )
    ],
    "bones": [
        Layer(moved(_bone("#e4dcc8", -24), down=14, scale=0.85)),
        Layer(moved(_bone("#f6f0e0", 22), down=14, scale=0.85)),
    ],
    "fruit": [
        _SHADOW,
        Layer([line("#7a4f30", 5, 5, "50,38 47,21"), blob("#74d04c", "51,28! 59,16 74,15! 66,27")]),
        Layer(
            [blob("#e8463c", "50,38! 66,33 79,47 76,71 62,86 50,84 38,86 24,71 21,47 34,33")],
            [line("#ffb3a3", 4, 7, "30,57 31,49 37,44")],
        ),
    ],
    "rich_fruit": [
        _SHADOW,
        Layer([polygon("#58b847", "40,38 27,17 42,22 50,7 58,22 73,17 60,38")]),
        Layer(
            [oval("#ffc928", 50, 61, 29, 28)],
            [star("#fffbe0", 50, 61, 21, 9.5, 5)],
        ),
        Layer((), [star("white", 86, 34, 11, 3.5, 4), star("white", 13, 42, 8, 2.8, 4)]),
    ],
}
KINDS = tuple(DRAWINGS)


class Cue(NamedTuple):
    kind: str

    def draw(self, painter: QPainter, pixels: int) -> None:
        outline = QColor("#8c8270" if self.kind == "bones" else INK)
        paint(painter, pixels, DRAWINGS[self.kind], {"outline": outline})
