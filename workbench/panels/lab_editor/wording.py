"""A step's deeds, controls and curves, in words."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDockWidget

from engine.core.models import model_named
from engine.core.run.varied_settings import settings_of
from engine.core.settings.declaring import WorldSettings
from engine.core.settings.paths import parts_of_path
from engine.core.simulation.protocol import Measure
from engine.core.texts.message import Message, message
from engine.labs.lab import Lab, event_of
from engine.labs.plan import Deed
from workbench.shell.model_ui import all_uis
from workbench.shell.plot import Charted
from workbench.shell.ui.language import Text, language, render
from workbench.shell.world.page import WorldPage


def control_in_words(name: str, control: QObject | None) -> Text:
    """Names a control that a lab points at, as the window does."""
    if isinstance(control, QAction):
        return control.text().replace("&", "").rstrip("…")
    if isinstance(control, QDockWidget):
        return message("lab_editor.panel", name=control.windowTitle())
    if name.startswith("panel."):  # one of its tabs
        return message(f"dock.{name.removeprefix('panel.')}")
    return message(f"lab_editor.control.{name}")


def measure_labels(page: WorldPage | None) -> dict[str, Message]:
    """Returns what the world in front calls its measures, by their columns."""
    update = page.document.update if page else None
    return {measure.column: label for measure, label in update.labels.items()} if update else {}


class DeedWording:
    """Words the deeds of a lab. The world in front names the subjects and the colourings."""

    def __init__(self, lab: Lab, names: dict[str, str], page: WorldPage) -> None:
        self._lab, self._names, self._page = lab, names, page
        self._world: WorldSettings = lab.worlds[lab.plan.worlds[0]]

    def lines(self, deeds: list[Deed]) -> list[str]:
        return ["\n".join(map(render, self._words(deed))) for deed in deeds]

    def _words(self, deed: Deed) -> list[Message]:
        if deed.set:
            return self._settings(deed.set)
        if deed.event:
            model = model_named(self._world.model)
            return model.effects_in_words(event_of(deed.event, self._world))
        if hunt := deed.hunt:
            (each,) = self._words(Deed(event=hunt.effects))
            ticks = {"start": hunt.start, "every": hunt.every}
            words = [each, message("deed.hunt", rounds=hunt.rounds, **ticks)]
            timed = message("deed.hunt_seconds", seconds=hunt.seconds)
            return [*words, timed] if hunt.eye == "person" else words
        (verb,) = deed.verbs
        if deed.speed == 0:
            return [message("deed.full_speed")]
        line = message(f"deed.{verb}", value=self._value(deed))
        if deed.chart and (subject := self._subject(deed.chart, deed.subject)):
            line = message("deed.chart_of", name=message(f"dataset.{deed.chart}"), of=subject)
        if deed.without:
            return [line, message("deed.without", count=len(deed.without))]
        return [line]

    def _value(self, deed: Deed) -> Text:
        if tab := deed.open or deed.branch:
            self._world = self._lab.worlds.get(tab, self._world)
            name = self._world.name
            usual = name if tab in self._lab.worlds else message("timeline.branch", name=name)
            return self._names.get(tab, usual)
        if deed.colour_by:
            colourings = self._page.scenery.colourings() if self._page.scenery else {}
            return colourings.get(deed.colour_by, "…")
        named = {"dataset": deed.chart, "dock": deed.panel, "action": deed.action}
        for family, key in named.items():
            if key:
                return message(f"{family}.{key}")
        return deed.remove_manager or deed.tick or deed.speed or 0

    def _subject(self, chart: str, subject: str) -> Text:
        dataset = all_uis()[self._world.model].datasets(True).get(chart)
        if not (subject and dataset and (update := self._page.document.update)):
            return ""
        offered = dataset.subjects(Charted(update.frame, update.series, update.labels))
        labels = {key.column if isinstance(key, Measure) else str(key): w for key, w in offered}
        return labels.get(subject, "")

    def _settings(self, values: dict[str, object]) -> list[Message]:
        known = settings_of(self._world, self._page.document.library)
        labels = {key: setting.label for setting in known for key in (setting.path, setting.place)}
        words = []
        for path, value in values.items():
            if path not in labels:
                key = f"deed.change.{parts_of_path(path)[0].name}"
                words.append(message(key if key in language().catalog.texts else "deed.change"))
            elif isinstance(value, int | float) and not isinstance(value, bool):
                words.append(message("deed.set", name=labels[path], value=value))
            else:
                words.append(message("deed.set_other", name=labels[path]))
        return list({repr(each): each for each in words}.values())
