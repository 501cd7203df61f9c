"""The window among the system's own menus."""

import sys

import pytest
from PySide6.QtGui import QAction

from workbench.cli.arguments import command_line
from workbench.shell.session.worker import Worker
from workbench.shell.ui.language import tr
from workbench.window.launcher.offer import command

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it would change the real account")


@pytest.fixture
def data(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    return tmp_path / "data"


def entries(menu):
    for action in menu.actions():
        yield action
        yield from entries(action.menu()) if action.menu() else ()


def test_macos_has_no_role_to_guess(desk):
    desk.open(desk.lab.write("empty.toml", 'model = "neonoe"'))  # for a recent file
    desk.flush()
    roles = {
        a.objectName(): a.menuRole()
        for a in entries(desk.window.menuBar())
        if a.menuRole() != QAction.MenuRole.NoRole
    }
    assert roles == {"about": QAction.MenuRole.AboutRole, "quit": QAction.MenuRole.QuitRole}


def test_a_worlds_thread_has_room_to_compile(qapp):
    assert Worker(lambda: None).stackSize() >= 8 << 20


@pytest.mark.parametrize("files", [[], ["a b.neonoe"]])
def test_the_launchers_command_is_understood(monkeypatch, files):
    monkeypatch.setenv("NEONOE_LAUNCHER", "NeoNoe.exe")
    options = command_line().parse_args([*command()[1:], *files])
    assert (options.handler, options.files) == ("window.show", files)


@on_linux
def test_a_launcher_is_added_and_removed(desk, data, monkeypatch):
    monkeypatch.setenv("NEONOE_LAUNCHER", "/clé USB/100% $ok/neonoe")
    desk.menu("launcher")
    desk.answer("button.add")
    assert "is now in your menu" in desk.answer()
    lines = (data / "applications/neonoe.desktop").read_text("utf-8").splitlines()
    assert r'Exec="/clé USB/100%% \\$ok/neonoe" "open" %F' in lines
    assert "MimeType=application/x-neonoe;" in lines
    assert '"*.neonoe"' in (data / "mime/packages/neonoe.xml").read_text("utf-8")
    assert (data / "icons/hicolor/scalable/apps/neonoe.svg").is_file()
    desk.menu("launcher")
    desk.answer("button.remove")
    assert desk.answer() == tr("launcher.removed")
    assert not list(data.rglob("*neonoe*"))


@on_linux
def test_a_folder_that_cannot_be_written_is_explained(desk, data):
    data.write_text("in the way")
    desk.menu("launcher")
    desk.answer("button.add")
    assert "could not be changed" in desk.answer()
