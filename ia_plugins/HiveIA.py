"""MemoryIA with one memory for the whole manager: what one creature sees, all its kind know."""

from typing import Any, ClassVar

from engine.skeleton import BestioleFacade, IAMutation, MutationSystem, Specie, World
from ia_plugins.BasicIA import DEFAULTS
from ia_plugins.MemoryIA import MEMORY_DEFAULTS, Atlas, MemoryIA, Place

CLAIM = "claim", 0, 100  # ticks for which the others leave a place to the one heading for it
HIVE_DEFAULTS = (20, True)  # the claim, then whether it shares


class HiveIA(MemoryIA):
    iAConfigWindow = "HiveIAConfig"
    # Class state belongs to one manager. Species eat different things, and domains have their maps.
    atlases: ClassVar[dict[tuple[str | None, Specie], Atlas]] = {}

    def initIA(self, b: BestioleFacade, config: list[Any] | None = None) -> None:
        """``config`` is MemoryIA's, then as HIVE_DEFAULTS. Without sharing, this is MemoryIA."""
        super().initIA(b, config)
        given = (config or [])[len(DEFAULTS) + len(MEMORY_DEFAULTS) :]
        self.claim, self.shares = [*given, *HIVE_DEFAULTS[len(given) :]][:2]

    def addToMutationSystem(self, mutSys: MutationSystem) -> None:
        super().addToMutationSystem(mutSys)
        if self.evolves:
            mutSys.add(IAMutation(*CLAIM, self.getMessage("Variable.claim")))

    def atlas(self, world: World) -> Atlas:
        if not self.shares:
            return self.seen
        return HiveIA.atlases.setdefault((world.getDomainID(), self.bestiole.getSpecie()), {})

    def recall(self, world: World, atlas: Atlas, to_beat: float) -> Place | None:
        """Claim the chosen place, or the whole hive would rush to the same one."""
        place = super().recall(world, atlas, to_beat)
        if place and self.shares:
            place.claimed_until = world.getTick() + self.claim
        return place
