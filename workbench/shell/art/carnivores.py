"""The drawings of meat eaters: long and low, with amber eyes under a frown, and teeth."""

from workbench.shell.art.anatomy import Anatomy, Legs, fang, keen_eye, mouth
from workbench.shell.art.sketch import Layer, blob, cloud, dots, fine, line, oval, polygon

LION = Anatomy(
    body=[blob("coat", "18,57 26,47 44,47 62,45 69,58 62,72 42,72 23,70")],
    coat=[oval("belly", 43, 75, 14, 7)],
    tail=Layer(
        [line("coat", 4.5, 3.5, "22,54 12,49 11,35"), blob("mane", "11,38 6.5,31 12,22! 16.5,31")]
    ),
    legs=Legs(27, 60, 63, 14, 9),
    flank=(35, 58),
    crest=Layer([cloud("mane", 67, 41, 21, 23, 11)]),
    head=[
        oval("coat", 60, 28, 5),
        oval("coat", 77, 26, 4.5),
        blob("coat", "56,41 60,30 72,26 83,32 86,39 91,44 87,53 74,57 61,53"),
    ],
    patches=[oval("belly", 83, 50, 11, 8.5), *fine(oval("mane", 59.5, 27.5, 2.4))],
    face=[
        *keen_eye(74, 38),
        blob("ink", "84,41 91,41.5 88.5,46.5"),
        *mouth("75,48 80,50.4 87,49.4"),
    ],
    nape=(65, 45),
    bow=(1, 19, 22),
    tusks=fine(fang(82, 51.4)),
)

WOLF = Anatomy(
    body=[blob("coat", "23,55 31,46 46,46 60,42 71,52 65,68 47,68 28,66")],
    coat=[blob("belly", "60,48! 76,48! 70,72! 61,66! 63,62! 57,59! 61,56!")],
    tail=Layer(
        [blob("coat", "29,48! 16,50 7,61 7,77! 17,70 23,60 29,57!")],
        [blob("belly", "6.4,65! 10,68! 12,65! 17,70! 7,77!")],
    ),
    legs=Legs(32, 62, 60, 12, 6.5),
    flank=(43, 56),
    crest=Layer(
        [blob("shade", "67,26! 73,10! 79,28!"), blob("coat", "56,32! 57,20 61,9! 67,17 71,27!")],
        [polygon("dark", "60,27 61.5,16 66.5,26")],
    ),
    head=[
        blob("coat", "50,41! 55,35! 58,27 70,23 79,29 83,33! 94,36 91,44 78,50 66,52 54,49! 57,45!")
    ],
    patches=[blob("belly", "54,51 66,43 80,40 96,39 90,54")],
    face=[*keen_eye(72, 33.5), oval("ink", 92.5, 36.5, 3, 2.7), *mouth("73,42 79,44.4 89,43")],
    nape=(64, 42),
    bow=(1, 25, 28),
    neck=(58, 54, 18),
    tusks=fine(fang(83, 45.2)),
)

LEOPARD = Anatomy(
    body=[blob("coat", "18,60 26,51 44,53 61,50 72,59 65,73 44,72 24,72")],
    coat=[
        oval("belly", 46, 76, 15, 7),
        *dots("accent", 3, "26,58 36,57 47,58 57,56 31,66 42,65 54,65 64,65"),
        *fine(*dots("accent", 1.6, "22,65 52,53 61,71 26,71")),
    ],
    tail=Layer(
        [line("coat", 6.5, 6, "23,58 12,52 9,39 14,28 23,26 27,32")],
        dots("accent", 2.3, "13,53 9,43 11,33 18,26 26,31"),
    ),
    legs=Legs(27, 64, 66, 13, 7.5),
    flank=(43, 62),
    crest=Layer(
        [oval("shade", 81, 34, 4.8, 5.5), oval("coat", 66, 34, 5.5, 6)],
        [oval("dark", 66, 34, 2.7, 3.2)],
    ),
    head=[blob("coat", "61,47 65,37 77,34 86,39 89,45 93,50 89,58 77,61 65,57")],
    patches=[oval("belly", 86, 55, 10, 7), *fine(*dots("accent", 1.6, "66,46 69,53 71,39 65,51"))],
    face=[
        *keen_eye(78, 45),
        blob("ink", "87,47 93,47.5 91,51.5"),
        *mouth("78,53 83,55.2 89,54.4"),
    ],
    nape=(68, 52),
    bow=(2, 17, 24),
    neck=(61, 61, 16),
    tusks=fine(fang(84.5, 56)),
)

CROCODILE = Anatomy(
    body=[blob("coat", "7,47! 13,59 24,61 38,57 54,58 63,66 58,79 38,81 20,77 8,65")],
    coat=[blob("belly", "10,70! 26,75 44,74 64,72! 60,86! 20,86!")],
    tail=Layer(
        [polygon("mane", "12,59 18,52 22,60 27,50 32,58 38,47 43,56 49,48 54,59 40,66 18,66")]
    ),
    legs=Legs(29, 54, 75, 11, 8, stride=0.6),
    flank=(39, 67),
    crest=Layer(
        [
            polygon("#b8404f", "62,62 88,58 88,73 62,72"),
            line("belly", 11, 6, "61,73 76,76 91,76"),
        ],
        [polygon("white", "75,72 78,68 80,72.4 84,72.6 86,68 89,73 80,73.4")],
    ),
    head=[
        blob("coat", "53,60 56,49 63,43 70,46 74,51! 84,50! 89,46 94,50 93,58 78,62 62,69"),
    ],
    patches=fine(oval("ink", 89.5, 50.5, 1.4)),
    face=[
        *keen_eye(64, 52),
        polygon("white", "70,65 74,68 76,63 80,62 83,66 85,61 88,60 91,64 92.5,58.4 78,62"),
    ],
    nape=(58, 66),
    bow=(-1, 2, 13),
)
