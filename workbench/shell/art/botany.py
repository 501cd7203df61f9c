"""The shape of each species of plant, filling the sheet."""

from collections.abc import Callable
from typing import NamedTuple

from workbench.shell.art.sketch import (
    Layer,
    blob,
    cloud,
    dots,
    fine,
    line,
    moved,
    moved_layers,
    oval,
    paired,
    polygon,
    star,
)

_BARK = "#84552f"


class Shape(NamedTuple):
    foliage: list[Layer]
    bloom: tuple[Layer, ...] = ()  # flowers or fruit, which a grazed plant lacks


def _grass() -> Shape:
    behind = paired(blob("shade", "38,88! 31,52 22,24! 40,48 51,88!"))
    sides = paired(blob("leaf", "32,88! 23,67 8,52! 30,60 47,88!"))
    middle = blob("light", "42,88! 43,48 53,11! 56,50 58,88!")
    return Shape([Layer([*behind, *sides, middle])])


def _clover() -> Shape:
    heart = [blob("leaf", "42,46! 29,33 28,20 36,15 42,20! 48,15 56,20 55,33")]
    vein = [line("light", 3, 3, "35,32 42,27 49,32")]
    leaflets = [
        Layer(*(moved(parts, degrees=degrees, about=(42, 46)) for parts in (heart, vein)))
        for degrees in (-112, 112, 0)
    ]
    flower = (
        Layer([line("shade", 4, 3, "54,88 72,66 80,36")]),
        Layer(
            [cloud("#ee8fc0", 80, 28, 10, 11, 9)], fine(*dots("#ffe0f0", 2, "76,25 83,23 81,31"))
        ),
    )
    return Shape([Layer([line("shade", 5, 4, "50,89 43,70 42,48")]), *leaflets], flower)


def _berries() -> Shape:
    bush = Layer([cloud("leaf", 50, 57, 36, 27, 10)], [cloud("light", 43, 46, 21, 12, 7)])
    places = "24,56 33,54 29,64 47,39 56,38 52,47 68,56 77,55 73,64 46,72 55,72"
    glints = moved(dots("#ffd0d0", 1.4, places), -1.6, -1.6)
    return Shape([bush], (Layer(dots("#e8304a", 5, places), fine(*glints)),))


def _reeds() -> Shape:
    leaves = paired(blob("leaf", "40,89! 27,64 10,48! 32,58 49,89!"))
    stems = [
        line("leaf", 5, 2.6, each)
        for each in ("44,87 36,52 30,19", "50,87 51,8", "56,87 65,55 72,24")
    ]
    heads = [
        line("#7a4524", 10, 10, each) for each in ("34,45 31.5,28", "51,36 51,17", "66.5,50 70,33")
    ]
    return Shape([Layer([*leaves, *stems])], (Layer(heads),))


def _oak() -> Shape:
    trunk = blob(_BARK, "34,90! 42,79 41,55! 59,55! 58,79 66,90!")
    crown = Layer([cloud("leaf", 50, 39, 37, 27, 11)], [cloud("light", 42, 30, 22, 13, 8)])
    acorn = [oval("#e8b45c", 0, 3, 5, 7), blob("#6e4424", "-6.5,0! -4,-5 4,-5 6.5,0!")]
    acorns = [part for x, y in ((29, 49), (52, 52), (71, 39)) for part in moved(acorn, x, y)]
    return Shape([Layer([trunk]), crown], (Layer((), acorns),))


def _acacia() -> Shape:
    wood = [
        line(_BARK, 9, 4, "48,87 50,66 40,52 26,38"),
        line(_BARK, 7, 4, "50,67 62,52 76,40"),
        line(_BARK, 4, 3, "44,55 51,36"),
    ]
    crown = [cloud("leaf", 50, 34, 41, 8, 13), cloud("leaf", 48, 25, 27, 7, 10)]
    return Shape([Layer(wood), Layer(crown, [cloud("light", 44, 25, 20, 4, 9)])])


def _nettle() -> Shape:
    toothed = polygon(
        "leaf",
        "57,0 56,-7 61,-12 63,-10 68,-14 69,-10 75,-12 75,-8 82,-9 81,-5 93,0 "
        "81,5 82,9 75,8 75,12 69,10 68,14 63,10 61,12 56,7",
    )
    vein = line("light", 2.6, 1, "50,0 85,0")

    def leaf(y: float, degrees: float, scale: float) -> Layer:
        placed = moved_layers([Layer([toothed], [vein])], 0, y, degrees, scale, about=(50, 0))
        return Layer(paired(*placed[0].shapes), paired(*placed[0].details))

    stings = [line("#f2f8e6", 1.3, 1, f"44,{y - 2} 50,{y} 56,{y - 2}") for y in (50, 76, 83)]
    catkins = paired(line("#d5e3a0", 3, 3.6, "49,40 42,44 39,52"))
    stem = Layer([line("light", 4.5, 3.5, "50,89 50,24")], fine(*stings))
    return Shape(
        [stem, leaf(62, 22, 0.9), leaf(37, -18, 1), leaf(25, -62, 0.45)], (Layer((), catkins),)
    )


def _dandelion() -> Shape:
    leaves = paired(
        polygon("leaf", "50,89 42,74 38,78 31,65 27,70 20,59 8,59 12,72 18,71 19,81 27,79 31,88")
    )
    stalks = [line("light", 4, 3.4, each) for each in ("49,86 42,62 36,36", "52,86 64,66 73,46")]
    flower = Layer([star("#ffd21f", 35, 30, 22, 16, 14)], [star("#f5a614", 35, 30, 11, 7, 9)])
    clock = Layer([cloud("#fbfbf4", 75, 41, 13, 13, 12)], [star("#b9bba8", 75, 41, 11, 2, 10)])
    return Shape([Layer([*stalks, *leaves])], (clock, flower))


def _algae() -> Shape:
    fronds = [
        line("shade", 11, 5, "40,85 26,73 27,58 16,46 18,32"),
        line("shade", 11, 5, "60,85 73,74 71,60 82,50 81,38"),
        line("leaf", 13, 6, "50,84 45,68 54,53 44,37 52,23 48,12"),
    ]
    bubbles = [
        oval("#dff6ff", 69, 27, 5),
        oval("#dff6ff", 76, 14, 3.4),
        oval("#dff6ff", 30, 20, 3.4),
    ]
    rib = line("light", 3, 1.5, "50,84 45,68 54,53 44,37 52,23")
    return Shape([Layer(fronds, fine(rib))], (Layer(bubbles),))


def _water_lily() -> Shape:
    pad = blob("leaf", "55,68! 80,83! 50,88 20,82 8,66 22,51 50,47 78,51 92,64 90,75!")
    petal = [blob("#f58fb8", "48,62! 39,44 48,23! 57,44")]

    def petals(tone: str, *angles: float) -> Layer:
        turned = [moved(petal, degrees=angle, about=(48, 60))[0] for angle in angles]
        return Layer([part._replace(tone=tone) for part in turned])

    veins = fine(*(line("shade", 1.4, 1, f"50,68 {tip}") for tip in ("20,73", "36,83", "57,84")))
    flower = (
        petals("#f58fb8", -72, 72, 0),
        petals("#ffdcea", -36, 36),
        Layer((), [oval("#ffd21f", 48, 53, 7, 6)]),
    )
    return Shape([Layer([pad], veins)], flower)


def _nutrients() -> Shape:
    specks = [
        blob("leaf", "19,32 31,20 44,29 40,44 25,46"),
        blob("light", "53,58 66,49 79,58 75,73 59,74"),
        oval("shade", 69, 27, 8),
        oval("leaf", 32, 72, 9),
    ]
    crumbs = [*dots("light", 4, "50,86 14,57 52,13"), *dots("leaf", 4, "86,42 84,84")]
    return Shape([Layer(specks, fine(*dots("#fff8e0", 2.6, "28,29 62,58")))], (Layer(crumbs),))


def _any_plant() -> Shape:
    leaves = [
        blob("leaf", "49,58! 26,57 13,44 9,26! 32,27 45,39"),
        blob("light", "51,46! 56,25 70,14 91,11! 87,33 73,45"),
    ]
    veins = [line("shade", 3, 1.4, "48,56 22,36"), line("shade", 3, 1.4, "53,44 78,22")]
    soil = blob(_BARK, "24,89! 36,79 50,76 64,79 76,89!")
    return Shape([Layer([line("shade", 7, 5, "50,82 49,60 52,44"), *leaves], veins), Layer([soil])])


SHAPES: dict[str, Callable[[], Shape]] = {
    "grass": _grass,
    "clover": _clover,
    "berries": _berries,
    "reeds": _reeds,
    "oak": _oak,
    "acacia": _acacia,
    "nettle": _nettle,
    "dandelion": _dandelion,
    "algae": _algae,
    "water_lily": _water_lily,
    "nutrients": _nutrients,
    "plants": _any_plant,
}
