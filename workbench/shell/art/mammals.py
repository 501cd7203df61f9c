"""The mammals of the savanna and the forest that no manager is drawn as."""

from workbench.shell.art.anatomy import Anatomy, Legs, blush, fang, gentle_eye, keen_eye, mouth
from workbench.shell.art.sketch import Layer, blob, dots, fine, line, oval, polygon, within


def giraffe() -> Anatomy:
    return Anatomy(
        body=[blob("coat", "21,59 28,51 42,48 54,46 60,55 55,66 40,68 26,67")],
        coat=[
            blob("accent", "23,55 30,52 32,58 26,61"),
            blob("accent", "36,51 43,49 44,55 38,57"),
            blob("accent", "31,63 37,60 41,65 35,68"),
            blob("accent", "45,60 51,56 55,61 49,65"),
        ],
        tail=Layer([line("coat", 3, 2.5, "24,56 17,61 15,68"), oval("mane", 14.5, 71, 2.6, 4.5)]),
        legs=Legs(28, 53, 62, 8.5, 4.5, hooves=True, stride=0.9),
        flank=(39, 58),
        crest=Layer(
            [
                line("coat", 3, 2.6, "66,17 65,10"),
                line("coat", 3, 2.6, "72,16 72,10"),
                *dots("mane", 2.4, "65,9.5 72,9.5"),
                blob("coat", "63,22! 56,20 53,14! 61,15"),
            ]
        ),
        head=[blob("coat", "61,22 65,15 74,15 81,20 88,24 86,31 76,31 66,29")],
        patches=[oval("belly", 87, 28, 8, 8)],
        face=[
            *gentle_eye(72, 22, 3.7),
            *fine(oval("ink", 85, 24.5, 1)),
            *mouth("79,28 82,29 85,29"),
        ],
        nape=(66, 24),
        bow=(5, 15, 24),
        neck=(52, 54, 13),
        spotted_neck=True,
    )


def elephant() -> Anatomy:
    return Anatomy(
        body=[blob("coat", "11,50 17,32 35,25 55,27 66,42 63,66 40,73 17,68")],
        coat=[oval("shade", 39, 78, 18, 8)],
        tail=Layer([line("coat", 3.5, 2.5, "14,43 8,52 7.5,61"), oval("dark", 7.5, 63, 2.4, 4)]),
        legs=Legs(23, 54, 62, 18, 14, stride=0.55),
        flank=(29, 49),
        crest=Layer(()),
        head=[
            blob("coat", "55,36 61,22 74,19 84,27 86,42 78,53 63,53"),
            line("coat", 14, 6.5, "79,40 83,54 82,67 85,75 91,73"),
        ],
        patches=fine(
            line("shade", 1.2, 1.2, "81,61 88,61"), line("shade", 1.2, 1.2, "81,66 88,65")
        ),
        face=[*gentle_eye(75, 34, 3.8), *blush(73, 42)],
        nape=(64, 40),
        bow=(-1, 4, 14),
        tusks=[
            line("#fffaf0", 5, 1.6, "73,49 80,55 92,52"),
            blob("light", "64,26 53,19 42,27 43,44 53,58 63,48 66,36"),
        ],
    )


def hyena() -> Anatomy:
    return Anatomy(
        body=[blob("coat", "17,63 24,54 40,47 56,39 67,48 63,67 44,70 25,73")],
        coat=dots("accent", 2.8, "25,61 34,56 44,52 33,66 43,62 53,57 53,66 54,47"),
        tail=Layer(
            [
                blob("mane", "21,60! 12,62 8,75! 17,71"),
                polygon("mane", "30,53 32,44 38,45 40,36 46,39 49,29 54,33 58,25 64,40"),
            ]
        ),
        legs=Legs(26, 58, 64, 11, 6.5),
        flank=(43, 58),
        crest=Layer(
            [oval("shade", 77, 22, 6, 8), oval("coat", 64, 22, 7, 8.5)],
            [oval("mane", 64, 22, 3.8, 5.2)],
        ),
        head=[blob("coat", "58,39 62,29 74,27 82,34 92,39 91,49 78,53 64,50")],
        patches=[oval("mane", 91, 45, 11, 12)],
        face=[
            *keen_eye(73, 37),
            oval("ink", 91, 40.5, 3, 2.6),
            blob("white", "70,44! 79,46.5 89,46! 85,50 76,50"),
            *fine(*(line("ink", 0.8, 0.8, f"{x},46.5 {x},50") for x in (76, 80, 84))),
        ],
        nape=(64, 42),
        bow=(2, 24, 26),
        neck=(56, 51, 21),
    )


def mouse() -> Anatomy:
    whiskers = [line("ink", 0.9, 0.6, f"84,70 {tip}") for tip in ("78,79", "84,80", "89,79")]
    return Anatomy(
        body=[blob("coat", "24,73 29,59 43,53 58,58 66,70 60,82 44,84 29,83")],
        coat=[oval("belly", 50, 86, 16, 7)],
        tail=Layer([line("pink", 4.5, 2, "27,76 14,73 9,61 15,49 13,38 8,35")]),
        legs=Legs(36, 58, 79, 8, 4.5, stride=0.6),
        flank=(40, 68),
        crest=Layer(
            [oval("shade", 74, 46, 9, 10), oval("coat", 57, 45, 12, 12.5)],
            [oval("pink", 57, 45, 8, 8.5), oval("pink", 76, 46, 4.5, 6.5)],
        ),
        head=[blob("coat", "55,65 60,55 71,53 81,60 91,68! 80,75 64,76")],
        patches=[oval("belly", 78, 77, 13, 6)],
        face=[
            *gentle_eye(73, 63),
            oval("#e8667f", 90.5, 67.5, 3.2),
            *fine(*whiskers),
            *blush(66, 70),
        ],
        nape=(62, 68),
        bow=(0, 4, 20),
    )


def squirrel() -> Anatomy:
    tail = [blob("coat", "42,80! 24,74 17,58 21,43! 11,41 7,30 14,16 30,12 42,22 43,40 39,56")]
    return Anatomy(
        body=[blob("coat", "37,74 41,60 53,49 66,49 71,62 68,78 56,85 42,84")],
        coat=[oval("belly", 71, 67, 9, 17)],
        tail=Layer(tail, within(tail, [line("light", 4, 10, "30,68 28,54 33,36 28,24 17,28")])),
        legs=Legs(49, 62, 78, 12, 6, stride=0.6),
        flank=(51, 68),
        crest=Layer(
            [
                blob("shade", "68,30! 70,20 75,13! 77,30!"),
                blob("coat", "58,34! 57,22 61,12! 67,28!"),
            ]
        ),
        head=[blob("coat", "54,41 59,29 71,26 81,32 88,41 82,49 65,52")],
        patches=[oval("belly", 80, 50, 12, 7)],
        face=[*gentle_eye(73, 37), oval("ink", 86.5, 40.5, 2.3), *mouth("78,45 81,46.5 84,45.5")],
        nape=(64, 46),
        bow=(2, 6, 20),
        tusks=[
            oval("#e2ad5c", 82, 63, 5.5, 7),
            blob("#6e4a2a", "75,59! 78,54 86,54 89,59!"),
            line("coat", 6.5, 5, "65,60 70,65 77,65"),
        ],
    )


def deer() -> Anatomy:
    antlers = [
        line("horn", 3.6, 2.4, points)
        for points in (
            "67,33 60,25 52,20 47,11",
            "60,25 60,13",
            "53,21 43,21",
            "73,32 77,23 84,18 87,10",
            "76,25 72,13",
            "82,20 91,21",
        )
    ]
    return Anatomy(
        body=[blob("coat", "13,57 21,48 40,49 56,47 66,56 60,70 40,70 19,68")],
        coat=[
            oval("belly", 40, 73, 15, 6),
            oval("belly", 11, 59, 6, 9),
            *dots("belly", 1.9, "25,54 33,54 41,54 49,54 29,60 37,60 45,60"),
        ],
        tail=Layer([blob("belly", "17,55! 9,53 7,45! 15,47")]),
        legs=Legs(23, 57, 63, 11, 4.5, hooves=True),
        flank=(38, 59),
        crest=Layer([*antlers, blob("coat", "64,42! 55,41 49,33! 59,33")]),
        head=[blob("coat", "61,40 65,32 75,31 83,38 90,43 87,50 76,51 65,48")],
        patches=[oval("belly", 85, 51, 10, 6)],
        face=[*gentle_eye(74, 40), oval("ink", 88.5, 43.5, 2.6, 2.2), *blush(70, 47)],
        nape=(68, 43),
        bow=(-5, 24, 18),
        neck=(57, 58, 17),
    )


def fox() -> Anatomy:
    brush = [blob("coat", "36,62! 26,67 13,62 7,48 9,31! 20,39 27,51 36,55!")]
    tip = polygon("belly", "0,25 24,25 22,43 16,42 14,49 9,45 0,52")
    return Anatomy(
        body=[blob("coat", "29,62 36,54 49,54 62,52 70,60 64,73 48,73 34,72")],
        coat=[oval("belly", 69, 65, 9, 12)],
        tail=Layer(brush, within(brush, [tip])),
        legs=Legs(37, 61, 68, 10, 5.5, hooves=True, stride=0.9),
        flank=(46, 63),
        crest=Layer(
            [
                blob("dark", "69,36! 73,25 79,18! 81,40!"),
                blob("coat", "56,42! 55,29 58,17! 66,25 71,36!"),
            ],
            [polygon("dark", "59,37 59.5,24 66,35")],
        ),
        head=[blob("coat", "51,52! 56,44 60,36 72,33 80,39 84,45! 93,49! 85,56 73,60 61,58")],
        patches=[blob("belly", "49,52! 63,48 76,51 95,50! 80,65 58,63")],
        face=[*keen_eye(73, 44), oval("ink", 92, 49, 2.7, 2.4), *mouth("75,53 80,55 86,53.5")],
        nape=(64, 52),
        bow=(1, 17, 26),
        tusks=fine(fang(81, 55.6)),
    )
