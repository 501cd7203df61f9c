"""The About box. It asks a real IA process which protections it got."""

from importlib.metadata import version

from PySide6.QtWidgets import QWidget

from engine.core.texts.message import message
from engine.sandbox.viewer import active_layers
from workbench.shell.ui.background import Background
from workbench.shell.ui.prompts import Dialog, Standard
from workbench.shell.ui.table import Row, Table
from workbench.shell.ui.widgets import Label, column, hint

LAYERS = ("policy", "process", "memory", "kernel")


class AboutDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "action.about")
        self.buttons.setStandardButtons(Standard.Close)
        self.layers = Table({"about.protection": 0, "about.here": 12}, "chooser.loading", lines=2)
        title = Label(message("about.title", version=version("neonoe-workbench"))).bold()
        parts = (
            title,
            Label(message("about.text"), wrap=True),
            self.layers,
            hint(message("about.tested")),
        )
        self.setLayout(column(*parts, self.buttons, grow=self.layers))
        self.resize(600, 400)
        Background(self).run(active_layers, self._list, lambda _: self._list([]))

    def _list(self, active: list[str]) -> None:
        self.layers.show_rows(
            [
                Row(
                    (
                        message(f"about.{name}"),
                        message("about.active" if name in active else "about.missing"),
                    ),
                    None,
                    name not in active,
                )
                for name in LAYERS
            ]
        )
