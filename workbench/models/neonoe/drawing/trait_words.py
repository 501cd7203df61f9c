"""A trait's value in a pupil's words, such as "large" or "dark"."""

from bisect import bisect_right
from math import isnan

from engine.core.jit.kernels import Array
from engine.core.texts.message import Message, listed, message
from engine.neonoe.tables.traits import REACH_NAMES
from engine.neonoe.views.bodies import own_sex, trait_values, traits_in_use
from engine.neonoe.views.frames import NeoNoeFrame
from engine.port.bodies import HUNTS_FROM, MEAT_ONLY_FROM, UNSET, WHOLE

# The values at which the next word begins. The words are ``trait.<name>.word<rank>``.
_LIMITS = {
    "size": (0.4, 0.8, 1.6, 3.2),
    "diet": (HUNTS_FROM / WHOLE, MEAT_ONLY_FROM / WHOLE),
    "armour": (0.15, 0.4, 0.7),
    "shade": (0.35, 0.65),
    "display": (0.35, 0.65),
    "preference": (0.35, 0.65),
    "optimum": (12, 26),
    "vision": (3, 6),
    "movement": (2, 4),
}
_UNUSED = {("female", "display"), ("male", "preference")}  # they only pass it on


def _word(trait: str, value: float) -> Message:
    return message(f"trait.{trait}.word{bisect_right(_LIMITS[trait], value)}")


def body_in_words(frame: NeoNoeFrame, creature: Array) -> dict[str, Message]:
    """Returns the sex and the traits of an array of one creature: its own, and those that its world
    uses."""
    used = traits_in_use(frame.settings)
    values = {name: float(trait_values(creature, frame.biology, name)[0]) for name in _LIMITS}
    sex = own_sex(creature[0], frame.biology)
    return ({"sex": message(f"sex.{sex}")} if sex else {}) | {
        name: message(
            f"traits.passed_on.{name}" if (sex, name) in _UNUSED else "traits.worded",
            word=_word(name, value),
            value=round(value, 2),
        )
        for name, value in values.items()
        if (name in used or creature[name][0] != UNSET) and not isnan(value)
    }


def body_summary(frame: NeoNoeFrame, creature: Array) -> Message | str:
    """Returns, in one line, the clade and the evolving body of an array of one creature."""
    evolving = frame.settings.traits.of_species(
        frame.settings.species_names[creature["species"][0]]
    )
    sex = own_sex(creature[0], frame.biology)
    words: list[Message | str] = [message(f"sex.{sex}")] if sex else []
    words += [
        message(
            "traits.named",
            trait=message(f"trait.{name}"),
            word=_word(name, float(trait_values(creature, frame.biology, name)[0])),
        )
        for name in evolving
        if name not in REACH_NAMES and (sex, name) not in _UNUSED
    ]
    name = clade_name(frame, int(creature["clade"][0]))
    return listed([name, *words] if name else words)


def clade_name(frame: NeoNoeFrame, number: int) -> str:
    """Returns an empty string for a creature of no clade."""
    return next((clade.name for clade in frame.tree.clades if clade.number == number), "")
