"""The proposals that ``computeAction`` returns."""

from struct import error as PackError  # noqa: N812
from typing import Any

from engine.port.layout import ACTION, ACTION_KINDS, ATTACK, EAT, JUMP, MOVE
from engine.skeleton.value import Value

_pack = ACTION.pack


def _not_integers(action: object, *arguments: object) -> TypeError:
    return TypeError(f"{type(action).__name__} takes whole numbers, not {arguments!r}")


class BestioleActionNotification(Value):
    __slots__ = ("_wire_",)
    _wire_: bytes

    def getBestioleID(self) -> int:
        return int(self._state_()[0])

    def _state_(self) -> tuple[Any, ...]:
        kind, actor, *arguments = ACTION.unpack(self._wire_)
        return actor, *arguments[: len(ACTION_KINDS[kind].arguments)]

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(str, self._state_()))})"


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
