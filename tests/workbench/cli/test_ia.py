"""``neonoe ia``."""

import json

import pytest

from tests.engine.sandbox.harness import source
from tests.support import ROOT, neonoe
from workbench.cli.main import main


@pytest.fixture
def ia(capsys):
    """The command in this process: its status, and the lines of stdout and stderr."""

    def call(*arguments):
        status = main(["ia", *map(str, arguments)])
        return status, *(text.splitlines() for text in capsys.readouterr())

    return call


def test_new_then_list_then_check(ia, home):
    status, files, errors = ia("new", "Wolf")
    assert (status, files[0], errors) == (0, str(home / "ia_plugins/Wolf.py"), [])
    assert ia("list")[1][0].split(None, 1) == [
        "Wolf",
        "Eats until it is full, then looks for a mate.",
    ]
    status, lines, errors = ia("check", "Wolf")
    assert (status, [line[:3] for line in lines], errors) == (0, ["ok:"] * 4, [])


@pytest.mark.parametrize("ending", ["", "ia_plugins"])
def test_new_makes_the_folder_that_it_is_given(ia, tmp_path, ending):
    assert ia("new", "Wolf", "--plugins", tmp_path / "mine" / ending)[0] == 0
    assert (tmp_path / "mine/ia_plugins/Wolf.py").is_file()


@pytest.mark.parametrize(
    ("language", "expected"),
    [("fr", "Loup"), ("FR-ca", "Loup"), ("en", "Wolf"), ("ja", "Wolf")],
)
def test_list_as_json(ia, lab, language, expected):
    lab.ia("Wolf", "while True: pass")  # listing runs nothing
    lab.ia("_helper", "")
    lab.write("i18n/Wolf_en.properties", "DESCRIPTION = Wolf")
    lab.write("i18n/Wolf_fr.properties", "DESCRIPTION = Loup")
    status, (line,), errors = ia("list", "--json", "--lang", language, "--plugins", lab.folder)
    described = {entry["name"]: entry["description"] for entry in json.loads(line)}
    assert (status, errors, described["Wolf"], all(described.values())) == (0, [], expected, True)
    assert described.keys() == {"Wolf", *(path.stem for path in ROOT.glob("ia_plugins/*.*"))}


def test_list_tells_namesakes_apart_and_passes_over_a_broken_ia(ia, lab):
    mine = lab.ia("BasicIA", "")
    lab.ia("Broken", "")
    lab.write("i18n/Broken_en.properties", r"DESCRIPTION = \u12")
    status, lines, (error,) = ia("list", "--plugins", lab.folder)
    assert (status, "Broken_en.properties" in error) == (0, True)
    assert lines[0].split() == ["BasicIA", f"({mine})"]


def test_convert_writes_an_ia_that_passes_the_check(ia, home):
    status, files, errors = ia("convert", "RulesIA", "Wolf")
    assert (status, files[0], errors) == (0, str(home / "ia_plugins/Wolf.py"), [])
    assert ia("check", "Wolf")[::2] == (0, [])


def test_check_takes_a_file_and_names_the_line(ia, lab):
    path = lab.write("anywhere/Wolf.py", source("Wolf", top="import os"))
    status, lines, (error,) = ia("check", path)
    assert (status, lines) == (2, [])
    assert "Wolf.py, line 2: An IA cannot import os" in error


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["check", "BasikIA"], "BasicIA"),
        (["check", "Gone.py"], "Gone.py"),
        (["convert", "BasicIA", "Wolf"], "BasicIA"),
        (["convert", "BrainIA", "Wolf"], "BrainIA"),
        (["new", "my wolf!"], "my wolf!"),
        (["list", "--plugins", "nowhere"], "nowhere"),
        (["new", "Wolf", "--plugins", "file.txt"], "file.txt"),
    ],
)
def test_bad_input_gets_one_message(ia, lab, monkeypatch, arguments, expected):
    monkeypatch.chdir(lab.write("file.txt", "").parent)
    status, lines, (error,) = ia(*arguments)
    assert (status, lines, expected in error) == (2, [], True)


@pytest.mark.slow
@pytest.mark.parametrize("name", [path.stem for path in sorted(ROOT.glob("ia_plugins/*.*"))])
def test_the_shipped_ias_pass_the_check(name):
    result = neonoe("ia", "check", name)
    assert (result.returncode, result.stderr) == (0, "")
    assert all(line.startswith("ok:") for line in result.stdout.splitlines())
