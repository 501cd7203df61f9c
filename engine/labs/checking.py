"""Playing a lab on many seeds, to count how often each of its claims holds."""

import dataclasses
import math
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import msgspec

from engine.core.errors import InputError
from engine.core.plugins.consent import admit, plugins_in
from engine.core.plugins.faults import located
from engine.core.plugins.library import Library, Plugin
from engine.core.texts.message import Message
from engine.experiments.batches.failures import FailureSummary
from engine.experiments.batches.runner import Outcome, Workers, perform_all
from engine.labs.claims import Claim, in_words
from engine.labs.lab import PLAN, Lab
from engine.labs.plan import LabStep
from engine.labs.rehearsal import Rehearsal

SEEDS = 20
RELIABLE = 0.95  # of the seeds: in a class of thirty, one or two pupils then see something else


@dataclass
class ClaimTally:
    """How one claim has fared on the seeds played so far."""

    step: LabStep
    number: int  # of its step, from 1
    claim: Claim
    held: int = 0
    failed_on: list[int] = field(default_factory=list)
    found: list[float] = field(default_factory=list)  # the measure, on each seed

    @property
    def of(self) -> int:
        return self.held + len(self.failed_on)

    @property
    def extremes(self) -> tuple[float, float] | None:
        """The lowest and the highest figure found, if any seed had one."""
        known = [figure for figure in self.found if math.isfinite(figure)]
        return (min(known), max(known)) if known else None

    @property
    def is_reliable(self) -> bool:
        return self.of > 0 and self.held >= RELIABLE * self.of


class LabCheck:
    """The check of a lab. ``play`` fills ``tallies``, and may run on any thread."""

    def __init__(self, lab: Lab, seeds: Sequence[int], library: Library) -> None:
        self.lab, self.seeds = lab, seeds
        self._folders = [str(folder) for folder in library.added]
        self.tallies = [
            ClaimTally(step, number, claim)
            for number, step in enumerate(lab.plan.steps, 1)
            for claim in step.claims
        ]
        self.failures = FailureSummary()
        self._labels: dict[str, Message] = {}

    def play(self, workers: Workers, cancelled: threading.Event | None = None) -> Iterator[int]:
        """Plays every seed, and yields each as it ends."""
        lab = self.lab
        admit(plugins_in([lab.worlds, lab.ias]))  # a worker has no guard
        task = partial(_play, msgspec.msgpack.encode([lab.files, lab.ias]), self._folders)
        tasks = ((seed, partial(task, seed)) for seed in self.seeds)
        for seed, outcome in perform_all(tasks, workers, cancelled):
            self.failures.note(outcome)
            self._labels |= outcome.labels
            for tally, (holds, found) in zip(self.tallies, outcome.claims, strict=False):
                tally.found.append(found)
                if holds:
                    tally.held += 1
                else:
                    tally.failed_on.append(seed)
            yield seed

    def in_words(self, tally: ClaimTally) -> Message:
        return in_words(tally.claim, self.lab.endings[tally.step.id].tick, self._labels)


def _play(packed: bytes, folders: list[str], seed: int) -> bytes:
    files, ias = msgspec.msgpack.decode(packed, type=tuple[dict[str, str], tuple[Plugin, ...]])
    lab = dataclasses.replace(Lab.of("", files, None), ias=ias)
    claims, labels, place = [], dict[str, Message](), ""
    try:
        with Rehearsal(lab, seed, Library(map(Path, folders))) as rehearsal:
            for number, step in enumerate(lab.plan.steps, 1):
                place = f"steps[{number}].do"
                tab = rehearsal.perform(step)
                for rank, claim in enumerate(step.claims, 1):
                    place = f"steps[{number}].claims[{rank}]"
                    claims.append(rehearsal.verdict(step, claim)[:2])
                    named = tab.run.labels(0).items()
                    wanted = claim.measure, claim.other
                    labels |= {m.column: label for m, label in named if m.column in wanted}
            journals = [tab.run.simulation.journal for tab in rehearsal.tabs.values()]
            faults = {r.ia: located(r.fault) for each in journals for r in reversed(each.faults)}
    except InputError as error:
        return msgspec.msgpack.encode(
            Outcome(failure=InputError(error.message, place, PLAN).message)
        )
    return msgspec.msgpack.encode(Outcome(claims=claims, labels=labels, first_faults=faults))
