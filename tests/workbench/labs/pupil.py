"""Going through a lab with the mouse and the keyboard."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from tests.workbench.desk import PATIENCE


def write(desk, editor, text):
    assert editor.isVisible() and not editor.isReadOnly()
    for letter in text:
        QTest.sendKeyEvent(
            QTest.KeyAction.Click, editor, Qt.Key.Key_unknown, letter, Qt.KeyboardModifier(0)
        )


def predict(desk, text="?"):
    page = desk.window.lab.page
    write(desk, page.prediction, text)
    desk.click(page.commit)
    desk.flush()


def perform(desk):
    panel = desk.window.lab
    desk.click(panel.page.perform)
    desk.until(lambda: not panel.performer.busy, PATIENCE)
    desk.settle()
    assert [box.text() for box in desk.shown(QMessageBox)] == []


def turn(desk):
    desk.click(desk.window.lab.next)
    desk.flush()
