"""One line of the report on an IA."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from engine.core.plugins.faults import located
from engine.core.simulation.journal import FaultRecord
from engine.core.texts.message import Message, message
from engine.skeleton.fields import missing_field


class Finding(NamedTuple):
    level: Literal["passed", "advice", "problem"]
    text: Message
    creature: int | None = None  # the first that met it
    tick: int = 0  # at which that one did
    missing_field: str | None = None  # that it asked its world for

    @classmethod
    def of_fault(cls, record: FaultRecord) -> "Finding":
        fault = record.fault
        missing = missing_field(str(fault.cause.values.get("reason", "")))
        return cls("problem", located(fault), fault.creature, record.first_tick, missing)

    @property
    def in_full(self) -> Message:
        """Its text, with the tick and the creature if it has one."""
        if self.creature is None:
            return self.text
        return message("check.met_by", text=self.text, tick=str(self.tick), id=str(self.creature))


def each_once(findings: Iterable[Finding]) -> list[Finding]:
    """Leaves out those that repeat an earlier one, whoever met them and whenever."""
    kept: list[Finding] = []
    for finding in findings:
        if all((finding.level, finding.text) != (each.level, each.text) for each in kept):
            kept.append(finding)
    return kept
