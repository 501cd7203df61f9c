"""A lab of format 2 keeps opening, and so do its handout and a pupil's work on it."""

from engine.core.plugins.library import Library
from engine.labs.classroom.gathering import gather
from engine.labs.classroom.marks import Markbook
from engine.labs.folders import read_lab
from engine.labs.handouts import handout_at
from engine.labs.questions import Question
from tests.support import ROOT, advance

STORED = ROOT / "tests" / "fixtures" / "format3"


def test_the_lab_and_its_handout():
    for lab in (read_lab(STORED / "lab", Library()), handout_at(STORED / "handout.neonoe")):
        first, second = lab.plan.steps
        assert first.predict == Question(kind="choice", right=2)
        assert (second.predict.kind, second.ask.right, second.ask.within) == ("sketch", 30, 5)
        assert [(c.measure, c.relation, c.value) for c in first.claims] == [
            ("population.rabbit", "above", 10)
        ]
        assert lab.plan.handout.hide == ["sweep"]
        assert lab.texts["en"].steps[first.id].predict_choices == ["Foxes", "Rabbits"]


def test_a_pupils_work(lab):
    book = Markbook(gather(STORED / "work.neonoe"))
    (pupil,) = book.school_class.pupils
    first, second = pupil.work.pages.values()
    assert (first.prediction, first.answer, first.correction) == ("2", "No idea", "Now I see")
    assert second.sketch[0] < second.sketch[-1] and len(second.curves.curves) == 2
    assert book.total(pupil) == (1, 3, 1)
    run = advance(lab.open(STORED / "work.neonoe"), 1)
    assert (run.simulation.tick, run.simulation.scenarios[0].seed) == (9, pupil.work.ticket)
