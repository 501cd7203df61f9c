"""The ornaments that show an animal's display: a fan, and spots on its flank."""

import cmath
from collections.abc import Sequence
from math import radians

from workbench.shell.art.anatomy import GROUND
from workbench.shell.art.sketch import Layer, Part, Parts, line, mix, moved_layers, oval, within

NO_DISPLAY = -1.0  # of a species that lacks the trait. One that has it but shows none has 0
DRAB = "#9a9783"
_BRIGHTEST = ("#ff5a14", "#ffd21f", "#ff2d95", "#16e0ff")  # they stand out on grass and on water
_ROOT = complex(42, 53)
_FEATHERS = (-84, -109, -134, -159, -184)  # degrees: from upright to backward
_LEAST_SCALE = 0.8  # of a body, which makes room for the widest fan


def tones_at(display: float) -> list[str]:
    """Returns an orange, a yellow, a pink and a blue, which a slight display leaves drab."""
    return [mix(DRAB, tone, min(1, 1.3 * display)).name() for tone in _BRIGHTEST]


def spots(body: Parts, display: float) -> Parts:
    """Returns spots along a body, which grow with the display."""
    box = max((part.path.boundingRect() for part in body), key=lambda b: b.width() * b.height())
    radius = (0.08 + 0.2 * display) * min(box.width(), box.height())
    places = zip(tones_at(display), (0.2, 0.42, 0.62), (0.5, 0.36, 0.58), strict=False)
    found = [
        oval(tone, box.left() + across * box.width(), box.top() + down * box.height(), radius)
        for tone, across, down in places
    ]
    return within(body, found)


def adorned(layers: Sequence[Layer], display: float) -> list[Layer]:
    """Returns any animal with a fan behind it, and spots on its largest part."""
    if display <= 0:
        return list(layers)
    spotted = list(layers)
    body = max(range(len(layers)), key=lambda rank: _coat_area(layers[rank]))
    shapes, details = layers[body]
    spotted[body] = Layer(shapes, [*details, *spots(shapes, display)])
    scale = 1 - (1 - _LEAST_SCALE) * display
    return [_fan(display), *moved_layers(spotted, scale=scale, about=(80, GROUND))]


def _coat_area(layer: Layer) -> float:
    boxes = (part.path.boundingRect() for part in layer.shapes if part.tone == "coat")
    return max((box.width() * box.height() for box in boxes), default=0)


def _fan(display: float) -> Layer:
    feathers: list[Part] = []
    eyes: list[Part] = []
    width, tones = 7 + 8 * display, tones_at(display)
    for rank, degrees in enumerate(_FEATHERS):
        reach = (19 + 20 * display) * (1 - 0.065 * rank)
        tip = _ROOT + cmath.rect(reach, radians(degrees))
        points = f"{_ROOT.real},{_ROOT.imag} {tip.real},{tip.imag}"
        feathers.append(line(tones[rank % 2], 6, width, points))
        eyes.append(oval(tones[3 - rank % 2], tip.real, tip.imag, width * 0.3))
    return Layer(feathers, eyes)
