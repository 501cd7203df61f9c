"""The menu bar and the tool bar, as data."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMainWindow, QMenu, QToolBar, QWidget

from engine.message import message
from engine.models import MODELS
from workbench.boids.tools import TOOLS as BOIDS_TOOLS
from workbench.editor.toolbox import TOOLS
from workbench.faces import FACES
from workbench.ui.language import Text, bind, language, render
from workbench.ui.preferences import recall, remember
from workbench.ui.theme import THEMES, apply_theme
from workbench.ui.widgets import as_caption
from workbench.window.actions import Actions

# Names of actions. A | is a separator, and a > starts the name of a sub-menu.
_TOOLS = " ".join(f"tool_{name}" for name in TOOLS)
_OVERLAYS = " ".join(name for model in MODELS for name in FACES[model].scenery.offered)
_MENUS = {
    "file": ">new open >recent >examples | save save_scenario share save_run >export_chart "
    "| reopen | close quit",
    "edit": "undo redo | delete_creatures deselect",
    "run": "play step reset | faster slower | pause_on_fault",
    "world": "settings link_domain | add_manager edit_manager remove_manager "
    "| add_creatures reconfigure "
    "| import_creatures export_creatures export_manager | " + " ".join(BOIDS_TOOLS),
    "map": f"{_TOOLS} | brush_larger brush_smaller mirror | generate resize terrains "
    "| import_map export_map",
    "ia": "new_ia edit_ia | save_ia check_ia | ia_folder",
    "laboratory": "sweep tournament | branch",
    "network": "host stop_hosting | join",
    "view": f"zoom_in zoom_out zoom_fit follow chart_fit | >colouring {_OVERLAYS} "
    "| >panels reset_layout | >theme",
}
_HELP = "manual ia_tutorial ia_reference | about"
_TOOL_BAR = (
    ">new_button open gallery save | undo redo | reset play step >speed "
    "| zoom_out zoom_in zoom_fit | settings add_creatures"
)


def _fill(
    target: QMenu | QToolBar, names: str, actions: Actions, parts: Mapping[str, QWidget]
) -> None:
    for name in names.split():
        if name == "|":
            target.addSeparator()
        elif not name.startswith(">"):
            target.addAction(actions[name])
        elif isinstance(target, QToolBar):
            target.addWidget(parts[name[1:]])
        elif isinstance(menu := parts[name[1:]], QMenu):
            target.addMenu(_titled(menu, name[1:]))


def _titled(menu: QMenu, name: str) -> QMenu:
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


def _list_colourings(menu: QMenu, actions: Actions) -> None:
    menu.clear()
    if (page := actions.workspace.page) and page.scenery:
        _one_of(menu, page.scenery.colourings(), page.colouring, page.colour_by)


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
    actions["generate"].visibleChanged.connect(
        lambda: colourings.menuAction().setVisible(actions["generate"].isVisible())
    )
    parts = parts | {"theme": themes, "colouring": colourings}
    for name, content in _MENUS.items():
        _fill(menu := _titled(window.menuBar().addMenu(""), name), content, actions, parts)
        if name == "map":
            actions["generate"].visibleChanged.connect(
                lambda menu=menu: menu.menuAction().setVisible(actions["generate"].isVisible())
            )
    window.menuBar().addMenu(_titled(languages, "language"))
    _fill(_titled(window.menuBar().addMenu(""), "help"), _HELP, actions, parts)
    bar = QToolBar(window, movable=False, iconSize=QSize(22, 22))
    bar.setObjectName("tools")
    bar.toggleViewAction().setVisible(False)
    window.addToolBar(bar)
    _fill(bar, _TOOL_BAR, actions, parts)
