"""One pupil's work as the teacher reads it, and the questions that it replies to."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from engine.core.errors import InputError, in_file
from engine.core.texts.message import message
from engine.labs.classroom.hand_ins import Source, notebook_at, one_line
from engine.labs.lab import Lab, in_language
from engine.labs.notebook import LabTab, Work
from engine.labs.plan import LabStep, Plan, StepTexts
from engine.labs.questions import PARTS, Part, Question


class Asked(NamedTuple):
    """One question of a lab."""

    number: int  # of its step, from 1
    step: LabStep
    part: Part

    @property
    def key(self) -> str:
        return f"{self.step.id}.{self.part}"

    @property
    def question(self) -> Question:
        return self.step.question(self.part)

    @property
    def worth(self) -> float:
        return self.question.worth(self.part)

    def texts(self, lab: Lab, language: str) -> StepTexts:
        return in_language(lab.texts, language).steps[self.step.id]


def questions_of(lab: Lab, plan: Plan) -> list[Asked]:
    """Lists a lab's questions. The plan is its own, or the one that has the right answers."""
    every = (Asked(n, step, part) for n, step in enumerate(plan.steps, 1) for part in PARTS)
    return [asked for asked in every if asked.texts(lab, "en").question(asked.part)]


def digest_of(content: object) -> str:
    return hashlib.sha256(msgspec.msgpack.encode(content, order="sorted")).hexdigest()[:16]


def without_charts(work: Work) -> Work:
    return replace(work, pages={id_: replace(page, chart=b"") for id_, page in work.pages.items()})


@dataclass(frozen=True, eq=False)
class Pupil:
    source: Source
    lab: Lab  # as this pupil got it
    work: Work  # less its pictures, which stay in the file
    pictured: frozenset[str]  # the steps that have one

    @cached_property
    def signature(self) -> str:
        """The name that the pupil gave, if any, in the form in which names are compared."""
        return one_line(self.work.pupil).casefold()

    @cached_property
    def name(self) -> str:
        return one_line(self.work.pupil) or self.source.name

    @cached_property
    def key(self) -> str:
        """What tells this pupil from all others, whichever copy of the work is read."""
        is_known = self.work.ticket or self.signature
        return digest_of([self.work.ticket, self.signature if is_known else self.source.name])

    @cached_property
    def reached(self) -> int:
        """The furthest step, from 1. A pupil may have gone back before saving."""
        steps = self.lab.plan.steps
        written = (n for n, step in enumerate(steps, 1) if step.id in self.work.pages)
        return min(len(steps), max(self.work.step + 1, max(written, default=0)))

    def reply(self, asked: Asked) -> str:
        return self.work.page(asked.step.id).reply(asked.part)

    def correction(self, asked: Asked) -> str:
        return self.work.page(asked.step.id).correction if asked.part == "ask" else ""

    def sketch(self, asked: Asked) -> list[float]:
        return self.work.page(asked.step.id).sketch if asked.question.kind == "sketch" else []

    def has_replied(self, asked: Asked) -> bool:
        return bool(self.reply(asked).strip() or self.sketch(asked))

    def whole_work(self) -> Work:
        """Reads the work again, with its pictures. Raises InputError if it has changed."""
        if not self.pictured:
            return self.work
        with in_file(self.source.name):
            work = LabTab.unpacked(notebook_at(self.source), lambda *_: self.lab).notebook.work
            # As bytes, since a sample that is not a number would differ from itself.
            if digest_of(without_charts(work)) != digest_of(self.work):
                raise InputError(message("class.file_changed"))
        return work
