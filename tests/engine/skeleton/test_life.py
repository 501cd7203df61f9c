"""An IA's birth, inheritance and actions, in real worlds."""

from ast import literal_eval

import pytest

from engine import skeleton
from tests.engine.sandbox.harness import printed, source
from tests.support import advance, creatures, faults

PARENTS = {"ia": "Kin", "at": [4, 4], "power": 2000, "age": 50}
FROZEN = {"feature_rate": 0, "ia_rate": 0}
GENES = """
    def initIA(self, b, config=None):
        super().initIA(b)
        self.config, self.secret = config, b.getBestioleID()
        n = 0 if b.getGeneration() else b.getBestioleID()
        self.whole, self.real, self.flag = n, n / 2, bool(n)
        self.wholes, self.reals = [n] * 30, [n / 2] * 2
    def addToMutationSystem(self, mutSys):
        for name in ("whole", "real", "wholes", "reals"):
            mutSys.add(IAMutation(name, 0, 2, name))
        mutSys.add(IAMutation("flag"))
        mutSys.add(FeatureMutation())
    def toString(self):
        genes = [self.whole, self.real, self.flag, *self.wholes, *self.reals]
        return repr((self.config, self.secret, genes))
"""


def family(lab, members, *groups, reproduction="asexual", **keys):
    """The creatures after one round of births."""
    lab.ia("Kin", source("Kin", members=members))
    run = lab.start(*(PARENTS | g for g in groups), rules={"reproduction": reproduction}, **keys)
    living = creatures(advance(run, 1))
    assert faults(run) == []
    return living


def states(living):
    return [literal_eval(creature["state"]) for creature in living]


def test_only_compute_action_is_required(lab):
    living = family(lab, "", {"config": [1]})
    assert [creature["state"] for creature in living] == ["Kin", "Kin"]


def test_the_configuration_is_passed_only_when_there_is_one(lab):
    members = """
        def initIA(self, *given): self.given = given[1:]
        def toString(self): return repr(self.given)
    """
    living = family(lab, members, {}, {"config": [1, "a", [2.5]]}, reproduction="none")
    assert states(living) == [(), ([1, "a", [2.5]],)]


def test_a_child_gets_the_configuration_and_the_declared_variables_only(lab):
    parent, child = states(family(lab, GENES, {"config": [7]}, mutation=FROZEN))
    assert (parent[:2], child) == (([7], 1), ([7], 2, parent[2]))


def test_crossing_takes_each_element_from_either_parent(lab):
    first, second, child = states(
        family(lab, GENES, {"count": 2}, reproduction="sexual", mutation=FROZEN)
    )
    assert all(mine in theirs for mine, *theirs in zip(child[2], first[2], second[2], strict=True))
    assert set(child[2][3:33]) == {1, 2}


def test_a_mutation_moves_one_number_within_its_bounds_and_keeps_its_type(lab):
    members = GENES.replace("else b.getBestioleID()", "else 1")
    living = family(lab, members, {"count": 60}, mutation={"ia_rate": 100, "ia_step": 100})
    genes = [state[2] for state in states(living)]
    original, changed = genes[0], set()
    assert genes[:60] == [original] * 60
    for child in genes[60:]:
        (at,) = (n for n, value in enumerate(child) if value != original[n])
        assert 0 <= child[at] <= 2 and type(child[at]) is type(original[at])
        changed.add(min(at, 3) + (at >= 33))
    assert changed == {0, 1, 2, 3, 4}


MATRIX = """
    def initIA(self, b):
        self.weights = [[0.0 if b.getGeneration() else b.getBestioleID() % 2 / 2] * 10] * 5
    def addToMutationSystem(self, mutSys): mutSys.add(IAMutation("weights", -1, 1))
    def toString(self): return repr([[round(w, 7) for w in r] for r in self.weights])
"""


@pytest.mark.parametrize(
    ("declared", "rate", "fewest", "most"),
    [
        ("", 100, 1, 1),
        (".setPercentEach(20)", 1, 8, 12),
        (".setPercentEach(100)", 1, 50, 50),
        (".setPercentEach(0)", 100, 0, 0),
        (".setPercentEach(100)", 0, 0, 0),
    ],
)
def test_a_list_of_lists_mutates_element_by_element(lab, declared, rate, fewest, most):
    members = MATRIX.replace("-1, 1)", "-1, 1)" + declared).replace("% 2 / 2", "* 0.0")
    living = states(family(lab, members, {"count": 30}, mutation={"ia_rate": rate}))
    assert living[:30] == [[[0.0] * 10] * 5] * 30
    assert all([len(row) for row in child] == [10] * 5 for child in living[30:])
    moved = [weight for child in living[30:] for row in child for weight in row if weight]
    assert fewest <= len(moved) / 30 <= most and all(-1 <= weight <= 1 for weight in moved)


def test_crossing_goes_inside_a_list_of_lists(lab):
    *_, child = states(family(lab, MATRIX, {"count": 2}, reproduction="sexual", mutation=FROZEN))
    assert [set(row) for row in child] == [{0, 0.5}] * 5


@pytest.mark.parametrize("value", ["[[1, 'a']]", "[[[[[1]]]]]", "[[0] * 101] * 100", "endless()"])
def test_a_list_that_cannot_mutate_is_named(lab, value):
    members = MATRIX.replace(
        "def toString", f"def initIA(self, b): self.weights = {value}\n    def toString"
    )
    top = "def endless():\n  items = []\n  items += [items] * 1000\n  return items"
    lab.ia("Kin", source("Kin", members=members, top=top))
    assert "'weights' must be a number, a bool or a list" in faults(lab.start(PARENTS))[0][2]


@pytest.mark.parametrize("percent", [-1, 101, "5", float("nan")])
def test_a_bad_chance_is_refused(percent):
    with pytest.raises(ValueError, match="from 0 to 100"):
        skeleton.IAMutation("weights").setPercentEach(percent)


@pytest.mark.parametrize(
    ("reproduction", "count", "expected"),
    [("asexual", 1, ["init", "copy", 1]), ("sexual", 2, ["init", "cross", 1, 2])],
)
def test_init_comes_before_copy_or_cross(lab, reproduction, count, expected):
    members = """
        def initIA(self, b): self.calls, self.n = ["init"], b.getBestioleID()
        def copy(self, parent): self.calls += ["copy", parent.n]
        def doIACross(self, a, b): self.calls += ["cross", *sorted([a.n, b.n])]
        def toString(self): return repr(self.calls)
    """
    living = family(lab, members, {"count": count}, reproduction=reproduction)
    assert states(living)[-1] == expected


def test_the_setters_stay_within_the_caps(lab):
    members = "def initIA(self, b):\n  b.setVisionCapacity(99)\n  b.setMovementCapacity(-3)"
    (creature,) = family(lab, members, {}, reproduction="none")
    assert (creature["vision"], creature["movement"]) == (10, 0)


@pytest.mark.parametrize(("frozen", "free"), [("vision", "movement"), ("movement", "vision")])
def test_a_frozen_trait_does_not_mutate(lab, frozen, free):
    members = f"def initIA(self, b): b.set{frozen.title()}CapacityEvoluable(False)"
    living = family(lab, members, {"count": 20}, mutation={"feature_rate": 100})
    assert {creature[frozen] for creature in living} == {2} != {c[free] for c in living}


def test_a_refusal_is_told_for_one_turn(lab):
    turn = """
        refusal = me.getLastRefusal()
        print(me.hasLastActionFailed(), refusal and (refusal.getReason(), refusal.getValues()))
        return [BestioleActionNotificationMove(1, 3, 0), BestioleActionNotificationEat(1),
                BestioleActionNotificationAttaq(1, 9), BestioleActionNotificationJump(1, 0, 0, 1),
                None, None][world.getTick()]
    """
    lab.ia("Clumsy", source("Clumsy", turn))
    run = advance(lab.start({"ia": "Clumsy", "at": [1, 2], "movement": 1}), 6)
    assert printed(run, "Clumsy") == [
        "False None",
        "True ('too_far', {'dx': 3, 'dy': 0, 'movement': 1})",
        "True ('no_food', {'x': 1, 'y': 2})",
        "True ('no_target', {'target': 9, 'x': 1, 'y': 2})",
        "True ('no_jump', {'dx': 0, 'dy': 0, 'dz': 1})",
        "False None",
    ]


def test_the_move_helpers_are_never_refused(lab):
    turn = """
        target = self.random.randint(-12, 20), self.random.randint(-12, 20)
        return self.random.choice([me.moveToward, me.moveAwayFrom])(target)
    """
    lab.ia("Walker", source("Walker", turn))
    groups = [{"ia": "Walker", "count": 10, "movement": m, "power": 40} for m in (0, 1, 3, 10)]
    run = advance(lab.start(*groups), 40)
    assert (run.simulation.report(0, False)["refusals"], faults(run)) == ({}, [])
    assert {creature["power"] for creature in creatures(run)} >= {1, 40}
    assert len(creatures(run)) == 40


def test_chance_follows_the_seed(lab):
    lab.ia("Dice", source("Dice", "print(self.random.random(), random.random())", "import random"))
    draws = [printed(advance(lab.start({"ia": "Dice"}, seed=s), 1), "Dice") for s in (1, 1, 2)]
    assert draws[0] == draws[1] != draws[2]


def test_a_notice_and_texts_with_their_fallbacks(lab):
    lab.write("i18n/Talker_en.properties", "A = apple\nB = bread")
    lab.write("i18n/Talker_fr.properties", "A = pomme")
    lab.write("i18n/Talker_de.properties", "C = Käse")
    members = "def toString(self): return ' '.join(map(self.getMessage, 'ABCD'))"
    turn = "me.getParentComponent().showMessage(self.getMessage('A'))"
    lab.ia("Talker", source("Talker", turn, members=members))
    universe = advance(lab.start({"ia": "Talker"}), 1).simulation
    assert universe.inspect(1, "fr").description.state == "pomme bread Käse D"
    assert [event.text for event in universe.journal.since(0, ("notice",))] == ["apple"]


@pytest.mark.parametrize(
    ("arguments", "error"),
    [((3, 0, 1), TypeError), (("_meter_", 0, 1), TypeError), (("n", 2, 1), ValueError)],
)
def test_a_bad_mutation_is_refused(arguments, error):
    with pytest.raises(error):
        skeleton.IAMutation(*arguments)
