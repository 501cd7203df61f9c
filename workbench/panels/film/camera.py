"""One picture: a part of the world, a chart beside it, and the tick and the legend under both."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QIcon, QImage, QPainter, QPalette

from engine.core.jit.kernels import Array
from engine.core.texts.message import message
from workbench.panels.film.charting import ChartChoice, ChartPainter
from workbench.panels.film.shooting import Take
from workbench.shell.drawing.layers import Paint
from workbench.shell.drawing.scenery import AnyScenery
from workbench.shell.model_ui import Annotation
from workbench.shell.plot import Plot
from workbench.shell.ui import theme
from workbench.shell.ui.language import render

SMALLEST, LARGEST = QSize(320, 240), QSize(3840, 2160)  # pixels
_CHART_SHARE = 0.4  # of the width
_CHART_SECONDS = 0.25  # of film, between two drawings of the chart
_LINE, _ICON, _GAP, _MOST_LINES = 22, 18, 8, 3
_Role = QPalette.ColorRole


class Framing(NamedTuple):
    """What a picture holds."""

    part: QRectF  # of the world
    charted: bool = False
    captioned: bool = True
    following: bool = False  # the selected creature
    annotations: Sequence[Annotation] = ()

    @property
    def world_share(self) -> float:
        """The part of the width that the chart leaves to the world."""
        return 1 - _CHART_SHARE if self.charted else 1


def _font(bold: bool = False) -> QFont:
    font = QFont()
    font.setPixelSize(13)
    font.setBold(bold)
    return font


def _tick_text(tick: int) -> str:
    return render(message("film.tick", tick=tick))


def _flow(scenery: AnyScenery, width: float) -> Iterator[tuple[QIcon, str, float, int]]:
    """The legend's entries, each with its left edge and its line. The tick comes first."""
    metrics, line = QFontMetricsF(_font()), 0
    left = QFontMetricsF(_font(True)).horizontalAdvance(_tick_text(88_888)) + 2 * _GAP
    for icon, label in scenery.legend():
        text = metrics.elidedText(render(label), Qt.TextElideMode.ElideRight, width - 50)
        room = _ICON + 3 + metrics.horizontalAdvance(text) + _GAP
        if left + room > width:
            left, line = _GAP, line + 1
        yield icon, text, left, line
        left += room + 3


def _caption_height(scenery: AnyScenery, framing: Framing, width: float) -> int:
    lines = 1 + max((line for *_, line in _flow(scenery, width)), default=0)
    if scenery.legend_grows:
        lines = _MOST_LINES
    return min(lines, _MOST_LINES) * _LINE + _GAP if framing.captioned else 0


def size_around(scenery: AnyScenery, framing: Framing, view: QSizeF) -> QSize:
    """Returns the size of the picture that gives the world that much room.

    Sides are even, for MP4.
    """
    view = view.expandedTo(QSizeF(SMALLEST))
    width = view.width() / framing.world_share
    height = view.height() + _caption_height(scenery, framing, width)
    return QSize(round(width / 2), round(height / 2)) * 2


def pixels_of(image: QImage) -> Array:
    """Returns an image's RGB values, by row and column."""
    image = image.convertToFormat(QImage.Format.Format_RGB888)
    rows = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1)
    return rows[:, : 3 * image.width()].reshape(image.height(), -1, 3).copy()


class Camera:
    """Paints pictures of a scenery, all of one size."""

    def __init__(self, scenery: AnyScenery, framing: Framing, size: QSize, density: float) -> None:
        """``size`` is in pixels; ``density`` enlarges all that is drawn, as a finer screen does."""
        self._scenery = scenery
        self._framing = framing
        self._part = QRectF(framing.part)
        self._size, self._density = size, density
        self._width = size.width() / density
        height = size.height() / density
        height -= _caption_height(scenery, framing, self._width)
        self._view = QRectF(0, 0, round(self._width * framing.world_share), height)
        beside = QSizeF(self._width - self._view.width() - _GAP, height - _GAP).toSize()
        self._chart = ChartPainter(beside, density) if framing.charted else None
        self._filmed: Take | None = None
        self._charted: Take | None = None
        self._chart_due = 0.0

    def film(self, take: Take, seconds: float, chart: ChartChoice | None) -> QImage:
        """The picture at that time of a film. This takes over the scenery."""
        self._scenery.clock = lambda: seconds
        if take is not self._filmed:
            self._filmed, self._scenery.inspection = take, take.inspection
            self._scenery.show(take.world.frame)
        if not chart or take is self._charted or seconds < self._chart_due:
            return self.picture()
        self._charted = take
        self._chart_due = seconds + _CHART_SECONDS
        return self.picture(chart.plot(take))

    def picture(self, plot: Plot | None = None) -> QImage:
        """Paints the scenery as it stands. With no plot, the chart stays as it was."""
        image = QImage(self._size, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(self._density)
        image.fill(theme.colour(_Role.Base))
        if self._chart and plot:
            self._chart.paint(plot)
        with QPainter(image) as painter:
            painter.setFont(_font())
            painter.save()
            self._paint_world(painter)
            painter.restore()
            if self._chart:
                painter.drawImage(self._view.topRight() + QPointF(_GAP, _GAP), self._chart.image)
            if self._framing.captioned:
                self._paint_caption(painter)
        return image

    def close(self) -> None:
        if self._chart:
            self._chart.close()

    def _paint_world(self, painter: QPainter) -> None:
        scenery, part, view = self._scenery, self._part, self._view
        followed = scenery.selected[:1] if self._framing.following else []
        if followed and (point := scenery.locate(followed[0])) is not None:
            part.moveCenter(point)
        zoom = min(view.width() / part.width(), view.height() / part.height())
        painter.translate(view.center())
        painter.scale(zoom, zoom)
        painter.translate(-part.center())
        over = [partial(paint, scenery.frame) for paint in self._framing.annotations]
        layers: list[Paint] = [*scenery.layers, *over]
        for paint in layers:
            painter.save()
            painter.setClipRect(part)
            paint(painter, QRectF(part))
            painter.restore()

    def _paint_caption(self, painter: QPainter) -> None:
        top, middle = self._view.bottom() + _GAP / 2, Qt.AlignmentFlag.AlignVCenter
        painter.setPen(theme.colour(_Role.Text))
        for icon, text, left, line in _flow(self._scenery, self._width):
            place = QRectF(left, top + line * _LINE, _ICON, _LINE)
            if place.bottom() <= self._size.height() / self._density:
                icon.paint(painter, place.toRect())
                painter.drawText(place.adjusted(_ICON + 3, 0, self._width, 0), middle, text)
        painter.setFont(_font(bold=True))
        tick = _tick_text(self._scenery.frame.tick)
        painter.drawText(QRectF(_GAP, top, self._width, _LINE), middle, tick)
