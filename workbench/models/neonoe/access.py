"""The NeoNoe world behind a document or a session."""

from engine.neonoe.universe import Universe
from engine.neonoe.views.frames import NeoNoeFrame
from workbench.shell.session.document import Document
from workbench.shell.session.session import Session


def neonoe_frame(document: Document) -> NeoNoeFrame:
    return document.frame_as(NeoNoeFrame)


def universe_of(session: Session) -> Universe:
    universe = session.run.simulation
    assert isinstance(universe, Universe)
    return universe
