"""Using the window with no mouse: which keys a focused control keeps, and moving between panels."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QDockWidget,
    QMainWindow,
    QTabBar,
    QWidget,
)

from workbench.shell.actions import Actions
from workbench.shell.world.page import WorldPage
from workbench.shell.world.view import WorldView

_Key, _Modifier = Qt.Key, Qt.KeyboardModifier
_COMMANDING = _Modifier.ControlModifier | _Modifier.AltModifier | _Modifier.MetaModifier
_DIRECT = Qt.FindChildOption.FindDirectChildrenOnly


class KeyGuard(QObject):
    """Keeps the window's one-key shortcuts from firing where the key means something else.

    Before a shortcut, Qt offers its key to the focused widget and then to each parent, so one
    filter on the window and on each dock, which may float, sees them all.
    """

    def __init__(self, window: QMainWindow, is_lab_in_use: Callable[[], bool]) -> None:
        super().__init__(window)
        self._is_lab_in_use = is_lab_in_use
        for holder in (window, *window.findChildren(QDockWidget)):
            holder.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        if is_kept := not event.modifiers() & _COMMANDING and self._is_no_shortcut(event.key()):
            event.accept()
        return is_kept

    def _is_no_shortcut(self, key: int) -> bool:
        focused = QApplication.focusWidget()
        is_on_map = isinstance(focused, WorldView | WorldPage)
        if key in (_Key.Key_Space, _Key.Key_Period):  # in a lab, they may be part of an answer
            presses = key == _Key.Key_Space and isinstance(focused, QAbstractButton)
            return presses or (self._is_lab_in_use() and not is_on_map)
        if _Key.Key_A <= key <= _Key.Key_Z:
            return self._is_lab_in_use() or not is_on_map
        # A pupil who corrects a word outside its box must not delete the selected creature.
        return key == _Key.Key_Backspace and self._is_lab_in_use()


def _takes_focus(widget: QWidget) -> bool:
    is_stop = widget.focusPolicy() & Qt.FocusPolicy.TabFocus
    return bool(is_stop and widget.isVisible() and widget.isEnabled())


def _is_in_sight(part: QWidget) -> bool:
    """Qt keeps a dock behind a tab visible, but puts it outside the window."""
    window = part.window()
    return part.isVisible() and window.rect().contains(part.mapTo(window, part.rect().center()))


def _entrance(dock: QDockWidget) -> QWidget | None:
    """Returns the control that last had the focus in a dock, or else its topmost."""
    if (last := dock.focusWidget()) and _takes_focus(last):
        return last
    controls = filter(_takes_focus, dock.findChildren(QWidget))
    return min(controls, key=lambda each: each.mapTo(dock, QPoint()).toTuple()[::-1], default=None)


class PanelCycle:
    """The commands that move the focus round the window, column by column.

    They stop at each panel on show, each row of panels' tabs, the map and the timeline.
    """

    def __init__(self, window: QMainWindow, actions: Actions) -> None:
        self._window, self._workspace = window, actions.workspace
        for name, step, keys in (
            ("next_panel", 1, ["F9", "Ctrl+F6"]),
            ("previous_panel", -1, ["Shift+F9", "Ctrl+Shift+F6"]),
        ):
            actions.add(name, partial(self._move, step), keys=keys)

    def _stops(self) -> list[tuple[QWidget, QWidget]]:
        """Returns each part of the window, with the control by which it is entered."""
        window, page = self._window, self._workspace.page
        parts: list[tuple[QWidget, QWidget | None]] = [
            *((dock, _entrance(dock)) for dock in window.findChildren(QDockWidget)),
            *((bar, bar) for bar in window.findChildren(QTabBar, options=_DIRECT)),
            *([(page.view, page.view), (page.timeline, page.timeline.tick)] if page else []),
        ]
        stops = [(p, control) for p, control in parts if control and _is_in_sight(p)]
        return sorted(stops, key=lambda stop: stop[0].mapToGlobal(QPoint()).toTuple())

    def _move(self, step: int) -> None:
        stops, focused = self._stops(), QApplication.focusWidget()
        holding = (n for n, (part, _) in enumerate(stops) if focused and part.isAncestorOf(focused))
        if stops:
            _, control = stops[(next(holding, min(0, -step)) + step) % len(stops)]
            control.activateWindow()
            control.setFocus(Qt.FocusReason.TabFocusReason)
