"""Bringing an IA's new code into the world in front, whichever editor saved it.

The other worlds are offered it: one may be a control, or hold a run that must stay as it is.
"""

from contextlib import suppress
from functools import partial
from itertools import product
from pathlib import Path
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, QTimer

from engine.core.errors import InputError
from engine.core.folders import is_shipped
from engine.core.plugins.library import Library, Plugin, as_identifier
from engine.core.plugins.naming import ia_name
from engine.core.texts.message import listed, message
from engine.neonoe.edits.commands import ReloadIA
from workbench.models.neonoe.access import neonoe_frame
from workbench.shell.session.document import Document
from workbench.shell.ui.background import Background, Done, Failed
from workbench.shell.workspace import Workspace
from workbench.shell.world.banner import Offer
from workbench.shell.world.page import WorldPage

_POLL_MILLISECONDS = 500  # a file watcher loses files that editors save by renaming
_FOLDERS = ("ia_plugins", "ia_config_ui", "i18n")
Scan = dict[Path, Plugin | InputError]


class Reloader(QObject):
    """Watches the IA folders, and reloads an IA whose files have changed."""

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
        # By page, the files whose IA it is to be offered once it comes to the front.
        self._to_offer: WeakKeyDictionary[WorldPage, set[Path]] = WeakKeyDictionary()
        workspace.page_ready.connect(self._set_up_page)
        workspace.changed.connect(self._make_offers)
        self._poll()

    def expect(self, path: Path) -> None:
        """Looks at once at a file that a page wrote, and says nothing unless it is refused."""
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
        before = self.latest
        self.latest = scan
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
                self._bring_to_worlds(path, plugin, quietly)

    def _bring_to_worlds(self, path: Path, new: Plugin | InputError, quietly: bool) -> None:
        for page in self._workspace.pages:
            if page.scenery and "neonoe" in page.document.kinds:
                if page is self._workspace.page:
                    # The frame must show the last reload, whose reference this one replaces.
                    page.document.jobs.when_up_to_date(
                        partial(self._reload, page, path, new, quietly)
                    )
                else:
                    self._to_offer.setdefault(page, set()).add(path)

    def _reload(self, page: WorldPage, path: Path, new: Plugin | InputError, quietly: bool) -> None:
        """Only what came from this file. A namesake that came with the world is offered it."""
        used = neonoe_frame(page.document).plugins
        if not (own := [old for old in used if old.reference in self._versions[path]]):
            self._offer(page, [path])
        for old in (old for old in own if old != new):
            if isinstance(new, InputError):
                _refused(page, old.name, new)
            else:
                done = None if quietly else partial(_reloaded, page, old.name)
                reload_ia(
                    page.document, old.reference, new, done, partial(_refused, page, old.name)
                )

    def _set_up_page(self, page: WorldPage) -> None:
        """A file carries its IAs as they were when it was saved, and the user's may be newer."""
        if "neonoe" in page.document.kinds and not page.document.lab:
            carried = neonoe_frame(page.document).plugins
            names = {plugin.name for plugin in carried if not Library.shipped().gives(plugin)}
            own = (path for path in self._library.files() if not is_shipped(path))
            self._to_offer[page] = {path for path in own if as_identifier(path.stem) in names}

    def _make_offers(self) -> None:
        if (page := self._workspace.page) and (paths := self._to_offer.pop(page, None)):
            page.document.jobs.when_up_to_date(partial(self._offer, page, sorted(paths)))

    def _offer(self, page: WorldPage, paths: list[Path]) -> None:
        if names := [new.name for _, new in self._replacements(page, paths)]:
            take = Offer("reload.take", partial(self._take_offer, page, paths))
            text = message("reload.offer", ia=listed([*map(ia_name, dict.fromkeys(names))]))
            page.offers.say(text, offer=take)

    def _take_offer(self, page: WorldPage, paths: list[Path]) -> None:
        for old, new in self._replacements(page, paths):
            done, refused = partial(_reloaded, page, new.name), partial(_refused, page, new.name)
            reload_ia(page.document, old.reference, new, done, refused)

    def _replacements(self, page: WorldPage, paths: list[Path]) -> list[tuple[Plugin, Plugin]]:
        """Each IA of that world that differs from its namesake among these files, with that one."""
        newest = []
        for path in paths:
            with suppress(InputError):
                newest.append(self._library.read(path))
        used = neonoe_frame(page.document).plugins
        return [
            (old, new)
            for old, new in product(used, newest)
            if old.name == new.name and new not in used
        ]


def reload_ia(
    document: Document,
    old: str,
    new: Plugin,
    done: Done[None] | None = None,
    refused: Failed | None = None,
) -> None:
    """Replaces the IA of reference ``old`` in a world.

    The IA's file holds this change, so it does not make a trial worth saving.
    """
    throwaway = document.throwaway
    document.edit("edit.reload", ReloadIA(old, new), done, refused)
    document.throwaway = throwaway


def _reloaded(page: WorldPage, ia: str, _: None) -> None:
    page.banner.say(message("reload.done", ia=ia_name(ia)))


def _refused(page: WorldPage, ia: str, error: InputError) -> None:
    page.banner.say(message("reload.refused", ia=ia_name(ia), cause=error.cause), alarming=True)
