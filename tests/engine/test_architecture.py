"""The page on the architecture only cites files and names that exist."""

import re

from tests.support import ROOT

PAGE = (ROOT / "docs" / "architecture.md").read_text("utf-8")
PROSE = re.sub(r"```.*?```", "", PAGE, flags=re.DOTALL)
FOLDERS = "engine workbench tests".split()
# What its recipes add.
EXAMPLES = {"greenery", "play_storms", "_storms", "storm_chance", "struck"}


def is_path(text):
    return bool(re.fullmatch(r"[\w./]+(/|\.(py|json|txt|properties))|[\w.]+/[\w./]+", text))


def test_each_path_exists():
    """A short one is looked for under the folders that its table, row or paragraph names."""
    missing, cited_in_all = [], 0
    for block in PROSE.split("\n\n"):
        folders = [ROOT]
        for path in filter(is_path, re.findall(r"`([^`]+)`", block)):
            found = [folder / path for folder in folders if (folder / path).exists()]
            folders += [each for each in found if each.is_dir()]
            cited_in_all += 1
            if not found:
                missing.append(path)
    assert cited_in_all > 100 and missing == []


def test_each_name_is_in_the_code():
    files = [file for folder in FOLDERS for file in (ROOT / folder).rglob("*.py")]
    source = "".join(file.read_text("utf-8") for file in [*files, ROOT / "pyproject.toml"])
    words = set(re.findall(r"\w+", source))
    cited = [text for text in re.findall(r"`([^`]+)`", PROSE) if not is_path(text)]
    names = {name for text in cited for name in re.findall(r"[A-Za-z_]\w+", text)}
    assert len(names) > 100 and names - words - EXAMPLES == set()


def test_each_folder_is_described():
    tables = re.findall(r"^\| In `([\w/]+)` \|(.*?)\n\n", PROSE, re.DOTALL | re.MULTILINE)
    assert len(tables) == 6
    for parent, table in tables:
        packages = {file.parent.name for file in (ROOT / parent).glob("*/__init__.py")}
        assert packages - set(re.findall(r"`(\w+)/`", table)) == set()
