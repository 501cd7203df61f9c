"""The commands of the Laboratory menu that suit every model."""

from workbench.panels.experiments.branches import Branches
from workbench.panels.experiments.dialog import bring_forward
from workbench.panels.experiments.sweep import SweepDialog
from workbench.panels.experiments.sweep_subject import SweepSubject
from workbench.shell.actions import Actions
from workbench.shell.model_ui import WorldOpener
from workbench.shell.session.document import Document
from workbench.shell.session.session import Session


class LaboratoryActions:
    def __init__(self, actions: Actions, files: WorldOpener) -> None:
        self._window = actions.window
        self._branches = Branches(actions, files)
        with actions.only_for("own"):
            actions.add_for_world("sweep", self._sweep, "chart-bell-curve-cumulative")

    def _sweep(self, document: Document) -> None:
        world, library = document.world, document.library

        def prepare(session: Session) -> SweepSubject:
            scenario = session.run.simulation.scenarios[world]
            return SweepSubject(scenario, session.origin.original_names, library)

        def show(found: SweepSubject) -> None:
            dialog = SweepDialog.open_for(self._window, found.shown)
            bring_forward(dialog or SweepDialog(self._window, found))

        document.call(prepare, show)
