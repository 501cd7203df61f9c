"""The Food web tab of a world's settings."""

from collections.abc import Callable
from functools import partial

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QPalette, QShowEvent
from PySide6.QtWidgets import QPushButton, QWidget

from engine.core.errors import InputError
from engine.core.jit.kernels import Array
from engine.core.texts.message import message
from engine.neonoe.scenario.biology import check_food_web
from engine.neonoe.scenario.capacity import capacities, cells_by_terrain, founders_proposed
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.scenario.species import ANY_PLANT, CORPSE
from engine.neonoe.tables.land import Land
from engine.neonoe.views.food_web import Link
from workbench.models.neonoe.food_web import library
from workbench.models.neonoe.food_web.applying import with_lake
from workbench.models.neonoe.food_web.canvas import WebCanvas
from workbench.models.neonoe.food_web.details import (
    Details,
    LinkDetails,
    MemberDetails,
    Outlook,
    PlantDetails,
    SpeciesDetails,
    size_rank,
)
from workbench.models.neonoe.food_web.diagram import Part
from workbench.models.neonoe.food_web.draft import WebDraft
from workbench.models.neonoe.food_web.lacks import Lack, lacks_of
from workbench.models.neonoe.food_web.ready_made import WEBS
from workbench.models.neonoe.food_web.shelf import Shelf
from workbench.shell.ui.background import Background
from workbench.shell.ui.language import Text, bind, follow, render, tr
from workbench.shell.ui.widgets import STRETCH, Label, column, hint, holding, row, scrolling

LandJob = Callable[[], tuple[Scenario, Land]]
_DETAILS_WIDTH = 280
_SMALLEST_NODE = 0.25  # of the diagram's sizes


class FoodWebPage(QWidget):
    """The library, the diagram, and the details of what is chosen in it.

    ``settings`` gives the whole world as it now stands in the dialog. From those, ``land`` gives
    a job that builds its map, which may take seconds.
    """

    def __init__(
        self, draft: WebDraft, settings: Callable[[], Scenario], land: Callable[[Scenario], LandJob]
    ) -> None:
        super().__init__()
        self.draft, self._settings, self._land_job = draft, settings, land
        self._map: tuple[list[str], Array] | None = None  # names of terrains, and their cells
        self._outlook = Outlook(draft.opened, {}, {})
        self._background = Background(self)
        self._remedy: Callable[[], object] | None = None
        self._is_unfolded = False
        self.shelf, self.canvas = Shelf(), WebCanvas()
        self.shelf.turn_to(draft.names)
        self.details: Details | None = None
        self.notice = Label(wrap=True)
        self.notice.setMinimumHeight(2 * self.fontMetrics().height())
        self.remedy = QPushButton(autoDefault=False)
        self.remedy.hide()
        self._side = scrolling(QWidget())
        self._side.setFixedWidth(_DETAILS_WIDTH)
        bind(self.canvas, self.canvas.setAccessibleName, "tab.food_web")
        bind(self.canvas, self.canvas.setAccessibleDescription, "web_editor.keys")
        notices = row(self.notice, self.remedy, grow=self.notice)
        middle = column(self.canvas, notices, grow=self.canvas)
        self.setLayout(row(self.shelf, middle, self._side, grow=middle))
        self.shelf.pictures.picked.connect(partial(self._attempt, self._add))
        self.shelf.own_asked.connect(partial(self._attempt, self._add_own))
        self.shelf.web_asked.connect(partial(self._attempt, self._add_web))
        self.canvas.arrow_drawn.connect(partial(self._attempt, self._link))
        self.canvas.removal_asked.connect(partial(self._attempt, self._remove))
        self.canvas.chosen_changed.connect(self._open_details)
        self.remedy.clicked.connect(lambda: self._remedy and self._attempt(self._remedy))
        draft.changed.connect(self._refresh)
        follow(self, self._refresh, now=False)

    def showEvent(self, event: QShowEvent) -> None:
        """The other tabs may have changed the map and the terrains meanwhile."""
        self._map = None
        self._refresh()
        self._open_details()
        bare = replace(self._outlook.settings, plants={})  # one may yet lack a terrain
        self._background.run(self._land_job(bare), self._survey, self._refuse)

    def finish_typing(self) -> None:
        """Takes a name that is still being typed. Raises InputError."""
        if isinstance(self.details, MemberDetails):
            self._rename(self.details)

    def _survey(self, built: tuple[Scenario, Land]) -> None:
        settings, land = built
        self._map = list(settings.terrains), land.terrain
        self._refresh()

    def _attempt(self, change: Callable[..., object], *values: object) -> None:
        try:
            change(*values)
        except InputError as error:
            self._refuse(error)

    def _refuse(self, error: InputError) -> None:
        self._say(error.cause, is_fault=True)

    def _say(
        self,
        text: Text,
        is_fault: bool,
        offer: str = "",
        remedy: Callable[[], object] | None = None,
    ) -> None:
        role = QPalette.ColorRole.BrightText if is_fault else QPalette.ColorRole.PlaceholderText
        self.notice.setForegroundRole(role)
        self.notice.say(text)
        self._remedy = remedy
        self.remedy.setText(tr(offer) if offer else "")
        self.remedy.setVisible(remedy is not None)

    def _add(self, name: str) -> None:
        self.draft.add_from_library(name, self._outlook.settings)
        self.canvas.choose(name)

    def _add_own(self, is_animal: bool) -> None:
        self.canvas.choose(self.draft.add_own(is_animal))
        assert isinstance(self.details, MemberDetails)
        self.details.name_line.setFocus()
        self.details.name_line.selectAll()

    def _add_web(self, name: str) -> None:
        try:
            with QSignalBlocker(self.draft):
                for eater, foods in WEBS[name].diets.items():
                    self._feed(eater, foods)
        finally:
            self._refresh()

    def _feed(self, eater: str, foods: list[str]) -> None:
        for name in (*foods, eater):
            self.draft.add_from_library(name, self._outlook.settings)
        for food in foods:
            self._link(food, eater)

    def _feed_as_usual(self, eater: str) -> None:
        """With those of its usual foods that are in the web, or else with the most usual one."""
        usual = library.ANIMALS[eater].foods
        self._feed(eater, [food for food in usual if food in self.draft.names] or [usual[0]])

    def _link(self, food: str, eater: str) -> None:
        if (link := Link(eater, food)) not in self.draft.links:
            self.draft.link(link)

    def _remove(self) -> None:
        chosen = self.canvas.chosen
        if isinstance(chosen, Link):
            self.draft.unlink(chosen)
            self.canvas.choose(chosen.eater)
        elif chosen:
            self.draft.remove(chosen)
        self.canvas.setFocus()

    def _rename(self, details: MemberDetails) -> None:
        old, typed = details.name, details.name_line.text().strip()
        if details is not self.details or old not in self.draft.names:
            return
        if not typed or typed == render(self.draft.label(old)):
            details.show_name()
            return
        details.name = typed  # it stays, with the focus, while the web is shown again
        try:
            with QSignalBlocker(self.canvas):
                self.draft.rename(old, typed)
                self.canvas.choose(typed)
        except InputError:
            details.name = old
            details.show_name()
            raise

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        draft = self.draft
        self.canvas.show_web(draft.nodes().values(), draft.links)
        ranks = {name: size_rank(draft.species[name].size) for name in draft.animals}
        self.canvas.set_sizes(
            {name: _SMALLEST_NODE + (1 - _SMALLEST_NODE) * rank for name, rank in ranks.items()}
        )
        self.shelf.mark(set(draft.names))
        try:
            lacks = self._look_ahead()
        except InputError as error:
            lacks = []
            self._refuse(error)
        else:
            self._advise(lacks)
        self.canvas.set_flagged({lack.name for lack in lacks})
        self.canvas.set_captions(self._captions())
        if self.details:
            self.details.refresh(self._outlook)

    def _look_ahead(self) -> list[Lack]:
        """Works out what the land can feed, and returns what is lacking. Raises InputError."""
        settings = self._settings()
        self._outlook = Outlook(settings, {}, {})
        check_food_web(settings)
        if self._map is None:
            return []
        names, terrain = self._map
        codes = {name: code for code, name in enumerate(settings.terrains)}
        terrain = np.array([codes.get(name, 0) for name in names], np.uint8)[terrain]
        if self.draft.wants_lake:
            terrain = with_lake(settings, terrain)
        cells, proposed = cells_by_terrain(settings, terrain), founders_proposed(settings, terrain)
        self._outlook = Outlook(settings, capacities(settings, cells), proposed)
        return lacks_of(settings, self.draft.names, cells, proposed)

    def _captions(self) -> dict[Part, Text]:
        """The percent on an arrow that does not have the usual one."""
        draft = self.draft
        return {
            link: message("web_editor.share", percent=draft.percent(link))
            for link in draft.links
            if draft.percent(link) != draft.usual_percent(link)
        }

    def _advise(self, lacks: list[Lack]) -> None:
        if lack := next((each for each in lacks if each.need == "water"), None):
            self._say(
                lack.text, True, "web_editor.add_lake", partial(self.draft.ask_for_lake, True)
            )
        elif lacks and lacks[0].need == "diet" and lacks[0].name in library.ANIMALS:
            feed = partial(self._feed_as_usual, lacks[0].name)
            self._say(lacks[0].text, True, "web_editor.feed", feed)
        elif lacks:
            self._say(lacks[0].text, True)
        elif self.draft.wants_lake:
            give_up = partial(self.draft.ask_for_lake, False)
            self._say(message("web_editor.lake"), False, "web_editor.no_lake", give_up)
        else:
            self._say(message("web_editor.how") if self.draft.names else "", False)

    def _open_details(self) -> None:
        former, self.details = self.details, None
        if former and former.advanced:
            self._is_unfolded = former.advanced.is_unfolded
        if old := self._side.takeWidget():
            old.setEnabled(False)  # so that what is left in its fields stops nothing
            old.setParent(self)
            old.deleteLater()
        self.details = details = self._details_of(self.canvas.chosen)
        if details is None:
            lines = hint(message("web_editor.choose")), hint(message("web_editor.keys"))
            shown = holding(column(*lines, STRETCH))
        else:
            shown = details
            details.removal_asked.connect(partial(self._attempt, self._remove))
            if details.advanced:
                details.advanced.unfold(self._is_unfolded)
            if isinstance(details, MemberDetails):
                details.name_typed.connect(partial(self._attempt, self._rename, details))
        self._side.setWidget(shown)
        shown.setAutoFillBackground(False)

    def _details_of(self, part: Part | None) -> Details | None:
        draft = self.draft
        if part is None:
            return None
        if isinstance(part, Link):
            return LinkDetails(draft, part)
        if part in draft.species:
            return SpeciesDetails(draft, part, self._outlook)
        if part in draft.plants:
            return PlantDetails(draft, part, self._outlook)
        details = Details(draft.label(part), "web_editor.delete")
        kind = part if part in (ANY_PLANT, CORPSE) else "vegetation"
        details.add_note(message(f"web_editor.about.{kind}"))
        return details
