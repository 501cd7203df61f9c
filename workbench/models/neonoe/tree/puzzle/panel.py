"""The panel where a pupil reads the living species' traits, builds a tree, and checks it."""

from weakref import WeakKeyDictionary

from PySide6.QtCore import QSize
from PySide6.QtGui import QImage, QPainter

from engine.core.texts.message import Message, listed, message
from engine.neonoe.records.clades import Clade, Tree
from engine.neonoe.tables.traits import BODY_TRAITS, REACHES
from workbench.models.neonoe.access import neonoe_frame
from workbench.models.neonoe.drawing.portraits import scale_of
from workbench.models.neonoe.tree.base import CladePanel
from workbench.models.neonoe.tree.pictures import CladeFigures, clade_portrait
from workbench.models.neonoe.tree.puzzle.builder import TreeBuilder
from workbench.models.neonoe.tree.puzzle.cladogram import Cladogram, Drawing
from workbench.models.neonoe.tree.puzzle.groups import FEWEST_SPECIES, Attempt, forks_of
from workbench.models.neonoe.tree.words import trait_figure
from workbench.shell.art.animals import Animal
from workbench.shell.art.beasts import Beast
from workbench.shell.session.document import Document
from workbench.shell.ui.control_names import named
from workbench.shell.ui.images import titled_picture, untinted_icon
from workbench.shell.ui.language import Text, render
from workbench.shell.ui.spreadsheets import csv_format_menu
from workbench.shell.ui.table import Row, Table
from workbench.shell.ui.widgets import (
    STRETCH,
    Label,
    button,
    column,
    hint,
    holding,
    row,
    scrolling,
)
from workbench.shell.workspace import Workspace

_TRAITS = [trait.name for trait in (*BODY_TRAITS, *REACHES)]
_COLUMNS = {"column.species": 0} | {f"trait.{name}": 5 for name in _TRAITS}
_PORTRAIT = 48
_EXPORT_WIDTH, _EXPORT_ROW = 520, 56  # of one tree, and of one species in it


def _cells(clade: Clade, traits: list[str]) -> list[Text]:
    return [clade.name, *(round(clade.traits.get(name, float("nan")), 2) for name in traits)]


def _score(attempt: Attempt) -> Message:
    names = {clade.number: clade.name for clade in attempt.species}
    found = [" + ".join(sorted(names[leaf] for leaf in fork)) for fork in attempt.found]
    key = "puzzle.score" if found else "puzzle.score_none"
    return message(key, found=len(found), count=len(attempt.to_find), groups=listed(found))


class PuzzlePanel(CladePanel):
    """It shows the species of the present tick until the first join, and then keeps to those."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "puzzle")
        self._attempts: WeakKeyDictionary[Document, Attempt] = WeakKeyDictionary()
        self._shown = Attempt.of(Tree(), 0)
        self._figures: dict[int, Animal | Beast] = {}  # of its species
        self.table = named(Table(_COLUMNS, "tree.empty", lines=3), "dock.puzzle.species")
        self.table.setIconSize(QSize(_PORTRAIT, _PORTRAIT))
        self.builder, self.own, self.true = TreeBuilder(), Cladogram(), Cladogram()
        self.undo = button("puzzle.undo", self._undo)
        self.restart = button("puzzle.restart", self._restart)
        self._about_species, self.advice, self.score = hint(), hint(), Label(wrap=True)
        pair = row(self.own, self.true)
        pair.setSpacing(2)
        built, compared = scrolling(self.builder), scrolling(holding(pair))
        buttons = row(self.undo, self.restart, STRETCH)
        pages = {
            "species": column(self.table, self._about_species, grow=self.table),
            "build": column(self.advice, built, buttons, grow=built),
            "compare": column(self.score, compared, grow=compared),
        }
        for name, page in pages.items():
            page.setSpacing(2)
            self.add_page(name, holding(page, 2))
        self.add_export("action.chart_png", self.export_picture)
        self.add_export("puzzle.export_species", self._export_species)
        self.exports.addMenu(csv_format_menu(self))
        self.builder.joined.connect(self._join)
        self.builder.undo_asked.connect(self._undo)

    def attempt_in(self, document: Document) -> Attempt:
        frame = neonoe_frame(document)
        return self._attempts.get(document) or Attempt.of(frame.tree, frame.tick)

    def present_own(self, document: Document) -> None:
        self._shown = attempt = self.attempt_in(document)
        figures = CladeFigures(neonoe_frame(document).settings, attempt.tree)
        self._figures = {clade.number: figures.of(clade) for clade in attempt.species}
        traits = self._traits(document)
        self._show_species(attempt, traits)
        self.builder.show_drawing(
            Drawing(attempt.species, self._figures, attempt.groups, traits=traits)
        )
        self.builder.setEnabled(len(attempt.species) >= FEWEST_SPECIES)
        self.advice.say(self._advice(attempt, document))
        for control in (self.undo, self.restart):
            control.setEnabled(bool(attempt.joins))
        self._compare(attempt)

    def _traits(self, document: Document) -> list[str]:
        return [name for name in _TRAITS if name in neonoe_frame(document).settings.traits.declared]

    def _show_species(self, attempt: Attempt, traits: list[str]) -> None:
        largest = max((clade.traits.get("size", 1) for clade in attempt.species), default=0)

        def row_of(rank: int) -> Row:
            clade, ratio = attempt.species[rank], self.devicePixelRatioF()
            portrait = clade_portrait(
                self._figures[clade.number], _PORTRAIT, ratio, scale_of(clade.traits, largest)
            )
            figures = (trait_figure(clade, name) for name in _TRAITS)
            return Row([clade.name, *figures], untinted_icon(portrait))

        self.table.fill(len(attempt.species), row_of)
        for section, name in enumerate(_TRAITS, 1):
            self.table.setColumnHidden(section, name not in traits)
        is_all = len(attempt.species) == len(attempt.tree.living)
        key = "puzzle.about_species" if is_all else "puzzle.about_commonest"
        self._about_species.say(message(key, tick=attempt.tick, count=len(attempt.species)))

    def _advice(self, attempt: Attempt, document: Document) -> Message:
        if len(attempt.species) < FEWEST_SPECIES:
            return message("puzzle.too_few", count=FEWEST_SPECIES)
        advice = message("puzzle.whole" if attempt.is_whole else "puzzle.join")
        if attempt.tick != document.frame.tick:
            return message("puzzle.of_another_tick", advice=advice, tick=attempt.tick)
        return advice

    def _compare(self, attempt: Attempt) -> None:
        """The true tree stays hidden until the pupil's is whole."""
        own, true = (
            Drawing(attempt.species, self._figures, attempt.groups, message("dock.puzzle.build")),
            Drawing(),
        )
        if attempt.is_whole:
            found, count = attempt.found, len(attempt.species)
            made = [fork for fork in forks_of(attempt.groups) if len(fork) < count]
            own = own._replace(verdicts={fork: fork in found for fork in made})
            true = Drawing(
                attempt.species, self._figures, attempt.truth, message("puzzle.true_tree")
            )
            true = true._replace(verdicts=dict.fromkeys(found, True))
        self.own.show_drawing(own)
        self.true.show_drawing(true)
        self.score.say(_score(attempt) if attempt.is_whole else message("puzzle.unfinished"))
        self.own.setAccessibleName(render(own.title))
        self.true.setAccessibleName(render(true.title))

    def _keep(self, joins: tuple[tuple[int, int], ...]) -> None:
        if not (document := self.document):
            return
        if joins:
            self._attempts[document] = self._shown._replace(joins=joins)
        else:
            self._attempts.pop(document, None)
        self.refresh()

    def _join(self, one: int, other: int) -> None:
        self._keep((*self._shown.joins, (one, other)))

    def _undo(self) -> None:
        self._keep(self._shown.joins[:-1])

    def _restart(self) -> None:
        self._keep(())

    def picture(self, document: Document) -> QImage:
        trees = [self.own, self.true] if self.tab == "compare" else [self.builder]
        each = QSize(_EXPORT_WIDTH, _EXPORT_ROW * (len(self._shown.species) + 1))
        if len(trees) == 1:
            each.setWidth(2 * _EXPORT_WIDTH)  # for the traits

        def paint(painter: QPainter) -> None:
            for tree in trees:
                tree.paint(painter, each)
                painter.translate(each.width(), 0)

        size = QSize(2 * _EXPORT_WIDTH, each.height())
        return titled_picture(self.title(document), size, paint)

    def _export_species(self, document: Document) -> None:
        traits = self._traits(document)
        headings: list[Text] = [message("column.species")]
        headings += (message(f"trait.{name}") for name in traits)
        rows = [headings, *(_cells(clade, traits) for clade in self._shown.species)]
        self.write_table(document, "species", rows)
