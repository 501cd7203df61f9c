"""Showing people what a creature has in mind."""

from typing import Any

from engine.skeleton.services import stage
from engine.skeleton.value import Value


class Drawing(Value):
    """``self.draw``. A place is a creature, a ground, a pair (x, y) or two numbers, on the map.

    Its methods cost no work, return nothing and never raise, so an IA cannot tell who is looking.
    """

    __slots__ = ()

    def line(self, *places: Any, colour: str | None = None) -> None:
        """Through two or more places, or a list of them."""
        if stage.draw_recorder:
            stage.draw_recorder("line", places, colour)

    def cell(self, *places: Any, colour: str | None = None) -> None:
        """Tint one or more places, or a list of them."""
        if stage.draw_recorder:
            stage.draw_recorder("cell", places, colour)

    def text(self, *place_and_text: Any, colour: str | None = None) -> None:
        """Write a text or a number at a place."""
        if stage.draw_recorder:
            stage.draw_recorder("text", place_and_text, colour)

    def _state_(self) -> tuple[Any, ...]:
        return ()


DRAWING = Drawing()
