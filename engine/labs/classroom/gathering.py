"""Sorting out what was handed in: the class's lab, one work per pupil, and a word on the rest."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from threading import Event
from typing import NamedTuple

import msgspec

from engine.core.errors import InputError
from engine.core.files.disk import MEGABYTE
from engine.core.texts.message import Message, message
from engine.labs.classroom.hand_ins import HandIn, hand_ins
from engine.labs.classroom.pupils import Asked, Pupil, digest_of, questions_of, without_charts
from engine.labs.handouts import plan_with_answers
from engine.labs.lab import Lab, in_language
from engine.labs.notebook import LabTab
from engine.labs.plan import Plan

MAX_KEPT_MEGABYTES = 64  # of the labs, texts and figures that stay in memory, as files hold them


class Remark(NamedTuple):
    """What the teacher should know of a file."""

    file: str
    text: Message
    is_left_out: bool = True


@dataclass(frozen=True)
class SchoolClass:
    lab: Lab
    questions: list[Asked]
    has_answers: bool  # or else the right ones are on the computer that handed the lab out
    pupils: list[Pupil]  # by name
    remarks: list[Remark]


class NoWorkError(InputError):
    """No file holds a pupil's work. The remarks say what each is instead."""

    def __init__(self, place: Path, remarks: list[Remark]) -> None:
        super().__init__(message("class.no_work"), "", str(place))
        self.remarks = remarks


def identity_of(lab: Lab) -> str:
    """Is the same for each version of a lab that keeps its name and its steps."""
    return digest_of([lab.name, [step.id for step in lab.plan.steps]])


class _Reader:
    """Reads notebooks, and parses each distinct lab once."""

    def __init__(self) -> None:
        self._labs: dict[str, Lab | Message] = {}
        self._lab: Lab | None = None  # of the notebook being read
        self._kept = 0

    def pupil_of(self, found: HandIn) -> Pupil:
        if isinstance(found.notebook, Message):
            raise InputError(found.notebook)
        tab = LabTab.unpacked(found.notebook, self._lab_of)
        if tab.is_handout:
            raise InputError(message("class.handout"))
        assert self._lab  # the tab's is a copy, with this file's IAs
        whole = tab.notebook.work
        self._keep(work := without_charts(whole))
        pictured = frozenset(step for step, page in whole.pages.items() if page.chart)
        return Pupil(found.source, self._lab, work, pictured)

    def _lab_of(self, name: str, files: dict[str, str]) -> Lab:
        if (digest := digest_of([name, files])) not in self._labs:
            self._keep(files)
            try:
                self._labs[digest] = Lab.of(name, files, None)
            except InputError as error:
                self._labs[digest] = error.message
        if isinstance(lab := self._labs[digest], Message):
            raise InputError(lab)
        self._lab = lab
        return lab

    def _keep(self, content: object) -> None:
        if (kept := self._kept + len(msgspec.msgpack.encode(content))) > (
            MAX_KEPT_MEGABYTES * MEGABYTE
        ):
            raise InputError(message("class.no_room", limit=MAX_KEPT_MEGABYTES))
        self._kept = kept


def gather(place: Path, language: str = "en", abandoned: Event | None = None) -> SchoolClass:
    """Reads a folder or a zip. Of each save it reads the notebook alone, so no code can run."""
    reader, everyone, remarks = _Reader(), list[Pupil](), list[Remark]()
    for found in takewhile(lambda _: not (abandoned and abandoned.is_set()), hand_ins(place)):
        try:
            everyone.append(reader.pupil_of(found))
        except InputError as error:
            remarks.append(Remark(found.source.name, error.cause))
    if not everyone:
        raise NoWorkError(place, remarks)
    by_lab = _grouped(everyone, lambda pupil: identity_of(pupil.lab))
    ours = max(by_lab, key=lambda works: len({pupil.key for pupil in works}))
    for pupil in (pupil for works in by_lab if works is not ours for pupil in works):
        title = in_language(pupil.lab.texts, language).title
        remarks.append(Remark(pupil.source.name, message("class.other_lab", title=title)))
    pupils = []
    for copies in _grouped(ours, lambda pupil: pupil.key):
        pupils.append(best := max(copies, key=_advance))
        cause = message("class.duplicate", file=best.source.name)
        remarks += (Remark(copy.source.name, cause) for copy in copies if copy is not best)
    pupils.sort(key=_alphabetical)
    lab, answers = _commonest_version(pupils)
    remarks += _doubts(pupils, lab)
    questions = questions_of(lab, answers or lab.plan)
    remarks.sort(key=lambda remark: remark.file.casefold())
    return SchoolClass(lab, questions, answers is not None, pupils, remarks)


def _grouped(pupils: Iterable[Pupil], key: Callable[[Pupil], object]) -> list[list[Pupil]]:
    groups = defaultdict[object, list[Pupil]](list)
    for pupil in pupils:
        groups[key(pupil)].append(pupil)
    return list(groups.values())


def _advance(pupil: Pupil) -> tuple[float, ...]:
    """Orders the copies of one work. Of two that are as full, the later is the better."""
    pages = pupil.work.pages.values()
    texts = [text.strip() for p in pages for text in (p.prediction, p.answer, p.correction)]
    done = sum(map(bool, texts)) + sum(bool(p.sketch) + p.predicted + p.explained for p in pages)
    return done + len(pupil.pictured), pupil.reached, pupil.source.changed, sum(map(len, texts))


def _alphabetical(pupil: Pupil) -> tuple[str, str]:
    letters = unicodedata.normalize("NFKD", pupil.name.casefold())
    return "".join(c for c in letters if not unicodedata.combining(c)), pupil.key


def _commonest_version(pupils: list[Pupil]) -> tuple[Lab, Plan | None]:
    """Returns the lab that most pupils got, and its plan with the right answers if it is here."""
    labs = {id(pupil.lab): pupil.lab for pupil in pupils}
    versions = [labs[key] for key, _ in Counter(id(pupil.lab) for pupil in pupils).most_common()]
    alike = (lab for lab in versions if _form_of(lab) == _form_of(versions[0]))
    plans = filter(None, map(plan_with_answers, alike))
    ids = [step.id for step in versions[0].plan.steps]
    return versions[0], next((p for p in plans if [step.id for step in p.steps] == ids), None)


def _form_of(lab: Lab) -> list[object]:
    """All that a mended typo leaves as it was, and that marks depend on."""
    return [
        (asked.key, asked.question, len(asked.texts(lab, "en").choices(asked.part)))
        for asked in questions_of(lab, lab.plan)
    ]


def _doubts(pupils: list[Pupil], lab: Lab) -> Iterator[Remark]:
    """Names the works that are kept, but that may not be what they seem."""
    twins = {
        "class.same_ticket": _grouped(
            (p for p in pupils if p.work.ticket), lambda p: p.work.ticket
        ),
        "class.same_name": _grouped((p for p in pupils if p.signature), lambda p: p.signature),
    }
    for key, groups in twins.items():
        for group in (group for group in groups if len(group) > 1):
            for pupil in group:
                other = group[1] if pupil is group[0] else group[0]
                text = message(key, name=other.name, file=other.source.name)
                yield Remark(pupil.source.name, text, is_left_out=False)
    for pupil in pupils:
        if pupil.lab is not lab and _form_of(pupil.lab) != _form_of(lab):
            yield Remark(pupil.source.name, message("class.other_version"), is_left_out=False)
