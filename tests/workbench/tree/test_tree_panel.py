"""The tree of life and the chronicle, in the real window."""

import csv

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest

from engine.core.folders import examples
from engine.neonoe.edits.commands import RemoveCreatures
from engine.neonoe.views.clades import newick
from tests.workbench.desk import cells_of, rewind
from tests.workbench.network.test_window import host_here, join_here
from tests.workbench.tree.forests import EXTINCTION, GARDEN, LAST_TICK
from workbench.shell.ui.language import tr


def clade_of(desk, count):
    """The garden's clades differ in their numbers."""
    return next(clade for clade in desk.frame.tree.clades if clade.count == count)


def click_branch(desk, panel, clade):
    desk.flush()
    desk.click(panel.view.viewport(), panel.view.position_of(clade.number))
    desk.settle()


def export(desk, panel, key, path):
    next(action for action in panel.exports.actions() if action.text() == tr(key)).trigger()
    desk.choose_file(path)
    return path


def test_only_a_world_with_clades_has_the_tree_and_eden_shows_it_beside_a_whole_map(desk):
    desk.start()
    dock, panel = desk.window.docks["tree"], desk.window.docks.panels["tree"]
    assert not (dock.isVisible() or dock.toggleViewAction().isVisible())
    assert not desk.window.commands["rebuild_tree"].isVisible()
    desk.open(examples()["eden"])
    desk.flush()
    assert panel.on_top and panel.view.isVisible() and len(panel.view.branches) == 1
    assert desk.page.view.width() >= 480 and panel.view.height() >= 250
    desk.click(panel.enlarge)
    desk.until(lambda: panel.view.width() > 900)
    desk.click(panel.enlarge)
    assert not dock.isFloating()


def test_a_click_on_a_branch_finds_its_members_and_tells_of_it(desk, garden):
    first, armoured = clade_of(desk, 30), clade_of(desk, 9)
    view = desk.page.view
    view.zoom_by(8, QPointF())
    click_branch(desk, garden, armoured)
    in_sight = view.mapToScene(view.viewport().rect()).boundingRect()
    assert any(in_sight.contains(desk.page.scenery.locate(n)) for n in desk.document.selection.ids)
    creatures = desk.frame.creatures
    assert desk.document.selection.ids == creatures["id"][creatures["armour"] == 300].tolist()
    card = garden.card
    assert (card.ancestor.caption.text(), card.own.caption.text()) == (first.name, armoured.name)
    assert card.text.text().replace("\xa0", " ").splitlines() == [
        f"beast · 9 alive. It arose at tick {armoured.founded}.",
        "Eats: clover 100%.",
    ]
    changes = card.changes.text().replace("\xa0", " ")
    assert changes == f"Since it left {first.name}: thicker armour (0 → 0.3)."
    QTest.keyClick(garden.view, Qt.Key.Key_Left)
    assert (card.name.text(), len(desk.document.selection.ids)) == (first.name, 30)
    met = set()
    for _ in garden.view.branches:
        QTest.keyClick(garden.view, Qt.Key.Key_Down)
        met.add(card.name.text())
    assert met == {clade.name for clade in desk.frame.tree.clades}
    one = int(creatures["id"][creatures["clade"] == clade_of(desk, 6).number][0])
    desk.document.selection.set([one])
    assert (card.name.text(), desk.document.selection.ids) == (clade_of(desk, 6).name, [one])
    desk.document.selection.clear()
    assert not card.isVisible()


def test_a_rewind_keeps_the_future_within_reach_until_an_edit_replaces_it(desk, garden):
    large, clades = clade_of(desk, 12), len(desk.frame.tree.clades)
    click_branch(desk, garden, large)
    desk.click(garden.card.birth)
    desk.until(lambda: desk.frame.tick == large.founded)
    desk.settle()
    assert len(desk.frame.tree.clades) < len(garden.view.branches) == clades
    desk.click_tab(garden.tabs, "dock.tree.chronicle")
    rows = cells_of(garden.chronicle)
    assert rows[0][0] == str(large.founded) and large.name in rows[0][1]
    last = next(n for n, row in enumerate(rows) if "has died out, after" in row[1])
    model = garden.chronicle.model()
    pale = [bool(model.index(n, 1).data(Qt.ItemDataRole.ForegroundRole)) for n in (0, last)]
    assert pale == [False, True]
    desk.click_row(garden.chronicle, last)
    desk.until(lambda: desk.frame.tick == EXTINCTION)
    assert garden.card.text.text().startswith(
        f"mite · Lived from tick 0 to {EXTINCTION}; 5 at most."
    )
    rewind(desk, 10)
    desk.document.edit("edit.delete_creatures", RemoveCreatures([1]))
    desk.settle()
    assert cells_of(garden.chronicle) == []
    desk.menu("undo")
    desk.until(lambda: cells_of(garden.chronicle) == rows)


def test_it_exports_a_picture_newick_and_the_chronicle(desk, garden, tmp_path):
    whole, entries = desk.frame.tree, len(desk.frame.chronicle)
    rewind(desk, 10)
    desk.settle()
    picture = QImage(str(export(desk, garden, "action.chart_png", tmp_path / "tree.png")))
    column = {picture.pixelColor(1700, y).name() for y in range(picture.height())}
    assert picture.width() == 2200 and len(column) > 5
    text = export(desk, garden, "tree.export_newick", tmp_path / "tree.nwk").read_text()
    assert text == newick(whole, LAST_TICK)
    table = export(desk, garden, "tree.export_chronicle", tmp_path / "story.csv")
    heading, *rows = csv.reader(table.read_text("utf-8-sig").splitlines())
    assert (heading, len(rows)) == (["Tick", "What happened"], entries)


def test_a_food_web_with_no_clades_has_its_extinctions_in_its_own_panel(desk):
    species = {"mite": {"eats": ["plants"], "upkeep": 50}, "beast": {"eats": ["plants"]}}
    groups = {"ia": "RulesIA", "species": "mite", "power": 1}, {"ia": "RulesIA", "species": "beast"}
    desk.start(*groups, species=species, rules={"upkeep_rate": 1})
    web = desk.window.docks.panels["food_web"]
    desk.click_tab(web.tabs, "dock.food_web.chronicle")
    desk.step(3)
    ((tick, text),) = cells_of(web.chronicle)
    assert text == "mite: this species has died out. Main cause: hunger."
    desk.click_row(web.chronicle, 0)
    desk.until(lambda: desk.frame.tick == int(tick) < 3)
    assert not desk.window.docks["tree"].isVisible()


def test_a_host_cannot_rewind_and_a_guest_is_told_who_has_the_tree(desk):
    desk.open(desk.lab.write("garden.toml", GARDEN))
    panel = desk.window.docks.panels["tree"]
    invitations = host_here(desk)
    desk.window.docks.reveal("tree")
    click_branch(desk, panel, desk.frame.tree.clades[0])
    assert not panel.card.birth.isEnabled() and "hosted" in panel.card.birth.toolTip()
    join_here(desk, invitations["watch"])
    desk.until(lambda: desk.document and not desk.document.own)
    desk.window.docks.reveal("tree")
    desk.until(panel.for_guests.isVisible)
    assert not (panel.view.isVisible() or panel.card.isVisible())
