"""Refusing somebody else's Python where no kernel layer guards it, and nobody can be asked."""

from collections.abc import Iterable
from contextlib import AbstractContextManager

from engine.core.plugins.consent import DeclinedError, Trust, guarded_by, names_of
from engine.core.plugins.library import Library, Plugin
from engine.core.texts.message import message
from engine.sandbox import viewer


def refusing_strangers(library: Library, trust: bool) -> AbstractContextManager[None]:
    """Guards a command or a call. ``trust`` agrees to all of its code, for this once."""
    trusted = Trust(library)
    is_open = False

    def guard(plugins: Iterable[Plugin]) -> None:
        nonlocal is_open
        # Asked even with ``trust``: it notes the user's own IAs, whose saves must open later.
        if not is_open and (strangers := trusted.strangers(plugins)):
            if not trust:
                require_kernel_layer(names_of(strangers), "consent.needs_trust")
            is_open = True

    return guarded_by(guard)


def require_kernel_layer(names: str, refusal: str) -> None:
    """Raises DeclinedError, with the text ``refusal``, if those IAs would run without it."""
    if not viewer.has_kernel_layer():
        raise DeclinedError(message(refusal, names=names))
