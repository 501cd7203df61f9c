"""Who breeds, what a child inherits, and how it mutates."""

from ast import literal_eval

from engine.core.texts.catalog import english
from tests.engine.worlds import column, measures, puppet, stage
from tests.support import advance, creatures, faults

FERTILE = {"birth_power": 100, "body": 10, "maturity": 2}
NO_MUTATION = {"feature_rate": 0, "ia_rate": 0}


def breeding(mode, mutation=NO_MUTATION, body=10, **rules):
    return {
        "rules": {"reproduction": mode, "birth_share": 35, "max_power": 1000, "max_vision": 9,
                  "max_movement": 9, "max_creatures": 1000, **rules},
        "species": dict.fromkeys(("herbivore", "carnivore", "omnivore"), FERTILE | {"body": body}),
        "mutation": mutation,
        "map": {"rows": ["." * 200] * 3, "initial_vegetation": 0},
    }  # fmt: skip


def adult(x, y=0, **keys):
    return puppet((x, y), **{"age": 2, "vision": 2, "movement": 2} | keys)


def children(run, *names):
    return [row[1:] for row in column(run, "generation", *names).values() if row[0] == 1]


def test_only_ready_neighbours_of_one_species_and_manager_breed(lab):
    run = stage(
        lab,
        *(adult(0), adult(0, power=109)),
        *(adult(10), adult(11, 1, age=1)),  # diagonal, and just mature by the end of the tick
        *(adult(20), adult(22)),
        *(adult(30), adult(30, power=99)),
        *(adult(40), adult(40, age=0)),
        *(adult(50), adult(50, species="omnivore")),
        *(adult(60), adult(60, manager="blue")),
        **breeding("sexual"),
    )
    before = column(run, "power")
    after = column(advance(run, 1), "power")
    assert {c: after[c] for c in before if after[c] != before[c]} == {1: 65, 2: 71, 3: 65, 4: 65}
    born = children(run, "parent", "other_parent", "power", "body", "age")
    assert sorted((sorted(row[:2]), *row[2:]) for row in born) == [
        ([1, 2], 35 + 38 - 10, 10, 0),
        ([3, 4], 35 + 35 - 10, 10, 0),
    ]
    places = column(run, "x", "y")
    assert all(places[parent] == (x, y) for parent, x, y in children(run, "parent", "x", "y"))
    assert measures(run)["births"] == 2


def test_a_parent_has_one_child_a_tick_at_most(lab):
    run = stage(lab, adult(0, power=1000, count=7), **breeding("sexual"))
    parents = [p for couple in children(advance(run, 1), "parent", "other_parent") for p in couple]
    assert len(parents) == len(set(parents)) == 6


def test_one_parent_is_enough_in_asexual_mode_if_it_can_pay_for_the_body(lab):
    run = stage(
        lab,
        adult(0, power=200, vision=4, movement=3),
        adult(5, power=103),  # gives 36
        adult(9, power=102),  # would give 35, which leaves the child nothing
        **breeding("asexual", body=35),
    )
    born = children(advance(run, 1), "parent", "other_parent", "x", "power", "vision", "movement")
    assert sorted(born) == [(1, 0, 0, 35, 4, 3), (2, 0, 5, 1, 2, 2)]
    assert list(column(run, "power").values())[:3] == [130, 67, 102]


def test_a_child_is_held_to_the_power_cap(lab):
    run = stage(lab, adult(0, power=1000, count=2), **breeding("sexual", birth_share=90))
    assert column(advance(run, 1), "power") == {1: 100, 2: 100, 3: 1000}


def test_births_stop_at_the_population_cap_and_cost_nothing_then(lab):
    run = stage(lab, adult(0, count=20), **breeding("asexual", max_creatures=25))
    powers = list(column(advance(run, 3), "power").values())
    assert sorted(powers) == [25] * 5 + [65] * 5 + [100] * 15
    assert sorted(parent for (parent,) in children(run, "parent")) != [1, 2, 3, 4, 5]


def test_each_trait_comes_from_either_parent(lab):
    couples = [adult(3 * n, vision=v, movement=m) for n in range(60) for v, m in ((1, 2), (5, 6))]
    run = advance(stage(lab, *couples, **breeding("sexual")), 1)
    assert set(children(run, "vision", "movement")) == {(1, 2), (1, 6), (5, 2), (5, 6)}


TRACER = """
from engine.skeleton import BestioleIA

class NAME(BestioleIA):
    def initIA(self, b, config=None):
        super().initIA(b)
        self.tag, self.calls = b.getBestioleID(), [("initIA", config, b.getVisionCapacity())]

    def copy(self, parent):
        self.calls.append(("copy", parent.tag))

    def doIACross(self, first, second):
        self.calls.append(("doIACross", first.tag, second.tag))

    def computeAction(self, world):
        return None

    def toString(self):
        return repr(self.calls)
"""


def test_a_child_is_initialised_then_crossed_or_copied_from_the_parent_with_its_ia(lab):
    for name in ("Left", "Right"):
        lab.ia(name, TRACER.replace("NAME", name))
    names = ["Left", "Left"] + ["Left", "Right"] * 20
    groups = [adult(n // 2 * 3, ia=name, config=[n + 1]) for n, name in enumerate(names)]
    run = advance(lab.start(*groups, **breeding("sexual")), 1)
    parents, born = column(run, "parent", "other_parent"), creatures(run)[len(names) :]
    assert len(born) == 21 and {child["ia"] for child in born} == {"Left", "Right"}
    for child in born:
        first, second = parents[child["id"]]
        then = ("doIACross", first, second) if child["x"] == 0 else ("copy", first)
        assert literal_eval(child["state"]) == [("initIA", [first], 2), then]
        assert child["ia"] == names[first - 1]


MUTANT = """
from engine.skeleton import BestioleIA, IAMutation

class Mutant(BestioleIA):
    def initIA(self, b, config=None):
        super().initIA(b)
        self.genes = [0, 10, [5, 5, 5], 0.5, True]
        self.low, self.high, self.many, self.real, self.flag = self.genes
        if config and config[0] is not False:
            b.setVisionCapacity(config[0])
            b.setVisionCapacityEvoluable(config[1])
            b.setMovementCapacityEvoluable(config[2])

    def computeAction(self, world):
        return None

    def toString(self):
        return repr([self.low, self.high, *self.many, self.real, self.flag])

    def addToMutationSystem(self, mutSys):
        for name in ("low", "high", "many"):
            mutSys.add(IAMutation(name, 0, 10, name.title()))
        mutSys.add(IAMutation("real", 0.0, 1.0, "Real"))
        mutSys.add(IAMutation("flag", description="Flag"))
"""
BOUNDS = {"min_vision": 2, "max_vision": 4, "min_movement": 1, "max_movement": 3}


def test_a_feature_mutation_moves_one_trait_by_one_within_bounds_unless_frozen(lab):
    lab.ia("Mutant", MUTANT)
    kinds = [
        {"vision": 3, "movement": 2},
        {"vision": 2, "movement": 3},  # at the bounds
        {"vision": 7, "movement": 0},  # beyond them
        {"config": [3, False, True]},
        {"config": [3, True, False]},
        {"config": [99, False, False]},  # forced, up to the world's cap
    ]
    run = lab.start(
        *(adult(x, ia="Mutant", count=60, **kind) for x, kind in enumerate(kinds)),
        **breeding("asexual", {"feature_rate": 100, "ia_rate": 0, **BOUNDS}),
    )
    born = children(advance(run, 1), "x", "vision", "movement")
    assert [{row[1:] for row in born if row[0] == x} for x in range(len(kinds))] == [
        {(2, 2), (4, 2), (3, 1), (3, 3)},
        {(2, 3), (3, 3), (2, 2)},
        {(6, 0), (7, 1)},
        {(3, 2), (3, 1), (3, 3)},
        {(3, 2), (2, 2), (4, 2)},
        {(9, 2)},
    ]
    rows = column(run, "parent", "vision", "movement")
    expected = {
        child: f"{trait}: {was} → {now}"
        for child, (parent, *traits) in rows.items()
        if parent
        for trait, was, now in zip(("Vision", "Movement"), rows[parent][1:], traits, strict=True)
        if was != now
    }
    events = run.simulation.journal.since(0, ("mutation",))
    assert {event.creature: english().render(event.text) for event in events} == expected


def test_an_ia_mutation_moves_one_value_within_its_bounds_and_is_logged(lab):
    lab.ia("Mutant", MUTANT)
    mutation = {"feature_rate": 0, "ia_rate": 100, "ia_step": 20}
    run = advance(lab.start(adult(0, ia="Mutant", count=200), **breeding("asexual", mutation)), 1)
    names = ["Low", "High", "Many [0]", "Many [1]", "Many [2]", "Real", "Flag"]
    usual, seen = [0, 10, 5, 5, 5, 0.5, True], {name: set() for name in names}
    logged = {e.creature: e.text.values for e in run.simulation.journal.since(0, ("mutation",))}
    for creature in creatures(run):
        values = literal_eval(creature["state"])
        changes = [c for c in zip(names, usual, values, strict=True) if c[1] != c[2]]
        assert len(changes) == creature["generation"]
        for name, before, after in changes:
            assert logged[creature["id"]] == {"what": name, "before": before, "after": after}
            assert type(after) is type(before)
            seen[name].add(after)
    assert (seen["Low"], seen["High"], seen["Flag"]) == ({1, 2}, {8, 9}, {False})
    assert seen["Many [0]"] | seen["Many [1]"] | seen["Many [2]"] == {3, 4, 6, 7}
    assert 0.3 <= min(seen["Real"]) < 0.5 < max(seen["Real"]) <= 0.7
    assert len(run.simulation.inspect(400, "en").mutations) == 1
    assert faults(run) == []


def test_mutations_come_at_the_worlds_rates(lab):
    lab.ia("Mutant", MUTANT)
    mutation = {"feature_rate": 10, "ia_rate": 40, **BOUNDS}
    group = adult(0, ia="Mutant", count=500, vision=3)
    run = advance(lab.start(group, **breeding("asexual", mutation)), 1)
    events = run.simulation.journal.since(0, ("mutation",))
    of_ia = sum(isinstance(event.text.values["what"], str) for event in events)
    assert 160 <= of_ia <= 240 and 28 <= len(events) - of_ia <= 72
