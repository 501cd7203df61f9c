"""Drawing, moving and erasing walls, and adding boids. A drag is a preview until it ends."""

from collections.abc import Callable
from functools import partial
from math import dist

from msgspec.structs import replace
from PySide6.QtCore import QLineF, QObject, QPointF, QRectF, Qt, Slot
from PySide6.QtGui import QActionGroup, QPainter, QPalette
from PySide6.QtWidgets import QWidget

from engine.boids.scenario import Scenario, Wall
from engine.core.texts.message import message
from workbench.models.boids.scenery import BoidsScenery
from workbench.shell.actions import Actions
from workbench.shell.drawing.strokes import use_pen
from workbench.shell.forms.sections import Change
from workbench.shell.ui import theme
from workbench.shell.ui.widgets import STRETCH, column, hint, row, tool_button
from workbench.shell.world.page import WorldPage

# The icon and the key of each tool.
TOOLS = {
    "pick_boid": ("cursor-default-outline", "V"),
    "draw_wall": ("vector-line", "L"),
    "move_wall": ("cursor-move", "M"),
    "erase_wall": ("eraser", "E"),
    "add_boid": ("bird", "B"),
}
_GRIP_PIXELS = 9
Point = tuple[float, float]


class BoidsTools(QWidget):
    """The buttons that pick a tool, with a line of advice on the chosen one."""

    def __init__(self, actions: Actions, species: Callable[[], int]) -> None:
        super().__init__()
        self.species = species
        self.group = QActionGroup(self)
        self._advice = hint()
        for name, (icon, key) in TOOLS.items():
            self.group.addAction(actions.add(name, self._advise, icon, [key])).setCheckable(True)
        buttons = row(*(tool_button(action, 22) for action in self.group.actions()), STRETCH)
        buttons.setSpacing(2)
        layout = column(buttons, self._advice)
        self.setLayout(layout)
        layout.setContentsMargins(4, 0, 4, 0)
        actions.workspace.page_ready.connect(self._set_up_page)
        self.put_away()

    @property
    def tool(self) -> str:
        return self.group.checkedAction().objectName()

    def put_away(self) -> None:
        """Goes back to the tool that selects."""
        self.group.actions()[0].setChecked(True)
        self.group.triggered.emit(self.group.actions()[0])
        self._advise()

    def _advise(self) -> None:
        self._advice.say(message(f"advice.{self.tool}"))

    def _set_up_page(self, page: WorldPage) -> None:
        if isinstance(page.scenery, BoidsScenery):
            WallEditor(page, page.scenery, self)


def _distance_to(wall: Wall, point: Point) -> float:
    x, y, end_x, end_y = wall
    dx, dy = end_x - x, end_y - y
    along = min(1, max(0, ((point[0] - x) * dx + (point[1] - y) * dy) / (dx * dx + dy * dy or 1)))
    return dist(point, (x + along * dx, y + along * dy))


def _replace_wall(old: Wall | None, new: Wall | None, settings: Scenario) -> Scenario:
    walls = [wall for wall in settings.walls if wall != old]
    return replace(settings, walls=[*walls, new] if new else walls)


def _place_boid(species: int, point: Point, settings: Scenario) -> Scenario:
    placed = [p for flock in settings.species[species : species + 1] for p in flock.placed]
    return Change(("species", species), {"placed": [*placed, point]})(settings)


class WallEditor(QObject):
    """Turns one page's mouse into edits of walls, and into new boids."""

    def __init__(self, page: WorldPage, scenery: BoidsScenery, tools: BoidsTools) -> None:
        super().__init__(page)
        self._document = page.document
        self._view = page.view
        self._scenery = scenery
        self._tools = tools
        self._wall_for: Callable[[Point], Wall] | None = None  # in a drag: the wall, from the mouse
        self._shown: Wall | None = None  # being dragged, or under the mouse
        page.view.tool = self
        page.view.add_layer(self._paint)
        tools.group.triggered.connect(self._change_tool)
        self._change_tool()

    def cancel(self) -> bool:
        was_dragging = self._wall_for is not None
        self._wall_for = self._shown = self._scenery.held_wall = None
        self._view.viewport().update()
        return was_dragging

    def put_away(self) -> None:
        self._tools.put_away()

    def press(self, point: QPointF, button: Qt.MouseButton) -> bool:
        tool = self._tools.tool
        start = (point.x(), point.y())
        if tool == "pick_boid" or button != Qt.MouseButton.LeftButton:
            return False
        if tool == "draw_wall":
            self._wall_for = partial(self._stretched, self._snapped(start))
        elif tool == "add_boid":
            if self._scenery.area.contains(point):
                self._document.revise(
                    "edit.add_boid",
                    partial(_place_boid, self._tools.species(), self._kept_in(start)),
                )
        elif not (wall := self._wall_at(start)):
            return False
        elif tool == "erase_wall":
            self._document.revise("edit.erase_wall", partial(_replace_wall, wall, None))
        else:
            near, far = sorted((wall[:2], wall[2:]), key=partial(dist, start))
            by_its_end = dist(near, start) < self._grip
            self._wall_for = (
                partial(self._stretched, far) if by_its_end else partial(self._shifted, wall, start)
            )
            self._scenery.held_wall = self._shown = wall
        return True

    def move(self, point: QPointF | None) -> None:
        if self._wall_for and point is not None:
            self._shown = self._wall_for((point.x(), point.y()))
        elif not self._wall_for:
            aiming = self._tools.tool in ("move_wall", "erase_wall")
            self._shown = (
                self._wall_at((point.x(), point.y())) if aiming and point is not None else None
            )
        self._view.viewport().update()

    def release(self, point: QPointF) -> None:
        old = self._scenery.held_wall
        new = self._wall_for((point.x(), point.y())) if self._wall_for else None
        self.cancel()
        if new and new != old and dist(new[:2], new[2:]) > self._grip / 2:
            self._document.revise(
                "edit.move_wall" if old else "edit.draw_wall", partial(_replace_wall, old, new)
            )

    @property
    def _grip(self) -> float:
        return _GRIP_PIXELS / self._view.zoom

    def _wall_at(self, point: Point) -> Wall | None:
        near = [
            wall
            for wall in self._scenery.frame.settings.walls
            if _distance_to(wall, point) < self._grip
        ]
        return min(near, key=lambda wall: _distance_to(wall, point), default=None)

    def _kept_in(self, point: Point) -> Point:
        area = self._scenery.area
        x, y = (max(0, round(coordinate, 2)) for coordinate in point)
        return min(x, area.width()), min(y, area.height())

    def _snapped(self, point: Point) -> Point:
        """Moves a point onto a nearby wall's end, so that walls join with no gap."""
        walls = (w for w in self._scenery.frame.settings.walls if w != self._scenery.held_wall)
        ends = [
            end for wall in walls for end in (wall[:2], wall[2:]) if dist(end, point) < self._grip
        ]
        return min(ends, key=partial(dist, point), default=self._kept_in(point))

    def _stretched(self, anchor: Point, point: Point) -> Wall:
        return (*anchor, *self._snapped(point))

    def _shifted(self, wall: Wall, start: Point, point: Point) -> Wall:
        sides = self._scenery.area.width(), self._scenery.area.height()
        dx, dy = (
            min(
                max(point[axis] - start[axis], -min(wall[axis::2])),
                sides[axis] - max(wall[axis::2]),
            )
            for axis in (0, 1)
        )
        return (
            *self._kept_in((wall[0] + dx, wall[1] + dy)),
            *self._kept_in((wall[2] + dx, wall[3] + dy)),
        )

    @Slot()
    def _change_tool(self) -> None:
        self.cancel()
        picking = self._tools.tool == "pick_boid"
        self._view.setCursor(Qt.CursorShape.ArrowCursor if picking else Qt.CursorShape.CrossCursor)

    def _paint(self, painter: QPainter, _: QRectF) -> None:
        if self._shown:
            role = (
                QPalette.ColorRole.BrightText
                if self._tools.tool == "erase_wall"
                else QPalette.ColorRole.Highlight
            )
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            use_pen(painter, theme.colour(role), 4)
            painter.drawLine(QLineF(*self._shown))
