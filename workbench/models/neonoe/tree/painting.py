"""Painting the tree of life, on the screen or for a file."""

from functools import partial
from math import floor, inf, log10

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPalette, QPen

from engine.neonoe.records.clades import Clade
from engine.neonoe.views.clade_colours import clade_colours
from engine.neonoe.views.clade_history import with_ancestors
from workbench.models.neonoe.drawing.clade_labels import clade_labels
from workbench.models.neonoe.drawing.portraits import scale_of
from workbench.models.neonoe.tree.layout import GAP, THINNEST, Branch, TreeLayout, lay_out
from workbench.models.neonoe.tree.pictures import CladeFigures, clade_portrait
from workbench.models.neonoe.tree.story import Story
from workbench.shell.ui.language import render, tr
from workbench.shell.ui.marks import small_font
from workbench.shell.ui.theme import colour

_Role = QPalette.ColorRole
_TWIG_ALPHA, _EXTINCT_ALPHA, _VEIL_ALPHA = 105, 190, 165
_GLOW = 3  # pixels around the chosen line
_LEAST_PORTRAIT = 14  # pixels, below which one animal cannot be told from another
OVERHANG = 10  # pixels by which the largest outgrows its row, so that sizes differ in a low one
_WIDEST_COUNT = " 0000"
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


def _faded(tone: QColor, alpha: int) -> QColor:
    tone.setAlpha(alpha)
    return tone


def _ribbon(branch: Branch) -> QPainterPath:
    half = branch.thickness / 2
    xs = branch.xs.astype(float)
    xs[-1] = max(xs[-1], xs[0] + 2)  # or the briefest would not show
    outline = np.concatenate([xs, xs[::-1]]), branch.y + np.concatenate([-half, half[::-1]])
    path: QPainterPath = pg.arrayToQPath(*outline)
    return path


def _round_step(least: float) -> int:
    """Returns the smallest of 1, 2, 5, 10, 20… that is at least that."""
    unit = 10 ** max(0, floor(log10(max(1, least))))
    return int(next(unit * times for times in (1, 2, 5, 10) if unit * times >= least))


class TreePainting:
    """A story laid out for some room, whose last ``axis_height`` pixels are the time axis."""

    def __init__(self, story: Story, font: QFont, width: float, height: float) -> None:
        self.story, self.width = story, width
        self._colours = clade_colours(story.tree)
        self.figures = CladeFigures(story.frame.settings, story.tree)
        self._labels = clade_labels(story.frame, story.tree)
        self._font, self._small = font, small_font(font)
        self.axis_height = round(QFontMetricsF(self._small).height()) + 5
        measure = partial(self._text_width, QFontMetricsF(font), QFontMetricsF(self._small))
        room = height - self.axis_height
        self.layout: TreeLayout = lay_out(story.tree, story.end, width, room, measure)
        named = (branch.clade for branch in self.layout.branches.values() if branch.portrait)
        self._largest = max((clade.traits.get("size", 1) for clade in named), default=0)

    def label_of(self, clade: Clade) -> str:
        return render(self._labels[clade.number]) + ("" if clade.ended is None else " †")

    def _text_width(self, usual: QFontMetricsF, small: QFontMetricsF, clade: Clade) -> float:
        if clade.ended is not None:
            return OVERHANG + small.horizontalAdvance(self.label_of(clade))
        name = usual.horizontalAdvance(self.label_of(clade))
        return OVERHANG + name + small.horizontalAdvance(_WIDEST_COUNT)

    def paint_tree(
        self,
        painter: QPainter,
        ratio: float,
        chosen: int = 0,
        sight: tuple[float, float] = (0, inf),
    ) -> None:
        """``sight`` is the top and the bottom of what shows: a new portrait is slow to draw."""
        layout = self.layout
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(_faded(colour(_Role.Mid), 90), 1))
        for tick in self._ticks():
            painter.drawLine(QLineF(layout.x_of(tick), 0, layout.x_of(tick), layout.height))
        if chosen in layout.branches:
            self._paint_line_of(painter, chosen)
        tones = {number: self._tone(branch) for number, branch in layout.branches.items()}
        for number, branch in layout.branches.items():
            if parent := layout.branches.get(branch.clade.parent):
                painter.setPen(QPen(tones[number], 0.7 if branch.is_twig else THINNEST + 0.3))
                painter.drawLine(QLineF(branch.xs[0], parent.y, branch.xs[0], branch.y))
        for number, branch in layout.branches.items():
            painter.fillPath(_ribbon(branch), tones[number])
        if self.story.is_rewound:
            self._veil_future(painter)
        for number, branch in layout.branches.items():
            is_in_sight = sight[0] - branch.portrait < branch.y < sight[1] + branch.portrait
            if branch.portrait and number != chosen and is_in_sight:
                self._paint_label(painter, branch, ratio)
        if chosen in layout.branches:
            self._paint_label(painter, layout.branches[chosen], ratio, is_chosen=True)

    def paint_axis(self, painter: QPainter, top: float) -> None:
        layout = self.layout
        painter.fillRect(QRectF(0, top, self.width, self.axis_height), colour(_Role.Base))
        painter.setFont(self._small)
        painter.setPen(QPen(colour(_Role.PlaceholderText), 1))
        painter.drawLine(QLineF(layout.x_of(0), top + 0.5, layout.x_of(layout.end), top + 0.5))
        metrics = painter.fontMetrics()
        base = top + 3 + metrics.ascent()
        for tick in self._ticks():
            x, text = layout.x_of(tick), render(tick)
            painter.drawLine(QLineF(x, top, x, top + 3))
            painter.drawText(QPointF(x - metrics.horizontalAdvance(text) / 2, base), text)
        name = tr("column.tick")
        painter.drawText(QPointF(self.width - metrics.horizontalAdvance(name) - 8, base), name)

    def _ticks(self) -> range:
        room = QFontMetricsF(self._small).horizontalAdvance(render(self.layout.end)) + 24
        return range(0, self.layout.end + 1, _round_step(room / self.layout.scale))

    def _tone(self, branch: Branch) -> QColor:
        clade = branch.clade
        alpha = _TWIG_ALPHA if branch.is_twig else 255 if clade.ended is None else _EXTINCT_ALPHA
        return _faded(QColor(self._colours[clade.number]), alpha)

    def _paint_line_of(self, painter: QPainter, number: int) -> None:
        """Paints a glow behind a clade and behind its line of descent."""
        branches = self.layout.branches
        line = [branches[each] for each in sorted(with_ancestors(self.story.tree, [number]))]
        glow = QPainterPath()
        glow.setFillRule(Qt.FillRule.WindingFill)
        margins = QMarginsF(_GLOW, _GLOW, _GLOW, _GLOW)
        for branch, heir in zip(line, [*line[1:], None], strict=True):
            left, right = branch.xs[0], heir.xs[0] if heir else branch.xs[-1]
            width = branch.thickness.max()
            parts = [QRectF(left, branch.y - width / 2, right - left, width)]
            if heir:
                parts.append(QRectF(right, min(branch.y, heir.y), 0, abs(heir.y - branch.y)))
            for part in parts:
                glow.addRoundedRect(part + margins, _GLOW, _GLOW)
        painter.fillPath(glow, _faded(colour(_Role.Highlight), 80))

    def _veil_future(self, painter: QPainter) -> None:
        now, height = self.layout.x_of(self.story.frame.tick), self.layout.height
        painter.fillRect(
            QRectF(now, 0, self.width, height), _faded(colour(_Role.Base), _VEIL_ALPHA)
        )
        painter.setPen(QPen(colour(_Role.Text), 1, Qt.PenStyle.DashLine))
        painter.drawLine(QLineF(now, 0, now, height))

    def _paint_label(
        self, painter: QPainter, branch: Branch, ratio: float, is_chosen: bool = False
    ) -> None:
        clade, lives = branch.clade, branch.clade.ended is None
        painter.setFont(self._font if lives else self._small)
        metrics, name = painter.fontMetrics(), self.label_of(clade)
        side = branch.portrait or metrics.height()  # a twig has a label only while it is chosen
        room = side + OVERHANG
        box = QRectF(branch.xs[-1] + GAP, branch.y - side / 2, room + GAP, side)
        box.setWidth(box.width() + metrics.horizontalAdvance(name))
        if is_chosen:
            painter.setPen(QPen(colour(_Role.Highlight), 1.5))
            painter.setBrush(colour(_Role.Base))
            painter.drawRoundedRect(box.adjusted(-1, 0, 2, 0), 4, 4)
        pixels = max(_LEAST_PORTRAIT, round(room * scale_of(clade.traits, self._largest)))
        corner = QPointF(box.left() + (room - pixels) / 2, branch.y - pixels / 2)
        painter.drawPixmap(corner, clade_portrait(self.figures.of(clade), pixels, ratio))
        painter.setPen(colour(_Role.Text if lives or is_chosen else _Role.PlaceholderText))
        painter.drawText(box.adjusted(room + GAP, -4, 4, 4), _LEFT, name)
        if lives and not self.story.is_rewound:
            painter.setFont(self._small)
            painter.setPen(colour(_Role.PlaceholderText))
            painter.drawText(box.adjusted(box.width() + 5, -4, 80, 4), _LEFT, render(clade.count))
