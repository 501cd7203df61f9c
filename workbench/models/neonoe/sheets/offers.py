"""What the rule editor's lists hold: what the open world has, and what the sheet already uses."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from engine.authoring.sentences import Text, spoken
from engine.core.texts.message import message
from engine.neonoe.minds.data.definitions import FLAG, OF_SEX, Sheet
from engine.neonoe.minds.data.lacks import fields_named_in
from engine.neonoe.scenario.fields import field_label
from engine.port.behaviours import BEHAVIOURS
from engine.port.senses import SENSES, split_sense

# By kind: a sense that has names, such as ``terrain``; or else ``field`` and ``scent``.
Names = Mapping[str, Sequence[str]]
Options = list[tuple[str, Text]]
MORE = "more"  # the last entry of a list that holds some back

# What a first rule usually asks and does comes first in the lists.
_DISTANCES = [name for name, sense in SENSES.items() if sense.unit == "cells"]
USUAL_ORDER = tuple(dict.fromkeys(["threat_distance", *_DISTANCES, *SENSES]))
_ACTIONS = {name: f"rule.do.{name}" for name in ("flee", "hide", *BEHAVIOURS)}
_ACTIONS["hide"] = "rule.do.hide.choice"
_OF_GIVING = {"neighbour_relatedness", "neighbour_fullness", "give"}


def spelt_once(*names: Iterable[str]) -> list[str]:
    """Joins lists of names. Of those that differ only by their letter case, the first stays."""
    found: dict[str, str] = {}
    for name in (name for each in names for name in each):
        found.setdefault(name.strip().casefold(), name)
    return list(found.values())


def among(options: Iterable[str], name: str) -> str:
    """Returns a name as these options spell it."""
    wanted = name.strip().casefold()
    return next((each for each in options if each.strip().casefold() == wanted), name)


class Offers(NamedTuple):
    sheet: Sheet
    names: Names
    shows_all: bool = False  # the pupil has asked for more

    @property
    def fields(self) -> list[str]:
        return spelt_once(self.names.get("field", ()), fields_named_in(self.sheet))

    @property
    def scents(self) -> list[str]:
        laid = (rule.lay.scent for rule in self.sheet.rules if rule.lay)
        return spelt_once(self.names.get("scent", ()), laid)

    def senses(self) -> Options:
        hidden = self._hidden()
        plain = (name for name in USUAL_ORDER if not (SENSES[name].of_field or name in hidden))
        options: Options = [(name, message(f"rule.sense.{name}")) for name in plain]
        options += self._smells()
        for flag in self.sheet.flags:
            options.append((f"{FLAG}.{flag}", message("rule.flag", name=spoken(flag))))
        return _with_more(options, bool(hidden & _OF_GIVING))

    def actions(self) -> Options:
        hidden = self._hidden()
        options: Options = [
            (name, message(key))
            for name, key in _ACTIONS.items()
            if name not in hidden and (self.fields or not BEHAVIOURS[name].of_field)
        ]
        return _with_more(options, bool(hidden & _OF_GIVING))

    def sense_listed(self, asked: str) -> str:
        """Returns a condition's sense as ``senses`` lists it."""
        sense, subject = split_sense(asked)
        return f"{sense}.{among(self.fields, subject)}" if subject and sense != FLAG else asked

    def _smells(self) -> Iterator[tuple[str, Text]]:
        for field in self.fields:
            for name in (name for name, sense in SENSES.items() if sense.of_field):
                yield f"{name}.{field}", message(f"rule.sense.{name}", field=field_label(field))

    def _hidden(self) -> set[str]:
        rules = self.sheet.rules
        used = {rule.do for rule in rules} | {each[0] for rule in rules for each in rule.when}
        hidden = set() if self.shows_all or used & _OF_GIVING else set(_OF_GIVING)
        return hidden if self.names.get("sex") or used & {*OF_SEX} else hidden | {*OF_SEX}


def _with_more(options: Options, holds_back: bool) -> Options:
    return [*options, (MORE, message("rule.more"))] if holds_back else options


def field_options(fields: Iterable[str]) -> Options:
    return [(name, field_label(name)) for name in fields]
