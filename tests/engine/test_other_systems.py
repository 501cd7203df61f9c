"""What Windows and macOS need, as far as any system can show it."""

import re
import subprocess
import sys
from math import ceil
from pathlib import Path

import pytest

from engine.authoring.scaffold import create_ia
from engine.core.errors import InputError
from engine.core.files.disk import replacing, unreserved
from engine.core.run.pacing import next_beat
from tests.support import ROOT


@pytest.mark.parametrize("speed", [1, 30, 60, 120])
def test_a_speed_is_kept_when_waits_end_on_steps_of_15_ms(speed):
    step, now, due, ticks = 1 / 64, 100.0, 0.0, 0
    while now < 110:
        due, ticks = next_beat(due, now, 1 / speed), ticks + 1
        now = ceil(due / step) * step if due > now else now
    assert ticks == pytest.approx(10 * speed, abs=2)


def test_a_pause_is_not_made_up_for():
    assert next_beat(100, 103, 0.25) == 103.25


def test_nothing_reads_the_coarse_clock():
    sources = (path for name in ("engine", "workbench") for path in (ROOT / name).rglob("*.py"))
    use = re.compile(r"import .*\bmonotonic|monotonic(_ns)?\(")
    assert [path for path in sources if use.search(path.read_text("utf-8"))] == []


@pytest.mark.skipif(sys.platform != "linux", reason="asks glibc")
def test_a_pools_thread_has_a_large_stack_whatever_the_default():
    script = """
import ctypes, threading
from engine.core.jit.threads import ThreadPool
def stack():
    c, own, size = ctypes.CDLL(None), ctypes.create_string_buffer(256), ctypes.c_size_t()
    c.pthread_getattr_np(ctypes.c_ulong(threading.get_ident()), own)
    c.pthread_attr_getstacksize(own, ctypes.byref(size))
    return size.value
threading.stack_size(512 << 10)
print(ThreadPool(1).submit(stack).result() >= 8 << 20, threading.stack_size() >> 10)
"""
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True)
    assert printed.split() == ["True", "512"]


@pytest.mark.parametrize(("refusals", "content"), [(3, b"new"), (1000, b"old")])
def test_a_file_that_is_held_is_tried_again_for_a_while(tmp_path, monkeypatch, refusals, content):
    (file := tmp_path / "world.toml").write_bytes(b"old")
    held, replace, errors = iter(range(1, refusals + 1)), Path.replace, []

    def unless_held(source, target):
        if next(held, 0):
            raise PermissionError(13, "Access is denied")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", unless_held)
    try:
        with replacing(file) as draft:
            draft.write(b"new")
    except InputError as error:
        errors.append(error.cause.key)
    assert (file.read_bytes(), list(tmp_path.iterdir())) == (content, [file])
    assert errors == ["error.cannot_write"] * (content == b"old")


@pytest.mark.parametrize("kind", ["python", "rules"])
@pytest.mark.parametrize("name", ["Con", "PRN", "aux", "Nul", "Com1", "lpt 9", "COM²"])
def test_an_ia_cannot_take_a_name_that_windows_keeps(tmp_path, name, kind):
    with pytest.raises(InputError, match="Windows keeps the name"):
        create_ia(name, tmp_path, kind)
    assert not list(tmp_path.iterdir())


def test_a_made_up_name_avoids_them():
    names = ["con", "Aux.2", "nul .x", "Condor", "com10", "my con"]
    assert list(map(unreserved, names)) == ["_con", "_Aux.2", "_nul .x", *names[3:]]


@pytest.mark.skipif(sys.platform != "win32", reason="other systems allow the name")
def test_an_impossible_name_is_found_before_the_run(tmp_path):
    with pytest.raises(InputError), replacing(tmp_path / "why?.csv", rehearsal=True):
        pass
