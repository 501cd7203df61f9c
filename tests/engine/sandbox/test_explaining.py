"""A turn played again on a copy: its steps, variables and drawings. The run never notices."""

import pytest

from engine.core.errors import InputError
from engine.core.texts.catalog import english
from engine.neonoe.views import turns
from engine.port.traces import LINE, MAX_DEPTH, MAX_ITEMS, MAX_SHAPES, RAISE, RETURN
from tests.engine.sandbox.harness import source
from tests.engine.sandbox.maze import PATHS, PATHS_FILE, line_of, maze
from tests.engine.worlds import GRAZER, NOMAD, column, lively
from tests.support import advance, faults


def parts(run):
    return run.simulation.state, run.simulation.teams


def replay(run, creature=1, wanted=()):
    copy = turns.copy_for(*parts(run), creature)
    return run.simulation.teams.replayers.replay(copy, creature, list(wanted))


def at(tree, *path):
    for name in path:
        tree = dict(tree.parts)[name]
    return tree


def one(lab, turn, rules=None, count=1, **more):
    lab.ia("One", source("One", turn, **more))
    return lab.start({"ia": "One", "count": count}, rules=rules)


def test_the_steps_show_a_bug_planted_in_a_path_finder(lab):
    run = advance(lab.open(maze(lab)), 5)
    assert column(run, "x", "y") == {1: (3, 0)}
    outline = replay(run).outline
    number = outline.next_at({PATHS_FILE: [line_of("came_from[x, y] =", PATHS)]})
    assert [outline.steps[n].function for n in outline.stack(number)] == ["computeAction", "route"]
    variables = replay(run, wanted=[number]).variables[number]
    assert [at(variables, name).text for name in ("x", "y", "blocked")] == ["4", "0", "False"]
    assert "(4, 0)" in at(variables, "walls").text
    culprit = outline.steps[outline.over(outline.over(number, -1), -1)]
    assert PATHS.splitlines()[culprit.line - 1].strip() == "blocked = (y, x) in walls"
    assert outline.steps[outline.out(number)].function == "computeAction"
    last = len(outline.steps) - 1
    assert (outline.steps[last].kind, outline.over(last, 1), outline.into(0, -1)) == (
        RETURN,
        last,
        0,
    )


def test_a_replay_decides_as_the_run_does_and_leaves_its_digest_alone(lab):
    path = lively(lab)
    lab.ia("Nomad", NOMAD.replace("        drift =", "        self.draw.cell(me)\n        drift ="))
    watched, alone = lab.open(path), lab.open(path)
    marks = {"ia_plugins/Nomad.py": [line_of("drift =", NOMAD)]}
    for _ in range(12):
        (world,), ids = watched.simulation.worlds, list(column(watched, "x"))
        foretold = {c: replay(watched, c, range(20)).action for c in ids[::7] + ids[-1:]}
        turns.memory_of(*parts(watched), ids[-1])
        turns.first_to_reach(*parts(watched), marks)
        watched.simulation.inspect(ids[-1], "en")
        watched.step()
        played = dict(
            zip(world.recent[-1].ids.tolist(), world.recent[-1].actions.tolist(), strict=True)
        )
        assert foretold == {creature: tuple(played[creature]) for creature in foretold}
    assert watched.simulation.digest() == advance(alone, 12).simulation.digest()
    assert faults(watched) == []


def test_a_mark_finds_the_first_creature_to_reach_its_line(lab):
    run = one(
        lab, "if me.getBestioleID() > 2 and world.getTick() == 1:\n    print('here')", count=4
    )
    marks = {"ia_plugins/One.py": [8]}
    found = [turns.first_to_reach(*parts(advance(run, ticks)), marks) for ticks in (0, 1, 1)]
    assert found == [None, 3, None]


def test_memory_is_a_tree_with_shared_state_cycles_and_a_limit(lab):
    turn = "self.spot = Spot(1, [2.5]); self.me = self; self.many = list(range(900)); One.seen += 1"
    top = "from dataclasses import dataclass\n@dataclass\nclass Spot:\n    x: int\n    ys: list"
    run = advance(one(lab, turn + "; self.lazy = (n for n in [1])", top=top, members="seen = 0"), 2)
    tree, note = turns.memory_of(*parts(run), 1)
    assert at(tree, "self", "spot").text == "Spot(x=1, ys=[2.5])"
    assert at(tree, "self", "me").text == "One ↻"
    assert at(tree, "self", "many").left_out == 900 - MAX_ITEMS
    assert at(tree, "global", "One.py", "One", "seen").text == "2"
    assert "lazy" in english().render(note)


def test_showing_values_runs_none_of_the_ias_code(lab):
    top = """
        class Loud(list):
            def __repr__(self): print("repr")
            def __iter__(self): print("iter")
            def __len__(self): print("len")
            @property
            def size(self): print("property")
    """
    run = one(lab, "loud = Loud([(1, 2)])\nself.draw.cell(loud)\nself.draw.text(me, loud)", top=top)
    last = len(replay(run).outline.steps) - 1
    replayed = replay(run, wanted=range(last + 1))
    assert at(replayed.variables[last], "loud", "[0]").text == "(1, 2)"
    assert (replayed.printed, replayed.faults, replayed.sketch.left_out) == ([], [], 1)


def test_a_fault_has_its_creature_tick_and_stack_and_is_a_step(lab):
    top = "def share(n):\n    return 6 // n\ndef plan(n):\n    return sorted([n], key=share)"
    turn = "print(world.getTick())\nplan(me.getBestioleID() - world.getTick())"
    run = advance(one(lab, turn, top=top), 1)
    steps = replay(run).outline.steps
    number = [step.kind for step in steps].index(RAISE)
    assert at(replay(run, wanted=[number]).variables[number], "raise").text.startswith("ZeroDiv")
    journal = advance(run, 2).simulation.journal
    (record,) = journal.faults
    assert (record.fault.creature, record.first_tick) == (1, 1)
    calls = [(call.function, call.line) for call in record.fault.stack]
    assert calls == [("computeAction", 11), ("plan", 5), ("share", 3)]
    lines = [(e.text, e.tick, e.creature) for e in journal.since(0, ("print",))]
    assert lines == [("0", 0, 1), ("1", 1, 1), ("2", 2, 1)]


@pytest.mark.parametrize("turn", ["while True:\n    x = 1\n    y = 2", "self.computeAction(world)"])
def test_an_endless_turn_is_cut_short_and_still_gives_its_fault(lab, turn):
    replayed = replay(one(lab, turn))
    assert replayed.outline.cut and len(replayed.faults) == 1
    assert all(step.kind == LINE and step.depth <= MAX_DEPTH for step in replayed.outline.steps)


def test_drawings_are_the_selected_creatures_own_and_bounded(lab):
    turn = """
        self.draw.line(me, (1, 2), 3, 4, colour="red")
        self.draw.text(0, 0, me.getBestioleID())
        self.draw.cell("nowhere")
        self.draw.cell(float("nan"), 1)
        for n in range(600):
            self.draw.cell(n, n)
    """
    run = one(lab, turn, count=3)
    sketch = run.simulation.inspect(2, "en").sketch
    line, text, *cells = sketch.shapes
    assert (line.points, line.colour) == ([column(run, "x", "y")[2], (1, 2), (3, 4)], "red")
    assert (text.text, len(cells), sketch.left_out) == ("2", MAX_SHAPES - 2, 604 - MAX_SHAPES)
    assert faults(advance(run, 1)) == []


def test_an_ia_keeps_a_draw_of_its_own(lab):
    turn = "if not hasattr(self, 'draw'):\n    self.draw = 0\nself.draw += 1\nprint(self.draw)"
    assert replay(advance(one(lab, turn), 2)).printed == ["3"]


def test_actions_give_their_arguments_back(lab):
    turn = """
        move, jump = BestioleActionNotificationMove(1, 2, -3), BestioleActionNotificationJump(1, 4, 5, -1)
        print(move.getDx(), move.getDy(), jump.getDx(), jump.getDy(), jump.getDz())
        print(BestioleActionNotificationAttaq(1, 9).getTargetID())
    """  # noqa: E501
    assert replay(one(lab, turn)).printed == ["2 -3 4 5 -1", "9"]


def test_it_says_where_it_does_not_apply(lab):
    lab.write("ia_plugins/Grazer.toml", GRAZER)
    run = lab.start({"ia": "Grazer"}, {"ia": "BrainIA"}, {"ia": "RandomIA"})
    run.simulation.teams.all[2].driver = object()
    reasons = {1: "rule sheet", 2: "brain", 3: "another player", 4: "not alive"}
    for creature, reason in reasons.items():
        with pytest.raises(InputError) as error:
            replay(run, creature)
        assert reason in english().render(error.value.cause)
