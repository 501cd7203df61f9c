"""Opening an example, or a lab's world, with its names translated. No rule reads them."""

from collections.abc import Mapping
from pathlib import Path

from engine.core.plugins.consent import admit, plugins_in
from engine.core.plugins.library import Library
from engine.core.settings.naming import names_in, renamed
from engine.labs.notebook import LabTab, Notebook
from engine.storage.opening import expand, start
from engine.storage.toml_files import read_scenario
from workbench.shell.session.origin import Origin
from workbench.shell.session.session import Session


def open_example(path: Path, library: Library, texts: Mapping[str, str]) -> Session:
    scenarios = [read_scenario(file, library) for file in expand([path])]
    used = [name for scenario in scenarios for name in names_in(scenario)]
    names = {name: texts.get(f"name.{name}", name) for name in used}
    origin = Origin(original_names={new: old for old, new in names.items() if new != old})
    return Session(start([renamed(scenario, names) for scenario in scenarios], library), origin)


def open_lab_world(notebook: Notebook, name: str, library: Library) -> Session:
    admit(plugins_in([notebook.lab.worlds, notebook.lab.ias]))  # one question for the whole lab
    names = notebook.names
    original = {new: old for old, new in names.items() if new != old}
    origin = Origin(original_names=original, lab=LabTab(notebook, name))
    return Session(start([notebook.world(name, library)], library), origin)
