"""The world and one chart, on the whole screen. It has a window of its own, so the workbench's
layout is never touched."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QFont, QGuiApplication, QKeySequence, QShortcut

from engine.core.texts.message import message
from workbench.panels.charts.chart import Chart
from workbench.panels.charts.panel import ChartsPanel
from workbench.panels.film.charting import show_for_reading
from workbench.shell.actions import Actions
from workbench.shell.panel import Panel
from workbench.shell.session.document import Document
from workbench.shell.ui.compiling import compiling
from workbench.shell.ui.widgets import STRETCH, Label, LegendStrip, column, hint, row, tool_button
from workbench.shell.world.page import WorldPage
from workbench.window.status import pace_of

_ACTIONS = (
    "play", "step", "reset", "faster", "slower", "zoom_in", "zoom_out", "zoom_fit", "follow",
    "plain_diagram", "presentation", "quit",
)  # fmt: skip
_LINES = 36  # of text in the height of the screen


def _sized(font: QFont, pixels: float, bold: bool = False) -> QFont:
    font = QFont(font)
    font.setPointSizeF(pixels * 72 / QGuiApplication.primaryScreen().logicalDotsPerInch())
    font.setBold(bold)
    return font


class PresentationWindow(Panel):
    """The full-screen window. It borrows a page's view and banner until it closes."""

    closed = Signal()
    milliseconds = 250

    def __init__(self, actions: Actions, charts: ChartsPanel, page: WorldPage) -> None:
        super().__init__(actions.workspace)
        self.setParent(actions.window, Qt.WindowType.Window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(actions.window.windowTitle())
        self.page, self._charts = page, charts
        screen = actions.window.screen().geometry()
        pixels = max(18, screen.height() // _LINES)
        self.setFont(font := _sized(self.font(), pixels))
        self.tick, self.pace, self.title = Label(), Label(), Label(wrap=True)
        self.chart, self.legend = (
            Chart(round(2 * self.devicePixelRatioF())),
            LegendStrip(),
        )  # thick lines
        self.tick.setFont(_sized(font, 1.7 * pixels, bold=True))
        self.title.setFont(_sized(font, 1.15 * pixels, bold=True))
        self._enlarge_chart(font, pixels)
        for strip in (self.legend, self.chart.legend):
            strip.setFont(font)
            strip.setIconSize(QSize(pixels, pixels) * 1.15)
            strip.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        keys = hint(message("presentation.keys"))
        keys.setFont(_sized(font, 0.7 * pixels))
        buttons = [tool_button(actions[n], 3 * pixels // 2) for n in ("play", "presentation")]
        for button in buttons:
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        buttons[0].setVisible(page.document.own)
        view, banner = page.lend()
        heading = row(self.tick, STRETCH, *buttons)
        side = column(heading, self.pace, self.title, self.chart, keys, grow=self.chart)
        body = row(column(banner, view, grow=view), side)
        body.setStretch(0, 3)
        body.setStretch(1, 2)
        self.setLayout(column(body, self.legend, grow=body))
        self.addActions([actions[name] for name in _ACTIONS])
        QShortcut(QKeySequence("Esc"), self).activated.connect(self.close)
        self.workspace.updated.connect(self._show_tick)
        compiling().changed.connect(self._show_tick)
        self.workspace.changed.connect(self.close)
        self._show_tick()
        self.setGeometry(screen)

    def present(self, document: Document | None) -> None:
        if document is not self.page.document:
            return
        self._charts.present(document)  # its dock may be hidden
        self.title.say(self._charts.dataset.currentText())
        show_for_reading(self.chart, self._charts.chart.shown)
        self.legend.show_entries(self.page.scenery.legend() if self.page.scenery else [])

    def closeEvent(self, event: QCloseEvent) -> None:
        self.page.take_back()
        self.closed.emit()

    def _enlarge_chart(self, font: QFont, pixels: int) -> None:
        self.chart.setFont(font)
        self.chart.canvas.getPlotItem().setContentsMargins(0, pixels / 2, pixels, 8)
        for axis in map(self.chart.canvas.getAxis, ("left", "bottom")):
            axis.setTickFont(font)
            axis.label.setFont(font)

    def _show_tick(self) -> None:
        document = self.page.document
        self.tick.say(message("film.tick", tick=document.frame.tick))
        speed = document.playback.speed
        pace = message("transport.rate", rate=speed) if speed else message("transport.fastest")
        if document.update and not document.playback.playing:
            pace = pace_of(document.update, visiting=False)
        self.pace.say(pace if document.own else "")


class Presentation:
    """The command that enters and leaves the full screen."""

    def __init__(self, actions: Actions, charts: ChartsPanel) -> None:
        self._actions, self._charts = actions, charts
        self.stage: PresentationWindow | None = None
        actions.add_for_world("presentation", lambda _: self._toggle(), "fullscreen-exit", ["F11"])
        actions["presentation"].setIconVisibleInMenu(False)

    def leave(self) -> None:
        if self.stage:
            self.stage.close()

    def _toggle(self) -> None:
        if self.stage:
            self.leave()
        elif page := self._actions.workspace.page:
            self.stage = PresentationWindow(self._actions, self._charts, page)
            self.stage.closed.connect(self._come_back)
            self.stage.showFullScreen()
            self.stage.activateWindow()

    def _come_back(self) -> None:
        self.stage = None
        self._actions.window.activateWindow()
