import os
import stat

import pytest

from engine.files import replacing

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs modes, links and pipes")


def test_replacing_follows_a_link_and_keeps_the_files_mode(tmp_path):
    target, link = tmp_path / "private", tmp_path / "link"
    target.touch(0o600)
    link.symlink_to(target)
    with replacing(link) as file:
        file.write(b"new")
    assert link.is_symlink() and target.read_bytes() == b"new"
    assert stat.S_IMODE(target.stat().st_mode) == 0o600


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with replacing(pipe, rehearsal=True):  # with no reader yet, opening it would block
        pass
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        with replacing(pipe) as file:
            file.write(b"through")
        assert reader.read() == b"through" and pipe.is_fifo()
