"""Turning a picture into a map, beside a preview of the result."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage, QPixmap
from PySide6.QtWidgets import QCheckBox, QFormLayout, QLabel, QWidget

from engine.core.files.pictures import MAX_MEGABYTES, MAX_MEGAPIXELS
from engine.core.jit.kernels import Array
from engine.core.texts.message import message
from engine.neonoe.scenario.geography import BARRIERS, MAX_SIDE, Map
from engine.neonoe.scenario.land import rows_of
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.tables.limits import MAX_TERRAINS
from workbench.models.neonoe.access import neonoe_frame
from workbench.models.neonoe.barriers import map_edit, with_barriers
from workbench.models.neonoe.drawing.colours import terrain_label
from workbench.models.neonoe.picture_import.fitting import cells_of
from workbench.models.neonoe.picture_import.pixels import pixels_of, terrain_colours
from workbench.models.neonoe.picture_import.tracing import (
    CLEAR,
    Tracing,
    likeliest_terrain,
    looks_drawn,
    trace,
)
from workbench.shell.dialogs.editing import EditDialog
from workbench.shell.drawing.layers import as_image
from workbench.shell.session.document import Document
from workbench.shell.ui.background import Background
from workbench.shell.ui.control_names import name_controls, named
from workbench.shell.ui.language import bind
from workbench.shell.ui.prompts import Standard
from workbench.shell.ui.widgets import (
    Choice,
    Label,
    column,
    hint,
    holding,
    row,
    scrolling,
    swatch,
)

_PREVIEW = 320  # pixels


def _sizes(image: QImage, map_size: tuple[int, int]) -> dict[str, tuple[int, int]]:
    own = image.width(), image.height()
    width, height = (max(1, round(side * max(map_size) / max(own))) for side in own)
    sizes = {"map": map_size, "shape": (width, height), "pixels": own}
    return {name: size for name, size in sizes.items() if max(size) <= MAX_SIDE}


def _fitted(image: QImage, mode: Qt.TransformationMode) -> QPixmap:
    return QPixmap(image.scaled(_PREVIEW, _PREVIEW, Qt.AspectRatioMode.KeepAspectRatio, mode))


class PictureDialog(EditDialog):
    def __init__(self, parent: QWidget, document: Document, image: QImage) -> None:
        super().__init__(parent, document, "title.import_map")
        frame = neonoe_frame(document)
        room = MAX_TERRAINS - len(frame.settings.terrains)
        self._offered = with_barriers(frame.settings, list(BARRIERS)[:room])
        self._image = image
        self._sizes = _sizes(image, frame.land.size)
        self._tracing: Tracing | None = None
        self._cells: Array | None = None  # each an index of the tracing's colours
        self._background = Background(self)
        self.matches: list[Choice] = []
        self.scale = Choice(
            (name, message(f"picture.size.{name}", width=str(width), height=str(height)))
            for name, (width, height) in self._sizes.items()
        )
        self.drawing = QCheckBox()
        in_terrain_colours = self._share_in_terrain_colours()
        self.drawing.setChecked(in_terrain_colours < 1 and looks_drawn(image))
        bind(self.drawing, self.drawing.setText, "picture.drawing")
        bind(self.drawing, self.drawing.setToolTip, "picture.drawing.help")
        if in_terrain_colours > 0.9:  # an exported map, perhaps retouched
            self.scale.choose("pixels")
        self.original, self.preview = QLabel(), QLabel()
        self.original.setPixmap(_fitted(image, Qt.TransformationMode.SmoothTransformation))
        self._colours = scrolling(QWidget())
        self._colours.setMinimumWidth(260)
        sides = {"original": self.original, "colours": self._colours, "result": self.preview}
        for label in (self.original, self.preview):
            label.setFixedSize(_PREVIEW, _PREVIEW)
            label.setAlignment(Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignLeft)
        columns = [
            column(Label(message(f"picture.{name}")).bold(), side, grow=side)
            for name, side in sides.items()
        ]
        limits = message(
            "picture.limits",
            megabytes=MAX_MEGABYTES,
            megapixels=MAX_MEGAPIXELS,
            side=MAX_SIDE,
        )
        self.arrange(
            row(*columns, grow=columns[1]),
            row(Label(message("picture.size")), self.scale, self.drawing, grow=self.scale),
            hint(limits),
        )
        self.setMinimumWidth(self.minimumSizeHint().width())
        self.drawing.toggled.connect(self._trace_again)
        self.scale.currentIndexChanged.connect(self._convert)
        self._convert()

    @property
    def is_ready(self) -> bool:
        return self._cells is not None

    def _share_in_terrain_colours(self) -> float:
        sample = pixels_of(self._image, _PREVIEW)
        return float(np.isin(sample, terrain_colours(self._offered)).mean())

    def _trace_again(self) -> None:
        self._tracing = None
        self._convert()

    def _convert(self) -> None:
        image = self._image
        known = self._tracing
        is_drawing = self.drawing.isChecked()
        size = self._sizes[self.scale.value]

        def job() -> tuple[Tracing, Array]:
            tracing = known or trace(image, is_drawing)
            return tracing, cells_of(tracing, size)

        self._cells = None
        self.buttons.button(Standard.Ok).setEnabled(False)
        self._background.run(job, lambda found: self._present(*found), self.complain)

    def _present(self, tracing: Tracing, cells: Array) -> None:
        if tracing is not self._tracing:
            self._list_colours(tracing)
        self._tracing, self._cells = tracing, cells
        self.buttons.button(Standard.Ok).setEnabled(True)
        self._draw()

    def _list_colours(self, tracing: Tracing) -> None:
        self.matches = []
        grid = QFormLayout()
        terrains = self._offered.terrains
        grid.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for colour, share in zip(tracing.colours.tolist(), tracing.shares.tolist(), strict=True):
            match = Choice((name, terrain_label(name)) for name in terrains)
            for index, terrain in enumerate(terrains.values()):
                match.setItemIcon(index, swatch(terrain.colour))
            match.choose(likeliest_terrain(self._offered, colour))
            match.currentIndexChanged.connect(self._draw)
            stripes = ("#ffffff", "#c9cdd3") * 2 if colour == CLEAR else (QColor(colour).name(),)
            sample = QLabel()
            sample.setPixmap(swatch(*stripes).pixmap(24))
            percent = max(1, round(100 * share))
            named(match, "picture.terrain_for", number=len(self.matches) + 1, percent=percent)
            amount = Label(message("picture.share", percent=percent))
            grid.addRow(holding(row(sample, amount, grow=amount)), match)
            self.matches.append(match)
        self._colours.setWidget(holding(grid))
        name_controls(self._colours)  # the rows come later than the dialog, and take no focus

    def _terrain(self, settings: Scenario, cells: Array) -> Array:
        codes = [settings.terrain_code(match.value) for match in self.matches]
        terrain: Array = np.array(codes, np.uint8)[cells]
        return terrain

    def _draw(self) -> None:
        if self._cells is not None:
            step = max(1, max(self._cells.shape) // _PREVIEW)
            terrain = self._terrain(self._offered, self._cells[::step, ::step])
            image = as_image(terrain_colours(self._offered)[terrain])
            self.preview.setPixmap(_fitted(image, Qt.TransformationMode.FastTransformation))

    def submit(self) -> None:
        assert self.document and self._cells is not None
        old = neonoe_frame(self.document).settings
        settings = with_barriers(old, [match.value for match in self.matches])
        height, width = self._cells.shape
        new = Map(
            width=width,
            height=height,
            rows=rows_of(settings, self._terrain(settings, self._cells)),
            initial_vegetation=settings.map.initial_vegetation,
        )
        self.send("edit.map", map_edit(old, settings, new))
