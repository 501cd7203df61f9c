"""The settings that a sweep can vary or an event can set, each with its path and its label."""

from collections.abc import Container, Iterator
from typing import NamedTuple

import msgspec

from engine.core.edits.events import ScheduledEvent, events_of
from engine.core.errors import InputError
from engine.core.models import Option, model_named
from engine.core.plugins.library import Library
from engine.core.settings.declaring import Settings, WorldSettings
from engine.core.settings.paths import Place, as_path_part, path_of
from engine.core.simulation.labels import owned_by
from engine.core.texts.message import Message, message

Text = Message | str


class Setting(NamedTuple):
    """One value of a scenario, with its path for files and its label for people."""

    path: str
    label: Text
    value: object
    place: str = ""  # as errors give it, with numbers for the entries of lists
    table: Settings | None = None  # that holds it


def settings_of(scenario: WorldSettings, library: Library) -> list[Setting]:
    """Lists the settings that a sweep offers, with IAs' options and events' values."""
    options = model_named(scenario.model).configurations(scenario, library)
    found = _members(scenario, options, (), "", "")
    return [*(each for each in found if is_of_use(scenario, each)), *_scheduled(scenario)]


def is_of_use(scenario: WorldSettings, setting: Setting) -> bool:
    """Tells whether a setting is worth offering in this world."""
    return not any(f"{setting.path}.".startswith(f"{path}.") for path in scenario.idle)


def changeable(scenario: WorldSettings) -> dict[str, Setting]:
    """Returns the settings that an event can set, by their place."""
    listed = _members(scenario, {}, (), "", "", model_named(scenario.model).fixed)
    return {setting.place: setting for setting in listed if setting.table}


def with_label(error: InputError, scenario: WorldSettings) -> InputError:
    """Returns an error about a setting of this world with its label in place of its path."""
    listed = _members(scenario, {}, (), "", "")
    found = (each.label for each in listed if error.place in (each.place, each.path))
    return InputError(error.cause, next(found, error.place), error.file) if error.place else error


def _scheduled(scenario: WorldSettings) -> Iterator[Setting]:
    known = changeable(scenario) if events_of(scenario) else {}
    labels = {key: s.label for s in known.values() for key in (s.path, s.place)}
    for index, event in enumerate(events_of(scenario)):
        for path in (path for path in event.set if path in labels):
            its_path = f"events{_step(index, event)}.set.{as_path_part(path)}"
            yield Setting(its_path, _part(event.name, labels[path]), event.set[path])


def _members(
    settings: Settings,
    options: dict[Place, list[Option]],
    place: Place,
    path: str,
    owner: Text,
    skipped: Container[str] = (),
) -> Iterator[Setting]:
    for key, value in msgspec.structs.asdict(settings).items():
        here = (*place, key)
        its_path = f"{path}.{key}".lstrip(".")
        if key in settings.unlisted or key in skipped:
            continue
        if here in options:
            yield from _configuration(value or [], options[here], its_path, owner)
        elif isinstance(value, Settings):
            part = _part(owner, message(f"{settings.parts}.{key}"))
            yield from _members(value, options, here, its_path, part)
        elif isinstance(value, dict) and not any(isinstance(v, Settings) for v in value.values()):
            for name, number in value.items():
                label = owned_by(owner, settings.entry_label(key, name))
                yield Setting(f"{its_path}.{as_path_part(name)}", label, number)
        elif isinstance(value, list | dict):
            of_list = message(settings.text_of(key)) if key in settings.named_lists else ""
            for index, item in value.items() if isinstance(value, dict) else enumerate(value):
                name = index if isinstance(index, str) else str(index + 1)
                part = _part(_part(owner, of_list), item.title(name, alone=len(value) == 1))
                yield from _members(
                    item, options, (*here, index), its_path + _step(index, item), part
                )
        elif value is not None:
            label = message(settings.text_of(key))
            yield Setting(
                its_path, owned_by(owner, label) if owner else label, value, path_of(here), settings
            )


def _step(index: str | int, item: Settings) -> str:
    if isinstance(index, str):
        return f".{as_path_part(index)}"
    name = "" if isinstance(item, ScheduledEvent) else getattr(item, "name", "")  # not unique
    return f".{name}" if name.isidentifier() else f"[{index + 1}]"


def _part(owner: Text, part: Text) -> Text:
    return message("label.part", owner=owner, part=part) if owner and part else owner or part


def _configuration(
    given: list[object], options: list[Option], path: str, owner: Text
) -> Iterator[Setting]:
    values = [*given, *(option.default for option in options[len(given) :])]
    for number, value in enumerate(values, 1):
        known = number <= len(options)
        label = options[number - 1].label if known else message("label.option", number=number)
        yield from _entries(value, f"{path}[{number}]", owned_by(owner, label))


def _entries(value: object, path: str, label: Message) -> Iterator[Setting]:
    if isinstance(value, list):
        for n, item in enumerate(value, 1):
            yield from _entries(item, f"{path}[{n}]", message("label.item", what=label, number=n))
    elif isinstance(value, dict):
        for key, item in value.items():
            its_label = message("label.item", what=label, number=key)
            yield from _entries(item, f"{path}.{as_path_part(key)}", its_label)
    else:
        yield Setting(path, label, value)
