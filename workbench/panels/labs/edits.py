"""The deeds that change a world. Each is a job of its thread, and changes nothing a second time."""

import hashlib
from itertools import takewhile

import msgspec

from engine.core.models import model_named
from engine.core.plugins.library import Library
from engine.core.run.timelines import Entry
from engine.core.texts.catalog import Catalog
from engine.labs.deeds import edits_of
from engine.labs.naming import renamed_deed
from engine.labs.notebook import LabTab
from engine.labs.plan import Deed
from workbench.shell.session.session import Session

_LABEL, _RESTART = "edit.lab", "restart"


def reset(tab: LabTab, library: Library, session: Session) -> None:
    """Goes back to the start of the lab's own world, whatever was done to its scenario since."""
    wanted = tab.notebook.world(tab.name, library)
    session.reset(keep_map=False)
    if (present := session.run.simulation.scenarios[0]) != wanted:
        session.edit(_LABEL, model_named(wanted.model).restart(present, wanted), _RESTART)


def make_edit(tab: LabTab, deed: Deed, key: str, catalog: Catalog, session: Session) -> None:
    """Changes settings, removes a manager, or gives the world an event's effects now.

    ``key`` tells this deed from the lab's others, since an event would strike again.
    """
    run, notebook = session.run, tab.notebook
    since_restart = takewhile(lambda each: each != _RESTART, reversed(session.gestures_at_start))
    is_logged = key in tab.done and any(_fingerprint(each) == tab.done[key] for each in run.log)
    if is_logged or key in since_restart:
        return
    deed = renamed_deed(
        deed, notebook.lab.worlds[notebook.lab.root_of(tab.name)], notebook.world_names
    )
    for command in edits_of(deed, run.simulation, notebook.lab.ias, catalog):
        is_at_start = not run.simulation.tick
        session.edit(_LABEL, command, key if deed.event and is_at_start else None)
        if deed.event and not is_at_start:
            tab.done[key] = _fingerprint(run.log[-1])


def _fingerprint(entry: Entry) -> bytes:
    return hashlib.sha256(msgspec.msgpack.encode(entry)).digest()
