"""The commands on managers and creatures."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from engine.core.errors import in_file
from engine.core.plugins.consent import admit
from engine.core.plugins.library import Plugin
from engine.core.texts.message import Message, listed, message
from engine.neonoe.edits.commands import (
    AddCreatures,
    Edit,
    Infect,
    RemoveCreatures,
    RemoveManager,
    SetSettings,
    Several,
)
from engine.neonoe.scenario.capacity import counts_of
from engine.neonoe.scenario.newcomers import Welcome, as_member, welcomed
from engine.neonoe.scenario.settings import CreatureGroup, Disease, Scenario, fitted
from engine.neonoe.scenario.species import species_label
from engine.neonoe.views.exporting import export_creatures
from engine.neonoe.views.food_web import food_label
from engine.neonoe.views.frames import NeoNoeFrame
from engine.storage.toml_files import CreatureFile, read_creatures, write_creatures
from workbench.models.neonoe.access import edit_live, neonoe_frame, universe_of
from workbench.models.neonoe.creatures.dialogs import (
    AddCreaturesDialog,
    ReconfigureDialog,
    with_its_manager,
)
from workbench.models.neonoe.creatures.ecosystem import sole_owner
from workbench.models.neonoe.creatures.ia_chooser import LivingCreature
from workbench.models.neonoe.creatures.manager_dialog import (
    ContestDialog,
    ManagerDialog,
)
from workbench.models.neonoe.creatures.managers_panel import ManagersPanel, owned_by
from workbench.models.neonoe.creatures.species_dialogs import IntroduceDialog, RemoveSpeciesDialog
from workbench.shell.actions import DELETE_KEYS, Actions
from workbench.shell.drawing.scenery import rows_of
from workbench.shell.model_ui import WindowParts
from workbench.shell.session.document import Document
from workbench.shell.session.session import Session
from workbench.shell.ui.prompts import choose_file


def _selected(document: Document) -> list[int]:
    return (
        list(rows_of(neonoe_frame(document), document.selection.ids)["id"].tolist())
        if document.selection.ids
        else []
    )


def add_inspection(window: WindowParts) -> None:
    """Adds the command that inspects the selection.

    The inspector shows one creature, so each use goes on to the next.
    """

    def inspect(document: Document) -> None:
        ids = _selected(document)
        first = document.selection.ids[0]
        start = ids.index(first) + 1 if first in ids else 0
        document.selection.set([*ids[start:], *ids[:start]])
        window.panels.reveal("inspector")

    with window.actions.only_for("neonoe"):
        window.actions.add_for_world("inspect_creatures", inspect, "magnify", ["N"], _selected)


def _infect(document: Document) -> None:
    ids = _selected(document)

    def infection(frame: NeoNoeFrame) -> Edit:
        if frame.settings.disease:
            return Infect(ids)
        with_disease = replace(frame.settings, disease=Disease())
        return Several([SetSettings.between(frame.settings, with_disease), Infect(ids)])

    def report(edit: Edit | None) -> None:
        key = "creatures.first_infected" if isinstance(edit, Several) else "creatures.infected"
        document.told.emit(message(key, count=len(ids)))

    edit_live(document, "edit.infect", infection, report)


def _importing(
    file: CreatureFile, settings: Scenario, manager: str
) -> tuple[Edit, list[CreatureGroup], Welcome | None]:
    """Returns the one edit that brings a file's creatures, with their species if it has one."""
    newcomer = file.newcomer
    welcome = welcomed(settings, newcomer) if newcomer else None
    groups = [
        as_member(group, welcome)
        if newcomer and welcome and newcomer.has_member(group)
        else fitted(group, settings)
        for group in file.creatures
    ]
    edit = with_its_manager(settings, AddCreatures(manager, groups, tuple(file.ias)))
    if welcome and welcome.scenario != settings:
        edit = Several([SetSettings.between(settings, welcome.scenario), edit])
    return edit, groups, welcome


def _release_in_words(welcome: Welcome, count: int) -> Message:
    key = "creatures.released_lacking" if welcome.lacking else "creatures.released"
    foods = listed([food_label(welcome.scenario, food) for food in welcome.lacking])
    return message(key, species=species_label(welcome.name), count=count, foods=foods)


class CreatureActions:
    def __init__(
        self, actions: Actions, panel: ManagersPanel, edited_ia: Callable[[], Plugin | None]
    ) -> None:
        self._window = actions.window
        self._panel = panel
        window, add = actions.window, actions.add_for_world

        def chosen(_: Document) -> str | None:
            return panel.manager

        with actions.only_for("neonoe", unless="ecosystem"):
            on_managers = [
                add(
                    "add_manager", lambda d: ManagerDialog(window, d).show(), "account-plus-outline"
                ),
                add(
                    "edit_manager",
                    lambda d: ManagerDialog(window, d, panel.manager).show(),
                    "account-edit-outline",
                    when=chosen,
                ),
                add(
                    "remove_manager",
                    lambda d: d.edit("edit.remove_manager", RemoveManager(panel.manager or "")),
                    "account-remove-outline",
                    when=chosen,
                ),
                add(
                    "export_manager",
                    self._export_manager,
                    "account-arrow-right-outline",
                    when=chosen,
                ),
            ]
        with actions.only_for("ecosystem"):
            on_species = [
                add(
                    "introduce_species",
                    lambda d: IntroduceDialog(window, d, panel.species).show(),
                    "paw",
                ),
                add(
                    "remove_species",
                    lambda d: RemoveSpeciesDialog(window, d, panel.species).show(),
                    "paw-off",
                    when=lambda d: len(neonoe_frame(d).creatures),
                ),
            ]
            add("make_contest", lambda d: ContestDialog(window, d).show(), "sword-cross")
        on_creatures = [
            add(
                "add_creatures",
                lambda d: AddCreaturesDialog(
                    window, d, panel.manager, edited_ia(), panel.species
                ).show(),
                "plus-circle-outline",
                ["Ctrl+Shift+A"],
            ),
            add("reconfigure", self._reconfigure, "tune", ["Ctrl+I"], _selected),
            add("infect_creatures", _infect, "virus-outline", when=_selected),
            add("delete_creatures", self._delete, "delete-outline", DELETE_KEYS, _selected),
            add("import_creatures", self._import, "import"),
            add(
                "export_creatures",
                lambda d: self._export(d, _selected(d), f"{d.name} {d.selection.ids[0]}"),
                "export",
                when=_selected,
            ),
        ]
        panel.offer(on_managers, on_species, on_creatures)
        panel.manager_chosen.connect(actions.enable)

    def _delete(self, document: Document) -> None:
        document.edit("edit.delete_creatures", RemoveCreatures(_selected(document)))
        document.selection.clear()

    def _reconfigure(self, document: Document) -> None:
        ids = _selected(document)
        first = rows_of(neonoe_frame(document), ids[:1])[0]

        def remembered(session: Session) -> LivingCreature:
            universe = universe_of(session)
            team = universe.teams.all[first["team"]]
            alive = ids[0] in universe.state.members(first["team"])
            return LivingCreature(
                ids[0], team.ia.plugin, universe.teams.memory(team, ids[:1]) if alive else b""
            )

        document.call(
            remembered,
            lambda living: ReconfigureDialog(self._window, document, ids, first, living).show(),
        )

    def _export_manager(self, document: Document) -> None:
        manager = self._panel.manager
        self._export(
            document, owned_by(neonoe_frame(document), manager)["id"].tolist(), manager or ""
        )

    def _export(self, document: Document, ids: list[int], name: str) -> None:
        """They are copied at once: they may be dead by the time that a file is chosen."""
        world = document.world

        def copy(session: Session) -> tuple[list[CreatureGroup], list[Plugin]]:
            universe = universe_of(session)
            return export_creatures(universe.teams, universe.state.worlds[world], ids)

        document.call(
            copy,
            lambda found: choose_file(
                self._window,
                "title.export_creatures",
                "kind.creatures",
                (".toml",),
                lambda path: write_creatures(path, *found),
                name,
            ),
        )

    def _import(self, document: Document) -> None:
        choose_file(
            self._window,
            "action.import_creatures",
            "kind.creatures",
            (".toml",),
            partial(self._bring, document),
        )

    def _bring(self, document: Document, path: Path) -> None:
        world = document.world
        manager = self._panel.manager or sole_owner(neonoe_frame(document).settings)

        def add(session: Session) -> tuple[list[int], Welcome | None]:
            file = read_creatures(path)
            admit(file.ias)
            with in_file(path):
                settings = universe_of(session).state.worlds[world].settings
                edit, groups, welcome = _importing(file, settings, manager)
                session.edit("edit.add_creatures", replace(edit, world=world))
            creatures = universe_of(session).state.worlds[world].creatures
            there = universe_of(session).state.worlds[world]
            count = sum(counts_of(there.settings, there.land.terrain, groups))
            owned = creatures[
                creatures["manager"] == universe_of(session).state.managers.index(manager)
            ]
            return list(owned["id"][len(owned) - count :].tolist()), welcome

        def show(found: tuple[list[int], Welcome | None]) -> None:
            ids, welcome = found
            document.selection.set(ids)
            key = "creatures.added" if "ecosystem" in document.kinds else "creatures.imported"
            added = message(key, count=len(ids), manager=manager)
            document.told.emit(_release_in_words(welcome, len(ids)) if welcome else added)

        document.change(add, show)
