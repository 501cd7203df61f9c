"""Opening a world to other computers, and the panel of its invitations and players."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtNetwork import QAbstractSocket, QNetworkInterface
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from engine.core.errors import InputError
from engine.core.plugins.naming import ia_name
from engine.core.settings.forms import FormField
from engine.core.texts.message import message
from engine.neonoe.state.world import LOCAL_HOST
from engine.network.hosting.host import Host, PlayerView
from engine.network.transport.invitations import ROLES, Invitation
from workbench.models.neonoe.access import neonoe_frame
from workbench.shell.dialogs.editing import EditDialog
from workbench.shell.forms.advanced import AdvancedFold
from workbench.shell.forms.form import FormWidget
from workbench.shell.panel import Panel
from workbench.shell.session.document import Document
from workbench.shell.session.session import Session
from workbench.shell.ui.language import bind
from workbench.shell.ui.table import Row, Table
from workbench.shell.ui.widgets import STRETCH, Label, button, column, hint, holding, row
from workbench.shell.workspace import Workspace


def _network_addresses() -> list[str]:
    found = (
        a
        for a in QNetworkInterface.allAddresses()
        if a.protocol() == QAbstractSocket.NetworkLayerProtocol.IPv4Protocol
    )
    return [address.toString() for address in found if not address.isLoopback()]


def host_of(owner: Document | Session) -> Host | None:
    """Returns the server of a world, if it is hosted."""
    return owner.service if isinstance(owner.service, Host) else None


def _start_hosting(address: str, port: int, renew: bool, keep_seed: bool, session: Session) -> None:
    session.service = session.service or Host(
        session.run, address, port, renew, keep_seed=keep_seed
    )


class HostDialog(EditDialog):
    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent, document, "title.host")
        self._addresses = [LOCAL_HOST, *_network_addresses()]
        port = neonoe_frame(document).settings.port
        places = [
            message("host.this_computer"),
            *(message("host.network", address=a) for a in self._addresses[1:]),
        ]
        fields = [FormField("choice", message("host.open_to"), 0, 0, options=list(places))]
        rare = [
            FormField(
                "number",
                message("setting.scenario.port"),
                port,
                port,
                0,
                65535,
                help=message("host.port.help"),
            ),
            FormField(
                "check", message("host.renew"), False, False, help=message("host.renew.help")
            ),
            FormField(
                "check",
                message("host.keep_seed"),
                False,
                False,
                help=message("host.keep_seed.help"),
            ),
        ]
        if neonoe_frame(document).tick:
            # An example plays as it opens, so its match would be half over before anybody came.
            has_seats = any(manager.seat for manager in neonoe_frame(document).settings.managers)
            edited = document.update and document.update.run_edited
            wanted = has_seats and not (edited or document.is_save)
            fields.append(FormField("check", message("host.restart"), wanted, wanted))
        self.form = FormWidget(lambda: fields)
        self.listening = FormWidget(lambda: rare)
        self.advanced = AdvancedFold(self.listening)
        self.arrange(self.form, hint(message("host.advice")), self.advanced, STRETCH)
        self.resize(480, 250)

    def complain(self, error: InputError) -> None:
        self.advanced.unfold()  # the usual cure is another port
        super().complain(error)

    def submit(self) -> None:
        assert self.document
        place, *restart = self.form.values()
        port, renew, keep_seed = self.listening.values()
        address, document = self._addresses[place], self.document
        host = partial(
            document.call,
            partial(_start_hosting, address, port, renew, keep_seed),
            self.if_open(lambda _: self.accept()),
            self.if_open(self.complain),
        )
        if any(restart):
            document.reset(then=host)
        else:
            host()
        self.accepted.connect(document.playback.play, Qt.ConnectionType.UniqueConnection)


class HostPanel(Panel):
    milliseconds = 500
    kinds = ("hosted",)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.invitations: dict[str, QLineEdit] = {role: QLineEdit(readOnly=True) for role in ROLES}
        self._blocks = {
            role: holding(
                column(
                    Label(message(f"cli.invitation_{role}")),
                    row(line, button("button.copy", partial(_copy, line))),
                )
            )
            for role, line in self.invitations.items()
        }
        self.other = QLineEdit()
        bind(self, self.other.setPlaceholderText, "host.link_here")
        self.other.returnPressed.connect(self._link)
        self._linking = holding(row(self.other, button("button.link", self._link)))
        self.players = Table(
            {"column.manager": 0, "column.ia": 9, "column.missed": 5}, "host.nobody"
        )
        self.dismiss = button("button.dismiss_player", self._dismiss)
        self._names: list[str] = []
        self.players.picked.connect(self.refresh)
        # A world that waits for a player sends no update.
        self._awaited: list[str] = []
        self._watch = QTimer(self, interval=1000)
        self._watch.timeout.connect(self._poll_players)
        self._watch.start()
        self.setLayout(
            column(
                *self._blocks.values(),
                self._linking,
                self.players,
                row(STRETCH, self.dismiss),
                grow=self.players,
            )
        )

    def present(self, document: Document | None) -> None:
        host = host_of(document) if document else None
        invitations: dict[str, str] = {}
        players: Sequence[PlayerView] = []
        if host:
            invitations = {role: str(each) for role, each in host.invitations.items()}
            players = host.players
        for role, line in self.invitations.items():
            self._blocks[role].setVisible(role in invitations)
            if line.text() != (text := invitations.get(role, "")):
                line.setText(text)
                line.setCursorPosition(0)
        self._linking.setVisible("link" in invitations)
        self._names = [player.manager for player in players]
        self.players.show_rows(
            [
                Row(
                    (
                        message("host.away", manager=_title(p)) if p.away else _title(p),
                        ia_name(p.ia) if p.ia else message("host.visitor"),
                        p.missed,
                    ),
                    None,
                    p.away,
                )
                for p in players
            ]
        )
        self.dismiss.setEnabled(self.players.selectionModel().hasSelection())

    def _poll_players(self) -> None:
        if (document := self.document) and (host := host_of(document)):
            self.refresh()
            awaited = [
                p.manager
                for p in host.players
                if p.away and neonoe_frame(document).settings.network.lockstep
            ]
            if awaited != self._awaited:
                self._awaited = awaited
                document.told.emit(
                    message("host.awaited", managers=", ".join(awaited)) if awaited else ""
                )

    def _link(self) -> None:
        text = self.other.text()

        def link(session: Session) -> None:
            if host := host_of(session):
                host.link(Invitation.parse(text))

        if document := self.document:
            document.call(link, lambda _: self._linked(document))

    def _linked(self, document: Document) -> None:
        self.other.clear()
        document.told.emit(message("host.linking"))

    def _dismiss(self) -> None:
        for index in self.players.selectionModel().selectedRows():
            if self.document and (host := host_of(self.document)):
                host.dismiss(self._names[index.row()])


def _title(player: PlayerView) -> str:
    """Returns its manager, with the name that the player gave if its seat has another."""
    if player.name and player.name.casefold() != player.manager.casefold():
        return f"{player.manager} ({player.name})"
    return player.manager


def _copy(line: QLineEdit) -> None:
    line.selectAll()
    QApplication.clipboard().setText(line.text())
