"""Regions' outlines and names, on a screen or in a picture."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QTransform

from engine.neonoe.scenario.geography import Region
from engine.neonoe.views.frames import NeoNoeFrame
from workbench.models.neonoe.editor.boxes import rect_of
from workbench.shell.drawing.strokes import use_pen

INK, PAPER = "#202020", "#ffe680"  # one of the two stands out on any ground
_PADDING, _NARROWEST = 4, 110  # pixels


def place_labels(
    regions: dict[str, Region], to_screen: QTransform, screen: QRectF, metrics: QFontMetricsF
) -> dict[str, QRectF]:
    """Returns where the names stand, in pixels.

    They stay in sight while their region is, and clear of each other.
    """
    found: dict[str, QRectF] = {}
    for name, region in regions.items():
        if (shown := to_screen.mapRect(rect_of(region)) & screen).isEmpty():
            continue
        width = min(metrics.horizontalAdvance(name) + 1, max(_NARROWEST, shown.width()))
        label = QRectF(shown.left(), shown.top(), width + 2 * _PADDING, metrics.height() + 2)
        if shown.height() < 3 * label.height() or shown.width() < label.width():  # it would hide it
            label.moveTop(max(screen.top(), shown.top() - label.height()))
        label.moveRight(min(label.right(), screen.right()))
        while below := [other.bottom() for other in found.values() if other.intersects(label)]:
            label.moveTop(max(below) + 1)
        found[name] = label
    return found


def draw_outline(painter: QPainter, area: QRectF) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    for colour, width in ((INK, 4), (PAPER, 2)):
        use_pen(painter, colour, width)
        painter.drawRect(area)


def paint_regions(frame: NeoNoeFrame, painter: QPainter, visible: QRectF) -> None:
    regions = frame.settings.regions
    to_screen = painter.transform()
    metrics = QFontMetricsF(painter.font())
    for region in regions.values():
        draw_outline(painter, rect_of(region))
    painter.save()
    painter.resetTransform()
    painter.setPen(QColor(INK))
    painter.setBrush(QColor(PAPER))
    for name, label in place_labels(
        regions, to_screen, to_screen.mapRect(visible), metrics
    ).items():
        text = metrics.elidedText(name, Qt.TextElideMode.ElideRight, label.width() - 2 * _PADDING)
        painter.drawRect(label)
        painter.drawText(label, Qt.AlignmentFlag.AlignCenter, text)
    painter.restore()
