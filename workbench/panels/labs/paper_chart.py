"""A plain chart for paper, or blank axes to draw on. It uses no widget, so any thread may paint."""

from collections.abc import Sequence
from math import floor, log10
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QBuffer, QLocale, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QImageWriter, QPainter, QPen, QPolygonF

from engine.core.jit.kernels import Array

WIDTH, HEIGHT = 600, 280  # in the pixels of a page, of which an inch has 96
_DENSITY, _LINE = 2, 18
_AREA = QRectF(76, 10, WIDTH - 100, HEIGHT - 54)
_Align = Qt.AlignmentFlag


class Line(NamedTuple):
    label: str
    colour: str
    y: Array  # evenly spaced, from tick 0 to the axis's last
    dotted: bool = False


class Axes(NamedTuple):
    x_label: str
    y_label: str
    last_tick: int  # with 0, this axis has no numbers
    top: float  # with 0 and no line, nor has this one


def as_png(image: QImage) -> bytes:
    (buffer := QBuffer()).open(QBuffer.OpenModeFlag.WriteOnly)
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())


def _graduations(low: float, high: float, whole: bool = False) -> list[float]:
    rough = max((high - low) / 10, 1 if whole else 1e-9)
    power = 10.0 ** floor(log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10, 20) if power * factor >= rough)
    return [n * step for n in range(-floor(-low / step), floor(high / step + 1e-9) + 1)]


def paper_chart(axes: Axes, lines: Sequence[Line], locale: QLocale) -> QImage:
    legend_rows = (len(lines) + 2) // 3
    size = WIDTH * _DENSITY, (HEIGHT + legend_rows * _LINE) * _DENSITY
    image = QImage(*size, QImage.Format.Format_RGB32)
    image.fill(QColor("white"))
    values = np.concatenate([[0, axes.top], *(line.y for line in lines)])
    low, high = float(np.nanmin(values)), float(np.nanmax(values))
    high = high if high - low > 1e-9 else low + 10
    with QPainter(image) as painter:
        painter.scale(_DENSITY, _DENSITY)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        (font := QFont()).setPixelSize(12)
        painter.setFont(font)
        _paint_axes(painter, axes, (low, high), bool(axes.top or lines), locale)
        for rank, line in enumerate(lines):
            _paint_line(painter, line, rank, low, high)
    return image


def _paint_axes(
    painter: QPainter, axes: Axes, reach: tuple[float, float], has_scale: bool, locale: QLocale
) -> None:
    def rule(start: QPointF, end: QPointF, value: float | None, box: QRectF, side: _Align) -> None:
        painter.setPen(QPen(QColor("#c8c8c8"), 0.7))
        painter.drawLine(start, end)
        painter.setPen(QColor("black"))
        if value is not None:
            painter.drawText(box, side, locale.toString(round(value, 9) + 0.0, "g", 8))

    (low, high), last = reach, axes.last_tick or 10
    for tick in _graduations(0, last, whole=True):
        x = _AREA.left() + _AREA.width() * tick / last
        ends = QPointF(x, _AREA.top()), QPointF(x, _AREA.bottom())
        box = QRectF(x - 40, _AREA.bottom() + 3, 80, _LINE)
        rule(*ends, tick if axes.last_tick else None, box, _Align.AlignCenter)
    for value in _graduations(low, high):
        y = _AREA.bottom() - _AREA.height() * (value - low) / (high - low)
        ends = QPointF(_AREA.left(), y), QPointF(_AREA.right(), y)
        box = QRectF(0, y - _LINE / 2, _AREA.left() - 6, _LINE)
        rule(*ends, value if has_scale else None, box, _Align.AlignRight | _Align.AlignVCenter)
    painter.setPen(QPen(QColor("black"), 1.2))
    painter.drawPolyline(QPolygonF([_AREA.topLeft(), _AREA.bottomLeft(), _AREA.bottomRight()]))
    below = QRectF(_AREA.left(), HEIGHT - _LINE - 4, _AREA.width(), _LINE)
    painter.drawText(below, _Align.AlignCenter, axes.x_label)
    painter.save()
    painter.rotate(-90)
    beside = QRectF(-_AREA.bottom(), 2, _AREA.height(), _LINE)
    painter.drawText(beside, _Align.AlignCenter, _fitted(painter, axes.y_label, beside))
    painter.restore()


def _fitted(painter: QPainter, text: str, box: QRectF) -> str:
    return painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(box.width()))


def _paint_line(painter: QPainter, line: Line, rank: int, low: float, high: float) -> None:
    style = Qt.PenStyle.DotLine if line.dotted else Qt.PenStyle.SolidLine
    painter.setPen(QPen(QColor(line.colour), 2.2, style))
    x = np.linspace(_AREA.left(), _AREA.right(), len(line.y))
    y = _AREA.bottom() - _AREA.height() * (line.y - low) / (high - low)
    known = np.flatnonzero(np.isfinite(y))
    for stretch in np.split(known, np.flatnonzero(np.diff(known) > 1) + 1):
        painter.drawPolyline(QPolygonF([QPointF(x[point], y[point]) for point in stretch]))
    left, top = 20 + rank % 3 * 192, HEIGHT + rank // 3 * _LINE
    painter.drawLine(QPointF(left, top + _LINE / 2), QPointF(left + 22, top + _LINE / 2))
    painter.setPen(QColor("black"))
    box = QRectF(left + 28, top, 160, _LINE)
    painter.drawText(box, _Align.AlignVCenter, _fitted(painter, line.label, box))
