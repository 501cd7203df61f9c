"""What the window tells a worker: how to play its world, and what to put in each update."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.core.simulation.protocol import Frame, Watchable

Enrich = Callable[[Watchable, Frame], Frame]  # adds what is too costly for every frame
PauseIf = Callable[[Watchable], bool]  # asked once before each tick that is played


@dataclass(frozen=True)
class PlaybackOptions:
    playing: bool = False
    speed: float = 0  # ticks per second; 0 is as fast as it goes
    until: int | None = None  # the tick at which playing stops
    target: int | None = None  # the tick to rewind to
    pause_on_fault: bool = False
    pause_if: PauseIf | None = None

    world: int = 0  # the one whose frames are sent
    inspected: int | None = None  # the id of a creature
    following: bool = False  # the inspected creature, into other worlds
    enrich: Enrich | None = None
    language: str = "en"  # of the inspection
