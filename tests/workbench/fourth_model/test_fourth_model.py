"""A model that the product knows nothing of, installed as a package of its own."""

import os
import subprocess
import sys
from pathlib import Path

from tests.support import ROOT

HERE = Path(__file__).parent


def test_it_works_in_the_window(tmp_path):
    offline = ["--no-deps", "--no-index", "--no-build-isolation"]
    pip = [sys.executable, "-m", "pip", "install", "-q", *offline, "--target", tmp_path / "site"]
    subprocess.run([*pip, HERE / "package"], check=True)
    trial = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", HERE / "trial.py"],
        env=os.environ | {"PYTHONPATH": str(tmp_path / "site")},
        capture_output=True,
        text=True,
        cwd=ROOT,
    )
    assert "1 passed" in trial.stdout, trial.stdout


def test_the_product_has_no_line_about_it():
    sources = [p for d in ("engine", "workbench") for p in (ROOT / d).rglob("*.py")]
    files = [*sources, *ROOT.glob("i18n/*"), ROOT / "pyproject.toml"]
    assert [path for path in files if "walkers" in path.read_text("utf-8").lower()] == []
