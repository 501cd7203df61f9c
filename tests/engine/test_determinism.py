"""A run depends on its scenario, its seed and its log, and on nothing else."""

import json

import pytest

from engine.neonoe.edits.commands import DisableTeam
from engine.port import messages
from engine.sandbox.process import ProcessPort
from engine.storage.saves import write_save
from tests.engine.worlds import column, lively, replayed_digest
from tests.support import advance, creatures, faults, neonoe


def test_a_seed_gives_one_digest_in_any_process_and_after_a_reset(lab):
    path = lively(lab)
    run = advance(lab.open(path), 40)
    digest = run.simulation.digest()
    assert max(column(run, "generation").values()) > 1 and faults(run) == []
    for hash_seed in ("1", "2"):
        arguments = "run", path, "--ticks", 40, "--json", "--plugins", lab.folder
        assert json.loads(neonoe(*arguments, PYTHONHASHSEED=hash_seed).stdout)["digest"] == digest
    run.reset()
    assert advance(run, 40).simulation.digest() == digest
    assert advance(lab.open(path, seed=4), 40).simulation.digest() != digest


def test_watching_inspecting_and_saving_change_nothing(lab):
    path = lively(lab)
    watched = lab.open(path)
    for tick in range(25):
        simulation = watched.simulation
        first = creatures(watched)[0]
        assert simulation.inspect(first["id"], "fr").description.state == first["state"]
        simulation.frame(0).creatures["power"] = 1
        simulation.digest()
        if tick % 8 == 0:
            write_save(lab.folder / "run.neonoe", watched)
        watched.step()
    assert watched.simulation.digest() == advance(lab.open(path), 25).simulation.digest()
    assert watched.simulation.inspect(10**6, "en") is None


def test_the_digest_covers_the_ias_memory(lab):
    source = """
        from engine.skeleton import BestioleIA
        class Idle(BestioleIA):
            def computeAction(self, world):
                {}
        """
    digests = set()
    for statement in ("self.mark = 1", "self.mark = 2", "Idle.mark = 1", "Idle.mark = 2"):
        lab.ia("Idle", source.format(statement))
        digests.add(advance(lab.start({"ia": "Idle"}), 1).simulation.digest())
    assert len(digests) == 4


@pytest.mark.parametrize("during", [messages.Decide, messages.Births, messages.Snapshot])
def test_a_process_that_dies_goes_in_the_log_and_a_replay_meets_it_there(lab, monkeypatch, during):
    run, send = advance(lab.open(lively(lab)), 5), ProcessPort.send
    victim = run.simulation.teams.all[0].mind.port

    def send_or_die(port, request):
        if port is victim and isinstance(request, during):
            port._process.kill()
            port._process.wait()
        send(port, request)

    monkeypatch.setattr(ProcessPort, "send", send_or_die)
    run.simulation.digest()
    advance(run, 15)
    assert [type(command) for _, command in run.log] == [DisableTeam]
    assert replayed_digest(run, lab.library) == run.simulation.digest()
    write_save(lab.folder / "run.neonoe", run)
    resumed = lab.open(lab.folder / "run.neonoe")
    assert advance(resumed, 5).simulation.digest() == advance(run, 5).simulation.digest()
