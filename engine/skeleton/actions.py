"""The proposals that ``computeAction`` returns."""

from struct import error as PackError  # noqa: N812
from typing import Any, Self

from engine.port.fields import MAX_POURED, held
from engine.port.layout import (
    ACTION,
    ACTION_KINDS,
    ATTACK,
    EAT,
    GIVE,
    JUMP,
    MOVE,
    REST,
    SCENTED_ACTION,
)
from engine.skeleton.fields import field_number
from engine.skeleton.services import stage
from engine.skeleton.value import Value

_pack = ACTION.pack


def _not_integers(action: object, *arguments: object) -> TypeError:
    return TypeError(f"{type(action).__name__} takes whole numbers, not {arguments!r}")


class BestioleActionNotification(Value):
    __slots__ = ("_wire_",)
    _wire_: bytes

    def getBestioleID(self) -> int:
        return int(self._state_()[0])

    def withScent(self, name: str, amount: float) -> Self:
        """The same action, which also lays a scent on the cell that it starts from."""
        if type(amount) not in (int, float) or not 0 <= amount <= MAX_POURED:
            raise ValueError(f"an amount goes from 0 to {MAX_POURED}, and cannot be {amount!r}")
        return self._laying_(field_number(stage.world, name, "scent"), held(amount))

    def _laying_(self, scent: int, amount: int) -> Self:
        action = object.__new__(type(self))
        action._wire_ = SCENTED_ACTION.pack(*ACTION.unpack(self._wire_), scent, amount)
        return action

    def _arguments_(self) -> tuple[int, ...]:
        kind, actor, *arguments = ACTION.unpack(self._wire_)
        return actor, *arguments[: len(ACTION_KINDS[kind].arguments)]

    def _state_(self) -> tuple[Any, ...]:
        """Its arguments, then the pair of its scent and the amount, if it lays one."""
        *_, scent, amount = SCENTED_ACTION.unpack(self._wire_)
        return (*self._arguments_(), (scent, amount)) if amount else self._arguments_()

    @classmethod
    def _from_state_(cls, *state: Any) -> Self:
        return cls(*state[:-1])._laying_(*state[-1]) if type(state[-1]) is tuple else cls(*state)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(str, self._arguments_()))})"


class BestioleActionNotificationRest(BestioleActionNotification):
    """Do nothing, as returning None does. Unlike None, it can lay a scent."""

    __slots__ = ()

    def __init__(self, idBestiole: int) -> None:
        try:
            self._wire_ = _pack(REST, idBestiole, 0, 0, 0)
        except PackError:
            raise _not_integers(self, idBestiole) from None


class BestioleActionNotificationMove(BestioleActionNotification):
    """Step by (dx, dy): +x is right, +y is down. Costs |dx| + |dy| power."""

    __slots__ = ()

    def __init__(self, bestioleID: int, dx: int, dy: int) -> None:
        try:
            self._wire_ = _pack(MOVE, bestioleID, dx, dy, 0)
        except PackError:
            raise _not_integers(self, bestioleID, dx, dy) from None

    def getDx(self) -> int:
        return int(self._state_()[1])

    def getDy(self) -> int:
        return int(self._state_()[2])


class BestioleActionNotificationEat(BestioleActionNotification):
    """Eat from one's own cell. An omnivore takes the corpse first."""

    __slots__ = ()

    def __init__(self, idBestiole: int) -> None:
        try:
            self._wire_ = _pack(EAT, idBestiole, 0, 0, 0)
        except PackError:
            raise _not_integers(self, idBestiole) from None


class BestioleActionNotificationAttaq(BestioleActionNotification):
    """Attack a creature on one's own cell."""

    __slots__ = ()

    def __init__(self, idBestiole: int, iDCible: int) -> None:
        try:
            self._wire_ = _pack(ATTACK, idBestiole, iDCible, 0, 0)
        except PackError:
            raise _not_integers(self, idBestiole, iDCible) from None

    def getTargetID(self) -> int:
        return int(self._state_()[1])


class BestioleActionNotificationGive(BestioleActionNotification):
    """Give some of one's power to a creature on one's own cell."""

    __slots__ = ()

    def __init__(self, idBestiole: int, iDCible: int, amount: int) -> None:
        try:
            self._wire_ = _pack(GIVE, idBestiole, iDCible, amount, 0)
        except PackError:
            raise _not_integers(self, idBestiole, iDCible, amount) from None

    def getTargetID(self) -> int:
        return int(self._state_()[1])

    def getAmount(self) -> int:
        return int(self._state_()[2])


class BestioleActionNotificationJump(BestioleActionNotification):
    """Leave for a neighbouring domain."""

    __slots__ = ()

    def __init__(self, idBestiole: int, dx: int, dy: int, dz: int) -> None:
        try:
            self._wire_ = _pack(JUMP, idBestiole, dx, dy, dz)
        except PackError:
            raise _not_integers(self, idBestiole, dx, dy, dz) from None

    def getDx(self) -> int:
        return int(self._state_()[1])

    def getDy(self) -> int:
        return int(self._state_()[2])

    def getDz(self) -> int:
        return int(self._state_()[3])
