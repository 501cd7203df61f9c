"""Reading what a class handed in, as it really arrives."""

import shutil
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.core.errors import InputError
from engine.labs.classroom import gathering, hand_ins
from engine.labs.classroom.gathering import NoWorkError, gather
from engine.labs.notebook import Page
from tests.classroom.support import hand_in, png, warren
from tests.support import ROOT

ANSWERED = Page(prediction="2", predicted=True, answer="Grass runs out")


@pytest.fixture
def box(tmp_path):
    for name in ("Zoé", "ali", "Émile"):
        hand_in(tmp_path / "box" / name / "work.neonoe", warren(), name, guess=ANSWERED)
    return tmp_path / "box"


def names(school_class):
    return [pupil.name for pupil in school_class.pupils]


def remarks(school_class):
    return {remark.file: remark.text.key for remark in school_class.remarks}


def stamps(folder):
    return {f: (f.is_file() and f.read_bytes(), f.stat().st_mtime_ns) for f in folder.rglob("*")}


def test_a_folder_and_its_zip_give_one_class_and_stay_as_they_were(box):
    archive = box.parent / shutil.make_archive(str(box), "zip", box)
    before = stamps(box.parent)
    for place in (box, archive):
        found = gather(place)
        assert (names(found), found.remarks) == (["ali", "Émile", "Zoé"], [])
        assert found.pupils[2].source.name == "Zoé/work.neonoe"
    assert stamps(box.parent) == before


def test_each_file_that_is_left_out_is_named_with_its_cause(box):
    whole = (box / "ali" / "work.neonoe").read_bytes()
    (box / "cut.neonoe").write_bytes(whole[: len(whole) // 2])
    (box / "empty.neonoe").touch()
    (box / "copy.NEONOE").write_bytes(whole)
    for name in ("report.pdf", "notes.docx", "broken.zip", "Thumbs.db", ".DS_Store"):
        (box / name).write_text("nothing")
    hand_in(box / "lab.neonoe", warren(), "", ticket=0, is_handout=True)
    hand_in(box / "other.neonoe", warren("pond"), "Noé")
    shutil.copy(next((ROOT / "tests/fixtures/format1").glob("*.neonoe")), box / "world.neonoe")
    found = gather(box)
    assert names(found) == ["ali", "Émile", "Zoé"]
    causes = remarks(found)
    (copy,) = {"copy.NEONOE", "ali/work.neonoe"} & set(causes)
    assert causes == {
        copy: "class.duplicate",
        "cut.neonoe": "error.damaged_save",
        "empty.neonoe": "error.damaged_save",
        "report.pdf": "class.pdf",
        "notes.docx": "class.not_work",
        "broken.zip": "class.damaged_zip",
        "lab.neonoe": "class.handout",
        "other.neonoe": "class.other_lab",
        "world.neonoe": "class.plain_save",
    }


def test_of_two_copies_the_fuller_is_read_even_if_it_is_older(box):
    hand_in(box / "late.neonoe", warren(), "Zoé")
    found = gather(box)
    assert found.pupils[2].work.page("guess") == ANSWERED
    assert remarks(found) == {"late.neonoe": "class.duplicate"}


def test_namesakes_a_borrowed_file_and_a_changed_lab_are_kept_and_pointed_out(box):
    ticket = gather(box).pupils[0].work.ticket
    hand_in(box / "borrowed.neonoe", warren(), "Max", ticket)
    hand_in(box / "namesake.neonoe", warren(), "zoé", 7)
    hand_in(box / "changed.neonoe", warren(old="right = 2", new="right = 1"), "Tom")
    hand_in(box / "typo.neonoe", warren(old="Twenty", new="20"), "Uma")
    found = gather(box)
    assert len(found.pupils) == 7 and not any(remark.is_left_out for remark in found.remarks)
    assert found.questions[0].question.right == 2
    assert remarks(found) == {
        "ali/work.neonoe": "class.same_ticket",
        "borrowed.neonoe": "class.same_ticket",
        "Zoé/work.neonoe": "class.same_name",
        "namesake.neonoe": "class.same_name",
        "changed.neonoe": "class.other_version",
    }


def test_a_pupils_own_zip_and_a_save_that_a_browser_renamed(box, tmp_path):
    hand_in(tmp_path / "own" / "work.neonoe", warren(), "Max", guess=Page(chart=png()))
    shutil.make_archive(str(box / "max"), "zip", tmp_path / "own")
    hand_in(box / "tom.neonoe.zip", warren(), "Tom")
    found = gather(box.parent / shutil.make_archive(str(box), "zip", box))
    assert (names(found), found.remarks) == (["ali", "Émile", "Max", "Tom", "Zoé"], [])
    assert not found.pupils[2].work.page("guess").chart
    assert found.pupils[2].whole_work().page("guess").chart == png()


@pytest.mark.parametrize("encoding", ["cp850", "cp1252", "utf-8"])
def test_a_zip_that_does_not_say_how_its_names_are_written(box, encoding):
    name = "Zoé.neonoe".encode(encoding)
    with zipfile.ZipFile(path := box.parent / "box.zip", "w") as archive:
        archive.write(box / "Zoé" / "work.neonoe", "x" * len(name))
    path.write_bytes(path.read_bytes().replace(b"x" * len(name), name))
    assert gather(path).pupils[0].source.name == "Zoé.neonoe"


def test_a_file_that_changed_since_it_was_read_lends_no_picture(box):
    hand_in(box / "max.neonoe", warren(), "Max", guess=Page(chart=png()))
    pupil = gather(box).pupils[2]
    hand_in(box / "max.neonoe", warren(), "Tom", guess=Page(chart=png("blue")))
    with pytest.raises(InputError, match=r"max\.neonoe.*has changed"):
        pupil.whole_work()


def test_with_no_work_at_all_each_file_is_still_explained(tmp_path):
    (tmp_path / "report.pdf").touch()
    with pytest.raises(NoWorkError) as raised:
        gather(tmp_path)
    assert remarks(raised.value) == {"report.pdf": "class.pdf"}


def test_past_the_limits(box, monkeypatch):
    monkeypatch.setattr(gathering, "MAX_KEPT_MEGABYTES", 0.01)
    hand_in(box / "max.neonoe", warren(), "Max", guess=Page(answer="a" * 20_000))
    assert remarks(gather(box)) == {"max.neonoe": "class.no_room"}
    monkeypatch.setattr(hand_ins, "MAX_FILES", 3)
    with pytest.raises(InputError, match="too much for one class"):
        gather(box)


@given(st.lists(st.tuples(st.floats(0, 1, exclude_max=True), st.integers(0, 255)), max_size=6))
def test_a_corrupted_file_costs_only_itself(changes):
    with TemporaryDirectory() as folder:
        good = hand_in(Path(folder, "zoe.neonoe"), warren(), "Zoé", guess=ANSWERED)
        bad = hand_in(good.with_name("ali.neonoe"), warren(), "Ali", guess=ANSWERED)
        content = bytearray(bad.read_bytes())
        for share, byte in changes:
            content[int(share * len(content))] = byte
        bad.write_bytes(content)
        found = gather(good.parent)
    assert (names(found), list(remarks(found))) in ((["Ali", "Zoé"], []), (["Zoé"], [bad.name]))
