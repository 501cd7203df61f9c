"""A tick box for each of some names."""

from collections.abc import Iterable, Mapping

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from workbench.shell.ui.language import Text, follow, render
from workbench.shell.ui.widgets import as_caption


class TickBoxes(QWidget):
    changed = Signal()  # by the user

    def __init__(self, labels: Mapping[str, Text]) -> None:
        super().__init__()
        self._labels = labels
        self.boxes = {name: QCheckBox() for name in labels}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(2)
        for rank, box in enumerate(self.boxes.values()):
            grid.addWidget(box, *divmod(rank, 2))
            box.clicked.connect(self.changed)
        follow(self, self._relabel)

    def ticked(self) -> list[str]:
        return [name for name, box in self.boxes.items() if box.isChecked()]

    def tick(self, names: Iterable[str]) -> None:
        folded = {name.strip().casefold() for name in names}
        for name, box in self.boxes.items():
            box.setChecked(name.casefold() in folded)

    def _relabel(self) -> None:
        for name, box in self.boxes.items():
            box.setText(as_caption(render(self._labels[name])))
