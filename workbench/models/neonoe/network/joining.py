"""Entering a hosted world, from an invitation or from the list of those joined before."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from engine.core.errors import InputError
from engine.core.plugins.library import Library
from engine.core.run.recording import Recording
from engine.core.texts.message import message
from engine.neonoe.minds.viewers import check_loads
from engine.network.joining import guest
from engine.network.joining.remote_world import RemoteWorld
from engine.network.transport.invitations import Invitation
from engine.network.transport.protocol import Status
from engine.network.transport.versions import Version
from workbench.models.neonoe.access import neonoe_frame
from workbench.models.neonoe.creatures.ia_choice_dialog import IAChoice, IAChoiceDialog
from workbench.models.neonoe.creatures.ia_names import ia_names
from workbench.shell.dialogs.editing import EditDialog
from workbench.shell.session.document import Document
from workbench.shell.session.session import Session
from workbench.shell.ui.background import Background
from workbench.shell.ui.language import Text, bind
from workbench.shell.ui.preferences import recall, remember
from workbench.shell.ui.table import Row, Table
from workbench.shell.ui.widgets import STRETCH, Choice, Label, button, row

MAX_KNOWN = 30


def known_worlds() -> dict[Invitation, str]:
    """Returns the name of each world joined before, the latest first."""
    found = {}
    for entry in recall("known_worlds", list[str]()):
        with suppress(InputError):
            text, _, name = entry.partition(" ")
            found[Invitation.parse(text)] = name
    return found


def _remember_worlds(worlds: dict[Invitation, str]) -> None:
    remember(
        "known_worlds", [f"{invitation} {name}" for invitation, name in worlds.items()][:MAX_KNOWN]
    )


def _remember_visit(invitation: Invitation, document: Document) -> None:
    others = {known: name for known, name in known_worlds().items() if known[:2] != invitation[:2]}
    _remember_worlds({invitation: neonoe_frame(document).settings.name} | others)
    if invitation.role == "play" and not neonoe_frame(document).tick:
        document.told.emit(message("join.dark"))


class JoinDialog(EditDialog):
    def __init__(
        self, parent: QWidget, library: Library, add: Callable[[Callable[[], Session]], Document]
    ) -> None:
        super().__init__(parent, None, "title.join")
        self._library = library
        self._add = add
        self._known = known_worlds()
        self._states: dict[Invitation, Status | Version | None] = {}
        self._ia_choice: IAChoice | None = None  # only counts while its IA is the one chosen
        self.worlds = Table(
            {"column.world": 0, "column.address": 20, "column.right": 9, "trait.state": 16},
            "join.none_known",
        )
        self.invitation = QLineEdit(placeholderText="neonoe://…")
        self.name = QLineEdit()
        self.ia = Choice(ia_names(library).items())
        bind(self, self.name.setPlaceholderText, "join.any_seat")
        self.forget = button("button.forget", self._forget)
        self.configure = button("join.configure", self._configure)
        form = QFormLayout()
        for key, field in (
            ("join.invitation", self.invitation),
            ("column.ia", row(self.ia, self.configure, grow=self.ia)),
            ("column.manager", self.name),
        ):
            form.addRow(Label(message(key)), field)
        self.arrange(
            form,
            row(Label(message("join.known")).bold(), STRETCH, self.forget),
            self.worlds,
            grow=self.worlds,
        )
        self.invitation.textChanged.connect(self._enable_fields)
        self.worlds.picked.connect(self._pick)
        self.worlds.doubleClicked.connect(self.confirm)
        self._background = Background(self)
        self._timer = QTimer(self, singleShot=True, interval=2000)
        self._loading = Background(self)
        self.ia.choose("BasicIA")
        self._timer.timeout.connect(self._probe)
        self._probe()
        self._list()
        self.resize(660, 400)

    def submit(self) -> None:
        invitation = Invitation.parse(self.invitation.text())
        name = self.name.text().strip() or None
        plugin = self._library.find(self.ia.value) if invitation.role == "play" else None
        config = None
        if plugin and self._ia_choice and self._ia_choice.plugin.name == plugin.name:
            plugin, config, _ = self._ia_choice

        def enter() -> Session:
            joined = guest.join(invitation, plugin, name, wants_view=True, config=config)
            world = RemoteWorld(*joined, plugin)
            session = Session(Recording(world))
            session.role = lambda: world.connection.manager or message("join.watch")
            return session

        def proceed(_: object) -> None:
            document = self._add(enter)
            document.playback.set_speed(0)
            document.playback.play()
            document.call(lambda _: None, lambda _: _remember_visit(invitation, document))
            self.accept()

        self._loading.run(
            partial(check_loads, plugin) if plugin else lambda: None, proceed, self.complain
        )

    def _configure(self) -> None:
        def keep(choice: IAChoice) -> None:
            self._ia_choice = choice
            self.ia.choose(choice.plugin.name)

        IAChoiceDialog(
            self, self._library, "title.join_ia", self.ia.value, self._ia_choice, keep
        ).show()

    def _pick(self, rows: list[int]) -> None:
        if rows:
            self.invitation.setText(str(list(self._known)[rows[0]]))

    def _enable_fields(self, text: str) -> None:
        for field in (self.ia, self.configure, self.name):
            field.setEnabled("//watch@" not in text)

    def _probe(self) -> None:
        asked = list(self._known)
        self._background.run(
            partial(guest.probe, asked), partial(self._probed, asked), self.complain
        )

    def _probed(self, asked: list[Invitation], found: list[Status | Version | None]) -> None:
        self._states = dict(zip(asked, found, strict=True))
        self._timer.start()
        self._list()

    def _list(self) -> None:
        self.forget.setEnabled(bool(self._known))
        self.worlds.show_rows(
            [
                Row((name, i.address, message(f"join.{i.role}"), self._state(i)))
                for i, name in self._known.items()
            ]
        )

    def _state(self, invitation: Invitation) -> Text:
        if invitation not in self._states:
            return "…"
        status = self._states[invitation]
        if isinstance(status, Version):
            return message(f"join.{status.age}")
        return message("join.up", tick=status.tick) if status else message("join.down")

    def _forget(self) -> None:
        for index in self.worlds.selectionModel().selectedRows():
            del self._known[list(self._known)[index.row()]]
        _remember_worlds(self._known)
        self._list()
