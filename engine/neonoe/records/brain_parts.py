"""The names of a brain's parts and links: as records hold them, and as people read them."""

import re
from functools import lru_cache

from engine.core.texts.message import Message, message
from engine.port.behaviours import BEHAVIOURS

BIAS = "bias"  # as the start of a link
GAINED, LOST = "gained", "lost"  # as the start of a link, for what befell the neuron at its end
_LINK = re.compile(r"brain:(\w+)>(\w+)")
_NUMBERED = re.compile(r"(neuron|memory|smell|smell_nearby|follow|avoid|lay)_(\d\d?)")


def neuron_name(place: int) -> str:
    return f"neuron_{place + 1}"


def cell_name(place: int) -> str:
    return f"memory_{place + 1}"


def scent_name(part: str, place: int) -> str:
    """Returns the name of an input or an output that is about one of a brain's scents."""
    return f"{part}_{place + 1}"


def link_name(start: str, end: str) -> str:
    """Returns what a record of mutation holds. It outlasts any change of a brain's layout."""
    return f"brain:{start}>{end}"


def needs_domains(name: str) -> bool:
    """Tells whether ``link_name`` named a link to an action that only a domain offers."""
    link = _LINK.fullmatch(name)
    return bool(link and link[2] in BEHAVIOURS and BEHAVIOURS[link[2]].only_in_domains)


def input_label(name: str) -> Message:
    """Returns the words for a sense, a scent, a neuron, or a cell of memory as it is read."""
    if numbered := _NUMBERED.fullmatch(name):
        return message(f"brain.{numbered[1]}", number=int(numbered[2]))
    return message(f"brain.sense.{name}")


def output_label(name: str) -> Message:
    """Returns the words for an action, a pull, a neuron, or a cell of memory as it is written."""
    if _NUMBERED.fullmatch(name):
        return input_label(name)
    return message(f"brain.{name}" if name.startswith("toward_") else f"activity.{name}")


@lru_cache(maxsize=1024)  # the log asks at each birth
def link_label(name: str) -> Message | None:
    """Returns the words for what ``link_name`` returned, and None for any other text."""
    if not (link := _LINK.fullmatch(name)):
        return None
    start, end = link.groups()
    if start in (BIAS, GAINED, LOST):
        return message(f"brain.mutated.{start}", end=output_label(end))
    return message("brain.mutated.link", start=input_label(start), end=output_label(end))
