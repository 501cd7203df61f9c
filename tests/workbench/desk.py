"""The real window, used as a person would: with mouse and key events."""

import shutil

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QApplication,
    QDialogButtonBox,
    QFileDialog,
    QLineEdit,
    QMenu,
    QMessageBox,
)

from engine.core.folders import user_folder
from workbench.panels.experiments.sweep import SweepDialog
from workbench.shell.session.worker import wait_for_workers
from workbench.shell.ui.language import tr
from workbench.window.application import open_window

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PATIENCE = 180_000  # milliseconds: the first test waits for the kernels to compile


class Desk:
    def __init__(self, qtbot, lab):
        self.qtbot, self.lab = qtbot, lab
        self.launch()

    def launch(self):
        self.window = open_window(self.lab.library)
        self.window.showNormal()
        self.window.resize(1366, 740)
        self.focus(self.window)

    def quit(self):
        self.window.shut_down()
        self.window.hide()
        self.window.deleteLater()
        wait_for_workers()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def restart(self):
        self.quit()
        self.launch()

    def crash(self):
        """Starts again, with what a kill would have left after an autosave."""
        self.window.autosave.save_all()
        self.settle()
        (folder,) = (user_folder() / "autosave").iterdir()
        shutil.copytree(folder, folder.with_name("crashed"), ignore=shutil.ignore_patterns("lock"))
        self.restart()
        self.window.autosave.offer_recovery(self.window)

    @property
    def page(self):
        return self.window.workspace.page

    @property
    def document(self):
        return self.window.workspace.document

    @property
    def frame(self):
        self.settle()
        return self.document.frame

    @property
    def rows(self):
        """The map, as a scenario draws it."""
        symbols = [terrain.symbol for terrain in self.frame.settings.terrains.values()]
        return ["".join(symbols[code] for code in row) for row in self.frame.land.terrain]

    def until(self, condition, patience=30_000):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=patience)
        return condition()

    def settle(self):
        pages = self.window.workspace
        self.until(lambda: not any(p.document.jobs.pending for p in pages.pages), PATIENCE)
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def flush(self):
        """Lets Qt handle what is already waiting, and what that brings."""
        for _ in range(3):
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def open(self, path):
        self.window.files.open(path)
        self.settle()
        return self.document

    def start(self, *groups, **keys):
        return self.open(self.lab.scenario(*groups, **keys))

    def ask_worker(self, job):
        answers = []
        self.document.call(job, answers.append)
        return self.until(lambda: answers)[0]

    def digest(self):
        return self.ask_worker(lambda session: session.run.simulation.digest())

    def step(self, ticks=1):
        for _ in range(ticks):
            self.keys("F6")
            self.settle()

    def focus(self, widget):
        widget.window().activateWindow()
        self.until(widget.window().isActiveWindow)

    def keys(self, *sequences, on=None):
        self.focus(on or self.window)
        for sequence in sequences:
            if not on and self.page and (sequence == "Space" or len(sequence) == 1):
                self.page.view.setFocus()  # these are the map's keys
            QTest.keySequence(on or self.window, QKeySequence(sequence))

    def click(self, widget, at=None):
        assert widget.isVisible() and widget.isEnabled()
        QTest.mouseClick(widget, LEFT, pos=at or widget.rect().center())

    def wheel(self, widget, at, notches):
        turn, nothing = QPoint(0, 120 * notches), (Qt.MouseButton(0), Qt.KeyboardModifier(0))
        event = QWheelEvent(
            at, widget.mapToGlobal(at), QPoint(), turn, *nothing, Qt.ScrollPhase(0), False
        )
        QApplication.sendEvent(widget, event)

    def type(self, widget, text):
        line = widget if isinstance(widget, QLineEdit) else widget.findChild(QLineEdit)
        assert line.isVisible() and line.isEnabled()
        QTest.keyClick(line, Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
        for letter in str(text):
            QTest.sendKeyEvent(
                QTest.KeyAction.Click, line, Qt.Key.Key_unknown, letter, Qt.KeyboardModifier(0)
            )

    def pick(self, choice, value):
        """Arrow keys on a combo box, until it shows the value."""
        assert choice.isVisible() and choice.isEnabled()
        QTest.keyClick(choice, Qt.Key.Key_Home)
        for _ in range(choice.count()):
            if choice.value == value:
                return
            QTest.keyClick(choice, Qt.Key.Key_Down)
        raise AssertionError(f"{value!r} is not offered")

    def click_row(self, view, row):
        index = view.model().index(row, 0)
        view.scrollTo(index)
        self.click(view.viewport(), view.visualRect(index).center())

    def click_tab(self, tabs, key):
        index = [tabs.tabText(i) for i in range(tabs.count())].index(tr(key))
        self.click(tabs.tabBar(), tabs.tabBar().tabRect(index).center())

    def menu(self, name):
        """Clicks down to the action of that name."""
        self.settle()
        action = self.window.commands[name]
        assert action.isEnabled()
        self.walk_menus(*_path_to(action, self.window.menuBar()))

    def walk_menus(self, *titles):
        self.flush()  # a dialog that has just closed may still move the focus
        self.focus(self.window)
        holder = self.window.menuBar()
        for title in titles:
            action = next(a for a in holder.actions() if a.text() == title)
            self.click(holder, holder.actionGeometry(action).center())
            if submenu := _submenu(action):
                if not submenu.isVisible():  # it would open after a delay
                    holder.setActiveAction(action)
                self.until(submenu.isVisible)
            holder = submenu

    def switch_language(self, name):
        self.walk_menus(tr("menu.language"), name)

    def shown(self, kind):
        return [widget for widget in self.window.findChildren(kind) if widget.isVisible()]

    def dialog(self, kind):
        return self.until(lambda: self.shown(kind))[-1]

    def confirm(self, dialog):
        """Presses OK. Returns the dialog's complaint, or None once it has closed."""
        closed = []
        dialog.finished.connect(closed.append)
        ok = dialog.buttons.button(QDialogButtonBox.StandardButton.Ok)
        self.click(ok)
        self.until(lambda: closed or ok.isEnabled())
        self.settle()
        return None if closed else dialog.problem.text()

    def press_button(self, key=None):
        """A message box's. Returns what it said."""
        box = self.dialog(QMessageBox)
        text = box.text()
        self.click(next(b for b in box.buttons() if key is None or b.text() == tr(key)))
        return text

    def answer(self, key=None):
        text = self.press_button(key)
        self.settle()
        return text

    def choose_file(self, path):
        self.enter_path(self.dialog(QFileDialog), path)
        self.settle()

    def enter_path(self, chooser, path):
        line = chooser.findChild(QLineEdit, "fileNameEdit")
        self.focus(chooser)  # or the file that is selected in the list would count
        line.setFocus()
        line.setText(str(path))
        QTest.keyClick(line, Qt.Key.Key_Return)

    def spot(self, cell):
        centre = QPointF(cell[0] + 0.5, cell[1] + 0.5)
        return self.page.view.viewportTransform().map(centre).toPoint()

    def press(self, *cells, button=LEFT):
        """Presses on the first cell and moves through the others."""
        QTest.mousePress(self.page.view.viewport(), button, pos=self.spot(cells[0]))
        for cell in cells[1:]:
            QTest.mouseMove(self.page.view.viewport(), self.spot(cell))

    def release(self, cell, button=LEFT):
        QTest.mouseRelease(self.page.view.viewport(), button, pos=self.spot(cell))
        self.settle()

    def drag(self, *cells, button=LEFT):
        self.press(*cells, button=button)
        self.release(cells[-1], button)


def cells_of(table):
    model = table.model()
    return [
        [model.index(row, column).data() for column in range(model.columnCount())]
        for row in range(model.rowCount())
    ]


def _submenu(action):
    # QAction.menu() would hand the menu over to Python's collector.
    owner = action.parent()
    return owner if isinstance(owner, QMenu) and owner.menuAction() is action else None


def _path_to(wanted, holder):
    for action in holder.actions():
        if action is wanted:
            return [action.text()]
        if (menu := _submenu(action)) and (rest := _path_to(wanted, menu)):
            return [action.text(), *rest]
    return []


def sweep(desk, file, *axes, seeds=2, ticks=5):
    desk.menu("sweep")
    dialog = desk.dialog(SweepDialog)
    for editor, (label, values) in zip(dialog.axes, axes, strict=False):
        assert editor.setting.findText(label) > 0
        desk.type(editor.setting, label)
        desk.type(editor.values, values)
    desk.type(dialog.seeds, seeds)
    desk.type(dialog.ticks, ticks)
    dialog.in_file.setChecked(bool(file))
    desk.click(dialog.start)
    if file:
        desk.choose_file(file)
    return dialog


def rewind(desk, tick):
    desk.type(desk.page.timeline.tick, tick)
    QTest.keyClick(desk.page.timeline.tick, Qt.Key.Key_Return)
    desk.until(lambda: desk.frame.tick == tick)
