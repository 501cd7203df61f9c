"""The checks on fields, and on what is poured, that involve the rest of a scenario."""

from collections.abc import Iterator

from engine.core.errors import InputError
from engine.core.settings.declaring import check_unique
from engine.core.settings.paths import as_path_part
from engine.core.texts.message import message
from engine.neonoe.scenario.fields import Deposit, Pouring
from engine.neonoe.scenario.map_checks import check_on_map, check_runs_on_map
from engine.neonoe.scenario.settings import Scenario
from engine.neonoe.tables.land import LAND_KINDS


def check_pouring(scenario: Scenario, pouring: Pouring, size: tuple[int, int], place: str) -> None:
    scenario.field_name(pouring.field, f"{place}.field")
    _check_deposit(scenario, pouring, place)
    if pouring.everywhere and pouring.has_place:
        raise InputError(message("error.everywhere_and_place"), f"{place}.everywhere")
    if pouring.at:
        check_on_map(*pouring.at, *size, f"{place}.at")


def _deposits(scenario: Scenario) -> Iterator[tuple[str, Deposit]]:
    for name, field in scenario.fields.items():
        for key in ("start", "sources"):
            for number, deposit in enumerate(getattr(field, key), 1):
                yield f"fields.{as_path_part(name)}.{key}[{number}]", deposit


def _check_deposit(scenario: Scenario, deposit: Deposit, place: str) -> None:
    if deposit.region:
        scenario.region(deposit.region, f"{place}.region")
    if deposit.terrain:
        scenario.terrain_code(deposit.terrain, f"{place}.terrain")


def check_deposits_on_map(scenario: Scenario, size: tuple[int, int]) -> None:
    for place, deposit in _deposits(scenario):
        if deposit.at:
            check_on_map(*deposit.at, *size, f"{place}.at")
        check_runs_on_map(deposit.cells, size, f"{place}.cells")


def check_fields(scenario: Scenario) -> None:
    check_unique((n.strip().casefold() for n in scenario.fields), "error.same_field", "fields")
    for name, field in scenario.fields.items():
        place = f"fields.{as_path_part(name)}"
        if name.strip().casefold() in LAND_KINDS:
            raise InputError(message("error.field_name", name=name), place)
        if field.builds_up and field.kind != "poison":
            raise InputError(message("error.only_poisons_build_up"), f"{place}.builds_up")
        for species in field.species or ():
            scenario.species_code(species, f"{place}.species")
    for place, deposit in _deposits(scenario):
        _check_deposit(scenario, deposit, place)
