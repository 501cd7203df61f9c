"""The cladogram on which a pupil joins two groups at a time, with the mouse or the keyboard."""

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPalette, QPen

from engine.core.texts.message import listed
from workbench.models.neonoe.tree.puzzle.cladogram import Cladogram, Drawing
from workbench.models.neonoe.tree.puzzle.groups import leaves_of
from workbench.shell.ui.control_names import named
from workbench.shell.ui.language import render
from workbench.shell.ui.theme import colour

_Key = Qt.Key


class TreeBuilder(Cladogram):
    """Two clicks join two groups, and so does a drag from one to the other."""

    joined = Signal(int, int)  # their ranks
    undo_asked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        named(self, "dock.puzzle.build")
        self.held: int | None = None  # the first of the two
        self._at_hand = 0  # under the mouse, or reached by the arrow keys
        self._pressed: int | None = None

    def show_drawing(self, drawing: Drawing) -> None:
        if drawing.groups != self.drawing.groups:
            self.held = self._pressed = None
        super().show_drawing(drawing)
        self._reach(min(self._at_hand, max(0, len(drawing.groups) - 1)))

    def paint_behind(self, painter: QPainter) -> None:
        if len(self.drawing.groups) < 2:
            return
        tint = colour(QPalette.ColorRole.Highlight)
        if self.hasFocus() or self.underMouse():
            painter.setPen(QPen(tint, 1))
            painter.drawRoundedRect(self.rows_of(self._at_hand).adjusted(1, 1, -1, -1), 4, 4)
        if self.held is not None:
            tint.setAlpha(70)
            painter.fillRect(self.rows_of(self.held), tint)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pressed = rank = self._rank_at(event.position())
            self._pick(rank)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (rank := self._rank_at(event.position())) is not None:
            self._reach(rank)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        rank = self._rank_at(event.position())
        if self.held is not None and self.held == self._pressed and rank not in (None, self.held):
            self._pick(rank)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, count = event.key(), len(self.drawing.groups)
        if key in (_Key.Key_Up, _Key.Key_Down) and count:
            self._reach((self._at_hand + (1 if key == _Key.Key_Down else -1)) % count)
        elif key in (_Key.Key_Return, _Key.Key_Enter) and count:
            self._pick(self._at_hand)
        elif key == _Key.Key_Left:
            self.undo_asked.emit()
        else:
            super().keyPressEvent(event)

    def _rank_at(self, point: QPointF) -> int | None:
        ranks = range(len(self.drawing.groups))
        return next((rank for rank in ranks if self.rows_of(rank).contains(point)), None)

    def _reach(self, rank: int) -> None:
        self._at_hand = rank
        members = leaves_of(self.drawing.groups[rank]) if self.drawing.groups else []
        names = [clade.name for clade in self.drawing.species if clade.number in members]
        self.setAccessibleDescription(render(listed(names)))
        self.update()

    def _pick(self, rank: int | None) -> None:
        first, self.held = self.held, rank if self.held is None else None
        if first is not None and rank is not None and first != rank:
            self._at_hand = min(first, rank)
            self.joined.emit(first, rank)
        self.update()
