"""Declaring the variables of an IA that evolve."""

from engine.port.messages import MAX_VARIABLES


class IAMutation:
    """A variable that mutates within bounds: an int, a float, a bool, or a list of them."""

    __slots__ = ("_description_", "_maximum_", "_minimum_", "_name_")

    def __init__(
        self, name: str, minimum: float = 0, maximum: float = 1, description: str = ""
    ) -> None:
        # These names belong to the sandbox, and inheritance reads and writes through this one.
        if type(name) is not str or not name.isidentifier() or name[0] == name[-1] == "_":
            raise TypeError(f"IAMutation takes the name of an attribute, not {name!r}")
        if not -1e15 <= minimum <= maximum <= 1e15:
            raise ValueError(f"IAMutation {name!r}: the bounds {minimum} to {maximum} are unusable")
        self._name_ = name
        self._minimum_ = minimum
        self._maximum_ = maximum
        self._description_ = str(description) or name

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
