"""Rectangles of cells, as the mouse makes them. A box is a Region that has no name."""

from math import floor

from PySide6.QtCore import QPointF, QRectF

from engine.neonoe.scenario.geography import Region
from workbench.models.neonoe.editor.shapes import Cell

Size = tuple[int, int]  # width, height
_FAR = 10_000  # cells: a drag far outside a zoomed-out map costs no more than one across it


def cell_at(point: QPointF) -> Cell:
    return max(-_FAR, min(floor(point.x()), _FAR)), max(-_FAR, min(floor(point.y()), _FAR))


def between(start: Cell, end: Cell, size: Size) -> Region | None:
    """Returns the part of the box with these corners that lies on the map, if any does."""
    left, top, right, bottom = Region(start=start, end=end).bounds
    if right <= 0 or bottom <= 0 or left >= size[0] or top >= size[1]:
        return None
    return Region(start=(left, top), end=(right - 1, bottom - 1)).kept_on(size)


def dragged(box: Region, start: Cell, end: Cell, size: Size) -> Region:
    """Returns the box moved as far as from ``start`` to ``end``, stopping at the map's edges."""
    left, top, right, bottom = box.bounds
    dx = max(-left, min(end[0] - start[0], size[0] - right))
    dy = max(-top, min(end[1] - start[1], size[1] - bottom))
    return box.kept_on(size, dx, dy)


def rect_of(box: Region) -> QRectF:
    left, top, right, bottom = box.bounds
    return QRectF(left, top, right - left, bottom - top)
