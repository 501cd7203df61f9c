"""The oldest libraries and the newest Python that pyproject.toml allows."""

import subprocess
import sys

import pytest

from tests.support import ROOT

pytestmark = pytest.mark.slow

# Between them, these use each of the libraries.
TESTS = """
    engine/test_disk.py engine/test_texts.py engine/test_pictures.py
    engine/test_kernel_cache.py engine/storage/test_toml_files.py engine/storage/test_saves.py
    engine/experiments/test_sweep.py engine/experiments/test_resuming.py
    engine/experiments/test_environment.py engine/experiments/test_manual.py
    engine/network/test_play.py workbench/authoring/test_sheets.py workbench/film
    workbench/editor/test_pictures.py
""".split()


def run(*command):
    done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", timeout=3600)
    assert done.returncode == 0, done.stdout + done.stderr


def new_environment(python, folder):
    run(python, "-m", "venv", folder)
    return folder / "bin" / "python"


def run_tests(python):
    run(python, "-m", "pytest", "-q", *(f"tests/{name}" for name in TESTS))


def test_the_lowest_version_of_each_library(tmp_path):
    python, pins = new_environment("python3.11", tmp_path / "venv"), tmp_path / "lowest.txt"
    run(
        sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "--python", python,
        "--extra=cluster", "--extra=rl", "--extra=video", "--resolution=lowest-direct",
        "--only-binary=:all:", "--system-certs", "--no-annotate", "--output-file", pins,
    )  # fmt: skip
    run(python, "-m", "pip", "install", "--constraint", pins, "--editable", ".[test]")
    run_tests(python)


def test_the_newest_python(tmp_path):
    python = new_environment("python3.15", tmp_path / "venv")
    run(python, "-m", "pip", "install", "--editable", ".[test]")
    run(python, "-m", "pytest", "-q", "--collect-only")
    run_tests(python)
