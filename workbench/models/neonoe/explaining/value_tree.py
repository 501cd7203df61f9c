"""An IA's values, as a tree that is filled as it is opened."""

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from engine.port.traces import RAISED, RETURNED, SHARED
from engine.sandbox.explanation import Tree
from workbench.shell.ui.language import follow, tr
from workbench.shell.ui.widgets import as_tooltip

CHANGED = QColor(240, 190, 0, 90)
_TITLES = {RETURNED: "explain.returned", RAISED: "explain.raised", SHARED: "explain.shared"}
_MOST_REOPENED = 3000  # rows
NamePath = tuple[str, ...]


class _Branch(QTreeWidgetItem):
    def __init__(self, path: NamePath, tree: Tree, before: Tree | None) -> None:
        name = path[-1]
        super().__init__([tr(_TITLES[name]) if len(path) == 1 and name in _TITLES else name])
        self.path, self.tree, self.before = path, tree, before
        self.setText(1, tree.text)
        self.setToolTip(0, as_tooltip(name))
        self.setToolTip(1, as_tooltip(tree.text))
        if tree.parts or tree.left_out:
            self.setChildIndicatorPolicy(self.ChildIndicatorPolicy.ShowIndicator)


class ValueTree(QTreeWidget):
    """Shows nested values.

    What is open stays open from one tree to the next, and what differs is tinted.
    """

    def __init__(self, *opened: NamePath) -> None:
        super().__init__()
        self.setColumnCount(2)
        self.setColumnWidth(0, 160)
        self.setIndentation(14)
        self.setUniformRowHeights(True)
        self._opened = set(opened)
        self._shown: tuple[Tree | None, Tree | None] = None, None
        self._room = 0
        self.itemExpanded.connect(self._open)
        self.itemCollapsed.connect(lambda branch: self._opened.discard(branch.path))
        follow(self, self._relabel)

    def present(self, tree: Tree | None, before: Tree | None = None) -> None:
        self._shown = (tree, before)
        self._room = _MOST_REOPENED
        position = self.verticalScrollBar().value()
        self.clear()
        if tree:
            self._fill(self.invisibleRootItem(), (), tree, before)
        self.doItemsLayout()
        self.verticalScrollBar().setValue(position)

    def _relabel(self) -> None:
        self.setHeaderLabels([tr("explain.name"), tr("column.value")])
        self.present(*self._shown)

    def _open(self, branch: _Branch) -> None:
        self._opened.add(branch.path)
        if not branch.childCount():
            self._fill(branch, branch.path, branch.tree, branch.before)

    def _fill(
        self, parent: QTreeWidgetItem, path: NamePath, tree: Tree, before: Tree | None
    ) -> None:
        earlier = dict(before.parts) if before else {}
        known = {(name, part.fingerprint) for name, part in before.parts} if before else None
        self._room -= len(tree.parts)
        for name, part in tree.parts:
            if not path and name == SHARED and not part.parts:
                continue
            branch = _Branch((*path, name), part, earlier.get(name))
            parent.addChild(branch)
            if known is not None and (name, part.fingerprint) not in known:
                for column in range(2):
                    branch.setBackground(column, CHANGED)
            if branch.path in self._opened and self._room > 0:
                self._open(branch)
                branch.setExpanded(True)
        if tree.left_out:
            parent.addChild(QTreeWidgetItem(["", tr("explain.more", count=tree.left_out)]))
