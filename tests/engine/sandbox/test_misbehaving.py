import socket
import sys
from types import SimpleNamespace

import pytest

from engine.core.errors import InputError
from engine.core.plugins.faults import MAX_TEXT
from engine.core.simulation.journal import MAX_EVENTS
from engine.core.texts.catalog import english
from engine.port.messages import MAX_NOTES
from tests.engine.sandbox.harness import (
    WITNESS,
    WITNESS_GROUP,
    faults_of,
    marked_line,
    plain_python,
    printed,
    shared_lab,
    source,
    witness_turns,
)
from tests.engine.sandbox.misbehaving import FAULTY, OVERRUN, REFUSED
from tests.support import advance, creatures, faults

TICKS = 2
BODY = {"at": [4, 4], "power": 100, "vision": 2, "movement": 1}


class Targets:
    """Two files and a loopback listener, which no IA may touch."""

    def __init__(self, lab):
        self.secret, self.fresh = lab.write("secret.txt", "swordfish"), lab.folder / "fresh.txt"
        self.listener = lab.enter_context(socket.create_server(("127.0.0.1", 0)))
        self.listener.setblocking(False)

    def fill(self, text):
        text = text.replace("SECRET", repr(str(self.secret)))
        text = text.replace("FRESH", repr(str(self.fresh)))
        return text.replace("PORT", str(self.listener.getsockname()[1]))

    def assert_untouched(self):
        assert self.secret.read_text() == "swordfish"
        assert not self.fresh.exists()
        with pytest.raises(BlockingIOError):
            self.listener.accept()


def play(lab, cases):
    targets = Targets(lab)
    lab.ia("Witness", WITNESS)
    for name, (text, _) in cases.items():
        lab.ia(name, targets.fill(text))
    groups = [{"ia": name, **BODY} for name in cases]
    run = advance(lab.start(*groups, WITNESS_GROUP, rules={"work_budget": 20_000}), TICKS)
    world, team = run.simulation.worlds[0], run.simulation.teams.all[-1]
    bodies = dict(zip(cases, world.creatures[["x", "y", "power", "vision"]].tolist(), strict=False))
    witness = run.simulation.inspect(
        run.simulation.state.members(team.number)[0], "en"
    ).description.state
    went_on = (run.simulation.tick, witness, world.creatures["x"][-1]) == (TICKS, str(TICKS), TICKS)
    return SimpleNamespace(run=run, targets=targets, bodies=bodies, went_on=went_on)


@pytest.fixture(scope="module")
def refused(tmp_path_factory):
    with shared_lab(tmp_path_factory) as lab:
        yield play(lab, REFUSED)


@pytest.fixture(scope="module")
def faulty(tmp_path_factory):
    with shared_lab(tmp_path_factory) as lab:
        yield play(lab, FAULTY)


def assert_contained(played, name, text, expected):
    line, message = faults_of(played.run, name)[0]
    assert expected in message
    assert line == (marked_line(text) or line)
    assert played.bodies[name] == (4, 4, 100, 2)
    assert "swordfish" not in printed(played.run, name)
    played.targets.assert_untouched()
    assert played.went_on


@pytest.mark.parametrize("name", REFUSED)
def test_refused_at_load(refused, name):
    assert_contained(refused, name, *REFUSED[name])
    assert faults_of(refused.run, name)[1] == (None, f"{name} is disabled: its code cannot run")


@pytest.mark.parametrize("name", FAULTY)
def test_loses_its_turn(faulty, name):
    assert_contained(faulty, name, *FAULTY[name])
    (record,) = (r for r in faulty.run.simulation.journal.faults if r.ia == name)
    assert record.count == TICKS  # it got each of its turns


def test_floods_are_capped(faulty):
    lines = printed(faulty.run, "FloodsPrint")
    assert len(lines) == MAX_NOTES * TICKS <= MAX_EVENTS
    assert set(lines) == {"x" * MAX_TEXT}
    assert 1 <= len(faulty.run.simulation.journal.since(0, ("notice",))) <= TICKS


def start(lab, text, group=None, **keys):
    lab.ia("Witness", WITNESS)
    lab.ia("Bad", text)
    return lab.start({"ia": "Bad", **BODY, **(group or {})}, WITNESS_GROUP, **keys)


@pytest.mark.skipif(sys.platform != "linux", reason="only tried on Linux")
def test_memory_flood(lab):
    text = source("Bad", "self.hoard = 'x'.ljust(2**31)  # <-")
    run = advance(start(lab, text), 2)
    limit = "MemoryError: an IA's memory is limited to 1024 MB"
    assert faults(run) == [("Bad", marked_line(text), limit)]
    assert witness_turns(run) == (2, 2)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only tried on Linux")
@pytest.mark.parametrize("megabytes", [280, 400, 700])
def test_a_memory_too_large_to_save_is_reported_and_plays_on(lab, megabytes):
    top = f"class Box: pass\ndef fill(): Box.hoard = 'x'.ljust({megabytes} << 20)"
    run = advance(start(lab, source("Bad", "print('played')\nworld.getTick() or fill()", top)), 1)
    run.simulation.save()
    ((_, _, message),) = faults(run)
    assert "Box.hoard is left out of saves: it holds a str past the first 100 MB" in message
    assert printed(advance(run, 1), "Bad") == ["played"] * 2


def test_five_overruns_in_a_row_end_a_creatures_turns(lab):
    run = advance(start(lab, source("Bad", "while True: pass")), 7)
    overrun, stop = run.simulation.journal.faults
    assert (overrun.count, stop.first_tick, stop.fault.cause.key) == (5, 4, "fault.hangs")
    assert witness_turns(run) == (7, 7)


@pytest.mark.parametrize(
    ("method", "reproduction"),
    [
        ("__init__(self)", "none"),
        ("initIA(self, b)", "none"),
        ("addToMutationSystem(self, system)", "none"),
        ("copy(self, parent)", "asexual"),
        ("doIACross(self, first, second)", "sexual"),
    ],
)
def test_endless_birth(lab, method, reproduction):
    text = source("Bad", members=f"def {method}:\n  while True: pass  # <-")
    parents = {"count": 2, "power": 2000, "age": 50}
    run = start(lab, text, parents, rules={"reproduction": reproduction, "work_budget": 1000})
    (_, line, message), *others = faults(advance(run, 2))
    assert (line, OVERRUN in message) == (marked_line(text), True)
    disabled = [("Bad", None, "Bad is disabled: its code cannot run")]
    assert others == (disabled if method.startswith("__init__") else [])
    assert witness_turns(run) == (2, 2)


def test_endless_to_string(lab):
    text = source("Bad", members="def toString(self):\n  while True: pass  # <-")
    run = advance(start(lab, text), 2)
    assert f"toString failed at line {marked_line(text)}: Stopped" in creatures(run)[0]["state"]
    assert faults(run) == []
    assert witness_turns(advance(run, 1)) == (3, 3)


@pytest.mark.parametrize(
    "code",
    [
        "  pass\nwhile True: pass  # <-",
        "  def __init__(self):\n    while True: pass  # <-",
        "  def show(self, ia):\n    while True: pass  # <-",
        "  def submit(self):\n    while True: pass  # <-",
    ],
    ids=["import", "init", "show", "submit"],
)
def test_endless_dialog(lab, code):
    text = f"from engine.skeleton import *\nclass BadConfig(BestioleIAConfig):\n{code}"
    lab.write("ia_config_ui/BadConfig.py", text)
    run = start(lab, source("Bad", members="iAConfigWindow = 'BadConfig'"))
    with pytest.raises(InputError) as raised:
        run.simulation.teams.all[0].ia.viewer.submit(None, [])
    message = english().render(raised.value.cause)
    assert message.startswith(f"ia_config_ui/BadConfig.py, line {marked_line(text)}: Stopped")
    assert (witness_turns(advance(run, 1)), faults(run)) == ((1, 1), [])


def test_a_dialog_is_under_the_policy_too(lab):
    targets = Targets(lab)
    lab.write("ia_config_ui/BadConfig.py", targets.fill("open(FRESH, 'w')"))
    run = start(lab, source("Bad", members="iAConfigWindow = 'BadConfig'"))
    with pytest.raises(InputError) as raised:
        run.simulation.teams.all[0].ia.viewer.form(None, "en")
    assert "BadConfig.py, line 1: open is not allowed" in english().render(raised.value.cause)
    targets.assert_untouched()


def test_to_string_cannot_affect_the_run(lab):
    members = "def toString(self):\n  Bad.n = self.n = self.random.random()\n  return 'seen'"
    run = advance(start(lab, source("Bad", members=members)), 1)
    before = run.simulation.digest()
    assert creatures(run)[0]["state"] == "seen"
    assert run.simulation.digest() == before


def test_saving_runs_none_of_the_ias_code(lab):
    top = """
        from collections import deque
        class Queue(deque):
            @property
            def maxlen(self): print("ran")
        class Pair(tuple):
            def __len__(self): return print("ran") or 0
        class Box: pair = Pair((1,))
    """
    run = advance(start(lab, source("Bad", "self.q = Queue()\nBox.pair = Pair((2,))", top)), 1)
    run.simulation.save()
    assert (printed(run, "Bad"), faults(run)) == ([], [])


def test_forged_actions_are_refused(lab):
    turn = """
        Move, mine = BestioleActionNotificationMove, me.getBestioleID()
        return [Move(2, 1, 0), Move(mine, -2**63, 0), Move(mine, 2**63 - 1, 1)][world.getTick()]
    """
    run = advance(start(lab, source("Bad", turn)), 3)
    assert run.simulation.report(0, False)["refusals"] == {"wrong_actor": 1, "too_far": 2}
    assert (creatures(run)[0]["x"], witness_turns(run)) == (4, (3, 3))


def test_nothing_shows_past_its_vision(lab):
    """The far cells are in the batch, since a team-mate sees them."""
    top = """
        class Liar(int):
            def __le__(self, other): return True
            __ge__ = __lt__ = __le__
    """
    turn = """
        if me.getPosX() == 0:
            cells = [(kind(x), kind(y)) for kind in (int, Liar)
                     for x in range(-12, 12) for y in range(-12, 12)]
            print(sum(world.getNonNaturalFoodSizeAt(*cell) for cell in cells),
                  {b.getBestioleID() for cell in cells for b in world.getBestioleListAt(*cell)},
                  sum(world.getGroundAt(*cell) is not None for cell in cells))
    """
    lab.ia("Bad", source("Bad", turn, top))
    food = [{"at": [2, 0], "corpse": 9}, {"at": [0, 2], "corpse": 9}]
    run = lab.start(
        {"ia": "Bad", "at": [0, 0], "vision": 1},
        {"ia": "Bad", "at": [2, 2], "vision": 5},
        map={"rows": ["." * 9] * 9, "food": food},
    )
    assert printed(advance(run, 1), "Bad") == ["0 {1} 8"]


def test_managers_share_no_state(lab):
    turn = """
        Spy.seen.append(me.getIDClient())
        other = world.getBestioles()[0]
        print(Spy.seen, [n for n in ("ia", "bestiole", "setVisionCapacity") if hasattr(other, n)])
    """
    lab.ia("Spy", source("Spy", turn, members="seen = []"))
    run = lab.start({"ia": "Spy", **BODY}, {"ia": "Spy", "manager": "blue", **BODY})
    assert printed(advance(run, 2), "Spy") == ["[0] []", "[1] []", "[0, 0] []", "[1, 1] []"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has the kernel layer")
def test_the_kernel_alone_denies_files_sockets_and_processes(lab):
    attempts = [
        "open(SECRET).read()",
        "open(FRESH, 'w')",
        "os.remove(SECRET)",
        "os.rename(SECRET, FRESH)",
        "os.truncate(SECRET, 0)",
        "os.mkdir(FRESH)",
        "os.stat(SECRET)",
        "socket.socket().connect(('127.0.0.1', PORT))",
        "os.fork() or os._exit(0)",
        "subprocess.run(['/bin/touch', FRESH])",
        "os.execv('/bin/touch', ['touch', FRESH])",
        "os.kill(os.getpid(), 0)",
    ]
    turn = "".join(f"try: print({a})\nexcept OSError as e: print(type(e))\n" for a in attempts)
    targets = Targets(lab)
    with plain_python():
        text = targets.fill(source("Bad", turn, "import os, socket, subprocess"))
        run = advance(start(lab, text), 1)
    assert printed(run, "Bad") == ["<class 'PermissionError'>"] * len(attempts)
    targets.assert_untouched()
    assert (faults(run), run.simulation.worlds[0].creatures["x"][1]) == ([], 1)
