"""The panels around the world, and their layout."""

from functools import partial

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer
from PySide6.QtWidgets import QDockWidget, QMainWindow, QMenu, QStackedWidget, QStyle, QTabWidget

from engine.core.texts.message import message
from workbench.shell.lab_kinds import is_hidden
from workbench.shell.model_ui import Place
from workbench.shell.panel import Panel, TabbedPanel
from workbench.shell.ui.fitting import ShrinkableArea
from workbench.shell.ui.language import follow, tr
from workbench.shell.ui.preferences import recall, remember
from workbench.shell.ui.theme import fit_tabs
from workbench.shell.ui.widgets import column, hint
from workbench.window.dock_title import DockTitle

_LEFT, _RIGHT = Qt.DockWidgetArea.LeftDockWidgetArea, Qt.DockWidgetArea.RightDockWidgetArea
# Each stack of tabs, with its side and its share of the window's width.
_STACKS: dict[Place, tuple[Qt.DockWidgetArea, float]] = {
    "left": (_LEFT, 0.23),
    "upper": (_RIGHT, 0.31),
    "lower": (_RIGHT, 0.31),
}
_SIZE = QSize(1500, 920)
_NARROWEST = 270  # at first: four tabs' names, in French
_AROUND_PANELS = QSize(0, 200)  # the window's bars, and the tabs and titles of two stacks


def _or_advice(panel: Panel) -> QStackedWidget:
    """Wraps a panel, so that advice to open a world replaces it while there is none."""
    stack, advice = QStackedWidget(), hint(message("dock.no_world"))
    advice.setAlignment(Qt.AlignmentFlag.AlignCenter)
    stack.addWidget(advice)
    stack.addWidget(panel)
    panel.workspace.changed.connect(lambda: stack.setCurrentIndex(bool(panel.workspace.page)))
    return stack


def _bottom(dock: QDockWidget) -> int:
    return dock.y() + dock.height()


class Docks:
    """Holds each panel in a dock, and shows those that suit the document in front."""

    def __init__(self, window: QMainWindow) -> None:
        self._window = window
        self._docks: dict[str, QDockWidget] = {}
        self.panels: dict[str, Panel] = {}
        self._stacks: dict[Place, list[QDockWidget]] = {place: [] for place in _STACKS}
        self._kinds = frozenset[str]()
        self._resting = frozenset[str]()  # of use to this document, but not for now
        self._awake: set[str] = set()  # those of them that were asked for all the same
        self._set_aside: dict[str, bool] = {}  # hidden for this document; and whether it was on top
        self._unseen: set[str] = set()  # news opens a panel once: closing it is final
        self._widths: dict[str, int] = {}  # before a panel claimed its share
        self._claims: dict[str, float] = {}  # by panel: the upper stack's share while it is open
        self._own_share: float | None = None  # the user's, while a claim or a rest changes it
        self._is_adapting = False
        self._titles: dict[str, DockTitle] = {}
        self._regrouped = QTimer(window, singleShot=True, interval=0)  # once Qt has moved the tabs
        self._regrouped.timeout.connect(self._show_titles)
        self.menu = QMenu(window)
        window.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        window.setDockNestingEnabled(True)

    def add(self, name: str, panel: Panel, place: Place) -> None:
        self.panels[name] = panel
        dock = self._docks[name] = QDockWidget(self._window)
        dock.setObjectName(name)
        content = column(_or_advice(panel) if panel.needs_world else panel)
        dock.setWidget(ShrinkableArea(content, _AROUND_PANELS, share=0.5))
        self._titles[name] = DockTitle(dock, f"dock.{name}")
        dock.setTitleBarWidget(self._titles[name])
        for signal in (dock.visibilityChanged, dock.topLevelChanged, dock.dockLocationChanged):
            signal.connect(lambda _: self._regrouped.start())
        dock.visibilityChanged.connect(panel.set_on_top)
        follow(dock, partial(self._retitle, name))
        self.menu.addAction(dock.toggleViewAction())
        dock.toggleViewAction().toggled.connect(partial(self._give_width_back, name, place))
        self._stacks[place].append(dock)
        if not panel.at_first:
            self._unseen.add(name)
            panel.workspace.updated.connect(partial(self._open_on_news, name))

    def _retitle(self, name: str) -> None:
        titles = self.panels[name].titles
        key = next((titles[kind] for kind in titles if kind in self._kinds), f"dock.{name}")
        self._docks[name].setWindowTitle(tr(key))
        self._titles[name].name.say(message(key))

    def _open_on_news(self, name: str) -> None:
        panel = self.panels[name]
        if (
            name in self._unseen - self._resting
            and (document := panel.document)
            and panel.has_news(document)
        ):
            self._unseen.remove(name)
            if self._docks[name].isHidden():
                self.reveal(name)

    def __getitem__(self, name: str) -> QDockWidget:
        return self._docks[name]

    def _show_titles(self) -> None:
        fit_tabs(self._window)
        for name, dock in self._docks.items():
            mates = [] if dock.isFloating() else self._window.tabifiedDockWidgets(dock)
            self._titles[name].name.setVisible(all(m.isHidden() or m.isFloating() for m in mates))

    def adapt_to(self, kinds: frozenset[str], resting: frozenset[str] = frozenset()) -> None:
        """Sets aside the panels of no use to such a document, and brings back the others.

        Those that are ``resting`` are set aside too, but can be asked for.
        """
        if resting or any(self.panels[name].suits(kinds) for name in self._claims):
            self._note_own_share()
        self._is_adapting = True
        self._set_aside_for(kinds, resting)
        self._is_adapting = False
        self._share_height()

    def _set_aside_for(self, kinds: frozenset[str], resting: frozenset[str]) -> None:
        self._kinds, self._resting = kinds, resting
        self._awake &= resting
        useless = [n for n, p in self.panels.items() if not p.suits(kinds) or self._is_withheld(n)]
        away = [n for n in self.panels if n in useless or n in resting - self._awake]
        leaving = {n: self.panels[n].on_top for n in away if not self._docks[n].isHidden()}
        returning = [name for name in self._set_aside if name not in away]
        fronts = {self._docks[name] for name in returning if self._set_aside[name]}
        self._bring_back(returning)
        self._set_aside |= leaving
        for name, dock in self._docks.items():
            self._retitle(name)
            dock.toggleViewAction().setVisible(name not in useless)
            if name in leaving:
                dock.hide()
        lost = {self._docks[name] for name, on_top in leaving.items() if on_top}
        for stack in self._stacks.values():  # Qt would bring the last tab to the front
            shown = [dock for dock in stack if not dock.isHidden()]
            if shown and lost.intersection(stack) and fronts.isdisjoint(stack):
                shown[0].raise_()

    def _is_withheld(self, name: str) -> bool:
        return is_hidden(f"panel.{name}", self._kinds)

    def _bring_back(self, names: list[str]) -> None:
        for name in names:
            self._docks[name].show()
        for name in reversed(names):
            if self._set_aside.pop(name):
                self._docks[name].raise_()

    def reveal(self, name: str) -> None:
        name, _, tab = name.partition(".")
        if self._is_withheld(name):
            return
        if tab and isinstance(panel := self.panels[name], TabbedPanel):
            panel.show_tab(tab)
        dock, wide = self._docks[name], round(self._window.width() * self.panels[name].share)
        if name in self._resting:
            self._awake.add(name)
        dock.show()
        dock.raise_()
        if dock.width() < wide:
            self._widths.setdefault(name, dock.width())
            self._window.resizeDocks([dock], [wide], Qt.Orientation.Horizontal)

    def dismiss(self, name: str, place: Place) -> None:
        """Keeps closed a panel that is set aside, and gives back the room that it claimed."""
        self._set_aside.pop(name, None)
        self._give_width_back(name, place, shown=False)

    def _give_width_back(self, name: str, place: Place, shown: bool) -> None:
        if not shown and name not in self._set_aside and (width := self._widths.pop(name, 0)):
            mates = [dock for dock in self._stacks[place] if not dock.isHidden()]
            self._window.resizeDocks(mates, [width] * len(mates), Qt.Orientation.Horizontal)

    def heighten(self, name: str, share: float, beside: str) -> None:
        """Gives an upper panel at least that share of the right side while ``beside`` is open."""
        assert self._docks[name] in self._stacks["upper"]
        self._claims[beside] = share
        self._docks[beside].toggleViewAction().toggled.connect(self._follow_claim)

    def widen(self, name: str, share: float, beside: str) -> None:
        """Gives a panel at least that share of the window's width while ``beside`` is open."""
        self._docks[beside].toggleViewAction().toggled.connect(
            partial(self._lend_width, name, share)
        )

    def _lend_width(self, name: str, share: float, lent: bool) -> None:
        dock, wide = self._docks[name], round(self._window.width() * share)
        if lent and dock.width() < wide:
            self._widths.setdefault(name, dock.width())
        else:
            wide = 0 if lent else self._widths.pop(name, 0)
        if wide:
            self._window.resizeDocks([dock], [wide], Qt.Orientation.Horizontal)

    def _shown_in(self, place: Place) -> list[QDockWidget]:
        return [d for d in self._stacks[place] if not (d.isHidden() or d.isFloating())]

    def _room(self) -> tuple[int, int]:
        """Returns the top of the right side, and the height that its two stacks share."""
        centre = self._window.centralWidget()
        assert centre
        gap = self._window.style().pixelMetric(QStyle.PixelMetric.PM_DockWidgetSeparatorExtent)
        return centre.y(), centre.height() - gap

    def _note_own_share(self) -> None:
        """Notes how the user shares the right side, before a lab or a rest changes it."""
        upper, lower = self._shown_in("upper"), self._shown_in("lower")
        if self._own_share is None and upper and lower and self._window.isVisible():
            top, room = self._room()
            # Qt counts a stack's tabs in the sizes that it is given, but not in a dock's height.
            self._own_share = (max(map(_bottom, upper)) - top) / room

    def _share_height(self) -> None:
        """Gives the upper stack what an open panel claims for it, or else the user's own share."""
        claims = [share for name, share in self._claims.items() if not self._docks[name].isHidden()]
        upper, lower = self._shown_in("upper"), self._shown_in("lower")
        if (own := self._own_share) is None or not (upper and lower):
            return
        if layout := self._window.layout():
            layout.activate()  # some docks have only just come back
        _, room = self._room()
        tall = round(room * max([own, *claims]))
        self._window.resizeDocks([upper[0], lower[0]], [tall, room - tall], Qt.Orientation.Vertical)
        if not (claims or self._resting):
            self._own_share = None

    def _follow_claim(self, shown: bool) -> None:
        if self._is_adapting:
            return
        if shown:
            self._note_own_share()
        self._share_height()

    def _arrange(self) -> None:
        window = self._window
        for dock in self._docks.values():
            dock.setFloating(False)
            window.removeDockWidget(dock)
        for place, (side, _) in _STACKS.items():
            first, *others = self._stacks[place]
            window.addDockWidget(side, first)
            first.show()
            for dock in others:
                window.tabifyDockWidget(first, dock)
                dock.setVisible(self.panels[dock.objectName()].at_first)
            first.raise_()
        firsts = [docks[0] for docks in self._stacks.values()]
        window.resizeDocks(
            firsts,
            [max(_NARROWEST, round(window.width() * share)) for _, share in _STACKS.values()],
            Qt.Orientation.Horizontal,
        )
        window.resizeDocks(firsts[1:], [window.height() // 2] * 2, Qt.Orientation.Vertical)

    def reset(self) -> None:
        self._set_aside = {}
        self._arrange()
        self._own_share = None
        self.adapt_to(self._kinds, self._resting)

    def restore(self) -> None:
        if not self._window.restoreGeometry(recall("geometry", QByteArray())):
            self._window.resize(size := self._window.screen().availableSize().boundedTo(_SIZE))
            if size != _SIZE:
                self._window.setWindowState(Qt.WindowState.WindowMaximized)
        self._arrange()
        self._window.restoreState(recall("layout", QByteArray()))

    def store(self) -> None:
        self._bring_back(list(self._set_aside))
        remember("geometry", self._window.saveGeometry())
        remember("layout", self._window.saveState())
