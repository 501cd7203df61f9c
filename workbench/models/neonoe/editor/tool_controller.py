"""Passing a page's mouse events to the chosen tool."""

from PySide6.QtCore import QObject, QPointF, Qt, Slot

from workbench.models.neonoe.editor.area_tool import AreaTool
from workbench.models.neonoe.editor.creature_tool import CreatureTool
from workbench.models.neonoe.editor.paint_tool import PaintTool
from workbench.models.neonoe.editor.region_tool import RegionTool
from workbench.models.neonoe.editor.tool import Tool
from workbench.models.neonoe.editor.toolbox import PAINTING, Toolbox
from workbench.shell.workspace import Workspace
from workbench.shell.world.page import WorldPage


class ToolController(QObject):
    """Owns one page's tools, and passes the mouse to the one that the toolbox names."""

    def __init__(self, page: WorldPage, toolbox: Toolbox) -> None:
        super().__init__(page)
        self._view = page.view
        self._toolbox = toolbox
        self.area = AreaTool(page, toolbox)
        self.regions = RegionTool(page, toolbox)
        self._tools: dict[str, Tool] = {
            **dict.fromkeys(PAINTING, PaintTool(page, toolbox)),
            "area": self.area,
            "creatures": CreatureTool(page, toolbox),
            "region": self.regions,
        }
        self._tool: Tool | None = None
        page.view.tool = self
        for tool in dict.fromkeys(self._tools.values()):
            page.view.add_layer(tool.paint)
        toolbox.changed.connect(self._change_tool)
        self._change_tool()

    def press(self, point: QPointF, button: Qt.MouseButton) -> bool:
        self._view.viewport().update()
        panning = button == Qt.MouseButton.MiddleButton
        return bool(self._tool and not panning and self._tool.press(point, button))

    def move(self, point: QPointF | None) -> None:
        if self._tool:
            self._tool.move(point)
            if point is not None:
                self._view.setCursor(self._tool.cursor(point))
            self._view.viewport().update()

    def release(self, point: QPointF) -> None:
        if self._tool:
            self._tool.release(point)
            self._view.viewport().update()

    def cancel(self) -> bool:
        self._view.viewport().update()
        return bool(self._tool and self._tool.cancel())

    def put_away(self) -> None:
        """Clears the tool's selection or, if it has none, goes back to the plain pointer."""
        if not (self._tool and self._tool.deselect()):
            self._toolbox.set(tool="select")

    @Slot()
    def _change_tool(self) -> None:
        self.cancel()
        old = self._tool
        self._tool = self._tools.get(self._toolbox.tool)
        if old and old is not self._tool:
            old.move(None)
            old.deselect()
        shapes = Qt.CursorShape
        self._view.setCursor(shapes.CrossCursor if self._tool else shapes.ArrowCursor)
        self.move(self._view.hover)


def current_controller(workspace: Workspace) -> ToolController | None:
    """Returns the controller of the page in front, if its map can be edited."""
    pointer = workspace.page.view.tool if workspace.page else None
    return pointer if isinstance(pointer, ToolController) else None
