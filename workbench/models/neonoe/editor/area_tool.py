"""Selecting an area of the map, to copy, cut, paste, move or flip it."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from engine.neonoe.scenario.geography import Region
from workbench.models.neonoe.access import edit_live
from workbench.models.neonoe.drawing.colours import land_pixels
from workbench.models.neonoe.editor import clips
from workbench.models.neonoe.editor.boxes import between, cell_at, dragged, rect_of
from workbench.models.neonoe.editor.clips import Clip, Flip
from workbench.models.neonoe.editor.shapes import Cell
from workbench.models.neonoe.editor.tool import Tool
from workbench.shell.drawing.layers import crop_for, draw_cells
from workbench.shell.drawing.strokes import draw_marquee


@dataclass
class _Drag:
    start: Cell
    last: Cell
    lifted: Clip | None  # None while it selects


class AreaTool(Tool):
    floating: Clip | None = None  # follows the mouse until a click lays it down
    _box: Region | None = None
    _drag: _Drag | None = None

    @property
    def box(self) -> Region | None:
        """The selection, as far as it is still on the map."""
        if self._box is None:
            return None
        return between(self._box.start, self._box.end, self._frame.land.size)

    def select_all(self) -> None:
        self._toolbox.set(tool="area")
        self.cancel()
        size = self._frame.land.size
        self._select(between((0, 0), size, size))

    def copy(self) -> None:
        def take(box: Region) -> None:
            self._toolbox.clip = clips.copied(self._frame, box)
            self._toolbox.selection_changed.emit()

        if box := self.box:
            self._document.jobs.when_up_to_date(lambda: take(box))

    def cut(self) -> None:
        def take(box: Region) -> None:
            self.copy()
            edit_live(self._document, "edit.cut", lambda frame: clips.clearing(frame, box))

        if box := self.box:
            self._document.jobs.when_up_to_date(lambda: take(box))

    def clear(self) -> None:
        if box := self.box:
            edit_live(self._document, "edit.erase", lambda frame: clips.clearing(frame, box))

    def paste(self) -> None:
        self._toolbox.set(tool="area")
        self._drag = None
        self.floating = self._toolbox.clip
        self._select(None)
        self._view.setFocus()

    def flip(self, flip: Flip) -> None:
        if self.floating:
            self.floating = self.floating.flipped(flip)
            self._view.viewport().update()
        elif (box := self.box) and not self._drag:
            edit_live(self._document, "edit.flip", lambda frame: clips.flipping(frame, box, flip))

    def press(self, point: QPointF, button: Qt.MouseButton) -> bool:
        if button != Qt.MouseButton.LeftButton:
            return self.cancel()
        cell = cell_at(point)
        box = self.box
        if self.floating:
            self._lay(self.floating, self._corner(self.floating, point))
        elif box and rect_of(box).contains(point):
            self._drag = _Drag(cell, cell, clips.copied(self._frame, box))
        else:
            self._drag = _Drag(cell, cell, None)
        return True

    def move(self, point: QPointF | None) -> None:
        if self._drag and point is not None:
            self._drag.last = cell_at(point)

    def release(self, point: QPointF) -> None:
        self.move(point)
        drag = self._drag
        box = self.box
        target = self._shown()
        self._drag = None
        if not drag:
            return
        if drag.lifted and box and target and target != box:
            edit_live(self._document, "edit.move_area", lambda f: clips.moving(f, box, target))
        self._select(target if drag.lifted or drag.start != drag.last else None)

    def cancel(self) -> bool:
        busy = bool(self._drag or self.floating)
        self._drag = self.floating = None
        if busy:
            self._toolbox.selection_changed.emit()
        return busy

    def deselect(self) -> bool:
        box = self.box
        self._select(None)
        return box is not None

    def cursor(self, point: QPointF) -> Qt.CursorShape:
        over = (box := self.box) and rect_of(box).contains(point)
        holding = self._drag.lifted if self._drag else self.floating or over
        return Qt.CursorShape.SizeAllCursor if holding else Qt.CursorShape.CrossCursor

    def paint(self, painter: QPainter, visible: QRectF) -> None:
        if not (box := self._shown()):
            return
        if clip := self.floating or (self._drag and self._drag.lifted):
            corner = rect_of(box).topLeft()
            crop = crop_for(painter, visible.translated(-corner), clip.land.terrain.shape)
            painter.save()
            painter.translate(corner)
            painter.setOpacity(0.85)
            draw_cells(painter, crop, land_pixels(clip.settings, clip.land.part(crop)))
            painter.restore()
        draw_marquee(painter, rect_of(box))

    def _shown(self) -> Region | None:
        """Returns the box to outline: the one being pasted, dragged or drawn, or the selection."""
        drag, box, size = self._drag, self.box, self._frame.land.size
        if self.floating:
            middle = self._view.to_world(QRectF(self._view.viewport().rect()).center())
            point = middle if self._view.hover is None else self._view.hover
            return self.floating.box_at(self._corner(self.floating, point))
        if drag and drag.lifted:
            return dragged(box, drag.start, drag.last, size) if box else None
        return between(drag.start, drag.last, size) if drag else box

    @staticmethod
    def _corner(clip: Clip, point: QPointF) -> Cell:
        x, y = cell_at(point)
        width, height = clip.land.size
        return x - (width - 1) // 2, y - (height - 1) // 2

    def _lay(self, clip: Clip, corner: Cell) -> None:
        if box := between(corner, clip.box_at(corner).end, self._frame.land.size):
            edit_live(self._document, "edit.paste", lambda f: clips.pasting(f, clip, corner))
            self.floating = None
            self._select(box)

    def _select(self, box: Region | None) -> None:
        self._box = box
        if box:  # Del must mean one thing
            self._document.selection.clear()
        self._view.viewport().update()
        self._toolbox.selection_changed.emit()
