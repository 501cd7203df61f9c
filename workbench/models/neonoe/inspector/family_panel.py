"""The selected creature's ancestors, to its left, and descendants, to its right."""

from collections.abc import Iterable, Mapping
from itertools import pairwise

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QMouseEvent, QPainter, QPalette, QPen
from PySide6.QtWidgets import QGraphicsScene, QGraphicsView

from engine.core.texts.message import excerpt
from engine.neonoe.records.pedigree import UP, Family, MutationRecord
from engine.neonoe.scenario.genes import Gene, genotype_label
from engine.neonoe.state.world import has_future_id
from workbench.models.neonoe.access import neonoe_frame, universe_of
from workbench.models.neonoe.genes.inheritance import Inheritance, inheritances, known_copies
from workbench.shell.panel import Panel
from workbench.shell.session.document import Document
from workbench.shell.session.session import Session
from workbench.shell.ui import theme
from workbench.shell.ui.control_names import named
from workbench.shell.ui.language import follow, language, render, tr
from workbench.shell.ui.widgets import Choice, as_tooltip, column, hint
from workbench.shell.workspace import Workspace

_Role = QPalette.ColorRole
_LEAST_GAP, _ROW, _MAX_CHILDREN = 94, 34, 30
_BOX = QRectF(-28, -11, 56, 22)
_AROUND_LABEL = 16
_COAT = 9  # the width of its stripe in a box


class _TreeView(QGraphicsView):
    def __init__(self, panel: "FamilyPanel") -> None:
        super().__init__()
        self._panel = panel
        self._pressed = QPointF()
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
                if self._panel.box.translated(place).contains(point) and (
                    page := self._panel.workspace.page
                ):
                    page.document.selection.set([creature])
                    page.reveal(creature)
                    return


class FamilyPanel(Panel):
    milliseconds = 1000
    kinds = ("neonoe",)
    shows_selection = True

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.view = _TreeView(self)
        self._note = hint()
        self.places: list[tuple[int, QPointF]] = []
        self._family: Family | None = None
        self._asked: object = None
        self.box = _BOX
        self._column = 0.0
        self._allele_room = 0.0
        self.gene = named(Choice(), "genes.gene")
        self.gene.hide()
        self.gene.currentIndexChanged.connect(self._draw)
        self._genes: Mapping[str, Gene] = {}
        self._shown: dict[int, Inheritance] = {}  # of the chosen gene, by member
        self._small = QFont(self.font())
        self._small.setPointSizeF(self._small.pointSizeF() * 0.8)
        layout = column(self.gene, self.view, self._note, grow=self.view)
        self.setLayout(layout)
        layout.setContentsMargins(4, 2, 4, 2)
        follow(self, self._draw)

    def is_empty(self) -> bool:
        return not (self.document and self.document.selection.ids)

    def present(self, document: Document | None) -> None:
        creature = document.selection.ids[0] if document and document.selection.ids else None
        wanted = (
            (
                id(document),
                creature,
                neonoe_frame(document).tick,
                len(neonoe_frame(document).creatures),
                neonoe_frame(document).settings.genes,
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
        old = self._family
        self._family = family if self._asked else None
        genes = self._genes
        self._genes = self._genes_carried()
        self.gene.offer((name, gene.title(name, False)) for name, gene in self._genes.items())
        self.gene.setVisible(len(self._genes) > 1)
        if (self._family, self._genes) != (old, genes):
            self._draw()
            if family and not (old and old.creature == family.creature):
                own = self._shown.get(family.creature)  # its parents' alleles should be in sight
                self.view.centerOn(-self._column / 2 if own and own.from_parents else 0, 0)

    def _genes_carried(self) -> dict[str, Gene]:
        if not (self._family and self.document):
            return {}
        frame = neonoe_frame(self.document)
        own = known_copies(self._family, frame, self._family.creature)
        return {name: gene for name, gene in frame.settings.genes.items() if name in own}

    def _measure(self, family: Family) -> None:
        """Boxes and columns take the room that their texts need."""

        def widest(texts: Iterable[str]) -> float:
            metrics = QFontMetricsF(self._small)
            return max((metrics.size(0, text).width() for text in texts), default=0)

        self.box = _BOX
        self._allele_room = 0
        if members := self._shown.values():
            captions = (self._caption(member) for member in self._shown)
            more = (
                max(map(self.fontMetrics().horizontalAdvance, captions)) + _COAT + 10 - _BOX.width()
            )
            self.box = _BOX.adjusted(-more / 2, 0, more / 2, 0)
            given = (each.given_by(g.parent) for each in members for g in each.from_parents)
            self._allele_room = widest(given) + 8
        labels = (self._label(k.mutations) for k in family.records.values() if k.mutations)
        gap = max(_LEAST_GAP, widest(labels) + _AROUND_LABEL + 2 * self._allele_room)
        self._column = self.box.width() + gap

    def _caption(self, creature: int) -> str:
        own = self._shown.get(creature)
        return str(creature)[-6:] + (f" · {render(genotype_label(own.genotype))}" if own else "")

    def _draw(self) -> None:
        self.view.scene().clear()
        self.places = []
        family = self._family
        self._shown = {}
        if family and self.document and self.gene.value in self._genes:
            self._shown = inheritances(family, neonoe_frame(self.document), self.gene.value)
        notes = ["family.help" if family else "family.empty"]
        if self._shown:
            notes.append("family.genes")
        self._note.say(" ".join(map(tr, notes)))
        if family:
            self._measure(family)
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
            mutations = family.records[creature].mutations if rank == 0 else ()
            self._draw_edge(above, place, mutations)
            self._draw_inherited(parent, creature, above, 1)
            self._draw_ancestors(family, parent, above, depth - 1)

    def _draw_descendants(self, family: Family, creature: int, place: QPointF) -> None:
        children = family.children.get(creature, [])[:_MAX_CHILDREN]
        heights = [
            max(1, min(_MAX_CHILDREN, len(family.children.get(child, ())))) * _ROW
            for child in children
        ]
        top = -sum(heights) / 2
        for child, height in zip(children, heights, strict=True):
            below = place + QPointF(self._column, top + height / 2)
            top += height
            self.places.append((child, below))
            self._draw_edge(place, below, family.records[child].mutations)
            self._draw_inherited(creature, child, below, -1)
            self._draw_descendants(family, child, below)

    def _draw_edge(
        self, parent: QPointF, child: QPointF, mutations: tuple[MutationRecord, ...]
    ) -> None:
        scene = self.view.scene()
        colour = theme.colour(_Role.BrightText if mutations else _Role.PlaceholderText)
        bend = parent.x() + self.box.right() + 8 + self._allele_room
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

    def _draw_inherited(self, parent: int, child: int, place: QPointF, side: int) -> None:
        """Writes the allele passed on above the line, to that side of the box at ``place``."""
        if (own := self._shown.get(child)) and (given := own.given_by(parent)):
            label = self.view.scene().addSimpleText(given, self._small)
            mutated = any(allele.mutated for allele in own.from_parents if allele.parent == parent)
            label.setBrush(theme.colour(_Role.BrightText if mutated else _Role.Text))
            size = label.boundingRect()
            middle = side * (self.box.right() + self._allele_room / 2)
            label.setPos(place + QPointF(middle - size.width() / 2, -size.height()))

    def _label(self, mutations: tuple[MutationRecord, ...]) -> str:
        first = mutations[0]
        brief = tr("log.mutation", what="", before=first.before, after=first.after)
        more = " +" if len(mutations) > 1 else ""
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
            self.box.translated(place),
            pen,
            theme.colour(_Role.Highlight if chosen else _Role.Window),
        )
        kin = family.records.get(creature)
        lines = [
            tr("family.born", tick=kin.born, lineage=str(kin.lineage))
            if kin
            else tr("family.unknown")
        ]
        if own := self._shown.get(creature):
            lines += (tr("genes.gift", allele=g.label, id=str(g.parent)) for g in own.from_parents)
            if own.coat:
                stripe = self.box.translated(place)
                stripe.setWidth(_COAT)
                scene.addRect(stripe, pen, QColor(own.coat))
        box.setToolTip(as_tooltip("\n".join(lines)))
        text = scene.addSimpleText(self._caption(creature))
        text.setBrush(theme.colour(_Role.HighlightedText) if chosen else pen.color())
        beside_coat = QPointF(_COAT / 2 if own and own.coat else 0, 0)
        text.setPos(place + beside_coat - text.boundingRect().center())


def _family_of(session: Session, creature: int) -> Family | None:
    """Returns a creature's family, or None after a rewind to before its birth."""
    universe = universe_of(session)
    unborn = has_future_id(universe.state.next_id, np.array([creature]))
    return None if unborn else universe.state.pedigree.family(universe.state.living, creature)
