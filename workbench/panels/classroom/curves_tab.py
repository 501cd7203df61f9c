"""Everyone's curves and sketches at one step, on one chart."""

from PySide6.QtWidgets import QCheckBox

from engine.core.texts.message import message
from engine.labs.classroom.curves import curves_at, has_curves
from engine.labs.lab import in_language
from workbench.panels.charts.chart import Chart
from workbench.panels.classroom.class_plot import class_plot
from workbench.panels.classroom.roster import Roster
from workbench.panels.classroom.tab import ClassTab, name_for_readers
from workbench.shell.ui.language import bind, language, tr
from workbench.shell.ui.widgets import STRETCH, Choice, Label, column, hint, holding, row


class CurvesTab(ClassTab):
    def __init__(self) -> None:
        super().__init__()
        self.step, self.pupil, self.chart = Choice(), Choice(), Chart(bold=True)
        self.runs, self.sketches = QCheckBox(), QCheckBox()
        name_for_readers(self.step, "class.step")
        name_for_readers(self.pupil, "class.single_out")
        name_for_readers(self.chart, "class.chart")
        self.pupil.setMinimumContentsLength(18)
        for box, key in ((self.runs, "class.runs"), (self.sketches, "class.sketches")):
            bind(box, box.setText, key)
            box.setChecked(True)
            box.toggled.connect(self._draw)
        for choice in (self.step, self.pupil):
            choice.currentIndexChanged.connect(self._draw)
        picking = Label(message("class.single_out")), self.pupil
        controls = row(self.step, self.runs, self.sketches, *picking, grow=self.step)
        self._content = holding(column(controls, self.chart, grow=self.chart))
        self._nothing = holding(column(hint(message("class.no_curves")), STRETCH))
        self.setLayout(column(self._content, self._nothing))

    def present(self, roster: Roster) -> None:
        self.roster, lab = roster, roster.school_class.lab
        texts = in_language(lab.texts, language().code).steps
        self.step.offer(
            (number, tr("class.step_entry", number=number, title=texts[step.id].title))
            for number, step in enumerate(lab.plan.steps, 1)
            if has_curves(roster.school_class, step)
        )
        # By name, so that hiding the names does not leave a known pupil's curve under a number.
        names = [((p.key, roster.hides_names), roster.name_of(p)) for p in roster.pupils]
        self.pupil.offer([(None, tr("class.nobody")), *names])
        self._content.setVisible(bool(self.step.count()))
        self._nothing.setVisible(not self.step.count())
        self._draw()

    def _draw(self) -> None:
        if not self.step.value:
            return
        step = self.roster.school_class.lab.plan.steps[self.step.value - 1]
        found = curves_at(self.roster.school_class, step)
        has_both = bool(found.curves and found.sketches)
        for box in (self.runs, self.sketches):
            box.setVisible(has_both)
        if has_both and not self.runs.isChecked():
            found = found._replace(curves=[])
        if has_both and not self.sketches.isChecked():
            found = found._replace(sketches={})
        picked = self.roster.pupils[self.pupil.currentIndex() - 1] if self.pupil.value else None
        top = step.predict.top if found.sketches else 0
        self.chart.show_plot(class_plot(self.roster, found, top, picked))
