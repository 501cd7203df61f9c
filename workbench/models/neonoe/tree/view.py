"""The tree of life on screen, where a branch is chosen with the mouse or the keyboard."""

from math import ceil

from PySide6.QtCore import QEvent, QPoint, QPointF, QSize, Qt, Signal
from PySide6.QtGui import (
    QHelpEvent,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPalette,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QToolTip

from workbench.models.neonoe.tree.layout import Branch
from workbench.models.neonoe.tree.painting import TreePainting
from workbench.models.neonoe.tree.story import Story
from workbench.models.neonoe.tree.words import life_of, tree_in_words
from workbench.shell.ui.control_names import named
from workbench.shell.ui.images import titled_picture
from workbench.shell.ui.language import render, tr
from workbench.shell.ui.summaries import SpokenSummary
from workbench.shell.ui.theme import colour
from workbench.shell.ui.widgets import as_tooltip

_Key = Qt.Key
_EXPORT_SIZE = QSize(1100, 680)


class TreeView(QAbstractScrollArea):
    picked = Signal(int)  # a clade's number, or 0 for none
    activated = Signal()  # the chosen one, by a double click or Enter

    def __init__(self) -> None:
        super().__init__()
        self.setFrameShape(self.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumHeight(90)
        self.viewport().setMouseTracking(True)
        self.verticalScrollBar().setSingleStep(20)
        named(self, "dock.tree")
        self.painting: TreePainting | None = None
        self.chosen = 0
        self._story: Story | None = None
        self._spoken = SpokenSummary(self, self._summary)

    @property
    def branches(self) -> dict[int, Branch]:
        return self.painting.layout.branches if self.painting else {}

    def show_story(self, story: Story, chosen: int) -> None:
        is_new_choice = chosen != self.chosen
        self._story, self.chosen = story, chosen
        self._lay_out()
        if is_new_choice:
            self._scroll_to_chosen()
        self._spoken.outdate()

    def position_of(self, clade: int) -> QPoint:
        """Returns the middle of a branch, in the viewport."""
        branch = self.branches[clade]
        middle = QPointF((branch.xs[0] + branch.xs[-1]) / 2, branch.y)
        return middle.toPoint() - QPoint(0, self.verticalScrollBar().value())

    def picture(self, title: str) -> QImage:
        """Returns the whole tree at a size for a slide, whatever the size of the dock."""
        assert self._story
        painting = TreePainting(self._story, self.font(), *_EXPORT_SIZE.toTuple())
        height = ceil(painting.layout.height)

        def paint(painter: QPainter) -> None:
            painting.paint_tree(painter, painter.device().devicePixelRatioF())
            painting.paint_axis(painter, height)

        size = QSize(_EXPORT_SIZE.width(), height + painting.axis_height)
        return titled_picture(title, size, paint)

    def paintEvent(self, event: QPaintEvent) -> None:
        area = self.viewport().rect()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(area, colour(QPalette.ColorRole.Base))
            if not (self.painting and self.branches):
                painter.setPen(colour(QPalette.ColorRole.PlaceholderText))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(area, flags, tr("tree.empty"))
                return
            top = self.verticalScrollBar().value()
            painter.translate(0, -top)
            sight = top, top + area.height()
            self.painting.paint_tree(painter, self.devicePixelRatioF(), self.chosen, sight)
            painter.resetTransform()
            self.painting.paint_axis(painter, area.height() - self.painting.axis_height)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()
        self._scroll_to_chosen()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.picked.emit(self._clade_at(event.position().toPoint()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Its first click has chosen, and the card that this opens may have moved the tree."""
        self.activated.emit()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        is_on_one = self._clade_at(event.position().toPoint())
        shape = Qt.CursorShape.PointingHandCursor if is_on_one else Qt.CursorShape.ArrowCursor
        self.viewport().setCursor(shape)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key in (_Key.Key_Return, _Key.Key_Enter):
            self.activated.emit()
        elif key in (_Key.Key_Up, _Key.Key_Down, _Key.Key_Left, _Key.Key_Right) and self.branches:
            self.picked.emit(self._neighbour(_Key(key)))
        else:
            super().keyPressEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            number = self._clade_at(event.pos())
            text = self._about(number) if number else tr("tree.help")
            QToolTip.showText(event.globalPos(), as_tooltip(text), self)
            return True
        return super().viewportEvent(event)

    def _neighbour(self, key: Qt.Key) -> int:
        """Up and Down go through all the branches. Left goes to the parent, Right to a child."""
        order = list(self.branches)
        if not (here := self.branches.get(self.chosen)):
            return next((n for n in order if self.branches[n].clade.ended is None), order[0])
        if key == _Key.Key_Left:
            return here.clade.parent or self.chosen
        if key == _Key.Key_Right:
            children = (b.clade for b in self.branches.values() if b.clade.parent == self.chosen)
            return max(children, key=lambda clade: clade.lived, default=here.clade).number
        return order[(order.index(self.chosen) + (1 if key == _Key.Key_Down else -1)) % len(order)]

    def _about(self, number: int) -> str:
        assert self._story
        return f"{self.branches[number].clade.name}\n{render(life_of(self._story, number))}"

    def _summary(self) -> str:
        if self.chosen in self.branches:
            return self._about(self.chosen)
        return render(tree_in_words(self._story.tree)) if self._story else ""

    def _clade_at(self, point: QPoint) -> int:
        y = point.y() + self.verticalScrollBar().value()
        return self.painting.layout.clade_at(point.x(), y) if self.painting else 0

    def _lay_out(self) -> None:
        if not self._story:
            return
        # The scroll bar's room is always left, or its coming could change whether it is needed.
        bar, size = self.verticalScrollBar(), self.maximumViewportSize()
        width = size.width() - bar.sizeHint().width()
        self.painting = painting = TreePainting(self._story, self.font(), width, size.height())
        room = size.height() - painting.axis_height
        bar.setPageStep(room)
        bar.setRange(0, max(0, ceil(painting.layout.height) - room))
        self.viewport().update()

    def _scroll_to_chosen(self) -> None:
        if branch := self.branches.get(self.chosen):
            bar, margin = self.verticalScrollBar(), 2 * self.fontMetrics().height()
            lowest, highest = branch.y + margin - bar.pageStep(), branch.y - margin
            bar.setValue(round(min(max(bar.value(), lowest), highest)))
