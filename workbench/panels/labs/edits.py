"""The deeds that change a world. Each is a job of its thread, and changes nothing a second time."""

import hashlib
from itertools import takewhile

import msgspec

from engine.core.models import model_named
from engine.core.plugins.library import Library
from engine.core.run.timelines import Entry
from engine.core.settings.assigning import Values, assigned
from engine.core.settings.naming import renamed
from engine.labs.lab import event_of
from engine.labs.notebook import LabTab, Notebook
from workbench.shell.model_ui import AnyUI, all_uis
from workbench.shell.session.session import Session

_LABEL, _RESTART = "edit.lab", "restart"


def _ui(session: Session) -> AnyUI:
    return all_uis()[session.run.simulation.scenarios[0].model]


def reset(tab: LabTab, library: Library, session: Session) -> None:
    """Goes back to the start of the lab's own world, whatever was done to its scenario since."""
    lab = tab.notebook.lab
    wanted = renamed(lab.world(lab.root_of(tab.name), library), tab.notebook.names)
    session.reset(keep_map=False)
    if (present := session.run.simulation.scenarios[0]) != wanted:
        session.edit(_LABEL, _ui(session).restart(present, wanted), _RESTART)


def set_values(tab: LabTab, values: Values, session: Session) -> None:
    """Changes settings. At tick 0 any can change, such as the number of founders."""
    simulation, values = session.run.simulation, _translated(values, tab.notebook)
    old = simulation.frame(0).settings if simulation.tick else simulation.scenarios[0]
    model = model_named(old.model)
    new = assigned(old, values, model.fixed if simulation.tick else ("model",))[0]
    if new != old:
        edit = model.revision if simulation.tick else _ui(session).restart
        session.edit(_LABEL, edit(old, new))


def remove_manager(tab: LabTab, name: str, session: Session) -> None:
    for command in _ui(session).dismissal(session, tab.notebook.names.get(name, name)):
        session.edit("edit.remove_manager", command)


def apply_event(tab: LabTab, effects: Values, key: str, session: Session) -> None:
    """Gives the world an event's effects now. ``key`` tells this deed from the lab's others."""
    run, ui = session.run, _ui(session)
    since_restart = takewhile(lambda each: each != _RESTART, reversed(session.gestures_at_start))
    is_logged = key in tab.done and any(_fingerprint(each) == tab.done[key] for each in run.log)
    if is_logged or key in since_restart:
        return
    event = renamed(event_of(effects, run.simulation.scenarios[0]), tab.notebook.names)
    if commands := ui.at_once(session, event, tab.notebook.lab.ias):
        session.edit(_LABEL, ui.together(commands), None if run.simulation.tick else key)
        if run.simulation.tick:
            tab.done[key] = _fingerprint(run.log[-1])


def _fingerprint(entry: Entry) -> bytes:
    return hashlib.sha256(msgspec.msgpack.encode(entry)).digest()


def _translated(values: Values, notebook: Notebook) -> Values:
    return {
        notebook.translated(path): _translated(value, notebook)
        if isinstance(value, dict)
        else value
        for path, value in values.items()
    }
