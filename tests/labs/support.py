"""The manual's own lab, and the worlds of the shipped ones."""

import re

from msgspec.structs import replace

from engine.core.plugins.library import Library
from engine.core.settings.assigning import assigned
from engine.experiments.batches.runner import Workers
from engine.labs.checking import LabCheck
from engine.labs.folders import read_lab, shipped_labs
from engine.storage.opening import start
from tests.support import ROOT

SEEDS = range(5001, 5101)  # never tune a lab on these


def write_rabbits(folder):
    """The lab that docs/lab-files.md gives in full."""
    folder.mkdir(parents=True)
    manual = (ROOT / "docs" / "lab-files.md").read_text("utf-8")
    for name, text in re.findall(r"`([\w.]+)`:\n\n```toml\n(.*?)```", manual, re.DOTALL):
        (folder / name).write_text(text, "utf-8")
    return folder


def change(file, old, new):
    text = file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new, 1), "utf-8")


def lab_named(name):
    return read_lab(shipped_labs()[name], Library())


def checked(name, seeds):
    """A shipped lab's check, played to its end. With None for a seed, each world has its own."""
    check = LabCheck(lab_named(name), seeds, Library())
    list(check.play(Workers(1) if len(seeds) == 1 else Workers()))
    assert check.failures.messages() == []
    return check


def run_of(lab, world, seed, values=None):
    """``values`` are settings, by path. With None for a seed, it has its own."""
    scenario = lab_named(lab).worlds[world]
    scenario = assigned(scenario, values or {})[0]
    return start([scenario if seed is None else replace(scenario, seed=seed)], Library())


def measure(run, column):
    measures = run.simulation.measures(0)
    return float(measures.values[[name.column for name in measures.names].index(column)])
