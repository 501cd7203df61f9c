"""A scenario as a sweep sees it: labels in the window's language, and paths in none."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from engine.core.errors import InputError
from engine.core.plugins.library import Library
from engine.core.run.varied_settings import Setting, settings_of
from engine.core.settings.declaring import WorldSettings
from engine.core.settings.naming import names_in, renamed
from engine.core.texts.message import Message, message
from engine.experiments.sweeps.axes import Axis
from engine.experiments.sweeps.sweep import Sweep
from engine.experiments.variations import Variations
from workbench.shell.ui.language import Text


class SweepSubject:
    """The scenario of a sweep. It runs under its original names, and shows the translated ones."""

    def __init__(
        self, shown: WorldSettings, original_names: Mapping[str, str], library: Library
    ) -> None:
        self.shown, self._library = shown, library
        self._scenario = renamed(shown, original_names)
        names = dict(zip(names_in(self._scenario), names_in(shown), strict=True))
        if len(names) < len(set(names_in(shown))):  # the user has since taken an original name
            self._scenario = shown
            names = {}
        self._shown_names = names
        pairs = zip(settings_of(self._scenario, library), settings_of(shown, library), strict=True)
        self.settings: dict[str, Setting] = {}  # by path
        self._originals: dict[str, str] = {}  # by the path with the names that are shown
        for setting, translated in pairs:
            self.settings[setting.path] = setting._replace(label=translated.label)
            self._originals[translated.path] = setting.path

    def label_of(self, path: str) -> Message | str:
        """Returns a setting's label.

        A path that was typed, and is not listed, stands for itself.
        """
        setting = self.settings.get(self._originals.get(path, path))
        setting = setting or next((s for s in self.settings.values() if s.place == path), None)
        return setting.label if setting and path else path

    def with_shown_names(self, label: Text) -> Text:
        if isinstance(label, Message):
            return message(
                label.key, **{k: self.with_shown_names(v) for k, v in label.values.items()}
            )
        return self._shown_names.get(label, label) if isinstance(label, str) else label

    def check(self, axes: Sequence[Axis]) -> None:
        """Raises InputError for the values that can be told bad before a file is asked for."""
        for path, values in (axis for axis in axes if "config" not in axis.path.lower()):
            original = self._originals.get(path, path)
            try:
                for value in (*values[:10], *values[-10:]):
                    Variations(self._scenario, [], self._library).with_values({original: value})
            except InputError as error:
                raise InputError(error.cause, self.label_of(path)) from None

    def sweep(self, axes: Sequence[Axis], seeds: int, ticks: int, file: Path) -> Sweep:
        axes = [axis._replace(path=self._originals.get(axis.path, axis.path)) for axis in axes]
        try:
            return Sweep(self._scenario, axes, seeds, ticks, file, self._library)
        except InputError as error:
            place = self.label_of(error.place) if isinstance(error.place, str) else error.place
            raise InputError(error.cause, place, error.file) from None
