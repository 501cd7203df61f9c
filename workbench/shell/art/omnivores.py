"""The drawings of omnivores: stocky and hump-backed, with round eyes under a raised brow."""

from workbench.shell.art.anatomy import Anatomy, Legs, curious_eye, mouth
from workbench.shell.art.sketch import Layer, blob, cloud, fine, line, oval, polygon, within

BABOON = Anatomy(
    body=[blob("coat", "24,59 32,50 45,42 59,37 69,48 63,64 46,68 30,70")],
    coat=[oval("belly", 48, 71, 11, 7), oval("#f0707f", 23, 61, 7, 8)],
    tail=Layer([line("coat", 5.5, 4.5, "30,54 24,42 20,31 13,28 8,35 11,42")]),
    legs=Legs(33, 63, 58, 13, 7.5),
    flank=(44, 55),
    crest=Layer(
        [cloud("coat", 68, 33, 15.5, 17, 9), oval("skin", 54, 32, 6, 6.5)],
        fine(oval("#d98a80", 54, 32, 3, 3.4)),
    ),
    head=[blob("skin", "64,30 68,22 75,24! 81,22 86,28 86,34! 92,39 91,47 80,50 69,46 67,38!")],
    patches=(),
    face=[
        *curious_eye(71.5, 30.5),
        *curious_eye(81, 30),
        *fine(oval("ink", 84, 38.5, 1.2), oval("ink", 88, 38, 1.2)),
        *mouth("73,41 79,45 88,44"),
    ],
    nape=(66, 40),
    bow=(4, 27, 22),
    neck=(58, 50, 20),
)

BOAR = Anatomy(
    body=[blob("coat", "15,59 22,46 38,40 56,37 69,50 66,71 44,77 22,73")],
    coat=[oval("belly", 42, 80, 16, 8)],
    tail=Layer(
        [
            line("coat", 3.5, 2.5, "18,55 11,54 7,49 10,45 13,48"),
            polygon("mane", "23,47 23,38 30,40 32,31 39,35 43,26 49,32 55,25 59,33 65,30 66,46"),
        ]
    ),
    legs=Legs(26, 58, 68, 13, 7, hooves=True, stride=0.8),
    flank=(37, 57),
    crest=Layer(
        [blob("coat", "59,48! 57,38 60,30! 68,36 70,44!")],
        fine(polygon("pink", "61,44 61,35 66,41")),
    ),
    head=[
        blob("coat", "55,56 60,44 71,42 81,51 90,56! 90,70! 77,74 62,71"),
        oval("pink", 90, 63, 4.5, 7.5),
    ],
    patches=(),
    face=[
        *curious_eye(72, 53.5),
        *fine(oval("ink", 89, 63, 0.9, 1.8), oval("ink", 92.2, 63, 0.9, 1.8)),
        *mouth("70,66 75,69 84,69.5"),
    ],
    nape=(62, 58),
    bow=(1, 6, 22),
    tusks=[blob("white", "75,68! 80,63 82,54! 85,63 80,70!")],
)

BEAR = Anatomy(
    body=[blob("coat", "11,54 18,38 34,32 52,29 67,38 70,58 61,74 38,76 17,72")],
    coat=[oval("belly", 41, 79, 13, 9)],
    tail=Layer([oval("coat", 11, 45, 5)]),
    legs=Legs(23, 59, 64, 19, 13, stride=0.7),
    flank=(35, 52),
    crest=Layer([oval("shade", 79, 27, 6), oval("coat", 61, 27, 7)], [oval("belly", 61, 27, 3.5)]),
    head=[blob("coat", "55,43 60,31 73,28 83,34 86,40! 93,44 91,53 78,58 62,56")],
    patches=[oval("belly", 87, 49, 11, 9)],
    face=[*curious_eye(74, 40), oval("ink", 91, 44.5, 3.6, 3), *mouth("79,50 83,52.6 88,52")],
    nape=(64, 46),
    bow=(3, 22, 24),
)

_RINGED_TAIL = [blob("coat", "31,64! 16,60 7,46 8,30 15,22 22,30 24,43 33,53!")]
RACCOON = Anatomy(
    body=[blob("coat", "25,64 31,50 45,45 60,51 68,62 62,75 45,78 30,75")],
    coat=[oval("belly", 48, 81, 13, 7)],
    tail=Layer(
        _RINGED_TAIL,
        within(
            _RINGED_TAIL,
            [
                oval("accent", 14, 22, 12, 7),
                line("accent", 6, 6, "4,41 26,36"),
                line("accent", 6, 6, "10,57 28,46"),
            ],
        ),
    ),
    legs=Legs(34, 60, 70, 11, 6, stride=0.8),
    flank=(42, 61),
    crest=Layer(
        [
            blob("coat", "76,38! 80,30 86,27! 88,34 86,43!"),
            blob("coat", "58,44! 56,34 59,27! 66,31 70,38!"),
        ],
        [polygon("belly", "60,39 60,31 66,37"), polygon("belly", "80,37 85,31 85,39")],
    ),
    head=[blob("coat", "52,55! 58,43 65,37 79,36 87,43 93,54! 86,61 76,65 62,62")],
    patches=[
        blob("white", "52,55! 60,45 68,41 75,44! 82,41 94,53! 80,68 62,66"),
        blob("ink", "54,55! 61,48 68,45 75,48! 82,45 92,53! 84,55 77,53! 68,57"),
    ],
    face=[
        *curious_eye(68, 50.5)[:2],
        *curious_eye(82, 50)[:2],
        oval("ink", 78, 57.5, 3, 2.3),
        *mouth("72,60 76,62 81,61.4"),
    ],
    nape=(66, 56),
    bow=(-1, 15, 18),
)
