"""A sheet's rules as sentences, each with its share of the turns. They are dragged into order."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QApplication, QListWidget, QStyledItemDelegate, QStyleOptionViewItem

from workbench.shell.ui import theme
from workbench.shell.ui.language import tr

_GRIP, _SHARE, _MARGIN = 22, 58, 4
_LIT = QColor(255, 200, 0, 120)
_WRAPPED = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignVCenter
_Role = QPalette.ColorRole
_Index = QModelIndex | QPersistentModelIndex


def share_text(share: float) -> str:
    if not share:
        return tr("rule.never")
    text = tr("rule.share", percent=max(1, round(100 * share)))
    return f"< {text}" if share < 0.01 else text


class _RuleDelegate(QStyledItemDelegate):
    def __init__(self, view: "RuleList") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        room = QRect(0, 0, max(60, self._view.viewport().width() - _GRIP - _SHARE - _MARGIN), 0)
        text = self._view.fontMetrics().boundingRect(room, _WRAPPED, index.data())
        return QSize(0, text.height() + 2 * _MARGIN + 3)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        view = self._view
        number = index.row()
        box = self._view.visualRect(index)
        accent, ink = theme.colour(_Role.Highlight), theme.colour(_Role.Text)
        tint = QColor(accent.red(), accent.green(), accent.blue(), 45)
        painter.save()
        if number == view.lit:
            painter.fillRect(box, _LIT)
        elif number == view.currentRow():
            painter.fillRect(box, tint)
        painter.setPen(theme.colour(_Role.Mid))
        painter.drawLine(box.bottomLeft(), box.bottomRight())
        if number == view.currentRow():
            painter.setPen(accent)
            painter.drawRect(box.adjusted(0, 0, -1, -1))
        grip = QRect(box.left() + 2, box.center().y() - 8, 18, 18)
        theme.icon("play" if number == view.lit else "drag-vertical").paint(painter, grip)
        painter.setPen(ink)
        painter.drawText(box.adjusted(_GRIP, 0, -_SHARE - _MARGIN, 0), _WRAPPED, index.data())
        if number < len(view.shares):
            share = view.shares[number]
            cell = QRect(box.right() - _SHARE, box.center().y() - 10, _SHARE - _MARGIN, 18)
            bar = QRect(cell.left(), cell.bottom() + 1, cell.width(), 3)
            painter.fillRect(bar, tint)
            bar.setWidth(round(share * bar.width()))
            painter.fillRect(bar, accent)
            painter.setPen(ink if share else theme.colour(_Role.BrightText))
            painter.drawText(cell, Qt.AlignmentFlag.AlignCenter, share_text(share))
        painter.restore()


class RuleList(QListWidget):
    dragged = Signal(int, int)  # from, to

    def __init__(self) -> None:
        super().__init__()
        self.shares: Sequence[float] = ()
        self.lit = -1
        self._pressed_at = 0
        self._held = -1
        self._gap: int | None = None  # the rule above which the held one would land
        self.setItemDelegate(_RuleDelegate(self))
        self.setResizeMode(self.ResizeMode.Adjust)
        self.setWordWrap(True)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumHeight(70)

    def show_sentences(self, sentences: Sequence[str]) -> None:
        while self.count() > len(sentences):
            self.takeItem(self.count() - 1)
        self.addItems([""] * (len(sentences) - self.count()))
        for number, sentence in enumerate(sentences):
            self.item(number).setText(sentence)
        self.doItemsLayout()

    def show_play(self, shares: Sequence[float], lit: int) -> None:
        """Shows each rule's share of the turns, and lights the rule of number ``lit``."""
        if (shares, lit) != (self.shares, self.lit):
            self.shares, self.lit = shares, lit
            self.viewport().update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        at = event.position().toPoint()
        is_left = event.button() == Qt.MouseButton.LeftButton
        self._held = self.indexAt(at).row() if is_left else -1
        self._pressed_at = at.y()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        y = event.position().toPoint().y()
        is_far = abs(y - self._pressed_at) >= QApplication.startDragDistance()
        if self._held >= 0 and (is_far or self._gap is not None):
            bar = self.verticalScrollBar()
            bar.setValue(bar.value() + min(0, y) + max(0, y - self.viewport().height()))
            self._gap = sum(self._box(n).center().y() < y for n in range(self.count()))
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        held, gap = self._held, self._gap
        self._held = -1
        self._gap = None
        self.viewport().unsetCursor()
        self.viewport().update()
        super().mouseReleaseEvent(event)
        if gap is not None and held < self.count():
            self.dragged.emit(held, gap - 1 if gap > held else gap)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._gap is not None:
            y = self._box(self._gap - 1).bottom() if self._gap else self._box(0).top() + 1
            with QPainter(self.viewport()) as painter:
                painter.fillRect(0, y - 1, self.width(), 3, theme.colour(_Role.Highlight))

    def _box(self, number: int) -> QRect:
        return self.visualRect(self.model().index(number, 0))
