"""Choosing a control of the window by clicking it. The click does nothing else."""

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import (
    QApplication,
    QDockWidget,
    QMenu,
    QMenuBar,
    QTabBar,
    QTabWidget,
    QToolButton,
    QWidget,
)

from workbench.panels.labs.highlighting import ControlHighlighter

_PRESS, _RELEASE = QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonRelease
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class ControlPicker(QObject):
    """Menus still open, so that a command in one can be chosen, with Enter too. Esc gives up."""

    ended = Signal(str)  # with the control's name, or with none

    def __init__(self, editor: QWidget, highlighter: ControlHighlighter) -> None:
        super().__init__(editor)
        self._editor, self._highlighter = editor, highlighter
        self.is_on = False

    def start(self) -> None:
        if not self.is_on and (application := QApplication.instance()):
            self.is_on = True
            application.installEventFilter(self)
            QApplication.setOverrideCursor(Qt.CursorShape.PointingHandCursor)

    def end(self, name: str = "") -> None:
        if self.is_on and (application := QApplication.instance()):
            self.is_on = False
            application.removeEventFilter(self)
            QApplication.restoreOverrideCursor()
            while popup := QApplication.activePopupWidget():
                popup.close()
            self.ended.emit(name)

    def eventFilter(self, widget: QObject, event: QEvent) -> bool:
        if not isinstance(widget, QWidget):
            return False
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            self.end()
            event.accept()
            return True
        if isinstance(widget, QMenu):
            return self._filter_menu(widget, event)
        if not isinstance(event, QMouseEvent) or isinstance(widget, QMenuBar):
            return False
        if event.type() == _RELEASE:
            self.end(self._name_at(widget, event.position().toPoint()))
        return event.type() in (_PRESS, _RELEASE, QEvent.Type.MouseButtonDblClick)

    def _filter_menu(self, menu: QMenu, event: QEvent) -> bool:
        action: QAction | None = None
        if isinstance(event, QMouseEvent) and event.type() == _RELEASE:
            action = menu.actionAt(event.position().toPoint())
        elif isinstance(event, QKeyEvent) and event.type() == event.Type.KeyPress:
            action = menu.activeAction() if event.key() in _ENTER else None
        owner = action.parent() if action else None
        if not action or (isinstance(owner, QMenu) and owner.menuAction() is action):
            return False
        self.end(self._name_of(action) or self._name_of(menu.menuAction()))
        return True

    def _name_of(self, control: object) -> str:
        return next((n for n, each in self._highlighter.targets().items() if each is control), "")

    def _name_at(self, widget: QWidget, place: QPoint) -> str:
        if isinstance(widget, QTabBar):
            tabs = widget.parent()
            page = tabs.widget(widget.tabAt(place)) if isinstance(tabs, QTabWidget) else None
            if page and (name := self._name_of(page)):
                return name
            title = widget.tabText(widget.tabAt(place))
            for dock in self._editor.window().findChildren(QDockWidget):
                if dock.windowTitle() == title and not dock.isAncestorOf(self._editor):
                    return self._name_of(dock)
        holder: QWidget | None = widget
        while holder is not None and not holder.isAncestorOf(self._editor):
            action = holder.defaultAction() if isinstance(holder, QToolButton) else None
            if name := (action and self._name_of(action)) or self._name_of(holder):
                return name
            holder = holder.parentWidget()
        return ""
