"""The widget that shows a brain at work, and answers the pointer."""

from PySide6.QtCore import QEvent, QPointF
from PySide6.QtGui import (
    QHelpEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPalette,
    QResizeEvent,
)
from PySide6.QtWidgets import QToolTip, QWidget

from engine.core.texts.message import message
from engine.neonoe.minds.data.brains import Thought
from workbench.models.neonoe.brains.layout import arrange, least_height
from workbench.models.neonoe.brains.painting import paint_brain
from workbench.models.neonoe.brains.words import ACTIONS, Node, describe, names_of, winner_of
from workbench.models.neonoe.drawing.scent_words import Scents
from workbench.shell.ui import theme
from workbench.shell.ui.language import follow, tr
from workbench.shell.ui.widgets import as_tooltip


class BrainView(QWidget):
    """Draws a brain's last thought.

    Pointing at a sense, a neuron or an action leaves only its links, and gives its figures.
    """

    def __init__(self) -> None:
        super().__init__(mouseTracking=True)
        self.thought: Thought | None = None
        self.scents: Scents = ()
        self.pointed: Node | None = None
        follow(self, lambda: self.present(self.thought))

    def present(self, thought: Thought | None) -> None:
        self.thought = thought
        if thought:
            self.setMinimumHeight(least_height(thought, self, self.scents))
            action = names_of(thought, self.scents)[ACTIONS][winner_of(thought)]
            self.setAccessibleName(tr("chart.value", name=message("inspector.brain"), value=action))
        self.update()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self.thought:
            node = self._node_at(QPointF(event.pos()))
            text = describe(self.thought, node, self.scents) if node else tr("brain.help")
            QToolTip.showText(event.globalPos(), as_tooltip(text), self)
            return True
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.present(self.thought)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point(self._node_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self._point(None)

    def paintEvent(self, event: QPaintEvent) -> None:
        if thought := self.thought:
            with QPainter(self) as painter:
                painter.fillRect(self.rect(), theme.colour(QPalette.ColorRole.Base))
                paint_brain(painter, thought, arrange(thought, self, self.scents), self.pointed)

    def _node_at(self, point: QPointF) -> Node | None:
        return arrange(self.thought, self, self.scents).node_at(point) if self.thought else None

    def _point(self, node: Node | None) -> None:
        if node != self.pointed:
            self.pointed = node
            self.update()
