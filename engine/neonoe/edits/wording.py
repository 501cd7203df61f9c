"""An event's effects in words, such as "Remove 50% of: Rabbit"."""

from engine.core.texts.message import Message, message
from engine.neonoe.scenario.fields import field_label
from engine.neonoe.scenario.geography import shipped_terrains
from engine.neonoe.scenario.settings import Among, Catch, WorldEvent
from engine.neonoe.scenario.species import species_label


def _whom(among: Among | Catch) -> Message | str:
    whom = species_label(among.species) if among.species else message("deed.everybody")
    return message("deed.in_region", whom=whom, region=among.region) if among.region else whom


def effects_in_words(event: WorldEvent) -> list[Message]:
    words = []
    if painting := event.paint:
        name = painting.terrain
        terrain = message(f"terrain.{name}") if name in shipped_terrains() else name
        words.append(message("deed.paint", terrain=terrain))
    if pouring := event.pour:
        what = field_label(pouring.field)
        if pouring.region:
            what = message("deed.in_region", whom=what, region=pouring.region)
        key = "deed.level" if pouring.replaces else "deed.pour"
        words.append(message(key, amount=pouring.amount, what=what))
    if removal := event.remove:
        words.append(message("deed.remove", percent=removal.percent, whom=_whom(removal)))
    if arrival := event.add:
        whom = species_label(arrival.species)
        if isinstance(arrival.count, int):
            count = arrival.count * max(1, len(arrival.places))
            words.append(message("deed.add", count=count, whom=whom))
        else:
            words.append(message("deed.introduce", whom=whom))
    if infection := event.infect:
        words.append(message("deed.infect", count=infection.count, whom=_whom(infection)))
    if catch := event.catch:
        words.append(message(f"deed.{catch.purpose}", count=catch.count, whom=_whom(catch)))
    if hunt := event.hunt:
        eye, whom = message(f"hunt.eye.{hunt.eye}"), species_label(hunt.species)
        words.append(message("deed.round", count=hunt.wanted, whom=whom, eye=eye))
    return words
