"""From what a user names, to a run."""

import zipfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from msgspec.structs import replace

from engine.core.errors import InputError, in_file, unknown
from engine.core.files.disk import explaining_os_errors, files_in
from engine.core.folders import examples
from engine.core.models import model_named
from engine.core.plugins.consent import admit, plugins_in
from engine.core.plugins.library import Library
from engine.core.run.run import Run
from engine.core.settings.declaring import WorldSettings
from engine.core.texts.message import message
from engine.storage.saves import SUFFIX, read_save
from engine.storage.toml_files import read_scenario

Planned = dict[int, WorldSettings | Path]  # by position among the paths; a path is a save's


def locate(name: str | Path) -> Path:
    """Returns the path of a file, or else of the shipped example of that name."""
    path, shipped = Path(name), examples()
    with explaining_os_errors("error.cannot_read", path):
        is_file, exists = path.is_file(), path.exists()
    if not is_file and (example := shipped.get(str(name).lower().removesuffix(".toml"))):
        return example
    if not exists:
        raise InputError(unknown("error.no_such_file", path.name, shipped), "", str(name))
    return path


def expand(names: Iterable[str | Path]) -> list[Path]:
    """Returns the files that these names stand for. A folder stands for its scenarios."""
    files = []
    for path in map(locate, names):
        scenarios = files_in(path, ".toml") if path.is_dir() else []
        files += scenarios or [path]
    return files


def is_save(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX or zipfile.is_zipfile(path)


def start(scenarios: Sequence[WorldSettings], library: Library) -> Run:
    """Starts a run of these worlds, once their IAs' code has been admitted."""
    admit(plugins_in(list(scenarios)))
    return Run(model_named(scenarios[0].model).start(scenarios, library))


def plan(paths: Sequence[Path], library: Library, seed: int | None = None) -> list[Planned]:
    """Check the files and group them into universes: all domains make one, and anything else
    stands alone."""
    universes: list[Planned] = []
    domains: Planned = {}
    links: set[int] = set()
    for position, path in enumerate(paths):
        if is_save(path):
            if seed is not None:
                raise InputError(message("error.seed_of_save"), "--seed", str(path))
            universes.append({position: path})
            continue
        scenario = read_scenario(path, library)
        if scenario.link is None:
            universes.append({position: scenario if seed is None else replace(scenario, seed=seed)})
            continue
        if scenario.link in links:
            raise InputError(message("error.same_port", name=str(scenario.link)), "port", str(path))
        links.add(scenario.link)
        if not domains:
            universes.append(domains)
        domains[position] = (
            scenario if seed is None else replace(scenario, seed=seed + len(domains))
        )
    return universes


def open_planned(universe: Planned, paths: Sequence[Path], library: Library) -> Run:
    """Starts or resumes one of the universes that ``plan`` gave."""
    first = next(iter(universe.values()))
    if isinstance(first, Path):
        return read_save(first, library)
    with in_file(", ".join(str(paths[position]) for position in universe)):
        return start([each for each in universe.values() if not isinstance(each, Path)], library)


def open_run(name: str | Path, library: Library | None = None, seed: int | None = None) -> Run:
    """Opens a scenario, a save, an example, or a folder of domains."""
    paths = expand([name])
    library = library or Library()
    universe, *others = plan(paths, library, seed)
    if others:
        raise InputError(message("error.only_domains"), "", str(name))
    return open_planned(universe, paths, library)
