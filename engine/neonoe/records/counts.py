"""What the IAs of each manager have counted. No rule reads it."""

from typing import Annotated

import msgspec

from engine.core.plugins.faults import Count
from engine.port.messages import MAX_COUNTED, CountedName

_ByName = Annotated[dict[CountedName, float], msgspec.Meta(max_length=MAX_COUNTED)]


class Counts(msgspec.Struct):
    """By manager, then by name. A name stays once it has been counted."""

    latest: dict[Count, _ByName] = {}  # during the last tick
    totals: dict[Count, _ByName] = {}

    def add(self, manager: int, name: str, amount: float) -> bool:
        """Tells whether the manager had room for that name."""
        totals, latest = self.totals.setdefault(manager, {}), self.latest.setdefault(manager, {})
        if name not in totals and len(totals) >= MAX_COUNTED:
            return False
        totals[name] = totals.get(name, 0.0) + amount
        latest[name] = latest.get(name, 0.0) + amount
        return True

    def forget(self, manager: int) -> None:
        self.latest.pop(manager, None)
        self.totals.pop(manager, None)

    @property
    def names(self) -> list[tuple[int, str]]:
        return [(manager, name) for manager, totals in self.totals.items() for name in totals]
