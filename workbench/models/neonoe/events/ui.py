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
    PourEffect,
    RemoveEffect,
)
from workbench.models.neonoe.events.ready_made import READY_MADE, of_fields
from workbench.shell.event_effects import SetEffect
from workbench.shell.model_ui import ModelUI


class EventsUI(ModelUI[NeoNoeFrame]):
    """The part of NeoNoe's ModelUI that the Events panel calls."""

    effects = (
        SetEffect,
        PaintEffect,
        PourEffect,
        RemoveEffect,
        AddEffect,
        InfectEffect,
        CatchEffect,
        HuntEffect,
    )

    def ready_made(
        self, frame: NeoNoeFrame
    ) -> Mapping[str, Callable[[NeoNoeFrame, int], ScheduledEvent]]:
        return {**READY_MADE, **of_fields(frame.settings)}

    def blank_event(self, tick: int) -> ScheduledEvent:
        return WorldEvent(tick=tick)
