"""The tools of the Map menu."""

from functools import partial

from PySide6.QtGui import QActionGroup

from workbench.models.neonoe.editor.painter import Painter
from workbench.models.neonoe.editor.shapes import MIRRORS
from workbench.models.neonoe.editor.toolbox import MAX_BRUSH, TOOLS, Toolbox
from workbench.shell.actions import Actions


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
            lambda page: "neonoe" in page.document.kinds and Painter(page, toolbox)
        )
        toolbox.changed.connect(self._check_tool)
        self._check_tool()

    def _check_tool(self) -> None:
        self._actions[f"tool_{self._toolbox.tool}"].setChecked(True)

    def _next_mirror(self) -> None:
        names = list(MIRRORS)
        self._toolbox.set(mirror=names[(names.index(self._toolbox.mirror) + 1) % len(names)])
