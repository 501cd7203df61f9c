"""A class as the table of ``neonoe class``, whose columns are the same in every language."""

from collections.abc import Iterator
from math import nan

from engine.labs.classroom.marks import Markbook
from engine.labs.classroom.pupils import Asked, Pupil
from engine.labs.questions import choice_in, number_in

Cell = str | float
_COLUMNS = (
    "name", "file", "step", "steps", "replies", "questions", "points", "out_of", "to_mark",
    "comment",
)  # fmt: skip


def _reply(pupil: Pupil, asked: Asked, choices: list[str]) -> Cell:
    reply = pupil.reply(asked)
    if asked.question.kind == "number":
        return nan if (number := number_in(reply)) is None else number
    if asked.question.kind == "sketch":
        return " ".join(f"{height:.4g}" for height in pupil.sketch(asked))
    return choice_in(reply, choices) if asked.question.kind == "choice" else reply


def class_table(book: Markbook, language: str) -> Iterator[list[Cell]]:
    """Yields the headings, then a row per pupil. A choice is in its words in that language."""
    lab, questions = book.school_class.lab, book.school_class.questions
    headings: list[Cell] = [*_COLUMNS]
    for asked in questions:
        corrected = ["correction"] if asked.part == "ask" else []
        headings += (f"{asked.key}.{end}" for end in ("reply", *corrected, "points", "comment"))
    yield headings
    for pupil in book.school_class.pupils:
        cells: list[Cell] = [pupil.name, pupil.source.name, pupil.reached, len(lab.plan.steps)]
        cells += sum(map(pupil.has_replied, questions)), len(questions)
        cells += *book.total(pupil), book.comment_on(pupil)
        for asked in questions:
            score = book.score(pupil, asked)
            cells.append(_reply(pupil, asked, asked.texts(lab, language).choices(asked.part)))
            cells += [pupil.correction(asked)] if asked.part == "ask" else []
            cells += nan if score.points is None else score.points, score.comment
        yield cells
