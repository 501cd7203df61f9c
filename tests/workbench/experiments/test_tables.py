import codecs
from concurrent.futures import ThreadPoolExecutor

import pytest

from engine.experiments.batches import runner
from engine.storage.csv_files import as_cell
from tests.workbench.desk import PATIENCE, sweep
from tests.workbench.experiments.test_laboratory import tournament_of_two
from workbench.shell.ui.language import tr


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr(runner, "local_pool", lambda _: ThreadPoolExecutor(1))


def lines_of(file):
    assert file.read_bytes().startswith(codecs.BOM_UTF8)
    return file.read_text("utf-8-sig").splitlines()


def exported(desk, dialog, key):
    desk.until(lambda: not dialog.running, PATIENCE)
    assert dialog.export.isEnabled()
    next(action for action in dialog.exports.actions() if action.text() == tr(key)).trigger()
    desk.choose_file(file := desk.lab.folder / f"{key}.csv")
    return lines_of(file)


def test_a_sweep_needs_no_file_and_exports_labels_in_the_languages_form(desk):
    desk.switch_language("Français")
    desk.open(desk.lab.write("m.toml", 'model = "minos"\ncount = 10'))
    dialog = sweep(desk, None, ("Nourriture\u00a0: par Mino", "1,5; 0,5"), ticks=1)
    header, *rows = (line.split(";") for line in exported(desk, dialog, "sweep.export_runs"))
    assert header[:4] == ["Nourriture\u00a0: par Mino", "Graine", "Tour", "En échec"]
    assert not set(header) & set(dialog.sweep.measures)
    assert [(row[0], *row[2:5]) for row in rows] == [
        (value, "1", "Non", "10") for value in ("1,5", "1,5", "0,5", "0,5")
    ]
    assert exported(desk, dialog, "action.chart_csv")[1:] == ["1,5;10;10;10", "0,5;10;10;10"]


def test_the_form_can_be_chosen_and_is_kept_for_that_language(desk, tmp_path):
    def heading(name):
        desk.menu("chart_csv")
        desk.choose_file(tmp_path / name)
        return lines_of(tmp_path / name)[0]

    desk.open(desk.lab.write("m.toml", 'model = "minos"'))
    desk.switch_language("Deutsch")
    assert heading("a.csv").startswith("Takt;")
    desk.walk_menus(*map(tr, ("menu.file", "menu.export_chart", "table.form", "table.commas")))
    assert heading("b.csv").startswith("Takt,")
    desk.switch_language("Français")
    assert heading("c.csv").startswith("Tour;")


def test_a_tournaments_tables_keep_names_as_text(desk):
    dialog = tournament_of_two(desk, ticks=2)
    desk.type(dialog.rounds, 1)
    desk.click(dialog.start)
    assert exported(desk, dialog, "tournament.export_ranking")[0].startswith("IA,Points (%),")
    first, second = dialog.tournament.names
    assert exported(desk, dialog, "tournament.export_matches")[1].startswith(f"1,{first},{second},")
    dialog.tournament.names[0] = "=1+1"
    assert any(
        line.startswith("'=1+1,")
        for line in exported(desk, dialog, "tournament.export_head_to_head")
    )


def test_a_long_seed_keeps_its_digits():
    assert as_cell(2**63 - 1) == "9223372036854775807"
