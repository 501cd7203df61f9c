"""The launcher on Windows: a shortcut in the user's Start menu, keys of their own registry, and
what a pin on the taskbar starts."""

import ctypes
import subprocess
import sys
import uuid
from contextlib import ExitStack, suppress
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from engine.core.folders import user_folder
from engine.storage.saves import SUFFIX
from workbench.shell.ui.language import tr
from workbench.shell.ui.theme import ICON
from workbench.window.launcher import com

assert sys.platform == "win32"
import winreg  # noqa: E402

# The taskbar gives one button to the windows and shortcuts that have this id.
_APP_ID = "NeoNoe.Workbench"
_USER, _CLASSES, _KIND = winreg.HKEY_CURRENT_USER, r"Software\Classes", "NeoNoe.Run"
_SUFFIX_KEY, _KIND_KEY = rf"{_CLASSES}\{SUFFIX}", rf"{_CLASSES}\{_KIND}"
# COM's class of shortcuts, its two interfaces, and the places of their methods.
_SHELL_LINK = uuid.UUID("00021401-0000-0000-c000-000000000046").bytes_le
_I_SHELL_LINK = uuid.UUID("000214f9-0000-0000-c000-000000000046").bytes_le
_I_PERSIST_FILE = uuid.UUID("0000010b-0000-0000-c000-000000000046").bytes_le
_SAVE = 6
_SET_DESCRIPTION, _SET_ARGUMENTS, _SET_ICON, _SET_PATH = 7, 11, 17, 20
_IN_PROCESS, _ASSOCIATIONS_CHANGED = 1, 0x08000000


def entry() -> Path:
    """Returns the launcher's file."""
    programs = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.ApplicationsLocation)
    return Path(programs, "NeoNoe.lnk")


def add(command: list[str]) -> bool:
    """Installs the launcher.

    Returns whether it also opens saves, which a school's policy may forbid.
    """
    program, arguments = command[0], subprocess.list2cmdline(command[1:])
    icon = _icon_of(command)
    entry().parent.mkdir(parents=True, exist_ok=True)
    _write_shortcut(program, arguments, icon)
    values = {
        _KIND_KEY: "NeoNoe",
        rf"{_KIND_KEY}\DefaultIcon": f"{icon},0",
        rf"{_KIND_KEY}\shell\open\command": " ".join([f'"{program}"', *command[1:], '"%1"']),
        _SUFFIX_KEY: _KIND,
    }
    try:
        for key, value in values.items():
            winreg.SetValue(_USER, key, winreg.REG_SZ, value)
    except PermissionError:
        return False
    _refresh()
    return True


def remove() -> None:
    with suppress(FileNotFoundError):
        if winreg.QueryValue(_USER, _SUFFIX_KEY) == _KIND:  # or another program has taken it
            _delete(_SUFFIX_KEY)
    with suppress(FileNotFoundError):
        _delete(_KIND_KEY)
    for path in (_icon_file(), entry()):
        path.unlink(missing_ok=True)
    _refresh()


def describe_to_taskbar(window: QWidget, command: list[str]) -> None:
    """Tells the taskbar what a pin of this window starts, which would otherwise be bare Python."""
    ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID(_APP_ID)  # for its dialogs
    store_of = ctypes.oledll.shell32.SHGetPropertyStoreForWindow
    handle = ctypes.c_void_p(window.winId())
    # The window is of use even if it cannot be pinned.
    with suppress(OSError), com.obtained(store_of, handle, com.PROPERTY_STORE) as store:
        com.set_properties(store, pin_properties(command))


def pin_properties(command: list[str]) -> dict[int, str]:
    """Returns what describes a pin. The id comes last, as setting it makes the taskbar read all."""
    return {
        com.RELAUNCH_COMMAND: subprocess.list2cmdline(command),
        com.RELAUNCH_NAME: "NeoNoe",
        com.RELAUNCH_ICON: f"{_icon_of(command)},0",
        com.APP_ID: _APP_ID,
    }


def _delete(key: str) -> None:
    with winreg.OpenKey(_USER, key) as opened:
        children = [winreg.EnumKey(opened, n) for n in range(winreg.QueryInfoKey(opened)[0])]
    for child in children:
        _delete(rf"{key}\{child}")
    winreg.DeleteKey(_USER, key)


def _refresh() -> None:
    ctypes.windll.shell32.SHChangeNotify(_ASSOCIATIONS_CHANGED, 0, None, None)


def _icon_file() -> Path:
    return user_folder().absolute() / "neonoe.ico"


def _icon_of(command: list[str]) -> str:
    """Returns a file that holds the icon. For an interpreter, which has Python's, it writes one."""
    if "-m" not in command:
        return command[0]
    _icon_file().parent.mkdir(parents=True, exist_ok=True)
    QImage(str(ICON)).save(str(_icon_file()))
    return str(_icon_file())


def _write_shortcut(program: str, arguments: str, icon: str) -> None:
    """Writes through COM, as Qt's links take no arguments and schools often forbid PowerShell."""
    with ExitStack() as held:
        if ctypes.windll.ole32.CoInitialize(None) >= 0:
            held.callback(ctypes.windll.ole32.CoUninitialize)
        create = ctypes.oledll.ole32.CoCreateInstance
        link = held.enter_context(
            com.obtained(create, _SHELL_LINK, None, _IN_PROCESS, _I_SHELL_LINK)
        )
        com.call(link, _SET_PATH, program)
        com.call(link, _SET_ARGUMENTS, arguments)
        com.call(link, _SET_DESCRIPTION, tr("launcher.comment"))
        com.call(link, _SET_ICON, icon, 0)
        with com.viewed_as(link, com.PROPERTY_STORE) as store:
            com.set_properties(store, {com.APP_ID: _APP_ID})
        with com.viewed_as(link, _I_PERSIST_FILE) as file:
            com.call(file, _SAVE, str(entry()), 1)
