"""The commands and code of the manual run as written."""

import csv
import re
import shlex
from statistics import fmean

import pytest

from tests.support import ROOT, neonoe


def blocks(page, kind):
    return re.findall(rf"```{kind}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)


def test_the_python_example(capsys):
    (code,) = blocks("experiments.md", "python")
    exec(code, {})
    alive, speed = map(float, capsys.readouterr().out.split())
    assert 0 < alive < 100 and 4 < speed < 9


@pytest.mark.slow
def test_the_commands(tmp_path):
    done = [neonoe(*shlex.split(line)[1:], cwd=tmp_path) for line in blocks("experiments.md", "sh")]
    assert [each.returncode for each in done] == [0, 0, 0]
    assert done[1].stdout.split()[-1] in (tmp_path / "minos.csv").read_text()


@pytest.mark.parametrize("shortened", [("--seeds", 1), pytest.param((), marks=pytest.mark.slow)])
def test_the_lessons_sweep(tmp_path, shortened):
    (line,) = blocks("lesson.md", "sh")
    assert neonoe(*shlex.split(line)[1:], *shortened, cwd=tmp_path).returncode == 0
    rows = list(csv.DictReader((tmp_path / "lions.csv").read_text().splitlines()))
    values = [
        [
            float(r["variable.herbivore.BasicIA.desperation.mean"])
            for r in rows
            if r["managers.Lions.creatures[1].count"] == n
        ]
        for n in ("0", "15", "30")
    ]
    print([[round(value) for value in each] for each in values])
    none, some, many = map(fmean, values)
    assert none > 85 > some > many
