"""A class as the window shows it: by name, or with nothing that gives a name away."""

import re

from engine.labs.classroom.marks import Markbook, Score
from engine.labs.classroom.pupils import Asked, Pupil
from engine.labs.plan import StepTexts
from workbench.panels.labs.replies import reply_in_words
from workbench.shell.ui.language import language, tr
from workbench.shell.ui.numbers import write_number


class Roster:
    def __init__(self, book: Markbook, hides_names: bool = False) -> None:
        self.book, self.school_class, self.hides_names = book, book.school_class, hides_names
        # In alphabetical order, everyone could count down to a classmate.
        pupils = self.school_class.pupils
        self.pupils = sorted(pupils, key=lambda pupil: pupil.key) if hides_names else pupils
        self._numbers = {pupil: number for number, pupil in enumerate(self.pupils, 1)}

    def name_of(self, pupil: Pupil) -> str:
        return (
            tr("class.anonymous", number=self._numbers[pupil]) if self.hides_names else pupil.name
        )

    def texts_of(self, asked: Asked) -> StepTexts:
        return asked.texts(self.school_class.lab, language().code)

    def title_of(self, asked: Asked) -> str:
        title, part = self.texts_of(asked).title, tr(f"guided.{asked.part}")
        return tr("class.question_entry", number=asked.number, title=title, part=part)

    def in_words(self, asked: Asked, reply: str) -> str:
        return reply_in_words(asked.question, reply, self.texts_of(asked).choices(asked.part))

    def reply_of(self, pupil: Pupil, asked: Asked) -> str:
        if pupil.sketch(asked):
            return tr("class.sketched")
        if asked.question.kind == "text":
            return self._unsigned(pupil, pupil.reply(asked))
        return self.in_words(asked, pupil.reply(asked))

    def correction_of(self, pupil: Pupil, asked: Asked) -> str:
        return self._unsigned(pupil, pupil.correction(asked))

    def _unsigned(self, pupil: Pupil, text: str) -> str:
        """Pupils sign their answers. Only a capital tells Ms White from a white moth."""
        if not (self.hides_names and (words := re.findall(r"[^\W\d]{2,}", pupil.work.pupil))):
            return text
        forms = {form for word in words for form in (word.capitalize(), word.upper())}
        return re.sub(rf"\b(?:{'|'.join(map(re.escape, forms))})\b", "…", text)


def fraction(part: float, whole: float) -> str:
    return tr("class.fraction", part=write_number(part), whole=write_number(whole))


def score_in_words(score: Score) -> str:
    if score.points is None:
        return ""
    points = write_number(score.points)
    if score.is_stale:
        return tr("class.stale", points=points)
    return tr("class.by_itself", points=points) if score.by == "itself" else points


def right_answer(roster: Roster, asked: Asked) -> str:
    question = asked.question
    if question.right is None or question.kind not in ("choice", "number"):
        return ""
    if question.kind == "choice":
        return roster.in_words(asked, str(int(question.right)))
    margin = f" ± {write_number(question.within)}" if question.within else ""
    return write_number(question.right) + margin
