"""The domains of a universe: their neighbours, and who migrates where."""

from collections.abc import Sequence
from math import cos, pi, sin, sqrt

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QWidget

from engine.neonoe.records.standings import DomainView
from engine.neonoe.rings import coordinates
from workbench.models.neonoe.access import neonoe_frame
from workbench.shell.drawing.strokes import draw_arrow, faded, use_pen
from workbench.shell.panel import Panel
from workbench.shell.session.document import Document
from workbench.shell.ui import theme
from workbench.shell.ui.language import render, tr
from workbench.shell.ui.table import Row, Table
from workbench.shell.ui.widgets import column
from workbench.shell.workspace import Workspace

_Role = QPalette.ColorRole
_BOX = QRectF(-48, -19, 96, 38)


class RingPicture(QWidget):
    """Draws the domains in the order of the X ring, with an arrow for each flow of migrants."""

    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setMinimumHeight(120)
        self.domains: Sequence[DomainView] = ()
        self.here = ""

    def places(self) -> dict[str, QPointF]:
        """Returns the centre of each domain's box, by address."""
        count = len(self.domains)
        area = QRectF(self.rect()).adjusted(52, 22, -52, -28)
        angles = [2 * pi * n / count for n in range(count)]
        lowest = max([-cos(angle) for angle in angles], default=1)
        return {
            view.address: QPointF(
                area.center().x() + sin(a) * area.width() / 2,
                area.top() + area.height() * ((1 - cos(a)) / (1 + lowest) if count > 1 else 0.5),
            )
            for view, a in zip(self.domains, angles, strict=True)
        }

    def paintEvent(self, event: QPaintEvent) -> None:
        places = self.places()
        flows = [
            (v.address, to, n)
            for v in self.domains
            for to, n in v.departures.items()
            if n and to in places and to != v.address
        ]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.rect(), theme.colour(_Role.Base))
            for source, target, count in flows:
                self._paint_flow(
                    painter,
                    QLineF(places[source], places[target]),
                    count,
                    max(n for *_, n in flows),
                )
            for view in self.domains:
                box = _BOX.translated(places[view.address])
                current = view.address == self.here
                use_pen(
                    painter,
                    theme.colour(_Role.Highlight if current else _Role.Mid),
                    2 if current else 1,
                )
                painter.setBrush(theme.colour(_Role.Window))
                painter.drawRoundedRect(box, 6, 6)
                painter.setPen(theme.colour(_Role.Text))
                name = painter.fontMetrics().elidedText(view.name, Qt.TextElideMode.ElideRight, 90)
                painter.drawText(
                    box, Qt.AlignmentFlag.AlignCenter, f"{name}\n{render(view.population)}"
                )

    def _paint_flow(self, painter: QPainter, line: QLineF, count: int, most: int) -> None:
        hidden = min(_BOX.right() / max(1, abs(line.dx())), _BOX.bottom() / max(1, abs(line.dy())))
        margin = min(0.45, hidden + 9 / max(1, line.length()))
        aside = QLineF.fromPolar(1, line.angle() + 90).p2()
        use_pen(painter, faded(theme.colour(_Role.Link), 0.8), 1 + 2 * sqrt(count / most))
        draw_arrow(
            painter, QLineF(line.pointAt(margin), line.pointAt(1 - margin)).translated(aside * 5)
        )
        painter.setPen(theme.colour(_Role.Text))
        painter.drawText(
            _BOX.translated(line.center() + aside * 19), Qt.AlignmentFlag.AlignCenter, render(count)
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        places = self.places()
        for view in self.domains:
            if _BOX.translated(places[view.address]).contains(event.position()):
                self.chosen.emit(view)


class UniversePanel(Panel):
    milliseconds = 500
    kinds = ("domain",)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.picture = RingPicture()
        self.table = Table({"column.dimension": 4, "column.previous": 0, "column.next": 0})
        self.table.setFixedHeight(4 * self.table.verticalHeader().defaultSectionSize() + 8)
        self.picture.chosen.connect(self._show)
        layout = column(self.picture, self.table, grow=self.picture)
        self.setLayout(layout)
        layout.setContentsMargins(4, 2, 4, 4)

    def present(self, document: Document | None) -> None:
        domains = (
            sorted(neonoe_frame(document).domains, key=lambda view: coordinates(view.address))
            if document
            else []
        )
        self.picture.domains = domains
        self.picture.here = neonoe_frame(document).address if document else ""
        self.picture.setToolTip(tr("universe.help"))
        self.picture.update()
        names = {
            view.address: f"{view.name} ({view.address.removeprefix('127.0.0.1:')})"
            for view in domains
        }
        around = [
            names.get(a, a)
            for view in domains
            if view.address == self.picture.here
            for a in view.neighbours
        ]
        self.table.show_rows(
            [Row((axis, *around[2 * n : 2 * n + 2])) for n, axis in enumerate("XYZ") if around]
        )

    def _show(self, view: DomainView) -> None:
        if self.document and view.world is not None:
            self.document.show_world(view.world)
