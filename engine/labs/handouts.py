"""Handing a lab out as one file, from which each pupil starts a work of their own.

A handout is a save of the lab's first world at tick 0, whose notebook is marked as one.
"""

import dataclasses
import hashlib
import secrets
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from engine.core.errors import InputError
from engine.core.files.disk import explaining_os_errors, read_text, replacing
from engine.core.folders import user_folder
from engine.core.plugins.library import Library
from engine.core.texts.message import message
from engine.labs.folders import MAX_MEGABYTES
from engine.labs.lab import PLAN, TEACHER, Lab, parsed
from engine.labs.notebook import MAX_TICKET, LabTab, Notebook, Work
from engine.labs.plan import Handout, LabStep, Plan, Texts
from engine.labs.writing import files_of
from engine.storage.opening import is_save, start
from engine.storage.saves import write_save


def _without_answers(step: LabStep) -> LabStep:
    predict = replace(step.predict, right=None, within=0.0)
    return replace(step, predict=predict, ask=replace(step.ask, right=None, within=0.0))


def _without_explanations(texts: Texts) -> Texts:
    return replace(texts, steps={id_: replace(own, explain="") for id_, own in texts.steps.items()})


def for_pupils(lab: Lab, choices: Handout) -> Lab:
    """Returns the lab less what pupils must not get. Its plan and texts lose their comments too."""
    plan, texts = replace(lab.plan, handout=choices), lab.texts
    if not choices.explanations:
        plan = replace(plan, steps=[_without_answers(step) for step in plan.steps])
        texts = {language: _without_explanations(own) for language, own in texts.items()}
    files = {
        name: text
        for name, text in (lab.files | files_of(plan, texts, {})).items()
        if choices.teacher_page or not TEACHER.fullmatch(name)
    }
    return dataclasses.replace(Lab.of(lab.name, files, None), ias=lab.ias)


def write_handout(path: Path, lab: Lab, choices: Handout, library: Library) -> None:
    """Writes the handout. Right answers that it leaves out are kept in the user's folder."""
    given = for_pupils(lab, choices)
    refuse_to_replace_work(path, None)
    if not choices.explanations:
        key = _key_file(given)
        with explaining_os_errors("error.cannot_write", key):
            key.parent.mkdir(parents=True, exist_ok=True)
        with replacing(key) as file:
            file.write(lab.files[PLAN].encode())
    first = given.plan.worlds[0]
    tab = LabTab(Notebook(given, {}), first, is_handout=True)
    with start([given.world(first, library)], library) as run:
        write_save(path, run, tab.packed(Work()))


def _key_file(given: Lab) -> Path:
    fingerprint = hashlib.sha256(msgspec.msgpack.encode(given.files, order="sorted")).hexdigest()
    return user_folder() / "answers" / f"{fingerprint[:32]}.toml"


def plan_with_answers(given: Lab) -> Plan | None:
    """Returns a lab's plan with its right answers. None if it was handed out without them, from
    another computer."""
    if given.plan.handout.explanations:
        return given.plan
    with suppress(InputError):
        return parsed(read_text(_key_file(given), MAX_MEGABYTES), Plan)
    return None


def _lab_in(path: Path) -> LabTab | None:
    """Whatever cannot be read as a lab is left for whoever opens the file to explain."""
    with suppress(InputError, OSError):
        if path.is_file() and is_save(path):
            return LabTab.from_save(path)
    return None


def handout_at(path: Path) -> Lab | None:
    """Returns the lab of a file that is a handout, or else None."""
    tab = _lab_in(path)
    return tab.notebook.lab if tab and tab.is_handout else None


def begin_work(given: Lab, pupil: str, language: str, usual: Mapping[str, str]) -> Notebook:
    """Returns a pupil's empty notebook. ``usual`` has the application's texts in that language."""
    work = Work(pupil=pupil, ticket=1 + secrets.randbelow(MAX_TICKET))
    return Notebook(given, given.names(language, usual), work, saved=work)


def refuse_to_replace_work(path: Path, work: Work | None) -> None:
    """Raises InputError if that file is a handout or a pupil's, and this is not that pupil's work.

    With None for the work, a handout is being written, which may replace another.
    """
    if not (tab := _lab_in(path)):
        return
    theirs = tab.notebook.work
    if tab.is_handout and work is not None:
        raise InputError(message("handout.keep_it"), "", str(path))
    if theirs.ticket and (work is None or work.ticket != theirs.ticket):
        raise InputError(message("handout.others_work", name=theirs.pupil), "", str(path))
