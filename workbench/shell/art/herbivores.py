"""The drawings of plant eaters: heads held high, wide dark eyes and rosy cheeks."""

from workbench.shell.art.anatomy import Anatomy, Legs, blush, gentle_eye, mouth
from workbench.shell.art.sketch import Layer, blob, cloud, fine, line, oval

GAZELLE = Anatomy(
    body=[blob("coat", "17,51 26,42 44,44 59,43 67,52 60,64 42,64 23,62")],
    coat=[
        oval("belly", 43, 66, 17, 8),
        line("mane", 1.5, 3.5, "30,60 42,58 55,59"),
        oval("belly", 15, 52, 6, 10),
    ],
    tail=Layer([blob("belly", "21,50! 12,47 9,38! 18,41")]),
    legs=Legs(26, 59, 56, 10, 4, hooves=True),
    flank=(40, 53),
    crest=Layer(
        [
            line("horn", 4.5, 1, "76,26 73,19 71,13 73,7"),
            line("horn", 5, 1, "69,27 64,20 60,13 61,7"),
            blob("coat", "65,35! 55,34 47,26! 58,25"),
        ],
        fine(blob("pink", "62,33! 56,31.5 52,27.5! 58,28")),
    ),
    head=[blob("coat", "61,33 66,24 77,24 85,32 92,37 89,44 77,46 66,43")],
    patches=[oval("belly", 88, 44, 10, 7)],
    face=[
        *gentle_eye(75, 33),
        oval("ink", 90.5, 37.5, 2.4, 2),
        *mouth("82,41 84.5,42.4 87,42.4"),
        *blush(72, 41),
    ],
    nape=(69, 36),
    bow=(5, 31, 35),
    neck=(59, 53, 15),
)

ZEBRA = Anatomy(
    body=[blob("coat", "15,52 24,41 42,42 58,41 68,52 62,68 42,71 21,67")],
    coat=[
        oval("belly", 42, 74, 15, 7),
        line("accent", 5, 1, "22,40 24,50 20,60"),
        line("accent", 5.5, 1, "33,40 35,53 32,65"),
        line("accent", 5.5, 1, "44,40 45,52 44,64"),
        line("accent", 5, 1, "53,42 55,53 56,63"),
    ],
    tail=Layer([line("coat", 4, 3, "19,47 11,52 9,61"), blob("dark", "9,57 12.5,64 8,73! 5.5,64")]),
    legs=Legs(25, 59, 60, 13, 8, hooves=True),
    flank=(39, 55),
    crest=Layer(
        [oval("dark", 73, 18, 6, 6), blob("coat", "63,25! 61,16 64,8! 70,15 70,23!")],
        fine(blob("pink", "65,22! 64,17 65,13! 67.5,17")),
    ),
    head=[blob("coat", "61,29 67,20 78,21 86,30 94,39 91,48 81,48 66,41")],
    patches=[
        oval("muzzle", 92, 45, 11, 11),
        *fine(line("accent", 3, 1, "60,28 65,31 67,36"), line("accent", 3, 1, "86,27 82,32")),
    ],
    face=[*gentle_eye(75, 30), *fine(oval("ink", 89.5, 39.5, 1.4)), *mouth("83,43 86,45 89,45")],
    nape=(69, 32),
    bow=(6, 30, 38),
    neck=(57, 53, 20),
    striped_mane=True,
)

RABBIT = Anatomy(
    body=[blob("coat", "20,70 26,54 42,48 58,54 67,66 63,81 44,85 26,83")],
    coat=[oval("belly", 63, 74, 10, 13), *fine(line("shade", 1, 2.2, "36,63 46,68 47,80"))],
    tail=Layer([cloud("white", 16, 69, 6.5, 6.5, 7)]),
    legs=Legs(36, 61, 76, 13, 8, stride=0.8),
    flank=(39, 64),
    crest=Layer(
        [
            blob("shade", "67,42! 64,24 70,8 77,20 74,42!"),
            blob("coat", "61,44! 50,29 48,10 60,19 68,41!"),
        ],
        [blob("pink", "62,38! 54,27 51.5,15! 58,23")],
    ),
    head=[blob("coat", "54,52 59,40 72,37 83,44 88,54 81,64 64,65")],
    patches=[oval("belly", 83, 60, 10, 8)],
    face=[
        *gentle_eye(73, 49, 4.8),
        oval("#e8667f", 86.5, 52.5, 2.7, 2.2),
        *mouth("78,58 81,59.5 85,58"),
        *fine(blob("white", "80,60! 84,59.4! 84,64! 80.6,64.4!")),
        *blush(68, 58),
    ],
    nape=(64, 56),
    bow=(3, 14, 20),
)

SHEEP = Anatomy(
    body=[cloud("coat", 43, 52, 27, 20, 11)],
    coat=[
        cloud("light", 37, 39, 17, 8, 8),
        *fine(
            line("shade", 1.2, 1.8, "22,51 24,55 29,55"),
            line("shade", 1.2, 1.8, "30,61 33,64 37,62"),
            line("shade", 1.2, 1.8, "42,56 46,59 50,56"),
        ),
    ],
    tail=Layer([cloud("coat", 12, 46, 5, 5, 6)]),
    legs=Legs(28, 58, 68, 7, 6.5, hooves=True, stride=0.8),
    flank=(40, 52),
    crest=Layer([blob("muzzle", "81,36! 86,32 91,34! 87,40")]),
    head=[
        blob("muzzle", "66,42 72,33 83,35 89,45 91,55 83,60 71,54"),
        blob("muzzle", "70,39! 66,47 56,49! 59,41"),
        cloud("coat", 74, 31, 9.5, 5.5, 7),
    ],
    patches=fine(blob("pink", "66,42! 64,45.5 59.5,47! 61.5,43")),
    face=[
        *gentle_eye(79, 44.5),
        oval("pink", 88.5, 52, 2.4, 1.9),
        *mouth("81,55 84,56.8 87,56.4"),
        *blush(75, 52),
    ],
    nape=(70, 46),
    bow=(1, 21, 22),
)

MINO = Anatomy(
    body=[oval("coat", 49, 56, 30, 27)],
    coat=[oval("belly", 60, 84, 22, 13), *fine(line("light", 2, 4, "27,47 32,39 40,35"))],
    tail=Layer([line("coat", 8, 3, "24,66 14,64 10,55"), oval("belly", 10, 53, 4.5)]),
    legs=Legs(36, 63, 76, 9, 8, stride=0.7),
    flank=(35, 58),
    crest=Layer(
        [
            line("coat", 4, 3, "50,29 48,22 43,17"),
            line("coat", 4, 3, "61,31 64,23 70,18"),
            oval("belly", 41, 15, 5.5),
            oval("belly", 72, 16, 5.5),
        ]
    ),
    head=[oval("white", 73, 47, 7.5, 9.5), oval("white", 58, 47, 8.5, 10.5)],
    patches=(),
    face=[
        oval("ink", 60.5, 48, 4.6, 6),
        oval("ink", 75, 48, 4.2, 5.6),
        *fine(oval("white", 62, 45.5, 1.7), oval("white", 76.4, 45.6, 1.6)),
        blob("ink", "59,62! 66,63 73,61! 70,68 63,69"),
        *fine(oval("#ff8f9a", 66, 67.4, 3, 1.7)),
        *blush(52, 63),
    ],
    nape=(49, 56),
    bow=(0, 1, 27),
)
