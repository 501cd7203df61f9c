"""The launcher on Windows: a shortcut in the user's Start menu, and keys of their own registry."""

import ctypes
import subprocess
import sys
import uuid
from contextlib import ExitStack, suppress
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtGui import QImage

from engine.core.folders import user_folder
from engine.storage.saves import SUFFIX
from workbench.shell.ui.language import tr
from workbench.shell.ui.theme import ICON

assert sys.platform == "win32"
import winreg  # noqa: E402

_USER, _CLASSES, _KIND = winreg.HKEY_CURRENT_USER, r"Software\Classes", "NeoNoe.Run"
_SUFFIX_KEY, _KIND_KEY = rf"{_CLASSES}\{SUFFIX}", rf"{_CLASSES}\{_KIND}"
# COM's class of shortcuts, its two interfaces, and the places of their methods.
_SHELL_LINK = uuid.UUID("00021401-0000-0000-c000-000000000046").bytes_le
_I_SHELL_LINK = uuid.UUID("000214f9-0000-0000-c000-000000000046").bytes_le
_I_PERSIST_FILE = uuid.UUID("0000010b-0000-0000-c000-000000000046").bytes_le
_QUERY, _RELEASE, _SAVE = 0, 2, 6
_SET_DESCRIPTION, _SET_ARGUMENTS, _SET_ICON, _SET_PATH = 7, 11, 17, 20
_IN_PROCESS, _ASSOCIATIONS_CHANGED = 1, 0x08000000


def entry() -> Path:
    programs = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.ApplicationsLocation)
    return Path(programs, "NeoNoe.lnk")


def add(command: list[str]) -> bool:
    """Whether it also opens saves, which a school's policy may forbid."""
    program, arguments = command[0], subprocess.list2cmdline(command[1:])
    icon = _drawn_icon() if "-m" in command else program  # an interpreter has Python's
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


def _drawn_icon() -> str:
    _icon_file().parent.mkdir(parents=True, exist_ok=True)
    QImage(str(ICON)).save(str(_icon_file()))
    return str(_icon_file())


def _write_shortcut(program: str, arguments: str, icon: str) -> None:
    """Through COM, since Qt's links take no arguments and schools often forbid PowerShell."""
    link, file = ctypes.c_void_p(), ctypes.c_void_p()
    with ExitStack() as held:
        if ctypes.windll.ole32.CoInitialize(None) >= 0:
            held.callback(ctypes.windll.ole32.CoUninitialize)
        create = ctypes.oledll.ole32.CoCreateInstance
        create(_SHELL_LINK, None, _IN_PROCESS, _I_SHELL_LINK, ctypes.byref(link))
        held.callback(_call, link, _RELEASE)
        _call(link, _SET_PATH, program)
        _call(link, _SET_ARGUMENTS, arguments)
        _call(link, _SET_DESCRIPTION, tr("launcher.comment"))
        _call(link, _SET_ICON, icon, 0)
        _call(link, _QUERY, _I_PERSIST_FILE, ctypes.pointer(file))
        held.callback(_call, file, _RELEASE)
        _call(file, _SAVE, str(entry()), 1)


def _call(interface: ctypes.c_void_p, place: int, *arguments: object) -> None:
    """Raises OSError if the method fails."""
    kinds = [ctypes.c_int if isinstance(each, int) else ctypes.c_void_p for each in arguments]
    ctypes.WINFUNCTYPE(ctypes.HRESULT, *kinds)(place, "method")(interface, *arguments)
