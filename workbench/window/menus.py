"""The menu bar and the tool bar, as data."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMainWindow, QMenu, QMenuBar, QToolBar, QWidget

from engine.core.texts.message import message
from workbench.shell.actions import Actions
from workbench.shell.model_ui import all_uis
from workbench.shell.ui.language import Text, bind, language, render
from workbench.shell.ui.preferences import recall, remember
from workbench.shell.ui.theme import THEMES, apply_theme
from workbench.shell.ui.widgets import as_caption

# Names of actions. A | is a separator, a > starts the name of a sub-menu, and an @ that of a slot,
# which the models fill. Their own menus come between the first ones and the last, unless one
# of their slots names them as sub-menus.
_FIRST_MENUS = {
    "file": ">new open >recent >examples | save save_scenario save_run "
    "| export_view >export_chart | lab_report lab_copy | reopen | close quit",
    "edit": "undo redo | @edit deselect",
    "run": "play step reset | faster slower | @run",
    "world": "settings events @world",
}
_LAST_MENUS = {
    "laboratory": "labs | repeat sweep @laboratory | branch replaced_future",
    "view": "zoom_in zoom_out zoom_fit follow chart_fit | plain_diagram >colouring @view "
    "| presentation >panels reset_layout | >theme",
}
_HELP = "manual lab_teacher @help | launcher | about"
_TOOL_BAR = (
    ">new_button open gallery save | undo redo | reset play step >speed "
    "| zoom_out zoom_in zoom_fit | settings @tools"
)


def _slots() -> dict[str, str]:
    slots = defaultdict[str, str](str)
    for ui in all_uis().values():
        for slot, names in (*ui.menus.items(), ("view", " ".join(ui.scenery.offered))):
            slots[slot] += f" {names}"
    return slots


def _hide_while_empty(menu: QMenu) -> None:
    def suit() -> None:
        shown = [a for a in menu.actions() if a.isVisible() and not a.isSeparator()]
        menu.menuAction().setVisible(bool(shown))

    for action in menu.actions():
        action.visibleChanged.connect(suit)
    suit()


def _fill(
    target: QMenu | QToolBar, names: str, actions: Actions, parts: Mapping[str, QWidget]
) -> None:
    for name in names.split():
        if name == "|":
            target.addSeparator()
        elif name.startswith("@"):
            _fill(target, _slots()[name[1:]], actions, parts)
        elif not name.startswith(">"):
            target.addAction(actions[name])
        elif isinstance(target, QToolBar):
            target.addWidget(parts[name[1:]])
        elif name[1:] not in parts:
            _add_menu(target, name[1:], _slots()[name[1:]], actions, parts)
        elif isinstance(menu := parts[name[1:]], QMenu):
            target.addMenu(_titled(menu, name[1:]))


def _add_menu(
    holder: QMenu | QMenuBar,
    name: str,
    content: str,
    actions: Actions,
    parts: Mapping[str, QWidget],
) -> None:
    _fill(menu := _titled(holder.addMenu(""), name), content, actions, parts)
    _hide_while_empty(menu)


def _titled(menu: QMenu, name: str) -> QMenu:
    menu.setObjectName(f"menu.{name}")
    bind(menu, menu.setTitle, f"menu.{name}")
    return menu


def _one_of(
    menu: QMenu, options: Mapping[str, Text], chosen: str, choose: Callable[[str], object]
) -> None:
    menu.clear()
    group = menu.findChild(QActionGroup) or QActionGroup(menu)
    for value, text in options.items():
        action = menu.addAction(as_caption(render(text)), partial(choose, value))
        group.addAction(action).setCheckable(True)
        action.setChecked(value == chosen)
        action.setMenuRole(QAction.MenuRole.NoRole)


def _list_colourings(menu: QMenu, actions: Actions) -> None:
    menu.clear()
    if (page := actions.workspace.page) and page.scenery:
        _one_of(menu, page.scenery.colourings(), page.colouring, page.colour_by)


def _offer_colourings(menu: QMenu, actions: Actions) -> None:
    if (page := actions.workspace.page) and page.scenery:
        menu.menuAction().setVisible(page.document.own and bool(page.scenery.colourings()))


def _choose_language(code: str) -> None:
    remember("language", code)
    language().switch(code)


def _choose_theme(name: str) -> None:
    remember("theme", name)
    apply_theme(name)


def build_menus(
    window: QMainWindow,
    actions: Actions,
    parts: dict[str, QWidget],
    reload_languages: Callable[[], object],
) -> None:
    themes, languages = QMenu(window), QMenu(window)
    names = {name: message(f"theme.{name}") for name in THEMES}
    themes.aboutToShow.connect(
        lambda: _one_of(themes, names, recall("theme", "system"), _choose_theme)
    )
    languages.aboutToShow.connect(reload_languages)  # a file may have been dropped in
    languages.aboutToShow.connect(
        lambda: _one_of(languages, language().choices(), language().code, _choose_language)
    )
    _one_of(languages, language().choices(), language().code, _choose_language)
    colourings = QMenu(window)
    colourings.aboutToShow.connect(partial(_list_colourings, colourings, actions))
    actions.workspace.changed.connect(partial(_offer_colourings, colourings, actions))
    parts = parts | {"theme": themes, "colouring": colourings}
    contents = [*(_FIRST_MENUS | _LAST_MENUS).values(), *_slots().values(), _HELP, _TOOL_BAR]
    placed = {name[1:] for name in " ".join(contents).split() if name[0] in "@>"}
    own = {name: names for name, names in _slots().items() if name not in placed}
    for name, content in (_FIRST_MENUS | own | _LAST_MENUS).items():
        _add_menu(window.menuBar(), name, content, actions, parts)
    window.menuBar().addMenu(_titled(languages, "language"))
    _add_menu(window.menuBar(), "help", _HELP, actions, parts)
    bar = QToolBar(window, movable=False, iconSize=QSize(22, 22))
    bar.setObjectName("tools")
    bar.toggleViewAction().setVisible(False)
    window.addToolBar(bar)
    _fill(bar, _TOOL_BAR, actions, parts)
    for action in window.findChildren(QAction):  # those of panels, examples and sub-menus
        if action.menuRole() == QAction.MenuRole.TextHeuristicRole:
            action.setMenuRole(QAction.MenuRole.NoRole)
