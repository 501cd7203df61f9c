"""The line of a rule's form in which one condition is picked."""

from functools import partial

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QResizeEvent

from engine.authoring import sentences
from engine.core.texts.message import message
from engine.neonoe.minds.data.definitions import FLAG, OF_SEX, Condition
from engine.port.senses import Comparison, split_sense
from engine.port.sexes import SEX_NAMES
from workbench.models.neonoe.sheets import changes
from workbench.models.neonoe.sheets.changes import ConditionPlace
from workbench.models.neonoe.sheets.offers import MORE, Offers, among, spelt_once
from workbench.models.neonoe.sheets.rows import Form, NumberRow, icon_button
from workbench.shell.ui.control_names import named
from workbench.shell.ui.widgets import Choice, column, holding, row

_AROUND_NAME = 40  # pixels: a list's arrow, frame and spacing


class ConditionRow(NumberRow):
    wants_more = Signal(object)  # the list whose last entry was picked

    def __init__(self, form: Form, rank: int) -> None:
        super().__init__(form, partial(ConditionPlace, condition=rank))
        self._rank = rank
        self.sense, self.comparison, self.named = Choice(), Choice(), Choice()
        named(self.sense, "control.sense")
        named(self.comparison, "control.comparison")
        for value in (self.named, self.number):
            named(value, "control.value")
        self.remove = icon_button("close", "rule.remove_condition", self._become)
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

    def present(self, offers: Offers) -> None:
        sense, comparison, value = self._condition = self._place.of(offers.sheet)
        flag = sentences.flag_of(self._condition)
        is_named = sentences.is_named(self._condition)
        self._listed = offers.sense_listed(sense)
        self.sense.offer(offers.senses())
        self.sense.setMaxVisibleItems(self.sense.count())
        self.sense.choose(self._listed)
        if flag is not None:
            is_own = split_sense(sense)[0] == FLAG
            yes, no = ("rule.flag.up", "rule.flag.down") if is_own else ("rule.yes", "rule.no")
            self.named.offer([(1, message(yes)), (0, message(no))])
            self.named.choose(int(flag))
        elif is_named:
            known = SEX_NAMES[1:] if sense in OF_SEX else offers.names.get(sense, ())
            names = spelt_once(known, [value])
            self.named.offer((each, sentences.name_of(sense, each)) for each in names)
            self.named.choose(among(names, value))
            self.comparison.offer([("=", message("rule.is")), ("!=", message("rule.is_not"))])
        else:
            tests = sentences.COMPARISON_NAMES.items()
            self.comparison.offer((sign, message(f"rule.test.{word}")) for sign, word in tests)
            self.number.set_unit(sentences.unit_of(sense))
        is_number = flag is None and not is_named
        self._show_quantity(offers.sheet, is_number, not sentences.sense_of(sense).names)
        self.comparison.choose(comparison)
        self.comparison.setVisible(flag is None)
        self.named.setVisible(not is_number)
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

    def _become(self, *condition: Condition) -> None:
        self._form.ask(lambda sheet: changes.with_condition(sheet, self._place, *condition))

    def _pick_sense(self) -> None:
        if (sense := self.sense.value) == MORE:
            self.wants_more.emit(self.sense)
        elif sense != self._listed:
            self._become(changes.first_condition(sense))

    def _pick_test(self) -> None:
        sense, _, value = self._condition
        comparison: Comparison = "=" if self.comparison.isHidden() else self.comparison.value
        value = value if self.named.isHidden() else self.named.value
        self._become((sense, comparison, value))
