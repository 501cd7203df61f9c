"""Runs in a copy of the project that has gained the sense "dampness" and the layer "dew".

It prints what each kind of mind made of them.
"""

import json
import sys
from pathlib import Path

import numpy as np

from engine.authoring.scaffold import convert_ia
from engine.authoring.sentences import sentence
from engine.core.texts.catalog import english
from engine.experiments import load
from engine.neonoe.edits.commands import Paint
from engine.neonoe.minds.data.definitions import definition_of
from engine.neonoe.views.observations import Outlook, moves_within, observe
from engine.storage.saves import write_save
from tests.support import ROOT, Lab, advance, creatures, faults

FEELER = """
    kind = "rules"

    [[rules]]
    when = [["dampness", ">", 10]]
    do = "rest"
    say = "Damp"
"""
READER = """
    from engine.skeleton import BestioleIA

    class Reader(BestioleIA):
        def computeAction(self, world):
            self.view = world

        def toString(self):
            return str([self.view.getFieldAt("dew", x, 2) for x in (2, 3, 99)])
"""
DEWY = {"rows": ["." * 9] * 9, "initial_vegetation": 0, "food": [{"at": [1, 1], "dew": 40}]}


def two_of(lab, ia):
    """One stands on the dew, and one does not."""
    return lab.start({"ia": ia, "at": [1, 1]}, {"ia": ia, "at": [5, 5]}, map=DEWY)


def states(run):
    return [creature["state"] for creature in creatures(advance(run, 1))] + faults(run)


def senses(lab):
    lab.write("ia_plugins/Feeler.toml", FEELER)
    feeler = lab.library.find("Feeler")
    convert_ia(feeler, "Written", lab.folder)
    sheet, brains = definition_of(feeler), two_of(lab, "BrainIA").simulation
    seen = observe(brains.worlds[0], np.arange(2), 0, Outlook(1, moves_within(1), ["dampness"]))
    old = lab.open(ROOT / "tests/fixtures/release2/brains.neonoe")
    return {
        "sheet": states(two_of(lab, "Feeler")),
        "converted": states(two_of(lab, "Written")),
        "sentence": english().render(sentence(sheet, sheet.rules[0])),
        "brain": [brains.inspect(each, "en").thought.senses["dampness"] for each in (1, 2)],
        "observation": seen.values[:, -1].tolist(),
        "old brains": old_thoughts(old),
    }


def old_thoughts(run):
    thoughts = (run.simulation.inspect(c["id"], "en").thought for c in creatures(run)[:20])
    return [[each.senses, each.scores] for each in thoughts]


def layer(lab):
    lab.ia("Reader", READER)
    run = lab.start({"ia": "Reader", "at": [1, 1]}, map=DEWY)
    run.edit(Paint(np.int32([1 * 9 + 2]).tobytes(), "dew", 7))
    written = [patch.amounts for patch in run.simulation.scenarios[0].map.food]
    advance(run, 2)
    undo = run.edit(Paint(np.int32([80]).tobytes(), "dew", 100))
    write_save(lab.folder / "dewy.neonoe", run)
    run.edit(undo)
    with load(lab.folder / "dewy.neonoe", plugins=[lab.folder]) as saved:
        return {
            "scenario": written,
            "remembered": saved.creatures()["state"].tolist(),
            "saved": saved.map()["dew"][[1, 1, 8], [1, 2, 8]].tolist(),
            "measured": saved.step(1).measures()["field.dew"][-1],
            "undone": int(run.simulation.frame(0).land.layers["dew"].sum()),
        }


if __name__ == "__main__":
    with Lab(Path(sys.argv[1])) as lab:
        print(json.dumps(senses(lab) | layer(lab)))
