"""What a model gives to ``neonoe run --trace``, which follows one creature from tick to tick."""

from collections.abc import Callable
from typing import Protocol

from engine.core.texts.message import Message

SayLine = Callable[[Message, int], object]  # given a line, and its level of indentation


class Tracer(Protocol):
    """Tells a creature's life through a ``SayLine``. Whoever plays the ticks calls it."""

    def before_tick(self) -> None: ...

    def after_tick(self) -> None: ...

    def finish(self) -> None: ...
