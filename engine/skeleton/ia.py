"""The class from which every IA written in Python derives."""

from random import Random
from typing import Any, ClassVar, Self

from engine.skeleton import services
from engine.skeleton.actions import BestioleActionNotification
from engine.skeleton.drawing import DrawingUnlessTaken
from engine.skeleton.facade import BestioleFacade
from engine.skeleton.mutation import IAMutation, MutationSystem, copied, crossed
from engine.skeleton.world import World


class BestioleIA:
    """The intelligence of one creature. Only ``computeAction`` must be written."""

    iAConfigWindow: ClassVar[str | None] = None
    random: ClassVar[Random] = services.chance
    draw = DrawingUnlessTaken()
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
