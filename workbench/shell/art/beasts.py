"""An animal of no known kind, whose body is drawn from its traits."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtGui import QColor, QPainter

from workbench.shell.art.anatomy import (
    GROUND,
    Anatomy,
    Legs,
    blush,
    dressed,
    gentle_eye,
    mouth,
    posed,
)
from workbench.shell.art.animals import INK, MARKS, shaded, tones_of
from workbench.shell.art.colours import PLAIN_SHADE
from workbench.shell.art.ornaments import adorned
from workbench.shell.art.sketch import (
    Layer,
    Part,
    Parts,
    blob,
    fine,
    line,
    mix,
    moved,
    oval,
    paint,
    polygon,
    within,
)

_LEAST_SHELL = 0.15  # of armour
_FANGS_FROM, _OPEN_JAWS_FROM, _FROWN_FROM = 0.25, 0.5, 0.75  # of diet
_BADGE_FROM, _SPIKES_FROM = 0.4, 0.6  # of armour; a shell that hides the flank bears its mark


class Build(NamedTuple):
    """What decides a beast's shape, each from 0 to 1."""

    bulk: float = 0.5
    jaws: float = 0
    shell: float = 0
    legs: float = 0.3
    eyes: float = 0.3
    fan: float = 0


class Beast(NamedTuple):
    build: Build
    colour: str
    shade: float = PLAIN_SHADE
    pose: str = "stand"
    marking: int = 0

    def draw(self, painter: QPainter, pixels: int) -> None:
        layers = _layers(self.build, self.pose, self.marking % len(MARKS))
        paint(painter, pixels, layers, _tones(self.colour, self.shade))


@lru_cache(256)
def _tones(colour: str, shade: float) -> dict[str, QColor]:
    coat = shaded(colour, shade)
    return tones_of(coat) | {
        "hue": QColor(colour),  # ears and tail keep it, however pale or dark the coat is
        "belly": mix(coat, "#fff8ea", 0.55 - 0.35 * shade),
        "plate": mix(coat, "#d8cdb4", 0.22),
        "seam": mix(coat, INK, 0.62),
        "outline": mix(colour, "#0c0910", 0.86),
    }


@lru_cache(1024)
def _layers(build: Build, pose: str, marking: int) -> list[Layer]:
    return adorned(posed(_dressed(build, marking), pose), build.fan)


@lru_cache(512)
def _dressed(build: Build, marking: int) -> Anatomy:
    return dressed(_anatomy(build, marking), MARKS[marking])


def _between(low: float, high: float, share: float) -> float:
    return low + (high - low) * share


def _points(*points: tuple[float, float], corners: tuple[int, ...] = ()) -> str:
    return " ".join(f"{x},{y}{'!' * (n in corners)}" for n, (x, y) in enumerate(points))


def _anatomy(build: Build, marking: int) -> Anatomy:
    bulk, jaws = build.bulk, build.jaws
    half = _between(13.5, 18, bulk)  # the body's height
    clearance = _between(6, 27, build.legs)
    y = GROUND - clearance - half  # of the body's middle
    waist = half * _between(1, 0.62, jaws)  # a grazer has a belly, and a hunter a chest
    body = blob(
        "coat",
        _points(
            (15, y), (22, y - half * 0.8), (39, y - half), (57, y - half * 0.9), (66, y),
            (58, y + half * 0.9), (39, y + waist), (22, y + waist * 0.8),
        ),
    )  # fmt: skip
    # The head is drawn about the origin. A small animal's is large for its body, as a cub's is.
    head_scale = _between(1.08, 0.94, bulk)
    head_x, head_y = 66, max(35, y - _between(13, 8, jaws))

    def on_neck(*parts: Part) -> Parts:
        return moved(parts, head_x, head_y, scale=head_scale, about=(0, 0))

    ears, (skull, patches, face) = _ears(jaws), _head(jaws)
    thigh = _between(11, 16, bulk) - 2 * build.legs
    return Anatomy(
        body=[body],
        coat=[oval("belly", 42, y + half + 1, 19, half * 0.5)],
        tail=_tail(jaws, y),
        legs=Legs(
            25, 55, y + 4, thigh, thigh * _between(0.8, 0.45, build.legs),
            hooves=jaws < _OPEN_JAWS_FROM, stride=_between(0.45, 1.05, build.legs),
        ),
        flank=(37, y - half / 2 if build.shell >= _BADGE_FROM else y + 6 * build.shell),
        crest=Layer(on_neck(*ears.shapes), on_neck(*ears.details)),
        head=on_neck(*skull),
        patches=on_neck(*patches),
        face=on_neck(*face, *_eye(build.eyes, jaws)),
        nape=(head_x - 5, head_y + 4),
        bow=(-2, min(24, 68 - 9 * jaws - head_y), 20),
        neck=(55, y - 1, 19),
        shell=_shell(build.shell, y, half, MARKS[marking]),
    )  # fmt: skip


def _tail(jaws: float, y: float) -> Layer:
    """A grazer's is a puff, which a hunter's draws out into a whip."""
    tip = (_between(11, 9, jaws), y - _between(7, 24, jaws))
    stem = line("coat", 8, 4.5, _points((21, y), (_between(15, 9, jaws), y - 3 - 5 * jaws), tip))
    return Layer([stem, oval("hue", *tip, _between(6.5, 4.2, jaws), 6.5)])


def _ears(jaws: float) -> Layer:
    """A grazer's are long and round, and a hunter's short and sharp."""
    top, wide = _between(-28, -22, jaws), _between(5.5, 5, jaws)
    corners = (0, 2, 4) if jaws >= _OPEN_JAWS_FROM else (0, 4)
    swell = wide * _between(1, 0.6, jaws)
    ear = blob(
        "hue",
        _points(
            (-wide + 1, -7), (-swell, (top - 12) / 2), (0, top), (swell, (top - 12) / 2),
            (wide, -7), corners=corners,
        ),
    )  # fmt: skip
    far = moved([ear], 2, 1, 6, about=(0, 0))
    return Layer([*far, *moved([ear], -3, 0, -24, about=(0, 0))])


def _head(jaws: float) -> tuple[Parts, Parts, Parts]:
    """Returns the head's shapes, its patches and its mouth."""
    snout = _between(19, 26, jaws)
    skull = oval("coat", 0, 0, 14, 13.5)
    if jaws < _OPEN_JAWS_FROM:
        muzzle = oval("coat", snout - 10, 4.5, 10.5, 8.5)
        tooth = polygon("white", "11,8 17,8 14,15") if jaws >= _FANGS_FROM else None
        face = [oval("ink", snout - 2, 1.5, 2.3, 1.9), *mouth(f"8,7 12,8.6 {snout - 2},7.6")]
        face += [tooth] if tooth else blush(0, 8)
        return [skull, muzzle], [oval("belly", snout - 5, 8, 10, 8)], face
    gape = _between(1, 15, jaws)
    lip, chin = (snout, 3 - gape * 0.3), (snout - 3, 5 + gape * 0.8)
    upper = blob("coat", _points((2, -12), (snout - 3, lip[1] - 9), lip, (2, 6), corners=(0, 2, 3)))
    lower = line("coat", 11, 5.5, _points((0, 9), (chin[0], chin[1] + 2.5)))
    throat = polygon("#c22f45", _points((1, 6), lip, chin))
    tooth_length = _between(3, 7.5, jaws)

    def teeth(end: tuple[float, float], shares: tuple[float, ...], way: int) -> Parts:
        roots = ((1 + (end[0] - 1) * at, 6 + (end[1] - 6) * at, at) for at in shares)
        return [
            polygon("white", _points((x - 2.8, y), (x + 2.8, y), (x, y + way * tooth_length * at)))
            for x, y, at in roots
        ]

    face = [throat, *teeth(lip, (0.45, 0.66, 0.88), 1), *teeth(chin, (0.6, 0.85), -1)]
    return [skull, upper, lower], [], [*face, oval("ink", snout - 3, lip[1] - 6.5, 2.3, 1.9)]


def _eye(eyes: float, jaws: float) -> Parts:
    size = _between(2.4, 8.6, eyes)
    x, y = 2.5, -3 - size * 0.3 - 1.5 * jaws
    rim = oval("ink", x, y, size + 0.9, size * 1.12 + 0.9)
    if jaws < _FROWN_FROM:
        return [rim, *gentle_eye(x, y, size)]
    brow = line("ink", 3.4, 2.4, _points((x - size, y - size * 1.25), (x + size + 1, y - size / 2)))
    pupil = oval("ink", x + size * 0.2, y + size * 0.1, size * 0.42, size * 0.75)
    return [rim, oval("#ffe873", x, y, size, size * 1.12), pupil, brow]


def _shell(armour: float, y: float, half: float, mark: Parts) -> Layer:
    """A saddle of plates, which grows into a dome and then puts out spikes."""
    if armour < _LEAST_SHELL:
        return Layer(())
    reach = _between(14, 27, armour)
    top, rim = y - half - _between(2, 8, armour), y + half * _between(-0.6, 0.5, armour)
    middle, height = 37, rim - top

    def on_dome(across: float, up: float) -> tuple[float, float]:
        return middle + across * reach, rim - up * height

    outline = (-1, 0), (-0.72, 0.7), (0, 1), (0.72, 0.7), (1, 0), (0, -0.06)
    dome = blob("plate", _points(*(on_dome(*at) for at in outline), corners=(0, 4)))
    spikes: list[Part] = []
    if armour >= _SPIKES_FROM:
        spike = polygon("#fff3d6", f"-5,3 0,{-12 * armour} 5,3")
        for across, up in ((-0.82, 0.55), (-0.45, 0.89), (0, 1), (0.45, 0.89)):
            spikes += moved([spike], *on_dome(across, up), across * 62, about=(0, 0))
    seams = [
        line("seam", 2, 2, _points(on_dome(at, 0), on_dome(at * 0.9, 0.5), on_dome(at * 0.6, 1)))
        for at in (-0.55, 0, 0.55)
    ]
    edge = line("#fff3d6", 5, 5, _points(on_dome(-0.97, 0), on_dome(0, -0.04), on_dome(0.97, 0)))
    badge = moved(mark, *on_dome(0, 0.48), scale=0.8, about=(0, 0))
    return Layer(
        [*spikes, dome, edge],
        within([dome], badge if badge and armour >= _BADGE_FROM else fine(*seams)),
    )
