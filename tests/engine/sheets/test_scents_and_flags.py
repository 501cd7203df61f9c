"""Sheets that smell, lay, give, keep flags and count, and Python IAs that do the same."""

import pytest

from engine.core.errors import InputError
from engine.core.texts.catalog import english
from engine.neonoe.minds.data.definitions import as_text, read_definition
from engine.port.messages import MAX_COUNTED
from tests.engine.worlds import amounts, column, measures
from tests.support import advance, creatures, faults

EASTWARD = {"start": [{"amount": 0, "rises_to": 80}]}
COURIER = """
kind = "rules"
flags = ["laden"]
[variables]
ink = { value = 7, min = 0, max = 9 }
[[rules]]
when = [["flag.laden", "=", false], ["Smell.home", ">=", 40]]
do = "rest"
set = { Laden = true }
count = "parcels"
[[rules]]
when = [["flag.laden", "=", true]]
do = "avoid"
target = "home"
lay = { scent = "trail", amount = "ink" }
[[rules]]
when = [["flag.laden", "=", false]]
do = "follow"
target = "home"
"""


def driven(lab, text, *groups, **keys):
    lab.write("ia_plugins/Sheet.toml", text if "kind" in text else f'kind = "rules"\n{text}')
    return lab.start(*({"ia": "Sheet", "power": 100} | group for group in groups), **keys)


def python(lab, body, *groups, **keys):
    lab.ia(
        "Own",
        "from engine.skeleton import *\n\nclass Own(BestioleIA):\n"
        "    def computeAction(self, world):\n        me = self.bestiole\n"
        + "".join(f"        {line}\n" for line in body.splitlines()),
    )
    return lab.start(*({"ia": "Own", "power": 100} | group for group in groups), **keys)


def test_a_courier_follows_sets_its_flag_counts_and_lays_a_trail_back(lab):
    run = driven(lab, COURIER, {"at": [0, 4]}, fields={"home": EASTWARD, "trail": {"cost": 0}})
    assert measures(run)["custom.red.parcels"] == 0
    story = [
        (column(advance(run, 1), "x")[1], measures(run)["custom.red.parcels"]) for _ in range(6)
    ]
    assert story == [(2, 0), (4, 0), (4, 1), (2, 0), (0, 0), (0, 0)]
    assert amounts(run, "trail")[4].tolist() == [0, 0, 7, 0, 7, 0, 0, 0, 0]
    copy = run.simulation.copy(run.simulation.save())
    shown = {each.name: each.value for each in copy.inspect(1, "en").description.variables}
    assert shown == {"ink": 7, "laden": 1} and copy.digest() == run.simulation.digest()
    names, values, _ = copy.measures(0)
    assert values[[name.column for name in names].index("counted.red.parcels")] == 1
    copy.close()


def test_a_child_starts_with_no_flag(lab):
    rules = 'flags = ["old"]\n[[rules]]\nwhen = [["flag.old", "=", false]]\ndo = "rest"\n'
    rules += 'set = { old = true }\ncount = "first turns"'
    run = driven(lab, rules, {"power": 900, "age": 99}, rules={"reproduction": "asexual"})
    assert measures(advance(run, 5))["counted.red.first turns"] == len(creatures(run)) == 2


def test_a_trail_leads_away_from_home_even_where_it_is_stronger_behind(lab):
    trail = {"start": [{"amount": 10, "rises_to": 90, "cells": [[0, 4, 9]]}]}
    rules = '[[rules]]\ndo = "follow"\ntarget = "trail"\naway_from = "home"'
    run = driven(lab, rules, {"at": [8, 3]}, fields={"home": EASTWARD, "trail": trail})
    assert column(advance(run, 9), "x", "y")[1] == (0, 4)


def test_a_sheet_gives_to_its_hungry_child_and_not_to_a_stranger(lab):
    rules = '[[rules]]\nwhen = [["neighbour_relatedness", ">=", 50], ["age", ">", 50], '
    rules += '["neighbour_fullness", "<", 25], ["sex", "=", "None"]]\ndo = "give"\namount = 20'
    parent = {"at": [0, 0], "power": 700, "age": 99}
    strangers = {"at": [8, 8], "count": 2, "age": 99}
    run = driven(lab, rules, parent, strangers, rules={"reproduction": "asexual"})
    assert column(advance(run, 9), "power") == {1: 450, 2: 100, 3: 100, 4: 190}


def test_a_sheet_is_told_of_a_scent_that_its_world_lacks(lab):
    run = advance(driven(lab, COURIER, {"at": [0, 0]}, fields={"home": EASTWARD}), 5)
    assert 'rules[2].lay.scent: this world has no scent "trail"' in faults(run)[0][2]


def test_such_a_sheet_is_written_as_it_was_read():
    sheet = read_definition(COURIER)
    assert read_definition(as_text(sheet)) == sheet
    assert (sheet.rules[0].when[1][0], sheet.rules[0].set) == ("smell.home", {"laden": True})


@pytest.mark.parametrize(
    ("rule", "place", "cause"),
    [
        ('do = "follow"', "rules[1]", "target ="),
        ('do = "eat"\naway_from = "nest"', "rules[1].away_from", "follow"),
        ('do = "eat"\namount = 3', "rules[1].amount", "give"),
        ('do = "give"\namount = -3', "rules[1].amount", "-3"),
        ('do = "eat"\nlay = { scent = "a", amount = "inq" }', "rules[1].lay.amount", "inq"),
        ('do = "eat"\nset = { hungy = true }', "rules[1].set", "hungry"),
        ('do = "eat"\nwhen = [["flag.hungy", "=", true]]', "rules[1].when[1]", "hungry"),
        ('do = "eat"\nwhen = [["smell", ">", 0]]', "rules[1].when[1]", "smell.trail"),
        ('do = "eat"\nwhen = [["age.trail", ">", 0]]', "rules[1].when[1]", "age"),
        ('do = "eat"\nwhen = [["sex", "=", "femal"]]', "rules[1].when[1]", "female"),
        ('do = "eat"\ncount = "=1+1"', "rules[1].count", "letters"),
    ],
)
def test_a_bad_rule_names_its_place(rule, place, cause):
    with pytest.raises(InputError) as raised:
        read_definition(f'kind = "rules"\nflags = ["hungry"]\n[[rules]]\n{rule}')
    assert raised.value.place == place and cause in english().render(raised.value.cause)


def test_python_smells_follows_and_counts(lab):
    body = """self.count("here", world.getFieldAt("Home", 2, 2))
self.count("sensed", world.sense("smell.home") + world.sense("smell.elsewhere"))
self.count("best", world.strongest("home").getPosX())
self.count("nothing", world.strongest("trail") is None)
return world.actionTo("follow", "home")"""
    run = python(lab, body, {"at": [1, 4]}, fields={"home": EASTWARD, "trail": {}})
    found = measures(advance(run, 1))
    counted = [found[f"custom.red.{name}"] for name in ("here", "sensed", "best", "nothing")]
    assert (counted, column(run, "x", "y"), faults(run)) == ([10, 10, 3, 1], {1: (3, 4)}, [])


def test_python_knows_its_kin_and_a_kept_action_keeps_its_scent(lab):
    body = """for other in world.getBestioles():
    self.count(f"{me.getBestioleID()} to {other.getBestioleID()}", me.relatednessTo(other))
if not hasattr(self, "kept"):
    self.kept = BestioleActionNotificationRest(me.getBestioleID()).withScent("trail", 2)
return self.kept"""
    parents = {"at": [0, 0], "count": 2, "power": 800, "age": 99}
    run = python(lab, body, parents, rules={"reproduction": "sexual"}, fields={"trail": {}})
    found = measures(advance(run, 2))
    assert [found[f"custom.red.1 to {other}"] for other in (2, 3)] == [0, 0.5]
    copy = run.simulation.copy(run.simulation.save())
    copy.step()
    assert copy.digest() == advance(run, 1).simulation.digest()
    assert measures(run)["field.trail"] == 2 * (2 + 3 + 3)
    copy.close()


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("self.count(3)", "cannot name a count"),
        ("self.count('a.b')", "cannot name a count"),
        ("self.count('a', float('nan'))", "takes a number"),
        ("[self.count(f'n{n}') for n in range(99)]", f"{MAX_COUNTED} things"),
        ("self.count(f'tick {world.getTick()}')", f"{MAX_COUNTED} things"),
        ("world.strongest('trail')", "it has none"),
        ("world.sense('smell')", "smell.trail"),
    ],
)
def test_a_bad_call_is_a_fault_and_the_counts_stay_within_their_limit(lab, body, cause):
    run = advance(python(lab, body, {}), MAX_COUNTED + 1)
    assert cause in faults(run)[0][2]
    assert sum(name.startswith("custom.") for name in measures(run)) <= MAX_COUNTED


def test_an_ia_that_has_a_count_of_its_own_keeps_it(lab):
    body = "type(self).count = getattr(type(self), 'count', 0) + 1\nassert self.count > 0"
    assert faults(advance(python(lab, body, {}), 2)) == []
