"""Going through a lab with the mouse and the keyboard."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from tests.workbench.desk import PATIENCE
from tests.workbench.games.player import play_round
from workbench.models.neonoe.games.predator import PredatorWindow
from workbench.panels.labs.replies import ChoiceBox, NumberReply
from workbench.panels.labs.sketch import SketchPad


def write(desk, editor, text):
    assert editor.isVisible() and not editor.isReadOnly()
    for letter in text:
        QTest.sendKeyEvent(
            QTest.KeyAction.Click, editor, Qt.Key.Key_unknown, letter, Qt.KeyboardModifier(0)
        )


def reply(desk, box, text):
    """Writes the text, or else takes the second choice, writes 4321 or draws a rising line."""
    if isinstance(box, ChoiceBox):
        button = box.buttons.button(2)
        desk.click(button, QPoint(6, button.height() // 2))
    elif isinstance(box, NumberReply):
        write(desk, box.line, "4321")
    elif isinstance(box, SketchPad):
        canvas = box.chart.canvas.viewport()
        for share in (0.3, 0.8):
            desk.click(canvas, QPoint(int(share * canvas.width()), int((0.9 - share) * 200)))
    else:
        write(desk, box, text)


def predict(desk, text="?"):
    page = desk.window.lab.page
    reply(desk, page.prediction, text)
    desk.click(page.commit)
    desk.flush()


def perform(desk):
    panel = desk.window.lab
    desk.click(panel.page.perform)
    desk.until(lambda: not panel.performer.busy or desk.shown(PredatorWindow), PATIENCE)
    for game in desk.shown(PredatorWindow):  # as a rehearsal would hunt
        while game.start.isEnabled():
            play_round(desk, game, "stand_in")
        desk.click(game.leave)
    desk.until(lambda: not panel.performer.busy, PATIENCE)
    desk.settle()
    assert [box.text() for box in desk.shown(QMessageBox)] == []


def turn(desk):
    desk.click(desk.window.lab.next)
    desk.flush()
