"""The selected creature's ancestors, to its left, and descendants, to its right."""

from itertools import pairwise

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QMouseEvent, QPainter, QPalette, QPen
from PySide6.QtWidgets import QGraphicsScene, QGraphicsView

from engine.core.message import excerpt
from engine.neonoe.pedigree import UP, Family, MutationRecord
from engine.neonoe.state import to_be_born
from workbench.models.neonoe.access import neonoe_frame, universe_of
from workbench.shell.panel import Panel
from workbench.shell.session.document import Document
from workbench.shell.session.session import Session
from workbench.shell.ui import theme
from workbench.shell.ui.language import follow, language, tr
from workbench.shell.ui.widgets import as_tooltip, column, hint
from workbench.shell.workspace import Workspace

_Role = QPalette.ColorRole
_COLUMN, _ROW, _MAX_CHILDREN = 150, 34, 30
_BOX = QRectF(-28, -11, 56, 22)
_AROUND_LABEL = _BOX.width() + 16


class _TreeView(QGraphicsView):
    def __init__(self, panel: "FamilyPanel") -> None:
        super().__init__()
        self._panel, self._pressed = panel, QPointF()
        self.setScene(QGraphicsScene(self))
        self.setDragMode(self.DragMode.ScrollHandDrag)
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.setAcceptDrops(False)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = event.position()
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        point = self.mapToScene(event.position().toPoint())
        if (event.position() - self._pressed).manhattanLength() < 5:
            for creature, place in self._panel.places:
                if _BOX.translated(place).contains(point) and (page := self._panel.workspace.page):
                    page.document.select([creature])
                    page.reveal(creature)
                    return


class FamilyPanel(Panel):
    milliseconds = 1000
    kinds = ("neonoe",)
    shows_selection = True

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.view, self._note = _TreeView(self), hint()
        self.places: list[tuple[int, QPointF]] = []
        self._family: Family | None = None
        self._asked: object = None
        self._column: float = _COLUMN
        self._small = QFont(self.font())
        self._small.setPointSizeF(self._small.pointSizeF() * 0.8)
        self.setLayout(layout := column(self.view, self._note, grow=self.view))
        layout.setContentsMargins(4, 2, 4, 2)
        follow(self, self._draw)

    def present(self, document: Document | None) -> None:
        creature = document.selected[0] if document and document.selected else None
        wanted = (
            (
                id(document),
                creature,
                neonoe_frame(document).tick,
                len(neonoe_frame(document).creatures),
            )
            if document and creature
            else None
        )
        if wanted != self._asked:  # each answer brings an update, which must not ask again
            self._asked = wanted
            if document and creature:
                document.call(lambda session: _family_of(session, creature), self._show)
            else:
                self._show(None)

    def _show(self, family: Family | None) -> None:
        old, self._family = self._family, family if self._asked else None
        if self._family != old:
            self._draw()
            if family and not (old and old.creature == family.creature):
                self.view.centerOn(0, 0)

    def _draw(self) -> None:
        self.view.scene().clear()
        self.places, family = [], self._family
        self._note.say(tr("family.help" if family else "family.empty"))
        if family:
            labels = (self._label(k.mutations) for k in family.records.values() if k.mutations)
            widths = (QFontMetricsF(self._small).size(0, label).width() for label in labels)
            self._column = max(_COLUMN, max(widths, default=0) + _AROUND_LABEL)
            self._draw_ancestors(family, family.creature, QPointF(), UP)
            self._draw_descendants(family, family.creature, QPointF())
            for creature, place in self.places:
                self._draw_member(family, creature, place)
        self.view.setSceneRect(self.view.scene().itemsBoundingRect().adjusted(-10, -10, 10, 10))

    def _draw_ancestors(self, family: Family, creature: int, place: QPointF, depth: int) -> None:
        self.places.append((creature, place))
        parents = family.records[creature].parents if depth and creature in family.records else ()
        for rank, parent in enumerate(parents):
            above = place + QPointF(
                -self._column, (rank - (len(parents) - 1) / 2) * _ROW * 2 ** (depth - 1)
            )
            self._draw_edge(above, place, family.records[creature].mutations * (rank == 0))
            self._draw_ancestors(family, parent, above, depth - 1)

    def _draw_descendants(self, family: Family, creature: int, place: QPointF) -> None:
        children = family.children.get(creature, [])[:_MAX_CHILDREN]
        heights = [
            max(1, min(_MAX_CHILDREN, len(family.children.get(child, ())))) * _ROW
            for child in children
        ]
        top = -sum(heights) / 2
        for child, height in zip(children, heights, strict=True):
            below, top = place + QPointF(self._column, top + height / 2), top + height
            self.places.append((child, below))
            self._draw_edge(place, below, family.records[child].mutations)
            self._draw_descendants(family, child, below)

    def _draw_edge(
        self, parent: QPointF, child: QPointF, mutations: tuple[MutationRecord, ...]
    ) -> None:
        scene = self.view.scene()
        colour = theme.colour(_Role.BrightText if mutations else _Role.PlaceholderText)
        bend = parent.x() + _BOX.right() + 8
        corners = parent, QPointF(bend, parent.y()), QPointF(bend, child.y()), child
        for start, end in pairwise(corners):
            scene.addLine(
                QLineF(start, end),
                QPen(colour if end is child else theme.colour(_Role.PlaceholderText)),
            )
        if mutations:
            changes = [
                tr("log.mutation", what=self._subject(m), before=m.before, after=m.after)
                for m in mutations
            ]
            label = scene.addSimpleText(self._label(mutations), self._small)
            label.setBrush(colour)
            label.setToolTip(as_tooltip("\n".join(changes)))
            label.setPos(bend + 3, child.y() - label.boundingRect().height() / 2)

    def _label(self, mutations: tuple[MutationRecord, ...]) -> str:
        first = mutations[0]
        brief = tr("log.mutation", what="", before=first.before, after=first.after)
        more = " +" * (len(mutations) > 1)
        return excerpt(self._subject(first)) + "\n" + brief.lstrip(" :\u00a0") + more

    def _subject(self, record: MutationRecord) -> str:
        ias = neonoe_frame(self.document).ias if self.document else ()
        texts = (ia.plugin.translate(record.description, language().code) for ia in ias)
        return language().catalog.render(
            record.subject(next((t for t in texts if t != record.description), None))
        )

    def _draw_member(self, family: Family, creature: int, place: QPointF) -> None:
        scene = self.view.scene()
        alive = creature in family.alive
        chosen = creature == family.creature
        pen = QPen(
            theme.colour(_Role.Text if alive else _Role.PlaceholderText),
            1,
            Qt.PenStyle.SolidLine if alive else Qt.PenStyle.DotLine,
        )
        box = scene.addRect(
            _BOX.translated(place), pen, theme.colour(_Role.Highlight if chosen else _Role.Window)
        )
        kin = family.records.get(creature)
        box.setToolTip(
            tr("family.born", tick=kin.born, lineage=str(kin.lineage))
            if kin
            else tr("family.unknown")
        )
        text = scene.addSimpleText(str(creature)[-6:])
        text.setBrush(theme.colour(_Role.HighlightedText) if chosen else pen.color())
        text.setPos(place - text.boundingRect().center())


def _family_of(session: Session, creature: int) -> Family | None:
    """None after a rewind to before its birth."""
    universe = universe_of(session)
    unborn = to_be_born(universe.state.next_id, np.array([creature]))
    return None if unborn else universe.state.pedigree.family(universe.state.living, creature)
