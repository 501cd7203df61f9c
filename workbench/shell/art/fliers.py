"""Animals with wings, which beat where the others' legs would step."""

from workbench.shell.art.anatomy import SHADOW, keen_eye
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


def moth(pose: str, mark: Parts) -> list[Layer]:
    """Returns a moth seen from above, at rest with its wings spread on the bark."""
    sweep = {"stand": 0, "walk": -7, "run": 9, "eat": -3}[pose]
    layers = []
    for side in (1, -1):
        ys = [50 + side * n for n in (0, 3, 14, 24, 31, 34, 42, 18, 26, 10)]
        fore = [
            blob(
                "coat",
                f"64,{ys[0]}! 66,{ys[2]} 60,{ys[5]} 47,{ys[6]}! 39,{ys[4]} 41,{ys[2]} 52,{ys[1]}!",
            )
        ]
        hind = [blob("shade", f"52,{ys[0]}! 46,{ys[3]} 31,{ys[4]} 22,{ys[7]} 32,{ys[1]}")]
        band = line("accent", 1.5, 2.5, f"47,{ys[9]} 48,{ys[8]} 56,{ys[5]}")
        specks = dots("accent", 1.7, f"58,{ys[2]} 56,{ys[3]} 46,{ys[5]} 43,{ys[3]}")
        for wing, coat in (
            (hind, dots("accent", 2, f"32,{ys[7]}")),
            (fore, moved(mark, 53, ys[3]) if mark else [band, *fine(*specks)]),
        ):
            turned = (
                moved(parts, degrees=side * sweep, about=(58, 50))
                for parts in (wing, within(wing, coat))
            )
            layers.append(Layer(*turned))
    feelers = [
        line("ink", 1.5, 3, f"74,{50 + s * 2} 82,{50 + s * 7} 87,{50 + s * 15}") for s in (1, -1)
    ]
    body = [line("light", 7, 13, "27,50 45,50 62,50"), oval("light", 72, 50, 6.5)]
    return [
        *layers[::2],
        *layers[1::2],
        Layer((), feelers),
        Layer(body, dots("ink", 2.3, "75,46 75,54")),
    ]


def bird(pose: str, mark: Parts) -> list[Layer]:
    lift = {"stand": 0, "walk": 22, "run": 55, "eat": 0}[pose]
    body = [blob("coat", "24,58! 40,44 54,38 58,24 70,19 80,27 79,42 73,62 58,73 40,70")]
    tail = [polygon("dark", "34,54 5,47 8,55 5,63 34,66")]
    wing = [blob("shade", "63,47 60,63 43,68 20,59! 37,46 52,41")]
    feathers = fine(
        line("dark", 1, 2, "28,59 40,58 50,53"), line("dark", 1, 2, "38,63 48,61 55,56")
    )
    coat = within(body, [oval("belly", 72, 60, 15, 19)])
    plumage = within(wing, moved(mark, 47, 56)) if mark else feathers
    upper = [
        Layer(tail),
        Layer([polygon("#f2b33d", "77,26 95,33 78,38")]),
        Layer(body, [*coat, *keen_eye(71, 29)]),
        Layer(*(moved(parts, degrees=lift, about=(57, 50)) for parts in (wing, plumage))),
    ]
    peck = 32 if pose == "eat" else 0
    legs = [
        line("horn", 2.6, 2.6, leg)
        for x in (49, 58)
        for leg in (f"{x},66 {x},88", f"{x - 3},88 {x + 7},88")
    ]
    bent = moved_layers(upper, -peck / 4, 0, peck, about=(52, 62))
    return [SHADOW, Layer(legs), *bent]
