"""What a file refers to and its world lacks is never passed over in silence."""

import pytest

from engine.authoring.trial import try_ia
from engine.core.errors import InputError
from engine.core.plugins.faults import located
from engine.core.texts.catalog import english
from engine.labs.folders import read_lab
from engine.neonoe.edits.commands import Resize
from engine.neonoe.minds.data.definitions import read_definition
from engine.storage.saves import write_save
from engine.storage.toml_files import write_scenario
from tests.engine.worlds import gene
from tests.labs.support import change, write_rabbits
from tests.support import advance

OFF_MAP = {"tick": 2, "paint": {"terrain": "desert", "cells": [[0, 0, 1], [90, 2, 2]]}}
MISSPELT = (
    'ia_plugins/Mine.toml: rules[2].when[1]: this world has no terrain "forrest", so no creature '
    'is ever on it. Did you mean "forest"?'
)


def write_sheet(lab, terrain):
    rules = f'[{{ do = "eat" }}, {{ when = [["terrain", "=", "{terrain}"]], do = "rest" }}]'
    lab.write("ia_plugins/Mine.toml", f'kind = "rules"\nrules = {rules}')


def refusal(lab, *groups, **keys):
    with pytest.raises(InputError) as raised:
        lab.start(*groups, **keys)
    return str(raised.value).removeprefix(f"{lab.folder / 'world.toml'}: ")


def told(run):
    journal = advance(run, 3).simulation.journal
    texts = [located(record.fault) for record in journal.faults for _ in range(record.count)]
    texts += (event.text for event in journal.since(0, ("notice",)))
    return list(map(english().render, texts))


@pytest.mark.parametrize(
    ("effect", "said"),
    [
        (OFF_MAP, "paint.cells[2]: [90, 2] is off the 9 × 9 map"),
        ({"paint": {"terrain": "desert", "cells": [[7, 2, 3]]}}, "paint.cells[1]: [9, 2] is off"),
        ({"paint": {"terrain": "desert", "cells": [7, 2, 1]}}, "missing. Write [[7, 2, 1]]"),
        ({"paint": {"terrain": "dessert"}}, 'paint.terrain: unknown terrain "dessert". Did you'),
        ({"catch": {"area": {"from": [0, 0], "to": [3, 9]}}}, "catch.area.to: [3, 9] is off"),
        ({"catch": {"region": "Eest"}}, 'catch.region: unknown region "Eest". Did you mean'),
        ({"remove": {"percent": 5, "manager": "rad"}}, 'unknown manager "rad". Did you mean'),
        ({"add": {"manager": "red", "places": [[0, 0], [9, 0]]}}, "add.places[2]: [9, 0] is off"),
        ({"add": {"manager": "red", "places": [1, 2]}}, "add.places: a pair of brackets is"),
        ({"add": {"manager": "red", "terrain": "forrest"}}, 'Did you mean "forest"?'),
        ({"add": {"manager": "red", "genotype": {"g": "A/x"}}}, "“x”. Choose among: A, a"),
        ({"set": {"terrains.forrest.growth": 2}}, 'Did you mean "forest"?'),
    ],
)
def test_an_event_is_refused_at_its_place(lab, effect, said):
    regions = {"East": {"from": [5, 0], "to": [8, 8]}}
    text = refusal(lab, {}, events=[{"tick": 2} | effect], regions=regions, genes=gene())
    assert text.startswith("events[1].") and said in text


@pytest.mark.parametrize(
    ("when", "said"),
    [
        ('["age", ">", 5]', 'when: a pair of brackets is missing. Write [["age", ">", 5]]'),
        ('"age > 5"', 'when: expected a list of conditions, such as [["age", ">", 5]]'),
        ('["age > 5"]', "when[1]: expected a condition of three parts"),
        ('[["age", ">", 5, "ill", "=", 1]]', "when[1]: expected a condition of three parts"),
    ],
)
def test_a_malformed_condition_is_shown_the_right_form(when, said):
    with pytest.raises(InputError) as raised:
        read_definition(f'kind = "rules"\n[[rules]]\nwhen = {when}\ndo = "rest"')
    assert str(raised.value).startswith(f"rules[1].{said}")


def test_a_misspelt_terrain_is_refused_for_founders_and_for_arrivals(lab):
    write_sheet(lab, "forrest")
    assert refusal(lab, {"ia": "Mine"}) == MISSPELT
    assert (
        refusal(lab, {}, events=[{"tick": 5, "add": {"manager": "red", "ia": "Mine"}}]) == MISSPELT
    )


def test_a_sheet_for_other_worlds_plays_and_says_what_is_lacking_once(lab):
    write_sheet(lab, "sand")
    (said,) = told(lab.start({"ia": "Mine"}))
    assert 'rules[2].when[1]: this world has no terrain "sand"' in said
    assert told(lab.start({"ia": "Mine"}, terrains={"Sand": {"symbol": "s"}})) == []
    write_sheet(lab, "water")
    assert told(lab.start({"ia": "Mine"})) == []


@pytest.mark.parametrize(("terrain", "level"), [("forrest", "problem"), ("sand", "advice")])
def test_checking_a_sheet_names_its_unknown_terrain(lab, terrain, level):
    write_sheet(lab, terrain)
    findings = try_ia(lab.library.find("Mine"))
    assert [each.level for each in findings if terrain in english().render(each.text)] == [level]
    assert [each.level for each in findings].count("problem") == (level == "problem")


def test_what_was_stored_with_such_mistakes_opens_whole_and_tells_of_them(lab, tmp_path):
    write_sheet(lab, "forrest")
    run = lab.start({"ia": "Mine"}, events=[OFF_MAP], format=1)
    write_save(path := tmp_path / "kept.neonoe", run)
    for each in (run, lab.open(path)):
        fault, notice = told(each)
        assert fault == MISSPELT and notice.startswith("events[1].paint.cells[2]: [90, 2] is off")
        assert each.simulation.scenarios[0].events[0].paint.cells == [(0, 0, 1), (90, 2, 2)]


def test_a_hand_written_file_opens_again_after_its_map_has_shrunk(lab):
    event = {"tick": 2, "paint": {"terrain": "desert", "cells": [[8, 8, 1]]}}
    source = "# Mine\n" + (path := lab.scenario(events=[event])).read_text()
    (run := lab.open(path)).edit(Resize(width=4, height=4))
    write_scenario(path, shrunk := run.simulation.scenarios[0], source)
    assert lab.open(path).simulation.scenarios[0] == shrunk
    assert "# Mine" in path.read_text()


def test_a_labs_deed_is_refused_off_the_map(lab, tmp_path):
    folder = write_rabbits(tmp_path / "rabbits")
    deed = '{ event = { paint = { terrain = "desert", cells = [[900, 2, 2]] } } }'
    change(folder / "lab.toml", "{ go = 60 }", deed)
    with pytest.raises(
        InputError, match=r"lab.toml: steps\[\d\].do\[\d\].event: \[900, 2\] is off"
    ):
        read_lab(folder, lab.library)
