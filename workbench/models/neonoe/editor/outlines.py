"""Regions as they show on every map, one's own or visited."""

from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from engine.neonoe.scenario.settings import Region
from engine.neonoe.views.frames import NeoNoeFrame
from workbench.models.neonoe.access import neonoe_frame
from workbench.models.neonoe.editor.boxes import rect_of
from workbench.shell.actions import Actions
from workbench.shell.world.page import WorldPage
from workbench.shell.world.strokes import use_pen
from workbench.shell.world.view import WorldView

INK, PAPER = "#202020", "#ffe680"  # one of the two stands out on any ground
_PADDING, _NARROWEST = 4, 110  # pixels


def on_screen(view: WorldView, region: Region) -> QRectF:
    return view.viewportTransform().mapRect(rect_of(region))


def tags(view: WorldView, regions: dict[str, Region]) -> dict[str, QRectF]:
    """Where the names stand, in pixels: in sight while their region is, and clear of each other."""
    metrics, screen = QFontMetricsF(view.font()), QRectF(view.viewport().rect())
    found: dict[str, QRectF] = {}
    for name, region in regions.items():
        if (shown := on_screen(view, region) & screen).isEmpty():
            continue
        width = min(metrics.horizontalAdvance(name) + 1, max(_NARROWEST, shown.width()))
        tag = QRectF(shown.left(), shown.top(), width + 2 * _PADDING, metrics.height() + 2)
        if shown.height() < 3 * tag.height() or shown.width() < tag.width():  # it would hide it
            tag.moveTop(max(0, shown.top() - tag.height()))
        tag.moveRight(min(tag.right(), screen.right()))
        while below := [other.bottom() for other in found.values() if other.intersects(tag)]:
            tag.moveTop(max(below) + 1)
        found[name] = tag
    return found


def draw_outline(painter: QPainter, area: QRectF) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    for colour, width in ((INK, 4), (PAPER, 2)):
        use_pen(painter, colour, width)
        painter.drawRect(area)


class Outlines:
    def __init__(self, actions: Actions) -> None:
        self._workspace = workspace = actions.workspace
        self._option = actions.add_option("show_regions", on=True)
        self._option.toggled.connect(lambda: self._redraw())
        workspace.changed.connect(lambda: self._offer())
        workspace.page_ready.connect(lambda page: self._welcome(page))

    def _offer(self) -> None:
        document = self._workspace.document
        self._option.setVisible(bool(document and isinstance(document.frame, NeoNoeFrame)))

    def _redraw(self) -> None:
        if page := self._workspace.page:
            page.view.viewport().update()

    def _welcome(self, page: WorldPage) -> None:
        if isinstance(page.document.frame, NeoNoeFrame):
            page.view.add_layer(partial(self._paint, page))

    def _paint(self, page: WorldPage, painter: QPainter, _: QRectF) -> None:
        regions = neonoe_frame(page.document).settings.regions
        if not (regions and self._option.isChecked()):
            return
        for region in regions.values():
            draw_outline(painter, rect_of(region))
        painter.save()
        painter.resetTransform()
        painter.setFont(page.view.font())
        painter.setPen(QColor(INK))
        painter.setBrush(QColor(PAPER))
        metrics = QFontMetricsF(page.view.font())
        for name, tag in tags(page.view, regions).items():
            text = metrics.elidedText(name, Qt.TextElideMode.ElideRight, tag.width() - 2 * _PADDING)
            painter.drawRect(tag)
            painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, text)
        painter.restore()
