"""The Food web panel: the live diagram, the pyramids, who ate whom, and the chronicle."""

from pathlib import Path

from PySide6.QtWidgets import QButtonGroup, QLayout, QMenu, QRadioButton, QWidget

from engine.core.texts.message import message
from engine.neonoe.records.chronicle import Entry
from engine.neonoe.views.frames import NeoNoeFrame
from workbench.models.neonoe.access import neonoe_frame
from workbench.models.neonoe.charts.flows import Flows, recent_flows
from workbench.models.neonoe.charts.pyramids import PYRAMID_KINDS, pyramid
from workbench.models.neonoe.food_web.reading.clade_web import clade_flows, clade_nodes, main_flows
from workbench.models.neonoe.food_web.reading.live_diagram import LiveDiagram
from workbench.models.neonoe.food_web.reading.meals import COLUMNS, meals, meals_table
from workbench.models.neonoe.tree.chronicle_list import ChronicleList, chronicle_table, go_to_tick
from workbench.models.neonoe.tree.story import StoryReader
from workbench.panels.charts.chart import Chart
from workbench.panels.charts.log_scale import LogScaleBox
from workbench.shell.panel import TabbedPanel
from workbench.shell.plot import Charted, table_of
from workbench.shell.session.document import Document
from workbench.shell.ui.images import write_png
from workbench.shell.ui.language import bind, tr
from workbench.shell.ui.prompts import choose_file
from workbench.shell.ui.spreadsheets import Rows, csv_format_menu, export_table
from workbench.shell.ui.table import Row, Table
from workbench.shell.ui.widgets import STRETCH, column, hint, holding, menu_button, row
from workbench.shell.workspace import Workspace


def _charted(document: Document) -> Charted[NeoNoeFrame]:
    assert document.update
    return Charted(neonoe_frame(document), document.update.series, document.update.labels)


def _flows(world: Charted[NeoNoeFrame]) -> Flows:
    flows = recent_flows(world.series)
    return clade_flows(world.frame, flows) if "clades" in world.frame.settings.kinds else flows


class FoodWebPanel(TabbedPanel):
    """Only the tab in front is worked out."""

    milliseconds = 500
    at_first = False
    share = 0.31
    kinds = ("food_web",)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "food_web")
        self.chronicle, self._reader = ChronicleList(), StoryReader(self)
        self.diagram, self.chart, self.table = LiveDiagram(), Chart(), Table(COLUMNS, "meals.none")
        self.log_scale, self._about_meals = LogScaleBox(), hint()
        self.pyramids = QButtonGroup(self)
        for number, kind in enumerate(PYRAMID_KINDS):
            choice = QRadioButton()
            choice.setChecked(number == 0)
            bind(choice, choice.setText, f"pyramid.{kind}")
            self.pyramids.addButton(choice, number)
        choices = row(*self.pyramids.buttons(), STRETCH, self.log_scale)
        pages: dict[str, tuple[QWidget | QLayout, QWidget]] = {
            "diagram": (self.diagram, hint(message("reading.about_diagram"))),
            "pyramids": (choices, self.chart),
            "meals": (self.table, self._about_meals),
            "chronicle": (self.chronicle, hint(message("tree.advice.chronicle"))),
        }
        for (name, parts), grow in zip(
            pages.items(), (self.diagram, self.chart, self.table, self.chronicle), strict=True
        ):
            page = column(*parts, grow=grow)
            page.setSpacing(2)
            self.add_page(name, holding(page, 2))
        self.exports = QMenu(self)
        self._as_picture = self.exports.addAction("", self._export_picture)
        as_table = self.exports.addAction("", self._export_table)
        bind(self._as_picture, self._as_picture.setText, "action.chart_png")
        bind(as_table, as_table.setText, "action.chart_csv")
        self.exports.addMenu(csv_format_menu(self))
        self.export = menu_button(self.exports, "export-variant", "reading.export")
        self.tabs.setCornerWidget(self.export)
        self.setLayout(layout := column(self.tabs))
        layout.setContentsMargins(2, 0, 2, 0)
        for changed in (self.pyramids.idToggled, self.log_scale.toggled, self._reader.arrived):
            changed.connect(lambda *_: self.refresh())
        self.chronicle.entry_opened.connect(self._go_to)

    @property
    def document(self) -> Document | None:
        """A visitor is not told what others eat."""
        document = super().document
        return document if document and document.own else None

    def has_news(self, document: Document) -> bool:
        """A lab opens it at the step that needs it, since it could give an answer away."""
        return not document.lab

    def present(self, document: Document | None) -> None:
        self.tabs.setVisible(document is not None)
        if not document:
            return
        has_clades = "clades" in document.kinds
        chronicle = self.tabs.indexOf(self.pages["chronicle"])
        if self.tabs.isTabVisible(chronicle) == has_clades:  # the tree of life has it then
            self.tabs.setTabVisible(chronicle, not has_clades)
        world, tab = _charted(document), self.tab
        self._as_picture.setEnabled(tab in ("diagram", "pyramids"))
        if tab == "chronicle":
            self.chronicle.show_story(self._reader.story_of(document))
            return
        if tab == "pyramids":
            self.chart.show_plot(self.log_scale.applied(pyramid(world, self._kind), "pyramid"))
            return
        settings, flows = world.frame.settings, _flows(world)
        if tab == "diagram":
            drawn = main_flows(flows) if has_clades else flows
            self.diagram.show_flows(settings, drawn, clade_nodes(world.frame))
        else:
            self.table.show_rows([Row(cells) for cells in meals(settings, flows)])
            about = "reading.about_meals" if flows.ticks else "pyramid.too_early"
            self._about_meals.say(message(about, count=flows.ticks))

    def _go_to(self, entry: Entry) -> None:
        if document := self.document:
            go_to_tick(document, entry.tick)

    @property
    def _kind(self) -> str:
        return PYRAMID_KINDS[self.pyramids.checkedId()]

    def _title(self, document: Document, dash: str) -> str:
        tab = self.tab
        parts = [
            document.name,
            tr("dock.food_web") if tab == "diagram" else tr(f"dock.food_web.{tab}"),
        ]
        if tab == "pyramids":
            parts.append(tr(f"pyramid.{self._kind}"))
        return dash.join(parts)

    def _export_picture(self) -> None:
        if not (document := self.document):
            return
        self.present(document)
        view = self.chart if self.tab == "pyramids" else self.diagram
        picture = view.picture(self._title(document, " – "))

        def write(path: Path) -> None:
            write_png(picture, path)
            document.tell_of_export(path)

        name = self._title(document, " - ")
        choose_file(self.window(), "reading.export", "kind.png", (".png",), write, name)

    def _export_table(self) -> None:
        if not (document := self.document):
            return
        world = _charted(document)
        rows: Rows = meals_table(world.frame.settings, _flows(world))
        if self.tab == "pyramids":
            rows = table_of(pyramid(world, self._kind))
        elif self.tab == "chronicle":
            rows = chronicle_table(self._reader.story_of(document))
        name = self._title(document, " - ")
        export_table(self.window(), name, lambda: rows, document.tell_of_export)
