"""The claims of a step that a pupil's own run goes against."""

from engine.core.texts.message import Message, message
from engine.labs.claims import in_words, verdict_on
from engine.labs.naming import renamed_claim
from engine.labs.notebook import Notebook
from engine.labs.plan import LabStep
from workbench.shell.session.document import Document
from workbench.shell.workspace import Workspace


def document_of(step: LabStep, notebook: Notebook, workspace: Workspace) -> Document | None:
    """Returns the tab that a step ends in. For a branch, one that the pupil made will do."""
    name = notebook.lab.endings[step.id].tab
    tabs = {d.lab.name: d for d in workspace.documents if d.lab and d.lab.notebook is notebook}
    front = workspace.document
    is_by_hand = front and front.lab and front.lab.notebook is notebook and not front.lab.name
    return front if is_by_hand and name not in notebook.lab.worlds else tabs.get(name)


def surprises(step: LabStep, notebook: Notebook, workspace: Workspace) -> list[Message]:
    """Returns a sentence for each claim that is false once the run has gone far enough."""
    document = document_of(step, notebook, workspace)
    if not (document and (update := document.update)):
        return []
    end, found = notebook.lab.endings[step.id].tick, []
    labels = {measure.column: label for measure, label in update.labels.items()}
    for claim in (renamed_claim(each, notebook.world_names) for each in step.claims):
        trunk = document.trunk if claim.than == "original" else update
        runs = [update, trunk] if trunk else []
        have_ended = (r.finished or r.whole_series.ticks[-1] >= claim.last_tick(end) for r in runs)
        if not (trunk and all(have_ended)):
            continue
        verdict = verdict_on(claim, end, update.whole_series, trunk.whole_series)
        if not verdict.holds:
            usual = in_words(claim, end, labels)
            key = "guided.surprise" if claim.than == "value" else "guided.surprise_against"
            found.append(message(key, usual=usual, found=verdict.found, other=verdict.reference))
    return found
