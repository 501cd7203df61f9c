"""The command that says in words what the map shows."""

from workbench.shell.actions import Actions
from workbench.shell.session.document import Document
from workbench.shell.ui.language import render
from workbench.shell.ui.summaries import SummaryDialog


def add_world_summary(actions: Actions) -> None:
    def show(_: Document) -> None:
        if (page := actions.workspace.page) and page.scenery:
            sentences = page.scenery.summary()  # of this moment, so that it can be read in peace
            SummaryDialog(
                actions.window, "summary.world.title", lambda: "\n".join(map(render, sentences))
            ).show()

    actions.add_for_world("describe_world", show, "text-long", ["Ctrl+D"])
