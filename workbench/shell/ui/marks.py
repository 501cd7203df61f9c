"""Events and edits along an axis of time: a line for each, or a band if it lasts, and its name."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPalette, QPen

from engine.core.run.marks import Mark
from workbench.shell.ui import theme
from workbench.shell.ui.colours import NEUTRAL
from workbench.shell.ui.language import render, tr

_COLOURS = ("#e69f00", "#56b4e9", "#cc79a7", "#009e73", "#d55e00", "#0072b2", "#b5a800", "#8e3fc0")
_LONGEST_NAME = 150  # pixels


def event_colour(number: int | None) -> str:
    """Returns the colour of the event with that number, or grey for an edit made by hand."""
    return NEUTRAL if number is None else _COLOURS[number % len(_COLOURS)]


def marks_at(marks: Sequence[Mark], tick: float, reach: float) -> list[Mark]:
    return [mark for mark in marks if mark.start - reach <= tick <= mark.end + reach]


def describe_mark(mark: Mark) -> str:
    key = "mark.between" if mark.end > mark.start else "mark.at"
    return tr(key, name=mark.label, start=mark.start, end=mark.end)


def paint_marks(
    painter: QPainter, marks: Sequence[Mark], x_of: Callable[[int], float], area: QRectF, rows: int
) -> None:
    """Paints marks, with their names on up to that many rows.

    Where names crowd, each is given once before any is twice.
    """
    painter.save()
    painter.setClipRect(area)
    font = painter.font()
    font.setPointSizeF(font.pointSizeF() * 0.88)
    painter.setFont(font)
    for mark in marks:
        colour, left = QColor(event_colour(mark.event)), x_of(mark.start)
        lasts = mark.end > mark.start
        if not lasts:
            painter.setPen(QPen(colour, 1.5, Qt.PenStyle.DashLine))
            painter.drawLine(QLineF(left, area.top(), left, area.bottom()))
        colour.setAlpha(52 if lasts else 0)
        width = max(2, x_of(mark.end) - left)
        painter.fillRect(QRectF(left, area.top(), width, area.height()), colour)
    names = [render(mark.label) for mark in marks]
    metrics = painter.fontMetrics()
    taken = list[QRectF]()
    firsts = {name: number for number, name in reversed(list(enumerate(names)))}
    painter.setPen(theme.colour(QPalette.ColorRole.Text))
    (backing := theme.colour(QPalette.ColorRole.Base)).setAlpha(190)
    for number in sorted(range(len(marks)), key=lambda n: firsts[names[n]] != n):
        name = metrics.elidedText(names[number], Qt.TextElideMode.ElideRight, _LONGEST_NAME)
        width, height = metrics.horizontalAdvance(name) + 6, metrics.height()
        left = max(area.left(), min(x_of(marks[number].start), area.right() - width))
        boxes = [QRectF(left, area.top() + row * height, width, height) for row in range(rows)]
        if left - width > area.left() and firsts[names[number]] == number:
            boxes += [box.translated(-width, 0) for box in boxes]  # or else before its line
        if box := next((b for b in boxes if not any(map(b.intersects, taken))), None):
            taken.append(box)
            painter.fillRect(box.adjusted(2, 1, -2, -1), backing)
            painter.drawText(QPointF(box.left() + 3, box.top() + metrics.ascent()), name)
    painter.restore()
