import pytest

from tests.workbench.monkey.monkey import MOVES, Monkey


@pytest.mark.parametrize(
    ("seed", "actions"),
    [(1, 250), *(pytest.param(seed, 5000, marks=pytest.mark.slow) for seed in range(2, 6))],
)
def test_no_exception_and_no_lost_edit(desk, monkeypatch, seed, actions):
    """pytest-qt fails the test on any exception in a slot, or in a world's thread."""
    monkey = Monkey(desk, seed, monkeypatch)
    for _ in range(actions):
        monkey.act()
    for _ in range(2000):  # a short run may not have met them yet: its moves depend on timing
        if not (monkey.done["endings checked"] and monkey.done["background tabs checked"]):
            monkey.act()
    monkey.finish()
    print(f"\nSeed {seed}: {dict(monkey.done)}")
    assert monkey.done["files checked"] and monkey.done["closings checked"]
    assert monkey.done["endings checked"] and monkey.done["background tabs checked"]
    assert actions < 1000 or all(monkey.done[move] for move in MOVES)
