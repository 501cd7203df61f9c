"""Stating what a step should show, by picking from lists."""

from collections.abc import Callable
from typing import get_args

from PySide6.QtWidgets import QWidget

from engine.core.errors import InputError
from engine.core.texts.message import message
from engine.labs.claims import Claim, Relation, Than, When, check_claim, in_words, verdict_on
from engine.labs.questions import LARGEST
from workbench.panels.lab_editor.rows import labelled
from workbench.panels.lab_editor.wording import measure_labels
from workbench.panels.labs.replies import ANY_NUMBER
from workbench.shell.forms.fields import NumberBox, require_usable
from workbench.shell.forms.search import SearchableChoice
from workbench.shell.ui.numbers import Bounds
from workbench.shell.ui.prompts import Dialog
from workbench.shell.ui.widgets import Choice, Label, column, hint, warning
from workbench.shell.world.page import WorldPage


class ClaimDialog(Dialog):
    """It reads the claim back as a sentence, and tries it on the run in front."""

    def __init__(
        self,
        parent: QWidget,
        page: WorldPage,
        ending: tuple[int, bool],
        claim: Claim | None,
        take: Callable[[Claim], object],
    ) -> None:
        """``ending`` is the step's last tick, and whether it ends in a branch."""
        super().__init__(parent, "lab_editor.claim")
        self.setModal(True)
        (self._end, self._is_in_branch), self._take = ending, take
        self._update, self._trunk = page.document.update, page.document.trunk
        self._labels = measure_labels(page)
        claim = claim or Claim(measure=next(iter(self._labels)), relation="above", value=0)
        lacking = (m for m in (claim.measure, claim.other) if m and m not in self._labels)
        measures = self._labels | dict.fromkeys(lacking, message("claim.unknown_measure"))
        self.measure, self.other = (SearchableChoice(measures.items()) for _ in range(2))
        thans = (each for each in get_args(Than) if each != "original" or self._is_in_branch)
        self.when = Choice((each, message(f"claim.when.{each}")) for each in get_args(When))
        self.relation = Choice((each, message(f"claim.is.{each}")) for each in get_args(Relation))
        self.than = Choice((each, message(f"claim.than.{each}")) for each in thans)
        self.value = NumberBox(ANY_NUMBER, claim.times * (claim.value or 0))
        self.times = NumberBox(Bounds(0, 1e6, whole=False), claim.times, step=0.1)
        self.within = NumberBox(Bounds(0, LARGEST, whole=False), claim.within)
        self.since = NumberBox(Bounds(0, self._end), claim.since)
        self.until = NumberBox(Bounds(0, self._end), claim.last_tick(self._end))
        names = "measure when since until relation within than value other times".split()
        self._form = labelled(*((f"claim.field.{name}", getattr(self, name)) for name in names))
        self.sentence, self.outcome, self.problem = Label(wrap=True).bold(), hint(), warning()
        for name in ("measure", "other", "when", "relation", "than"):
            getattr(self, name).choose(getattr(claim, name))
            getattr(self, name).currentIndexChanged.connect(self._present)
        for box in (self.value, self.times, self.within, self.since, self.until):
            box.changed.connect(self._present)
        self.setLayout(column(self._form, self.sentence, self.outcome, self.problem, self.buttons))
        self.resize(540, 430)
        self._present()

    @property
    def claim(self) -> Claim:
        than, until = self.than.value, int(self.until.value())
        return Claim(
            measure=self.measure.value,
            relation=self.relation.value,
            than=than,
            value=self.value.value() if than == "value" else None,
            other=self.other.value if than == "other" else "",
            times=1.0 if than == "value" else self.times.value(),
            within=self.within.value() if self.relation.value in ("near", "away") else 0.0,
            when=self.when.value,
            since=0 if self.when.value == "end" else min(until, int(self.since.value())),
            until=None if until == self._end else until,
        )

    def _present(self) -> None:
        claim, update = self.claim, self._update
        for field, is_used in (
            (self.since, claim.when != "end"),
            (self.within, claim.relation in ("near", "away")),
            (self.value, claim.than == "value"),
            (self.other, claim.than == "other"),
            (self.times, claim.than != "value"),
        ):
            self._form.setRowVisible(field, is_used)
            field.setEnabled(is_used)
        self.sentence.say(in_words(claim, self._end, self._labels))
        original = self._trunk if claim.than == "original" else update
        reached = min(run.whole_series.ticks[-1] if run else -1 for run in (update, original))
        if update and original and reached >= claim.last_tick(self._end):
            verdict = verdict_on(claim, self._end, update.whole_series, original.whole_series)
            key = "claim.true_here" if verdict.holds else "claim.false_here"
            self.outcome.say(message(key, found=verdict.found, other=verdict.reference))
        else:
            self.outcome.say(message("claim.not_played"))

    def confirm(self) -> None:
        try:
            require_usable(self)
            if not self.measure.named or (self.other.isEnabled() and not self.other.named):
                raise InputError(message("claim.pick_measure"))
            check_claim(self.claim, self._end, self._is_in_branch, "")
        except InputError as error:
            self.problem.say(error.cause)
            return
        self._take(self.claim)
        self.accept()
