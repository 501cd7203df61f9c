"""Where shipped and personal files are."""

import os
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from importlib.util import find_spec
from pathlib import Path

import platformdirs

MODELS = "neonoe.models"  # the group of their entry points
_CODE_ROOT = Path(__file__).resolve().parents[2]
# A checkout has the data folders beside the code; a wheel gathers them in neonoe_data.
SHIPPED = _CODE_ROOT if (_CODE_ROOT / "ia_plugins").is_dir() else _CODE_ROOT / "neonoe_data"


def user_folder() -> Path:
    """The user's own plugin folder, which also holds preferences and autosaves."""
    return Path(os.environ.get("NEONOE_HOME") or platformdirs.user_data_dir("neonoe", False))


def cache_folder() -> Path:
    return platformdirs.user_cache_path("neonoe", False)


def is_shipped(path: Path) -> bool:
    """Whether that world, lab or IA comes with the product."""
    return any(path.absolute().is_relative_to(SHIPPED / part) for part in ("saves", "ia_plugins"))


def examples() -> dict[str, Path]:
    """Returns the shipped worlds by name. A folder holds the domains of one universe."""
    paths = sorted((SHIPPED / "saves").glob("[a-z]*"))
    return {path.stem: path for path in paths if path.name != "labs"}


@cache
def installed(group: str) -> dict[str, EntryPoint]:
    """Returns the entry points of that group, by name."""
    return {point.name: point for point in sorted(entry_points(group=group), key=lambda p: p.name)}


def model_folders() -> list[Path]:
    """The package of each installed model, which may hold an ``i18n`` folder. None is imported."""
    packages = dict.fromkeys(point.module.split(".")[0] for point in installed(MODELS).values())
    specs = filter(None, map(find_spec, packages))
    return [Path(folder) for spec in specs for folder in spec.submodule_search_locations or ()]
