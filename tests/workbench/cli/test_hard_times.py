"""Commands on a computer where something is full, closed or out of reach."""

import json
import os
import shlex
import subprocess
import sys

import pytest

from tests.support import ROOT, neonoe

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")


def shell(line):
    command = f"{shlex.quote(sys.executable)} -m workbench {line}"
    done = subprocess.run(command, shell=True, cwd=ROOT, capture_output=True, text=True)
    return done.returncode, done.stderr


@pytest.mark.parametrize("line", ["ia list", "ia list --json"])
def test_output_to_a_full_disk_or_to_nowhere(line):
    assert shell(f"{line} >/dev/full") == (2, "neonoe: the output: No space left on device\n")
    assert shell(f"{line} >&-") == shell(f"{line} >&- 2>&-") == (0, "")


@pytest.mark.parametrize(
    "line", ["ia list --plugins {}", "ia new A --plugins {}", "ia check {}.py"]
)
def test_a_name_too_long_for_the_system(line):
    status, complaint = shell(line.format("x" * 300))
    assert (status, complaint.count("\n"), "File name too long" in complaint) == (2, 1, True)


@pytest.mark.parametrize("lost", ["--save", "--lives", "--csv"])
def test_one_output_that_fails_costs_none_of_the_others(tmp_path, lost):
    files = {option: tmp_path / option[2:] for option in ("--csv", "--save", "--lives")}
    options = (word for pair in (files | {lost: "/dev/full"}).items() for word in pair)
    done = neonoe("run", "minos", "--ticks", 3, "--json", *options)
    assert (done.returncode, json.loads(done.stdout)["tick"]) == (2, 3)
    assert done.stderr == "neonoe: /dev/full: cannot be written (No space left on device)\n"
    assert [option for option, path in files.items() if not path.exists()] == [lost]


@pytest.mark.parametrize("trouble", ["no folder", "damaged"])
def test_kernels_run_without_their_cache(tmp_path, trouble):
    def draw(cache):
        code = "from engine.core.chance import *; print(uniform(new_stream(1)))"
        environment = os.environ | {"XDG_CACHE_HOME": str(cache)}
        return subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, env=environment)

    usual = draw(tmp_path)
    entries = list(tmp_path.rglob("*.nbc"))
    assert entries
    for entry in entries:
        entry.write_bytes(b"")
    assert draw(entries[0] if trouble == "no folder" else tmp_path) == usual


def test_a_windows_locale_name_gives_its_language():
    assert "tour 0" in neonoe("run", "minos", "--ticks", 0, LC_ALL="French_Canada").stdout
