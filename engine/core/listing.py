"""The settings of a scenario that are worth varying, each with its path and its label."""

from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from engine.core.labels import owned_by
from engine.core.library import Library
from engine.core.message import Message, message
from engine.core.models import Option, Place, model_named
from engine.core.paths import as_step
from engine.core.settings import Settings, WorldSettings

Text = Message | str


class Setting(NamedTuple):
    path: str
    label: Text
    value: object
    place: str = ""  # as errors give it, with numbers for the entries of lists


def settings_of(scenario: WorldSettings, library: Library) -> list[Setting]:
    options = model_named(scenario.model).configurations(scenario, library)
    return list(_members(scenario, options, (), "", ""))


def _members(
    settings: Settings, options: dict[Place, list[Option]], place: Place, path: str, owner: Text
) -> Iterator[Setting]:
    for key, value in msgspec.structs.asdict(settings).items():
        here, its_path = (*place, key), f"{path}.{key}".lstrip(".")
        if key in settings.unlisted:
            continue
        if here in options:
            yield from _configuration(value or [], options[here], its_path, owner)
        elif isinstance(value, Settings):
            part = _part(owner, message(f"{settings.parts}.{key}"))
            yield from _members(value, options, here, its_path, part)
        elif isinstance(value, list | dict):
            for index, item in value.items() if isinstance(value, dict) else enumerate(value):
                name = index if isinstance(index, str) else str(index + 1)
                part = _part(owner, item.title(name, alone=len(value) == 1))
                yield from _members(
                    item, options, (*here, index), its_path + _step(index, item), part
                )
        elif value is not None:
            label = message(f"setting.{type(settings).__name__.lower()}.{key}")
            at = "".join(f"[{s + 1}]" if isinstance(s, int) else f".{s}" for s in here)
            yield Setting(its_path, owned_by(owner, label) if owner else label, value, at[1:])


def _step(index: str | int, item: Settings) -> str:
    if isinstance(index, str):
        return f".{as_step(index)}"
    name = getattr(item, "name", "")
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
            yield from _entries(item, f"{path}.{as_step(key)}", its_label)
    else:
        yield Setting(path, label, value)
