"""Carrying a creature into a tournament."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from engine.core.errors import InputError
from engine.core.folders import examples
from engine.core.plugins.library import Library, Plugin
from engine.core.settings.naming import names_in, renamed
from engine.core.texts.message import message
from engine.experiments.tournaments.tournament import sides_of
from engine.neonoe.scenario.settings import CreatureGroup, Scenario
from engine.neonoe.views.exporting import by_children, export_creatures
from engine.storage.toml_files import read_scenario, write_creatures
from workbench.models.neonoe.access import neonoe_frame, universe_of
from workbench.models.neonoe.contests.match_table import Watch, watch_in
from workbench.models.neonoe.contests.tournament import TournamentDialog
from workbench.panels.experiments.dialog import bring_forward
from workbench.shell.model_ui import WindowParts
from workbench.shell.session.document import Document
from workbench.shell.session.session import Session
from workbench.shell.ui.language import language, tr

_USUAL_ARENA, _USUAL_RIVAL = "duel", "BasicIA"


class Champion(NamedTuple):
    """A copy of a creature, with the IAs that it needs."""

    creature: int
    groups: list[CreatureGroup]
    plugins: list[Plugin]


class ChampionsDialog(TournamentDialog):
    """A tournament that creatures can enter.

    Entrants are files, so it keeps those of its champions for as long as it lives.
    """

    def __init__(self, parent: QWidget, arena: Scenario, library: Library, watch: Watch) -> None:
        super().__init__(parent, arena, library, watch)
        self._folder = folder = TemporaryDirectory(prefix="neonoe-", ignore_cleanup_errors=True)
        self._champions: list[Champion] = []
        self.destroyed.connect(lambda: folder.cleanup())
        for rival in self.offered(_USUAL_RIVAL)[:1]:
            rival.setCheckState(Qt.CheckState.Checked)

    def enter(self, champion: Champion) -> None:
        if champion in self._champions:
            return
        rank = len(self._champions)  # two worlds may each have a creature of that number
        name = tr("tournament.champion", id=str(champion.creature))
        path = Path(self._folder.name, str(rank), f"{name}.toml")
        path.parent.mkdir(exist_ok=True)
        write_creatures(path, champion.groups, champion.plugins)
        self._champions.append(champion)
        self._offer(path)
        self.entrants.insertItem(rank, self.entrants.takeItem(self.entrants.count() - 1))


def _copy_champion(world: int, selected: list[int], session: Session) -> tuple[Champion, Scenario]:
    """Copies the selected creature, or else the one with most children.

    The scenario of its world comes with it.
    """
    universe = universe_of(session)
    home = universe.worlds[world]
    alive = set(home.creatures["id"].tolist())
    best = by_children(universe.state.pedigree, universe.teams, home.creatures)["id"][:1].tolist()
    ids = [creature for creature in selected if creature in alive] or best
    if not ids:
        raise InputError(message("error.nobody_to_enter"))
    copy = export_creatures(universe.teams, home, ids[:1])
    return Champion(ids[0], *copy), universe.scenarios[world]


def _arena_for(home: Scenario, library: Library) -> Scenario:
    if home.type == "arena" and home.arena.ends and len(sides_of(home)) == 2:
        return home
    return usual_arena(library)


def usual_arena(library: Library) -> Scenario:
    """Returns the shipped arena for two, with its names in the user's language."""
    arena = read_scenario(examples()[_USUAL_ARENA], library)
    texts = language().catalog.texts
    arena = renamed(arena, {name: texts.get(f"name.{name}", name) for name in names_in(arena)})
    assert isinstance(arena, Scenario)
    return arena


def add_champion_command(window: WindowParts) -> None:
    parent = window.actions.window
    watch = partial(watch_in, window)

    def show(document: Document, found: tuple[Champion, Scenario]) -> None:
        champion, home = found
        try:
            arena = _arena_for(home, document.library)
            dialog = ChampionsDialog.open_for(parent, arena) or ChampionsDialog(
                parent, arena, document.library, watch
            )
            dialog.enter(champion)
        except InputError as error:
            document.failed.emit(error)
        else:
            bring_forward(dialog)

    def enter(document: Document) -> None:
        copy = partial(_copy_champion, document.world, list(document.selection.ids))
        document.call(copy, partial(show, document))

    with window.actions.only_for("neonoe"):
        window.actions.add_for_world(
            "enter_champion", enter, "trophy-outline", when=lambda d: len(neonoe_frame(d).creatures)
        )
