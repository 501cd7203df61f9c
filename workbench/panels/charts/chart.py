"""A plot on screen, with its legend, zoom and read-out."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, QSignalBlocker, Qt
from PySide6.QtGui import QAction, QImage, QKeySequence, QPainter, QPalette, QShortcut
from PySide6.QtWidgets import QListWidgetItem, QWidget

from engine.core.texts.message import message
from workbench.panels.charts.axes import NumberAxis, extent_of, reach_of
from workbench.panels.charts.curve_items import CurveItems
from workbench.panels.charts.log_scale import in_powers_of_ten
from workbench.panels.charts.marks_item import MarksItem
from workbench.panels.charts.pyramid import PyramidView
from workbench.panels.charts.reading import show_in_words, summary_of
from workbench.panels.charts.stacked_bands import StackedBands, edges_of
from workbench.shell.plot import Curve, Plot
from workbench.shell.ui import theme
from workbench.shell.ui.control_names import named
from workbench.shell.ui.language import bind, follow, render, tr
from workbench.shell.ui.marks import describe_mark, marks_at
from workbench.shell.ui.summaries import SpokenSummary
from workbench.shell.ui.widgets import Label, LegendStrip, as_rich_text, column, swatch

_Role = QPalette.ColorRole
_EXPORT_SIZE, _EXPORT_DENSITY = (900, 540), 2
_PAPER_SIZE = 640, 380  # about as wide as a page, so that its letters keep their size
_BANDS_READ = 4


def _listed(plot: Plot) -> Sequence[Curve]:
    """Returns the curves with a line and a place in the legend. Bands are too many for that."""
    return () if plot.stacked or plot.style == "pyramid" else plot.curves


def _as_drawn(plot: Plot, curve: Curve) -> Curve:
    return in_powers_of_ten(curve) if plot.logarithmic else curve


def _read_at(plot: Plot, index: int) -> list[Curve]:
    if plot.stacked:
        present = (curve for curve in plot.curves if curve.y[index])
        return sorted(present, key=lambda curve: -curve.y[index])[:_BANDS_READ]
    return [curve for curve in plot.curves if not (curve.dotted and np.isnan(curve.y[index]))]


class Chart(QWidget):
    """Draws a ``Plot``. A click in the legend hides a curve, and the mouse reads values off."""

    def __init__(self, density: int = 0, bold: bool = False) -> None:
        """``density`` is the pixels per point of a picture; without it, the screen's. ``bold``
        lines read from the back of a room."""
        super().__init__()
        self._density, self._bold = density, bold
        axes = {side: NumberAxis(side) for side in ("left", "bottom")}
        self.canvas = pg.PlotWidget(axisItems=axes, enableMenu=False)
        self.canvas.hideButtons()
        self.canvas.getPlotItem().setContentsMargins(0, 0, 12, 0)  # for the last number
        self.canvas.setMinimumHeight(110)
        self.canvas.setAcceptDrops(False)
        self.box = self.canvas.getViewBox()
        self.box.disableAutoRange()
        self._bands, self._marks = StackedBands(self.box), MarksItem(self.box)
        self.pyramid = PyramidView()
        self.pyramid.hide()
        self.legend, self.note = LegendStrip(), Label(wrap=True)
        self.note.setIndent(4)
        self.readout = Label(role=_Role.Text)
        self.readout.setParent(self.canvas)
        self.readout.setMargin(4)
        self.readout.setBackgroundRole(_Role.Window)
        self.readout.setAutoFillBackground(True)
        self.readout.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.readout.hide()
        self._cursor = pg.InfiniteLine(pen=pg.mkPen("#888888", style=Qt.PenStyle.DashLine))
        self._cursor.hide()
        self.box.addItem(self._cursor, ignoreBounds=True)
        self.plot = Plot("", "", np.zeros(0), [])
        self._curve_items: list[CurveItems] = []
        self._hidden: set[str] = set()  # the labels' reprs, which no language changes
        self._zoomed = False
        self._mouse: QPointF | None = None
        self._layout = column(self.canvas, self.pyramid, self.legend, self.note, grow=self.canvas)
        self._layout.setStretchFactor(self.pyramid, 1)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.setSpacing(0)
        self.setLayout(self._layout)
        self.legend.itemClicked.connect(self._toggle)
        self.box.sigRangeChangedManually.connect(self._zoom)
        self.box.sigResized.connect(lambda: self._draw())
        self.box.sigResized.connect(self._title_axes, Qt.ConnectionType.QueuedConnection)
        self.canvas.scene().sigMouseMoved.connect(self._hover)
        self.canvas.scene().sigMouseClicked.connect(
            lambda event: self.fit() if event.double() else None
        )
        self._offer_to_keyboard()
        follow(self, self._restyle)

    def _offer_to_keyboard(self) -> None:
        named(self.canvas, "control.chart")
        self._spoken = SpokenSummary(self.canvas, lambda: summary_of(self.shown))
        self.pyramid.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        read = QAction(self)
        bind(read, read.setText, "action.chart_table")
        read.setShortcuts([QKeySequence(key) for key in ("Return", "Enter")])
        read.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        read.triggered.connect(lambda: show_in_words(self.window(), self.shown))
        for picture in (self.canvas, self.pyramid):
            picture.addAction(read)
        toggle = QShortcut(QKeySequence("Return"), self.legend)
        toggle.setContext(Qt.ShortcutContext.WidgetShortcut)
        toggle.activated.connect(self._toggle_current)

    def _toggle_current(self) -> None:
        if self.legend.currentRow() >= 0:
            self._toggle(self.legend.currentItem())

    @property
    def shown(self) -> Plot:
        """The plot without the curves that were switched off."""
        return self.plot._replace(curves=[c for c in self.plot.curves if self._shows(c)])

    def show_plot(self, plot: Plot) -> None:
        old = self.plot
        self.plot = plot
        looks = [
            (p.x_label, p.y_label, p.style, [c[:2] for c in _listed(p)], p.categories)
            for p in (old, plot)
        ]
        if looks[0] != looks[1]:
            for items in self._curve_items:
                items.remove()
            density = self._density or self.devicePixelRatioF()
            self._curve_items = [
                CurveItems(self.box, curve, density, self._bold) for curve in _listed(plot)
            ]
            self._zoomed &= looks[0][:3] == looks[1][:3]
            self._restyle()
        if old.logarithmic != plot.logarithmic:
            self._zoomed = False
            self.canvas.getAxis("left").logarithmic = plot.logarithmic
        is_pyramid = plot.style == "pyramid"
        self.canvas.setVisible(not is_pyramid)
        self.legend.setVisible(not is_pyramid)
        self.pyramid.setVisible(is_pyramid)
        note = message("chart.logarithmic", note=plot.note) if plot.logarithmic else plot.note
        self.note.say(note)
        self.note.setVisible(bool(note))
        self._draw()

    def fit(self) -> None:
        """Ends any zoom, so that the axes follow the data again."""
        self._zoomed = False
        self._draw()

    def picture(self, title: str) -> QImage:
        """Returns the chart at a size for a slide or a report, whatever the size of the dock."""
        return self._picture(title, _EXPORT_SIZE, self.palette())

    def paper_picture(self, title: str) -> QImage:
        """Returns the chart for a printed page: on white, whatever the theme."""
        with theme.on_paper() as palette:
            return self._picture(title, _PAPER_SIZE, palette)

    def _picture(self, title: str, size: tuple[int, int], palette: QPalette) -> QImage:
        copy = Chart(_EXPORT_DENSITY)
        copy.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        copy.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        copy.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        heading = Label(title).bold()
        heading.setAlignment(Qt.AlignmentFlag.AlignCenter)
        heading.setMargin(6)
        copy._layout.insertWidget(0, heading)
        for part in (copy, *copy.findChildren(QWidget)):
            part.setPalette(palette)
        copy.resize(*size)
        copy.show()
        copy.show_plot(self.shown)
        for index in range(copy.legend.count()):
            copy.legend.item(index).setData(Qt.ItemDataRole.CheckStateRole, None)
        if self._zoomed:
            copy.box.setRange(self.box.viewRect(), padding=0)
            copy._zoom()
        image = QImage(copy.size() * _EXPORT_DENSITY, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(_EXPORT_DENSITY)
        for _ in range(2):  # an axis learns the room that its numbers take by being painted
            for layout in (copy._layout, copy.canvas.getPlotItem().layout):
                layout.activate()
            copy._title_axes()
            image.fill(theme.colour(_Role.Base))
            with QPainter(image) as painter:
                copy.render(painter, QPoint(), renderFlags=QWidget.RenderFlag.DrawChildren)
        copy.close()
        return image

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:  # a scene's items do not inherit it
            for axis in map(self.canvas.getAxis, ("bottom", "left")):
                axis.setTickFont(self.font())
                axis.label.setFont(self.font())
            self._restyle()
        super().changeEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def _shows(self, curve: Curve) -> bool:
        return self.plot.style == "pyramid" or repr(curve.label) not in self._hidden

    def _restyle(self) -> None:
        self.canvas.setBackground(theme.colour(_Role.Base))
        for axis in map(self.canvas.getAxis, ("bottom", "left")):
            axis.enableAutoSIPrefix(False)
            axis.setStyle(maxTickLevel=1, hideOverlappingLabels=False)
            axis.setPen(theme.colour(_Role.PlaceholderText))
            axis.setTextPen(theme.colour(_Role.Text))
        self._title_axes()
        names = list(enumerate(map(render, self.plot.categories)))
        self.canvas.getAxis("bottom").setTicks([names] if names else None)
        self.canvas.showGrid(y=True, alpha=0.15)
        with QSignalBlocker(self.legend):
            self.legend.clear()
            for curve in _listed(self.plot):
                gaps = 2 if curve.dotted and self.plot.style == "time" else int(curve.dashed)
                icon = swatch(curve.colour, *("white", curve.colour) * gaps)
                item = QListWidgetItem(icon, render(curve.label), self.legend)
                item.setFlags(Qt.ItemFlag.ItemIsEnabled)  # a click anywhere on it toggles
                item.setCheckState(
                    Qt.CheckState.Checked if self._shows(curve) else Qt.CheckState.Unchecked
                )
        self.legend.fit()

    def _title_axes(self) -> None:
        for side, label, room in (
            ("bottom", self.plot.x_label, self.box.width()),
            ("left", self.plot.y_label, self.box.height()),
        ):
            text = self.fontMetrics().elidedText(
                render(label), Qt.TextElideMode.ElideRight, max(60, int(room))
            )
            axis = self.canvas.getAxis(side)
            axis.setLabel(as_rich_text(text), color=theme.colour(_Role.Text).name())
            axis.resizeEvent()  # pyqtgraph centres a title then, and at no other time

    def _toggle(self, item: QListWidgetItem) -> None:
        curve = self.plot.curves[self.legend.row(item)]
        self._hidden ^= {repr(curve.label)}
        item.setCheckState(Qt.CheckState.Checked if self._shows(curve) else Qt.CheckState.Unchecked)
        self._draw()

    def _zoom(self, *_: Any) -> None:
        self._zoomed = True
        self._draw()

    def _draw(self) -> None:
        plot = self.shown
        if not self._density:  # a picture for a file is not read out
            self._spoken.outdate()
        if plot.style == "pyramid":
            self.pyramid.show_plot(plot)
            return
        self._marks.marks = list(plot.marks)
        if not self._zoomed:
            self._frame(plot)
        capped = plot.top and not any((curve.y > plot.top).any() for curve in plot.curves)
        self.canvas.getAxis("left").ceiling = plot.top if capped else np.inf
        self.canvas.getAxis("left").whole = plot.whole
        self._marks.update()
        self._bands.plot = plot if plot.stacked else None
        self._bands.update()
        place = 0
        for curve, items in zip(_listed(self.plot), self._curve_items, strict=True):
            items.show(self._shows(curve))
            if self._shows(curve):
                items.draw(plot, _as_drawn(plot, curve), place, len(plot.curves))
                place += 1
        self._hover(self._mouse)

    def _frame(self, plot: Plot) -> None:
        x = [plot.x]
        if plot.style == "time":
            x.append(np.array([10]))
        elif (plot.style == "bars" or plot.categories) and len(plot.x):
            half = (plot.x[1] - plot.x[0] if len(plot.x) > 1 else 1) / 2
            x = [plot.x - half, plot.x + half]
        if plot.stacked:
            y = [edges_of(plot)[-1]]
        else:
            y = [edge for curve in plot.curves for edge in reach_of(_as_drawn(plot, curve))]
        if plot.top:
            y.append(np.array([plot.top]))
        if plot.right:
            x.append(np.array([0, plot.right]))
            y.append(np.zeros(1))
        left, right = extent_of(x, plot.style == "time", 0.03)
        bottom, top = extent_of(y, plot.from_zero and not plot.logarithmic, 0.06)
        share = self._marks.share_of_names(left, right, self.font())
        top += (top - bottom) * share / (1 - share)  # so that no curve runs under a name
        self.box.setRange(QRectF(left, bottom, right - left, top - bottom), padding=0)

    def _hover(self, mouse: QPointF | None) -> None:
        plot = self.shown
        self._mouse = mouse
        inside = mouse is not None and self.box.sceneBoundingRect().contains(mouse)
        for part in (self.readout, self._cursor):
            part.setVisible(bool(inside and plot.curves and len(plot.x)))
        if mouse is None or self.readout.isHidden():
            return
        point, (width, height) = self.box.mapSceneToView(mouse), self.box.viewPixelSize()
        distances = abs(plot.x - point.x()) / width
        if plot.style == "path":
            distances = np.hypot(distances, (plot.curves[0].y - point.y()) / height)
        elif plot.style == "scatter" and (dots := [c.y for c in plot.curves if c.dotted]):
            distances = np.hypot(distances, (np.fmax.reduce(dots) - point.y()) / height)
        index = int(np.nan_to_num(distances, nan=np.inf).argmin())
        lines = [
            render(plot.categories[index])
            if plot.categories
            else tr("chart.value", name=plot.x_label, value=float(plot.x[index]))
        ]
        for curve in _read_at(plot, index):
            spread = (
                "" if curve.deviation is None else f" ± {render(float(curve.deviation[index]))}"
            )
            lines.append(
                tr("chart.value", name=curve.label, value=render(float(curve.y[index])) + spread)
            )
        lines += map(describe_mark, marks_at(plot.marks, point.x(), 4 * width)[:4])
        self._cursor.setPos(float(plot.x[index]))
        self.readout.say("\n".join(lines))
        self.readout.adjustSize()
        beside = (
            mouse.x() + 14
            if mouse.x() < self.width() / 2
            else mouse.x() - 14 - self.readout.width()
        )
        self.readout.move(max(0, round(beside)), 4)
