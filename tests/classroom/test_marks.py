"""Marks, tallies and curves of a class."""

import csv
import shutil

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.core.errors import InputError
from engine.labs.classroom.curves import curves_at
from engine.labs.classroom.gathering import gather
from engine.labs.classroom.hand_ins import Source
from engine.labs.classroom.marks import Markbook
from engine.labs.classroom.pupils import Pupil, questions_of
from engine.labs.classroom.tallies import tally
from engine.labs.handouts import for_pupils
from engine.labs.notebook import Page, Work
from engine.labs.plan import Handout
from tests.classroom.support import curves, hand_in, warren
from tests.support import ROOT, neonoe

CHOICE, TEXT, SKETCH, NUMBER = questions_of(warren(), warren().plan)


@pytest.fixture
def box(tmp_path):
    right = {"guess": Page("2", answer="Grass"), "count": Page(answer="130.0", sketch=[0, 200])}
    wrong = {"guess": Page("1", answer="Luck"), "count": Page(answer="130.5")}
    for name, pages in (("Ali", right), ("Léa", wrong), ("Zoé", {})):
        hand_in(tmp_path / "box" / f"{name}.neonoe", warren(), name, **pages)
    return tmp_path / "box"


def opened(box):
    book = Markbook(gather(box))
    return book, *book.school_class.pupils


def test_choices_numbers_and_blanks_mark_themselves(box):
    book, *pupils = opened(box)
    assert [book.total(pupil) for pupil in pupils] == [(2, 4, 1), (0, 4, 1), (0, 4, 0)]
    assert [pupil.reached for pupil in pupils] == [2, 2, 1]


def test_without_the_right_answers_they_wait_for_the_teacher(tmp_path):
    given = for_pupils(warren(), Handout(explanations=False))
    book, ali = opened(hand_in(tmp_path / "a.neonoe", given, "Ali", count=Page(answer="120")))
    assert not book.school_class.has_answers
    assert book.awaits(ali, book.school_class.questions[-1])


def test_marks_follow_the_pupil_from_a_folder_to_a_zip(box):
    book, ali, lea, _ = opened(box)
    book.give_points(ali, TEXT, 1.5)
    book.give_points(lea, NUMBER, 0.5)
    book.give_comment(lea, NUMBER, "Nearly")
    book.give_comment(lea, None, "Good")
    book, ali, lea, _ = opened(box.parent / shutil.make_archive(str(box), "zip", box))
    assert (book.total(ali), book.comment_on(lea)) == ((3.5, 4, 0), "Good")
    assert book.score(lea, NUMBER) == (0.5, "teacher", "Nearly", False)
    book.give_points(lea, NUMBER, None)
    assert book.score(lea, NUMBER) == (0, "itself", "Nearly", False)


def test_an_answer_that_is_handed_in_anew_waits_again(box):
    book, ali, *_ = opened(box)
    book.give_points(ali, TEXT, 2)
    hand_in(box / "Ali.neonoe", warren(), "Ali", guess=Page("2", answer="Foxes"))
    book, ali, *_ = opened(box)
    assert book.score(ali, TEXT).is_stale and book.total(ali) == (3, 4, 1)


def test_two_windows_keep_each_others_marks(box):
    (first, ali, *_), (second, same, *_) = opened(box), opened(box)
    first.give_points(ali, TEXT, 2)
    second.give_comment(same, None, "Good")
    book, ali, *_ = opened(box)
    assert (book.total(ali).points, book.comment_on(ali)) == (4, "Good")


@pytest.mark.parametrize("content", ['{"format": 1, "marks": {', '{"format": 2}'])
def test_marks_that_cannot_be_read_are_named_and_never_replaced(box, content):
    book, ali, *_ = opened(box)
    book.give_points(ali, TEXT, 2)
    book.file_of(ali).write_text(content)
    book, ali, *_ = opened(box)
    assert [remark.file for remark in book.remarks] == ["Ali.neonoe"]
    with pytest.raises(InputError):
        book.give_points(ali, TEXT, 1)
    assert book.file_of(ali).read_text() == content


def test_marks_of_format_1(home):
    stored = ROOT / "tests" / "fixtures" / "format3"
    shutil.copytree(stored / "marks", home / "marks")
    book, pupil = opened(stored / "work.neonoe")
    assert (book.total(pupil), book.comment_on(pupil)) == ((1.5, 3, 0), "Très bien")
    assert book.score(pupil, book.school_class.questions[1]) == (0.5, "teacher", "Why?", False)


def test_a_tally_counts_each_choice_and_each_number(box):
    _, *pupils = opened(box)
    bars = [(bar.pupils, bar.is_right) for bar in tally(pupils, CHOICE, 3)]
    assert bars == [(1, False), (1, True), (0, False)]
    assert tally(pupils, NUMBER, 0) == [(130, 130, 1, True), (130.5, 130.5, 1, False)]


@given(st.lists(st.floats(-1e12, 1e12) | st.integers(0, 200), max_size=60))
def test_any_numbers_fit_in_ten_bars(numbers):
    works = (Work(pages={"count": Page(answer=repr(number))}) for number in numbers)
    bars = tally([Pupil(Source("", ROOT), warren(), w, frozenset()) for w in works], NUMBER, 0)
    assert len(bars) <= 10 and sum(bar.pupils for bar in bars) == len(numbers)


def test_runs_of_any_length_are_laid_over_the_same_ticks(tmp_path):
    runs = {
        "A": curves(0, 60),
        "B": curves(0, 30, last_tick=30),
        "C": curves(0, 600, last_tick=600),
    }
    for name, kept in runs.items():
        hand_in(tmp_path / "box" / f"{name}.neonoe", warren(), name, guess=Page(curves=kept))
    found = curves_at(gather(tmp_path / "box"), CHOICE.step)
    ((label, _, heights),) = found.curves
    assert (label, found.ticks[-1]) == ("Rabbits", 60)
    assert np.allclose(heights[0], found.ticks) and np.allclose(heights[2], found.ticks)
    assert heights[1][30] == 30 and np.isnan(heights[1][31:]).all()


def test_the_command_keeps_pupils_words_as_text(box):
    typed = '=HYPERLINK("x"),\n"two"'
    hand_in(box / "max.neonoe", warren(), "+Max\x1b[2J\u202e", guess=Page(answer=typed))
    (box / "broken.neonoe").touch()
    done = neonoe("class", box, "--csv", table := box.parent / "marks.csv")
    assert done.returncode == 0 and "broken.neonoe" in done.stderr
    assert "\x1b" not in done.stdout and "\u202e" not in done.stdout
    with table.open(encoding="utf-8-sig", newline="") as file:
        first, ali, *_ = csv.DictReader(file)
    assert (first["name"], first["guess.ask.reply"]) == ("'+Max [2J", f"'{typed}")
    assert [ali[key] for key in ("points", "count.predict.reply")] == ["2", "0 200"]


def test_the_command_writes_over_no_pupils_file(box):
    before = (box / "Ali.neonoe").read_bytes()
    assert neonoe("class", box, "--csv", box / "Ali.neonoe").returncode == 2
    assert (box / "Ali.neonoe").read_bytes() == before
