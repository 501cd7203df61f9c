"""The licences that the portable zip carries for Qt."""

import re
import runpy

import pytest

from tests.support import ROOT

add_qt_licences = runpy.run_path(str(ROOT / ".packaging/qt_licences.py"))["add_qt_licences"]


def test_each_part_of_qt_has_its_notice_and_the_text_of_its_licence(tmp_path):
    add_qt_licences(tmp_path, "6.12.1")
    notices = (tmp_path / "Qt.txt").read_text("utf-8")
    texts = {path.stem: path.read_text("utf-8") for path in (tmp_path / "texts").iterdir()}
    for part in ("Freetype", "HarfBuzz", "LibPNG", "PCRE2", "zlib", "MD4C", "Unicode", "XSVG"):
        assert re.search(rf"{part}.*\n    (Copyright|\(C\))", notices)
    assert {"LGPL-3.0-only", *re.findall("Licence: (.+)", notices)} <= set(texts)
    assert "The FreeType Project LICENSE" in texts["FTL"]
    assert min(map(len, texts.values())) > 500


def test_another_qt_needs_its_own_list(tmp_path):
    with pytest.raises(SystemExit, match=r"up to date for 6\.13\.0"):
        add_qt_licences(tmp_path, "6.13.0")
