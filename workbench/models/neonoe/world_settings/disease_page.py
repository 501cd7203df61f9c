"""The Disease tab of a world's settings."""

from PySide6.QtWidgets import QCheckBox, QWidget

from engine.core.texts.message import message
from engine.neonoe.scenario.settings import Disease
from workbench.shell.forms.settings_form import SettingsForm
from workbench.shell.ui.language import bind
from workbench.shell.ui.widgets import Label, column, hint


class DiseasePage(QWidget):
    def __init__(self, disease: Disease | None) -> None:
        super().__init__()
        self._disease = disease or Disease()
        self.switch = QCheckBox()
        self.switch.setChecked(disease is not None)
        bind(self.switch, self.switch.setText, "disease.on")
        self.form = SettingsForm(self._disease, Disease())
        self.spread = Label(wrap=True)
        layout = column(self.switch, self.form, self.spread, hint(message("disease.start")))
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        self.switch.toggled.connect(self._adapt)
        self.form.changed.connect(self._adapt)
        self._adapt()

    def disease(self) -> Disease | None:
        return self.form.applied_to(self._disease) if self.switch.isChecked() else None

    def _adapt(self) -> None:
        shown = self.form.applied_to(self._disease)
        r0 = shown.transmission * shown.duration / 100
        self.spread.say(
            message("disease.r0", r0=r0)
            if shown.contact == "anywhere"
            else message("disease.by_touch")
        )
        for part in (self.form, self.spread):
            part.setEnabled(self.switch.isChecked())
