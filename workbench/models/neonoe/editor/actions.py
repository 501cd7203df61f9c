"""The tools of the Map menu."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence

from workbench.models.neonoe.editor.clips import ACROSS, DOWN
from workbench.models.neonoe.editor.shapes import MIRRORS
from workbench.models.neonoe.editor.tool_controller import Hand, hand_in
from workbench.models.neonoe.editor.toolbox import MAX_BRUSH, TOOLS, Toolbox
from workbench.shell.actions import DELETE_KEYS, Actions
from workbench.shell.session.document import Document


def _has_area(hand: Hand) -> bool:
    return hand.area.box is not None


def _can_flip(hand: Hand) -> bool:
    return bool(hand.area.box or hand.area.floating)


def _has_region(hand: Hand) -> bool:
    return hand.regions.chosen is not None


class EditorActions:
    def __init__(self, actions: Actions, toolbox: Toolbox) -> None:
        self._actions, self._toolbox, self._workspace = actions, toolbox, actions.workspace
        tools = QActionGroup(actions.window)
        for name, (icon, key) in TOOLS.items():
            action = actions.add(f"tool_{name}", partial(toolbox.set, tool=name), icon, [key])
            tools.addAction(action).setCheckable(True)
        actions.add(
            "brush_larger", lambda: toolbox.set(size=min(MAX_BRUSH, toolbox.size + 1)), keys=["]"]
        )
        actions.add("brush_smaller", lambda: toolbox.set(size=max(1, toolbox.size - 1)), keys=["["])
        actions.add("mirror", self._next_mirror, "reflect-horizontal", ["M"])
        self._workspace.page_ready.connect(
            lambda page: "neonoe" in page.document.kinds and Hand(page, toolbox)
        )
        toolbox.changed.connect(self._check_tool)
        toolbox.selection_changed.connect(actions.enable)
        self._check_tool()
        self._add_area_commands()
        self._add("rename_region", lambda h: h.regions.rename(), "rename-box", "F2", _has_region)
        self._add(
            "delete_region", lambda h: h.regions.delete(), "delete-outline", "Del", _has_region
        )

    def _add_area_commands(self) -> None:
        add = self._add
        add("cut_area", lambda h: h.area.cut(), "content-cut", "Ctrl+X", _has_area)
        add(
            "paste_area",
            lambda h: h.area.paste(),
            "content-paste",
            "Ctrl+V",
            lambda _: self._toolbox.clip,
        )
        add("clear_area", lambda h: h.area.clear(), "delete-outline", "Del", _has_area)
        add("flip_across", lambda h: h.area.flip(ACROSS), "flip-horizontal", "X", _can_flip)
        add("flip_down", lambda h: h.area.flip(DOWN), "flip-vertical", "Y", _can_flip)
        # Fields claim their own keys, but tables and read-only texts do not.
        for action in (
            add("copy_area", lambda h: h.area.copy(), "content-copy", "Ctrl+C", _has_area),
            add("select_map", lambda h: h.area.select_all(), "select-all", "Ctrl+A", bool),
        ):
            action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
            self._actions.window.removeAction(action)
            self._workspace.addAction(action)

    def _add(
        self,
        name: str,
        run: Callable[[Hand], object],
        icon: str,
        key: str,
        when: Callable[[Hand], object],
    ) -> QAction:
        def suits(document: Document) -> object:
            taken = key == "Del" and document.selection.ids  # it then deletes those creatures
            return not taken and (hand := hand_in(self._workspace)) and when(hand)

        action = self._actions.add_for_world(
            name,
            lambda _: (hand := hand_in(self._workspace)) and run(hand),
            icon,
            [key] * (key != "Del"),
            suits,
        )
        if key == "Del":  # several commands have it, each only while it applies
            keys = [QKeySequence(each) for each in DELETE_KEYS]
            action.enabledChanged.connect(lambda on: action.setShortcuts(keys * on))
        return action

    def _check_tool(self) -> None:
        self._actions[f"tool_{self._toolbox.tool}"].setChecked(True)
        if self._toolbox.tool == "region":
            self._actions["show_regions"].setChecked(True)

    def _next_mirror(self) -> None:
        names = list(MIRRORS)
        self._toolbox.set(mirror=names[(names.index(self._toolbox.mirror) + 1) % len(names)])
