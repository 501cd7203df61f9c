"""The monkey's own account of what must not be lost, whatever the window calls modified."""

from msgspec.structs import replace

from engine.experiments.sweeps.replaying import is_by_hand
from engine.neonoe.scenario.geography import Map
from engine.neonoe.scenario.land import build_land
from engine.storage.opening import open_run
from workbench.shell.session.session import Session
from workbench.shell.ui.language import tr


def content(run):
    """Where the run starts, and the edits along it."""
    return list(map(meaning, run.simulation.scenarios)), run.whole_log


def by_hand(log):
    """Closing kills the IAs that are still at work, which the run logs as it does any such loss."""
    return [(tick, edit) for tick, edit in log if is_by_hand(edit)]


def meaning(scenario):
    """A stroke and its undo may leave the same cells written another way. A file carries its IAs,
    which ``_check_file`` compares by themselves."""
    if scenario.model != "neonoe":
        return scenario
    return replace(scenario, map=Map(), ias=[]), build_land(scenario).store()


def ias_of(run, world):
    return {plugin.reference for plugin in getattr(run.simulation.frame(world), "plugins", ())}


def whereabouts(run):
    return run.horizon, run.simulation.tick, run.simulation.digest()


class Ledger:
    def __init__(self, desk, monkeypatch, done):
        self._desk, self._done = desk, done
        self.undone, self._given_up = set(), set()  # documents
        self.theirs = set()  # documents, each with a file that changed behind its back
        self._documents, self._stored, self._last = {}, {}, {}  # by session
        start, close, save = Session.__init__, Session.close, Session.save

        def starting(session, run, *rest, **named):
            start(session, run, *rest, **named)
            self._stored[session] = content(run)

        def closing(session):
            self._last[session] = content(session.run)
            close(session)

        def saving(session, path, as_run, world, notebook=None):
            assert (self._documents[session], path) not in self.theirs
            save(session, path, as_run, world, notebook)
            self._check_file(session, path, as_run, world)

        for name, spy in (("__init__", starting), ("close", closing), ("save", saving)):
            monkeypatch.setattr(Session, name, spy)
        desk.window.workspace.page_ready.connect(
            lambda page: self._documents.update({page.document._worker.session: page.document})
        )

    def note_answer(self, box, button):
        offered, text = [each.text() for each in box.buttons()], button.text()
        documents = self._desk.window.workspace.documents
        if text == tr("button.discard") and tr("button.save") in offered:
            self._given_up |= {d for d in documents if d is self._desk.document}
        elif text == tr("button.save_scenario"):
            self._given_up |= {d for d in documents if d.update.run_edited}
        elif text == tr("button.replace"):
            self.theirs = {(d, path) for d, path in self.theirs if path.name not in box.text()}

    def check_closed(self):
        """A world only closes with unsaved edits if that was the answer to a question. Returns
        how many are still open."""
        for session in self._documents.keys() & set(self._last):
            document = self._documents.pop(session)
            (scenarios, log), (kept, kept_log) = self._last.pop(session), self._stored.pop(session)
            killed = log and not is_by_hand(log[-1][1])
            log, kept_log = by_hand(log), by_hand(kept_log)
            if killed:  # after a rewind, that drops the later edits, which the file still holds
                kept_log = kept_log[: len(log)]
            if document not in self._given_up:
                # An edit that is undone on a later tick stays in the log, with its undo.
                undone = document in self.undone and len(log) >= len(kept_log) + 2
                assert (scenarios, log[: len(kept_log)] if undone else log) == (kept, kept_log)
                self._done["closings checked"] += 1
        return len(self._documents)

    def _check_file(self, session, path, as_run, world):
        """On the world's thread, from which a failure reaches the test as any exception does."""
        scenarios, log = content(session.run)
        with open_run(path, self._desk.lab.library) as reopened:
            assert content(reopened) == ((scenarios, log) if as_run else ([scenarios[world]], []))
            assert ias_of(reopened, world * as_run) == ias_of(session.run, world) or (
                not as_run and session.run.simulation.tick
            )
            assert not as_run or whereabouts(reopened) == whereabouts(session.run)
        if as_run or len(scenarios) == 1:
            self._stored[session] = scenarios, log if as_run else []
        self._done["files checked"] += 1
