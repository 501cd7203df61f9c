"""Animals that live under water, and so cast no shadow."""

from workbench.shell.art.anatomy import gentle_eye, keen_eye, marked, mouth
from workbench.shell.art.ornaments import NO_DISPLAY, spots, tones_at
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
    polygon,
    within,
)

_TAIL_BEATS = {"stand": 0, "walk": 16, "run": -16, "eat": 0}
_DIVES = {"stand": 0, "walk": -4, "run": 4, "eat": 22}  # degrees, nose down


def _veil(x: float, display: float) -> Layer:
    """A showy fish's tail, which is rooted at ``x``: a fan in bands of colour."""
    long, high = (x - 9) * (0.66 + 0.34 * display), 11 + 19 * display
    rim = f"{x - long * 0.72},{50 - high}! {x - long},50 {x - long * 0.72},{50 + high}!"
    orange, yellow, pink, _ = tones_at(display)
    fan = [blob(orange, f"{x + 3},45! {rim} {x + 3},55!")]
    bands = [
        oval(yellow, x, 50, long * 0.62, high * 0.8),
        oval(pink, x, 50, long * 0.34, high * 0.5),
    ]
    return Layer(fan, within(fan, bands))


def _swimming(
    pose: str, root: float, tail: Parts, fins: Parts, body: Layer, display: float
) -> list[Layer]:
    """A fish with a display has a veil for a tail, bright fins, and spots."""
    veil = Layer(tail)
    if display > 0:
        veil = _veil(root, display)
        fins = [fin._replace(tone=tones_at(display)[1]) for fin in fins]
        body = Layer(body.shapes, [*body.details, *spots(body.shapes, display)])
    beat = _TAIL_BEATS[pose] / 2 if display > 0 else _TAIL_BEATS[pose]  # or it leaves the sheet
    (beaten,) = moved_layers([veil], degrees=beat, about=(root, 50))
    fish = [Layer([*beaten.shapes, *fins], beaten.details), body]
    return moved_layers(fish, degrees=_DIVES[pose])


def minnow(pose: str, mark: Parts, display: float = NO_DISPLAY) -> list[Layer]:
    body = [blob("coat", "27,50 41,39 60,34 77,39 88,51 77,62 59,66 41,61")]
    tail = [blob("shade", "32,50! 22,39 11,34! 17,50! 11,66! 22,61")]
    fins = [blob("shade", "46,39! 47,23! 57,27 65,36!"), blob("shade", "50,62! 48,75! 61,64!")]
    details = [
        *within(body, [oval("belly", 60, 67, 28, 12)]),
        *marked(body, mark, 54, 50, [line("accent", 2.5, 4.5, "29,50 46,49 65,50")]),
        *gentle_eye(75, 47, 5),
        *mouth("80,56 83,56.5 86,54.5"),
    ]
    return _swimming(pose, 36 if display > 0 else 31, tail, fins, Layer(body, details), display)


def guppy(pose: str, mark: Parts, display: float = NO_DISPLAY) -> list[Layer]:
    """Slender, with an upturned mouth and a round tail."""
    body = [blob("coat", "38,50 50,43 66,40 81,42 92,47! 84,57 68,62 52,57")]
    tail = [blob("shade", "45,47! 32,38 22,41 19,50 22,59 32,62 45,53!")]
    fins = [blob("shade", "54,44! 47,31! 58,31 68,42!"), blob("shade", "62,59! 55,70! 70,61!")]
    details = [
        *within(body, [oval("belly", 72, 63, 19, 10)]),
        *marked(body, mark, 61, 50, dots("accent", 2.4, "52,50 62,48")),
        *gentle_eye(81, 48, 4.6),
    ]
    return _swimming(pose, 43, tail, fins, Layer(body, details), display)


def pike(pose: str, mark: Parts) -> list[Layer]:
    body = [
        blob(
            "coat",
            "17,50 32,42 52,38 70,40 82,45 94,47! 92,51! 74,54! 93,58! 84,62 66,63 48,63 31,58",
        )
    ]
    tail = [blob("shade", "22,50! 15,40 8,36! 11,50! 8,64! 15,60")]
    fins = [
        blob("shade", "26,45! 24,31 32,30 40,41!"),
        blob("shade", "27,55! 26,68 33,69 39,59!"),
        blob("shade", "56,61! 53,73! 66,62!"),
    ]
    spots = [
        oval("light", x, y, 3, 1.8)
        for x, y in ((30, 49), (39, 46), (44, 53), (50, 44), (55, 51), (60, 45))
    ]
    details = [
        *within(body, [oval("belly", 64, 66, 36, 9)]),
        *marked(body, mark, 48, 50, spots),
        *fine(line("dark", 1.2, 1.2, "65,44 63,51 66,58")),
        *keen_eye(73, 46),
        polygon("white", "77,53.5 80,57 82,53 85,57 87,52 89,56 91,51"),
    ]
    fish = [
        Layer([*moved(tail, degrees=_TAIL_BEATS[pose], about=(21, 50)), *fins]),
        Layer(body, details),
    ]
    return moved_layers(fish, degrees=_DIVES[pose])


def daphnia(pose: str, mark: Parts) -> list[Layer]:
    """Upright, rowing with its branched antennae."""
    stroke = {"stand": 0, "walk": 14, "run": -18, "eat": 0}[pose]
    oar = [
        line("shade", 3.6, 2, points)
        for points in ("46,38 34,29 24,16", "34,29 16,27", "34,29 36,13")
    ]
    other_oar = [
        line("shade", 3.6, 2, points)
        for points in ("62,44 76,42 88,31", "76,42 91,45", "76,42 86,56")
    ]
    body = [
        blob(
            "coat",
            "25,91! 31,77 27,60 34,44 45,35 49,22 61,17 71,24 75,36! "
            "65,38! 69,52 66,70 53,81 38,82",
        )
    ]
    organs = [
        oval("belly", 50, 60, 14, 17),
        line("accent", 4, 3, "56,33 50,44 49,58 54,71"),
        *dots("mane", 3.2, "38,55 37,63 42,69"),
        *fine(*(line("shade", 1.4, 1, f"56,{y} 63,{y + 3}") for y in (51, 56, 61))),
    ]
    flea = [
        Layer(
            [
                *moved(oar, degrees=-stroke, about=(46, 38)),
                *moved(other_oar, degrees=stroke, about=(62, 44)),
            ]
        ),
        Layer(body, [*marked(body, mark, 48, 60, organs), *gentle_eye(62, 27, 5.6)]),
    ]
    return moved_layers(flea, degrees=_DIVES[pose], scale=0.95)
