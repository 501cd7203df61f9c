"""What the editor's tools have in common."""

from PySide6.QtCore import QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from engine.neonoe.views.frames import NeoNoeFrame
from workbench.models.neonoe.access import neonoe_frame
from workbench.models.neonoe.editor.toolbox import Toolbox
from workbench.shell.world.page import WorldPage


class Tool(QObject):
    """Turns the mouse into edits. Each page has one of each kind; only the chosen one is called."""

    def __init__(self, page: WorldPage, toolbox: Toolbox) -> None:
        super().__init__(page)
        self._document = page.document
        self._view = page.view
        self._toolbox = toolbox

    @property
    def _frame(self) -> NeoNoeFrame:
        return neonoe_frame(self._document)

    def press(self, point: QPointF, button: Qt.MouseButton) -> bool:
        """Starts a gesture. Returns False to leave this press to the view."""
        raise NotImplementedError

    def move(self, point: QPointF | None) -> None:
        """Follows the mouse. The point is None once it has left the map."""
        raise NotImplementedError

    def release(self, point: QPointF) -> None:
        raise NotImplementedError

    def cancel(self) -> bool:
        """Drops the gesture under way, and returns whether there was one."""
        raise NotImplementedError

    def paint(self, painter: QPainter, visible: QRectF) -> None:
        raise NotImplementedError

    def deselect(self) -> bool:
        """Clears what it has selected, and returns whether there was anything."""
        return False

    def cursor(self, point: QPointF) -> Qt.CursorShape:
        return Qt.CursorShape.CrossCursor
