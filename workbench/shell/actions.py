"""Every command of the window, by name. Its text is ``action.<name>``."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QWidget

from workbench.shell.lab_kinds import is_hidden
from workbench.shell.session.document import Document
from workbench.shell.ui.language import follow, tr
from workbench.shell.ui.preferences import recall, remember
from workbench.shell.ui.theme import bind_icon
from workbench.shell.ui.widgets import as_tooltip
from workbench.shell.workspace import Workspace

Keys = Sequence[str]
DELETE_KEYS = ("Del", "Backspace")  # a Mac's keyboard has only the second
# Without a role, macOS guesses one from the text, and moves "Réglages…" to its Preferences.
_ROLES = {"about": QAction.MenuRole.AboutRole, "quit": QAction.MenuRole.QuitRole}


class Actions:
    """Creates the window's actions, finds them by name, and enables those that can run."""

    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        self.window, self.workspace = window, workspace
        self._by_name: dict[str, QAction] = {}
        self._conditions: dict[QAction, Callable[[Document], object]] = {}
        self._kinds: dict[QAction, tuple[str, str]] = {}  # the one needed, and the one barred
        self._kind: tuple[str, str] | None = None
        self._withheld: list[QAction] = []  # from a pupil, by the lab in front
        workspace.updated.connect(self.enable)

    def __getitem__(self, name: str) -> QAction:
        return self._by_name[name]

    @property
    def by_name(self) -> Mapping[str, QAction]:
        return self._by_name

    @contextmanager
    def only_for(self, kind: str, unless: str = "") -> Iterator[None]:
        """Ties the actions added meanwhile to a kind of document, less those of kind ``unless``.

        Before any other kind they hide, which frees their keys.
        """
        outer = self._kind
        self._kind = kind, unless
        yield
        self._kind = outer

    def _suits(self, action: QAction, kinds: frozenset[str]) -> bool:
        needed, barred = self._kinds[action]
        return needed in kinds and barred not in kinds

    def adapt_to(self, kinds: frozenset[str]) -> None:
        """Shows the actions for a document of these kinds, and hides the others."""
        for action in self._withheld:
            action.setVisible(True)
        for action in self._kinds:
            action.setVisible(self._suits(action, kinds))
        named = self._by_name.items()
        self._withheld = [a for name, a in named if a.isVisible() and is_hidden(name, kinds)]
        for action in self._withheld:
            action.setVisible(False)

    def add(self, name: str, run: Callable[[], object], icon: str = "", keys: Keys = ()) -> QAction:
        action = self._by_name[name] = QAction(self.window)
        action.setObjectName(name)
        action.setMenuRole(_ROLES.get(name, QAction.MenuRole.NoRole))
        if self._kind:
            self._kinds[action] = self._kind
        action.setShortcuts([QKeySequence(key) for key in keys])
        action.triggered.connect(lambda: run())
        self.window.addAction(action)
        follow(action, lambda: describe(action, tr(f"action.{name}")))
        if icon:
            bind_icon(action, icon)
        return action

    def add_for_world(
        self,
        name: str,
        run: Callable[[Document], object],
        icon: str = "",
        keys: Keys = (),
        when: Callable[[Document], object] = lambda _: True,
    ) -> QAction:
        """Adds an action on the document in front, which is enabled while ``when`` holds for it."""

        def run_on_front() -> None:
            if document := self.workspace.document:
                run(document)

        action = self.add(name, run_on_front, icon, keys)
        self._conditions[action] = when
        action.setEnabled(False)
        return action

    def add_option(
        self, name: str, icon: str = "", keys: Keys = (), remembered: bool = True, on: bool = False
    ) -> QAction:
        """Adds a check mark. One that is ``remembered`` keeps its state between starts."""
        action = self.add(name, lambda: None, icon, keys)
        action.setCheckable(True)
        if remembered:
            action.setChecked(recall(name, on))
            action.toggled.connect(lambda checked: remember(name, checked))
        return action

    def enable(self) -> None:
        document = self.workspace.document
        kinds = document.kinds if document else frozenset()
        for action, when in self._conditions.items():
            suits = action not in self._kinds or self._suits(action, kinds)
            action.setEnabled(bool(document and suits and when(document)))


def describe(action: QAction, text: str) -> None:
    """Sets an action's text, and a tooltip that adds its shortcut."""
    keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    action.setText(text)
    action.setToolTip(as_tooltip(text.rstrip("…") + (f" ({keys})" if keys else "")))
