"""The Laboratory menu."""

from workbench.panels.laboratory.branches import Branches
from workbench.panels.laboratory.dialog import bring_forward
from workbench.panels.laboratory.sweep import SweepDialog
from workbench.panels.laboratory.sweepable import Sweepable
from workbench.shell.actions import Actions
from workbench.shell.model_ui import Opener
from workbench.shell.session.document import Document
from workbench.shell.session.session import Session


class LaboratoryActions:
    def __init__(self, actions: Actions, files: Opener) -> None:
        self._window, self._branches = actions.window, Branches(actions, files)
        with actions.only_for("own"):
            actions.add_for_world("sweep", self._sweep, "chart-bell-curve-cumulative")

    def _sweep(self, document: Document) -> None:
        world, library = document.world, document.library

        def prepare(session: Session) -> Sweepable:
            scenario = session.run.simulation.scenarios[world]
            return Sweepable(scenario, session.origin.original_names, library)

        def show(found: Sweepable) -> None:
            dialog = SweepDialog.open_for(self._window, found.shown)
            bring_forward(dialog or SweepDialog(self._window, found))

        document.call(prepare, show)
