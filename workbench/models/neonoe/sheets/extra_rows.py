"""The lines under a rule's action: its way, its gift, its scent, its flags and its count."""

from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QMenu, QWidget

from engine.authoring.sentences import spoken
from engine.core.texts.message import message
from engine.neonoe.minds.data.definitions import LARGEST, MAX_FLAGS, Laying
from engine.neonoe.scenario.fields import field_label
from engine.port.fields import MAX_POURED
from engine.port.messages import MAX_COUNTED
from workbench.models.neonoe.sheets import changes
from workbench.models.neonoe.sheets.naming import COUNT_NAME, FLAG_NAME, NamingDialog
from workbench.models.neonoe.sheets.offers import Offers, among, field_options
from workbench.models.neonoe.sheets.rows import Form, NumberRow, icon_button
from workbench.shell.ui.control_names import named
from workbench.shell.ui.language import render, tr
from workbench.shell.ui.widgets import Choice, Label, as_caption, column, menu_button, row

_FIRST_GIFT = 20


def _tight(line: QHBoxLayout) -> QHBoxLayout:
    line.setContentsMargins(0, 0, 0, 0)
    line.setSpacing(2)
    return line


class WayRow(QWidget):
    """The smell that a follower leaves behind."""

    def __init__(self, form: Form) -> None:
        super().__init__()
        self._form, self.field = form, named(Choice(), "rule.way")
        self.setLayout(_tight(row(self.field)))
        self.field.activated.connect(self._pick)

    def present(self, offers: Offers) -> None:
        rule, fields = offers.sheet.rules[self._form.rule], offers.fields
        behind = rule.away_from and among(fields, rule.away_from)
        others = [f for f in fields if f == behind or f != among(fields, rule.target or "")]
        self.setVisible(rule.do == "follow" and bool(others))
        away = ((name, message("rule.way.away", field=field_label(name))) for name in others)
        self.field.offer([(None, message("rule.way.any")), *away])
        self.field.choose(behind)

    def _pick(self) -> None:
        number, behind = self._form.rule, self.field.value
        self._form.ask(partial(changes.with_rule, number=number, away_from=behind))


class _AmountRow(NumberRow):
    def _lay_out(self, *parts: QWidget, grow: QWidget) -> None:
        layout = column(_tight(row(*parts, grow=grow)), self._bounds)
        self.setLayout(layout)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(2)
        named(self.number, "rule.amount")
        self.number.setFixedWidth(70)


class GiftRow(_AmountRow):
    def __init__(self, form: Form) -> None:
        super().__init__(form, changes.GiftPlace, (0, LARGEST))
        kinds = (False, message("rule.gift.usual")), (True, message("rule.gift.fixed"))
        self.is_fixed = named(Choice(kinds), "rule.gift")
        self._lay_out(self.is_fixed, self.number, self.evolves, grow=self.is_fixed)
        self.is_fixed.activated.connect(self._pick)

    def present(self, offers: Offers) -> None:
        rule = offers.sheet.rules[self._form.rule]
        self._was_fixed = rule.amount is not None
        self.setVisible(rule.do == "give")
        self.is_fixed.choose(self._was_fixed)
        self._show_quantity(offers.sheet, self._was_fixed)

    def _pick(self) -> None:
        if self.is_fixed.value != self._was_fixed:
            amount = _FIRST_GIFT if self.is_fixed.value else None
            self._form.ask(partial(changes.with_rule, number=self._form.rule, amount=amount))


class LayRow(_AmountRow):
    def __init__(self, form: Form) -> None:
        super().__init__(form, changes.LayPlace, (0, MAX_POURED))
        self.scent = named(Choice(), "rule.lay")
        self.remove = icon_button("close", "rule.remove_extra", self._remove)
        label = Label(message("rule.lay.label"))
        self._lay_out(label, self.scent, self.number, self.evolves, self.remove, grow=self.scent)
        self.scent.activated.connect(self._pick)

    def present(self, offers: Offers) -> None:
        self._laying = laying = offers.sheet.rules[self._form.rule].lay
        self.setVisible(bool(laying))
        if laying:
            self.scent.offer(field_options(offers.scents))
            self.scent.choose(among(offers.scents, laying.scent))
            self._show_quantity(offers.sheet)

    def _pick(self) -> None:
        if self._laying:
            self._become(Laying(self.scent.value, self._laying.amount))

    def _remove(self) -> None:
        self._become(None)

    def _become(self, laying: Laying | None) -> None:
        self._form.ask(partial(changes.with_rule, number=self._form.rule, lay=laying))


class FlagRow(QWidget):
    """One flag that a rule raises or lowers."""

    def __init__(self, form: Form, rank: int) -> None:
        super().__init__()
        self._form, self._rank = form, rank
        moves = (True, message("rule.flag.raise")), (False, message("rule.flag.lower"))
        self.move_ = named(Choice(moves), "rule.flag.move")
        self.move_.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self.flag = named(Choice(), "rule.flag.title")
        self.remove = icon_button("close", "rule.remove_extra", self._become)
        self.setLayout(_tight(row(self.move_, self.flag, self.remove, grow=self.flag)))
        for each in (self.move_, self.flag):
            each.activated.connect(lambda: self._become((self.flag.value, self.move_.value)))

    def present(self, offers: Offers) -> None:
        self._all = list(offers.sheet.rules[self._form.rule].set.items())
        self.setVisible(self._rank < len(self._all))
        if self._rank < len(self._all):
            name, is_raised = self._all[self._rank]
            free = (
                each for each in offers.sheet.flags if each == name or each not in dict(self._all)
            )
            self.flag.offer((each, spoken(each)) for each in free)
            self.flag.choose(name)
            self.move_.choose(is_raised)

    def _become(self, *own: tuple[str, bool]) -> None:
        flags = dict([*self._all[: self._rank], *own, *self._all[self._rank + 1 :]])
        self._form.ask(partial(changes.with_rule, number=self._form.rule, set=flags))


class CountRow(QWidget):
    def __init__(self, form: Form) -> None:
        super().__init__()
        self._form, self.name = form, named(Choice(), "rule.count")
        self.remove = icon_button("close", "rule.remove_extra", partial(self._become, None))
        label = Label(message("rule.count.label"))
        self.setLayout(_tight(row(label, self.name, self.remove, grow=self.name)))
        self.name.activated.connect(self._pick)

    def present(self, offers: Offers) -> None:
        self._counted = offers.sheet.counted
        self._own = offers.sheet.rules[self._form.rule].count
        self.setVisible(bool(self._own))
        options = [(name, name) for name in self._counted]
        is_full = len(options) >= MAX_COUNTED
        self.name.offer(options if is_full else [*options, (None, message("rule.count.other"))])
        self.name.choose(self._own)

    def start(self) -> None:
        """Asks under which name the rule is counted, unless there is no room for another."""
        if len(self._counted) >= MAX_COUNTED:
            self._become(self._counted[0])
            return
        counting = partial(changes.with_count, number=self._form.rule)
        ask = self._form.ask
        NamingDialog(
            self, COUNT_NAME, self._counted, lambda n: ask(partial(counting, name=n))
        ).open()

    def _pick(self) -> None:
        if name := self.name.value:
            self._become(name)
        else:
            self.name.choose(self._own)
            self.start()

    def _become(self, name: str | None) -> None:
        self._form.ask(partial(changes.with_rule, number=self._form.rule, count=name))


class Extras(QWidget):
    """All those lines, and the menu that adds them. It also renames and removes flags."""

    def __init__(self, form: Form) -> None:
        super().__init__()
        self._form = form
        self.way, self.gift, self.lay = WayRow(form), GiftRow(form), LayRow(form)
        self.flags = [FlagRow(form, rank) for rank in range(MAX_FLAGS)]
        self.count = CountRow(form)
        self._rows: list[WayRow | GiftRow | LayRow | FlagRow | CountRow] = [
            self.way,
            self.gift,
            self.lay,
            *self.flags,
            self.count,
        ]
        layout = column(*self._rows)
        self.setLayout(layout)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(3)
        self.menu = QMenu(self)
        self.menu.aboutToShow.connect(self._fill_menu)
        self.add = named(menu_button(self.menu, "plus", "rule.also"), "rule.also")

    def present(self, offers: Offers) -> None:
        self._offers = offers
        for each in self._rows:
            each.present(offers)
        self.setVisible(not all(each.isHidden() for each in self._rows))

    def _fill_menu(self) -> None:
        menu, sheet, number = self.menu, self._offers.sheet, self._form.rule
        rule = sheet.rules[number]
        menu.clear()
        for old in menu.findChildren(QMenu):
            old.deleteLater()
        for scent in () if rule.lay else self._offers.scents:
            text = as_caption(render(message("rule.lay.add", field=field_label(scent))))
            menu.addAction(text, partial(self._change, lay=Laying(scent)))
        for flag in (each for each in sheet.flags if each not in rule.set):
            for key, is_raised in (("rule.flag.add_raise", True), ("rule.flag.add_lower", False)):
                text = as_caption(tr(key, name=spoken(flag)))
                menu.addAction(text, partial(self._change, set=rule.set | {flag: is_raised}))
        new_flag = menu.addAction(tr("rule.flag.new"), self._ask_for_flag)
        new_flag.setEnabled(len(sheet.flags) < MAX_FLAGS)
        menu.addAction(tr("rule.count.add"), self.count.start).setEnabled(not rule.count)
        if sheet.flags:
            menu.addSeparator()
            renaming, removing = map(menu.addMenu, (tr("rule.flag.rename"), tr("rule.flag.remove")))
            for flag in sheet.flags:
                renaming.addAction(spoken(flag), partial(self._ask_to_rename, flag))
                removing.addAction(spoken(flag), partial(self._remove_flag, flag))

    def _change(self, **keys: object) -> None:
        self._form.ask(lambda sheet: changes.with_rule(sheet, self._form.rule, **keys))

    def _ask_for_flag(self) -> None:
        number = self._form.rule

        def add(name: str) -> None:
            self._form.ask(partial(changes.with_new_flag, number=number, name=name))

        NamingDialog(self, FLAG_NAME, self._offers.sheet.flags, add).open()

    def _ask_to_rename(self, old: str) -> None:
        def rename(new: str) -> None:
            self._form.ask(partial(changes.with_flag_renamed, old=old, new=new))

        NamingDialog(self, FLAG_NAME, self._offers.sheet.flags, rename, old).open()

    def _remove_flag(self, name: str) -> None:
        self._form.ask(partial(changes.with_flag_renamed, old=name, new=None))
