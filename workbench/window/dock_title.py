"""The strip by which a dock is moved and closed."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDockWidget, QLabel, QToolButton, QWidget

from engine.core.texts.message import message
from workbench.shell.ui.language import bind, follow
from workbench.shell.ui.theme import bind_icon, icon
from workbench.shell.ui.widgets import Label, row

_ICON = QSize(12, 12)


class DockTitle(QWidget):
    """A dock's title bar.

    It names the dock only when no tab does. The mouse goes through it to the dock, which Qt then
    drags, or floats on a double click.
    """

    def __init__(self, dock: QDockWidget, key: str) -> None:
        super().__init__()
        self.name, self._grip = Label(message(key)), QLabel()
        self._grip.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._grip.setCursor(Qt.CursorShape.OpenHandCursor)
        follow(self, lambda: self._grip.setPixmap(icon("drag-horizontal").pixmap(QSize(14, 14))))
        bind(self, self.setToolTip, "dock.move")
        self.floater = self._button("dock-window", "dock.float")
        self.closer = self._button("close", "dock.close")
        self.floater.clicked.connect(lambda: dock.setFloating(not dock.isFloating()))
        self.closer.clicked.connect(dock.close)
        layout = row(self.name, self._grip, self.floater, self.closer, grow=self._grip)
        layout.setContentsMargins(4, 0, 2, 0)
        layout.setSpacing(0)
        self.setLayout(layout)

    def _button(self, picture: str, key: str) -> QToolButton:
        button = QToolButton(autoRaise=True)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.setIconSize(_ICON)
        button.setFixedSize(_ICON + QSize(6, 4))
        bind_icon(button, picture)
        bind(button, button.setToolTip, key)
        return button
