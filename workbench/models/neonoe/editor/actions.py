"""The commands that pick a tool, and those that act on the selected area or region."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence

from workbench.models.neonoe.editor.clips import ACROSS, DOWN
from workbench.models.neonoe.editor.shapes import MIRRORS
from workbench.models.neonoe.editor.tool_controller import ToolController, current_controller
from workbench.models.neonoe.editor.toolbox import MAX_BRUSH, TOOLS, Toolbox
from workbench.shell.actions import DELETE_KEYS, Actions
from workbench.shell.session.document import Document
from workbench.shell.world.page import WorldPage


def _has_area(controller: ToolController) -> bool:
    return controller.area.box is not None


def _can_flip(controller: ToolController) -> bool:
    return bool(controller.area.box or controller.area.floating)


def _has_region(controller: ToolController) -> bool:
    return controller.regions.chosen is not None


class EditorActions:
    def __init__(self, actions: Actions, toolbox: Toolbox) -> None:
        self._actions = actions
        self._toolbox = toolbox
        self._workspace = actions.workspace
        tools = QActionGroup(actions.window)
        for name, (icon, key) in TOOLS.items():
            action = actions.add(f"tool_{name}", partial(toolbox.set, tool=name), icon, [key])
            tools.addAction(action).setCheckable(True)
        actions.add(
            "brush_larger", lambda: toolbox.set(size=min(MAX_BRUSH, toolbox.size + 1)), keys=["]"]
        )
        actions.add("brush_smaller", lambda: toolbox.set(size=max(1, toolbox.size - 1)), keys=["["])
        actions.add("mirror", self._next_mirror, "reflect-horizontal", ["M"])
        self._workspace.page_ready.connect(lambda page: self._set_up_page(page))
        toolbox.changed.connect(self._check_tool)
        toolbox.selection_changed.connect(actions.enable)
        self._check_tool()
        self._add_area_commands()
        self._add("rename_region", lambda c: c.regions.rename(), "rename-box", "F2", _has_region)
        self._add(
            "delete_region", lambda c: c.regions.delete(), "delete-outline", "Del", _has_region
        )

    def _set_up_page(self, page: WorldPage) -> None:
        if "neonoe" in page.document.kinds:
            ToolController(page, self._toolbox)

    def _add_area_commands(self) -> None:
        add = self._add
        add("cut_area", lambda c: c.area.cut(), "content-cut", "Ctrl+X", _has_area)
        add(
            "paste_area",
            lambda c: c.area.paste(),
            "content-paste",
            "Ctrl+V",
            lambda _: self._toolbox.clip,
        )
        add("clear_area", lambda c: c.area.clear(), "delete-outline", "Del", _has_area)
        add("flip_across", lambda c: c.area.flip(ACROSS), "flip-horizontal", "X", _can_flip)
        add("flip_down", lambda c: c.area.flip(DOWN), "flip-vertical", "Y", _can_flip)
        # Fields claim their own keys, but tables and read-only texts do not.
        for action in (
            add("copy_area", lambda c: c.area.copy(), "content-copy", "Ctrl+C", _has_area),
            add("select_map", lambda c: c.area.select_all(), "select-all", "Ctrl+A", bool),
        ):
            action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
            self._actions.window.removeAction(action)
            self._workspace.addAction(action)

    def _add(
        self,
        name: str,
        run: Callable[[ToolController], object],
        icon: str,
        key: str,
        when: Callable[[ToolController], object],
    ) -> QAction:
        """Adds a command on the tools of the page in front, which is enabled ``when`` it fits."""

        def applies(document: Document) -> bool:
            if key == "Del" and document.selection.ids:  # the key then deletes those creatures
                return False
            controller = current_controller(self._workspace)
            return controller is not None and bool(when(controller))

        def trigger(_: Document) -> None:
            if controller := current_controller(self._workspace):
                run(controller)

        shortcuts = [] if key == "Del" else [key]
        action = self._actions.add_for_world(name, trigger, icon, shortcuts, applies)
        if key == "Del":  # several commands have it, each only while it applies
            keys = [QKeySequence(each) for each in DELETE_KEYS]
            action.enabledChanged.connect(lambda on: action.setShortcuts(keys if on else []))
        return action

    def _check_tool(self) -> None:
        self._actions[f"tool_{self._toolbox.tool}"].setChecked(True)
        if self._toolbox.tool == "region":
            self._actions["show_regions"].setChecked(True)

    def _next_mirror(self) -> None:
        names = list(MIRRORS)
        self._toolbox.set(mirror=names[(names.index(self._toolbox.mirror) + 1) % len(names)])
