"""The class from which every IA written in Python derives."""

import re
from random import Random
from typing import Any, ClassVar, Generic, Self, TypeVar

from engine.port.messages import COUNTED_NAME, LARGEST_COUNT, MAX_COUNTED
from engine.skeleton import services
from engine.skeleton.actions import BestioleActionNotification
from engine.skeleton.drawing import DRAWING
from engine.skeleton.facade import BestioleFacade
from engine.skeleton.mutation import IAMutation, MutationSystem, copied, crossed
from engine.skeleton.world import World

Offered = TypeVar("Offered")
_is_counted_name = re.compile(COUNTED_NAME).fullmatch


def _count(name: str, amount: float = 1) -> None:
    """Add to a measure of one's own, which charts, CSV files and sweeps then show."""
    if type(name) is not str or not (name in services.counts or _is_counted_name(name)):
        raise ValueError(
            f"{name!r} cannot name a count: use 1 to 40 letters and digits, "
            "with spaces, apostrophes, - or _ between them"
        )
    if name not in services.counts and len(services.counts) >= MAX_COUNTED:
        raise ValueError(f"an IA may count {MAX_COUNTED} things, and {name!r} is one more")
    if type(amount) not in (int, float, bool) or not abs(amount) <= LARGEST_COUNT:
        raise ValueError(f"count takes a number of up to {LARGEST_COUNT:.0e}, not {amount!r}")
    total = services.counts.get(name, 0.0) + amount
    services.counts[name] = min(max(total, -LARGEST_COUNT), LARGEST_COUNT)


class _UnlessTaken(Generic[Offered]):
    """IAs are older than some names: one that has its own keeps it, even from a later base."""

    def __init__(self, offered: Offered) -> None:
        self._offered_ = offered

    def __set_name__(self, base: type[Any], name: str) -> None:
        self._base_, self._name_ = base, name

    def __get__(self, ia: object, owner: type) -> Offered:
        later = super(self._base_, owner if ia is None else ia)
        found: Offered = getattr(later, self._name_, *(() if ia is None else [self._offered_]))
        return found


class BestioleIA:
    """The intelligence of one creature. Only ``computeAction`` must be written."""

    iAConfigWindow: ClassVar[str | None] = None
    random: ClassVar[Random] = services.chance
    draw = _UnlessTaken(DRAWING)
    count = _UnlessTaken(_count)
    bestiole: BestioleFacade

    def initIA(self, b: BestioleFacade, config: list[Any] | None = None) -> None:
        """Called once, at birth. ``config`` is passed only when there is one."""
        _check_ias(self)
        self.bestiole = b

    def computeAction(self, world: World) -> BestioleActionNotification | None:
        raise NotImplementedError(f"{type(self).__name__} must define computeAction")

    def toString(self) -> str:
        """The state shown in the inspector. It runs on a copy and cannot affect the run."""
        return type(self).__name__

    def addToMutationSystem(self, mutSys: MutationSystem) -> None:
        """Declare the variables that are inherited and mutate."""

    def copy(self, bestioleIA: Self) -> None:
        """Take over from one parent, after ``initIA`` has run with its configuration."""
        _check_ias(self, bestioleIA)
        for mutation in declared_mutations(self):
            setattr(self, mutation._name_, copied(getattr(bestioleIA, mutation._name_)))

    def doIACross(self, cb1: Self, cb2: Self) -> None:
        """Take each declared variable, and each element of a list, from either parent."""
        _check_ias(self, cb1, cb2)
        for mutation in declared_mutations(self):
            first, second = getattr(cb1, mutation._name_), getattr(cb2, mutation._name_)
            setattr(self, mutation._name_, crossed(first, second))

    @staticmethod
    def getMessage(key: str) -> str:
        """A text from the IA's ``.properties`` files, or the key if none has it."""
        return services.texts.get(key, key)


def declared_mutations(ia: BestioleIA) -> list[IAMutation]:
    system = MutationSystem()
    ia.addToMutationSystem(system)
    return list(system._mutations_.values())


def _check_ias(*ias: object) -> None:
    """The methods above read and write attributes with no guard, so they only take IAs."""
    for ia in ias:
        if not issubclass(type(ia), BestioleIA):
            raise TypeError(f"expected an IA, not {type(ia).__name__}")
