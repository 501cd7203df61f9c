"""A creature's sex, and what it shows to mates and to hunters."""

from typing import Any, Final, Literal

from engine.port.bodies import WHOLE, Body

NO_SEX, FEMALE, MALE = range(3)
SEX_NAMES: Final = ("none", "female", "male")
_DULL_HIDES: Final = 0.8  # of its ticks, with no display at all


def sex_of(me: Body, species: Any) -> int:
    """Those who were given none, such as founders, are female and male in turn."""
    if not species.has_sexes:
        return NO_SEX
    return int(me.sex if me.sex != NO_SEX else MALE - me.id % 2)


def sex_name(me: Body, species: Any) -> Literal["female", "male"] | None:
    sex = sex_of(me, species)
    return "female" if sex == FEMALE else "male" if sex == MALE else None


def display_of(me: Body, species: Any) -> int:
    """Returns the display that it passes on, whether it shows it or not; UNSET if it has none."""
    return int(me.display if me.display >= 0 else species.base_display)


def preference_of(me: Body, species: Any) -> int:
    """Returns the display that it wants in a mate; UNSET if any will do."""
    return int(me.preference if me.preference >= 0 else species.base_preference)


def shown_display(me: Body, species: Any) -> int:
    """A female shows none."""
    return 0 if sex_of(me, species) == FEMALE else max(0, display_of(me, species))


def chance_to_be_seen(me: Body, species: Any, usual: float) -> float:
    """Returns the chance that others see a creature that has this trait, where one without would
    have ``usual``. Dull colours hide it, and a full display undoes any camouflage."""
    dull = usual * (1 - _DULL_HIDES)
    return dull + (1 - dull) * shown_display(me, species) / WHOLE
