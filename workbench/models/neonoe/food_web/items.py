"""The pictures and the arrows of a food web's diagram."""

from collections.abc import Sequence
from itertools import dropwhile, takewhile
from math import hypot

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QPainter,
    QPainterPath,
    QPainterPathStroker,
    QPalette,
    QPen,
    QPolygonF,
)
from PySide6.QtWidgets import QApplication, QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from engine.neonoe.views.food_web import Link
from workbench.models.neonoe.food_web.nodes import Node
from workbench.shell.art.library import portrait
from workbench.shell.ui.language import Text, render
from workbench.shell.ui.theme import colour, is_dark

USUAL_WIDTH = 2.0  # of an arrow, in pixels
_Role = QPalette.ColorRole
_DISCS = {True: ("#fbeed9", "#5d564b"), False: ("#e2f2d5", "#44563f")}  # by is_animal, then theme
_BENDS = (0, 0.12, -0.12, 0.25, -0.25, 0.4, -0.4, 0.6, -0.6)  # of an arrow's length
_STEPS = 40  # in which a curve is followed
_GRIP = 14  # pixels across an arrow, for the mouse


def line_height() -> float:
    return QFontMetricsF(QApplication.font()).height()


def _write(painter: QPainter, box: QRectF, text: str, ink: QColor) -> None:
    """Writes on a plate, so that an arrow passes behind the words."""
    plate = colour(_Role.Base)
    plate.setAlpha(215)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(plate)
    painter.drawRoundedRect(box, 4, 4)
    painter.setPen(ink)
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)


class NodeItem(QGraphicsItem):
    """A picture on a disc, above its name and a caption. Its position is the disc's centre."""

    def __init__(self, node: Node) -> None:
        super().__init__()
        self.node = node
        self.radius = 24.0
        self.is_chosen = self.is_flagged = False
        self._lines: list[tuple[QRectF, str]] = []
        self.setZValue(1)
        self.setCacheMode(self.CacheMode.DeviceCoordinateCache)

    def arrange(self, radius: float, room: float, caption: Text) -> None:
        """Takes that radius, and cuts its texts to the width of ``room``."""
        metrics, lines = QFontMetricsF(QApplication.font()), list[tuple[QRectF, str]]()
        for text in filter(None, (render(self.node.label), render(caption))):
            shown = metrics.elidedText(text, Qt.TextElideMode.ElideRight, room - 6)
            width, height = metrics.horizontalAdvance(shown) + 6, metrics.height()
            lines.append(
                (QRectF(-width / 2, radius + 2 + len(lines) * height, width, height), shown)
            )
        if (radius, lines) != (self.radius, self._lines):
            self.prepareGeometryChange()
            self.radius, self._lines = radius, lines
            self.update()

    def covers(self, point: QPointF, margin: float = 0) -> bool:
        """Tells whether a point of the scene is on its disc or its texts, or that near them."""
        own = point - self.pos()
        return hypot(own.x(), own.y()) <= self.radius + margin or any(
            box.adjusted(-margin, -margin, margin, margin).contains(own) for box, _ in self._lines
        )

    def boundingRect(self) -> QRectF:
        reach = self.radius + 8
        bounds = QRectF(-reach, -reach, 2 * reach, 2 * reach)
        for box, _ in self._lines:
            bounds |= box
        return bounds

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(QApplication.font())
        rim = QPen(colour(_Role.Highlight), 3) if self.is_chosen else QPen(colour(_Role.Mid), 1)
        painter.setPen(rim)
        painter.setBrush(QColor(_DISCS[self.node.is_animal][is_dark()]))
        painter.drawEllipse(QPointF(), self.radius, self.radius)
        side = 1.7 * self.radius
        painter.save()
        painter.scale(side, side)
        figure = self.node.figure or portrait(self.node.picture, self.node.colour)
        figure.draw(painter, round(2 * side))
        painter.restore()
        for (box, text), role in zip(
            self._lines, (_Role.Text, _Role.PlaceholderText), strict=False
        ):
            _write(painter, box, text, colour(role))
        if self.is_flagged:
            self._paint_flag(painter)

    def _paint_flag(self, painter: QPainter) -> None:
        badge = QRectF(0, 0, 17, 17)
        badge.moveCenter(QPointF(-0.75, -0.75) * self.radius)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour(_Role.BrightText))
        painter.drawEllipse(badge)
        font = QFont(painter.font())
        font.setBold(True)
        painter.setFont(font)
        painter.setPen(colour(_Role.Base))
        painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, "!")


def _curve(start: QPointF, end: QPointF, bend: float) -> list[QPointF]:
    along = end - start
    aside = QPointF(-along.y(), along.x()) * (2 * bend)
    shares = (step / _STEPS for step in range(_STEPS + 1))
    return [start + along * share + aside * (share * (1 - share)) for share in shares]


def route(
    food: NodeItem, eater: NodeItem, others: Sequence[NodeItem], both_ways: bool, room: QRectF
) -> float:
    """Returns the least bend with which an arrow stays in the room, clear of the other pictures."""
    fewest, best = _STEPS, 0.0
    for bend in [bend for bend in _BENDS if bend > 0] if both_ways else _BENDS:
        points = _curve(food.pos(), eater.pos(), bend)[::2]
        swept = QPolygonF(points).boundingRect().adjusted(-1, -1, 1, 1)
        if bend and not all(map(room.contains, points)):
            continue
        near = [other for other in others if other.sceneBoundingRect().intersects(swept)]
        hits = sum(any(other.covers(point, 8) for point in points) for other in near)
        if hits < fewest:
            fewest, best = hits, bend
        if not hits:
            break
    return best


class ArrowItem(QGraphicsItem):
    """An arrow from a food to its eater. One of width 0 is dotted."""

    def __init__(self, link: Link | None = None) -> None:
        super().__init__()
        self.link = link
        self.bend = 0.0
        self.width = USUAL_WIDTH
        self.caption: Text = ""
        self.is_chosen = False
        self._shaft, self._head, self._shape = QPainterPath(), QPolygonF(), QPainterPath()

    @property
    def middle(self) -> QPointF:
        return self._shaft.pointAtPercent(0.5)

    def join(self, food: NodeItem, eater: NodeItem) -> None:
        if food is eater:  # a ring on its right
            centre = food.pos() + QPointF(food.radius + 4, 0)
            ring = (QLineF.fromPolar(15, 180 + 9 * step) for step in range(_STEPS))
            points = [centre + line.p2() for line in ring]
        else:
            points = _curve(food.pos(), eater.pos(), self.bend)
        # It stops where it first meets the eater, or its head would hide behind the name.
        leaving = dropwhile(lambda point: food.covers(point, 2), points)
        arriving = takewhile(lambda point: not eater.covers(point, 2), leaving)
        clear = [point for point in arriving if not food.covers(point, 2)]
        self.follow(clear if len(clear) > 1 else points)

    def follow(self, points: list[QPointF]) -> None:
        """Runs through these points, with its head at the last."""
        self.prepareGeometryChange()
        tip, length = points[-1], 9 + 1.3 * self.width
        before = [point for point in points if QLineF(point, tip).length() > length] or points[:1]
        back = QLineF(tip, before[-1])
        back.setLength(length)
        neck = back.p2()
        aside = QPointF(-back.dy(), back.dx()) * ((3.5 + 0.8 * self.width) / length)
        self._head = QPolygonF([tip, neck + aside, neck - aside])
        self._shaft = QPainterPath()
        self._shaft.addPolygon(QPolygonF([*before, neck + (tip - neck) * 0.1]))
        whole, stroker = QPainterPath(self._shaft), QPainterPathStroker()
        whole.lineTo(tip)
        stroker.setWidth(max(_GRIP, self.width))
        self._shape = stroker.createStroke(whole)
        self.update()

    def shape(self) -> QPainterPath:
        return self._shape

    def boundingRect(self) -> QRectF:
        return self._shape.boundingRect().adjusted(-40, -14, 40, 14)  # for its head and caption

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        ink = colour(_Role.Highlight if self.is_chosen else _Role.PlaceholderText)
        style = Qt.PenStyle.SolidLine if self.width else Qt.PenStyle.DotLine
        width = max(1, self.width) + (1.5 if self.is_chosen else 0)
        painter.strokePath(self._shaft, QPen(ink, width, style, Qt.PenCapStyle.FlatCap))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(ink)
        painter.drawPolygon(self._head)
        if text := render(self.caption):
            box = QFontMetricsF(painter.font()).boundingRect(text).adjusted(-4, 0, 4, 0)
            box.moveCenter(self.middle)
            _write(painter, box, text, colour(_Role.Text))
