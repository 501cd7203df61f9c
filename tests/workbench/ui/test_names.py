"""The window names IAs and genotypes for people, and files keep the identifiers."""

from engine.core.errors import InputError
from engine.core.plugins.library import Library
from engine.core.plugins.naming import ia_name
from engine.core.texts.message import message
from engine.labs.folders import shipped_labs
from workbench.shell.dialogs.editing import EditDialog
from workbench.shell.ui.language import render

HEIR = """
from ia_plugins.{parent} import {parent}
class {name}({parent}):
    pass
"""


def texts_in(strip):
    return [strip.item(row).text() for row in range(strip.count())]


def test_each_shipped_ia_has_a_name_in_each_language(desk):
    identifiers = {path.stem for path in Library.shipped().files()}
    for name in ("English", "Deutsch", "Français"):
        desk.switch_language(name)
        shown = {render(ia_name(identifier)) for identifier in identifiers}
        assert len(shown) == len(identifiers) and shown.isdisjoint(identifiers)
    assert render(ia_name("HiveIA (2)")) == "Ruche (2)"


def test_an_own_ia_can_give_its_name_and_its_heirs_do_not_take_it(desk):
    desk.lab.ia("Mine", HEIR.format(name="Mine", parent="BasicIA"))
    desk.lab.ia("Heir", HEIR.format(name="Heir", parent="Mine"))
    desk.lab.write("i18n/Mine_fr.properties", "Name.Mine = La <b>mienne")
    desk.switch_language("Français")
    desk.start({"ia": "Mine"}, {"ia": "Heir"})
    assert [render(ia.name) for ia in desk.frame.ias] == ["La <b>mienne", "Heir"]


def test_french_writes_genotypes_with_two_bars_but_not_in_files(desk, tmp_path):
    desk.open(shipped_labs()["moths"])
    charts = desk.window.charts
    charts.choose("genotypes")
    assert "C/c" in texts_in(charts.chart.legend)
    desk.switch_language("Français")
    assert {"(C//c)", "(C//c) attendu"} <= set(texts_in(charts.chart.legend))
    assert "(C//C), (C//c)" in texts_in(desk.page.legend)
    desk.menu("chart_csv")
    desk.choose_file(tmp_path / "chart.csv")
    headings = (tmp_path / "chart.csv").read_text("utf-8").splitlines()[0]
    assert "C/c" in headings and "//" not in headings


def test_a_dialog_names_a_setting_and_not_its_path(desk):
    desk.start({"ia": "BasicIA"})
    desk.menu("settings")
    dialog = desk.dialog(EditDialog)
    dialog.complain(InputError(message("world.started"), "rules.max_vision"))
    assert dialog.problem.text().startswith("Rules: greatest vision: ")
    assert "max_vision" not in dialog.problem.text()
