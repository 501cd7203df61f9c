"""The commands and code of the manual run as written."""

import re
import shlex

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
