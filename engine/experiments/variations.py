"""Variants of a scenario, with some settings changed by their paths."""

from collections.abc import Mapping
from itertools import product
from pathlib import Path

from engine.core.errors import InputError
from engine.core.models import model_named
from engine.core.plugins.consent import admit, plugins_in
from engine.core.plugins.library import Library
from engine.core.settings import schema
from engine.core.settings.assigning import Defaults, reach
from engine.core.settings.declaring import WorldSettings
from engine.core.settings.paths import Place
from engine.core.texts.message import message
from engine.storage.opening import Planned


def config_defaults(scenario: WorldSettings, paths: list[str], library: Library) -> Defaults:
    """Returns the defaults of each group's IA, if one of these paths may lead into them."""
    if not any("config" in path.lower() for path in paths):
        return {}
    admit(plugins_in(scenario))  # their dialogs are about to run
    found = model_named(scenario.model).configurations(scenario, library)
    return {place: [option.default for option in its] for place, its in found.items()}


class Variations:
    """Makes variants of one scenario, in which the settings at these paths may change."""

    def __init__(self, scenario: WorldSettings, paths: list[str], library: Library) -> None:
        self._scenario = scenario
        self._options = config_defaults(scenario, paths, library)

    def with_values(self, values: Mapping[str, object]) -> WorldSettings:
        """Returns the scenario with these values, checked for types and ranges only."""
        data = schema.as_plain(self._scenario)
        for path, value in values.items():
            for table, place in reach(data, path, self._options):
                table[place[-1]] = value
        return schema.read(data, type(self._scenario))

    def check_apart(self, paths: list[str]) -> None:
        """Raises InputError if two paths reach one setting.

        A row would then show a value that its run never had.
        """
        data, reached = schema.as_plain(self._scenario), dict[Place, str]()
        for path in paths:
            places = [place for _, place in reach(data, path, self._options)]
            for place, (other, other_path) in product(places, reached.items()):
                if place[: len(other)] == other[: len(place)]:
                    raise InputError(message("error.same_setting", other=other_path), path)
            reached |= dict.fromkeys(places, path)


def not_a_save(planned: WorldSettings | Path) -> WorldSettings:
    """Returns a planned scenario. Raises InputError for a save, whose settings cannot be varied."""
    if isinstance(planned, Path):
        raise InputError(message("error.settings_of_save"), "", str(planned))
    return planned


def with_settings(
    scenario: WorldSettings, values: Mapping[str, object], library: Library
) -> WorldSettings:
    """Returns the scenario with these values, fully checked."""
    if values:
        scenario = Variations(scenario, list(values), library).with_values(values)
        model_named(scenario.model).check(scenario, library)
    return scenario


def varied(universe: Planned, values: Mapping[str, object], library: Library) -> Planned:
    """Returns a planned universe with these values in each of its scenarios."""
    if not values:
        return dict(universe)
    return {
        position: with_settings(not_a_save(planned), values, library)
        for position, planned in universe.items()
    }
