"""What stands on a cell, in shades of its ground and without outline: quieter than an animal."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from PySide6.QtGui import QColor, QPainter

from workbench.shell.art.sketch import (
    Layer,
    Parts,
    blob,
    cloud,
    dots,
    fine,
    line,
    mix,
    moved,
    oval,
    paint,
    polygon,
)

STAGES = 4
VARIANTS = 4
SHADOW = "#1c102018"
# Where small things stand, for each variant: uneven, so that a field shows no grid.
SPOTS = (
    ((34, 58), (72, 86), (73, 40), (24, 90)),
    ((66, 66), (27, 42), (32, 88), (76, 34)),
    ((48, 84), (72, 46), (25, 52), (78, 90)),
    ((54, 46), (26, 78), (70, 88), (22, 36)),
)


class Plant(NamedTuple):
    texture: str
    colour: str
    stage: int
    variant: int

    def draw(self, painter: QPainter, pixels: int) -> None:
        layer = _layer(self.texture, self.stage, self.variant % VARIANTS)
        paint(painter, pixels, [layer], _tones(self.colour))


def _placed(parts: Parts, spot: tuple[float, float], scale: float = 1) -> Parts:
    """For parts drawn with their foot at the origin."""
    return moved(parts, *spot, scale=scale, about=(0, 0))


def _tuft(tone: str) -> Parts:
    return [
        blob(tone, "-6,0! -9,-9 -16,-17! -6,-12 0,0!"),
        blob(tone, "0,0! 6,-13 16,-19! 10,-10 6,0!"),
        blob(tone, "-4,0! -4,-14 1,-28! 3,-14 4,0!"),
    ]


def _sprouts(stage: int, spots: Sequence[tuple[float, float]]) -> Parts:
    size = 0.4 + stage * 0.1
    return [part for spot in spots[:stage] for part in _placed(_tuft("green"), spot, size)]


def _grass(stage: int, variant: int) -> Parts:
    spots = SPOTS[variant]
    if stage == 0:
        stubble = [line("dry", 3, 2, f"{x},0 {x * 1.4},-5") for x in (-5, 0, 5)]
        return [part for spot in spots[:2] for part in _placed(stubble, spot)]
    parts = [
        part
        for rank, spot in enumerate(spots[: stage + (stage < 3 or variant > 0)])
        for part in _placed(_tuft("blade" if rank % 2 else "leaf"), spot, 0.3 + stage * 0.24)
    ]
    if stage == 3 and variant == 0:
        flower = [
            line("leaf", 2.5, 2, "0,0 1,-14"),
            cloud("petal", 1, -16, 4, 4, 5),
            oval("#f0c24b", 1, -16, 2.2),
        ]
        parts += _placed(flower, spots[3])
    return parts


def _trees(stage: int, variant: int) -> Parts:
    parts = [
        oval(SHADOW, 53, 87, 14 + stage * 5, 6),
        blob("bark", "42,88! 46,76 46,52! 54,52! 54,76 58,88!"),
        line("bark", 6, 3, "49,66 38,54 33,42"),
        line("bark", 6, 3, "51,62 62,51 66,39"),
        line("bark", 6, 3, "50,56 49,32"),
    ]
    if stage < 2:
        size = 4.5 + stage * 7
        for x, y in (33, 42), (66, 39), (49, 29):
            parts += [
                cloud("leaf", x, y, size, size * 0.85, 7),
                oval("crown", x - size * 0.2, y - size * 0.25, size * 0.7, size * 0.55),
            ]
    else:
        across, down = (30, 26) if variant % 2 else (33, 23)
        crown = [
            cloud("leaf", 50, 40, across, down, 9 + variant % 2),
            cloud("crown", 46, 35, across * 0.76, down * 0.7, 8),
            *fine(cloud("light", 38, 27, 8, 5, 6)),
        ]
        parts += moved(crown, scale=0.82 if stage == 2 else 1.04)
    if stage == 3:
        berries = (
            "33,44 54,27 66,46 49,52",
            "36,48 62,33 56,53",
            "30,38 50,43 68,37",
            "42,50 60,26",
        )
        parts += dots("berry", 3, berries[variant])
    right, scale = ((-4, 1), (6, 0.92), (2, 1), (-7, 0.86))[variant]
    return moved(parts, right, (1, -3, 3, -6)[variant], scale=scale, about=(50, 88))


def _reeds(stage: int, variant: int) -> Parts:
    height = 10 + stage * 13
    clump = [oval("light", 0, 0, 15, 3.5)]
    for lean, share in ((-13, 0.65), (12, 0.75), (-2, 1)):
        top = -height * share
        clump.append(line("leaf", 4, 1.5, f"{lean / 3},0 {lean / 2},{top / 2} {lean},{top}"))
    if stage > 1:
        clump.append(line("bark", 6, 5.5, f"-1.5,{11 - height} -2,{1 - height}"))
    first, second = (
        ((32, 66), (68, 88)),
        ((68, 62), (34, 90)),
        ((42, 86), (74, 58)),
        ((58, 76), (24, 56)),
    )[variant]
    return [*_placed(clump, first), *_placed(clump, second, 0.8)]


def _rock(stage: int, variant: int) -> Parts:
    boulder = [
        oval(SHADOW, 4, 0, 27, 6),
        blob("dark", "-24,0! -22,-16 -10,-29 9,-28 21,-16 24,0! 0,3"),
        blob("light", "-24,0! -22,-16 -10,-29 9,-28! 5,-15! -8,-9! -12,2!"),
    ]
    peak = [
        oval(SHADOW, 3, 0, 39, 6),
        polygon("dark", "-36,0 -20,-28 -14,-31 -3,-58 12,-33 19,-40 37,0 0,3"),
        polygon("light", "-36,0 -20,-28 -14,-31 -3,-58 0,-34 -7,-21 -2,-11 -8,2"),
        polygon("light", "12,-33 19,-40 18,-24"),
    ]
    stones = (
        _placed(peak, (50, 80)),
        [*_placed(boulder, (40, 58)), *_placed(boulder, (72, 84), 0.55)],
        [*_placed(peak, (60, 62), 0.8), *_placed(boulder, (28, 86), 0.6)],
        [*_placed(boulder, (28, 40), 0.45), *_placed(boulder, (58, 80), 0.9)],
    )[variant]
    feet = (
        ((24, 86), (78, 88), (52, 94)),
        ((22, 66), (52, 90), (80, 50)),
        ((48, 90), (80, 72), (18, 52)),
        ((32, 86), (76, 40), (82, 90)),
    )[variant]
    return [*stones, *_sprouts(stage, feet)]


def _sand(stage: int, variant: int) -> Parts:
    ripple = [blob("dune", "-20,0! -8,-7 6,-5 20,-6! 7,-1 -7,-3")]
    pebbles = [oval("dune", 0, -3, 5, 3.5), oval("dune", 9, 0, 3, 2.2)]
    cactus = [
        oval(SHADOW, 2, 0, 11, 3),
        line("green", 8, 8, "0,-3 0,-28"),
        line("green", 5, 5, "0,-11 -8,-13 -10,-21"),
        line("green", 5, 5, "0,-15 8,-17 10,-25"),
    ]
    first, second, *free = SPOTS[variant]
    sight = cactus if variant == 3 and stage else pebbles if variant == 1 else ripple
    return [*_placed(ripple, second), *_placed(sight, first), *_sprouts(stage, free)]


def _water(stage: int, variant: int) -> Parts:
    wave = [blob("light", "-19,-6! -10,-4 -1,-10! 8,-4 19,-7! 9,0 -1,-4! -10,0")]
    pad = [blob("pad", "0,-5! 9,-8! 0,-11 -10,-6 -4,0 6,0 10,-4!")]
    first, second, *free = SPOTS[variant]
    parts = [*_placed(wave, first), *_placed(wave, second, 0.7)[: variant % 2]]
    for spot in free[:stage]:
        parts += _placed(pad, spot, 0.7 + stage * 0.25)
    return parts


DRAWINGS: dict[str, Callable[[int, int], Parts]] = {
    "grass": _grass,
    "trees": _trees,
    "reeds": _reeds,
    "rock": _rock,
    "sand": _sand,
    "water": _water,
}
TEXTURES = tuple(DRAWINGS)


@cache
def _layer(texture: str, stage: int, variant: int) -> Layer:
    return Layer((), DRAWINGS[texture](stage, variant))


@lru_cache(64)
def _tones(colour: str) -> dict[str, QColor]:
    return {
        "leaf": mix(QColor(colour).darker(128), "#23733a", 0.28),
        "blade": mix(QColor(colour).darker(112), "#3f8f3a", 0.24),
        "crown": mix(colour, "#b5e07c", 0.36),
        "light": mix(colour, "#fffdf0", 0.26),
        "dark": mix(colour, "#1d1a2b", 0.24),
        "dune": mix(colour, "#8a6030", 0.2),
        "dry": mix(colour, "#8a6f3a", 0.4),
        "bark": mix(colour, "#7a4f30", 0.75),
        "green": mix(colour, "#63a555", 0.7),
        "pad": mix(colour, "#8fd07a", 0.7),
        "berry": mix(colour, "#f06a5a", 0.85),
        "petal": mix(colour, "white", 0.85),
    }
