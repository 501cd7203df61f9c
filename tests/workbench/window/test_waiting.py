"""A match that cannot begin says what it needs."""

import pytest


@pytest.mark.parametrize(
    ("arena", "text"),
    [
        ({"min_managers": 2}, "Waiting until 2 managers have creatures. In a hosted world"),
        ({"min_creatures": 5}, "Waiting until the world has 5 creatures."),
        ({"min_managers": 1, "min_creatures": 5}, "has 5 creatures, of 1 manager. In a hosted"),
    ],
)
def test_the_banner_and_the_scores_give_the_numbers(desk, arena, text):
    desk.start({"ia": "RulesIA", "count": 2}, type="arena", arena=arena | {"tick_limit": 9})
    headline = desk.window.docks.panels["scores"].headline
    desk.until(headline.text)
    assert desk.page.banner.isVisible()
    assert text in desk.page.banner.label.text() == headline.text()
