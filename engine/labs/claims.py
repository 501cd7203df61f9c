"""What a step says will happen, and whether a run bears it out."""

from collections.abc import Mapping
from typing import Annotated, Literal, NamedTuple

import numpy as np
from msgspec import Meta, field

from engine.core.errors import InputError
from engine.core.jit.kernels import Array
from engine.core.run.history import MEAN, Series
from engine.core.settings.declaring import Settings, Ticks, check_at_most, ranged
from engine.core.texts.message import Message, message
from engine.labs.questions import LARGEST, Number

_MOST_TICKS_READ = 5000
Column = Annotated[str, Meta(max_length=200)]  # a measure, as a CSV file heads it
Relation = Literal["above", "below", "near", "away"]
When = Literal["end", "mean", "always", "once"]
Than = Literal["value", "start", "original", "other"]


class Claim(Settings, frozen=True, kw_only=True):
    """A measure of the tab in which a step ends, compared with something."""

    measure: Column
    relation: Relation = field(name="is")
    than: Than = "value"
    value: Number | None = None
    other: Column = ""
    times: Annotated[float, ranged(0, 1e6)] = 1.0  # multiplies what it is compared with
    within: Annotated[float, ranged(0, LARGEST)] = 0.0  # what "near" and "away" mean
    when: When = "end"
    since: Ticks = 0
    until: Ticks | None = None  # by default, the tick at which the step ends

    def last_tick(self, end: int) -> int:
        return end if self.until is None else self.until


class Verdict(NamedTuple):
    """With the two figures that were compared, at the tick that decides."""

    holds: bool
    found: float
    reference: float


def check_claim(claim: Claim, end: int, is_in_branch: bool, place: str) -> None:
    """Raises InputError unless it has the right keys, and only reads what the step plays."""
    for key, is_given in (("value", claim.value is not None), ("other", bool(claim.other))):
        if claim.than == key and not is_given:
            raise InputError(message("error.missing_key", name=key), place)
        if claim.than != key and is_given:
            raise InputError(message("error.lab_needs_than", name=key), f"{place}.{key}")
    if claim.than == "original" and not is_in_branch:
        raise InputError(message("error.lab_no_original"), f"{place}.than")
    if claim.last_tick(end) > end:
        raise InputError(message("error.lab_claim_late", tick=end), f"{place}.until")
    check_at_most(claim.since, f"{place}.since", claim.last_tick(end), "until")


def _read(series: Series, column: str, ticks: Array) -> Array:
    """A run that has ended keeps its last values. What it never measured is NaN."""
    for rank, name in enumerate(series.names):
        if name.column == column:
            return np.asarray(np.interp(ticks, series.ticks, series.values[:, MEAN, rank]))
    return np.full(len(ticks), np.nan)


def verdict_on(claim: Claim, end: int, own: Series, original: Series) -> Verdict:
    """Judges a claim on the measures of its tab, and of the tab that this one branched off."""
    last = claim.last_tick(end)
    first = last if claim.when == "end" else claim.since
    ticks = np.linspace(first, last, min(last - first + 1, _MOST_TICKS_READ)).round()
    found = _read(own, claim.measure, ticks)
    match claim.than:
        case "value":
            reference = np.full(len(ticks), claim.value)
        case "start":
            reference = _read(own, claim.measure, np.zeros(len(ticks)))
        case "original":
            reference = _read(original, claim.measure, ticks)
        case "other":
            reference = _read(own, claim.other, ticks)
    known = np.isfinite(found + reference)  # a species that has died out has no mean size
    if not known.any() or (claim.when == "always" and not known.all()):
        return Verdict(False, np.nan, np.nan)
    found, reference = found[known], claim.times * reference[known]
    if claim.when == "mean":
        found, reference = found.mean(keepdims=True), reference.mean(keepdims=True)
    gap = found - reference
    margins = {
        "above": gap,
        "below": -gap,
        "near": claim.within - abs(gap),
        "away": abs(gap) - claim.within,
    }[claim.relation]
    decisive = margins.argmax() if claim.when == "once" else margins.argmin()
    holds = margins[decisive] >= 0 if claim.relation == "near" else margins[decisive] > 0
    return Verdict(bool(holds), float(found[decisive]), float(reference[decisive]))


def in_words(claim: Claim, end: int, labels: Mapping[str, Message]) -> Message:
    """Returns a claim as a sentence. ``labels`` names the measures, by their columns."""
    unknown = message("claim.unknown_measure")
    reference: Message | float
    if claim.value is not None:
        reference = claim.times * claim.value
    else:
        reference = message(f"claim.{claim.than}", other=labels.get(claim.other, unknown))
        if claim.times != 1:
            reference = message("claim.times", times=claim.times, what=reference)
    return message(
        f"claim.when.{claim.when}.words",
        measure=labels.get(claim.measure, unknown),
        relation=message(f"claim.is.{claim.relation}.words", what=reference, within=claim.within),
        since=claim.since,
        until=claim.last_tick(end),
    )
