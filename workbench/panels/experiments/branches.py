"""Runs that open beside another: a branch, a replaced future, or a new start."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject

from engine.core.errors import InputError
from engine.core.run.run import Run
from engine.core.run.timelines import ReplacedFuture
from engine.core.texts.message import message
from workbench.shell.actions import Actions
from workbench.shell.model_ui import WorldOpener
from workbench.shell.session.document import Document
from workbench.shell.session.origin import Origin
from workbench.shell.session.session import Session
from workbench.shell.session.worker import Update
from workbench.shell.world.banner import Offer
from workbench.shell.world.page import WorldPage


class Branches:
    """The commands that open a run beside the one in front."""

    def __init__(self, actions: Actions, files: WorldOpener) -> None:
        self._workspace, self._files = actions.workspace, files
        with actions.only_for("own"):
            actions.add_for_world(
                "branch",
                partial(self.open_beside, make=Run.branch),
                "source-branch",
                ["Ctrl+B"],
                lambda d: "hosted" not in d.kinds,
            )
            actions.add_for_world(
                "replaced_future",
                self.open_former_course,
                when=lambda d: d.update and d.update.replaced,
            )
        self._workspace.page_ready.connect(lambda page: _PastNotices(page, self))

    def open_former_course(self, document: Document) -> None:
        self.open_beside(document, _replaced_future, is_former_course=True)

    def open_beside(
        self,
        document: Document,
        make: Callable[[Run], Run],
        is_former_course: bool = False,
    ) -> None:
        """Opens the run that ``make`` derives from a document's, in the same lab and colours."""
        colouring = page.colouring if (page := self._workspace.page) else ""
        origin = Origin()

        def copy(session: Session) -> Run:
            origin.original_names = session.origin.original_names
            return make(session.run)

        def open_tab(run: Run) -> None:
            tick = run.simulation.tick
            opened = self._files.add(lambda: Session(run, origin, unsaved=True))
            if is_former_course:
                opened.is_former_course = True
            else:
                opened.branch_off(document)
            if document.lab:
                opened.lab = document.lab.branch_at(tick)
            self._workspace.pages[-1].colour_by(colouring)

        document.playback.stop(lambda: document.jobs.copy_run(copy, open_tab))


def _replaced_future(run: Run) -> Run:
    if not run.replaced:  # it was asked for twice in a row
        raise InputError(message("replaced.none"))
    return run.revive_replaced()


def _from_the_start(run: Run) -> Run:
    copy = run.copy()
    try:
        copy.reset()
    except InputError:
        copy.close()
        raise
    copy.replaced.clear()  # the other tab has it
    return copy


class _PastNotices(QObject):
    """Tells of a page's sealed past, and of each future that is replaced."""

    def __init__(self, page: WorldPage, branches: Branches) -> None:
        super().__init__(page)
        self._page = page
        document = page.document
        self._start_again = Offer(
            "sealed.start_again", partial(branches.open_beside, document, _from_the_start)
        )
        self._reopen = Offer("replaced.open", partial(branches.open_former_course, document))
        self._replaced: ReplacedFuture | None = None
        page.presenting.connect(self._present)
        document.playback.sought_sealed.connect(self._explain_seal)
        if (
            document.update
            and document.update.seal
            and document.frame.tick < document.update.seal.tick
        ):
            self._explain_seal()

    def _explain_seal(self) -> None:
        if (update := self._page.document.update) and update.seal:
            text = message("sealed.notice", past=update.seal.explanation)
            self._page.offers.say(text, offer=self._start_again)

    def _present(self, update: Update) -> None:
        offers, replaced = self._page.offers, update.replaced
        if replaced and replaced is not self._replaced:
            text = message("replaced.kept", first=replaced.tick, last=replaced.timeline.end.tick)
            offers.say(text, offer=self._reopen)
        still_holds = {self._reopen: replaced, self._start_again: update.seal}
        if offers.offer in still_holds and not still_holds[offers.offer]:
            offers.hide()
        self._replaced = replaced
