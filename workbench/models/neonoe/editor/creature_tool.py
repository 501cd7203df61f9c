"""Selecting the creatures in an area."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QGuiApplication, QPainter

from engine.neonoe.scenario.geography import Region
from workbench.models.neonoe.editor.boxes import between, cell_at, rect_of
from workbench.models.neonoe.editor.shapes import Cell
from workbench.models.neonoe.editor.tool import Tool
from workbench.shell.drawing.strokes import draw_marquee
from workbench.shell.world.view import ADDING


class CreatureTool(Tool):
    _drag: tuple[Cell, Cell] | None = None

    def press(self, point: QPointF, button: Qt.MouseButton) -> bool:
        if button == Qt.MouseButton.LeftButton:
            self._drag = cell_at(point), cell_at(point)
        return self._drag is not None

    def move(self, point: QPointF | None) -> None:
        if self._drag and point is not None:
            self._drag = self._drag[0], cell_at(point)

    def release(self, point: QPointF) -> None:
        self.move(point)
        if drag := self._drag:
            self._drag = None
            left, top, right, bottom = Region(start=drag[0], end=drag[1]).bounds
            ids, x, y = (self._frame.creatures[name] for name in ("id", "x", "y"))
            inside = ids[(left <= x) & (x < right) & (top <= y) & (y < bottom)].tolist()
            kept = (
                self._document.selection.ids if QGuiApplication.keyboardModifiers() & ADDING else []
            )
            self._document.selection.set(list(dict.fromkeys([*kept, *inside])))

    def cancel(self) -> bool:
        drag = self._drag
        self._drag = None
        return drag is not None

    def deselect(self) -> bool:
        """Only says whether creatures are selected: that outlives the tool, and Esc clears it."""
        return bool(self._document.selection.ids)

    def paint(self, painter: QPainter, visible: QRectF) -> None:
        if self._drag and (box := between(*self._drag, self._frame.land.size)):
            draw_marquee(painter, rect_of(box))
