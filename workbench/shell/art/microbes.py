"""Single cells, as a microscope shows them: they have no face."""

import cmath
import math

from workbench.shell.art.anatomy import marked
from workbench.shell.art.sketch import (
    Layer,
    Parts,
    blob,
    dots,
    fine,
    line,
    moved,
    moved_layers,
    oval,
)


def bacterium(pose: str, mark: Parts) -> list[Layer]:
    wave, degrees = {"stand": (5, -28), "walk": (-5, -21), "run": (6, -12), "eat": (2, -40)}[pose]
    body = [line("coat", 29, 29, "46,50 76,50")]
    flagella = [
        line("shade", 3.4, 2, f"35,{50 + side * 6} 26,{y + wave} 18,{y - wave} 10,{y + side * 5}")
        for side, y in ((-1, 38), (0, 50), (1, 62))
    ]
    hairs = [line("shade", 2, 1.6, f"{x},31 {x},69") for x in (47, 57, 67, 77)]
    inside = [
        line("light", 20, 20, "46,50 76,50"),
        line("accent", 2.4, 2.4, "47,51 52,45 57,55 63,45 68,55 74,48"),
    ]
    cell = [Layer((), hairs), Layer(flagella), Layer(body, marked(body, mark, 61, 50, inside))]
    return moved_layers(cell, degrees=degrees)


def paramecium(pose: str, mark: Parts) -> list[Layer]:
    lean, degrees = {"stand": (0, 0), "walk": (0.1, -9), "run": (-0.1, 9), "eat": (0, 24)}[pose]
    body = [blob("coat", "12,51 22,37 40,32 58,35 76,33 88,45 82,60 66,62 56,61 42,69 23,65")]

    def rim(angle: float, across: float, down: float) -> str:
        at = cmath.rect(1, angle)
        return f"{50 + at.real * across},{50 + at.imag * down}"

    angles = [math.tau * step / 30 for step in range(30)]
    cilia = [line("shade", 2.4, 1.4, f"{rim(at, 30, 8)} {rim(at + lean, 46, 27)}") for at in angles]
    organs = [
        oval("accent", 43, 49, 9, 6.5),
        *dots("belly", 5, "25,51 75,45"),
        line("shade", 6, 2.5, "63,58 58,52 53,55"),
        *fine(*dots("belly", 1.8, "35,60 44,61 33,40 57,42 64,45")),
    ]
    cell = [Layer((), cilia), Layer(body, marked(body, mark, 46, 50, organs))]
    return moved_layers(cell, degrees=degrees)


def amoeba(pose: str, mark: Parts) -> list[Layer]:
    back = {
        "stand": "52,72 40,71 30,80 15,80 10,70 20,61 22,50 13,41 17,32 31,35 44,30 56,31",
        "walk": "52,74 43,82 34,76 21,76 13,66 22,57 22,48 20,35 26,25 36,32 45,31 56,33",
        "run": "52,70 40,69 28,73 14,69 9,59 17,52 24,46 26,37 33,32 40,34 48,31 56,33",
        "eat": "52,72 40,71 31,78 18,77 14,68 21,60 22,50 16,42 20,34 31,35 44,30 56,30",
    }[pose]
    front = {
        "stand": "65,19 77,13 83,21 73,34 73,45 88,49 90,59 75,63 71,72 74,85 64,87 59,77",
        "walk": "68,28 82,24 87,33 76,42 75,50 83,57 82,66 73,66 68,72 67,79 61,80 57,75",
        "run": "65,25 73,23 75,31 71,39 79,43 91,45 91,56 77,60 75,67 81,76 72,80 62,72",
        "eat": "68,24 83,25 90,36 82,41 71,42 70,54 82,57 90,64 83,75 70,77 63,74 58,72",
    }[pose]
    body = [blob("coat", f"{back} {front}")]
    organs = [
        *moved([body[0]._replace(tone="light")], scale=0.74),
        oval("accent", 46, 49, 9),
        oval("belly", 60, 60, 5),
        *fine(oval("light", 43.5, 46.5, 2.5), *dots("shade", 2, "33,60 59,39 34,44 47,65 23,70")),
    ]
    return [Layer(body, marked(body, mark, 49, 50, organs))]
