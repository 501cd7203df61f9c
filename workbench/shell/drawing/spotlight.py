"""What is painted over the animals: the selected one's trail and caption, and events' names."""

from collections.abc import Iterable
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

_INK, _WIDEST = QColor("#22262c"), 280


def paint_trail(painter: QPainter, places: Iterable[tuple[float, float]]) -> None:
    """Paints a line through the places, which fades towards the first and oldest."""
    points = [painter.transform().map(QPointF(*place)) for place in places]
    painter.save()
    painter.resetTransform()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for shade, width in ((30, 4.5), (255, 2.2)):
        for number, (start, end) in enumerate(pairwise(points), 1):
            alpha = round((150 if shade < 128 else 240) * number / len(points))
            painter.setPen(
                QPen(QColor(shade, shade, shade, alpha), width, c=Qt.PenCapStyle.FlatCap)
            )
            painter.drawLine(start, end)
    painter.restore()


def paint_caption(
    painter: QPainter, visible: QRectF, above: QPointF, fullness: float, saying: str
) -> None:
    """Paints a gauge just over that point, under a bubble if the creature says something."""
    anchor, metrics = painter.transform().map(above), painter.fontMetrics()
    view = painter.transform().mapRect(visible)
    painter.save()
    painter.resetTransform()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    gauge, share = QRectF(anchor.x() - 20, anchor.y() - 10, 40, 7), min(1, max(0, fullness))
    painter.setPen(QPen(_INK, 1))
    painter.setBrush(QColor("white"))
    painter.drawRoundedRect(gauge, 3, 3)
    if line := saying.strip().partition("\n")[0]:
        text = metrics.elidedText(line, Qt.TextElideMode.ElideRight, _WIDEST)
        bubble = QRectF(0, 0, metrics.horizontalAdvance(text) + 14, metrics.height() + 4)
        left = anchor.x() - bubble.width() / 2
        if view.left() <= anchor.x() <= view.right():
            left = max(view.left() + 1, min(left, view.right() - bubble.width() - 1))
        bubble.moveBottomLeft(QPointF(left, gauge.top() - 3))
        painter.drawRoundedRect(bubble, 8, 8)
        painter.drawText(bubble, Qt.AlignmentFlag.AlignCenter, text)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor("#d55e00" if share < 0.25 else "#009e73"))
    painter.drawRoundedRect(QRectF(gauge.x() + 1, gauge.y() + 1, 38 * share, 5), 2, 2)
    painter.restore()


def paint_signs(painter: QPainter, corner: QPointF, names: Iterable[tuple[str, str]]) -> None:
    """Paints the names of the events under way, each in its colour."""
    place, metrics = painter.transform().map(corner) + QPointF(8, 8), painter.fontMetrics()
    painter.save()
    painter.resetTransform()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for name, colour in names:
        text = metrics.elidedText(name, Qt.TextElideMode.ElideRight, _WIDEST)
        sign = QRectF(
            place.x(), place.y(), metrics.horizontalAdvance(text) + 18, metrics.height() + 6
        )
        painter.setPen(QPen(QColor(colour), 2.5))
        painter.setBrush(QColor(255, 255, 255, 230))
        painter.drawRoundedRect(sign, 9, 9)
        painter.setPen(_INK)
        painter.drawText(sign, Qt.AlignmentFlag.AlignCenter, text)
        place += QPointF(0, sign.height() + 5)
    painter.restore()
