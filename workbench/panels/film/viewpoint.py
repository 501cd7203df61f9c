"""What the window shows of a world, as a picture or a film takes it."""

from contextlib import closing

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QImage

from workbench.panels.charts.panel import ChartsPanel
from workbench.panels.film.camera import LARGEST, Camera, Framing, size_around
from workbench.panels.film.charting import ChartChoice
from workbench.panels.film.shooting import TakeRequest
from workbench.shell.actions import Actions
from workbench.shell.model_ui import all_uis, scenery_of
from workbench.shell.ui.language import language
from workbench.shell.world.page import WorldPage


class Viewpoint:
    """The area, options and chart of the page in front, at this moment."""

    def __init__(
        self, page: WorldPage, actions: Actions, charts: ChartsPanel | None, density: int
    ) -> None:
        assert page.scenery
        self._scenery = page.scenery
        document = page.document
        view = page.view
        seen = QRectF(view.to_world(QPointF()), view.viewport().size().toSizeF() / view.zoom)
        following = (
            page.following and bool(document.selection.ids) and not seen.contains(page.scenery.area)
        )
        part = seen if following else seen & page.scenery.area
        part = page.scenery.area if part.isEmpty() else part
        offered = all_uis()[document.model].annotations
        annotations = [paint for option, paint in offered.items() if actions[option].isChecked()]
        self._framing = Framing(part, charts is not None, True, following, annotations)
        size = size_around(page.scenery, self._framing, part.size() * view.zoom)
        self._density = min(
            density, LARGEST.width() / size.width(), LARGEST.height() / size.height()
        )
        self.size: QSize = size * (self._density / 2) * 2
        enrich = page.scenery.needs(page.colouring)
        selected = next(iter(document.selection.ids), None)
        self.request = TakeRequest(document.world, enrich, selected, language().code)
        self.chart, self._plot = None, None
        if charts:
            charts.present(document)  # its dock may be hidden
            self._plot = charts.chart.shown
            shown = [curve.label for curve in self._plot.curves]
            hidden = tuple(c.label for c in charts.chart.plot.curves if c.label not in shown)
            self.chart = ChartChoice(charts.dataset.value, charts.subject.value, hidden)

    def picture(self) -> QImage:
        with closing(Camera(self._scenery, self._framing, self.size, self._density)) as camera:
            return camera.picture(self._plot)

    def film_camera(self) -> Camera:
        """Returns a camera with a scenery of its own, since a film has its own time."""
        shown, own = self._scenery, scenery_of(self._scenery.frame)
        own.selected, own.overlays, own.colouring = shown.selected, shown.overlays, shown.colouring
        own.hidden = shown.hidden
        return Camera(own, self._framing, self.size, self._density)
