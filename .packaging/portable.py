"""Builds the portable zip for Windows into dist/. See docs/install.md for what it needs."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import ImageQt
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader
from qt_licences import add_qt_licences, write_text

from engine.core.files.properties import read_bundles
from workbench.shell.ui.theme import ICON

ROOT = Path(__file__).resolve().parents[1]
PYTHON = "3.12"
# Windows 10 has the C runtime itself. Wine's lacks functions, so its own copy stays.
UNUSED_PYTHON = (
    "**/*.pdb api-ms-*.dll Library Scripts Tools bin etc include libs share conda-meta "
    "DLLs/_test* DLLs/_tkinter.pyd DLLs/t[ck]*86t.dll DLLs/*sqlite3* DLLs/_wmi.pyd "
    "Lib/test Lib/idlelib Lib/tkinter Lib/turtledemo Lib/ensurepip Lib/lib2to3 Lib/site-packages/*"
)
UNUSED_PACKAGES = (
    "bin *.dist-info/direct_url.json *.dist-info/RECORD **/*.pyi **/*.lib **/tests "
    "pyqtgraph/examples PySide6/*.exe PySide6/opengl32sw.dll PySide6/*qml* PySide6/glue "
    "PySide6/include PySide6/lib PySide6/metatypes PySide6/resources PySide6/scripts "
    "PySide6/typesystems"
)
QT_MODULES = "Core Gui Widgets Network Svg OpenGL OpenGLWidgets Test".split()
QT_PLUGINS = "iconengines imageformats platforms styles".split()
QT_IMAGE_FORMATS = "qgif qico qsvg".split()  # PNG is built in. Pillow reads the pictures of users
NOTICE = """\
NeoNoe Workbench {version} bundles the programs below. Each has its licence in a folder here.

Qt, PySide6 and shiboken6 are used under the GNU LGPL 3.0, which adds to the GNU GPL 3.0; both
are in texts. They are unchanged libraries in python/Lib/site-packages, which you may replace.
Their source is at https://code.qt.io, and Qt.txt lists what Qt itself bundles.
The icon fonts of QtAwesome are under the OFL 1.1, Apache 2.0, CC BY 4.0 and MIT licences.

"""


def run(*command: str | Path, cwd: Path = ROOT, **environment: str) -> None:
    # Python under Wine needs pipes, not files, for its output.
    done = subprocess.run(
        command, cwd=cwd, env=os.environ | environment, input=b"", capture_output=True
    )
    if done.returncode:
        said = (done.stdout + done.stderr).decode(errors="replace")
        sys.exit(f"{' '.join(map(str, command))} failed:\n{said}")


def remove(paths: Iterable[Path]) -> None:
    for path in list(paths):
        shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)


def matching(folder: Path, patterns: str) -> Iterator[Path]:
    return (path for pattern in patterns.split() for path in folder.glob(pattern))


def add_python(python: Path, licences: Path) -> list[str]:
    """Returns a line about each of its parts."""
    create = "micromamba", "create", "-y", "-p", python, "--platform", "win-64", "--always-copy"
    run(*create, "-c", "conda-forge", f"python={PYTHON}")
    parts = []
    for record in sorted((python / "conda-meta").glob("*.json")):
        part = json.loads(record.read_text("utf-8"))
        texts = Path(part["extracted_package_dir"], "info", "licenses")
        if texts.is_dir() and part["name"] not in ("pip", "setuptools", "wheel", "packaging", "tk"):
            shutil.copytree(texts, licences / part["name"])
            parts.append(f"{part['name']} {part['version']}: {part['license']}")
    for library in (python / "Library" / "bin").glob("*.dll"):
        if not (python / library.name).exists():  # extensions look beside themselves
            shutil.copy(library, python / "DLLs")
    remove(matching(python, UNUSED_PYTHON))
    if sys.platform != "win32":  # where it is not the same folder as Lib
        remove(python.glob("lib"))
    return parts


def add_packages(packages: Path, licences: Path) -> list[str]:
    """Returns a line about each."""
    target = "--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON
    install = sys.executable, "-m", "uv", "pip", "install", "--link-mode", "copy", "--system-certs"
    run(*install, *target, "--reinstall-package", "neonoe-workbench", "--target", packages, ROOT)
    remove(matching(packages, UNUSED_PACKAGES))
    qt = packages / "PySide6"
    remove(p for p in qt.glob("Qt*.*") if re.sub("^Qt6?", "", p.stem) not in QT_MODULES)
    remove(p for p in qt.glob("plugins/*") if p.name not in QT_PLUGINS)
    remove(p for p in qt.glob("plugins/imageformats/*") if p.stem not in QT_IMAGE_FORMATS)
    remove(p for p in qt.glob("translations/*") if not p.name.startswith("qtbase_"))
    parts = []
    for info in sorted(packages.glob("*.dist-info")):
        facts = metadata.PathDistribution(info).metadata
        if facts["Name"] != "neonoe-workbench":
            shutil.copytree(info, licences / facts["Name"], dirs_exist_ok=True)
            named = facts.get_all("License-Expression") or facts.get_all("License") or [""]
            parts.append(f"{facts['Name']} {facts['Version']}: {named[0].partition(chr(10))[0]}")
    (pyside,) = metadata.distributions(name="PySide6_Essentials", path=[str(packages)])
    add_qt_licences(licences, pyside.version)
    return parts


def add_launchers(folder: Path, work: Path) -> None:
    (reader := QImageReader(str(ICON))).setScaledSize(QSize(256, 256))
    ImageQt.fromqimage(reader.read()).save(work / "icon.ico")
    (work / "icon.rc").write_text('1 ICON "icon.ico"\n')
    definitions = (
        f"#define INCOMPLETE_{code} L{json.dumps(texts['portable.incomplete'])}\n"
        for code, texts in read_bundles(ROOT, "NeoNoe").items()
    )
    (work / "texts.h").write_text("".join(definitions))
    compiler = sys.executable, "-m", "ziglang", "cc", "-target", "x86_64-windows-gnu", "-municode"
    sources = "-Os", "-s", "-I.", ROOT / ".packaging" / "launcher.c", "icon.rc", "-lshlwapi"
    for name, option in (("NeoNoe", "-Wl,--subsystem,windows"), ("neonoe-cli", "-DCONSOLE")):
        run(*compiler, *sources, option, "-o", f"{name}.exe", cwd=work)
        shutil.copy(work / f"{name}.exe", folder)


def compile_ahead(python: Path, work: Path) -> None:
    """By the bundled Python itself: kernels are machine code for Windows."""

    def play(*arguments: str | Path) -> None:
        wine = [] if sys.platform == "win32" else ["wine"]
        run(
            *wine, python / "python.exe", "-I", *arguments,
            cwd=work, NEONOE_HOME="home", WINEPREFIX=str(work / "wine"), WINEDEBUG="-all",
            WINEDLLOVERRIDES="mscoree,mshtml=;ucrtbase=n,b",
        )  # fmt: skip

    remove(python.rglob("__pycache__"))
    # A zip rounds the files' times, and a share may be read-only.
    unchecked = "--invalidation-mode", "unchecked-hash"
    play("-m", "compileall", "-qf", *unchecked, "-d", "Lib", python / "Lib")
    (python / "Lib/site-packages/neonoe_data/kernels").mkdir()
    play("-m", "engine.precompiling")
    play("-c", "from workbench.models.neonoe.drawing import ground; ground.warm_up()")
    for layout in ("continent", "islands", "lakes", "rivers"):
        scenario = f'model = "neonoe"\nmap.layout = "{layout}"\nterrains.water.symbol = "w"'
        (work / "map.toml").write_text(scenario)
        play("-m", "workbench", "run", "map.toml", "--ticks", "1")


def main() -> None:
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    for tool in ("micromamba", *["wine"] * (sys.platform != "win32")):
        if not shutil.which(tool):
            sys.exit(f"{tool} is not on the path: see docs/install.md")
    with TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        folder = (work := Path(temporary)) / "NeoNoe"
        python, licences = folder / "python", folder / "licences"
        licences.mkdir(parents=True)
        print("Gathering Python and the packages", flush=True)
        parts = add_python(python, licences)
        parts += add_packages(python / "Lib" / "site-packages", licences)
        notice = NOTICE.format(version=version) + "\n".join(parts) + "\n"
        write_text(licences / "README.txt", notice)
        print("Compiling, which takes a few minutes", flush=True)
        add_launchers(folder, work)
        compile_ahead(python, work)
        name = ROOT / "dist" / f"NeoNoe-{version}-windows"
        print(shutil.make_archive(str(name), "zip", work, folder.name))


if __name__ == "__main__":
    main()
