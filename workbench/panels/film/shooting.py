"""Playing a run for a film. Nothing here paints, so it suits any thread."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from engine.core.errors import InputError
from engine.core.run.marks import Chronicle
from engine.core.run.run import Run
from engine.core.simulation.protocol import Frame, Inspection
from engine.core.texts.message import message
from workbench.shell.plot import Charted
from workbench.shell.session.options import Enrich

MAX_SECONDS = 300
_LAST_SECONDS = 0.5  # for which the last tick stays, so that its glides end


class Timing(NamedTuple):
    """How many ticks a film shows, and how fast."""

    ticks: int
    speed: int  # ticks for each second of film
    fps: int

    @property
    def seconds(self) -> float:
        return self.ticks / self.speed

    def check(self) -> None:
        if self.seconds > MAX_SECONDS:
            seconds = ceil(self.seconds)
            raise InputError(message("error.film_too_long", seconds=seconds, limit=MAX_SECONDS))


class Take(NamedTuple):
    """All that is drawn of one tick."""

    world: Charted[Frame]
    chronicle: Chronicle
    inspection: Inspection | None


class TakeRequest(NamedTuple):
    """What is asked of the run at each tick that is drawn."""

    world: int = 0
    enrich: Enrich | None = None
    selected: int | None = None
    language: str = "en"

    def take(self, run: Run) -> Take:
        simulation, world = run.simulation, self.world
        frame = simulation.frame(world)
        frame = self.enrich(simulation, frame) if self.enrich else frame
        return Take(
            Charted(frame, run.histories[world].series(), run.labels(world)),
            Chronicle.of(simulation.scenarios[world], run.whole_log, world),
            simulation.inspect(self.selected, self.language) if self.selected else None,
        )


def can_go_on(run: Run) -> bool:
    return not (run.simulation.finished or run.simulation.waiting)


def shoot(run: Run, timing: Timing, request: TakeRequest) -> Iterator[tuple[Take, float] | None]:
    """Plays a run, and yields each picture's take with its time in the film.

    It also yields None after each tick, since many may pass between two pictures. A run that ends
    early ends the film.
    """
    first, take = run.simulation.tick, request.take(run)
    picture, held = 0, 0
    while held <= _LAST_SECONDS * timing.fps:
        due = first + min(timing.ticks, picture * timing.speed // timing.fps)
        while run.simulation.tick < due and can_go_on(run):
            run.step()
            yield None
        if take.world.frame.tick != run.simulation.tick:
            take = request.take(run)
        yield take, picture / timing.fps
        picture += 1
        if run.simulation.tick == first + timing.ticks or not can_go_on(run):
            held += 1
