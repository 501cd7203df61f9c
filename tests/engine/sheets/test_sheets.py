"""Rule sheets, and the Python that they can be written as."""

import tempfile
from functools import partial
from pathlib import Path

import msgspec
import numpy as np
import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from engine.authoring.hunt import hunt_for
from engine.authoring.scaffold import convert_ia, create_ia
from engine.authoring.trial import try_ia
from engine.core.errors import InputError
from engine.core.texts.catalog import english
from engine.core.texts.message import message
from engine.neonoe.edits import commands as do
from engine.neonoe.minds.data.brain_layout import USUAL_INPUTS
from engine.neonoe.minds.data.definitions import (
    COMPARISONS,
    as_text,
    definition_of,
    read_definition,
)
from engine.neonoe.views.exporting import export_creatures
from engine.port.behaviours import BEHAVIOURS
from engine.port.senses import SENSES
from engine.port.sexes import SEX_NAMES
from engine.storage.saves import write_save
from tests.engine.sheets.test_scents_and_flags import COURIER
from tests.engine.worlds import WILD_EVOLUTION, measures, replayed_digest
from tests.support import Lab, advance, child_processes, creatures, faults

SHY = """
    kind = "rules"

    [variables]
    hunger = { value = 140, min = 50, max = 300, evolves = true }

    [[rules]]
    when = [["threat_distance", "<=", 2]]
    do = "flee"
    say = "Running"

    [[rules]]
    when = [["fullness", "<", "hunger"]]
    do = "eat"

    [[rules]]
    do = "seek_food"
"""
FERTILE = {
    "map": {"width": 14, "height": 12, "feature_size": 4},
    "rules": {"reproduction": "sexual", "growth_rate": 8, "upkeep_rate": 1},
    "mutation": {"ia_rate": 100.0},
}
HERD = {"count": 30, "power": 900, "age": 40}


def sheet(lab, text=SHY, name="Shy"):
    lab.write(f"ia_plugins/{name}.toml", text)
    return lab.library.find(name)


def test_the_first_rule_that_fits_and_is_possible_is_played_with_no_process(lab):
    sheet(lab)
    food = [{"at": [x, 8], "vegetation": 50} for x in (0, 8)]
    places = [4, 1], [0, 8], [7, 7], [3, 5]
    lion = {"ia": "Shy", "species": "carnivore", "at": [2, 1], "power": 900, "manager": "lions"}
    before = len(child_processes())
    run = lab.start(
        *({"ia": "Shy", "at": at, "power": 100} for at in places),
        lion,
        map={"rows": ["." * 9] * 9, "initial_vegetation": 0, "food": food},
    )
    assert [(c["x"], c["y"], c["state"]) for c in creatures(advance(run, 1))[:4]] == [
        (6, 1, "Running"), (0, 8, "Eating"), (8, 8, "Heading for food"), (3, 5, "Resting"),
    ]  # fmt: skip
    assert list(run.simulation.frame(0).ias[0].tally) == [1, 1, 1, 1]
    assert run.simulation.inspect(3, "fr").thought == 2
    assert run.simulation.inspect(2, "fr").description.state == "Mange"
    assert len(child_processes()) == before


FIELDS = {
    "trail": {"spread": 10, "fade": 5},
    'it\'s "home"': {"spread": 40, "sources": [{"amount": 60, "at": [0, 0]}]},
    "warmth": {"kind": "climate", "start": [{"amount": 0, "rises_to": 70}]},
}
NAMED_FIELDS = [*FIELDS, "Trail", "elsewhere"]
OWN_MEASURES = "field.", "custom.", "counted."
FLAGS = ["laden", "hunt", "count"]  # also the names of a variable, and of a method
NAMES = {
    "terrain": ["Forest", "mud", "nowhere"],
    "species": ["carnivore", "omnivore"],
    "sex": SEX_NAMES,
    "neighbour_sex": SEX_NAMES,
}


def random_sheet(rng):
    def pick(choices):
        return choices[rng.integers(len(choices))]

    def condition():
        sense = pick([*SENSES, *["flag"] * 5, "smell", "smell_nearby"])
        if sense in NAMES:
            named = [sense, pick(["=", "!="]), pick(NAMES[sense])]
            return pick([named, [sense, pick(COMPARISONS), pick([0, 1, 5])]])
        if sense == "flag":
            return [f"flag.{pick(FLAGS)}", pick(COMPARISONS), pick([True, False, 0.5, "class"])]
        if SENSES[sense].of_field:
            sense += f".{pick(NAMED_FIELDS)}"
        return [sense, pick(COMPARISONS), pick([0, 1, 2, 3, 50, 60.5, 400, "class", "hunt"])]

    def deed():
        do = pick([*BEHAVIOURS, "follow", "give"])
        amount = partial(pick, [0, 0.3, 7, 25.5, 900, "class", "hunt"])
        optional = {
            "lay": {"scent": pick(["trail", *NAMED_FIELDS]), "amount": amount()},
            "set": {pick(FLAGS): pick([True, False]) for _ in range(2)},
            "count": pick(["meals", "long trips"]),
        }
        if BEHAVIOURS[do].takes_target:
            optional["target"] = pick(["herbivore", "Carnivore", "nobody"])
        optional |= {
            "follow": {"away_from": pick(NAMED_FIELDS)},
            "give": {"amount": amount()},
        }.get(do, {})
        keys = {key: value for key, value in optional.items() if rng.integers(2)}
        field = {"target": pick(NAMED_FIELDS)} if BEHAVIOURS[do].of_field else {}
        return {"do": do, **field, **keys}

    rules = [
        {"when": [condition() for _ in range(rng.integers(1, 3))], **deed()}
        for _ in range(rng.integers(4, 14))
    ]
    variables = {
        name: {"value": pick([-3, 1, 2.5, 90]), "min": -9, "max": 99} for name in ("class", "hunt")
    }
    return {"kind": "rules", "variables": variables, "flags": FLAGS, "rules": [*rules, deed()]}


def deeds(run):
    """The last turn's actions, less their actors: a rest names one only if Python made it."""
    return np.delete(run.simulation.frame(0).turn.actions, 1, axis=1).tolist()


def decides_alike(seed, has_bodies=False):
    rng = np.random.default_rng(seed)
    shares = np.array([8, 3, 1, 1, *rng.integers(0, 2, 2) * 2])
    size = (3, 2) if seed % 5 == 0 else (13, 11)  # the small map makes crowded cells
    picks = rng.choice([*".T^~mw"], size[::-1], p=shares / shares.sum())
    picks[0, 0] = "."
    terrains = {
        "sea": {"symbol": "w", "blocks": True},
        "mud": {"symbol": "m", "move_cost": 1 + 2 * (seed % 2)},
    }
    with tempfile.TemporaryDirectory() as folder, Lab(Path(folder)) as lab:
        convert_ia(sheet(lab, tomli_w.dumps(random_sheet(rng))), "Written", lab.folder)
        traits = rng.integers(0, 5, (6, 2)).tolist()
        bodies, evolution = [{}] * 6, {}
        if has_bodies:
            drawn = rng.uniform([0.3, 0, 0, 0], [3, 1, 1, 0.6], (6, 4)).tolist()
            bodies = [dict(zip(("size", "diet", "armour", "shade"), d, strict=True)) for d in drawn]
            evolution = WILD_EVOLUTION
        keys = evolution | {"species": {"omnivore": {"sexes": True}}, "fields": FIELDS}
        runs = [
            lab.start(
                *(
                    {"ia": ia, "manager": f"m{n % 2}", "species": species, "vision": vision,
                     "movement": movement, "count": 60 if size[0] == 3 else 9, "mixed_ages": True,
                     "traits": bodies[n]}
                    for n, (species, (vision, movement)) in enumerate(
                        zip(["herbivore", "carnivore", "omnivore"] * 2, traits, strict=True)
                    )
                ),
                map={"rows": list(map("".join, picks))}, terrains=terrains, seed=seed,
                rules=FERTILE["rules"], type=("arena", "domain")[seed % 3 == 0], disease={},
                events=[{"tick": 2, "infect": {"count": 9}}], **keys,
            )
            for ia in ("Shy", "Written")
        ]  # fmt: skip
        for _ in range(15):
            first, second = (deeds(advance(run, 1)) for run in runs)
            assert first == second
        first, second = ([c["state"] for c in creatures(run)] for run in runs)
        assert first == second and faults(runs[1]) == []
        first, second = (
            {name: n for name, n in measures(run).items() if n and name.startswith(OWN_MEASURES)}
            for run in runs
        )
        assert first == second


@settings(max_examples=12)
@given(st.integers(0, 2**32))
def test_a_sheet_and_its_python_decide_alike(seed):
    decides_alike(seed)


@settings(max_examples=6)
@given(st.integers(0, 2**32).filter(lambda seed: seed % 5))
def test_they_decide_alike_for_bodies_that_evolve(seed):
    decides_alike(seed, has_bodies=True)


@pytest.mark.slow
def test_300_sheets_and_their_python_decide_alike():
    for seed in range(300):
        decides_alike(seed, has_bodies=seed % 2 == 1)


@given(st.integers(0, 2**32))
def test_a_sheet_is_written_back_whole(seed):
    read = read_definition(tomli_w.dumps(random_sheet(np.random.default_rng(seed))))
    assert read_definition(as_text(read)) == read


@pytest.mark.parametrize("kind", ["rules", "brain", "converted"])
def test_a_new_one_passes_its_check(lab, kind):
    if kind == "converted":
        convert_ia(lab.library.find("RulesIA"), "Mine", lab.folder)
    else:
        create_ia("Mine", lab.folder, kind)
    assert "problem" not in [finding.level for finding in try_ia(lab.library.find("Mine"))]
    with pytest.raises(InputError, match="exists"):
        create_ia("mine", lab.folder)


def test_a_check_gives_a_sheet_and_its_python_the_scents_that_they_name(lab):
    convert_ia(sheet(lab, COURIER), "Written", lab.folder)
    for name in ("Shy", "Written"):
        found = [each.text.key for each in try_ia(lab.library.find(name)) if each.level != "passed"]
        assert set(found) <= {"check.no_description", "check.never_moves"}
    assert list(hunt_for(lab.library.find("Shy"), 1, "x", ("a", "b", "c")).fields) == [
        "home",
        "trail",
    ]


@pytest.mark.parametrize(("scent", "passes"), [('"musk " + str(2)', True), ('"corpse"', False)])
def test_a_check_finds_out_the_scents_that_python_needs(lab, scent, passes):
    lab.ia(
        "Skunk",
        "from engine.skeleton import *\n\nclass Skunk(BestioleIA):\n"
        "    def computeAction(self, world):\n        world.strongest('Fear')\n"
        f"        return world.actionTo('wander').withScent({scent}, 5)\n",
    )
    assert ("problem" not in [each.level for each in try_ia(lab.library.find("Skunk"))]) == passes


@pytest.mark.parametrize("ia", ["RulesIA", "BrainIA"])
def test_it_evolves_and_goes_through_saves_rewinds_removals_and_exports(lab, ia):
    run = advance(lab.start(HERD | {"ia": ia}, **FERTILE), 5)
    assert any(run.simulation.state.mutations.values())
    before = run.simulation.digest()
    run.edit(run.edit(do.RemoveCreatures([1, 2, 33])))
    assert run.simulation.digest() == before
    write_save(lab.folder / "a.neonoe", run)
    end = advance(run, 400).simulation.digest()
    assert advance(lab.open(lab.folder / "a.neonoe"), 400).simulation.digest() == end
    assert replayed_digest(run, lab.library) == end

    universe = lab.open(lab.folder / "a.neonoe").simulation
    child = max(c for c, records in universe.state.mutations.items() if not records[-1].feature)
    groups, plugins = export_creatures(universe.teams, universe.worlds[0], [child])
    other = lab.start({"count": 0})
    other.edit(do.AddCreatures("red", groups, tuple(plugins)))
    (again,), _ = export_creatures(other.simulation.teams, other.simulation.worlds[0], [1])
    assert msgspec.msgpack.decode(again.memory)[-1] == msgspec.msgpack.decode(groups[0].memory)[-1]
    assert faults(run) == faults(other) == []


def test_an_edit_reaches_the_living_who_keep_their_differences(lab):
    old = sheet(lab)
    run = advance(lab.start(*({"ia": "Shy", "config": [n]} for n in (100, 160))), 1)
    new = sheet(lab, SHY.replace("value = 140", "value = 150").replace("seek_food", "wander"))
    undo = run.edit(do.ReloadIA(old.reference, new))

    def hungers():
        return [run.simulation.inspect(c, "en").description.variables[0].value for c in (1, 2)]

    assert hungers() == [110, 170] and creatures(advance(run, 1))[0]["state"] == "Wandering"
    run.edit(undo)
    assert hungers() == [100, 160]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('kind = "rules"', "", "needs kind"),
        ('"rules"', '"rule"', 'kind: unknown value "rule"'),
        ('"threat_distance"', '"threat_distanse"', r'rules\[1\].when\[1\]: .*"threat_distance"'),
        ('"<="', '"=<"', r"rules\[1\].when\[1\]: unknown value"),
        ('"hunger"]', '"hungre"]', r'rules\[2\].when\[1\]: unknown variable .*"hunger"'),
        ('"eat"', '"feed"', r"rules\[2\].do: unknown value"),
        ("value = 140", "value = 400", "variables.hunger.value: "),
        ('"<=", 2', '"<=", 1e99', r"when\[1\]: expected a number"),
        ('"fullness", "<", "hunger"', '"terrain", "<", "forest"', "only be compared"),
        ('say = "Running"', '[[rules]]\ndo = "rest"\n' * 64, "rules: .*64"),
        ('["threat_distance", "<=", 2]', '["age", ">", 0],' * 9, r"rules\[1\].when: .*8"),
    ],
)
def test_a_bad_file_names_its_place(lab, old, new, said):
    sheet(lab, SHY.replace(old, new))
    with pytest.raises(InputError, match=rf"Shy.toml: .*{said}"):
        lab.start({"ia": "Shy"})


def test_letter_case_and_a_bad_configuration(lab):
    plain = definition_of(sheet(lab))
    assert (
        definition_of(sheet(lab, SHY.replace('"hunger"]', '"Hunger"]').replace("flee", "FLEE")))
        == plain
    )
    for ia, config in (("Shy", ["much"]), ("BrainIA", [13])):
        with pytest.raises(
            InputError, match=r"world.toml: managers\[1\].creatures\[1\].config\[1\]"
        ):
            lab.start({"ia": ia, "config": config})


@given(st.sampled_from(["RulesIA", "BrainIA"]), st.integers(0, 2**32))
def test_a_damaged_memory_cannot_upset_a_kernel(ia, seed):
    rng = np.random.default_rng(seed)
    with tempfile.TemporaryDirectory() as folder, Lab(Path(folder)) as lab:
        run = lab.start({"ia": ia}, **FERTILE)
        (group,), plugins = export_creatures(run.simulation.teams, run.simulation.worlds[0], [1])
        memory = np.frombuffer(group.memory, np.uint8).copy()
        spoilt = rng.integers(len(memory) // 3 * (seed % 2), len(memory), 1 + seed % 200)
        memory[spoilt] = rng.choice([0x7F, 0xFF, 0xF0, 0x80], len(spoilt))
        damaged = replace(group, memory=memory.tobytes(), **HERD)
        run.edit(do.AddCreatures("red", [damaged], tuple(plugins)))
        assert len(creatures(advance(run, 3))) > 0


def test_a_floor_brings_one_founder_a_tick_and_they_are_no_births(lab):
    run = lab.start({"ia": "BrainIA", "count": 1, "keep": 3}, rules={"combat_blur": 1000})
    seen = []
    for _ in range(3):
        names, values, _ = advance(run, 1).simulation.measures(0)
        measures = dict(zip((name.column for name in names), values.tolist(), strict=True))
        seen.append([measures[name] for name in ("manager.red", "arrivals", "births")])
    assert seen == [[2, 1, 0], [3, 1, 0], [3, 0, 0]]


def test_a_brains_thought_is_the_action_that_it_takes(lab):
    run = advance(lab.start(HERD | {"ia": "BrainIA", "config": [3, 3.0, 0.3, False]}, **FERTILE), 2)
    thoughts = {c["id"]: run.simulation.inspect(c["id"], "en").thought for c in creatures(run)}
    assert thoughts[1].into.shape == (3, len(USUAL_INPUTS) - 3)  # no fullness, and two cells
    wins = {c: english().render(message(f"activity.{t.choice}")) for c, t in thoughts.items()}
    states = {c["id"]: c["state"] for c in creatures(advance(run, 1)) if c["id"] in wins}
    assert states.items() <= wins.items() and len({*states.values()}) > 3
