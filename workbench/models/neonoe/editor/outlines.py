"""Regions as they show on every map, one's own or visited."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFontMetricsF, QPainter

from engine.neonoe.scenario.geography import Region
from engine.neonoe.views.frames import NeoNoeFrame
from workbench.models.neonoe.access import neonoe_frame
from workbench.models.neonoe.editor.boxes import rect_of
from workbench.models.neonoe.editor.region_marks import paint_regions, place_labels
from workbench.shell.actions import Actions
from workbench.shell.world.page import WorldPage
from workbench.shell.world.view import WorldView


def on_screen(view: WorldView, region: Region) -> QRectF:
    """Returns a region's rectangle in the view's pixels."""
    return view.viewportTransform().mapRect(rect_of(region))


def label_boxes(view: WorldView, regions: dict[str, Region]) -> dict[str, QRectF]:
    """Returns where each region's name stands, in the view's pixels."""
    screen = QRectF(view.viewport().rect())
    metrics = QFontMetricsF(view.font())
    return place_labels(regions, view.viewportTransform(), screen, metrics)


class RegionOutlines:
    """Adds the option that shows regions, and paints them on each NeoNoe page."""

    def __init__(self, actions: Actions) -> None:
        self._workspace = workspace = actions.workspace
        self._option = actions.add_option("show_regions", on=True)
        self._option.toggled.connect(lambda: self._redraw())
        workspace.changed.connect(lambda: self._offer())
        workspace.page_ready.connect(lambda page: self._set_up_page(page))

    def _offer(self) -> None:
        document = self._workspace.document
        self._option.setVisible(bool(document and isinstance(document.frame, NeoNoeFrame)))

    def _redraw(self) -> None:
        if page := self._workspace.page:
            page.view.viewport().update()

    def _set_up_page(self, page: WorldPage) -> None:
        if isinstance(page.document.frame, NeoNoeFrame):
            page.view.add_layer(partial(self._paint, page))

    def _paint(self, page: WorldPage, painter: QPainter, visible: QRectF) -> None:
        if self._option.isChecked():
            paint_regions(neonoe_frame(page.document), painter, visible)
