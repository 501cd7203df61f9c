"""One's own creature."""

from operator import index
from typing import Any

from engine.core.plugins.faults import MAX_TEXT
from engine.port.bodies import UNSET, own_diet, plant_gain
from engine.port.combat import beats
from engine.port.diets import NOT_EATEN, eats_species, plant_kind
from engine.port.kinship import relatedness
from engine.port.layout import (
    ACTION,
    GENERATION,
    GENES,
    ID,
    MOVE,
    MOVEMENT,
    OWN_ROW,
    POWER,
    REFUSAL,
    REFUSALS,
    SPECIES,
    TRAITS,
    VISION,
    X,
    Y,
)
from engine.port.messages import MAX_NOTES
from engine.port.steps import Step, straight_step
from engine.skeleton import services
from engine.skeleton.actions import BestioleActionNotificationMove
from engine.skeleton.bestiole import Bestiole
from engine.skeleton.builds import seen_body
from engine.skeleton.enums import CombatOutcome
from engine.skeleton.ground import Ground
from engine.skeleton.places import Place, position_of
from engine.skeleton.rules import Rules
from engine.skeleton.situation import ViewSituation, is_prey_of, strengths, turn
from engine.skeleton.value import Value

_blank, _pack = object.__new__, ACTION.pack  # half the cost of calling __init__
_KINSHIP_WORK = 20


class Refusal(Value):
    """Why the world refused an action."""

    __slots__ = ("_code_", "_values_")

    def __init__(self, code: int, values: tuple[int, ...]) -> None:
        self._code_ = code
        self._values_ = values

    def getReason(self) -> str:
        return REFUSALS[self._code_][0]

    def getValues(self) -> dict[str, int]:
        return dict(zip(REFUSALS[self._code_][1], self._values_, strict=False))

    def _state_(self) -> tuple[Any, ...]:
        return self._code_, self._values_

    def __repr__(self) -> str:
        values = ", ".join(f"{name}={value}" for name, value in self.getValues().items())
        return f"{self.getReason()}({values})"


class Component(Value):
    """The IA's handle on the window."""

    __slots__ = ()

    def showMessage(self, text: object) -> None:
        """Raise a notice. It never blocks, and notices that come too fast are dropped."""
        if len(services.notices) < MAX_NOTES:
            services.notices.append(str(text)[:MAX_TEXT])

    def _state_(self) -> tuple[Any, ...]:
        return ()


class BestioleFacade(Bestiole):
    """The creature that an IA drives. Unlike everything else that it sees, this stays live."""

    __slots__ = ("_frozen_",)

    def __init__(self, rules: Rules, row: tuple[int, ...]) -> None:
        super().__init__(rules, row)
        self._frozen_: dict[int, bool] | None = None  # by column; None outside initIA

    def getGeneration(self) -> int:
        return self._row_[GENERATION]

    def getGenotype(self, gene: str) -> str | None:
        """Such as "D/d", the more dominant allele first, or a haploid's "D". None if it does not
        have that gene."""
        for number, known in enumerate(self._rules_._info_.genes):
            pair = self._row_[GENES + number // 8] >> 8 * (number % 8) & 255
            if known.name == gene and pair:
                copies = 1 if self._build_().is_haploid else 2
                codes = sorted(divmod(pair, 16))[:copies]
                return "/".join(known.alleles[code - 1] for code in codes)
        return None

    def getParentComponent(self) -> Component:
        return Component()

    def hasLastActionFailed(self) -> bool:
        return self._row_[REFUSAL] != 0

    def getLastRefusal(self) -> Refusal | None:
        row = self._row_
        return Refusal(row[REFUSAL], row[REFUSAL + 1 : GENES]) if row[REFUSAL] else None

    def distanceTo(self, target: Place, y: int | None = None) -> int:
        """In cells, a diagonal counting as one: 0 is here, 1 is adjacent."""
        x, y = (target._x_, target._y_) if type(target) is Ground else position_of(target, y)
        dx, dy = abs(x - self._row_[X]), abs(y - self._row_[Y])
        return dx if dx > dy else dy

    def moveToward(self, target: Place, y: int | None = None) -> BestioleActionNotificationMove:
        """The longest step toward a creature, a ground or map coordinates that will be accepted."""
        x, y = (target._x_, target._y_) if type(target) is Ground else position_of(target, y)
        return self._step_(x - self._row_[X], y - self._row_[Y])

    def moveAwayFrom(self, target: Place, y: int | None = None) -> BestioleActionNotificationMove:
        """The longest step away. With no direction to flee in, it picks one at random."""
        x, y = position_of(target, y)
        row, info = self._row_, self._rules_._info_
        dx, dy = row[X] - x, row[Y] - y
        cornered = not (
            (dx and 0 <= row[X] + (1 if dx > 0 else -1) < info.width)
            or (dy and 0 <= row[Y] + (1 if dy > 0 else -1) < info.height)
        )
        if cornered:
            dx = dx or _open_side(row[X], info.width)
            dy = dy or _open_side(row[Y], info.height)
        return self._step_(dx * row[MOVEMENT], dy * row[MOVEMENT], (x - row[X], y - row[Y]))

    def canEat(self, target: Bestiole | Ground) -> bool:
        """Whether it can catch that creature, or eat some food on that ground."""
        info = self._rules_._info_
        me, own = seen_body(self._row_), info.species[self._row_[SPECIES]]
        if isinstance(target, Bestiole):
            if own_diet(me, own) != UNSET:
                return is_prey_of(info, me, seen_body(target._row_))
            return own.hunts and eats_species(own, target._row_[SPECIES])
        if type(target) is not Ground:
            raise TypeError(f"expected a creature or a ground, not {target!r}")
        kind = plant_kind(target._terrain_, target._plant_, len(info.terrains))
        grazes = self.getFoodEatCapacity() > 0 and plant_gain(me, own, kind) != NOT_EATEN
        scavenges = self.getCorpseEatCapacity() > 0
        return (grazes and target._vegetation_ > 0) or (scavenges and target._corpse_ > 0)

    def relatednessTo(self, bestiole: Bestiole) -> float:
        """From 0 to 1, by parents and grandparents: a half for a child or a full sibling."""
        if not isinstance(bestiole, Bestiole):
            raise TypeError(f"expected a creature, not {bestiole!r}")
        services.spend(_KINSHIP_WORK)
        return relatedness(seen_body(self._row_), seen_body(bestiole._row_))

    def combatOutcome(self, target: Bestiole) -> CombatOutcome:
        """How an attack on the target would end, with it standing where it was seen."""
        if not isinstance(target, Bestiole):
            raise TypeError(f"expected a creature, not {target!r}")
        if self.canEat(target):
            return CombatOutcome.WIN
        info = self._rules_._info_
        attack, defence = strengths(info, seen_body(self._row_), seen_body(target._row_))
        if beats(attack, defence, info.combat_blur):
            return CombatOutcome.WIN
        return (
            CombatOutcome.LOSS if beats(defence, attack, info.combat_blur) else CombatOutcome.DRAW
        )

    def setVisionCapacity(self, cv: int) -> None:
        self._force_(VISION, cv, self._rules_._info_.max_vision)

    def setMovementCapacity(self, cm: int) -> None:
        self._force_(MOVEMENT, cm, self._rules_._info_.max_movement)

    def setVisionCapacityEvoluable(self, evoluable: bool) -> None:
        self._unfinished_()[VISION] = not evoluable

    def setMovementCapacityEvoluable(self, evoluable: bool) -> None:
        self._unfinished_()[MOVEMENT] = not evoluable

    def _state_(self) -> tuple[Any, ...]:
        return self._rules_, OWN_ROW.header, self._row_

    def _unfinished_(self) -> dict[int, bool]:
        if self._frozen_ is None:
            raise RuntimeError("vision and movement can only be set during initIA")
        return self._frozen_

    def _force_(self, column: int, value: int, cap: int) -> None:
        self._unfinished_()
        row = self._row_
        self._row_ = (*row[:column], min(max(index(value), 0), cap), *row[column + 1 :])

    def _step_(
        self, to_dx: int, to_dy: int, fled: Step | None = None
    ) -> BestioleActionNotificationMove:
        row, info = self._row_, self._rules_._info_
        dx, dy = straight_step(
            row[X],
            row[Y],
            to_dx,
            to_dy,
            row[MOVEMENT],
            row[POWER],
            self._build_().effort if row[TRAITS] else info.species[row[SPECIES]].effort,
            info.width,
            info.height,
        )
        if info.is_rough and (sight := turn.sight) and sight[1] is row:
            goal, sign = (fled, -1) if fled else ((to_dx, to_dy), 1)
            dx, dy = ViewSituation(*sight).safe_step((dx, dy), goal, sign)
        move = _blank(BestioleActionNotificationMove)
        move._wire_ = _pack(MOVE, row[ID], dx, dy, 0)
        return move


def _open_side(position: int, length: int) -> int:
    if position == 0:
        return 1
    return -1 if position == length - 1 or services.chance.random() < 0.5 else 1
