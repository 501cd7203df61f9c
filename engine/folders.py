"""Where shipped and personal files are."""

import os
from pathlib import Path

import platformdirs

_CODE_ROOT = Path(__file__).resolve().parent.parent
# A checkout has the data folders beside the code; a wheel gathers them in neonoe_data.
SHIPPED = _CODE_ROOT if (_CODE_ROOT / "ia_plugins").is_dir() else _CODE_ROOT / "neonoe_data"


def user_folder() -> Path:
    """The user's own plugin folder, which also holds preferences and autosaves."""
    return Path(os.environ.get("NEONOE_HOME") or platformdirs.user_data_dir("neonoe", False))


def cache_folder() -> Path:
    return platformdirs.user_cache_path("neonoe", False)


def examples() -> dict[str, Path]:
    """A folder holds the domains of one universe."""
    return {path.stem: path for path in sorted((SHIPPED / "saves").glob("[a-z]*"))}
