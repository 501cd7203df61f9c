"""The Map menu."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QActionGroup

from engine.neonoe.edits.commands import SetMap
from workbench.models.neonoe.access import neonoe_frame
from workbench.models.neonoe.dialogs.map import GenerateDialog, ResizeDialog
from workbench.models.neonoe.dialogs.world import WorldDialog
from workbench.models.neonoe.editor.painter import Painter
from workbench.models.neonoe.editor.pictures import export_map, import_map
from workbench.models.neonoe.editor.shapes import MIRRORS
from workbench.models.neonoe.editor.toolbox import MAX_BRUSH, TOOLS, Toolbox
from workbench.shell.actions import Actions
from workbench.shell.session.document import Document
from workbench.shell.ui.prompts import choose_file


class EditorActions:
    def __init__(self, actions: Actions, toolbox: Toolbox) -> None:
        self._actions, self._toolbox, self._workspace = actions, toolbox, actions.workspace
        window, add, tools = actions.window, actions.add_for_world, QActionGroup(actions.window)
        self._window = window
        for name, (icon, key) in TOOLS.items():
            action = actions.add(f"tool_{name}", partial(toolbox.set, tool=name), icon, [key])
            tools.addAction(action).setCheckable(True)
        actions.add(
            "brush_larger", lambda: toolbox.set(size=min(MAX_BRUSH, toolbox.size + 1)), keys=["]"]
        )
        actions.add("brush_smaller", lambda: toolbox.set(size=max(1, toolbox.size - 1)), keys=["["])
        actions.add("mirror", self._next_mirror, "reflect-horizontal", ["M"])
        add("generate", lambda d: GenerateDialog(window, d).show(), "image-filter-hdr")
        add("resize", lambda d: ResizeDialog(window, d).show(), "resize")
        add("terrains", lambda d: WorldDialog(window, d, tab="terrains").show(), "palette-outline")
        add("import_map", self._import)
        add("export_map", self._export)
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

    def _import(self, document: Document) -> None:
        def read(path: Path) -> None:
            settings = neonoe_frame(document).settings
            document.call(
                lambda _: import_map(settings, path),
                lambda new: document.edit("edit.map", SetMap(new)),
            )

        choose_file(self._window, "action.import_map", "kind.png", (".png",), read)

    def _export(self, document: Document) -> None:
        write = partial(export_map, neonoe_frame(document))
        choose_file(self._window, "action.export_map", "kind.png", (".png",), write, document.name)
