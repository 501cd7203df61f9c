"""Drawing, naming, moving, resizing and deleting regions."""

from dataclasses import dataclass

from msgspec.structs import replace
from PySide6.QtCore import QPoint, QPointF, QRectF, Qt, Slot
from PySide6.QtGui import QColor, QPainter

from engine.core.errors import InputError
from engine.core.settings.naming import names_in
from engine.core.texts.message import message
from engine.neonoe.edits.commands import RenameRegion
from engine.neonoe.scenario.geography import MAX_REGIONS, Region
from engine.neonoe.scenario.settings import Scenario
from workbench.models.neonoe.editor.boxes import between, cell_at, dragged, rect_of
from workbench.models.neonoe.editor.name_box import NameBox
from workbench.models.neonoe.editor.outlines import label_boxes, on_screen
from workbench.models.neonoe.editor.region_marks import INK, draw_outline
from workbench.models.neonoe.editor.tool import Tool
from workbench.models.neonoe.editor.toolbox import Toolbox
from workbench.shell.drawing.layers import zoom_of
from workbench.shell.drawing.strokes import use_pen
from workbench.shell.ui.language import tr
from workbench.shell.world.page import WorldPage

Grip = tuple[int, int]  # by axis: -1 holds the low side, 1 the high one, and 0 neither
_WHOLE = (0, 0)
# The corners come first, so that they win where the handles of a small region overlap.
_HANDLES = [(1, 1), (1, -1), (-1, 1), (-1, -1), (1, 0), (0, 1), (0, -1), (-1, 0)]
_HANDLE_PIXELS, _REACH_PIXELS = 8, 7


@dataclass
class _Drag:
    start: QPointF
    last: QPointF
    held: Region | None  # None while it draws a new one
    grip: Grip = _WHOLE


def _handle(area: QRectF, grip: Grip) -> QPointF:
    return area.center() + QPointF(grip[0] * area.width(), grip[1] * area.height()) / 2


def _resized(region: Region, grip: Grip, by: QPointF) -> Region:
    """Returns the region with the held sides moved.

    A side stops a cell short of the opposite one.
    """
    left, top, right, bottom = region.bounds
    low, high = [left, top], [right - 1, bottom - 1]
    for axis, shift in enumerate((round(by.x()), round(by.y()))):
        if grip[axis] < 0:
            low[axis] = min(low[axis] + shift, high[axis])
        elif grip[axis] > 0:
            high[axis] = max(high[axis] + shift, low[axis])
    return Region(start=(low[0], low[1]), end=(high[0], high[1]))


class RegionTool(Tool):
    def __init__(self, page: WorldPage, toolbox: Toolbox) -> None:
        super().__init__(page, toolbox)
        self._chosen: str | None = None
        self._drag: _Drag | None = None
        self.name_box = NameBox(page.view)
        self.name_box.renamed.connect(self._send_name)
        page.view.double_clicked.connect(self._rename_clicked)

    @property
    def _regions(self) -> dict[str, Region]:
        return self._frame.settings.regions

    @property
    def chosen(self) -> str | None:
        return self._chosen if self._chosen in self._regions else None

    def choose(self, name: str | None) -> None:
        self._chosen = name
        if name:  # Del must mean one thing
            self._document.selection.clear()
        self._view.viewport().update()
        self._toolbox.selection_changed.emit()

    def rename(self) -> None:
        if name := self.chosen:
            label = label_boxes(self._view, self._regions).get(name)
            self.name_box.open(name, label.topLeft().toPoint() if label else QPoint())

    def delete(self) -> None:
        def without(settings: Scenario) -> Scenario:
            if name and name.casefold() in map(str.casefold, names_in(settings, ["region"])):
                raise InputError(message("error.region_in_use", name=name))
            return replace(
                settings, regions={n: r for n, r in settings.regions.items() if n != name}
            )

        if name := self.chosen:
            self.cancel()
            self._document.revise("edit.delete_region", without)

    def press(self, point: QPointF, button: Qt.MouseButton) -> bool:
        if button != Qt.MouseButton.LeftButton:
            return False
        if found := self._grip_at(point):
            self.choose(found[0])
            self._drag = _Drag(point, point, self._regions[found[0]], found[1])
        else:
            self._drag = _Drag(point, point, None)
        return True

    def move(self, point: QPointF | None) -> None:
        if self._drag and point is not None:
            self._drag.last = point

    def release(self, point: QPointF) -> None:
        self.move(point)
        drag = self._drag
        self._drag = None
        if not drag:
            return
        box = self._outcome(drag)
        name = self.chosen
        if self._is_click(drag):
            if drag.grip == _WHOLE:
                self.choose(self._name_at(point))
        elif box and not drag.held:
            self._add(box)
        elif box and name and box != drag.held:
            self._place(
                name, box, "edit.move_region" if drag.grip == _WHOLE else "edit.resize_region"
            )

    def cancel(self) -> bool:
        drag = self._drag
        self._drag = None
        return self.name_box.dismiss() or drag is not None

    def deselect(self) -> bool:
        name = self.chosen
        self.choose(None)
        return name is not None

    def cursor(self, point: QPointF) -> Qt.CursorShape:
        shapes, drag = Qt.CursorShape, self._drag
        if drag and drag.held:
            x, y = drag.grip
        elif not drag and (found := self._grip_at(point)):
            x, y = found[1]
        else:
            return shapes.CrossCursor
        if x and y:
            return shapes.SizeFDiagCursor if x == y else shapes.SizeBDiagCursor
        if x:
            return shapes.SizeHorCursor
        return shapes.SizeVerCursor if y else shapes.SizeAllCursor

    def paint(self, painter: QPainter, visible: QRectF) -> None:
        box = self._regions.get(self._chosen or "")
        if self._drag and not self._is_click(self._drag) and (box := self._outcome(self._drag)):
            painter.fillRect(rect_of(box), QColor(255, 255, 255, 70))
            draw_outline(painter, rect_of(box))
        if box:
            side = _HANDLE_PIXELS / zoom_of(painter)
            square = QRectF(0, 0, side, side)
            use_pen(painter, INK)
            painter.setBrush(QColor("white"))
            for grip in _HANDLES:
                square.moveCenter(_handle(rect_of(box), grip))
                painter.drawRect(square)

    def _is_click(self, drag: _Drag) -> bool:
        """A hand that shakes must not draw a region, however small the cells."""
        pixels = (drag.last - drag.start).manhattanLength() * self._view.zoom
        return pixels < (1 if drag.grip != _WHOLE else 4)

    def _outcome(self, drag: _Drag) -> Region | None:
        start = cell_at(drag.start)
        end = cell_at(drag.last)
        size = self._frame.land.size
        if not drag.held:
            return between(start, end, size)
        if drag.grip == _WHOLE:
            return dragged(drag.held, start, end, size)
        return _resized(drag.held, drag.grip, drag.last - drag.start).kept_on(size)

    def _grip_at(self, point: QPointF) -> tuple[str, Grip] | None:
        """Returns the region that a press here would hold, and by what.

        Only the chosen one is held by its inside, so that one can be drawn within another.
        """
        pixel = self._view.viewportTransform().map(point)
        name = self.chosen
        area = on_screen(self._view, self._regions[name]) if name else QRectF()
        for grip in _HANDLES:
            offset = _handle(area, grip) - pixel
            if name and max(abs(offset.x()), abs(offset.y())) <= _REACH_PIXELS:
                return name, grip
        held = self._label_at(point) or (name if area.contains(pixel) else None)
        return (held, _WHOLE) if held else None

    def _label_at(self, point: QPointF) -> str | None:
        pixel = self._view.viewportTransform().map(point)
        places = label_boxes(self._view, self._regions)
        return next((name for name, label in places.items() if label.contains(pixel)), None)

    def _name_at(self, point: QPointF) -> str | None:
        """Returns the region whose label is here, or else the smallest that covers this point."""
        areas = {name: rect_of(region) for name, region in self._regions.items()}
        sizes = {n: a.width() * a.height() for n, a in areas.items() if a.contains(point)}
        return self._label_at(point) or min(sizes, key=sizes.__getitem__, default=None)

    def _add(self, box: Region) -> None:
        free = [tr("region.new", number=number) for number in range(1, MAX_REGIONS + 1)]

        def added(settings: Scenario) -> Scenario:
            if len(settings.regions) >= MAX_REGIONS:
                raise InputError(message("region.too_many", limit=MAX_REGIONS))
            taken = {name.casefold() for name in settings.regions}
            free[:] = (name for name in free if name.casefold() not in taken)
            return replace(settings, regions=settings.regions | {free[0]: box})

        def offer_name(_: None) -> None:
            if self._toolbox.tool == "region" and self._view.isVisible() and not self._drag:
                self.choose(free[0])
                self.rename()

        self._document.revise("edit.add_region", added, offer_name)

    def _place(self, name: str, box: Region, label: str) -> None:
        def placed(settings: Scenario) -> Scenario:
            regions = {n: box if n == name else r for n, r in settings.regions.items()}
            return replace(settings, regions=regions)

        self._document.revise(label, placed)

    @Slot(QPointF)
    def _rename_clicked(self, point: QPointF) -> None:
        if self._toolbox.tool == "region" and (name := self._name_at(point)):
            self._drag = None
            self.choose(name)
            self.rename()

    @Slot(str, str)
    def _send_name(self, old: str, name: str) -> None:
        def keep_chosen(_: None) -> None:
            if self._chosen == old:
                self.choose(name)

        if not self._document.closed:
            self._document.edit("edit.rename_region", RenameRegion(old, name), keep_chosen)
