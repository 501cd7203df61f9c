"""Doing a lab's steps with no window, one after the other, as **Do it for me** would."""

from contextlib import ExitStack
from dataclasses import dataclass
from typing import Self

from msgspec.structs import replace

from engine.core.errors import InputError, unknown
from engine.core.plugins.library import Library
from engine.core.run.history import Series
from engine.core.run.run import Run
from engine.core.settings.declaring import WorldSettings
from engine.core.texts.catalog import english
from engine.experiments.batches.stopped_ias import require_playing
from engine.labs.claims import Claim, Verdict, verdict_on
from engine.labs.deeds import edits_of
from engine.labs.lab import Lab
from engine.labs.plan import Deed, LabStep
from engine.storage.opening import start


@dataclass(eq=False)
class Tab:
    """A run, which only goes to the tick where its tab stands once that matters.

    Steps go back to the start again and again, and most of those ticks need not be played twice.
    """

    run: Run
    tick: int = 0
    is_edited: bool = False
    trunk: "Tab | None" = None

    def caught_up(self) -> Run:
        """Raises InputError if an IA has stopped: a branch would no longer know why."""
        self.run.seek(self.tick)
        require_playing(self.run.simulation)
        return self.run

    def series_until(self, tick: int) -> Series:
        """Raises InputError if an IA has stopped, since the figures then mean nothing."""
        if self.run.horizon < tick:
            self.run.seek(tick)
        require_playing(self.run.simulation)
        return self.run.whole_series(0)


class Rehearsal:
    """A lab on one seed. With None, each world has the seed of its file."""

    def __init__(self, lab: Lab, seed: int | None, library: Library) -> None:
        self._lab, self._seed, self._library = lab, seed, library
        self._runs = ExitStack()
        self.tabs: dict[str, Tab] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._runs.close()

    def perform(self, step: LabStep) -> Tab:
        """Does a step's deeds, and returns the tab that it ends in."""
        name = self._lab.plan.worlds[0]
        for deed in step.do:
            name = deed.open or name
            for part in deed.unattended:
                self._do(name, part)
            name = deed.branch or name
        return self._tab(self._lab.endings[step.id].tab)

    def verdict(self, step: LabStep, claim: Claim) -> Verdict:
        """Judges a claim of the step that was done last."""
        name, end = self._lab.endings[step.id]
        tab, last = self._tab(name), claim.last_tick(end)
        own = original = tab.series_until(last)
        known = [measure.column for measure in own.names]
        for column in filter(None, (claim.measure, claim.other)):
            if column not in known:
                raise InputError(unknown("error.unknown_value", column, known))
        if tab.trunk and claim.than == "original":
            original = tab.trunk.series_until(last)
        return verdict_on(claim, end, own, original)

    def _world_of(self, name: str) -> WorldSettings:
        world = self._lab.world(self._lab.root_of(name), self._library)
        return world if self._seed is None else replace(world, seed=self._seed)

    def _started(self, name: str) -> Run:
        return self._runs.enter_context(start([self._world_of(name)], self._library))

    def _tab(self, name: str) -> Tab:
        if name not in self.tabs:
            self.tabs[name] = Tab(self._started(name))
        return self.tabs[name]

    def _do(self, name: str, deed: Deed) -> None:
        tab = self._tab(name)
        if deed.reset and tab.is_edited:
            tab.run.close()
            tab.run, tab.is_edited = self._started(name), False
        if deed.tick is not None:
            tab.tick = deed.tick
        elif deed.branch:
            copy = self._runs.enter_context(tab.caught_up().branch())
            self.tabs[deed.branch] = Tab(copy, tab.tick, tab.is_edited, trunk=tab)
        elif deed.set or deed.event or deed.remove_manager:
            run = tab.caught_up()
            for command in edits_of(deed, run.simulation, self._lab.ias, english()):
                run.edit(command)
                tab.is_edited = True
