"""Writing a sheet or a brain into the text that it came from. A rule's comments move with it."""

from engine.neonoe.minds.data.definitions import Definition, as_text, read_definition
from engine.storage import toml_rewriting as annotated


def rewritten(text: str, new: Definition) -> str:
    return annotated.rewritten(text, new, read_definition, as_text)
