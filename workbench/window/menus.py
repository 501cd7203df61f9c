"""The menu bar and the tool bar: what they list, and how that becomes widgets."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMainWindow, QMenu, QMenuBar, QToolBar, QToolButton, QWidget

from engine.core.texts.message import message
from workbench.shell.actions import Actions
from workbench.shell.menu_entries import SEPARATOR, Entry, Menu, MenuSlot, Separator
from workbench.shell.model_ui import all_uis
from workbench.shell.ui.language import Text, bind, language, render
from workbench.shell.ui.preferences import recall, remember
from workbench.shell.ui.theme import THEMES, apply_theme
from workbench.shell.ui.widgets import as_caption, menu_button
from workbench.shell.workspace import Workspace


class ReadyParts(NamedTuple):
    """The sub-menus and widgets that other parts of the window fill and keep up to date."""

    new: QMenu
    recent: QMenu
    examples: QMenu
    export_chart: QMenu
    panels: QMenu
    speed: QWidget


def build_menus(
    window: QMainWindow, actions: Actions, parts: ReadyParts, reload_languages: Callable[[], object]
) -> QToolBar:
    """Gives the window its menus, and returns its tool bar. Every action must have been added."""
    _fill(window.menuBar(), _menu_bar(window, actions, parts, reload_languages), actions)
    bar = QToolBar(window, movable=False, iconSize=QSize(22, 22))
    bar.setObjectName("tools")
    bar.toggleViewAction().setVisible(False)
    window.addToolBar(bar)
    _fill(bar, _tool_bar(parts), actions)
    labs = bar.widgetForAction(actions["labs"])
    assert isinstance(labs, QToolButton)
    labs.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    bind(labs, actions["labs"].setIconText, "gallery.button")
    for action in window.findChildren(QAction):  # those of panels, examples and sub-menus
        if action.menuRole() == QAction.MenuRole.TextHeuristicRole:
            action.setMenuRole(QAction.MenuRole.NoRole)
    return bar


# fmt: off
def _menu_bar(
    window: QMainWindow, actions: Actions, parts: ReadyParts, reload_languages: Callable[[], object]
) -> list[Entry]:
    return [
        Menu("file", [
            _titled(parts.new, "new"), "open",
            _titled(parts.recent, "recent"), _titled(parts.examples, "examples"), SEPARATOR,
            "save", "lab_save", "save_scenario", "save_run", SEPARATOR,
            "export_view", _titled(parts.export_chart, "export_chart"), SEPARATOR,
            "lab_report", "lab_worksheet", SEPARATOR,
            "reopen", SEPARATOR,
            "close", "quit",
        ]),
        Menu("edit", ["undo", "redo", SEPARATOR, *_of_models(MenuSlot.EDIT), "deselect"]),
        Menu("run", [
            "play", "step", "reset", SEPARATOR,
            "faster", "slower", SEPARATOR,
            *_of_models(MenuSlot.RUN),
        ]),
        Menu("world", ["settings", "events", *_of_models(MenuSlot.WORLD)]),
        *_of_models(MenuSlot.MENU_BAR),
        Menu("laboratory", [
            "labs", SEPARATOR,
            "lab_make", "lab_edit", "lab_preview", "lab_check", "lab_hand_out", "class", SEPARATOR,
            "repeat", "sweep", *_of_models(MenuSlot.LABORATORY), SEPARATOR,
            "branch", "replaced_future",
        ]),
        Menu("view", [
            "zoom_in", "zoom_out", "zoom_fit", "follow", "chart_fit", SEPARATOR,
            "plain_diagram", _colouring_menu(window, actions.workspace),
            _hiding_menu(window, actions.workspace),
            *_of_models(MenuSlot.VIEW), SEPARATOR,
            "describe_world", "chart_table", SEPARATOR,
            "presentation", _titled(parts.panels, "panels"), "next_panel", "previous_panel",
            "reset_layout", SEPARATOR,
            _theme_menu(window),
        ]),
        _language_menu(window, reload_languages),
        Menu("help", [
            "manual", "lab_teacher", *_of_models(MenuSlot.HELP), SEPARATOR,
            "launcher", SEPARATOR,
            "about",
        ]),
    ]


def _tool_bar(parts: ReadyParts) -> list[Entry]:
    new = menu_button(parts.new, "file-plus-outline", "menu.new")
    return [
        "labs", SEPARATOR,
        new, "open", "save", "lab_save", SEPARATOR,
        "undo", "redo", SEPARATOR,
        "reset", "play", "step", parts.speed, SEPARATOR,
        "zoom_out", "zoom_in", "zoom_fit", SEPARATOR,
        "settings", *_of_models(MenuSlot.TOOL_BAR),
    ]
# fmt: on


def _of_models(slot: MenuSlot) -> Iterator[Entry]:
    for ui in all_uis().values():
        yield from ui.menus.get(slot, ())
        if slot is MenuSlot.VIEW:
            yield from ui.scenery.offered


def _fill(holder: QMenuBar | QMenu | QToolBar, entries: Iterable[Entry], actions: Actions) -> None:
    for entry in entries:
        match entry:
            case str():
                holder.addAction(actions[entry])
            case Separator():
                holder.addSeparator()
            case Menu():
                menu = _titled(QMenu(holder), entry.name)
                _fill(menu, entry.entries, actions)
                _hide_while_empty(menu)
                holder.addAction(menu.menuAction())
            case QMenu():
                holder.addAction(entry.menuAction())
            case QWidget():
                assert isinstance(holder, QToolBar)  # a menu holds no other widget
                holder.addWidget(entry)


def _hide_while_empty(menu: QMenu) -> None:
    def show_or_hide() -> None:
        shown = [a for a in menu.actions() if a.isVisible() and not a.isSeparator()]
        menu.menuAction().setVisible(bool(shown))

    for action in menu.actions():
        action.visibleChanged.connect(show_or_hide)
    show_or_hide()


def _titled(menu: QMenu, name: str) -> QMenu:
    menu.setObjectName(f"menu.{name}")
    bind(menu, menu.setTitle, f"menu.{name}")
    return menu


def _offer_one_of(
    menu: QMenu, options: Mapping[str, Text], chosen: str, choose: Callable[[str], object]
) -> None:
    menu.clear()
    group = menu.findChild(QActionGroup) or QActionGroup(menu)
    for value, text in options.items():
        action = menu.addAction(as_caption(render(text)), partial(choose, value))
        group.addAction(action).setCheckable(True)
        action.setChecked(value == chosen)
        action.setMenuRole(QAction.MenuRole.NoRole)


def _colouring_menu(window: QWidget, workspace: Workspace) -> QMenu:
    menu = _titled(QMenu(window), "colouring")

    def list_choices() -> None:
        menu.clear()
        if (page := workspace.page) and page.scenery:
            _offer_one_of(menu, page.scenery.colourings(), page.colouring, page.colour_by)

    def show_or_hide() -> None:
        if (page := workspace.page) and page.scenery:
            menu.menuAction().setVisible(page.document.own and bool(page.scenery.colourings()))

    menu.aboutToShow.connect(list_choices)
    workspace.changed.connect(show_or_hide)
    return menu


def _hiding_menu(window: QWidget, workspace: Workspace) -> QMenu:
    menu = _titled(QMenu(window), "on_map")

    def list_choices() -> None:
        menu.clear()
        if (page := workspace.page) and page.scenery:
            for name, text in page.scenery.hideable().items():
                action = menu.addAction(as_caption(render(text)))
                action.setMenuRole(QAction.MenuRole.NoRole)
                action.setCheckable(True)
                action.setChecked(name not in page.scenery.hidden)
                action.toggled.connect(partial(page.set_shown, name))

    def show_or_hide() -> None:
        scenery = workspace.page.scenery if workspace.page else None
        menu.menuAction().setVisible(bool(scenery and scenery.hideable()))

    menu.aboutToShow.connect(list_choices)
    workspace.updated.connect(show_or_hide)
    show_or_hide()
    return menu


def _theme_menu(window: QWidget) -> QMenu:
    menu = _titled(QMenu(window), "theme")
    names = {name: message(f"theme.{name}") for name in THEMES}

    def choose(name: str) -> None:
        remember("theme", name)
        apply_theme(name)

    menu.aboutToShow.connect(lambda: _offer_one_of(menu, names, recall("theme", "system"), choose))
    return menu


def _language_menu(window: QWidget, reload_languages: Callable[[], object]) -> QMenu:
    menu = _titled(QMenu(window), "language")

    def choose(code: str) -> None:
        remember("language", code)
        language().switch(code)

    def list_choices() -> None:
        _offer_one_of(menu, language().choices(), language().code, choose)

    menu.aboutToShow.connect(reload_languages)  # a file may have been dropped in
    menu.aboutToShow.connect(list_choices)
    list_choices()
    return menu
