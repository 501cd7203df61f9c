"""Reading and editing the NeoNoe world behind a document or a session."""

from collections.abc import Callable

from msgspec.structs import replace

from engine.neonoe.edits.commands import Edit
from engine.neonoe.universe import Universe
from engine.neonoe.views.frames import NeoNoeFrame
from workbench.shell.session.document import Document
from workbench.shell.session.session import Session
from workbench.shell.ui.background import Done


def neonoe_frame(document: Document) -> NeoNoeFrame:
    return document.frame_as(NeoNoeFrame)


def universe_of(session: Session) -> Universe:
    universe = session.run.simulation
    assert isinstance(universe, Universe)
    return universe


def edit_live(
    document: Document,
    label: str,
    make: Callable[[NeoNoeFrame], Edit | None],
    done: Done[Edit | None] | None = None,
) -> None:
    """Makes the edit that ``make`` works out from the world's present frame.

    It runs on the worker, since the frame on show may lag behind earlier edits.
    """
    world = document.world

    def job(session: Session) -> Edit | None:
        if edit := make(universe_of(session).frame(world)):
            session.edit(label, replace(edit, world=world))
        return edit

    document.change(job, done)
