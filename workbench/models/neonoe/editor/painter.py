"""Turning the mouse into strokes. A stroke is only a preview until the button is released."""

from dataclasses import dataclass
from math import floor

import numpy as np
from PySide6.QtCore import QObject, QPointF, QRectF, Qt, Slot
from PySide6.QtGui import QColor, QPainter

from engine.core.errors import InputError
from engine.core.jit import Array
from workbench.models.neonoe.access import neonoe_frame
from workbench.models.neonoe.editor import shapes
from workbench.models.neonoe.editor.shapes import Cell
from workbench.models.neonoe.editor.toolbox import Toolbox
from workbench.shell.world.layers import crop_for, draw_cells, zoom_of
from workbench.shell.world.page import WorldPage
from workbench.shell.world.sprites import draw_halo

_FAR = 10_000  # cells: a drag far outside a zoomed-out map costs no more than one across it


@dataclass
class _Stroke:
    start: Cell
    last: Cell
    mask: Array


def _cell(point: QPointF) -> Cell:
    return max(-_FAR, min(floor(point.x()), _FAR)), max(-_FAR, min(floor(point.y()), _FAR))


class Painter(QObject):
    def __init__(self, page: WorldPage, toolbox: Toolbox) -> None:
        super().__init__(page)
        self._document, self._view, self._toolbox = page.document, page.view, toolbox
        self._stroke: _Stroke | None = None
        self._hover: _Stroke | None = None
        self._patch: tuple[Array, Array] | None = None  # a terrain, and the last flood on it
        self._sent: dict[int, tuple[Array, str]] = {}  # shown until the world shows them itself
        page.view.pointer = self
        page.view.add_layer(self._paint)
        toolbox.changed.connect(self._change_hands)
        self._change_hands()

    def cancel(self) -> bool:
        stroke, self._stroke = self._stroke, None
        self._view.viewport().update()
        return stroke is not None

    def put_away(self) -> None:
        self._toolbox.set(tool="select")

    def press(self, point: QPointF, button: Qt.MouseButton) -> bool:
        toolbox, cell = self._toolbox, _cell(point)
        if toolbox.tool == "select" or button == Qt.MouseButton.MiddleButton:
            return False
        if toolbox.tool != "picker" and button == Qt.MouseButton.LeftButton:
            self._stroke = self._begin(cell)
        elif self._on_map(cell):
            toolbox.pick_up(neonoe_frame(self._document), cell)
        return True

    def move(self, point: QPointF | None) -> None:
        if self._toolbox.tool == "select":
            return
        if point is None:
            self._hover = None
        elif self._stroke:
            self._extend(self._stroke, _cell(point))
        elif not (self._hover and self._hover.start == _cell(point)):
            self._hover = self._begin(_cell(point))
        self._view.viewport().update()

    def release(self, point: QPointF) -> None:
        stroke, frame, self._hover = self._stroke, neonoe_frame(self._document), None
        if not (self.cancel() and stroke and stroke.mask.shape == frame.land.terrain.shape):
            return
        self._extend(stroke, _cell(point))
        try:
            edit = self._toolbox.edit_of(frame, stroke.mask)
        except InputError as error:
            self._document.failed.emit(error)
            return
        if edit:
            self._sent[id(stroke.mask)] = stroke.mask, self._toolbox.colour(frame)
            self._document.edit(
                "edit.erase" if self._toolbox.tool == "eraser" else "edit.paint", edit
            )
            self._document.call(lambda _: id(stroke.mask), self._forget)

    def _forget(self, sent: int) -> None:
        del self._sent[sent]
        self._view.viewport().update()

    @Slot()
    def _change_hands(self) -> None:
        self.cancel()
        self._hover = None
        editing = self._toolbox.tool != "select"
        self._view.setCursor(Qt.CursorShape.CrossCursor if editing else Qt.CursorShape.ArrowCursor)
        self.move(self._view.hover)

    def _on_map(self, cell: Cell) -> bool:
        height, width = neonoe_frame(self._document).land.terrain.shape
        return bool(0 <= cell[0] < width and 0 <= cell[1] < height)

    def _begin(self, cell: Cell) -> _Stroke:
        stroke = _Stroke(
            cell, cell, np.zeros(neonoe_frame(self._document).land.terrain.shape, bool)
        )
        self._extend(stroke, cell)
        return stroke

    def _extend(self, stroke: _Stroke, cell: Cell) -> None:
        tool = self._toolbox.tool
        width = self._toolbox.width
        terrain = neonoe_frame(self._document).land.terrain
        if tool in ("line", "rectangle"):
            stroke.mask = np.zeros(stroke.mask.shape, bool)
        if tool == "fill":
            if self._on_map(stroke.start) and not stroke.mask.any():
                self._flood(stroke, terrain)
            return
        for mask in shapes.reflections(stroke.mask, self._toolbox.mirror):
            if tool == "rectangle":
                shapes.rectangle(mask, stroke.start, cell)
            else:
                origin = stroke.start if tool == "line" else stroke.last
                shapes.line(mask, origin, cell, 1 if tool == "picker" else width)
        stroke.last = cell

    def _flood(self, stroke: _Stroke, terrain: Array) -> None:
        x, y = stroke.start
        if not (self._patch and self._patch[0] is terrain and self._patch[1][y, x]):
            self._patch = terrain, shapes.flood(terrain, stroke.start)
        for mask in shapes.reflections(stroke.mask, self._toolbox.mirror):
            mask |= self._patch[1]

    def _paint(self, painter: QPainter, visible: QRectF) -> None:
        frame, stroke = neonoe_frame(self._document), self._stroke or self._hover
        masks = list(self._sent.values())
        masks += [(stroke.mask, self._toolbox.colour(frame))] if stroke else []
        crop = crop_for(painter, visible, frame.land.terrain.shape)
        for mask, colour in masks:
            if mask.shape == frame.land.terrain.shape:
                tint = QColor(colour).rgb() & 0xC0FFFFFF
                draw_cells(painter, crop, mask[crop] * np.uint32(tint), translucent=True)
        if self._toolbox.tool != "select":
            self._paint_guides(painter, stroke)

    def _paint_guides(self, painter: QPainter, stroke: _Stroke | None) -> None:
        toolbox, (height, width) = self._toolbox, neonoe_frame(self._document).land.terrain.shape
        if toolbox.mirror in ("left_right", "opposite", "four"):
            draw_halo(painter, QRectF(width / 2, 0, 0, height), round_=False, dashed=True)
        if toolbox.mirror in ("top_bottom", "opposite", "four"):
            draw_halo(painter, QRectF(0, height / 2, width, 0), round_=False, dashed=True)
        if stroke and self._view.hover is not None:
            size = toolbox.width if toolbox.tool in ("brush", "line", "eraser") else 1
            left, top = (coordinate - (size - 1) // 2 for coordinate in stroke.last)
            if size * zoom_of(painter) > 4:
                draw_halo(painter, QRectF(left, top, size, size), round_=size > 2)
