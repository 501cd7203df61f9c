"""Writing an open world to a file: as a run, or as the scenario that it starts from."""

from collections.abc import Callable
from pathlib import Path

from engine.core.texts.message import Message, message
from engine.labs.handouts import refuse_to_replace_work
from engine.labs.notebook import Work
from workbench.shell.session.document import Document
from workbench.shell.session.session import Session


def save_document(
    document: Document,
    path: Path,
    as_run: bool,
    then: Callable[[], object] | None = None,
    warn_of_loss: Callable[[Message], object] | None = None,
) -> None:
    """Writes the file, and calls ``then``. If writing would destroy something in the file and
    there is a ``warn_of_loss``, that is called instead and the file is left alone."""
    world = document.world
    is_work = document.lab and document.lab.notebook.purpose == "work"
    lab = document.lab if as_run and is_work else None
    work = lab.notebook.work if lab else Work()

    def write(session: Session) -> Message | None:
        refuse_to_replace_work(path, work)
        if warn_of_loss and (loss := session.origin.loss(path, session.run)):
            return loss
        session.save(path, as_run, world, lab.packed(work) if lab else None)
        return None

    def done(loss: Message | None) -> None:
        if loss and warn_of_loss:
            warn_of_loss(loss)
            return
        if lab:
            lab.notebook.saved = work
        if lab and lab.notebook.purpose == "work":
            document.told.emit(message("saved.work", file=path.name))
        if as_run or (document.update and len(document.update.worlds) == 1):
            document.path = document.origin = path
        if not as_run and document.frame.tick:
            document.told.emit(message("saved.start", file=path.name))
        document.saved.emit()
        if then:
            then()

    document.jobs.write(write, done)
