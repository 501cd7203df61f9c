"""An edit that is undone and redone is still the edit that was made."""

import numpy as np
import pytest

from engine.core.run.marks import Chronicle
from engine.core.run.undo import edit_undoably, undo_edit
from engine.neonoe.edits import commands
from engine.neonoe.scenario.settings import CreatureGroup
from tests.support import advance

CELLS = np.array([0, 1], np.int32).tobytes()
EDITS = {
    "pour": commands.Pour(CELLS, "trail", 9.0),
    "paint": commands.Paint(CELLS, "terrain", 1),
    "add": commands.AddCreatures("red", [CreatureGroup(ia="RulesIA", count=2)]),
    "remove": commands.RemoveCreatures([1]),
    "infect": commands.Infect([1]),
}


@pytest.mark.parametrize("name", EDITS)
def test_it_keeps_its_label_and_its_events(lab, name):
    run = advance(lab.start({"ia": "RulesIA"}, fields={"trail": {}}, disease={}), 1)

    def standing():
        edits = Chronicle.of(run.simulation.scenarios[0], run.log, 0).edits
        return edits, run.simulation.digest()

    step = edit_undoably(run, EDITS[name])
    made = standing()
    assert made[0][0].as_events
    for _ in range(2):
        step = undo_edit(run, undo_edit(run, step))
        assert standing() == made
