"""Turning the mouse into strokes. A stroke is only a preview until the button is released."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from engine.core.errors import InputError
from engine.core.jit.kernels import Array
from engine.core.texts.message import message
from workbench.models.neonoe.editor import shapes
from workbench.models.neonoe.editor.boxes import cell_at
from workbench.models.neonoe.editor.shapes import Cell
from workbench.models.neonoe.editor.tool import Tool
from workbench.models.neonoe.editor.toolbox import PAINTING, Toolbox
from workbench.shell.drawing.layers import crop_for, draw_cells, zoom_of
from workbench.shell.drawing.strokes import draw_halo
from workbench.shell.world.page import WorldPage


@dataclass
class _Stroke:
    start: Cell
    last: Cell
    mask: Array


class PaintTool(Tool):
    def __init__(self, page: WorldPage, toolbox: Toolbox) -> None:
        super().__init__(page, toolbox)
        self._show_layer = partial(page.set_shown, is_shown=True)
        self._stroke: _Stroke | None = None
        self._hover: _Stroke | None = None
        self._last_flood: tuple[Array, Array] | None = None  # a terrain, and the last flood on it
        self._scatter: Array | None = None  # one for a whole stroke: going over it adds nothing
        self._pending: dict[int, tuple[Array, str]] = {}  # shown until the world shows them itself

    def cancel(self) -> bool:
        was_painting = self._stroke is not None
        self._stroke = self._hover = self._scatter = None
        return was_painting

    def press(self, point: QPointF, button: Qt.MouseButton) -> bool:
        toolbox = self._toolbox
        cell = cell_at(point)
        if toolbox.tool != "picker" and button == Qt.MouseButton.LeftButton:
            self._stroke = self._begin(cell)
        elif self._on_map(cell):
            toolbox.pick_up(self._frame, cell)
        return True

    def move(self, point: QPointF | None) -> None:
        if point is None:
            self._hover = None
        elif self._stroke:
            self._extend(self._stroke, cell_at(point))
        elif not (self._hover and self._hover.start == cell_at(point)):
            self._hover = self._begin(cell_at(point))

    def release(self, point: QPointF) -> None:
        stroke, frame = self._stroke, self._frame
        fits = stroke and stroke.mask.shape == frame.land.terrain.shape
        if stroke and fits:
            self._extend(stroke, cell_at(point))
        self.cancel()
        if not (stroke and fits):
            return
        try:
            edit = self._toolbox.edit_of(frame, stroke.mask)
        except InputError as error:
            self._document.failed.emit(error)
            return
        if edit:
            self._show_layer(self._toolbox.layer)  # a hidden field would seem not to take paint
            shown = self._toolbox.within_reach(frame, stroke.mask)
            self._pending[id(shown)] = shown, self._toolbox.colour(frame)
            self._document.edit(
                "edit.erase" if self._toolbox.tool == "eraser" else "edit.paint", edit
            )
            self._document.call(lambda _: id(shown), self._forget)
        elif stroke.mask.any() and not self._toolbox.within_reach(frame, stroke.mask).any():
            self._document.told.emit(message("editor.blocked"))

    def _forget(self, sent: int) -> None:
        del self._pending[sent]
        self._view.viewport().update()

    def _on_map(self, cell: Cell) -> bool:
        height, width = self._frame.land.terrain.shape
        return bool(0 <= cell[0] < width and 0 <= cell[1] < height)

    def _begin(self, cell: Cell) -> _Stroke:
        stroke = _Stroke(cell, cell, np.zeros(self._frame.land.terrain.shape, bool))
        self._extend(stroke, cell)
        return stroke

    def _extend(self, stroke: _Stroke, cell: Cell) -> None:
        tool = self._toolbox.tool
        width = self._toolbox.size
        terrain = self._frame.land.terrain
        if tool in ("line", "rectangle"):
            stroke.mask = np.zeros(stroke.mask.shape, bool)
        if tool == "fill":
            if self._on_map(stroke.start) and not stroke.mask.any():
                self._flood(stroke, terrain)
            return
        allowed = self._scatter_mask_for(stroke.mask) if tool == "scatter" else None
        for mask in shapes.reflections(stroke.mask, self._toolbox.mirror):
            if tool == "rectangle":
                shapes.rectangle(mask, stroke.start, cell)
            else:
                origin = stroke.start if tool == "line" else stroke.last
                shapes.line(mask, origin, cell, 1 if tool == "picker" else width, allowed)
        stroke.last = cell

    def _scatter_mask_for(self, mask: Array) -> Array:
        if self._scatter is None or self._scatter.shape != mask.shape:
            draws = np.random.default_rng().integers(100, size=mask.shape, dtype=np.uint8)
            self._scatter = draws < self._toolbox.density
        return self._scatter

    def _flood(self, stroke: _Stroke, terrain: Array) -> None:
        x, y = stroke.start
        if not (self._last_flood and self._last_flood[0] is terrain and self._last_flood[1][y, x]):
            self._last_flood = terrain, shapes.flood(terrain, stroke.start)
        for mask in shapes.reflections(stroke.mask, self._toolbox.mirror):
            mask |= self._last_flood[1]

    def paint(self, painter: QPainter, visible: QRectF) -> None:
        frame, stroke = self._frame, self._stroke or self._hover
        masks = list(self._pending.values())
        if stroke:
            reached = self._toolbox.within_reach(frame, stroke.mask)
            masks.append((reached, self._toolbox.colour(frame)))
        crop = crop_for(painter, visible, frame.land.terrain.shape)
        for mask, colour in masks:
            if mask.shape == frame.land.terrain.shape:
                tint = QColor(colour).rgb() & 0xC0FFFFFF
                draw_cells(painter, crop, mask[crop] * np.uint32(tint), translucent=True)
        if self._toolbox.tool in PAINTING:
            self._paint_guides(painter, stroke)

    def _paint_guides(self, painter: QPainter, stroke: _Stroke | None) -> None:
        toolbox, (height, width) = self._toolbox, self._frame.land.terrain.shape
        if toolbox.mirror in ("left_right", "opposite", "four"):
            draw_halo(painter, QRectF(width / 2, 0, 0, height), round_=False, dashed=True)
        if toolbox.mirror in ("top_bottom", "opposite", "four"):
            draw_halo(painter, QRectF(0, height / 2, width, 0), round_=False, dashed=True)
        if stroke and self._view.hover is not None:
            size = toolbox.size if toolbox.tool in ("brush", "scatter", "line", "eraser") else 1
            left, top = (coordinate - (size - 1) // 2 for coordinate in stroke.last)
            if size * zoom_of(painter) > 4:
                draw_halo(painter, QRectF(left, top, size, size), round_=size > 2)
