"""Pointing at controls: a bright frame around each, and around the menus that lead to it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, QRect, QRectF, Qt
from PySide6.QtGui import QAction, QColor, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QDockWidget, QMenu, QMenuBar, QTabBar, QToolButton, QWidget

from workbench.shell.actions import Actions
from workbench.shell.panel import TabbedPanel

_COLOUR = "#f08c00"
Spot = tuple[QWidget, Callable[[], QRect]]


class Halo(QWidget):
    """A frame around a control. It lies over its whole parent, and lets the mouse through."""

    def __init__(self, holder: QWidget, area: Callable[[], QRect]) -> None:
        super().__init__(holder)
        self.area = area
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setGeometry(holder.rect())
        holder.installEventFilter(self)
        self.show()

    def eventFilter(self, holder: QObject, event: QEvent) -> bool:
        if isinstance(event, QResizeEvent):
            self.resize(event.size())
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        if (area := self.area()).isEmpty():
            return
        tint = QColor(_COLOUR)
        tint.setAlpha(35)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(_COLOUR), 2.5))
            painter.setBrush(tint)
            painter.drawRoundedRect(QRectF(area).adjusted(1.5, 1.5, -1.5, -1.5), 4, 4)


def _ways_to(action: QAction) -> Iterator[Spot]:
    for holder in action.associatedObjects():
        if isinstance(holder, QToolButton):
            yield holder, holder.rect
        elif isinstance(holder, QMenu | QMenuBar):
            yield holder, partial(holder.actionGeometry, action)
            if isinstance(holder, QMenu):
                yield from _ways_to(holder.menuAction())


def _tab_of(bar: QTabBar, dock: QDockWidget) -> QRect:
    tabs = (n for n in range(bar.count()) if bar.tabText(n) == dock.windowTitle())
    return next(map(bar.tabRect, tabs), QRect())


class ControlHighlighter:
    def __init__(self, actions: Actions, widgets: Mapping[str, QWidget]) -> None:
        self._window, self._workspace, self._widgets = actions.window, actions.workspace, widgets
        self._actions = actions

    def targets(self) -> dict[str, QObject | None]:
        """Returns the controls that can be pointed at, by the names that labs use."""
        window, page = self._window, self._workspace.page
        menus = (m for m in window.findChildren(QMenu) if m.objectName().startswith("menu."))
        return {
            **self._actions.by_name,
            **{menu.objectName(): menu.menuAction() for menu in menus},
            **{f"panel.{dock.objectName()}": dock for dock in window.findChildren(QDockWidget)},
            **{
                f"panel.{panel.name}.{name}": tab
                for panel in window.findChildren(TabbedPanel)
                for name, tab in panel.pages.items()
            },
            **self._widgets,
            "timeline": page.timeline if page else None,
        }

    def point_at(self, names: Sequence[str]) -> None:
        for halo in self._window.findChildren(Halo):
            halo.hide()
            halo.deleteLater()
        targets = self.targets() if names else {}
        for name in names:
            for holder, area in self._spots(targets.get(name)):
                Halo(holder, area)

    def _panel_with_page(self, page: QWidget) -> TabbedPanel | None:
        panels = self._window.findChildren(TabbedPanel)
        return next((panel for panel in panels if page in panel.pages.values()), None)

    def _ways_to_dock(self, dock: QDockWidget) -> Iterator[Spot]:
        bars = self._window.findChildren(QTabBar, options=Qt.FindChildOption.FindDirectChildrenOnly)
        yield from ((bar, partial(_tab_of, bar, dock)) for bar in bars)
        if dock.isHidden():
            yield from _ways_to(dock.toggleViewAction())

    def _spots(self, target: QObject | None) -> Iterator[Spot]:
        if isinstance(target, QAction):
            yield from _ways_to(target)
        elif isinstance(target, QDockWidget):
            yield from self._ways_to_dock(target)
            yield target.titleBarWidget(), target.titleBarWidget().rect
        elif isinstance(target, QWidget) and (panel := self._panel_with_page(target)):
            if panel.dock:
                yield from self._ways_to_dock(panel.dock)
            bar = panel.tabs.tabBar()
            yield bar, partial(bar.tabRect, panel.tabs.indexOf(target))
        elif isinstance(target, QWidget):
            yield target, target.rect
