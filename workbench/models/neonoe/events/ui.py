"""NeoNoe's side of the Events panel."""

from collections.abc import Callable, Mapping

from engine.core.edits.events import ScheduledEvent
from engine.neonoe.scenario.settings import WorldEvent
from engine.neonoe.views.frames import NeoNoeFrame
from workbench.models.neonoe.events.effects import (
    AddEffect,
    CatchEffect,
    HuntEffect,
    InfectEffect,
    PaintEffect,
    RemoveEffect,
)
from workbench.models.neonoe.events.ready_made import READY_MADE
from workbench.shell.event_effects import SetEffect
from workbench.shell.model_ui import ModelUI


class EventsUI(ModelUI[NeoNoeFrame]):
    """The part of NeoNoe's ModelUI that the Events panel calls."""

    effects = (
        SetEffect,
        PaintEffect,
        RemoveEffect,
        AddEffect,
        InfectEffect,
        CatchEffect,
        HuntEffect,
    )

    def ready_made(self) -> Mapping[str, Callable[[NeoNoeFrame, int], ScheduledEvent]]:
        return READY_MADE

    def blank_event(self, tick: int) -> ScheduledEvent:
        return WorldEvent(tick=tick)
