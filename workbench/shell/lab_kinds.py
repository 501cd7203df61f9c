"""The kinds that a lab gives to its documents, by which panels and actions show or hide."""

from engine.labs.notebook import Notebook

_HIDING = "hiding:"


def kinds_of(notebook: Notebook) -> set[str]:
    """Returns "lab" for a pupil's or "lab_draft" for an author's, and one per hidden control."""
    own = "lab_draft" if notebook.purpose == "draft" else "lab"
    return {own, *(_HIDING + control for control in notebook.hidden)}


def is_hidden(control: str, kinds: frozenset[str]) -> bool:
    """Tells whether the teacher keeps a control, named as labs point at it, from this pupil."""
    return _HIDING + control in kinds


def without_lab(kinds: frozenset[str]) -> frozenset[str]:
    return frozenset(kind for kind in kinds if not kind.startswith(_HIDING)) - {"lab", "lab_draft"}
