"""Run by test_fourth_model.py, in a process that has the package installed."""

import csv
import json

import pytest
from PySide6.QtWidgets import QDialog

from tests.support import neonoe
from tests.workbench.desk import rewind, sweep
from workbench.shell.ui.language import render


def test_it_opens_charts_saves_rewinds_and_sweeps(desk, tmp_path):
    desk.menu("new_walkers")
    assert desk.confirm(desk.dialog(QDialog)) is None
    desk.until(lambda: desk.document)
    desk.step(3)
    early = desk.digest()
    desk.step(5)
    plot = desk.window.charts.chart.plot
    assert render(plot.y_label) == "Distance from the centre"
    assert plot.curves[0].y[:2].tolist() == pytest.approx([0, 1]) and len(plot.x) == 9
    desk.document.selection.set([1])
    assert not desk.window.grab().isNull()

    late, path = desk.digest(), tmp_path / "walk.neonoe"
    desk.keys("Ctrl+Alt+S")
    desk.choose_file(path)
    desk.keys("Ctrl+W")
    desk.open(path)
    assert desk.digest() == late
    assert json.loads(neonoe("run", path, "--ticks", 0, "--json").stdout)["digest"] == late
    rewind(desk, 3)
    assert desk.digest() == early

    dialog = sweep(desk, tmp_path / "sweep.csv", ("Stride", "1, 2"), seeds=1, ticks=1)
    desk.until(lambda: not dialog.running, 180_000)
    rows = csv.DictReader((tmp_path / "sweep.csv").read_text("utf-8-sig").splitlines())
    assert {row["stride"]: round(float(row["spread"]), 6) for row in rows} == {"1": 1, "2": 2}
