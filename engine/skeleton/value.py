"""The base of the read-only objects that an IA is given."""

from typing import Any, Self


class Value:
    """A read-only object that is wholly described by its constructor's arguments."""

    __slots__ = ()

    def _state_(self) -> tuple[Any, ...]:
        raise NotImplementedError

    @classmethod
    def _from_state_(cls, *state: Any) -> Self:
        return cls(*state)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and other._state_() == self._state_()

    def __hash__(self) -> int:
        return hash(self._state_())

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"
