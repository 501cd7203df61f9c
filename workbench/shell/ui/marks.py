"""Events and edits along an axis of time: a line for each, or a band if it lasts, and its name."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPalette, QPen

from engine.core.run.marks import Mark
from workbench.shell.ui import theme
from workbench.shell.ui.colours import NEUTRAL
from workbench.shell.ui.language import render, tr

_COLOURS = ("#e69f00", "#56b4e9", "#cc79a7", "#009e73", "#d55e00", "#0072b2", "#b5a800", "#8e3fc0")
_PADDING = 4  # pixels, on each side of a name


class Tag(NamedTuple):
    """A mark's name, in the box that was found for it."""

    mark: Mark
    text: str
    box: QRectF


def event_colour(number: int | None) -> str:
    """Returns the colour of the event with that number, or grey for an edit made by hand."""
    return NEUTRAL if number is None else _COLOURS[number % len(_COLOURS)]


def marks_at(marks: Sequence[Mark], tick: float, reach: float) -> list[Mark]:
    return [mark for mark in marks if mark.start - reach <= tick <= mark.end + reach]


def describe_mark(mark: Mark) -> str:
    key = "mark.between" if mark.end > mark.start else "mark.at"
    return tr(key, name=mark.label, start=mark.start, end=mark.end)


def small_font(usual: QFont) -> QFont:
    """Returns the font of the names."""
    font = QFont(usual)
    font.setPointSizeF(font.pointSizeF() * 0.88)
    return font


def place_names(
    marks: Sequence[Mark], x_of: Callable[[int], float], area: QRectF, rows: int, font: QFont
) -> list[Tag]:
    """Finds room for the names, on up to that many rows at the top of the area.

    Each is given once before any is twice. It is only repeated on the first row, and where it
    cannot be taken for the name of a neighbouring band.
    """
    metrics, tags = QFontMetricsF(font), list[Tag]()
    names = [render(mark.label) for mark in marks]
    firsts = {name: number for number, name in reversed(list(enumerate(names)))}
    height = metrics.height()
    for number in sorted(range(len(marks)), key=lambda n: firsts[names[n]] != n):
        mark, is_first = marks[number], firsts[names[number]] == number
        room = area.width() - 2 * _PADDING
        text = metrics.elidedText(names[number], Qt.TextElideMode.ElideRight, room)
        width, start = metrics.horizontalAdvance(text) + 2 * _PADDING, x_of(mark.start)
        if not is_first and mark.end > mark.start and start + width > x_of(mark.end):
            continue
        lefts = [max(area.left(), min(start, area.right() - width))]
        if is_first and lefts[0] - width > area.left():
            lefts.append(lefts[0] - width)  # or else before its line
        boxes = (
            QRectF(left, area.top() + row * height, width, height)
            for left in lefts
            for row in range(rows if is_first else 1)
        )
        if box := next((b for b in boxes if not any(b.intersects(t.box) for t in tags)), None):
            tags.append(Tag(mark, text, box))
    return tags


def paint_marks(
    painter: QPainter, marks: Sequence[Mark], x_of: Callable[[int], float], area: QRectF, rows: int
) -> None:
    """Paints marks, with their names on up to that many rows. No line crosses a name."""
    painter.save()
    painter.setClipRect(area)
    painter.setFont(small_font(painter.font()))
    tags = place_names(marks, x_of, area, rows, painter.font())
    for mark in marks:
        colour, left = QColor(event_colour(mark.event)), x_of(mark.start)
        if mark.end > mark.start:
            colour.setAlpha(52)
            width = max(2, x_of(mark.end) - left)
            painter.fillRect(QRectF(left, area.top(), width, area.height()), colour)
        else:
            top = next((tag.box.top() for tag in tags if tag.mark is mark), area.top())
            painter.setPen(QPen(colour, 1.5, Qt.PenStyle.DashLine))
            painter.drawLine(QLineF(left, top, left, area.bottom()))
    painter.setPen(theme.colour(QPalette.ColorRole.Text))
    for mark, text, box in tags:
        (tint := QColor(event_colour(mark.event))).setAlpha(90)
        for colour in (theme.colour(QPalette.ColorRole.Base), tint):
            painter.fillRect(box.adjusted(-1, 0, -1, -1), colour)
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)
    painter.restore()
