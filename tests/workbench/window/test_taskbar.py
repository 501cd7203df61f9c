"""What Windows is told to start from a pin or a shortcut."""

import ctypes
import sys

import pytest

from workbench.window.launcher.offer import command

if sys.platform != "win32":
    pytest.skip("it calls Windows itself", allow_module_level=True)

from workbench.window.launcher import com, windows

GET_VALUE = 5


def stored(properties):
    """Returns them as Windows reads them back from one of its stores."""
    found = {}
    with com.obtained(
        ctypes.oledll.propsys.PSCreateMemoryPropertyStore, com.PROPERTY_STORE
    ) as store:
        com.set_properties(store, properties)
        for number in properties:
            value = com.TextValue()
            com.call(store, GET_VALUE, com.property_key(number), ctypes.pointer(value))
            found[number] = value.text
    return found


def test_a_pin_of_the_portable_copy_starts_its_launcher(monkeypatch):
    monkeypatch.setenv("NEONOE_LAUNCHER", r"E:\clé USB\NeoNoe.exe")
    assert stored(windows.pin_properties(command())) == {
        com.RELAUNCH_COMMAND: r'"E:\clé USB\NeoNoe.exe" open',
        com.RELAUNCH_NAME: "NeoNoe",
        com.RELAUNCH_ICON: r"E:\clé USB\NeoNoe.exe,0",
        com.APP_ID: "NeoNoe.Workbench",
    }


def test_a_pin_of_an_installed_copy_starts_the_workbench(qapp, home):
    found = stored(windows.pin_properties(command()))
    assert found[com.RELAUNCH_COMMAND].replace('"', "").endswith("w.exe -P -m workbench open")
    assert (
        found[com.RELAUNCH_ICON] == f"{home / 'neonoe.ico'},0" and (home / "neonoe.ico").is_file()
    )


def test_the_shortcut_holds_the_command(qapp, tmp_path, monkeypatch):
    monkeypatch.setattr(windows, "entry", lambda: tmp_path / "NeoNoe.lnk")
    windows._write_shortcut(sys.executable, "-m workbench open", sys.executable)
    assert "-m workbench open".encode("utf-16-le") in windows.entry().read_bytes()
