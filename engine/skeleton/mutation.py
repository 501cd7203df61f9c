"""Declaring the variables of an IA that evolve."""

from typing import Any, Self

from engine.port.messages import MAX_VARIABLES
from engine.skeleton.services import chance, spend


class IAMutation:
    """A variable that mutates within bounds: an int, a float, a bool, or a list of them or of
    such lists."""

    __slots__ = ("_description_", "_maximum_", "_minimum_", "_name_", "_percent_")

    def __init__(
        self, name: str, minimum: float = 0, maximum: float = 1, description: str = ""
    ) -> None:
        # These names belong to the sandbox, and inheritance reads and writes through this one.
        if type(name) is not str or not name.isidentifier() or name[0] == name[-1] == "_":
            raise TypeError(f"IAMutation takes the name of an attribute, not {name!r}")
        if not -1e15 <= minimum <= maximum <= 1e15:
            raise ValueError(f"IAMutation {name!r}: the bounds {minimum} to {maximum} are unusable")
        self._percent_: float | None = None
        self._name_ = name
        self._minimum_ = minimum
        self._maximum_ = maximum
        self._description_ = str(description) or name

    def setPercentEach(self, percent: float) -> Self:
        """Give each element that chance to mutate at every birth."""
        if type(percent) not in (int, float) or not 0 <= percent <= 100:
            raise ValueError(f"setPercentEach takes a number from 0 to 100, not {percent!r}")
        self._percent_ = percent
        return self

    def __repr__(self) -> str:
        return f"IAMutation({self._name_!r}, {self._minimum_}, {self._maximum_})"


class FeatureMutation:
    """The mutation of vision or movement. The world applies it: declaring one has no effect."""

    __slots__ = ()

    def __init__(self, *_: object) -> None:
        pass

    def __repr__(self) -> str:
        return "FeatureMutation()"


class MutationSystem:
    __slots__ = ("_mutations_",)

    def __init__(self) -> None:
        self._mutations_: dict[str, IAMutation] = {}

    def add(self, mutation: IAMutation | FeatureMutation) -> None:
        if type(mutation) is FeatureMutation:
            return
        if type(mutation) is not IAMutation:
            raise TypeError(f"expected an IAMutation, not {mutation!r}")
        if len(self._mutations_) == MAX_VARIABLES:
            raise ValueError(f"an IA has at most {MAX_VARIABLES} mutable variables: use a list")
        self._mutations_[mutation._name_] = mutation

    def __repr__(self) -> str:
        return f"MutationSystem({', '.join(self._mutations_)})"


def copied(value: Any, depth: int = 0) -> Any:
    """A variable's value, sharing no list with it."""
    if not isinstance(value, list):
        return value
    spend(len(value) if depth else 0)  # a few lists that hold each other can stand for very many
    return [copied(item, depth + 1) for item in list.copy(value)]


def crossed(first: Any, second: Any, depth: int = 0) -> Any:
    """Returns a value taken from either parent: element by element, wherever both have the same
    shape."""
    if isinstance(first, list) and isinstance(second, list) and len(first) == len(second):
        spend(len(first) if depth else 0)
        pairs = zip(list.copy(first), list.copy(second), strict=False)
        return [crossed(one, other, depth + 1) for one, other in pairs]
    return copied(first if chance.random() < 0.5 else second, depth)
