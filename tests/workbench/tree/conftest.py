import pytest

from tests.workbench.tree.forests import GARDEN, LAST_TICK


@pytest.fixture
def garden(desk):
    """The Tree of life panel, at the garden's last tick."""
    desk.open(desk.lab.write("garden.toml", GARDEN))
    desk.document.playback.seek(LAST_TICK)
    desk.until(lambda: desk.frame.tick == LAST_TICK)
    return desk.window.docks.panels["tree"]
