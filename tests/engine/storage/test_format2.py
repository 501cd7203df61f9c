"""Saves of format 2 keep opening. Never write these fixtures again: a new format gets its own."""

import json

import pytest

from tests.support import ROOT

FIXTURES = ROOT / "tests" / "fixtures" / "format2"
DIGESTS = json.loads((FIXTURES / "digests.json").read_text("utf-8"))


@pytest.mark.parametrize("file", DIGESTS)
def test_a_save_amid_its_events_goes_on_and_rewinds(lab, file):
    run = lab.open(FIXTURES / file)
    for tick, digest in DIGESTS[file].items():
        run.seek(int(tick))
        assert run.simulation.digest() == digest
