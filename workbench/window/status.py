"""The status bar."""

from PySide6.QtWidgets import QSizePolicy, QStatusBar

from engine.core.texts.message import Message, message
from workbench.shell.session.worker import Update
from workbench.shell.ui.compiling import compiling
from workbench.shell.ui.widgets import Label
from workbench.shell.workspace import Workspace


def pace_of(update: Update, visiting: bool) -> Message:
    """Says how fast a world plays, or why it does not."""
    if compiling().active:
        return message("status.preparing")
    if update.target is not None:
        return message("status.seeking", tick=update.target)
    if update.rate and not visiting:
        return message("transport.rate", rate=round(update.rate))
    if update.finished:
        return message("status.ended")
    if visiting:
        return message("status.connected")
    return message("status.running" if update.playing else "status.paused")


class StatusBar(QStatusBar):
    """The cell under the mouse on the left, and the run's figures on the right."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.cell, self.figures = Label(), Label()
        self.cell.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.cell.setIndent(4)
        self.addWidget(self.cell, 1)
        self.addPermanentWidget(self.figures)
        workspace.updated.connect(self._present)
        compiling().changed.connect(self._present)
        workspace.page_ready.connect(lambda page: page.view.hovered.connect(self._present))

    def _present(self) -> None:
        page = self._workspace.page
        if not (page and page.scenery and (update := page.document.update)):
            self.cell.say("")
            self.figures.say("")
            return
        self.cell.say("" if page.view.hover is None else page.scenery.describe(page.view.hover))
        pace = pace_of(update, not page.document.own)
        self.figures.say(
            message(
                "status.figures",
                tick=update.frame.tick,
                count=len(update.frame.creatures),
                pace=pace,
            )
        )
