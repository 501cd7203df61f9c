"""Making a lab with the mouse and the keyboard."""

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from tests.workbench.desk import PATIENCE
from tests.workbench.labs.pupil import write
from workbench.panels.lab_editor.claim_dialog import ClaimDialog
from workbench.panels.lab_editor.handout_dialog import HandoutDialog

MEADOW = """
    model = "neonoe"
    name = "Meadow"
    map = { width = 24, height = 24 }
    species = { rabbit = { eats = ["plants"] }, fox = { eats = ["rabbit"] } }
    [[managers]]
    name = "Nature"
    creatures = [
        { ia = "RulesIA", species = "rabbit", count = 30 },
        { ia = "RulesIA", species = "fox", count = 4 },
    ]
"""


class Author:
    def __init__(self, desk):
        self.desk = desk

    @property
    def panel(self):
        return self.desk.window.lab_editor

    @property
    def editor(self):
        self.desk.until(lambda: self.panel.editor and self.panel.editor.isVisible())
        return self.panel.editor

    @property
    def form(self):
        self.desk.flush()
        return self.editor.form

    @property
    def draft(self):
        return self.panel.tools.history.draft

    @property
    def step(self):
        return self.panel.tools.history.step

    def begin(self, world=MEADOW):
        self.desk.open(self.desk.lab.write("meadow.toml", world))
        self.desk.menu("lab_make")
        assert self.editor
        self.desk.settle()
        return self

    def add_step(self, title):
        self.desk.click(self.editor.list.add)
        self.desk.type(self.form.title, title)

    def write(self, **texts):
        for key, text in texts.items():
            write(self.desk, self.form.texts[key], text)

    def ask(self, part, text, kind, *choices):
        self.write(**{part: text})
        question = self.form.questions[part]
        self.desk.pick(question.kind, kind)
        for choice in choices:
            write(self.desk, question.choices, choice)
            QTest.keyClick(question.choices, "\r")
        return question

    def record(self, doing):
        recorder = self.panel.tools.recorder
        self.desk.click(self.form.record)
        self.desk.settle()
        doing()
        self.desk.settle()
        self.desk.window.docks.reveal("lab_editor")
        self.desk.click(self.form.record)
        self.desk.until(lambda: not recorder.is_on)
        return self.form.deeds.lines

    def try_step(self):
        self.desk.click(self.form.play)
        self.desk.until(lambda: not self.panel.tools.performer.busy, PATIENCE)
        self.desk.settle()
        assert [box.text() for box in self.desk.shown(QMessageBox)] == []

    def claim(self, measure, relation, value):
        self.desk.click(self.form.add_claim)
        dialog = self.desk.dialog(ClaimDialog)
        dialog.measure.choose(measure)
        self.desk.pick(dialog.relation, relation)
        self.desk.type(dialog.value, value)
        outcome = dialog.outcome.text()
        assert self.desk.confirm(dialog) is None
        return outcome

    def hand_out(self, path, choose=lambda dialog: None):
        self.desk.menu("lab_hand_out")
        choose(dialog := self.desk.dialog(HandoutDialog))
        self.desk.click(dialog.buttons.button(dialog.buttons.StandardButton.Ok))
        self.desk.choose_file(path)
        assert path.name in self.desk.answer()
        return path
