"""A teacher's marks and comments, kept in the user's folder with one file per pupil and lab."""

from pathlib import Path
from typing import Annotated, Literal, NamedTuple

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from engine.core.errors import InputError
from engine.core.files.disk import explaining_os_errors, read_bytes, replacing
from engine.core.folders import user_folder
from engine.core.texts.message import message
from engine.labs.classroom.gathering import Remark, SchoolClass, identity_of
from engine.labs.classroom.pupils import Asked, Pupil, digest_of

FORMAT = 1
MAX_COMMENT, MAX_POINTS = 1000, 100
Comment = Annotated[str, Meta(max_length=MAX_COMMENT)]


class Mark(msgspec.Struct, frozen=True, omit_defaults=True):
    """What the teacher gave to one reply."""

    points: Annotated[float, Meta(ge=0, le=MAX_POINTS)] | None = None
    comment: Comment = ""
    reply: str = ""  # a digest of what was marked, which a later hand-in may change


class Sheet(msgspec.Struct, frozen=True):
    """The content of one pupil's file."""

    format: int = FORMAT
    lab: str = ""  # this and the name are only for whoever looks into the file
    pupil: str = ""
    comment: Comment = ""
    marks: dict[str, Mark] = {}  # by the question's key


class _Version(msgspec.Struct):
    format: int


class Score(NamedTuple):
    points: float | None  # None if it waits for the teacher, or is worth nothing
    by: Literal["teacher", "itself", "nobody"]
    comment: str = ""
    is_stale: bool = False  # the reply has changed since the teacher marked it


class Total(NamedTuple):
    points: float
    out_of: float
    to_mark: int


def _read(path: Path) -> Sheet:
    with explaining_os_errors("error.cannot_read", path):
        if not path.exists():
            return Sheet()
    content = read_bytes(path, 1)
    try:
        if (found := msgspec.json.decode(content, type=_Version).format) > FORMAT:
            cause = message("error.newer_format", found=found, known=FORMAT)
            raise InputError(cause, "", str(path))
        return msgspec.json.decode(content, type=Sheet)
    except (msgspec.DecodeError, ValueError, RecursionError):
        raise InputError(message("class.damaged_marks"), "", str(path)) from None


def _digest_of_reply(pupil: Pupil, asked: Asked) -> str:
    return digest_of([pupil.reply(asked), pupil.sketch(asked), pupil.correction(asked)])


def own_points(pupil: Pupil, asked: Asked) -> float | None:
    """Returns what a reply gets with no teacher: a choice or a number its due, and a blank 0."""
    if not asked.worth:
        return None
    if not pupil.has_replied(asked):
        return None if pupil.correction(asked).strip() else 0.0
    is_right = asked.question.is_right(pupil.reply(asked))
    return None if is_right is None else asked.worth * is_right


class Markbook:
    """A class's marks. Each change is on disk before its method returns."""

    def __init__(self, school_class: SchoolClass) -> None:
        self.school_class = school_class
        self.remarks = list(school_class.remarks)  # and the marks that could not be read
        self._folder = user_folder() / "marks" / identity_of(school_class.lab)
        self._sheets: dict[str, Sheet] = {}
        for pupil in school_class.pupils:
            try:
                self._sheets[pupil.key] = _read(self.file_of(pupil))
            except InputError as error:
                self._sheets[pupil.key] = Sheet()
                self.remarks.append(Remark(pupil.source.name, error.message, is_left_out=False))

    def file_of(self, pupil: Pupil) -> Path:
        return self._folder / f"{pupil.key}.json"

    def comment_on(self, pupil: Pupil) -> str:
        return self._sheets[pupil.key].comment

    def score(self, pupil: Pupil, asked: Asked) -> Score:
        mark = self._sheets[pupil.key].marks.get(asked.key, Mark())
        if mark.points is not None:
            is_stale = mark.reply != _digest_of_reply(pupil, asked)
            return Score(mark.points, "teacher", mark.comment, is_stale)
        points = own_points(pupil, asked)
        return Score(points, "nobody" if points is None else "itself", mark.comment)

    def awaits(self, pupil: Pupil, asked: Asked) -> bool:
        """Tells whether the teacher has yet to mark this reply as it now stands."""
        score = self.score(pupil, asked)
        return score.is_stale or (score.points is None and asked.worth > 0)

    def total(self, pupil: Pupil) -> Total:
        questions = self.school_class.questions
        return Total(
            round(sum(self.score(pupil, asked).points or 0.0 for asked in questions), 6),
            round(sum(asked.worth for asked in questions), 6),
            sum(self.awaits(pupil, asked) for asked in questions),
        )

    def give_points(self, pupil: Pupil, asked: Asked, points: float | None) -> None:
        """With None, the reply goes back to marking itself."""
        self._change_mark(pupil, asked, points=points, reply=_digest_of_reply(pupil, asked))

    def give_comment(self, pupil: Pupil, asked: Asked | None, comment: str) -> None:
        """Comments on one reply, or with None on the whole work."""
        if asked:
            self._change_mark(pupil, asked, comment=comment[:MAX_COMMENT])
        else:
            self._write(pupil, replace(_read(self.file_of(pupil)), comment=comment[:MAX_COMMENT]))

    def _change_mark(self, pupil: Pupil, asked: Asked, **changes: object) -> None:
        # Read again: another window may have written, and a damaged file must not be replaced.
        sheet = _read(self.file_of(pupil))
        mark = replace(sheet.marks.get(asked.key, Mark()), **changes)
        self._write(pupil, replace(sheet, marks=sheet.marks | {asked.key: mark}))

    def _write(self, pupil: Pupil, sheet: Sheet) -> None:
        sheet = replace(sheet, format=FORMAT, lab=self.school_class.lab.name, pupil=pupil.name)
        with explaining_os_errors("error.cannot_write", self._folder):
            self._folder.mkdir(parents=True, exist_ok=True)
        with replacing(self.file_of(pupil)) as file:
            file.write(msgspec.json.format(msgspec.json.encode(sheet)) + b"\n")
        self._sheets[pupil.key] = sheet
