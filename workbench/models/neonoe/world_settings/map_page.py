"""Making a new map, and resizing one."""

from collections.abc import Callable
from itertools import product
from random import randrange
from typing import get_args

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QImage, QPixmap, QShowEvent
from PySide6.QtWidgets import QButtonGroup, QFormLayout, QGridLayout, QLabel, QToolButton, QWidget

from engine.core.texts.message import message
from engine.neonoe.edits.commands import Resize
from engine.neonoe.scenario.geography import Layout, Map
from engine.neonoe.scenario.land import build_land
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.scenario.waters import USUAL_SHARES
from engine.neonoe.tables.land import Land
from engine.neonoe.views.frames import NeoNoeFrame
from workbench.models.neonoe.access import neonoe_frame
from workbench.models.neonoe.barriers import map_edit, own_name, with_water_for
from workbench.models.neonoe.drawing.colours import land_pixels, terrain_label
from workbench.shell.dialogs.editing import EditDialog
from workbench.shell.drawing.layers import as_image
from workbench.shell.forms.settings_form import SettingsForm
from workbench.shell.session.document import Document
from workbench.shell.ui.background import Background
from workbench.shell.ui.control_names import named
from workbench.shell.ui.language import bind
from workbench.shell.ui.widgets import STRETCH, Choice, Label, button, column, holding, row

_PREVIEW = 300  # pixels
_SIZE = ("width", "height")
_LANDSCAPE = ("water_share", "feature_size", "seed")
_FIELDS = (*_SIZE, *_LANDSCAPE, "initial_vegetation")


def thumbnail(settings: Scenario, land: Land) -> QImage:
    step = max(1, max(land.terrain.shape) // _PREVIEW)
    image = as_image(land_pixels(settings, land.part(np.s_[::step, ::step])))
    return image.scaled(_PREVIEW, _PREVIEW, Qt.AspectRatioMode.KeepAspectRatio)


def _in_full(settings: Scenario) -> Map:
    """Returns its map, with the seed and the share of water that it leaves out."""
    given = settings.map
    seed = settings.seed if given.seed is None else given.seed
    share = given.water_share or USUAL_SHARES.get(given.layout, 0)
    return replace(given, seed=seed, water_share=share)


class MapPage(QWidget):
    """The settings of a map, beside its preview.

    ``settings`` gives the rest of the world as it now stands in the dialog.
    """

    def __init__(
        self, settings: Callable[[], Scenario], frame: NeoNoeFrame | None, may_keep: bool
    ) -> None:
        super().__init__()
        self._settings, self._frame = settings, frame
        start = settings()
        shown = _in_full(start)
        if frame:
            shown = replace(
                shown, width=frame.land.terrain.shape[1], height=frame.land.terrain.shape[0]
            )
        sources = ("keep", "generate", "blank") if may_keep else ("generate", "blank")
        self.source = Choice((name, message(f"map.{name}")) for name in sources)
        named(self.source, "control.map_source")
        self.form = SettingsForm(shown, Map(seed=shown.seed), _FIELDS)
        self.waters = Choice((name, message(f"layout.{name}")) for name in get_args(Layout))
        self.waters.choose(shown.layout)
        self.waters.currentIndexChanged.connect(self._propose_share)
        bind(self.waters, self.waters.setToolTip, "setting.map.layout.help")
        self._waters_label, rows = Label(message("setting.map.layout")), self.form.layout()
        assert isinstance(rows, QFormLayout)
        rows.insertRow(len(_SIZE), self._waters_label, self.waters)
        self.setTabOrder(self.form.editor("height"), self.waters)
        self.another = button(
            "map.another", lambda: self.form.editor("seed").write(randrange(100_000))
        )
        self.preview = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self.preview.setFixedSize(_PREVIEW, _PREVIEW)
        self._background = Background(self)
        self._soon = QTimer(self, singleShot=True, interval=120)
        self._soon.timeout.connect(self._draw)
        self.form.changed.connect(self._adapt)
        self.source.currentIndexChanged.connect(self._adapt)
        controls = column(self.source, self.form, self.another, STRETCH)
        self.setLayout(row(controls, column(self.preview, STRETCH), grow=controls))
        self._adapt()

    def new_map(self, settings: Scenario) -> Map | None:
        """Returns the map that the page asks for, or None to keep the present one."""
        if self.source.value == "keep":
            return None
        chosen = Map(layout=self.waters.value, **{name: self.form.value(name) for name in _FIELDS})
        if self.source.value == "blank" or chosen.layout == "land":
            chosen = replace(chosen, layout="land", water_share=0)
        else:
            water = settings.map.water if settings.map.water in settings.terrains else chosen.water
            chosen = replace(chosen, water=own_name(settings, water))
        if self.source.value == "generate":
            return replace(chosen, seed=None) if chosen.seed == settings.seed else chosen
        symbol = next(iter(settings.terrains.values())).symbol
        return replace(chosen, seed=None, rows=[symbol * chosen.width] * chosen.height)

    def load(self, settings: Scenario) -> None:
        """Asks for the generated map of these settings."""
        self.source.choose("generate")
        self.waters.choose(settings.map.layout)
        self.form.load(_in_full(settings))

    def land_job(self, settings: Scenario) -> Callable[[], tuple[Scenario, Land]]:
        """Returns a job for any thread, which gives the land that the page now asks for, and the
        settings that number its terrains."""
        frame, new = self._frame, self.new_map(settings)

        def job() -> tuple[Scenario, Land]:
            if frame and new is None:
                return frame.settings, frame.land
            assert new
            fitted = replace(with_water_for(settings, new), map=new)
            return fitted, build_land(fitted)

        return job

    def showEvent(self, event: QShowEvent) -> None:
        self._draw()

    def _propose_share(self) -> None:
        self.form.editor("water_share").write(USUAL_SHARES.get(self.waters.value, 0))
        self._adapt()

    def _adapt(self) -> None:
        started = bool(self._frame and self._frame.tick)
        locked = {
            "keep": _FIELDS if started else (*_SIZE, *_LANDSCAPE),
            "generate": ("water_share",) if self.waters.value == "land" else (),
            "blank": _LANDSCAPE,
        }
        self.form.lock_names(locked[self.source.value])
        for part in (self._waters_label, self.waters, self.another):
            part.setEnabled(self.source.value == "generate")
        self._soon.start()

    def _draw(self) -> None:
        job = self.land_job(self._settings())
        self._background.run(
            lambda: thumbnail(*job()),
            lambda image: self.preview.setPixmap(QPixmap(image)),
            lambda _: self.preview.clear(),
        )


class GenerateDialog(EditDialog):
    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent, document, "title.generate")
        self.page = MapPage(
            lambda: neonoe_frame(document).settings, neonoe_frame(document), may_keep=False
        )
        self.arrange(self.page)

    def submit(self) -> None:
        assert self.document
        settings = neonoe_frame(self.document).settings
        new = self.page.new_map(settings)
        assert new
        self.send("edit.map", map_edit(settings, with_water_for(settings, new), new))


class ResizeDialog(EditDialog):
    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent, document, "title.resize")
        height, width = neonoe_frame(document).land.terrain.shape
        self.form = SettingsForm(Map(width=width, height=height), Map(), ("width", "height"))
        self.terrain = Choice(
            enumerate(map(terrain_label, neonoe_frame(document).settings.terrains))
        )
        self.anchors = QButtonGroup(self)
        grid = QGridLayout()
        grid.setSpacing(1)
        for (y, x), arrow in zip(product(range(3), repeat=2), "↖↑↗←•→↙↓↘", strict=True):
            anchor = QToolButton()
            anchor.setText(arrow)
            anchor.setCheckable(True)
            anchor.setChecked(x == y == 1)
            anchor.setFixedSize(28, 28)
            bind(anchor, anchor.setToolTip, "resize.anchor.help")
            self.anchors.addButton(anchor, 3 * y + x)
            grid.addWidget(anchor, y, x)
        rest = self.form.layout()
        assert isinstance(rest, QFormLayout)
        rest.addRow(Label(message("resize.anchor")), holding(row(grid, STRETCH)))
        rest.addRow(Label(message("resize.terrain")), self.terrain)
        self.arrange(self.form, STRETCH)

    def submit(self) -> None:
        assert self.document
        old_height, old_width = neonoe_frame(self.document).land.terrain.shape
        width, height = self.form.value("width"), self.form.value("height")
        y, x = divmod(self.anchors.checkedId(), 3)
        left, top = (width - old_width) * x // 2, (height - old_height) * y // 2
        self.send("edit.resize", Resize(width, height, left, top, self.terrain.value))
