"""What a brain can do beyond choosing a behaviour: steer, remember, and change its size."""

import tempfile
from base64 import b64encode
from pathlib import Path

import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.core.errors import InputError
from engine.core.files.properties import application_bundles
from engine.core.texts.catalog import Catalog, english
from engine.experiments import load
from engine.neonoe.minds.data.brain_layout import LAYOUT
from engine.neonoe.minds.data.brain_settings import blank_row
from engine.neonoe.minds.data.brains import BrainProgram
from engine.neonoe.minds.data.definitions import Brain
from engine.neonoe.minds.viewers import viewer_of
from engine.neonoe.records.pedigree import MutationRecord
from engine.storage.saves import write_save
from tests.ecology.fieldwork import example
from tests.engine.worlds import amounts, column
from tests.support import ROOT, Lab, advance, creatures, faults

OLD_BRAINS = ROOT / "tests/fixtures/release2/brains.neonoe"
# What each of them chose next under release 2, by its place among the behaviours.
OLD_CHOICES = (
    "166110111166060000010007000060016001611610000001110011000666011001111000716620000060011466001"
    "06001600006011061060000100100006000011000011006010001116001006060100160610600001101100166051"
)
BREEDING = {
    "map": {"width": 12, "height": 12},
    "rules": {"reproduction": "asexual", "growth_rate": 5, "max_age": 60},
}


def wired(links, **keys):
    """A founder whose brain has only these links, each as "start>end", and their weights."""
    row = blank_row(Brain("brain", **keys))
    for link, weight in links.items():
        row[LAYOUT.weights + LAYOUT.links().index(f"brain:{link}")] = weight
    one, nothing = np.int64([1]).tobytes(), np.int16([-1]).tobytes()
    memory = msgspec.msgpack.encode([BrainProgram.legend, False, one, nothing, row.tobytes()])
    return {"ia": "BrainIA", "memory": b64encode(memory).decode(), "power": 500}


# Its cell changes sign at each turn, and it only wanders after a turn that left it above 0.
BLINKER = wired(
    {"bias>neuron_1": 1, "memory_1>neuron_1": -8, "neuron_1>memory_1": 8}
    | {"neuron_1>rest": 4, "neuron_1>wander": -4}
)


def first_step(lab, pulls, food, lion):
    """The move of a herbivore in the middle of the map, with food and a lion at these offsets."""
    links = {"bias>steer": 1} | {f"bias>toward_{name}": pull for name, pull in pulls.items()}
    run = lab.start(
        wired(links, second_choice=False) | {"at": [4, 4], "vision": 4, "movement": 3},
        wired({"bias>rest": 1}) | {"at": [4 + lion[0], 4 + lion[1]], "species": "carnivore"},
        map={
            "rows": ["." * 9] * 9,
            "initial_vegetation": 0,
            "food": [{"at": [4 + food[0], 4 + food[1]], "vegetation": 50}],
        },
    )
    foreseen = run.simulation.inspect(1, "en").thought.step
    x, y = column(advance(run, 1), "x", "y")[1]
    assert foreseen == (x - 4, y - 4)
    return foreseen


@pytest.mark.parametrize(
    ("pulls", "step"),
    [
        ({"food": 1}, (2, 0)),  # onto it, and no farther
        ({"food": 0.5}, (1, 0)),
        ({"threat": -1}, (0, -3)),
        ({"food": 1, "threat": -1}, (2, -3)),
        ({"mate": 1}, (0, 0)),  # none is in sight
    ],
)
def test_it_steers_along_the_sum_of_its_pulls(lab, pulls, step):
    assert first_step(lab, pulls, food=(2, 0), lion=(0, 1)) == step


OFFSETS, PULLS = st.tuples(st.integers(-4, 4), st.integers(-4, 4)), st.integers(-8, 8)


@settings(max_examples=12)
@given(OFFSETS, OFFSETS, PULLS, PULLS)
def test_a_turned_or_mirrored_scene_gives_the_turned_or_mirrored_step(food, lion, hunger, nerve):
    pulls = {"food": hunger / 4, "threat": nerve / 4}
    with tempfile.TemporaryDirectory() as folder, Lab(Path(folder)) as lab:
        step = first_step(lab, pulls, food, lion)
        for moved in (lambda x, y: (-x, y), lambda x, y: (-y, x)):
            assert first_step(lab, pulls, moved(*food), moved(*lion)) == moved(*step)


@pytest.mark.parametrize(("second_choice", "state"), [(True, "Wandering"), (False, "Eating")])
def test_with_nothing_to_eat_it_takes_its_second_choice_if_it_has_one(lab, second_choice, state):
    hungry = wired({"bias>eat": 2, "bias>wander": 1}, second_choice=second_choice)
    (creature,) = creatures(advance(lab.start(hungry | {"at": [4, 4]}), 1))
    assert creature["state"] == state
    assert ((creature["x"], creature["y"]) != (4, 4)) == second_choice


def test_its_memory_lasts_through_looks_and_saves_and_counts_in_the_digest(lab):
    run, states = lab.start(BLINKER), []
    for _ in range(3):
        digest, thought = run.simulation.digest(), run.simulation.inspect(1, "en").thought
        assert run.simulation.digest() == digest
        states.append(creatures(advance(run, 1))[0]["state"])
        recalled = run.simulation.inspect(1, "en").thought.senses["memory_1"]
        assert recalled == thought.written["memory_1"] != 0
    write_save(lab.folder / "a.neonoe", run)
    again = lab.open(lab.folder / "a.neonoe")
    assert again.simulation.digest() == run.simulation.digest()
    states.append(creatures(advance(again, 1))[0]["state"])
    assert states == ["Resting", "Wandering", "Resting", "Wandering"]


def test_a_child_remembers_nothing(lab):
    run = lab.start(BLINKER | {"power": 900, "age": 50}, rules={"reproduction": "asexual"})
    parent, child = (advance(run, 1).simulation.inspect(1, "en"), run.simulation.inspect(2, "en"))
    assert (parent.thought.senses["memory_1"] > 0, child.thought.senses["memory_1"]) == (True, 0)


def test_each_neuron_is_paid_for(lab):
    small, large = (wired({"bias>rest": 1}, hidden=hidden) for hidden in (2, 12))
    rules = {"upkeep_rate": 2, "neuron_upkeep": 0.25}
    run = advance(lab.start(small, large, rules=rules), 10)
    assert column(run, "power") == {1: 500 - 20 * (3.5 + 0.5), 2: 500 - 20 * (3.5 + 3)}


def test_neurons_come_and_go_by_name_and_the_energy_adds_up():
    keys = example("brains")
    keys["managers"][0]["creatures"][0]["config"] = [2, 4, 1, *[True] * 12, 60]
    with load(keys) as world:
        measures, genomes = world.step(400).measures(), world.genomes()
    counts = np.isfinite(genomes["brain.BrainIA.hidden_biases"]).sum(axis=1)
    assert counts.min() == 1 and counts.max() > 3
    assert measures["variable.gazelle.BrainIA.neurons.mean"][-1] == pytest.approx(counts.mean())
    lost = sum(measures[f"energy.{way}"] for way in ("digestion", "spent", "decayed"))
    gap = np.diff(measures["energy.stored"]) - (measures["energy.grown"] - lost)[1:]
    assert not gap[measures["arrivals"][1:] == 0].any()


def test_a_record_names_the_link_or_the_neuron_that_changed(lab):
    herd = {"ia": "BrainIA", "count": 30, "power": 2000, "age": 30}
    run = advance(lab.start(herd | {"config": [3, 4, 1, *[True] * 12, 50]}, **BREEDING), 1)
    universe, kinds = run.simulation, set()
    for child, kin in universe.state.pedigree.records.items():
        before, after = (universe.inspect(each, "en").thought for each in (kin.parents[0], child))
        for record in (each for each in kin.mutations if not each.feature):
            start, end = record.description.removeprefix("brain:").split(">")
            if start in ("gained", "lost"):
                assert {*before.neurons} ^ {*after.neurons} == {int(end[7:]) - 1}
                assert (record.before, record.after) == (3, len(after.neurons))
            elif start in after.senses:
                weight = after.into[int(end[7:]) - 1, list(after.senses).index(start)]
                assert weight == pytest.approx(record.after, abs=0.006)
            elif start != "bias" and end in after.outputs:
                weight = after.out_of[int(start[7:]) - 1, list(after.outputs).index(end)]
                assert weight == pytest.approx(record.after, abs=0.006)
            kinds.add("sense" if start in after.senses else start.partition("_")[0])
    assert kinds >= {"gained", "lost", "sense", "neuron"}


@pytest.mark.parametrize(
    ("code", "link", "flight", "neurons"),
    [
        ("en", "Food here → neuron 3", "Neuron 3 → fleeing", "Neurons"),
        ("fr", "Nourriture ici → neurone 3", "Neurone 3 → fuit", "Neurones"),
        ("de", "Futter hier → Neuron 3", "Neuron 3 → Flieht", "Neuronen"),
    ],
)
def test_every_link_has_a_name_of_its_own_in_each_language(lab, code, link, flight, neurons):
    render = Catalog(application_bundles(), code).render
    names = {
        name: render(MutationRecord(0, 1, False, name, None, 0, 1).subject())
        for name in LAYOUT.links()
    }
    assert (names["brain:food_here>neuron_3"], names["brain:neuron_3>flee"]) == (link, flight)
    assert len({*names.values()}) == len(names)
    assert not any("brain." in name or "activity." in name for name in names.values())
    lab.write("ia_plugins/Bare.toml", 'kind = "brain"')
    assert lab.library.find("Bare").translate("Neurons", code) == neurons


def test_brains_of_release_2_choose_as_they_did_and_their_records_are_named(lab):
    run = lab.open(OLD_BRAINS)
    seen = [run.simulation.inspect(each["id"], "en") for each in creatures(run)]
    assert "".join(str(list(s.thought.scores).index(s.thought.choice)) for s in seen) == OLD_CHOICES
    assert all(s.thought.scores["steer"] <= s.thought.scores["rest"] for s in seen)
    assert [english().render(record.subject()) for record in seen[-1].mutations[-3:]] == [
        "Prey is near → neuron 4",  # these were Weight [78], [82] and [140]
        "Ready to breed → neuron 4",
        "Neuron 6 → leaving for another domain",
    ]
    births = run.simulation.state.pedigree.records.values()
    assert {record.index for kin in births for record in kin.mutations} == {None}
    assert faults(advance(run, 20)) == []


def test_the_dialog_gives_a_configuration_that_starts_as_those_of_release_2(lab):
    viewer = viewer_of(lab.library.find("BrainIA"))
    changes = {"Neurons": 3, "Cells of memory": 1, "Can steer its own way": False, "Age": False}
    values = [changes.get(each.label, each.value) for each in viewer.form(None, "en").fields]
    config = viewer.submit(None, values)
    assert config[:19] == [3, 4, 1, *[True] * 9, False, True, True, 4, 1, False, True]
    run = lab.start({"ia": "BrainIA", "config": config})
    thought = run.simulation.inspect(1, "en").thought
    assert (len(thought.neurons), [*thought.written], thought.pulls) == (3, ["memory_1"], {})
    assert "age" not in thought.senses and "steer" not in thought.scores
    viewer.restore(run.simulation.teams.memory(run.simulation.teams.all[0], [1]))
    assert [field.value for field in viewer.form(1, "en").fields] == values
    with pytest.raises(InputError, match=r"config\[17\]"):
        lab.start({"ia": "BrainIA", "config": [*config[:16], 5]})


def test_a_brain_smells_follows_avoids_and_lays_the_first_scent_of_its_world(lab):
    fields = {
        "heat": {"kind": "climate"},
        "musk": {"cost": 0, "start": [{"amount": 1, "rises_to": 9}]},
    }
    follower = wired({"bias>follow_1": 1, "bias>lay_1": 0.5, "bias>lay_2": 1}, scents=1)
    avoider = wired({"bias>avoid_1": 1, "bias>follow_2": 8}, scents=1)
    run = lab.start(follower | {"at": [4, 0]}, avoider | {"at": [4, 8]}, fields=fields)
    thought = run.simulation.inspect(1, "en").thought
    assert (thought.choice, thought.laid) == ("follow_1", {"lay_1": 0.5})
    assert [thought.senses[n] for n in ("smell_1", "smell_nearby_1")] == pytest.approx([0.5, 2 / 7])
    seen = [(each["x"], each["state"]) for each in creatures(advance(run, 1))]
    assert seen == [(6, "Following scent 1"), (2, "Avoiding scent 1")]
    assert amounts(run, "musk")[[0, 8], 4].tolist() == [5 + 10, 5]


def test_a_brain_that_can_give_does_so_by_kinship_and_one_that_cannot_does_not(lab):
    links = {"neighbour_relatedness>neuron_1": -8, "neuron_1>give": 8}
    able = wired(links, gives=True, senses=["neighbour_relatedness"])
    unable = wired({"bias>give": 8, "bias>rest": 1})
    run = advance(lab.start(able | {"at": [0, 0]}, unable | {"at": [0, 0]}), 1)
    assert [each["power"] for each in creatures(run)] == [450, 550]
