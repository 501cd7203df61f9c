"""Choosing what pupils get, and writing the one file that they open."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QCheckBox, QDockWidget, QMenu, QMenuBar, QTreeWidget, QTreeWidgetItem

from engine.core.errors import InputError
from engine.core.texts.message import message
from engine.labs.handouts import write_handout
from engine.labs.lab import Lab, in_language
from engine.labs.plan import Handout
from engine.storage.saves import SUFFIX
from workbench.panels.lab_editor.wording import control_in_words
from workbench.panels.labs.highlighting import ControlHighlighter
from workbench.shell.model_ui import WindowParts
from workbench.shell.ui.background import Background
from workbench.shell.ui.language import bind, language, render, tr
from workbench.shell.ui.prompts import Dialog, Standard, choose_file, inform
from workbench.shell.ui.widgets import STRETCH, Label, button, column, hint, row, warning

_CHECKED = Qt.CheckState.Checked
# Every pupil has these.
_ALWAYS = "play step reset faster slower open save close quit manual undo redo deselect".split()
_ALWAYS += "panel.lab panel.charts panel.lab_editor".split()
_ALWAYS += "describe_world chart_table next_panel previous_panel".split()  # for screen readers
_HARMLESS = ("zoom_", "chart_", "about", "reset_layout", "panel.inspector", "panel.food_web")


# With what a pupil does by hand what a deed does, by the deed's key or its event's.
_BY_HAND = {
    "set": ("settings", "panel.controls"),
    "add": ("introduce_species", "add_creatures", "panel.managers"),
    "remove": ("remove_species", "delete_creatures", "panel.managers"),
    "infect": ("infect_creatures",),
    "catch": ("field_study", "panel.field_study"),
    "hunt": ("be_predator",),
    "paint": ("panel.editor", "tool_"),
    "remove_manager": ("remove_manager", "panel.managers"),
    "branch": ("branch",),
    "repeat": ("repeat",),
}


def needed_by(lab: Lab, controls: Iterable[str]) -> set[str]:
    """Returns those of the controls that a lab's steps use, point at or name."""
    named, beginnings = set[str](), list[str]()
    for step in lab.plan.steps:
        named |= {*step.point, "repeat" if step.claims else ""}
        for deed in step.do:
            named |= {deed.action or "", f"panel.{deed.panel}"}
            for key in (*deed.verbs, *(deed.event or ())):
                beginnings += _BY_HAND.get(key, ())
    for family, name in re.findall(r"\{(action|dock)\.([\w.]+)\}", repr(lab.texts)):
        named.add(name if family == "action" else f"panel.{name}")
    named |= {name.rpartition(".")[0] for name in named if name.startswith("panel.")}  # of a tab
    return {name for name in controls if name in named or name.startswith(tuple(beginnings))}


def _commands_in(menu: QMenu, way: str = "") -> Iterator[tuple[str, str]]:
    """Yields the name of each command on show, and the sub-menus that lead to it."""
    for action in filter(QAction.isVisible, menu.actions()):
        owner = action.parent()
        if isinstance(owner, QMenu) and owner.menuAction() is action:
            yield from _commands_in(owner, f"{way}{_title_of(owner)} > ")
        elif action.objectName():
            yield action.objectName(), way


def _title_of(menu: QMenu) -> str:
    return menu.title().replace("&", "")


class HandoutDialog(Dialog):
    def __init__(
        self,
        window: WindowParts,
        highlighter: ControlHighlighter,
        lab: Lab,
        chosen: Callable[[Handout], object],
    ) -> None:
        super().__init__(window.actions.window, "handout.title")
        self.setModal(True)
        self._lab, self._library, self._chosen = lab, window.library, chosen
        self._window, self._background = window.actions.window, Background(self)
        self.options = {
            key: QCheckBox(tr(f"handout.{key}"))
            for key in ("own_seeds", "explanations", "teacher_page")
        }
        for key, option in self.options.items():
            option.setChecked(getattr(lab.plan.handout, key))
        self.options["teacher_page"].setEnabled(bool(lab.teacher))
        self.controls, self.problem = QTreeWidget(), warning()
        self.controls.setHeaderHidden(True)
        self.controls.setAccessibleName(tr("handout.controls"))
        self.items: dict[str, QTreeWidgetItem] = {}
        self._list_controls(highlighter)
        self.everything = button("handout.show_all", partial(self._show_only, ("",)))
        self.little = button("handout.show_little", partial(self._show_only, _HARMLESS))
        ok = self.buttons.button(Standard.Ok)
        bind(ok, ok.setText, "handout.write")
        self.setLayout(
            column(
                hint(message("handout.help")),
                *self.options.values(),
                Label(message("handout.controls")).bold(),
                self.controls,
                row(self.everything, self.little, STRETCH),
                self.problem,
                self.buttons,
                grow=self.controls,
            )
        )
        self.resize(560, 560)

    @property
    def choices(self) -> Handout:
        hidden = [name for name, item in self.items.items() if item.checkState(0) != _CHECKED]
        return Handout(hide=hidden, **{key: box.isChecked() for key, box in self.options.items()})

    def _list_controls(self, highlighter: ControlHighlighter) -> None:
        targets = highlighter.targets()
        docks = {n: dock for n, dock in targets.items() if isinstance(dock, QDockWidget)}
        panels = {n: "" for n, dock in docks.items() if dock.toggleViewAction().isVisible()}
        groups = {tr("menu.panels"): panels}
        for menu in self._window.findChildren(QMenu):
            if isinstance(menu.parent(), QMenuBar):
                groups[tr("handout.menu", name=_title_of(menu))] = dict(_commands_in(menu))
        kept = {*_ALWAYS, *needed_by(self._lab, targets)}
        for title, ways in groups.items():
            if offered := [n for n in ways if n not in kept and not n.startswith("lab_")]:
                group = QTreeWidgetItem(self.controls, [title])
                group.setFlags(group.flags() | Qt.ItemFlag.ItemIsAutoTristate)
                for name in offered:
                    words = ways[name] + render(control_in_words(name, targets[name]))
                    self.items[name] = QTreeWidgetItem(group, [words])
                    self._tick(name, name not in self._lab.plan.handout.hide)
        self.controls.expandToDepth(0)

    def _tick(self, name: str, is_shown: bool) -> None:
        self.items[name].setCheckState(0, _CHECKED if is_shown else Qt.CheckState.Unchecked)

    def _show_only(self, beginnings: tuple[str, ...]) -> None:
        for name in self.items:
            self._tick(name, name.startswith(beginnings))

    def confirm(self) -> None:
        title = in_language(self._lab.texts, language().code).title
        choose_file(self, "handout.write", "kind.handout", (SUFFIX,), self._write, title)

    def _write(self, path: Path) -> None:
        self.buttons.setEnabled(False)
        write = partial(write_handout, path, self._lab, self.choices, self._library)
        self._background.run(write, lambda _: self._done(path), self._refuse)

    def _done(self, path: Path) -> None:
        self._chosen(self.choices)
        inform(self._window, message("handout.written", name=path.name))
        self.accept()

    def _refuse(self, error: InputError) -> None:
        self.buttons.setEnabled(True)
        self.problem.say(error.message)
