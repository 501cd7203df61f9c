import gc
import os
import shutil
import sys

import pytest
from hypothesis import HealthCheck, settings

from engine.core.folders import examples
from tests.servers import Commands
from tests.support import Lab

os.environ["QT_QPA_PLATFORM"] = "offscreen"
if sys.platform == "win32":  # where the offscreen platform finds no font by itself
    os.environ["QT_QPA_FONTDIR"] = os.environ["WINDIR"] + r"\Fonts"
    vars(shutil._winapi).pop("CopyFile2", None)  # Wine 8 lacks it, and shutil can do without
os.environ["LC_ALL"] = "C.UTF-8"
os.environ.pop("LANGUAGE", None)
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the others would only spin, in each process

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps tests away from the user's own IAs and preferences."""
    monkeypatch.setenv("NEONOE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def open_gate(monkeypatch):
    """A window's guard lasts as long as its process, which here goes on to other tests."""
    monkeypatch.setattr("engine.core.plugins.consent._guard", None)


@pytest.fixture
def lab(tmp_path):
    with Lab(tmp_path / "lab") as lab:
        yield lab


@pytest.fixture
def commands():
    with Commands() as commands:
        yield commands


_QUICK = (
    "neonoe/",
    "sheets/test_sheets",
    "minos/",
    "boids/",
    "plane/",
    "skeleton/",
    "test_growth",
    "test_editions",
)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    sampled = set()
    for item in items:
        if item.get_closest_marker("first_case_in_ci") and not item.get_closest_marker("slow"):
            if item.function in sampled:
                item.add_marker("slow")
            sampled.add(item.function)
        ruled = item.nodeid.removeprefix("tests/engine/").startswith(_QUICK)
        if ruled and not item.get_closest_marker("slow"):
            item.add_marker("quick")


def pytest_collection_finish():
    gc.freeze()  # or each collection after a window test would walk all that was imported


@pytest.fixture(params=[100, pytest.param(1000, marks=pytest.mark.slow)])
def duel(request, lab):
    """The example's file, with a match of so many ticks."""
    text = examples()["duel"].read_text("utf-8")
    return lab.write(
        "duel.toml", text.replace("tick_limit = 1000", f"tick_limit = {request.param}")
    )


def pytest_xdist_auto_num_workers():
    return (os.cpu_count() or 1) + 1  # many tests wait on a process or a timer
