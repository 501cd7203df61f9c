"""The teachers' expected results. After a change of the rules: python -m tests.labs.tables"""

import pytest

from engine.labs.folders import shipped_labs
from tests.labs.deeds import PUPILS, lab_named
from tests.labs.tables import WORDS, Figure, cells_of, results_of, row_numbers, with_measured_table


@pytest.mark.parametrize("name", shipped_labs())
def test_what_pupils_get_is_within_the_teachers_ranges(name):
    lines = lab_named(name).teacher["en"].split("\n")
    for number, results in zip(row_numbers(lines), results_of(name, PUPILS), strict=True):
        for cell, result in zip(cells_of(lines[number])[-len(results) :], results, strict=True):
            if isinstance(result, Figure):
                ends = [float(end) for end in cell.split(" to ")]
                assert ends[0] <= round(float(result.value), result.decimals) <= ends[-1], cell


@pytest.mark.slow
@pytest.mark.parametrize("name", shipped_labs())
def test_the_tables_are_what_is_measured(name):
    for language in WORDS:
        page = lab_named(name).teacher[language]
        assert with_measured_table(name, page, language) == page
