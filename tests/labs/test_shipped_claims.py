"""The shipped labs' claims, and the teachers' tables of them: python -m tests.labs.tables"""

import pytest

from engine.labs.folders import shipped_labs
from engine.labs.questions import PARTS
from tests.labs.support import SEEDS, checked, lab_named
from tests.labs.tables import ROWS, WORDS, cells_of, page_of

pytestmark = pytest.mark.parametrize("name", shipped_labs())


@pytest.mark.first_case_in_ci
def test_each_claim_holds_on_the_seeds_of_the_files_and_is_in_the_table(name):
    check = checked(name, [None])
    rows = list(cells_of(check, "en"))
    assert rows and [row for row in rows if row[-1] != "1 of 1"] == []
    listed = ROWS.search(check.lab.teacher["en"])[0].splitlines()
    assert [tuple(line[2:].split(" | ")[:2]) for line in listed] == [row[:2] for row in rows]


@pytest.mark.slow
def test_each_claim_holds_on_95_untuned_seeds_in_100_as_the_tables_say(name):
    check = checked(name, SEEDS)
    assert [(each.claim, each.held) for each in check.tallies if each.held < 95] == []
    for language in WORDS:
        assert page_of(check, language) == check.lab.teacher[language]


def test_it_has_a_question_that_is_not_a_text(name):
    steps = lab_named(name).plan.steps
    assert {step.question(part).kind for step in steps for part in PARTS} > {"text"}
