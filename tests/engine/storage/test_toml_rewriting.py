"""A hand-written scenario keeps its comments, spelling and order when it is saved."""

import re
from functools import reduce

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st
from msgspec import Struct
from msgspec.structs import asdict, fields, replace

from engine.core.errors import InputError
from engine.core.plugins.library import Library, Plugin
from engine.core.settings import schema
from engine.core.settings.toml_text import inline
from engine.neonoe.minds.data.definitions import as_text, read_definition
from engine.neonoe.scenario.geography import SHIPPED_TERRAINS, FoodPatch, Terrain
from engine.neonoe.scenario.settings import CreatureGroup, Manager
from engine.storage.toml_files import parse_scenario, read_scenario, write_scenario
from engine.storage.toml_pieces import split_file
from engine.storage.toml_rewriting import rewritten
from tests.engine.storage.toml_styles import Stylist

POND = """\
# Lesson 3: the pond.
Model = "NeoNoe"   # keep this
seed = 1_000
arena.tick_limit = 50  # short

[rules]  # gentle
max_age = 1000  # the default, on purpose
Combat_Blur = 5  # sharp

# The shore.
[map]
rows = [
    "..~",  # north
    "..~",
    "TT.",  # south
]

[terrains.forest]
growth = 2  # fast

# Hunters first.
[[managers]]
name = "Herons"
creatures = [{ count = 2, species = "carnivore" }]  # a pair

# Then their prey.
[[managers]]
name = "Frogs"

[[managers.creatures]]
count = 9  # tadpoles
at = [1, 1]

# Bystanders.
[[managers]]
name = 'Snails'
"""


def saved(folder, change, source=POND):
    (path := folder / "pond.toml").write_text(source, "utf-8")
    changed = change(read_scenario(path, Library()))
    write_scenario(path, changed, source)
    assert read_scenario(path, Library()) == changed
    return path.read_text("utf-8")


def part(name, **values):
    return lambda s: replace(s, **{name: replace(getattr(s, name), **values)})


def managers(change):
    return lambda s: replace(s, managers=change(s.managers))


def frogs(*groups):
    return managers(
        lambda m: [replace(e, creatures=list(groups)) if e.name == "Frogs" else e for e in m]
    )


@pytest.mark.parametrize(
    ("change", "before", "after"),
    [
        (lambda s: s, "", ""),
        (part("rules", combat_blur=10), "= 5  # sharp", "= 10  # sharp"),
        (part("rules", birth_share=9), "# sharp\n", "# sharp\nbirth_share = 9\n"),
        (part("arena", tick_limit=7), "= 50", "= 7"),
        (part("map", rows=["^.~", "..~", "TT."]), '"..~",  # north', '"^.~",  # north'),
        (frogs(CreatureGroup(count=4)), "9  # tadpoles\nat = [1, 1]", "4  # tadpoles"),
        (managers(lambda m: [replace(m[0], name="Storks"), *m[1:]]), "Herons", "Storks"),
        (managers(lambda m: m[::2]), POND[POND.index("# Then") : POND.index("# Byst")], ""),
    ],
)
def test_only_what_changed_is_rewritten(tmp_path, change, before, after):
    assert saved(tmp_path, change) == POND.replace(before, after)


CHANGES = [
    part("rules", upkeep_rate=0.5, max_age=3),
    part("arena", loop=True),
    part("mutation", ia_rate=1.0),
    part("map", rows=["...."] * 5, width=4, height=5, seed=3),
    part("map", food=[FoodPatch(at=(n % 3, 1), corpse=n) for n in range(9)]),
    part("map", food=[FoodPatch(corpse=n) for n in range(400)]),
    lambda s: replace(s, name='Étang "2"', seed=1),
    lambda s: replace(s, terrains=s.terrains | {"Mt. Doom": Terrain(symbol="M")}),
    lambda s: replace(s, terrains=s.terrains | {"plain": replace(s.terrains["plain"], share=1)}),
    lambda s: replace(s, network=replace(s.network, newcomer=replace(s.network.newcomer, count=1))),
    lambda s: replace(s, ias=[Plugin("Mine", {"ia_plugins/Mine.py": 'a = "\\"\n\tb\n'})]),
    managers(
        lambda m: [*m, Manager(name=f"new {len(m)}", creatures=[CreatureGroup(at=(0, 0))] * 4)]
    ),
    managers(lambda m: [replace(each, colour="#123456") for each in m]),
    managers(lambda m: [replace(e, creatures=[*e.creatures, CreatureGroup()]) for e in m]),
    frogs(CreatureGroup(count=9, config=[1, {"a b": [2.5]}], memory=b"\0"), CreatureGroup(age=2)),
]


@settings(max_examples=120)
@given(st.lists(st.sampled_from(range(len(CHANGES))), min_size=1, max_size=5))
def test_no_change_loses_a_comment(tmp_path, picked):
    def change(scenario):
        for number in picked:
            scenario = CHANGES[number](scenario)
        return scenario

    assert re.findall("# .*", saved(tmp_path, change)) == re.findall("# .*", POND)


DOTTED = """\
# A terrain is added to this.
model = "neonoe"
terrains.sand.symbol = "s"  # fine
map.width = 20 # and this one
"""


def terrains(change):
    return lambda s: replace(s, terrains=change(s.terrains))


def renamed(table, old, new):
    return {new if name == old else name: value for name, value in table.items()}


@pytest.mark.parametrize(
    ("change", "before", "after"),
    [
        (
            terrains(lambda t: t | {"mud": Terrain(symbol="m")}),
            "# fine\n",
            '# fine\nterrains.mud = { symbol = "m" }\n',
        ),
        (terrains(lambda t: renamed(t, "sand", "wet sand")), ".sand", '."wet sand"'),
        (terrains(lambda t: dict(list(t.items())[:-1])), 'terrains.sand.symbol = "s"  ', ""),
        (part("map", height=9), "this one\n", "this one\nmap.height = 9\n"),
    ],
)
def test_dotted_keys_are_edited_in_their_style(tmp_path, change, before, after):
    assert saved(tmp_path, change, DOTTED) == DOTTED.replace(before, after)


def test_a_long_list_keeps_its_comments(tmp_path):
    lines = [f"    {{ corpse = {n} }},  # heap {n}\n" for n in range(1, 5001)]
    source = f'model = "neonoe"\nmap.food = [\n{"".join(lines)}]\n'
    text = saved(tmp_path, lambda s: part("map", food=s.map.food[1:])(s), source)
    assert text == source.replace(lines[0], "").replace("map.food", "# heap 1\nmap.food")


VALLEY = {
    "model": "neonoe",
    "name": "A # is no comment here",
    "map": {"rows": ["..s", ".i.", "TT."], "seed": 4, "food": [{"corpse": 3}, {"at": [1, 1]}]},
    "terrains": {"forest": {"growth": 2}, "sand": {"symbol": "s"}, "thin ice": {"symbol": "i"}},
    "rules": {"max_age": 50},
    "network": {"newcomer": {"count": 3}},
    "regions": {"West": {"from": [0, 0], "to": [0, 2]}, "East": {"from": [2, 0], "to": [2, 2]}},
    "disease": {"duration": 4},
    "genes": {
        "coat": {"alleles": [{"name": "D", "camouflage": {"sand": 5}}, {"name": "d"}]},
        "horn": {"alleles": [{"name": "H"}], "species": ["herbivore"]},
    },
    "managers": [
        {"name": "Frogs", "creatures": [{"count": 2, "at": [0, 0]}, {"config": [1, {"a": [2]}]}]},
        {"name": "Herons", "colour": "#102030", "creatures": [{"species": "carnivore"}]},
        {"name": "Snails"},
    ],
    "events": [
        {"tick": 3, "set": {"rules.max_age": 9}, "infect": {"region": "West"}},
        {"tick": 5, "paint": {"terrain": "sand", "cells": [[0, 0, 2], [0, 1, 1]]}},
    ],
}
SHEET = {
    "kind": "rules",
    "variables": {"far": {"value": 2, "min": 0, "max": 9}, "old": {"value": 1, "min": 0, "max": 5}},
    "rules": [
        {"when": [["age", ">", 5], ["terrain", "=", "forest"]], "do": "rest", "say": "Zzz # z"},
        {"do": "eat"},
        {"when": [["chance", "<", 50]], "do": "wander"},
    ],
}


def reshaped(value, random):
    """The lists and named things in a value, with entries moved, doubled, renamed or removed."""
    if isinstance(value, Struct):
        changes = {key: reshaped(each, random) for key, each in asdict(value).items()}
        may_go = (f.name for f in fields(value) if f.default is None and f.name != "eats")
        optional = (name for name in may_go if random.random() < 0.2)
        return replace(value, **changes | dict.fromkeys(optional))
    if isinstance(value, list) and value:
        items = [reshaped(item, random) for item in value]
        return random.choice(
            [
                items,
                items,
                items[::-1],
                items[1:],
                items[:-1],
                items + value,
                value[-1:] + items,
                [],
            ]
        )
    if isinstance(value, dict) and value:
        fixed = [(name, each) for name, each in value.items() if name in SHIPPED_TERRAINS]
        own = [(name, reshaped(each, random)) for name, each in list(value.items())[len(fixed) :]]
        new = [(f"{name}é", each) for name, each in own[:1]]
        shapes = [own, own[::-1], own[1:], own + new, new + own[1:], new + own, []]
        return dict(fixed + random.choice(shapes))
    return value


def check_rewriting(data, read, write, random, edit):
    source = Stylist(random).file(data)
    new = edit(read(source))
    try:
        new = read(write(new))
    except InputError:  # such as a list that has grown past its limit
        reject()
    text = rewritten(source, new, read, lambda each: "# the usual layout\n" + write(each))
    assert "the usual layout" not in text
    assert (again := read(text)) == new
    for named in ("terrains", "regions", "genes", "variables"):
        assert list(getattr(again, named, ())) == list(getattr(new, named, ()))
    notes = re.findall("# note .*", source)
    for note in set(notes) - set(re.findall("# note .*", text)):
        (piece,) = (each for each in split_file(source + "\n")[0] if f"{note}\n" in each.text)
        assert any(isinstance(step, int) for step in piece.path), "only a [[table]] may take one"
    return sorted(notes), sorted(re.findall("# note .*", text))


@settings(max_examples=150)
@given(st.randoms(use_true_random=True), st.lists(st.sampled_from(CHANGES[:-1]), max_size=4))
def test_edits_that_delete_no_table_keep_every_comment_in_any_style(random, changes):
    def edit(scenario):
        return reduce(lambda edited, change: change(edited), changes, scenario)

    valley = VALLEY | {"map": {"rows": VALLEY["map"]["rows"]}}
    before, after = check_rewriting(valley, parse_scenario, as_scenario, random, edit)
    assert before == after


@settings(max_examples=150)
@given(st.randoms(use_true_random=True), st.booleans())
def test_any_style_survives_any_moves_renamings_and_deletions(random, is_sheet):
    kind = (SHEET, read_definition, as_text) if is_sheet else (VALLEY, parse_scenario, as_scenario)
    check_rewriting(*kind, random, lambda old: reshaped(old, random))


def as_scenario(scenario):
    return "".join(f"{key} = {inline(value)}\n" for key, value in schema.write(scenario).items())
