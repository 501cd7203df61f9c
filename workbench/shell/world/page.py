"""One tab: a world, its legend, and a banner for what needs attention."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import (
    QProgressBar,
    QStackedLayout,
    QWidget,
)

from engine.core.plugins.faults import located
from engine.core.plugins.naming import ia_name
from engine.core.simulation.journal import FaultRecord
from engine.core.simulation.protocol import Frame
from engine.core.texts.message import excerpt, message
from workbench.shell.drawing.scenery import AnyScenery
from workbench.shell.session.document import Document
from workbench.shell.ui.compiling import compiling
from workbench.shell.ui.control_names import named
from workbench.shell.ui.language import follow, render
from workbench.shell.ui.summaries import SpokenSummary
from workbench.shell.ui.widgets import STRETCH, Label, LegendStrip, column, holding
from workbench.shell.world.banner import Banner
from workbench.shell.world.minimap import Minimap
from workbench.shell.world.timeline import Timeline
from workbench.shell.world.view import MouseTool, WorldView

_PICK_PIXELS = 9


class CompilingNotice(Label):
    """A label that lies over the view while kernels compile."""

    def __init__(self, view: WorldView) -> None:
        super().__init__(message("status.compiling"), wrap=True, role=QPalette.ColorRole.Text)
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setAutoFillBackground(True)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setMargin(8)
        view.setLayout(column(self, STRETCH))
        compiling().changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        self.setVisible(compiling().active)


class WorldPage(QWidget):
    ready = Signal()  # the world has its first frame
    presenting = Signal(object)  # each Update, while the banner can still be given a text

    def __init__(self, document: Document, scenery_of: Callable[[Frame], AnyScenery]) -> None:
        super().__init__()
        self._scenery_of = scenery_of
        self.document = document
        document.setParent(self)
        self.scenery: AnyScenery | None = None
        self.following = False
        self._follow_timer = QTimer(self, singleShot=True, interval=15)
        self._follow_timer.timeout.connect(self._keep_up)
        self.view, self.banner, self.legend = WorldView(), Banner(), LegendStrip()
        self.offers = Banner()  # for news with a button, which other news must not push aside
        self.minimap, self.preparing = Minimap(self.view), CompilingNotice(self.view)
        self.timeline = Timeline(document)
        self.timeline.tick.editingFinished.connect(self._take_idle_focus)
        named(self.view, "control.map")
        self._spoken = SpokenSummary(self.view, self.summary)
        self.colouring = ""
        self._overlays: frozenset[str] = frozenset()
        self._legend_of: object = None
        self._known_faults: set[object] = set()
        waiting, bar = Label(message("status.compiling"), wrap=True), QProgressBar(maximum=0)
        waiting.setAlignment(Qt.AlignmentFlag.AlignCenter)
        parts = self.banner, self.view, self.offers, self.timeline, self.legend
        content = column(*parts, grow=self.view)
        content.setSpacing(0)
        self._content = content
        self._lent_tool: MouseTool | None = None
        self._stack = QStackedLayout(self)
        self._stack.addWidget(holding(column(STRETCH, waiting, bar, STRETCH), margin=60))
        self._stack.addWidget(holding(content))
        document.updated.connect(self._show_update)
        document.selection.changed.connect(self._draw)
        document.told.connect(self.banner.say)
        self.view.clicked.connect(self._select_at)
        follow(self, self._fill_legend, now=False)

    def show_overlays(self, names: frozenset[str]) -> None:
        self._overlays = names
        self._draw()

    def set_shown(self, name: str, is_shown: bool) -> None:
        """Shows or hides one of the things that its scenery lays over the map."""
        if scenery := self.scenery:
            scenery.hidden = scenery.hidden - {name} if is_shown else scenery.hidden | {name}
            self._draw()

    def colour_by(self, key: str) -> None:
        self.colouring = key
        if self.scenery:
            self.document.enrich_frames(self.scenery.needs(key))

    def summary(self) -> str:
        """Says in words what the map shows."""
        return "\n".join(map(render, self.scenery.summary())) if self.scenery else ""

    def reveal(self, creature: int) -> None:
        """Centres the view on a creature."""
        if self.scenery and (point := self.scenery.locate(creature)) is not None:
            self.view.centre_on(point)

    def lend(self) -> tuple[WorldView, Banner]:
        """Hands the view and the banner to another window until ``take_back``.

        No tool works there.
        """
        self._lent_tool = self.view.tool
        self.view.tool = None
        if self._lent_tool:
            self._lent_tool.cancel()
            self._lent_tool.move(None)
        self.view.viewport().setCursor(Qt.CursorShape.ArrowCursor)
        return self.view, self.banner

    def take_back(self) -> None:
        self._content.insertWidget(0, self.banner)
        self._content.insertWidget(1, self.view, 1)
        self.view.tool = self._lent_tool
        self.view.viewport().unsetCursor()

    def _show_update(self) -> None:
        update = self.document.update
        assert update
        if self.scenery is None:
            self.scenery = self._scenery_of(update.frame)
            self.colour_by(self.colouring or self.scenery.colouring)
            for paint in self.scenery.layers:
                self.view.add_layer(paint)
            self._stack.setCurrentIndex(1)
            if self.hasFocus():
                self.view.setFocus()
            self.ready.emit()
        if update.restarted:
            self._known_faults.clear()
            self.banner.hide()
        for event in update.events:
            if event.kind == "notice" and not (update.hosted and update.finished):
                self.banner.say(
                    message(
                        "error.at", place=ia_name(event.ia), cause=excerpt(render(event.text), 300)
                    )
                )
        self.presenting.emit(update)
        self._announce(update.faults)
        self._draw()
        self._spoken.outdate()

    def _take_idle_focus(self) -> None:
        if not self.window().focusWidget():  # the tick box has just given it up
            self.view.setFocus()

    def _announce(self, faults: list[FaultRecord]) -> None:
        present = {(r.ia, r.first_tick, r.fault.cause.key, r.fault.line): r for r in faults}
        if new := [record for key, record in present.items() if key not in self._known_faults]:
            cause, ia = located(new[-1].fault), new[-1].ia
            names_itself = "ia" in cause.values
            self.banner.say(
                cause if names_itself else message("error.at", place=ia_name(ia), cause=cause), True
            )
        self._known_faults = set(present)

    def _draw(self) -> None:
        if not (scenery := self.scenery):
            return
        scenery.selected, scenery.inspection = self.document.selection.ids, self.document.inspection
        scenery.overlays, usual = self._overlays, scenery.usual_colouring
        scenery.show(self.document.frame)
        if self.colouring == usual != scenery.usual_colouring:  # as when a gene brings coats
            self.colour_by(scenery.usual_colouring)
        scenery.colouring = self.colouring
        self.view.set_area(scenery.area)
        self.minimap.show_world(scenery.area, scenery.layers)
        legend_of = scenery.frame.settings, self._overlays, scenery.scale()
        if legend_of != self._legend_of:
            self._legend_of = legend_of
            self._fill_legend()
        self._keep_up()
        self.view.viewport().update()

    def _keep_up(self) -> None:
        """Centres the view on the followed creature, for as long as it glides."""
        if self.following and (scenery := self.scenery) and scenery.selected:
            if scenery.is_moving and self.isVisible():
                self._follow_timer.start()
            self.reveal(scenery.selected[0])

    def _fill_legend(self) -> None:
        self.legend.show_entries(self.scenery.legend() if self.scenery else [])

    def _select_at(self, point: QPointF, adding: bool) -> None:
        assert self.scenery
        found = self.scenery.pick(point, _PICK_PIXELS / self.view.zoom)
        selected = self.document.selection.ids
        if adding:
            if found and found[0] in selected:
                self.document.selection.set([each for each in selected if each != found[0]])
            else:
                self.document.selection.set([*selected, *found[:1]])
        elif selected and selected[0] in found:  # clicking again goes through those on the cell
            self.document.selection.set([found[(found.index(selected[0]) + 1) % len(found)]])
        else:
            self.document.selection.set(found[:1])
