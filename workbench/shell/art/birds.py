"""The large birds, each with its own way to move and to eat."""

from workbench.shell.art.anatomy import SHADOW, gentle_eye, keen_eye, marked
from workbench.shell.art.sketch import (
    Layer,
    Parts,
    blob,
    cloud,
    dots,
    fine,
    line,
    mirrored,
    moved,
    moved_layers,
    oval,
    paired,
    polygon,
    within,
)

_BILL = "#f7b92e"
_STEPS = {"stand": 0, "walk": 7, "run": -9, "eat": 0}


def _legs(tone: str, x: float, top: float, pose: str) -> Layer:
    step = _STEPS[pose]
    return Layer(
        [
            line(tone, 3, 2.6, points)
            for hip, foot in ((x - 4, x - 5 - step), (x + 4, x + 5 + step))
            for points in (f"{hip},{top} {foot},88", f"{foot - 2},88 {foot + 6},88")
        ]
    )


def vulture(pose: str, mark: Parts) -> list[Layer]:
    body = [blob("coat", "10,80! 18,58 27,35 42,24 55,30 63,48 59,67 44,76 26,76!")]
    wing = [blob("shade", "51,38 53,54 43,69! 39,66! 32,75! 29,70! 17,77! 24,52 37,32")]
    feathers = fine(*(line("light", 1.6, 1, f"{x},48 {x - 9},65") for x in (33, 40, 47)))
    neck = [line("skin", 8, 7, "59,42 68,44 72,36 73,26"), oval("skin", 76, 23, 9.5, 8.5)]
    head = [
        Layer(neck, keen_eye(76, 22)),
        Layer([blob("#f3e3b5", "83,19! 91,21 94,28 91,36! 88,29 82,29!")]),
    ]
    if pose == "eat":
        head = moved_layers(head, -3, 0, 62, about=(59, 42))
    lift = {"stand": 0, "walk": 10, "run": 20, "eat": 0}[pose]
    return [
        SHADOW,
        _legs("skin", 46, 70, pose),
        Layer(body),
        *moved_layers(
            [Layer(wing, marked(wing, mark, 38, 52, feathers))], degrees=lift, about=(46, 38)
        ),
        Layer([cloud("#fff8ea", 58, 41, 7.5, 10, 8)]),
        *head,
    ]


def owl(pose: str, mark: Parts) -> list[Layer]:
    """From the front."""
    spread = {"stand": 0, "walk": 16, "run": 38, "eat": 0}[pose]
    body = [oval("coat", 50, 60, 24, 26)]
    wing = moved([blob("shade", "30,44! 21,54 20,68 27,80! 33,64")], degrees=spread, about=(32, 48))
    flecks = fine(
        *(
            line("shade", 1.4, 1.4, f"{x - 2.5},{y} {x},{y + 2.5} {x + 2.5},{y}")
            for x, y in ((42, 63), (50, 63), (58, 63), (46, 71), (54, 71))
        )
    )
    skull = [blob("coat", "24,11! 37,18! 50,16 63,18! 76,11! 77,32 71,49 50,55 29,49 23,32")]
    face = [
        *paired(oval("belly", 38.5, 35, 13)),
        *paired(oval("#ffc928", 38.5, 35, 9), oval("ink", 39, 35, 5.4)),
        *fine(*dots("white", 1.7, "41,33 63,33")),
        polygon("#e8832a", "45.5,41 54.5,41 50,52"),
    ]
    head = [Layer(skull, face)]
    if pose == "eat":
        head = moved_layers(head, 2, 11, 16, about=(50, 42))
    return [
        SHADOW,
        Layer(body, marked(body, mark, 50, 69, [oval("belly", 50, 68, 14, 15), *flecks])),
        Layer([*wing, *mirrored(wing)]),
        Layer(paired(oval(_BILL, 41, 86, 5.5, 3))),
        *head,
    ]


def eagle(pose: str, mark: Parts) -> list[Layer]:
    """On the wing."""
    beat = {"stand": 0, "walk": -8, "run": -15, "eat": 4}[pose]
    near = [
        blob(
            "coat",
            "56,54! 54,36 42,21 22,11! 25,19! 13,19! 20,27! 11,30! 18,36! 13,42! "
            "24,45! 23,51! 38,60!",
        )
    ]
    far = [blob("shade", "48,50! 51,30 62,17 81,9! 78,16! 87,16! 79,23! 84,27! 73,31! 64,50!")]
    feathers = fine(
        *(line("light", 1, 2, each) for each in ("26,23 40,31", "23,33 38,39", "28,43 39,47"))
    )
    body = [blob("coat", "26,66! 40,53 58,47 70,51 68,64 54,72 38,73")]
    head = [blob("belly", "60,49! 66,40 76,37 84,42 84,53 75,58 70,65! 67,59! 61,60! 63,54!")]
    talons = [
        line(_BILL, 3.6, 3, points)
        for x in (46, 56)
        for points in (f"{x},70 {x + 4},80", f"{x},83 {x + 4},80 {x + 9},83")
    ]
    hooked = [
        Layer(head, keen_eye(76, 46)),
        Layer([blob(_BILL, "83,43! 91,45 94,51 92,58! 89,53 82,53!")]),
    ]
    return [
        SHADOW,
        *moved_layers([Layer(far)], degrees=-beat / 2, about=(56, 52)),
        Layer([*talons, blob("belly", "33,62! 10,65! 11,73 18,80! 37,71!")]),
        Layer(
            [*body, *moved(near, degrees=beat, about=(46, 52))],
            moved(marked(near, mark, 38, 38, feathers), degrees=beat, about=(46, 52)),
        ),
        *moved_layers(hooked, degrees=38 if pose == "eat" else 0, about=(65, 55)),
    ]


def heron(pose: str, mark: Parts) -> list[Layer]:
    body = [blob("coat", "12,64! 24,49 40,40 54,43 57,53 48,63 30,64")]
    wing = [blob("shade", "14,63! 28,50 43,45 47,52 37,60")]
    head = [
        Layer([polygon(_BILL, "68,13 94,20 68,21"), line("ink", 3.5, 1.4, "60,12 52,12 45,17")]),
        Layer(
            [oval("light", 64, 16, 8, 6.5)],
            [oval("ink", 66, 15.5, 2.2), line("ink", 3, 2, "58,12 65,10.5")],
        ),
    ]
    neck = "52,49 62,43 62,34 57,26 60,18"
    if pose == "eat":
        head = moved_layers(head, 13, 40, 62, about=(64, 16))
        neck = "52,49 59,40 68,38 74,44 76,53"
    lift = {"stand": 0, "walk": 12, "run": 50, "eat": 0}[pose]
    return [
        SHADOW,
        _legs("#d9a441", 41, 60, pose),
        head[0],
        Layer(
            [line("light", 10, 6.5, neck), *head[1].shapes, *body],
            [
                *head[1].details,
                *moved(wing, degrees=lift, about=(46, 48)),
                *marked(body, mark, 39, 53),
            ],
        ),
    ]


def duck(pose: str, mark: Parts) -> list[Layer]:
    """Afloat."""
    body = [blob("coat", "9,47! 22,54 42,51 62,51 76,58 77,73 63,82 33,82 17,70")]
    wing = [blob("shade", "22,58! 40,55 55,58 56,68 42,72 30,67")]
    coat = within(body, [oval("mane", 76, 66, 15, 22), oval("dark", 9, 53, 10, 14)])
    skull = [line("light", 14, 14, "65,52 66,36"), oval("light", 67, 32, 13, 12)]
    head = [
        Layer([blob(_BILL, "77,30! 84,34 93,35 92,41 77,41!")]),
        Layer(
            skull,
            [*within(skull, [line("white", 3.5, 3.5, "55,49 76,49")]), *gentle_eye(70, 30, 3.8)],
        ),
    ]
    flash = [line("#3f62d9", 5, 5, "36,66 45,67")]
    lift = {"stand": 0, "walk": 14, "run": 48, "eat": 0}[pose]
    if pose == "eat":
        head = moved_layers(head, -4, 8, 52, about=(65, 54))
    return [
        Layer((), [oval("#66ffffff", 48, 81, 43, 7)]),
        Layer(body, coat),
        *moved_layers(
            [Layer(wing, marked(wing, mark, 43, 63, flash))], degrees=lift, about=(55, 61)
        ),
        *moved_layers(head, right=-3 if pose == "walk" else 0),
    ]
