"""The Laboratory menu."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from engine.experiments.variations import settings_of, with_configurations
from engine.run import Run
from workbench.experiments.dialog import ExperimentDialog
from workbench.experiments.sweep import SweepDialog
from workbench.experiments.tournament import TournamentDialog
from workbench.session.document import Document
from workbench.session.session import Session
from workbench.window.actions import Actions
from workbench.window.files import Files


class LaboratoryActions:
    def __init__(self, actions: Actions, files: Files) -> None:
        self._window, self._workspace, self._files = actions.window, actions.workspace, files
        with actions.only_for("own"):
            actions.add_for_world("sweep", self._sweep, "chart-bell-curve-cumulative")
            actions.add_for_world(
                "branch",
                self._branch,
                "source-branch",
                ["Ctrl+B"],
                lambda d: "hosted" not in d.kinds,
            )
            actions.add_for_world(
                "tournament", self._tournament, "tournament", when=lambda d: "arena" in d.kinds
            )

    def _sweep(self, document: Document) -> None:
        def with_settings(scenario: Any) -> tuple[Any, dict[str, Any]]:
            return scenario, dict(settings_of(with_configurations(scenario, document.library)))

        def show(found: tuple[Any, dict[str, Any]]) -> None:
            dialog = self._open_for(SweepDialog, found[0])
            _bring_forward(dialog or SweepDialog(self._window, *found, document.library))

        _given_scenario(document, with_settings, show)

    def _tournament(self, document: Document) -> None:
        def watch(match: Any) -> None:
            self._files.create(match, unsaved=False).play()
            _bring_forward(self._window)

        def show(arena: Any) -> None:
            dialog = self._open_for(TournamentDialog, arena)
            _bring_forward(dialog or TournamentDialog(self._window, arena, document.library, watch))

        _given_scenario(document, lambda arena: arena, show)

    def _open_for(self, kind: type[ExperimentDialog], scenario: Any) -> ExperimentDialog | None:
        dialogs = self._window.findChildren(kind)
        return next((d for d in dialogs if d.isVisible() and scenario in d.scenarios), None)

    def _branch(self, document: Document) -> None:
        colouring = page.colouring if (page := self._workspace.page) else "manager"

        def grow(run: Run) -> None:
            self._files.add(lambda: Session.recovered(run)).branch_off(document)
            self._workspace.pages[-1].colour_by(colouring)

        document.stop(lambda: document.call(lambda session: session.run.branch(), grow))


def _bring_forward(window: QWidget) -> None:
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
    window.show()
    window.raise_()
    window.activateWindow()


def _given_scenario(
    document: Document, prepare: Callable[[Any], Any], done: Callable[[Any], object]
) -> None:
    world = document.world
    document.call(lambda session: prepare(session.run.simulation.scenarios[world]), done)
