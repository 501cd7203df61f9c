"""Small animals that creep, slide or hop."""

from workbench.shell.art.anatomy import SHADOW, blush, gentle_eye, keen_eye, marked, mouth
from workbench.shell.art.sketch import (
    Layer,
    Parts,
    blob,
    dots,
    fine,
    line,
    moved_layers,
    oval,
    within,
)


def grasshopper(pose: str, mark: Parts) -> list[Layer]:
    body = [blob("coat", "9,68! 26,57 50,51 70,50 72,68 50,74 26,74")]
    rings = fine(*(line("shade", 1.2, 1.2, f"{x},66 {x + 1},75") for x in (22, 29, 36, 43)))
    knee, foot = {
        "stand": ("27,28", "19,86"),
        "walk": ("33,27", "31,86"),
        "run": ("19,42", "11,80"),
        "eat": ("27,28", "19,86"),
    }[pose]
    feelers = [line("shade", 2.8, 2, each) for each in ("76,44 74,29 64,18", "81,44 84,30 91,22")]
    head = [
        Layer((), feelers),
        Layer(
            [blob("coat", "67,52 72,42 83,42 89,54 89,68 80,71 70,64")],
            [*gentle_eye(80, 52, 5.4), *mouth("80,64 84,66 88,64")],
        ),
    ]
    if pose == "eat":
        head = moved_layers(head, -6, 9, 14, about=(70, 60))
    legs = [
        line("shade", 3.4, 2.6, each)
        for each in ("66,68 73,77 72,86 78,87", "57,70 55,78 52,86 58,87")
    ]
    figure = [
        Layer(legs),
        Layer(body, within(body, [oval("belly", 36, 77, 30, 9), *rings])),
        Layer([line("shade", 4, 2.6, f"{knee} {foot}")]),
        Layer([line("light", 13, 5, f"46,61 {knee}")]),
        Layer((), marked(body, mark, 57, 62)),
        *head,
    ]
    return [SHADOW, *moved_layers(figure, down=-5 if pose == "run" else 0)]


def ant(pose: str, mark: Parts) -> list[Layer]:
    stride = {"stand": 0, "walk": 5, "run": -6, "eat": 0}[pose]
    legs = [
        line("dark", 3.4, 2.6, f"{hip},60 {knee + swing // 2},70 {foot + swing},87")
        for hip, knee, foot, swing in (
            (50, 38, 30, stride),
            (54, 52, 51, -stride),
            (58, 67, 72, stride),
        )
    ]
    abdomen = [blob("coat", "7,62! 14,47 30,42 43,54 36,68 20,71")]
    sheen = fine(line("light", 2.6, 1.6, "17,51 25,47 32,48"))
    feelers = [line("dark", 2.6, 2, each) for each in ("75,40 72,25! 83,17", "81,41 84,29! 93,27")]
    head = [
        Layer((), feelers),
        Layer(
            [blob("coat", "65,49 70,38 82,37 91,49 88,59 74,60")],
            [*gentle_eye(80, 46, 5), *mouth("80,55 84,56.5 88,54")],
        ),
    ]
    if pose == "eat":
        head = moved_layers(head, -4, 13, 28, about=(66, 55))
    return [
        SHADOW,
        Layer(legs),
        Layer([line("shade", 6, 6, "40,57 68,53"), oval("coat", 54, 55, 10, 8)]),
        Layer(abdomen, marked(abdomen, mark, 25, 57, sheen)),
        *head,
    ]


def caterpillar(pose: str, mark: Parts) -> list[Layer]:
    heights = {
        "stand": (74, 68, 62, 68, 66, 48),
        "walk": (75, 60, 48, 60, 72, 55),
        "run": (70, 75, 72, 74, 70, 58),
        "eat": (74, 68, 62, 66, 70, 71),
    }[pose]
    layers = [SHADOW]
    body = []
    for rank, (x, y) in enumerate(zip((16, 28, 42, 56, 68), heights[:-1], strict=True)):
        radius = 11 if rank else 9
        ring = oval("shade" if rank % 2 else "coat", x, y, radius, radius + 1)
        foot = line("dark", 4, 4, f"{x - 1},{y + radius} {x - 1},{y + radius + 3}")
        layers.append(Layer([foot, ring], () if mark else [oval("accent", x - 3, y - 2, 2.8)]))
        body.append(ring)
    head = Layer(
        [
            line("dark", 2, 2, "73,-10 69,-22"),
            line("dark", 2, 2, "82,-10 86,-22"),
            *dots("accent", 3, "69,-23 86,-23"),
            oval("coat", 78, 0, 14),
        ],
        [*gentle_eye(82, -3, 4.8), *mouth("79,6 84,8.5 88,6"), *blush(74, 5)],
    )
    return [
        *layers,
        Layer((), marked(body, mark, 42, heights[2])),
        *moved_layers([head], down=heights[-1]),
    ]


def snake(pose: str, mark: Parts) -> list[Layer]:
    spine = {
        "stand": "8,66 14,79 26,78 29,60 39,53 47,63 49,77 62,80 70,68 63,48 63,34 70,28",
        "walk": "8,80 15,66 24,62 31,74 39,80 47,69 53,62 62,72 72,70 68,50 64,36 70,28",
        "run": "8,72 17,79 26,72 32,60 41,60 47,73 55,79 65,75 68,62 63,48 63,35 70,28",
        "eat": "8,66 14,79 26,78 29,60 39,53 47,63 49,77 59,79 62,66 60,52 65,45 71,51",
    }[pose]
    knots = spine.split()
    body = [line("coat", 5, 11, " ".join(knots[:3])), line("coat", 11, 13, " ".join(knots[2:]))]
    spots = dots("accent", 3.4, " ".join(knots[1:-1]))
    x, y = map(float, knots[5].split(","))
    tongue = [line("#e8364a", 2.4, 1.8, each) for each in ("84,32 90,34 94,31", "90,34 93,39")]
    head = [
        Layer((), tongue),
        Layer(
            [blob("coat", "61,27 67,18 78,19 88,27 86,35 74,38 64,35")],
            [*keen_eye(75, 26), *mouth("73,33 79,34 86,32")],
        ),
    ]
    if pose == "eat":
        head = moved_layers(head, 2, 26, 42, about=(70, 28))
    return [SHADOW, Layer(body, marked(body, mark, x, y, spots)), *head]


def snail(pose: str, mark: Parts) -> list[Layer]:
    x, y = {"stand": (78, 56), "walk": (81, 62), "run": (74, 50), "eat": (81, 76)}[pose]
    foot = [
        blob("belly", "7,87! 22,77 50,74 72,74 79,82 72,88 40,88"),
        line("belly", 16, 17, f"70,79 {x - 2},{(79 + y) / 2} {x},{y}"),
        line("belly", 3.6, 3, f"{x - 3},{y - 5} {x - 6},{y - 21}"),
        line("belly", 3.6, 3, f"{x + 3},{y - 5} {x + 7},{y - 20}"),
        *dots("white", 4.6, f"{x - 6},{y - 23} {x + 7},{y - 22}"),
    ]
    face = [
        *dots("ink", 2.6, f"{x - 5},{y - 23} {x + 8},{y - 22}"),
        *mouth(f"{x},{y + 2} {x + 3},{y + 4} {x + 7},{y + 2}"),
        *blush(x - 4, y + 2),
    ]
    shell = [oval("coat", 39, 53, 27, 26)]
    spiral = line(
        "accent", 2.6, 4, "40,54 44,51 40,45 32,49 32,60 43,65 53,56 50,41 36,35 23,44 21,61 31,75"
    )
    return [
        SHADOW,
        Layer(foot, face),
        Layer(
            shell, [spiral._replace(tone="shade") if mark else spiral, *marked(shell, mark, 39, 53)]
        ),
    ]


def frog(pose: str, mark: Parts) -> list[Layer]:
    body = [
        blob("coat", "20,73 27,56 44,45 56,35 74,35 87,44 87,54 75,63 66,77 46,84 28,83"),
        *dots("coat", 9.5, "59,32 76,31"),
    ]
    coat = [
        *within(body[:1], [blob("belly", "92,51! 76,54 62,53! 58,68 46,88! 80,80")]),
        *marked(body, mark, 46, 56, dots("accent", 3, "38,56 47,50 48,60")),
        *gentle_eye(59.5, 31, 6),
        *gentle_eye(76.5, 30, 5.6),
        line("ink", 1.8, 1.6, "61,49 72,53 87,50"),
    ]
    folded = [
        blob("coat", "15,74 21,63 35,65 45,76 39,85 22,85"),
        line("coat", 7, 5, "24,85 48,86"),
    ]
    kicking = [line("coat", 15, 5, "33,70 26,80 16,78"), line("coat", 5, 6, "16,78 14,84")]
    arm = line("coat", 8, 5, "62,66 64,77 68,85")
    figure = [
        Layer(body, coat),
        Layer(kicking if pose == "run" else folded),
        Layer([arm, line("coat", 5, 4.5, "63,86 77,86")]),
    ]
    if pose == "eat":
        tongue = [line("#f0607a", 4, 4, "80,52 89,60 89,70"), oval("#f0607a", 89, 73, 5)]
        figure.append(Layer(tongue))
    rise, degrees = {"stand": (0, 0), "walk": (4, -5), "run": (11, -4), "eat": (0, 0)}[pose]
    return [SHADOW, *moved_layers(figure, down=-rise, degrees=degrees)]
