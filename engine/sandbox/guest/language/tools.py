"""Objects of the curated library that hold state, and that an IA's memory keeps."""

from typing import Any, ClassVar, Self

from engine.skeleton.services import spend


class Tool:
    """An object of the library that is saved with an IA's memory.

    Its slots are its whole state, and a stranger's save may fill them with anything that an IA
    could hold. So a tool checks what it is about to do when it is used, not when it is made.
    """

    __slots__: ClassVar[tuple[str, ...]] = ()

    def _state_(self) -> list[Any]:
        return [getattr(self, slot, None) for slot in self.__slots__]

    def _fill_(self, *state: Any) -> None:
        for slot, value in zip(self.__slots__, state, strict=True):
            setattr(self, slot, value)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"


class count(Tool):  # noqa: N801
    """``itertools.count``, whose own position cannot be read."""

    __slots__ = ("_next_", "_step_")
    _next_: Any
    _step_: Any

    def __init__(self, start: Any = 0, step: Any = 1) -> None:
        if not all(isinstance(number, int | float | complex) for number in (start, step)):
            raise TypeError("a number is required")
        self._fill_(int(start) if type(start) is bool and type(step) is int else start, step)

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Any:
        value = self._next_
        self._next_ = self._next_ + self._step_
        spend(1)
        return value

    def __repr__(self) -> str:
        by_one = type(self._step_) is int and self._step_ == 1
        return f"count({self._next_!r})" if by_one else f"count({self._next_!r}, {self._step_!r})"
