"""The form in which the selected rule's conditions and action are picked."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QSignalBlocker, QSize, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLineEdit, QToolButton, QWidget

from engine.authoring import sentences
from engine.core.texts.message import message
from engine.neonoe.minds.data.definitions import (
    LARGEST,
    MAX_CONDITIONS,
    Condition,
    Rule,
    Sheet,
)
from engine.port.behaviours import BEHAVIOURS
from engine.port.senses import SENSES, Comparison
from workbench.models.neonoe.sheets import changes
from workbench.models.neonoe.sheets.changes import Change, ConditionPlace
from workbench.shell.forms.fields import NumberBox
from workbench.shell.ui.control_names import named
from workbench.shell.ui.language import bind
from workbench.shell.ui.numbers import Bounds
from workbench.shell.ui.theme import bind_icon
from workbench.shell.ui.widgets import STRETCH, Choice, Label, button, column, hint, holding, row

_MOST_LETTERS = 80  # that a rule may say
_AROUND_NAME = 40  # pixels: a list's arrow, frame and spacing
# What a first rule usually asks and does comes first in the lists.
_DISTANCES = [name for name, sense in SENSES.items() if sense.unit == "cells"]
_SENSES = tuple(dict.fromkeys(["threat_distance", *_DISTANCES, *SENSES]))
_ACTIONS = {name: f"rule.do.{name}" for name in ("flee", "hide", *BEHAVIOURS)}
_ACTIONS["hide"] = "rule.do.hide.choice"

# By sense, such as ``terrain``: the names that a condition may compare it with.
Names = Mapping[str, Sequence[str]]


def _first_condition(sense: str) -> Condition:
    return sense, SENSES[sense].comparison, SENSES[sense].value


def icon_button(icon: str, key: str, pressed: Callable[[], object]) -> QToolButton:
    created = QToolButton(autoRaise=True)
    bind_icon(created, icon)
    bind(created, created.setToolTip, key)
    bind(created, created.setAccessibleName, key)
    created.clicked.connect(lambda: pressed())
    return created


def _show_number(box: NumberBox, number: float) -> None:
    if box.value() != number or (box.line.problem and not box.hasFocus()):  # spare the typing
        with QSignalBlocker(box):
            box.set_value(number)


class ConditionRow(QWidget):
    def __init__(self, form: "RuleForm", rank: int) -> None:
        super().__init__()
        self._form, self._rank = form, rank
        self.sense = Choice((name, message(f"rule.sense.{name}")) for name in _SENSES)
        self.sense.setMaxVisibleItems(self.sense.count())
        self.comparison, self.named = Choice(), Choice()
        self.number = self._box(changes.with_number, 104)
        named(self.sense, "control.sense")
        named(self.comparison, "control.comparison")
        for value in (self.named, self.number):
            named(value, "control.value")
        self.low = self._box(partial(changes.with_bound, is_low=True), 70)
        self.high = self._box(partial(changes.with_bound, is_low=False), 70)
        self.evolves = icon_button("approximately-equal", "rule.evolve", self._toggle_evolution)
        self.evolves.setCheckable(True)
        self.remove = icon_button("close", "rule.remove_condition", self._become)
        between, also = Label(message("rule.between")), Label(message("rule.between_and"))
        self._bounds = holding(row(STRETCH, between, self.low, also, self.high))
        self._test = holding(test := row(self.comparison, self.named, self.number, self.evolves))
        self._line = row(self.sense, self.remove, grow=self.sense)
        for each in (test, self._line):
            each.setSpacing(2)
        self._lines = layout = column(self._line, self._test, self._bounds)
        self.setLayout(layout)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(2)
        self.sense.activated.connect(self._pick_sense)
        self.comparison.activated.connect(self._pick_test)
        self.named.activated.connect(self._pick_test)

    def present(self, sheet: Sheet, names: Names) -> None:
        sense, comparison, value = self._condition = self._place.of(sheet)
        flag = sentences.flag_of(self._condition)
        is_named = sentences.is_named(self._condition)
        name = sentences.variable_in(self._condition)
        variable = sheet.variables[name] if name else None
        self.sense.choose(sense)
        if flag is not None:
            self.named.offer([(1, message("rule.yes")), (0, message("rule.no"))])
            self.named.choose(int(flag))
        elif is_named:
            spelt = {each.casefold(): each for each in names.get(sense, ())}
            chosen = spelt.setdefault(value.casefold(), value)
            self.named.offer((each, sentences.name_of(sense, each)) for each in spelt.values())
            self.named.choose(chosen)
            self.comparison.offer([("=", message("rule.is")), ("!=", message("rule.is_not"))])
        else:
            tests = sentences.COMPARISON_NAMES.items()
            self.comparison.offer((sign, message(f"rule.test.{word}")) for sign, word in tests)
            self.number.set_unit(sentences.unit_of(sense))
            _show_number(self.number, variable.value if variable else value)
        if variable:
            _show_number(self.low, variable.min)
            _show_number(self.high, variable.max)
        is_number = flag is None and not is_named
        self.comparison.choose(comparison)
        self.comparison.setVisible(flag is None)
        self.named.setVisible(not is_number)
        self.number.setVisible(is_number)
        self.evolves.setVisible(is_number and not SENSES[sense].names)
        self.evolves.setChecked(bool(variable and variable.evolves))
        self._bounds.setVisible(self.evolves.isChecked())
        self._wrap()

    def minimumSizeHint(self) -> QSize:
        """Returns the width that two lines need, so that a rule never widens its dock."""
        widths = (part.minimumSizeHint().width() for part in (self._test, self._bounds))
        return QSize(max(widths), super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._wrap()

    def _wrap(self) -> None:
        """The test goes under the sense, rather than cut its name."""
        name = self.fontMetrics().horizontalAdvance(self.sense.currentText()) + _AROUND_NAME
        fits = name + self._test.sizeHint().width() + self.remove.sizeHint().width() <= self.width()
        wanted, other = (self._line, self._lines) if fits else (self._lines, self._line)
        if wanted.indexOf(self._test) < 0:
            other.removeWidget(self._test)
            wanted.insertWidget(1, self._test)

    @property
    def _place(self) -> ConditionPlace:
        return ConditionPlace(self._form.rule, self._rank)

    def _box(
        self, change: Callable[[Sheet, ConditionPlace, float], Sheet], width: int
    ) -> NumberBox:
        box = NumberBox(Bounds(-LARGEST, LARGEST, whole=False))
        box.setFixedWidth(width)
        box.changed.connect(
            lambda number: self._form.ask(lambda s: change(s, self._place, number), box)
        )
        box.editingFinished.connect(self._form.gesture_ended)
        return box

    def _become(self, *condition: Condition) -> None:
        self._form.ask(lambda sheet: changes.with_condition(sheet, self._place, *condition))

    def _pick_sense(self) -> None:
        if (sense := self.sense.value) != self._condition[0]:
            self._become(_first_condition(sense))

    def _pick_test(self) -> None:
        sense, _, value = self._condition
        comparison: Comparison = "=" if self.comparison.isHidden() else self.comparison.value
        value = value if self.named.isHidden() else self.named.value
        self._become((sense, comparison, value))

    def _toggle_evolution(self) -> None:
        evolves = self.evolves.isChecked()
        self._form.ask(lambda sheet: changes.with_evolution(sheet, self._place, evolves))


class RuleForm(QWidget):
    asked = Signal(object, object)  # a Change, and the gesture that it is part of
    gesture_ended = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.rule = 0
        self.conditions = [ConditionRow(self, rank) for rank in range(MAX_CONDITIONS)]
        self.add = button("rule.add_condition", lambda: self.ask(self._with_one_more))
        self.action = Choice((name, message(key)) for name, key in _ACTIONS.items())
        self.target = Choice()
        bind(self, self.target.setAccessibleName, "rule.target")
        self.words = QLineEdit(maxLength=_MOST_LETTERS)
        bind(self, self.words.setPlaceholderText, "rule.words")
        self._meaning = hint()
        action_row = row(Label(message("rule.then")).bold(), self.action, self.target, self.words)
        for index, share in enumerate((3, 3, 2), 1):
            action_row.setStretch(index, share)
        heading = row(Label(message("rule.heading")).bold(), STRETCH, self.add)
        layout = column(heading, *self.conditions, action_row, self._meaning, STRETCH)
        self.setLayout(layout)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(3)
        self.action.activated.connect(self._pick_action)
        self.target.activated.connect(self._pick_action)
        self.words.textEdited.connect(self._say)
        self.words.editingFinished.connect(self.gesture_ended)

    def ask(self, change: Change, typed_in: QWidget | None = None) -> None:
        """Asks for a change of the sheet. What is typed in one field makes one step to undo."""
        self.asked.emit(change, (typed_in, self.rule) if typed_in else None)

    def present(self, sheet: Sheet, number: int, names: Names) -> None:
        self.rule = number
        rule = sheet.rules[number]
        for rank, each in enumerate(self.conditions):
            if rank < len(rule.when):
                each.present(sheet, names)
            each.setVisible(rank < len(rule.when))
        self.add.setEnabled(len(rule.when) < MAX_CONDITIONS)
        self.action.choose(rule.do)
        self._offer_targets(rule, names.get("species", ()))
        self._meaning.say(message(f"rule.do.{rule.do}.help"))
        if self.words.text().split() != rule.say.split():
            self.words.setText(rule.say)

    def _offer_targets(self, rule: Rule, species: Sequence[str]) -> None:
        takes_target = BEHAVIOURS[rule.do].takes_target
        self.target.setVisible(takes_target)
        spelt = {name.casefold(): name for name in species}
        chosen = spelt.setdefault(rule.target.casefold(), rule.target) if rule.target else None
        anyone = message(f"rule.do.{rule.do}.anyone") if takes_target else ""
        named = ((name, sentences.plural_of(name)) for name in spelt.values())
        self.target.offer([(None, anyone), *named])
        self.target.choose(chosen)

    def _pick_action(self) -> None:
        action = self.action.value
        target = self.target.value if BEHAVIOURS[action].takes_target else None
        self.ask(partial(changes.with_rule, number=self.rule, do=action, target=target))

    def _with_one_more(self, sheet: Sheet) -> Sheet:
        when = sheet.rules[self.rule].when
        used = {condition[0] for condition in when}
        sense = next(s for s in ("fullness", *_SENSES) if s not in used)
        return changes.with_rule(sheet, self.rule, when=[*when, _first_condition(sense)])

    def _say(self, words: str) -> None:
        words = " ".join(words.split())
        self.ask(partial(changes.with_rule, number=self.rule, say=words), self.words)
