"""Asking for the name of a flag, or of a count."""

import re
from collections.abc import Callable, Collection
from itertools import count
from typing import NamedTuple

from PySide6.QtWidgets import QLineEdit, QWidget

from engine.authoring.sentences import spoken
from engine.core.texts.message import message
from engine.neonoe.minds.data.definitions import VARIABLE_NAME
from engine.port.messages import COUNTED_NAME
from workbench.shell.ui.control_names import named
from workbench.shell.ui.language import tr
from workbench.shell.ui.prompts import Dialog
from workbench.shell.ui.widgets import column, hint, warning


class Kind(NamedTuple):
    texts: str  # the start of its keys
    shape: str
    space: str  # what stands between its words in a file


FLAG_NAME = Kind("rule.flag", VARIABLE_NAME, "_")
COUNT_NAME = Kind("rule.count", COUNTED_NAME, " ")


class NamingDialog(Dialog):
    """It starts with a name that will do, so that the mouse is enough."""

    def __init__(
        self,
        parent: QWidget,
        kind: Kind,
        taken: Collection[str],
        use: Callable[[str], object],
        old: str = "",
    ) -> None:
        super().__init__(parent.window(), f"{kind.texts}.title")
        self._kind, self._use = kind, use
        self._taken = {name.casefold() for name in taken if name != old}
        usual = (tr(f"{kind.texts}.usual", number=number) for number in count(1))
        free = next(name for name in usual if self._stored(name).casefold() not in self._taken)
        self.name = named(QLineEdit(spoken(old) or free, maxLength=40), f"{kind.texts}.title")
        self.problem = warning()
        advice = hint(message(f"{kind.texts}.help"))
        self.setLayout(column(advice, self.name, self.problem, self.buttons))
        self.name.selectAll()
        self.name.setFocus()
        parent.destroyed.connect(self.reject)

    def _stored(self, typed: str) -> str:
        return self._kind.space.join(typed.split())

    def confirm(self) -> None:
        name = self._stored(self.name.text())
        if not re.fullmatch(self._kind.shape, name):
            self.problem.say(message("rule.name.unfit"))
        elif name.casefold() in self._taken:
            self.problem.say(message("rule.name.taken"))
        else:
            self._use(name)
            self.accept()
