"""Shapes written as lists of points, on a sheet of 100 by 100 with y downward.

In ``"10,20 30,5! 50,20"`` a smooth curve passes through each point, and ``!`` makes a corner.
"""

import cmath
import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QTransform

SHEET = 100
FINE_FROM = 30  # pixels; below, fine parts would only blur a figure


class Part(NamedTuple):
    """One filled shape of a figure."""

    tone: str  # a key of the figure's tones, or a colour
    path: QPainterPath
    fine: bool = False


Parts = Sequence[Part]


class Layer(NamedTuple):
    """Shapes that share one outline, and what is painted over them without any."""

    shapes: Parts
    details: Parts = ()


def blob(tone: str, points: str) -> Part:
    """Returns a smooth closed shape through the points."""
    knots = _knots(points)
    corners = [word.endswith("!") for word in points.split()]
    count = len(knots)
    pulls = [0 if corners[i] else (knots[(i + 1) % count] - knots[i - 1]) / 6 for i in range(count)]
    path = QPainterPath(_point(knots[0]))
    for start in range(count):
        end = (start + 1) % count
        handles = knots[start] + pulls[start], knots[end] - pulls[end], knots[end]
        path.cubicTo(*map(_point, handles))
    path.closeSubpath()
    return Part(tone, path)


def polygon(tone: str, points: str) -> Part:
    return _joined(tone, _knots(points))


def oval(tone: str, x: float, y: float, across: float, down: float = 0) -> Part:
    path = QPainterPath()
    path.addEllipse(QPointF(x, y), across, down or across)
    return Part(tone, path)


def dots(tone: str, radius: float, points: str) -> Parts:
    return [oval(tone, knot.real, knot.imag, radius) for knot in _knots(points)]


def line(tone: str, first: float, last: float, points: str) -> Part:
    """A brush stroke with round ends, whose width goes from ``first`` to ``last``."""
    spine = _spine(_knots(points))
    end = len(spine) - 1
    sides = []
    for index in range(end + 1):
        ahead = spine[min(index + 1, end)] - spine[max(index - 1, 0)]
        sides.append(1j * ahead / abs(ahead) * (first + (last - first) * index / end) / 2)
    turns = [cmath.rect(1, -math.pi * step / 6) for step in range(1, 6)]
    rim = [at + side for at, side in zip(spine, sides, strict=True)]
    rim += [spine[-1] + sides[-1] * turn for turn in turns]
    rim += [at - side for at, side in zip(spine[::-1], sides[::-1], strict=True)]
    rim += [spine[0] - sides[0] * turn for turn in turns]
    return _joined(tone, rim)


def star(tone: str, x: float, y: float, outer: float, inner: float, rays: int) -> Part:
    tips = (
        cmath.rect(inner if step % 2 else outer, math.pi * (step / rays - 0.5))
        for step in range(2 * rays)
    )
    return _joined(tone, [complex(x, y) + tip for tip in tips])


def cloud(tone: str, x: float, y: float, across: float, down: float, puffs: int) -> Part:
    """An oval with a scalloped rim."""

    def rim(step: float, reach: float) -> QPointF:
        at = cmath.rect(reach, math.tau * step / puffs)
        return QPointF(x + at.real * across, y + at.imag * down)

    swell = 1 + 2.8 / puffs
    path = QPainterPath(rim(0, 1))
    for puff in range(puffs):
        path.cubicTo(rim(puff + 0.1, swell), rim(puff + 0.9, swell), rim(puff + 1, 1))
    path.closeSubpath()
    return Part(tone, path)


def fine(*parts: Part) -> Parts:
    """Marks parts as details, which a small figure leaves out."""
    return [part._replace(fine=True) for part in parts]


def moved(
    parts: Parts,
    right: float = 0,
    down: float = 0,
    degrees: float = 0,
    scale: float = 1,
    about: tuple[float, float] = (50, 50),
) -> Parts:
    x, y = about
    move = QTransform().translate(x + right, y + down).rotate(degrees)
    move.scale(scale, scale).translate(-x, -y)
    return [part._replace(path=move.map(part.path)) for part in parts]


def moved_layers(
    layers: Iterable[Layer],
    right: float = 0,
    down: float = 0,
    degrees: float = 0,
    scale: float = 1,
    about: tuple[float, float] = (50, 50),
) -> list[Layer]:
    return [
        Layer(*(moved(parts, right, down, degrees, scale, about) for parts in layer))
        for layer in layers
    ]


def mirrored(parts: Parts) -> Parts:
    """Returns the parts with left and right swapped on the sheet."""
    mirror = QTransform(-1, 0, 0, 1, SHEET, 0)
    return [part._replace(path=mirror.map(part.path)) for part in parts]


def paired(*parts: Part) -> Parts:
    """Returns the parts and their mirror images, for a figure that is seen from the front."""
    return [*parts, *mirrored(parts)]


def within(shapes: Parts, parts: Parts) -> Parts:
    """Returns the parts cut to the shapes. A painter's clip would leave jagged edges."""
    # Qt flattens the curves that it cuts: they stay smooth if they are large meanwhile.
    grow, shrink = QTransform.fromScale(4, 4), QTransform.fromScale(0.25, 0.25)
    area = QPainterPath()
    for shape in shapes:
        area = area.united(grow.map(shape.path))
    return [part._replace(path=shrink.map(area.intersected(grow.map(part.path)))) for part in parts]


def mix(colour: QColor | str, other: QColor | str, share: float) -> QColor:
    """Returns a colour moved towards another by ``share``, from 0 to 1."""
    start, end = QColor(colour), QColor(other)
    return QColor.fromRgbF(
        start.redF() + (end.redF() - start.redF()) * share,
        start.greenF() + (end.greenF() - start.greenF()) * share,
        start.blueF() + (end.blueF() - start.blueF()) * share,
    )


def brightness(colour: str) -> float:
    tone = QColor(colour)
    return 0.3 * tone.redF() + 0.59 * tone.greenF() + 0.11 * tone.blueF()


def paint(
    painter: QPainter,
    pixels: int,
    layers: Iterable[Layer],
    tones: Mapping[str, QColor],
    outline_scale: float = 1,
) -> None:
    """Paints layers in the unit square around the origin. Outlines take the tone ``outline``."""
    painter.save()
    painter.scale(1 / SHEET, 1 / SHEET)
    painter.translate(-SHEET / 2, -SHEET / 2)
    # Half of the pen is hidden by the fill: it shows about a pixel wide, more on large figures.
    width = 2 * min(4.5, 1.2 + 55 / max(pixels, 1)) * outline_scale
    pen = QPen(tones.get("outline", QColor()), width)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    for shapes, details in layers:
        for shape in shapes:
            painter.strokePath(shape.path, pen)
        for part in (*shapes, *details):
            if pixels >= FINE_FROM or not part.fine:
                painter.fillPath(part.path, tones.get(part.tone) or QColor(part.tone))
    painter.restore()


def _knots(points: str) -> list[complex]:
    pairs = (word.rstrip("!").split(",") for word in points.split())
    return [complex(float(x), float(y)) for x, y in pairs]


def _point(at: complex) -> QPointF:
    return QPointF(at.real, at.imag)


def _joined(tone: str, corners: Sequence[complex]) -> Part:
    path = QPainterPath()
    path.addPolygon([_point(corner) for corner in corners])
    path.closeSubpath()
    path.setFillRule(Qt.FillRule.WindingFill)
    return Part(tone, path)


def _spine(knots: list[complex]) -> list[complex]:
    """Points along the Catmull-Rom curve through the knots."""
    if len(knots) == 2:
        return knots
    padded = [2 * knots[0] - knots[1], *knots, 2 * knots[-1] - knots[-2]]
    spine = []
    for index in range(len(knots) - 1):
        a, b, c, d = padded[index : index + 4]
        square, cube = 2 * a - 5 * b + 4 * c - d, 3 * (b - c) + d - a
        spine += [b + ((c - a) * t + square * t**2 + cube * t**3) / 2 for t in (0, 0.25, 0.5, 0.75)]
    return [*spine, knots[-1]]
