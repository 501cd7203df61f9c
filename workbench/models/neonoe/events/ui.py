"""NeoNoe's side of the Events panel."""

from collections.abc import Callable, Mapping, Sequence
from typing import cast

from engine.core.edits.events import ScheduledEvent
from engine.core.plugins.library import Plugin
from engine.core.settings.declaring import WorldSettings
from engine.core.simulation.protocol import Command
from engine.neonoe.edits.commands import Edit, RemoveManager, Restart, Several
from engine.neonoe.scenario.settings import Scenario, WorldEvent
from engine.neonoe.views.frames import NeoNoeFrame
from workbench.models.neonoe.access import universe_of
from workbench.models.neonoe.events.at_once import edits_of
from workbench.models.neonoe.events.effects import (
    AddEffect,
    CatchEffect,
    InfectEffect,
    PaintEffect,
    RemoveEffect,
)
from workbench.models.neonoe.events.ready_made import READY_MADE
from workbench.shell.event_effects import SetEffect
from workbench.shell.model_ui import ModelUI
from workbench.shell.session.session import Session


class EventsUI(ModelUI[NeoNoeFrame]):
    """The part of NeoNoe's ModelUI that the Events panel calls."""

    effects = (SetEffect, PaintEffect, RemoveEffect, AddEffect, InfectEffect, CatchEffect)

    def ready_made(self) -> Mapping[str, Callable[[NeoNoeFrame, int], ScheduledEvent]]:
        return READY_MADE

    def blank_event(self, tick: int) -> ScheduledEvent:
        return WorldEvent(tick=tick)

    def together(self, commands: list[Command]) -> Command:
        return commands[0] if len(commands) == 1 else Several(cast(list[Edit], commands))

    def restart(self, present: WorldSettings, scenario: WorldSettings) -> Command:
        assert isinstance(scenario, Scenario)
        return Restart([scenario], {})

    def at_once(
        self, session: Session, event: ScheduledEvent, ias: Sequence[Plugin]
    ) -> list[Command]:
        assert isinstance(event, WorldEvent)
        return edits_of(event, universe_of(session), ias)

    def dismissal(self, session: Session, manager: str) -> list[Command]:
        managers = universe_of(session).worlds[0].settings.managers
        return [RemoveManager(each.name) for each in managers if each.name == manager]
