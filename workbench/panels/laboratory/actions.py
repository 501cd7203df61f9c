"""The Laboratory menu."""

from engine.core.run import Run
from workbench.panels.laboratory.dialog import bring_forward
from workbench.panels.laboratory.sweep import SweepDialog
from workbench.panels.laboratory.sweepable import Sweepable
from workbench.shell.actions import Actions
from workbench.shell.model_ui import Opener
from workbench.shell.session.document import Document
from workbench.shell.session.origin import Origin
from workbench.shell.session.session import Session


class LaboratoryActions:
    def __init__(self, actions: Actions, files: Opener) -> None:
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

    def _sweep(self, document: Document) -> None:
        world, library = document.world, document.library

        def prepare(session: Session) -> Sweepable:
            scenario = session.run.simulation.scenarios[world]
            return Sweepable(scenario, session.origin.original_names, library)

        def show(found: Sweepable) -> None:
            dialog = SweepDialog.open_for(self._window, found.shown)
            bring_forward(dialog or SweepDialog(self._window, found))

        document.call(prepare, show)

    def _branch(self, document: Document) -> None:
        colouring = page.colouring if (page := self._workspace.page) else ""
        origin = Origin()

        def copy(session: Session) -> Run:
            origin.original_names = session.origin.original_names
            return session.run.branch()

        def grow(branch: Run) -> None:
            self._files.add(lambda: Session(branch, origin, unsaved=True)).branch_off(document)
            self._workspace.pages[-1].colour_by(colouring)

        document.stop(lambda: document.copy_run(copy, grow))
