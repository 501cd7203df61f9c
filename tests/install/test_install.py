"""The workbench as users install it, run from another folder."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from engine.core.folders import cache_folder, examples
from tests.support import ROOT


def output(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=900, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def wheel(tmp_path):
    output(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=ROOT)
    return next(tmp_path.glob("*.whl"))


def contents(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*") if path.is_file()}


def check(install, tmp_path, names, compiled=False):
    home, before = tmp_path / "Élève 1", contents(install)
    home.mkdir()
    if compiled:  # kernels do not depend on where the workbench is
        shutil.copytree(cache_folder(), home / ".cache/neonoe")
    kept = {name: os.environ[name] for name in ("PATH", "LC_ALL", "QT_QPA_PLATFORM")}
    elsewhere = {"cwd": home, "env": kept | {"HOME": str(home)}}
    neonoe, probe = install / "bin" / "neonoe", shutil.copy(ROOT / "tests/install/probe.py", home)
    found = json.loads(output(install / "bin" / "python", probe, *names, **elsewhere))
    assert Path(found.pop("code")).is_relative_to(install)
    assert all(found.pop(name) for name in names)
    assert found == {
        "examples": sorted(examples()), "languages": ["de", "en", "fr"], "steps": True,
        "icon": True, "manual": True, "pictures": True,
    }  # fmt: skip
    output(neonoe, "ia", "new", "Grazer", **elsewhere)
    listed = output(neonoe, "ia", "list", "--lang", "fr", **elsewhere)
    assert all(path.stem in listed for path in ROOT.glob("ia_plugins/*.*")) and "Grazer" in listed
    assert (home / ".local/share/neonoe/ia_plugins/Grazer.py").is_file()
    assert (home / ".local/share/neonoe/preferences.ini").is_file()
    assert any((home / ".cache/neonoe").rglob("*.nbc"))
    assert contents(install) == before


def test_the_wheel_with_the_libraries_at_hand(wheel, tmp_path):
    install = tmp_path / "my apps"
    output(sys.executable, "-m", "venv", "--without-pip", install)
    output(sys.executable, "-m", "pip", "--python", install, "install", "--no-deps", wheel)
    (packages,) = install.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    check(install, tmp_path, [], compiled=True)


@pytest.mark.slow
@pytest.mark.parametrize("python", ["python3.11", "python3.13"])
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_a_clean_environment(wheel, tmp_path, python, source):
    install = tmp_path / "my apps"
    output(python, "-m", "venv", install)
    wanted = wheel if source == "wheel" else f"git+{ROOT.as_uri()}"
    output(install / "bin" / "python", "-m", "pip", "install", wanted)
    check(install, tmp_path, sorted(examples()))
