"""Arenas, universes and the network, in the real window."""

import json

import psutil
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QApplication, QMessageBox, QPushButton

from engine.core.folders import examples
from engine.network.joining.unseen import UNSEEN
from tests.engine.network.test_play import TUNED
from tests.engine.worlds import PUPPET, lively, puppet
from tests.support import neonoe
from tests.workbench.desk import cells_of, rewind
from workbench.models.neonoe.contests.scoreboard import ResultDialog
from workbench.models.neonoe.creatures.ia_choice_dialog import IAChoiceDialog
from workbench.models.neonoe.drawing.landscape import Landscape
from workbench.models.neonoe.network.hosting import HostDialog
from workbench.models.neonoe.network.joining import JoinDialog
from workbench.models.neonoe.world_settings.dialog import WorldDialog


def host_here(desk, keep_seed=False):
    desk.menu("host")
    dialog = desk.dialog(HostDialog)
    assert not dialog.listening.isVisible()
    desk.click(dialog.advanced.toggle)
    desk.type(dialog.listening.editors[0], 0)
    if keep_seed:
        dialog.listening.editors[2].write(True)
    assert desk.confirm(dialog) is None
    panel = desk.window.docks.panels["network"]
    desk.until(lambda: panel.invitations["play"].text())
    return {role: line.text() for role, line in panel.invitations.items()}


def join_here(desk, invitation, ia=None, name=""):
    desk.menu("join")
    dialog = desk.dialog(JoinDialog)
    desk.type(dialog.invitation, invitation)
    if ia:
        desk.pick(dialog.ia, ia)
        desk.type(dialog.name, name)
    return desk.confirm(dialog)


def final_scores(desk):
    dialog = desk.until(lambda: desk.shown(ResultDialog), 180_000)[0]
    return [
        [row[0], *(int(cell.replace(",", "")) for cell in row[1:5])]
        for row in cells_of(dialog.table)
    ]


@pytest.fixture
def local_duel(duel):
    report = json.loads(neonoe("run", duel, "--ticks", 5000, "--json").stdout)
    return [list(score.values()) for score in report["arena"]["scores"]]


def test_a_duel_hosted_in_the_window_ends_as_the_local_one(desk, commands, duel, local_duel):
    desk.open(duel).playback.set_speed(0)
    invitations = host_here(desk, keep_seed=True)
    desk.click(
        desk.window.docks.panels["network"].invitations["play"].parent().findChild(QPushButton)
    )
    assert QApplication.clipboard().text() == invitations["play"]
    desk.until(lambda: desk.page.banner.label.text().startswith("Waiting"))
    players = [commands.start("join", invitations["play"], "--ia", "BasicIA") for _ in range(2)]
    assert final_scores(desk) == local_duel
    assert [player.wait() for player in players] == [0, 0]


@pytest.mark.slow
def test_the_window_plays_a_served_duel_to_the_same_verdict(desk, commands, duel, local_duel):
    host = commands.serve(duel, "--rate", 0, "--seed", 1)
    assert "not a whole invitation" in join_here(desk, host.invitations["play"][:-3])
    desk.dialog(JoinDialog).reject()
    join_here(desk, host.invitations["play"], "BasicIA", "East")
    assert not any(
        desk.window.commands[name].isEnabled()
        for name in ("settings", "save", "reset", "add_creatures")
    )
    commands.join(host, "BasicIA")
    assert final_scores(desk) == local_duel


def test_a_player_configures_its_ia_before_joining(desk, commands):
    desk.lab.ia("Tuned", TUNED + "    iAConfigWindow = 'Sight'")
    desk.lab.write(
        "ia_config_ui/Sight.py",
        """
        from engine.skeleton import BestioleIAConfig
        class Sight(BestioleIAConfig):
            def __init__(self): self.addNumber("Sight", 0, 5, 1)
        """,
    )
    managers = [{"name": "red", "seat": True, "creatures": [{"ia": "RandomIA"}]}]
    host = commands.serve(desk.lab.scenario(managers=managers, network={"lockstep": True}))
    desk.menu("join")
    dialog = desk.dialog(JoinDialog)
    desk.type(dialog.invitation, host.invitations["play"])
    desk.pick(dialog.ia, "Tuned")
    desk.click(dialog.configure)
    ia_dialog = desk.dialog(IAChoiceDialog)
    desk.type(desk.until(lambda: ia_dialog.chooser.form).editors[0], 4)
    assert (desk.confirm(ia_dialog), desk.confirm(dialog)) == (None, None)
    desk.until(lambda: desk.document.frame.creatures["vision"].tolist() == [4])


@pytest.mark.slow
def test_a_player_sees_what_its_creatures_see_and_a_spectator_all(desk, commands):
    desk.lab.ia("Puppet", PUPPET)
    managers = [
        {"name": "red", "seat": True, "creatures": [puppet((0, 0), vision=1)]},
        {"name": "blue", "creatures": [puppet((7, 7))]},
    ]
    host = commands.serve(
        desk.lab.scenario(managers=managers, name="Pond"), "--plugins", desk.lab.folder
    )
    join_here(desk, host.invitations["play"], "Puppet")
    desk.until(lambda: len(desk.document.frame.creatures))
    assert (desk.rows[:3], desk.frame.creatures["id"].tolist()) == (
        ["..???????"] * 2 + ["?" * 9],
        [1],
    )
    desk.drag((0, 0))
    desk.until(lambda: desk.window.inspector.details["neonoe"].state.toPlainText() == "accepted")
    join_here(desk, host.invitations["watch"])
    desk.until(lambda: len(desk.document.frame.creatures) == 2)
    assert desk.rows == ["." * 9] * 9
    desk.menu("join")
    known = desk.dialog(JoinDialog).worlds
    desk.until(
        lambda: (
            [(row[0], row[2], row[3][:2]) for row in cells_of(known)]
            == [("Pond", "Watch", "Up"), ("Pond", "Play", "Up")]
        )
    )
    host.stop()
    desk.until(lambda: [row[3] for row in cells_of(known)] == ["Down"] * 2)
    desk.click_row(known, 0)
    desk.confirm(desk.dialog(JoinDialog))
    assert "does not answer" in desk.dialog(QMessageBox).text()
    desk.window.workspace.tabs.setCurrentIndex(0)
    desk.until(lambda: "has closed this world" in desk.page.banner.label.text())


def test_unseen_cells_are_a_plain_fog_and_a_player_is_told_whom_the_world_waits_for(desk, commands):
    desk.lab.ia("Puppet", PUPPET)
    managers = [
        {"name": "red", "seat": True, "creatures": [puppet((0, 0), vision=1)]},
        {"name": "blue", "seat": True, "creatures": [puppet((7, 7))]},
    ]
    path = desk.lab.scenario(
        managers=managers,
        network={"lockstep": True},
        terrains={"unseen": {"symbol": "u"}},
        fields={"heat": {"kind": "climate", "start": [{"amount": 30}]}},
    )
    host = commands.serve(path, "--plugins", desk.lab.folder)
    join_here(desk, host.invitations["play"], "Puppet")
    desk.until(lambda: len(desk.document.frame.creatures))
    frame, picture = desk.document.frame, QImage(360, 360, QImage.Format.Format_RGB32)
    assert frame.settings.terrains["unseen"].symbol == "u"
    with QPainter(picture) as painter:
        painter.scale(40, 40)
        Landscape().paint(painter, QRectF(0, 0, 9, 9), frame, desk.page.scenery.tints, 0)
    far = {picture.pixelColor(x, y).name() for x in range(160, 360, 2) for y in range(0, 360, 2)}
    assert far == {UNSEEN.colour} != {picture.pixelColor(20, 20).name()}
    assert picture.pixelColor(20, 20).blue() > picture.pixelColor(20, 20).green()  # the heat shows

    rival = commands.join(host, "RulesIA")
    rival.wait_for("joined")
    psutil.Process(rival.process.pid).suspend()
    desk.until(lambda: "waits for an answer from blue" in desk.page.banner.label.text(), 60_000)
    psutil.Process(rival.process.pid).resume()
    desk.until(lambda: "The world goes on" in desk.page.banner.label.text(), 60_000)


def test_a_host_dismisses_a_player_and_goes_on_alone(desk, commands):
    desk.start({"ia": "RandomIA", "power": 5000})
    invitations, panel = host_here(desk), desk.window.docks.panels["network"]
    players = [
        commands.start("join", invitations["play"], "--ia", "BasicIA", "--name", n)
        for n in ("x", "y")
    ]
    desk.until(lambda: all(player.events("joined") for player in players), 60_000)
    desk.until(lambda: len(cells_of(panel.players)) == 2)
    desk.click_row(panel.players, [row[0] for row in cells_of(panel.players)].index("x"))
    desk.until(panel.dismiss.isEnabled)
    desk.click(panel.dismiss)
    assert (players[0].wait(), players[0].errors[-1]) == (
        1,
        "neonoe: The host has taken back your place\n",
    )
    desk.menu("stop_hosting")
    desk.until(desk.window.docks["network"].isHidden)
    desk.step()
    assert (players[1].wait(), [m.name for m in desk.frame.settings.managers]) == (0, ["red"])


def test_once_hosting_stops_its_past_is_sealed_and_the_rest_rewinds(desk):
    desk.open(lively(desk.lab))
    host_here(desk)
    desk.document.playback.stop()
    desk.step(3)
    assert desk.page.timeline.isHidden()
    desk.menu("stop_hosting")
    desk.until(desk.page.timeline.isVisible)
    seal = desk.document.update.seal
    assert (seal.reason, seal.tick) == ("hosted", desk.frame.tick)
    desk.step(8)
    end = desk.digest()
    rewind(desk, seal.tick)
    desk.step(8)
    assert desk.digest() == end


@pytest.mark.slow
def test_a_lockstep_stall_is_explained_and_can_be_ended_and_closing_tells_the_players(
    desk, commands
):
    desk.start({"ia": "RandomIA", "power": 5000}, network={"lockstep": True})
    invitations, panel = host_here(desk), desk.window.docks.panels["network"]
    players = [
        commands.start("join", invitations["play"], "--ia", "BasicIA", "--name", n) for n in "xy"
    ]
    desk.until(lambda: len(cells_of(panel.players)) == 2, 60_000)
    players[0].kill()
    desk.until(lambda: desk.page.banner.label.text().startswith("The world waits for x"))
    stalled_at = desk.document.frame.tick
    desk.click_row(panel.players, [row[0] for row in cells_of(panel.players)].index("x (away)"))
    desk.click(panel.dismiss)
    desk.until(lambda: desk.document.frame.tick > stalled_at + 5)
    desk.keys("Ctrl+W")
    assert "Players in this world: 1" in desk.answer("action.close")
    assert (players[1].wait(), players[1].errors[-1]) == (
        0,
        "neonoe: The host has closed this world\n",
    )


def test_triggers_from_the_dialog_lead_to_a_result(desk):
    desk.start({"ia": "RandomIA", "count": 2}, {"ia": "RandomIA", "manager": "blue", "at": [0, 0]})
    desk.menu("settings")
    dialog = desk.dialog(WorldDialog)
    desk.click_tab(dialog.tabs, "tab.arena")
    desk.type(dialog.arena.editor("tick_limit"), 2)
    desk.confirm(dialog)
    desk.window.docks.reveal("scores")
    desk.step()
    assert desk.window.docks.panels["scores"].progress.text() == "Tick 1 of 2"
    desk.step()
    assert desk.dialog(ResultDialog).title.text() == "red wins"
    assert not desk.window.commands["play"].isEnabled()


def test_following_a_creature_through_a_jump(desk):
    desk.lab.ia("Puppet", PUPPET)
    jumper = puppet((4, 4), ["jump", 0, 0, -1])
    paths = [
        desk.lab.scenario(*groups, file=f"{n}.toml", name=n, type="domain", port=port)
        for n, port, groups in (("a", 1, [jumper]), ("b", 2, []), ("c", 3, []))
    ]
    desk.window.start(paths)
    desk.settle()
    desk.drag((4, 4))
    desk.keys("Ctrl+F")
    desk.step()
    universe = desk.window.docks.panels["universe"]
    assert (desk.document.name, desk.window.inspector.title.text()) == (
        "c",
        "Herbivore #1 · red · Puppet",
    )
    assert cells_of(universe.table)[2] == ["Z", "b (2)", "a (1)"]
    assert universe.picture.domains[0].departures == {"127.0.0.1:3": 1}
    desk.click(universe.picture, universe.picture.places()["127.0.0.1:2"].toPoint())
    assert desk.frame.settings.name == "b"


@pytest.mark.slow
def test_hosting_starts_a_match_under_way_again_and_a_latecomer_is_told(desk, commands):
    short = examples()["duel"].read_text("utf-8").replace("tick_limit = 1000", "tick_limit = 5")
    desk.open(desk.lab.write("duel.toml", short))
    desk.step(3)
    invitation = host_here(desk)["play"]
    assert (desk.frame.tick, desk.frame.standings.phase) == (0, "waiting")
    players = [commands.start("join", invitation, "--ia", "BasicIA") for _ in range(2)]
    desk.until(lambda: desk.document.finished, 60_000)
    assert [player.wait() for player in players] == [0, 0]
    assert desk.shown(ResultDialog)
    late = neonoe("join", invitation, "--ia", "BasicIA")
    assert (late.returncode, late.stdout, "over before you came" in late.stderr) == (1, "", True)
