"""The launcher on Linux: a desktop entry, a MIME type and an icon, in the user's data folder."""

import re
import subprocess
from pathlib import Path

import platformdirs

from engine.storage.saves import SUFFIX
from workbench.shell.ui.language import tr
from workbench.shell.ui.theme import ICON

_TYPE = "application/x-neonoe"
_ENTRY, _PACKAGE = "applications/neonoe.desktop", "mime/packages/neonoe.xml"
_ICON = "icons/hicolor/scalable/apps/neonoe.svg"
_DECLARATION = f"""<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="{_TYPE}">
    <comment>NeoNoe</comment>
    <icon name="neonoe"/>
    <glob pattern="*{SUFFIX}"/>
  </mime-type>
</mime-info>
"""


def entry() -> Path:
    """Returns the launcher's file."""
    return platformdirs.user_data_path() / _ENTRY


def add(command: list[str]) -> bool:
    """Installs the launcher.

    Returns whether the desktop could also be told which files it opens.
    """
    keys = {
        "Type": "Application",
        "Name": "NeoNoe",
        "Comment": tr("launcher.comment"),
        "Exec": " ".join(map(_quoted, command)) + " %F",
        "Icon": "neonoe",
        "Terminal": "false",
        "Categories": "Education;Science;",
        "MimeType": f"{_TYPE};",
    }
    escapes = str.maketrans({"\\": r"\\", "\n": r"\n"})
    lines = [f"{key}={value.translate(escapes)}\n" for key, value in keys.items()]
    files = {
        _ICON: ICON.read_text("utf-8"),
        _PACKAGE: _DECLARATION,
        _ENTRY: "[Desktop Entry]\n" + "".join(lines),
    }
    for name, text in files.items():
        path = platformdirs.user_data_path() / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8", "surrogateescape")
    return _refresh()


def remove() -> None:
    for name in (_ICON, _PACKAGE, _ENTRY):
        (platformdirs.user_data_path() / name).unlink(missing_ok=True)
    _refresh()


def _quoted(argument: str) -> str:
    return '"' + re.sub(r'["`$\\]', r"\\\g<0>", argument).replace("%", "%%") + '"'


def _refresh() -> bool:
    done = _index("update-mime-database", "mime"), _index("update-desktop-database", "applications")
    return all(done)


def _index(tool: str, folder: str) -> bool:
    try:
        command = [tool, str(platformdirs.user_data_path() / folder)]
        subprocess.run(command, capture_output=True, timeout=20, check=True)
    except (OSError, subprocess.SubprocessError):
        return False
    return True
