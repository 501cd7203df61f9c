"""What leaves a class's window: its marks as a table, and a commented report for each pupil."""

import re
from collections.abc import Iterator
from itertools import count
from math import nan
from pathlib import Path
from threading import Event
from typing import NamedTuple

from msgspec.structs import replace

from engine.core.errors import InputError
from engine.core.files.disk import explaining_os_errors, unreserved
from engine.labs.classroom.marks import Markbook
from engine.labs.classroom.pupils import Pupil
from workbench.panels.classroom.roster import Roster, fraction, right_answer
from workbench.panels.labs.report import Note, Notes, write_work
from workbench.shell.ui.language import Text, tr
from workbench.shell.ui.numbers import write_number

_NAME_BYTES = 120


class Written(NamedTuple):
    folder: Path
    reports: int
    without_charts: list[Pupil]  # their files could not be read again


def marks_table(book: Markbook) -> Iterator[list[Text]]:
    roster, marked = Roster(book), [asked for asked in book.school_class.questions if asked.worth]
    titles = (f"{roster.title_of(asked)} (/{write_number(asked.worth)})" for asked in marked)
    first = ("class.pupil", "class.points", "class.out_of", "class.to_mark")
    yield [*map(tr, first), *titles, tr("class.overall"), tr("class.file")]
    for pupil in roster.pupils:
        given = (book.score(pupil, asked).points for asked in marked)
        points = (nan if each is None else each for each in given)
        yield [pupil.name, *book.total(pupil), *points, book.comment_on(pupil), pupil.source.name]


def notes_on(book: Markbook, pupil: Pupil) -> Notes:
    by_question = {}
    for asked in book.school_class.questions:
        score = book.score(pupil, asked)
        points = "" if score.points is None else fraction(score.points, asked.worth)
        right = right_answer(Roster(book), asked) if score.points != asked.worth else ""
        said = filter(None, [right and tr("class.right", answer=right), score.comment])
        by_question[asked.step.id, asked.part] = Note(points, "\n".join(said))
    total = book.total(pupil)
    points = tr("paper.total", points=write_number(total.points), out_of=write_number(total.out_of))
    lines = [book.comment_on(pupil), total.to_mark and tr("paper.provisional", count=total.to_mark)]
    comment = "\n".join(str(line) for line in lines if line)
    return Notes(Note(points if total.out_of else "", comment), by_question)


def _names(wanted: str) -> Iterator[str]:
    """Yields a name that any system takes, then the same with 2, 3 and so on."""
    name = re.sub(r"[^\w\- ()'’]+", "_", wanted).encode()[:_NAME_BYTES].decode(errors="ignore")
    yield (name := unreserved(name.strip("_ -") or "_"))
    yield from (f"{name} ({number})" for number in count(2))


def write_reports(book: Markbook, parent: Path, abandoned: Event) -> Written:
    """Writes the reports in a new folder, where they can replace no file of a pupil's."""
    with explaining_os_errors("error.cannot_write", parent):
        folders = (parent / name for name in _names(tr("class.reports_folder")))
        (folder := next(each for each in folders if not each.exists())).mkdir()
    taken, without_charts = set[str](), []
    for pupil in book.school_class.pupils:
        if abandoned.is_set():
            break
        name = next(name for name in _names(pupil.name) if name.casefold() not in taken)
        taken.add(name.casefold())
        try:
            work = pupil.whole_work()
        except InputError:
            work = pupil.work
            without_charts.append(pupil)
        signed = replace(work, pupil=pupil.name)
        write_work(pupil.lab, signed, folder / f"{name}.pdf", notes_on(book, pupil))
    return Written(folder, len(taken), without_charts)
