"""NeoNoe's side of the Events panel."""

from collections.abc import Callable, Mapping
from typing import cast

from engine.core.events import ScheduledEvent
from engine.core.simulation import Command
from engine.neonoe.edits.commands import Edit, Several
from engine.neonoe.scenario.settings import WorldEvent
from engine.neonoe.views.frames import NeoNoeFrame
from workbench.models.neonoe.events.effects import (
    AddEffect,
    InfectEffect,
    PaintEffect,
    RemoveEffect,
)
from workbench.models.neonoe.events.ready_made import READY_MADE
from workbench.shell.effects import SetEffect
from workbench.shell.model_ui import ModelUI


class WithEvents(ModelUI[NeoNoeFrame]):
    effects = (SetEffect, PaintEffect, RemoveEffect, AddEffect, InfectEffect)

    def ready_made(self) -> Mapping[str, Callable[[NeoNoeFrame, int], ScheduledEvent]]:
        return READY_MADE

    def blank_event(self, tick: int) -> ScheduledEvent:
        return WorldEvent(tick=tick)

    def together(self, commands: list[Command]) -> Command:
        return commands[0] if len(commands) == 1 else Several(cast(list[Edit], commands))
