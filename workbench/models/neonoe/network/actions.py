"""The commands that host and join."""

from PySide6.QtCore import QObject

from workbench.models.neonoe.network.hosting import HostDialog, HostPanel
from workbench.models.neonoe.network.joining import JoinDialog
from workbench.shell.model_ui import WindowParts
from workbench.shell.session.session import Session


class NetworkActions(QObject):
    def __init__(self, window: WindowParts) -> None:
        actions, parent = window.actions, window.actions.window
        super().__init__(parent)
        self._workspace = actions.workspace
        self._panels = window.panels
        self._hosting = False
        window.panels.add("network", HostPanel(actions.workspace), "left")
        actions.add(
            "join", lambda: JoinDialog(parent, window.library, window.worlds.add).show(), "login"
        )
        with actions.only_for("neonoe"):
            actions.add_for_world(
                "host",
                lambda d: HostDialog(parent, d).show(),
                "access-point",
                when=lambda d: "hosted" not in d.kinds and d.update and len(d.update.worlds) == 1,
            )
            actions.add_for_world(
                "stop_hosting",
                lambda d: d.playback.stop(lambda: d.call(Session.stop_serving)),
                when=lambda d: "hosted" in d.kinds,
            )
        actions.workspace.updated.connect(self._reveal)

    def _reveal(self) -> None:
        if document := self._workspace.document:
            before = self._hosting
            self._hosting = "hosted" in document.kinds
            if self._hosting and not before:
                self._panels.reveal("network")
