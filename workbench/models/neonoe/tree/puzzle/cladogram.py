"""A tree of living clades with no time in it: forks on the left, and a row for each clade."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPalette, QPen
from PySide6.QtWidgets import QWidget

from engine.neonoe.records.clades import Clade
from workbench.models.neonoe.drawing.portraits import scale_of
from workbench.models.neonoe.tree.pictures import clade_portrait
from workbench.models.neonoe.tree.puzzle.groups import Group, leaves_of
from workbench.models.neonoe.tree.words import trait_figure
from workbench.shell.art.animals import Animal
from workbench.shell.art.beasts import Beast
from workbench.shell.ui.language import Text, render, tr
from workbench.shell.ui.marks import small_font
from workbench.shell.ui.theme import colour

_Role, _Align = QPalette.ColorRole, Qt.AlignmentFlag
_LOWEST_ROW, _HIGHEST_ROW = 24, 64  # pixels
_MARGIN, _WIDEST_STEP, _NARROWEST_STEP = 14, 40, 11  # a step is from one fork to the next
_RIGHT, _WRONG = "#1a8a4a", "#c0362c"
_BADGE = 7.5


class Drawing(NamedTuple):
    """All that a cladogram shows."""

    species: Sequence[Clade] = ()
    figures: Mapping[int, Animal | Beast] = {}
    groups: Sequence[Group] = ()
    title: Text = ""
    traits: Sequence[str] = ()  # whose figures follow each name, if there is room
    verdicts: Mapping[frozenset[int], bool] = {}  # on some forks: whether each is right


class Cladogram(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.drawing = Drawing()

    def show_drawing(self, drawing: Drawing) -> None:
        self.drawing = drawing
        self.setMinimumHeight(self._heading + _LOWEST_ROW * len(drawing.species))
        self.update()

    def rows_of(self, rank: int) -> QRectF:
        """Returns the room of one of the groups."""
        counts = [len(leaves_of(group)) for group in self.drawing.groups]
        row = self._row(self.size())
        return QRectF(0, self._heading + row * sum(counts[:rank]), self.width(), row * counts[rank])

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.rect(), colour(_Role.Base))
            self.paint_behind(painter)
            self.paint(painter, self.size())

    def paint_behind(self, painter: QPainter) -> None:
        """Paints what lies under the tree on screen."""

    def paint(self, painter: QPainter, size: QSize) -> None:
        if not (species := self.drawing.species):
            return
        row, metrics, forks = self._row(size), self.fontMetrics(), max(1, len(species) - 1)
        label = row + 10 + max(metrics.horizontalAdvance(clade.name) for clade in species)
        headings = [tr(f"trait.{name}") for name in self.drawing.traits]
        cell = max(map(metrics.horizontalAdvance, [*headings, "00.00"])) + 4
        room = size.width() - _MARGIN - label
        if room - cell * len(headings) < _NARROWEST_STEP * forks:
            headings = []
        step = min(_WIDEST_STEP, (room - cell * len(headings)) / forks)
        tips = _MARGIN + step * forks
        painter.setFont(small_font(self.font()))
        painter.setPen(colour(_Role.PlaceholderText))
        cells = [QRectF(tips + label + n * cell, 0, cell, row) for n in range(len(headings))]
        for box, heading in zip(cells, headings, strict=True):
            painter.drawText(QRectF(box.x(), 0, cell, self._heading), _Align.AlignCenter, heading)
        painter.setFont(self.font())
        whole = QRectF(0, 0, size.width(), self._heading)
        painter.drawText(whole, _Align.AlignCenter, render(self.drawing.title))
        order = [leaf for group in self.drawing.groups for leaf in leaves_of(group)]
        tops = {leaf: self._heading + rank * row for rank, leaf in enumerate(order)}
        for clade in species:
            self._paint_row(painter, clade, QRectF(tips + 4, tops[clade.number], label, row), cells)
        places = {leaf: QPointF(tips, top + row / 2) for leaf, top in tops.items()}
        for group in self.drawing.groups:
            self._paint_group(painter, group, places, step, parent=None)

    @property
    def _heading(self) -> int:
        return self.fontMetrics().height() + 4

    def _row(self, size: QSize) -> int:
        room = (size.height() - self._heading) // max(1, len(self.drawing.species))
        return max(_LOWEST_ROW, min(_HIGHEST_ROW, room))

    def _paint_row(self, painter: QPainter, clade: Clade, box: QRectF, cells: list[QRectF]) -> None:
        largest = max(each.traits.get("size", 1) for each in self.drawing.species)
        side, ratio = round(box.height()), painter.device().devicePixelRatioF()
        figure, scale = self.drawing.figures[clade.number], scale_of(clade.traits, largest)
        painter.drawPixmap(box.topLeft(), clade_portrait(figure, side, ratio, scale))
        painter.setPen(colour(_Role.Text))
        painter.drawText(box.adjusted(side + 3, 0, 0, 0), _Align.AlignVCenter, clade.name)
        for cell, name in zip(cells, self.drawing.traits, strict=False):
            value = trait_figure(clade, name)
            painter.drawText(cell.translated(0, box.y()), _Align.AlignCenter, value)

    def _paint_group(
        self,
        painter: QPainter,
        group: Group,
        tips: Mapping[int, QPointF],
        step: float,
        parent: QPointF | None,
    ) -> None:
        """Paints a group with the line from its parent's fork, or else with a dot to join it by."""
        here = _fork_of(group, tips, step)
        painter.setPen(QPen(colour(_Role.Text), 1.6))
        if parent is not None:
            corner = QPointF(parent.x(), here.y())
            painter.drawLines([QLineF(parent, corner), QLineF(corner, here)])
        for part in () if isinstance(group, int) else group:
            self._paint_group(painter, part, tips, step, here)
        if (verdict := self.drawing.verdicts.get(frozenset(leaves_of(group)))) is not None:
            _paint_verdict(painter, here, verdict)
        elif parent is None:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour(_Role.Highlight))
            painter.drawEllipse(here, 4, 4)


def _fork_of(group: Group, tips: Mapping[int, QPointF], step: float) -> QPointF:
    if isinstance(group, int):
        return tips[group]
    one, other = (_fork_of(part, tips, step) for part in group)
    return QPointF(min(one.x(), other.x()) - step, (one.y() + other.y()) / 2)


def _paint_verdict(painter: QPainter, at: QPointF, is_right: bool) -> None:
    """A tick or a cross, since some do not tell green from red."""
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(_RIGHT if is_right else _WRONG))
    painter.drawEllipse(at, _BADGE, _BADGE)
    painter.setPen(QPen(QColor("white"), 1.8, c=Qt.PenCapStyle.RoundCap))
    strokes = ((-4, 0, -1, 3), (-1, 3, 4, -3)) if is_right else ((-3, -3, 3, 3), (-3, 3, 3, -3))
    painter.drawLines([QLineF(*stroke).translated(at) for stroke in strokes])
