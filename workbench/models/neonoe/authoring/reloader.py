"""Bringing an IA's new code into the open worlds, whichever editor saved it."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer

from engine.core.errors import InputError
from engine.core.library import Library, Plugin
from engine.core.message import message
from engine.neonoe.edits.commands import ReloadIA
from workbench.models.neonoe.access import neonoe_frame
from workbench.shell.session.document import Document
from workbench.shell.ui.background import Background, Done, Failed
from workbench.shell.workspace import Workspace
from workbench.shell.world.page import WorldPage

_POLL_MILLISECONDS = 500  # a file watcher loses files that editors save by renaming
_FOLDERS = ("ia_plugins", "ia_config_ui", "i18n")
Scan = dict[Path, Plugin | InputError]


class Reloader(QObject):
    def __init__(self, workspace: Workspace, library: Library) -> None:
        super().__init__(workspace)
        self._workspace, self._library = workspace, library
        self._background = Background(self)
        self._stamps: dict[Path, tuple[int, int]] | None = None  # the background thread's own
        self.latest: Scan = {}
        self._versions: dict[Path, set[str]] = {}  # every reference that a file has had
        self._expected: set[Path] = set()
        self._timer = QTimer(self, singleShot=True, interval=_POLL_MILLISECONDS)
        self._timer.timeout.connect(self._poll)
        self._poll()

    def expect(self, path: Path) -> None:
        """The rule editor wrote this file: look now, and say nothing unless it is refused."""
        self._expected.add(path)
        if self._timer.isActive():  # or else a scan is under way, which must not be dropped
            self._timer.stop()
            self._poll()

    def _poll(self) -> None:
        self._background.run(self._scan, self._compare, lambda _: self._timer.start())

    def _scan(self) -> Scan | None:
        stamps = {}
        for folder in (root / name for root in self._library.folders for name in _FOLDERS):
            for path in (*folder.glob("**/*.[pP][yY]"), *folder.glob("*.[pPtT]*")):
                with suppress(OSError):  # it is being replaced
                    stamps[path] = (status := path.stat()).st_mtime_ns, status.st_size
        if stamps == self._stamps:
            return None
        self._stamps = stamps
        found: Scan = {}
        for path in self._library.files():
            try:
                found[path] = self._library.read(path)
            except InputError as error:
                found[path] = error
        return found

    def _compare(self, scan: Scan | None) -> None:
        self._timer.start()
        if scan is None:
            return
        before, self.latest = self.latest, scan
        for path, plugin in scan.items():
            if path not in self._versions:  # one's own copy takes over from the IA that it hides
                hidden = (
                    self._versions[p]
                    for p in list(scan)[list(scan).index(path) :]
                    if p.stem == path.stem and p in before
                )
                self._versions[path] = set(next(hidden, ()))
            if isinstance(plugin, Plugin):
                self._versions[path].add(plugin.reference)
            if before and plugin != before.get(path):
                quietly = path in self._expected
                self._expected.discard(path)
                for page in self._workspace.pages:
                    if page.scenery and "neonoe" in page.document.kinds:
                        # The frame must show the last reload, whose reference this one replaces.
                        reload = partial(_reload, page, self._versions[path], plugin, quietly)
                        page.document.when_up_to_date(reload)


def reload_ia(
    document: Document,
    old: str,
    new: Plugin,
    done: Done[None] | None = None,
    refused: Failed | None = None,
) -> None:
    """The IA's file holds this change, so it does not make a trial worth saving."""
    throwaway = document.throwaway
    document.edit("edit.reload", ReloadIA(old, new), done, refused)
    document.throwaway = throwaway


def _reload(page: WorldPage, versions: set[str], new: Plugin | InputError, quietly: bool) -> None:
    for ia in {ia.label: ia for ia in neonoe_frame(page.document).ias}.values():
        if ia.plugin.reference not in versions or ia.plugin == new:
            continue
        if isinstance(new, InputError):
            _refused(page, ia.label, new)
        else:
            done = None if quietly else partial(_reloaded, page, ia.label)
            refused = partial(_refused, page, ia.label)
            reload_ia(page.document, ia.plugin.reference, new, done, refused)


def _reloaded(page: WorldPage, ia: str, _: None) -> None:
    page.banner.say(message("reload.done", ia=ia))


def _refused(page: WorldPage, ia: str, error: InputError) -> None:
    page.banner.say(message("reload.refused", ia=ia, cause=error.cause), alarming=True)
