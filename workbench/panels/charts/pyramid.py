"""Drawing a plot as a pyramid: a centred bar for each level, shared among the curves."""

import numpy as np
from PySide6.QtCore import QEvent, QLocale, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QHelpEvent, QPainter, QPaintEvent, QPalette, QPen
from PySide6.QtWidgets import QToolTip, QWidget

from engine.core.jit.kernels import Array
from workbench.shell.plot import Curve, Plot, efficiencies, level_totals
from workbench.shell.ui import theme
from workbench.shell.ui.colours import is_light
from workbench.shell.ui.language import follow, render, tr
from workbench.shell.ui.widgets import as_tooltip

_Role, _Align = QPalette.ColorRole, Qt.AlignmentFlag
_MARGIN, _TALLEST, _THINNEST = 6, 110, 2  # pixels: around all, of a level, of a bar
_ARROW = 17  # pixels, before a percent
_KEY = 12  # pixels, for a square of colour before a name
_NAMED_FROM = 0.005  # of its level, or of itself: a smaller part of a species is not listed there


def rounded(value: float, digits: int = 3) -> str:
    """Writes a number whole, or with that many digits if it is small."""
    if value >= 10 ** (digits - 1):
        return QLocale().toString(float(value), "f", 0)
    return QLocale().toString(float(f"{value:.{digits}g}") if value >= 0.001 else 0.0, "g", digits)


def bar_widths(totals: Array, logarithmic: bool) -> Array:
    """Returns each level's width, from 0 to 1."""
    if logarithmic and (present := totals > 0).any():
        floor = 10 ** (np.floor(np.log10(totals[present].min() / 2)))
        totals = np.log10(np.maximum(totals, floor) / floor)
    return np.asarray(totals / (totals.max(initial=0) or 1))


def _parts(plot: Plot, level: int) -> list[Curve]:
    """Returns the curves that count at a level."""
    total = sum(curve.y[level] for curve in plot.curves)
    return [c for c in plot.curves if c.y[level] > _NAMED_FROM * min(total, c.y.sum())]


class PyramidView(QWidget):
    """Above each bar are its level's name and its total. A tooltip gives every part of it."""

    def __init__(self) -> None:
        super().__init__()
        self.plot = Plot("", "", np.zeros(0), [])
        self.setMinimumHeight(110)
        follow(self, self._describe)

    def show_plot(self, plot: Plot) -> None:
        self.plot = plot
        self._describe()

    def details(self, level: int) -> str:
        """Returns a level's total, each part of it, and what it gets from the level below."""
        plot = self.plot
        total = rounded(level_totals(plot)[level])
        lines = [tr("chart.value", name=plot.categories[level], value=total)]
        lines += (
            tr("chart.value", name=curve.label, value=rounded(curve.y[level]))
            for curve in _parts(plot, level)
        )
        if plot.passes_up and np.isfinite(percent := efficiencies(plot)[level]):
            lines.append(tr("pyramid.received", percent=rounded(percent, 2)))
        return "\n".join(lines)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            under = [n for n, band in enumerate(self._bands()) if band.contains(event.pos())]
            text = self.details(under[0]) if under else ""
            QToolTip.showText(event.globalPos(), as_tooltip(text), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        plot = self.plot
        totals, percents = level_totals(plot), efficiencies(plot)
        widths = bar_widths(totals, plot.logarithmic)
        line = self.fontMetrics().height() + 1
        arrow = self.fontMetrics().horizontalAdvance("0000 %") + _ARROW
        gutter = arrow if plot.passes_up else 0  # on both sides, so that the bars stay centred
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colour(_Role.Base))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for level, band in enumerate(self._bands()):
                if level < len(totals) - 1:
                    painter.setPen(QPen(theme.colour(_Role.Mid), 0.5))
                    painter.drawLine(band.topLeft(), band.topRight())
                room = band.adjusted(0, line, 0, -2)
                width = max(_THINNEST, widths[level] * (room.width() - 2 * gutter))
                bar = QRectF(room.center().x() - width / 2, room.top(), width, room.height())
                unnamed = self._paint_bar(painter, level, bar) if totals[level] else []
                heading = QRectF(band.left(), band.top(), band.width(), line)
                self._paint_heading(painter, level, heading, unnamed)
                if plot.passes_up and np.isfinite(percents[level]):
                    self._paint_efficiency(painter, room, percents[level])

    def _describe(self) -> None:
        self.setAccessibleName(render(self.plot.y_label) or tr("control.chart"))
        self.setAccessibleDescription("\n".join(map(self.details, range(len(self.plot.x)))))
        self.update()

    def _bands(self) -> list[QRectF]:
        """Returns the room of each level, from the bottom up."""
        area, count = QRectF(self.rect()).adjusted(_MARGIN, 2, -_MARGIN, -2), len(self.plot.x)
        height = min(_TALLEST, area.height() / max(1, count))
        floor = area.center().y() + height * count / 2
        return [
            QRectF(area.left(), floor - height * (level + 1), area.width(), height)
            for level in range(count)
        ]

    def _font(self, bold: bool) -> QFont:
        font = QFont(self.font())
        font.setBold(bold)
        return font

    def _paint_heading(
        self, painter: QPainter, level: int, area: QRectF, keyed: list[Curve]
    ) -> None:
        """Paints a level's name and total, and between them a key to as many curves as fit."""
        left = _Align.AlignLeft | _Align.AlignVCenter
        name, total = render(self.plot.categories[level]), rounded(level_totals(self.plot)[level])
        painter.setPen(theme.colour(_Role.Text))
        painter.setFont(self._font(bold=True))
        advance = painter.fontMetrics().horizontalAdvance
        painter.drawText(area, _Align.AlignRight | _Align.AlignVCenter, total)
        painter.drawText(area, left, name)
        rest = area.adjusted(advance(name) + 10, 0, -advance(total) - 8, 0)
        painter.setFont(self._font(bold=False))
        advance = painter.fontMetrics().horizontalAdvance
        for curve in keyed:
            label = render(curve.label)
            if _KEY + advance(label if curve is keyed[-1] else f"{label}  …") > rest.width():
                painter.drawText(rest, left, "…")
                break
            painter.fillRect(QRectF(rest.left(), rest.center().y() - 4, 9, 9), QColor(curve.colour))
            painter.drawText(rest.adjusted(_KEY, 0, 0, 0), left, label)
            rest.setLeft(rest.left() + _KEY + advance(f"{label}  "))

    def _paint_bar(self, painter: QPainter, level: int, bar: QRectF) -> list[Curve]:
        """Paints a level's parts, and returns those that had no room for their name."""
        painter.setFont(self._font(bold=False))
        metrics, parts = painter.fontMetrics(), _parts(self.plot, level)
        left, total, unnamed = bar.left(), sum(curve.y[level] for curve in parts), []
        for curve in parts:
            part = QRectF(left, bar.top(), bar.width() * curve.y[level] / total, bar.height())
            colour, name = QColor(curve.colour), render(curve.label)
            painter.fillRect(part, colour)
            is_wide = metrics.horizontalAdvance(name) + 6 < part.width()
            if is_wide and metrics.ascent() <= part.height():
                painter.setPen(QColor("black" if is_light(colour) else "white"))
                painter.drawText(part, _Align.AlignCenter | Qt.TextFlag.TextDontClip, name)
            else:
                unnamed.append(curve)
            left = part.right()
        return unnamed

    def _paint_efficiency(self, painter: QPainter, room: QRectF, percent: float) -> None:
        """Paints an arrow that rises from the level below, and the percent that it brings."""
        text = tr("pyramid.percent", percent=rounded(percent, 2))
        painter.setFont(self._font(bold=True))
        box = QRectF(0, 0, room.width(), painter.fontMetrics().height())
        box.moveCenter(room.center())
        painter.setPen(QPen(theme.colour(_Role.Link), 1.8))
        tip = QPointF(box.left() + 8, box.top() + 2)
        for end in (QPointF(0, box.height() - 4), QPointF(-4, 4), QPointF(4, 4)):
            painter.drawLine(tip, tip + end)
        painter.drawText(box.adjusted(_ARROW, 0, 0, 0), _Align.AlignVCenter, text)
