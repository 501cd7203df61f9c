"""A brain only numbers its scents. This calls them by the names that they have in its world."""

from collections.abc import Sequence

from engine.core.texts.message import Message, message
from engine.neonoe.minds.data.brain_scents import fields_smelt
from engine.neonoe.minds.data.brains import Thought
from engine.neonoe.records.brain_parts import output_label
from engine.neonoe.scenario.fields import field_label
from engine.neonoe.views.frames import NeoNoeFrame
from engine.neonoe.views.inspection import NeoNoeInspection
from engine.port.situation import NOTHING
from workbench.shell.ui.language import render

Scents = Sequence[Message | str]  # by a brain's numbers; its world may have fewer than it
_NUMBERED = {f"brain.{part}" for part in ("smell", "smell_nearby", "follow", "avoid", "lay")}


def scents_of(frame: NeoNoeFrame) -> Scents:
    if not (info := frame.info):
        return ()
    return [field_label(info.fields[n].name) for n in fields_smelt(info).tolist() if n != NOTHING]


def with_scents_named(text: Message, scents: Scents) -> Message:
    """Returns the text with a name in the place of each scent's number, however deep it stands."""
    number = text.values.get("number")
    if text.key in _NUMBERED and isinstance(number, int) and number <= len(scents):
        return message(f"{text.key}.named", name=scents[number - 1])
    values = {
        key: with_scents_named(value, scents) if isinstance(value, Message) else value
        for key, value in text.values.items()
    }
    return Message(text.key, values)


def saying_of(frame: NeoNoeFrame, known: NeoNoeInspection) -> str:
    """Returns what a creature says that it does. A brain's words come already translated, so they
    are looked for among those of its actions."""
    said = render(known.description.state)
    if isinstance(known.thought, Thought):
        for label in map(output_label, known.thought.scores):
            if render(label) == said:
                return render(with_scents_named(label, scents_of(frame)))
    return said
