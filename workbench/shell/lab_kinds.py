"""The kinds that a lab gives to its documents, by which panels and actions show or hide."""

from engine.labs.notebook import Notebook

_HIDING = "hiding:"
_OF_LABS = {"any_lab", "lab", "lab_draft", "handout"}


def kinds_of(notebook: Notebook) -> set[str]:
    """A lab is a "lab_draft" in its editor, and otherwise a "lab", which may be a "handout"."""
    kinds = {"any_lab", "lab_draft" if notebook.purpose == "draft" else "lab"}
    if notebook.work.ticket:
        kinds.add("handout")
    return kinds | {_HIDING + control for control in notebook.hidden}


def is_hidden(control: str, kinds: frozenset[str]) -> bool:
    """Tells whether the teacher keeps a control, named as labs point at it, from this pupil."""
    return _HIDING + control in kinds


def without_lab(kinds: frozenset[str]) -> frozenset[str]:
    return frozenset(kind for kind in kinds if not kind.startswith(_HIDING)) - _OF_LABS
