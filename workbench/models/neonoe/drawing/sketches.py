"""What an IA put on the map with ``self.draw``."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from engine.port.traces import Sketch

_USUAL, _INK = QColor("#d81b8c"), QColor("#22262c")


def unknown_colours(sketch: Sketch) -> list[str]:
    """Returns the colours of a sketch that Qt has no name for."""
    return [s.colour for s in sketch.shapes if s.colour and not QColor.isValidColorName(s.colour)]


def paint_sketch(painter: QPainter, sketch: Sketch) -> None:
    """Paints an IA's drawing in pixels, so that lines and letters keep their size at any zoom."""
    if not sketch.shapes:
        return
    to_screen = painter.transform()
    painter.save()
    painter.resetTransform()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for shape in sketch.shapes:
        colour = QColor(shape.colour if QColor.isValidColorName(shape.colour) else _USUAL)
        cells = [to_screen.mapRect(QRectF(x, y, 1, 1)) for x, y in shape.points]
        if shape.kind == "cell":
            colour.setAlpha(110)
            for cell in cells:
                painter.fillRect(cell, colour)
        elif shape.kind == "line":
            _line(painter, [cell.center() for cell in cells], colour)
        else:
            _label(painter, cells[0].center(), shape.text, colour if shape.colour else _INK)
    painter.restore()


def _line(painter: QPainter, points: list[QPointF], colour: QColor) -> None:
    for ink, width in ((QColor("white"), 4.5), (colour, 2.5)):
        painter.setPen(QPen(ink, width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin))
        painter.drawPolyline(points)
        painter.drawEllipse(points[-1], 2, 2)


def _label(painter: QPainter, centre: QPointF, text: str, colour: QColor) -> None:
    metrics = painter.fontMetrics()
    box = QRectF(0, 0, metrics.horizontalAdvance(text) + 4, metrics.height())
    box.moveCenter(centre)
    painter.fillRect(box, QColor(_INK if colour.lightness() > 200 else "#d0ffffff"))
    painter.setPen(colour)
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
