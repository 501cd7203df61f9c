"""Telling how an arena's match stands."""

from PySide6.QtCore import QObject, Signal

from engine.core.texts.message import Message
from engine.neonoe.records.standings import Verdict
from workbench.models.neonoe.access import neonoe_frame
from workbench.models.neonoe.contests.scoreboard import ResultDialog, awaited
from workbench.shell.session.worker import Update
from workbench.shell.world.page import WorldPage


class MatchAnnouncer(QObject):
    """Says in a page's banner what a match waits for, and shows its result."""

    _moved_on = Signal()

    def __init__(self, page: WorldPage) -> None:
        super().__init__(page)
        self._page = page
        self._phase: tuple[Message | None, Verdict | None] | None = None
        page.presenting.connect(self._follow)

    def _follow(self, update: Update) -> None:
        page = self._page
        frame = neonoe_frame(self._page.document)
        standings = frame.standings
        verdict = standings.verdicts[-1] if standings and standings.verdicts else None
        waiting = standings and standings.phase == "waiting"
        needs = awaited(frame.settings.arena) if waiting else None
        old = None if update.restarted else self._phase
        self._phase = needs, verdict
        if old == self._phase:
            return
        self._moved_on.emit()
        if needs:
            page.banner.say(needs)
        elif verdict:
            page.banner.say(verdict.summary)
            if not frame.settings.arena.loop and (page.isVisible() or old is None):
                result = ResultDialog(page.window(), page.document, verdict)
                self._moved_on.connect(result.reject)
                result.show()
        elif old and not update.finished:
            page.banner.hide()
