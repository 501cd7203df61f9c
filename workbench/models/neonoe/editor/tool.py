"""What the editor's tools have in common."""

from PySide6.QtCore import QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from engine.neonoe.views.frames import NeoNoeFrame
from workbench.models.neonoe.access import neonoe_frame
from workbench.models.neonoe.editor.toolbox import Toolbox
from workbench.shell.world.page import WorldPage


class Tool(QObject):
    """One page has one of each kind. It only hears the mouse while it is in hand."""

    def __init__(self, page: WorldPage, toolbox: Toolbox) -> None:
        super().__init__(page)
        self._document, self._view, self._toolbox = page.document, page.view, toolbox

    @property
    def _frame(self) -> NeoNoeFrame:
        return neonoe_frame(self._document)

    def press(self, point: QPointF, button: Qt.MouseButton) -> bool:
        """False leaves this press to the view."""
        raise NotImplementedError

    def move(self, point: QPointF | None) -> None:
        raise NotImplementedError

    def release(self, point: QPointF) -> None:
        raise NotImplementedError

    def cancel(self) -> bool:
        """Drop the gesture under way, if there is one."""
        raise NotImplementedError

    def paint(self, painter: QPainter, visible: QRectF) -> None:
        raise NotImplementedError

    def deselect(self) -> bool:
        """Let go of what it has selected, if anything."""
        return False

    def cursor(self, point: QPointF) -> Qt.CursorShape:
        return Qt.CursorShape.CrossCursor
