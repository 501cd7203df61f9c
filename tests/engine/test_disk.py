import os
import stat
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.core.errors import InputError
from engine.core.files.disk import read_text, replacing
from tests.support import creatures

posix = pytest.mark.skipif(os.name != "posix", reason="needs modes, links and pipes")


@posix
@pytest.mark.skipif(sys.platform == "win32", reason="no modes, and links need rights")
def test_replacing_follows_a_link_and_keeps_the_files_mode(tmp_path):
    target, link = tmp_path / "private", tmp_path / "link"
    target.touch(0o600)
    link.symlink_to(target)
    with replacing(link) as file:
        file.write(b"new")
    assert link.is_symlink() and target.read_bytes() == b"new"
    assert stat.S_IMODE(target.stat().st_mode) == 0o600


@posix
@pytest.mark.skipif(sys.platform == "win32", reason="no named pipes among files")
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with replacing(pipe, rehearsal=True):  # with no reader yet, opening it would block
        pass
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        with replacing(pipe) as file:
            file.write(b"through")
        assert reader.read() == b"through" and pipe.is_fifo()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@given(
    name=st.from_regex(r"[A-Z][a-z]{0,5}[éêèàçüßœ€][a-z]{1,5}", fullmatch=True),
    rows=st.lists(st.text(".T^:~", min_size=20, max_size=100), max_size=100),
    line_end=st.sampled_from(["\n", "\r\n"]),
)
def test_a_few_accents_among_many_signs_read_right(tmp_path, encoding, name, rows, line_end):
    lines = [f'name = "{name}"', *(f'    "{row}",' for row in rows)]
    (path := tmp_path / "map.toml").write_bytes(line_end.join(lines).encode(encoding))
    assert read_text(path, 1) == "\n".join(lines)


def test_an_empty_file_is_text_and_a_picture_is_not(tmp_path, caplog):
    (path := tmp_path / "file").touch()
    assert (read_text(path, 1), caplog.text) == ("", "")
    path.write_bytes(bytes(range(256)))
    with pytest.raises(InputError, match="not a text file"):
        read_text(path, 1)


def test_the_files_that_macos_leaves_are_passed_over(lab):
    lab.ia("Tidy", "from ia_plugins.BasicIA import *\nimport tools.maps\nclass Tidy(BasicIA): pass")
    lab.write("ia_plugins/tools/maps.py", "SIZE = 3")
    clean = lab.library.find("Tidy")
    for port in (7001, 7002):
        lab.scenario({"ia": "Tidy"}, file=f"isles/{port}.TOML", type="domain", port=port)
    for path in list(lab.folder.rglob("*.*")):
        path.with_name(f"._{path.name}").write_bytes(b"\0\5\26\7\0\2\0\0Mac OS X \x81\x8d")
    assert lab.library.find("Tidy") == clean
    assert len(creatures(lab.open(lab.folder / "isles"), 1)) == 1
