"""An animal, in its natural colours or in its owner's colour and mark."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

from PySide6.QtGui import QColor, QPainter

from workbench.shell.art import (
    birds,
    carnivores,
    crawlers,
    fliers,
    herbivores,
    mammals,
    microbes,
    omnivores,
    swimmers,
)
from workbench.shell.art.anatomy import GAITS, Anatomy, dressed, posed
from workbench.shell.art.colours import COATS, NATURAL, PLAIN_SHADE
from workbench.shell.art.ornaments import DRAB, NO_DISPLAY, adorned
from workbench.shell.art.sketch import (
    Layer,
    Parts,
    brightness,
    dots,
    line,
    mix,
    oval,
    paint,
    polygon,
)

ANATOMIES = {
    "gazelle": herbivores.GAZELLE,
    "zebra": herbivores.ZEBRA,
    "rabbit": herbivores.RABBIT,
    "sheep": herbivores.SHEEP,
    "lion": carnivores.LION,
    "wolf": carnivores.WOLF,
    "leopard": carnivores.LEOPARD,
    "crocodile": carnivores.CROCODILE,
    "baboon": omnivores.BABOON,
    "boar": omnivores.BOAR,
    "bear": omnivores.BEAR,
    "raccoon": omnivores.RACCOON,
    "mino": herbivores.MINO,
}
FLIERS = {"moth": fliers.moth, "bird": fliers.bird}
# These are functions, so that an animal costs nothing until it is drawn.
_MAMMALS: dict[str, Callable[[], Anatomy]] = {
    "giraffe": mammals.giraffe,
    "elephant": mammals.elephant,
    "hyena": mammals.hyena,
    "mouse": mammals.mouse,
    "squirrel": mammals.squirrel,
    "deer": mammals.deer,
    "fox": mammals.fox,
}
# They draw their own display. Every other animal is given a fan.
_SHOWY_FISH = {"minnow": swimmers.minnow, "guppy": swimmers.guppy}
_POSED_BY_HAND: dict[str, Callable[[str, Parts], list[Layer]]] = {
    **FLIERS,
    "vulture": birds.vulture,
    "owl": birds.owl,
    "eagle": birds.eagle,
    "heron": birds.heron,
    "duck": birds.duck,
    "grasshopper": crawlers.grasshopper,
    "caterpillar": crawlers.caterpillar,
    "snake": crawlers.snake,
    "snail": crawlers.snail,
    "ant": crawlers.ant,
    "frog": crawlers.frog,
    **_SHOWY_FISH,
    "pike": swimmers.pike,
    "daphnia": swimmers.daphnia,
    "bacterium": microbes.bacterium,
    "paramecium": microbes.paramecium,
    "amoeba": microbes.amoeba,
}
KINDS = (*ANATOMIES, *_MAMMALS, *_POSED_BY_HAND)
POSES = tuple(GAITS)
INK = "#241d29"
_FUR = ("coat", "shade", "mane", "light", "belly")  # the tones that an animal's own shade changes
_PALEST, _DARKEST = 0.72, 0.68  # the most white, or black, that it mixes in
_DULLEST = 0.55  # the part of drab in the fur of one that shows none of its display

# Drawn about the origin, then moved to the flank.
MARKS: tuple[Parts, ...] = (
    (),
    [line("mark", 9, 9, "0,-30 0,30")],
    dots("mark", 4.2, "-7,3 0,-5 7,3"),
    [line("mark", 6.5, 6.5, "-13,0 13,0")],
    [oval("mark", 0, 0, 9), oval("coat", 0, 0, 4.2)],
    [line("mark", 5, 5, "-6,-6 6,6"), line("mark", 5, 5, "-6,6 6,-6")],
    [polygon("mark", "-10,7 0,-9 10,7")],
    [line("mark", 5, 5, "-10,-30 2,30"), line("mark", 5, 5, "0,-30 12,30")],
)


class Animal(NamedTuple):
    kind: str
    colour: str = NATURAL
    pose: str = "stand"
    marking: int = 0
    shade: float = PLAIN_SHADE
    display: float = NO_DISPLAY

    def draw(self, painter: QPainter, pixels: int) -> None:
        layers = _displaying(self.kind, self.pose, self.marking % len(MARKS), self.display)
        tones = _natural_tones(self.kind) if self.colour == NATURAL else tones_of(self.colour)
        if self.colour == NATURAL and self.display != NO_DISPLAY:  # any other colour has a meaning
            tones = tones | {n: mix(tones[n], DRAB, _DULLEST * (1 - self.display)) for n in _FUR}
        if self.shade != PLAIN_SHADE:
            tones = tones | {n: QColor(shaded(tones[n].name(), self.shade)) for n in _FUR}
        paint(painter, pixels, layers, tones)


def shaded(colour: str, shade: float) -> str:
    """Returns a colour made paler below the plain shade, and darker above."""
    if shade < PLAIN_SHADE:
        return mix(colour, "white", _PALEST * (1 - 2 * shade)).name()
    return mix(colour, "#0c0910", _DARKEST * (2 * shade - 1)).name()


@lru_cache(2048)
def _displaying(kind: str, pose: str, marking: int, display: float) -> list[Layer]:
    if kind in _SHOWY_FISH:
        return _SHOWY_FISH[kind](pose, MARKS[marking], display)
    return adorned(_layers(kind, pose, marking), display)


@cache
def _layers(kind: str, pose: str, marking: int) -> list[Layer]:
    if kind in _POSED_BY_HAND:
        return _POSED_BY_HAND[kind](pose, MARKS[marking])
    animal = _MAMMALS[kind]() if kind in _MAMMALS else ANATOMIES[kind]
    if marking:
        # Stripes and spots fade, or they would hide the mark.
        coat = [p._replace(tone="shade") if p.tone == "accent" else p for p in animal.coat]
        animal = animal._replace(coat=coat)
    return posed(dressed(animal, MARKS[marking]), pose)


@cache
def _natural_tones(kind: str) -> dict[str, QColor]:
    coat = COATS[kind]
    return tones_of(coat["coat"]) | {tone: QColor(colour) for tone, colour in coat.items()}


@lru_cache(256)
def tones_of(colour: str) -> dict[str, QColor]:
    """Returns every tone of an animal whose coat has this colour."""
    level = brightness(colour)
    sooty = level < 0.22  # darker tones would not show on it
    dark = mix(colour, "white", 0.35) if sooty else mix(colour, INK, 0.78)
    return {
        "coat": QColor(colour),
        "shade": mix(colour, "white", 0.14) if sooty else mix(colour, INK, 0.24),
        "mane": mix(colour, "white", 0.24) if sooty else mix(colour, "#3a1c14", 0.34),
        "light": mix(colour, "white", 0.25),
        "belly": mix(colour, "#fff8ea", 0.66),
        "muzzle": mix(colour, "#6f626b", 0.85),
        "dark": dark,
        "accent": mix(colour, "white", 0.7) if sooty else dark,
        "mark": QColor(INK if level > 0.62 else "white"),
        "outline": mix(colour, "#0c0910", 0.84),
        "ink": QColor(INK),
        "horn": QColor("#8a6a48"),
        "pink": QColor("#f5a9b2"),
        "skin": QColor("#f6c9ab"),
    }
