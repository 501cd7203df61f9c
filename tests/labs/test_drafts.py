"""Whatever its author does to a draft, its files give it back."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.core.files.properties import read_bundles
from engine.core.folders import SHIPPED
from engine.core.plugins.library import Library
from engine.core.texts.catalog import APPLICATION
from engine.experiments.batches.runner import Workers
from engine.labs.checking import LabCheck
from engine.labs.drafts import Draft
from engine.labs.folders import read_lab, save_lab, shipped_labs
from tests.labs.support import change, checked, lab_named, write_rabbits

WORDS = st.text(st.characters(exclude_categories=["Cs", "Cc"]) | st.just("\n"), max_size=40)
CHANGES = st.tuples(st.sampled_from(["add", "remove", "move", "write"]), st.integers(0, 9), WORDS)


def rabbits_draft(folder):
    return Draft.of_lab(read_lab(folder, Library()), "en", {})


@pytest.fixture(scope="module")
def draft(tmp_path_factory):
    return rabbits_draft(write_rabbits(tmp_path_factory.mktemp("drafts") / "rabbits"))


@given(changes=st.lists(CHANGES, max_size=8))
def test_a_changed_draft_reads_back_from_its_files(draft, changes):
    for what, place, words in changes:
        at = place % len(draft.plan.steps)
        if what == "add":
            draft = draft.with_new_step(at, "New")
        elif what == "move":
            draft = draft.with_step_moved(at, 0)
        elif what == "write":
            draft = draft.with_step_texts(at, intro=words)
        elif len(draft.plan.steps) > 1:
            draft = draft.without_step(at)
    lab = draft.checked(Library())
    assert lab.plan == draft.plan
    for id_, texts in draft.texts.steps.items():
        assert lab.texts["en"].steps[id_].intro == unicodedata.normalize("NFC", texts.intro)


def test_comments_in_ones_own_files_stay(tmp_path):
    folder = write_rabbits(tmp_path / "rabbits")
    change(folder / "lab.toml", "worlds", "# For year 9\nworlds")
    save_lab(rabbits_draft(folder).with_step(0, capture=False).checked(Library()), folder)
    assert "# For year 9" in (folder / "lab.toml").read_text("utf-8")
    assert not read_lab(folder, Library()).plan.steps[0].capture


@pytest.mark.parametrize(
    "name",
    [pytest.param(n, marks=[] if n == "epidemic" else pytest.mark.slow) for n in shipped_labs()],
)
def test_a_shipped_lab_opened_in_french_plays_as_the_original(name):
    usual = read_bundles(SHIPPED, APPLICATION)["fr"]
    mine = Draft.of_lab(lab_named(name), "fr", usual).checked(Library())
    check = LabCheck(mine, [None], Library())
    list(check.play(Workers(1)))
    assert [t.found for t in check.tallies] == [t.found for t in checked(name, [None]).tallies]
