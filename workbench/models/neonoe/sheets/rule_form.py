"""The form in which the selected rule's conditions and action are picked."""

from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from engine.authoring import sentences
from engine.core.texts.message import message
from engine.neonoe.minds.data.definitions import MAX_CONDITIONS, Rule, Sheet
from engine.port.behaviours import BEHAVIOURS
from workbench.models.neonoe.sheets import changes
from workbench.models.neonoe.sheets.changes import Change
from workbench.models.neonoe.sheets.condition_row import ConditionRow
from workbench.models.neonoe.sheets.extra_rows import Extras
from workbench.models.neonoe.sheets.offers import (
    MORE,
    USUAL_ORDER,
    Names,
    Offers,
    among,
    field_options,
    spelt_once,
)
from workbench.shell.ui.control_names import named
from workbench.shell.ui.language import bind
from workbench.shell.ui.widgets import STRETCH, Choice, Label, button, column, hint, row

_MOST_LETTERS = 80  # that a rule may say


class RuleForm(QWidget):
    asked = Signal(object, object)  # a Change, and the gesture that it is part of
    gesture_ended = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.rule = 0
        self._offers = Offers(Sheet(kind="rules"), {})
        self.conditions = [ConditionRow(self, rank) for rank in range(MAX_CONDITIONS)]
        self.add = button("rule.add_condition", lambda: self.ask(self._with_one_more))
        self.action, self.target = Choice(), named(Choice(), "rule.target")
        self.words = QLineEdit(maxLength=_MOST_LETTERS)
        bind(self, self.words.setPlaceholderText, "rule.words")
        self.extras = Extras(self)
        self._meaning = hint()
        then = Label(message("rule.then")).bold()
        action_row = row(then, self.action, self.target, self.words, self.extras.add)
        for index, share in enumerate((3, 3, 2), 1):
            action_row.setStretch(index, share)
        heading = row(Label(message("rule.heading")).bold(), STRETCH, self.add)
        layout = column(heading, *self.conditions, action_row, self.extras, self._meaning, STRETCH)
        self.setLayout(layout)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(3)
        for each in self.conditions:
            each.wants_more.connect(self._show_all)
        self.action.activated.connect(self._pick_action)
        self.target.activated.connect(self._pick_target)
        self.words.textEdited.connect(self._say)
        self.words.editingFinished.connect(self.gesture_ended)

    def ask(self, change: Change, typed_in: QWidget | None = None) -> None:
        """Asks for a change of the sheet. What is typed in one field makes one step to undo."""
        self.asked.emit(change, (typed_in, self.rule) if typed_in else None)

    def present(self, sheet: Sheet, number: int, names: Names) -> None:
        self.rule = number
        self._offers = offers = self._offers._replace(sheet=sheet, names=names)
        rule = sheet.rules[number]
        for rank, each in enumerate(self.conditions):
            if rank < len(rule.when):
                each.present(offers)
            each.setVisible(rank < len(rule.when))
        self.add.setEnabled(len(rule.when) < MAX_CONDITIONS)
        self.action.offer(offers.actions())
        self.action.setMaxVisibleItems(self.action.count())
        self.action.choose(rule.do)
        self._offer_targets(rule)
        self.extras.present(offers)
        self._meaning.say(message(f"rule.do.{rule.do}.help"))
        if self.words.text().split() != rule.say.split():
            self.words.setText(rule.say)

    def _show_all(self, choice: Choice) -> None:
        """Opens that list again, with what it held back."""
        self._offers = offers = self._offers._replace(shows_all=True)
        self.present(offers.sheet, self.rule, offers.names)
        QTimer.singleShot(0, choice, choice.showPopup)

    def _offer_targets(self, rule: Rule) -> None:
        behaviour, own = BEHAVIOURS[rule.do], [rule.target] if rule.target else []
        self.target.setVisible(behaviour.takes_target or behaviour.of_field)
        if behaviour.of_field:
            names = self._offers.fields
            self.target.offer(field_options(names))
        else:
            names = spelt_once(self._offers.names.get("species", ()), own)
            anyone = message(f"rule.do.{rule.do}.anyone") if behaviour.takes_target else ""
            self.target.offer([(None, anyone), *((n, sentences.plural_of(n)) for n in names)])
        self.target.choose(rule.target and among(names, rule.target))

    def _pick_action(self) -> None:
        if (action := self.action.value) == MORE:
            self._show_all(self.action)
        else:
            field = next(iter([*self._offers.scents, *self._offers.fields]), None)
            self.ask(partial(changes.with_action, number=self.rule, action=action, field=field))

    def _pick_target(self) -> None:
        self.ask(partial(changes.with_target, number=self.rule, target=self.target.value))

    def _with_one_more(self, sheet: Sheet) -> Sheet:
        when = sheet.rules[self.rule].when
        used = {condition[0] for condition in when}
        sense = next(s for s in ("fullness", *USUAL_ORDER) if s not in used)
        return changes.with_rule(sheet, self.rule, when=[*when, changes.first_condition(sense)])

    def _say(self, words: str) -> None:
        words = " ".join(words.split())
        self.ask(partial(changes.with_rule, number=self.rule, say=words), self.words)
