"""The names in a scenario: finding one as people type it, and changing one wherever it stands."""

from collections.abc import Callable, Collection, Container, Mapping, Sequence
from typing import TypeVar

from msgspec.structs import asdict, replace

from engine.core.errors import InputError, unknown
from engine.core.settings.declaring import Settings

Named = TypeVar("Named", bound=Settings)


def one_of(names: Collection[str], name: str, error: str, place: str = "") -> str:
    """Returns the name as it is spelt among these, whatever its letter case.

    Or else it raises InputError, with the text ``error``.
    """
    alike = (known for known in names if known.casefold() == name.strip().casefold())
    if found := name if name in names else next(alike, None):
        return found
    raise InputError(unknown(error, name, names), place)


def matched_names(old: Sequence[str], new: Sequence[str], renaming: bool) -> dict[str, str]:
    """Returns what each old name has become, if it is still there. With ``renaming``, a new name
    in the place of one that is gone stands for it."""
    pairs = zip(old, new, strict=False) if renaming else ()
    changed = {was: now for was, now in pairs if was not in new and now not in old}
    return changed | {name: name for name in old if name in new}


def renamed(settings: Named, names: Mapping[str, str], only: Container[str] | None = None) -> Named:
    """Returns the settings with each of these names changed wherever it stands.

    ``only`` limits it to some keys.
    """
    return _visited(settings, lambda name: names.get(name, name), only)


def names_in(settings: Settings, only: Container[str] | None = None) -> list[str]:
    """Lists the names that stand in the settings' ``name_keys``, however deep."""
    found: list[str] = []

    def note(name: str) -> str:
        found.append(name)
        return name

    _visited(settings, note, only)
    return found


def _visited(settings: Named, change: Callable[[str], str], only: Container[str] | None) -> Named:
    changes: dict[str, object] = {}
    for key, value in asdict(settings).items():
        is_name = key in settings.name_keys and (only is None or key in only)
        if is_name and isinstance(value, str):
            changes[key] = change(value)
        elif is_name and isinstance(value, dict):
            changes[key] = {change(name): item for name, item in value.items()}
        elif isinstance(value, Settings):
            changes[key] = _visited(value, change, only)
        elif isinstance(value, dict) and any(isinstance(v, Settings) for v in value.values()):
            changes[key] = {name: _visited(item, change, only) for name, item in value.items()}
        elif isinstance(value, list) and any(getattr(v, "name_keys", None) for v in value[:1]):
            changes[key] = [_visited(item, change, only) for item in value]
    return replace(settings, **changes)
