"""Going on with a sweep's CSV: after a spreadsheet, another release, or another user."""

import csv
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
import pytest

from engine.core.errors import InputError
from engine.core.models import model_named
from engine.experiments.batches.runner import Outcome, Workers, play
from engine.experiments.sweeps.sweep import _alone_with
from tests.engine.experiments.test_sweep import rows, sweep_of
from tests.engine.worlds import NOMAD
from tests.support import ROOT
from workbench.cli.main import main

OLD = ROOT / "tests" / "fixtures" / "release1"
OLD_SWEEPS = {
    "arena": ["rules.combat_blur=0,25", "managers.red.creatures[2].ia=BasicIA,HiveIA"],
    "minos": ["food.value=10;12,5", "zone.enabled=false,true"],
    "boids": ["species.A.cohesion.weight=0..1:0.5"],
}
AXES = "zone.enabled=false,true", "genes.speed.sd=0.5;0.00001;0.3333333333"
IA = "managers.red.creatures[1].ia"


def played(sweep):
    return len(list(sweep.run(Workers(1))))


def cells(path):
    return list(csv.reader(path.read_text("utf-8").splitlines()))


def save(path, table, delimiter=",", encoding="utf-8-sig"):
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(table)


@pytest.mark.parametrize("name", OLD_SWEEPS)
def test_a_table_of_an_earlier_release_stays_as_it_is_and_says_why(tmp_path, capsys, name):
    old = b"".join((OLD / f"{name}-sweep.csv").read_bytes().splitlines(keepends=True)[:4])
    (file := tmp_path / "sweep.csv").write_bytes(old)
    varied = [word for axis in OLD_SWEEPS[name] for word in ("--vary", axis)]
    options = ["--seeds", "2", "--ticks", "15", "--csv", str(file), "--trust"]
    assert main(["sweep", str(OLD / f"{name}.toml"), *varied, *options]) == 2
    assert "played by another release" in capsys.readouterr().err
    assert file.read_bytes() == old


def test_nor_do_two_editions_mix_in_a_file_or_on_a_cluster(lab, monkeypatch):
    played(sweep_of(lab, "minos", "out.csv", seeds=1))
    before, edition = (lab.folder / "out.csv").read_bytes(), model_named("minos").edition
    with pytest.raises(InputError, match="not from this sweep"):
        sweep_of(lab, "crowd", "out.csv")
    monkeypatch.setattr(model_named("minos"), "edition", edition + 1)
    with pytest.raises(InputError, match="played by another release"):
        sweep_of(lab, "minos", "out.csv")
    assert (lab.folder / "out.csv").read_bytes() == before
    outcome = msgspec.msgpack.decode(play("minos", edition, b"", 1), type=Outcome)
    assert outcome.failure.key == "error.other_edition_of_worker"


@pytest.mark.parametrize(
    ("true", "false", "delimiter", "point", "encoding"),
    [
        ("TRUE", "FALSE", ",", ".", "utf-8-sig"),
        ("VRAI", "FAUX", ";", ",", "cp1252"),
        ("WAHR", "FALSCH", ";", ",", "utf-8-sig"),
    ],
)
@pytest.mark.first_case_in_ci
def test_a_table_saved_by_a_spreadsheet_goes_on(lab, true, false, delimiter, point, encoding):
    played(sweep_of(lab, "minos", "out.csv", *AXES, seeds=1, ticks=3))
    header, *whole = cells(file := lab.folder / "out.csv")
    respelt = {"true": true, "false": false, "1e-05": "0.00001", "0.3333333333": "0.333333333"}
    table = [[respelt.get(cell, cell).replace(".", point) for cell in row] for row in whole]
    table[-1].append("très bien")
    save(file, [[*header, "notes"], *table[:0:-1], [""] * len(header)], delimiter, encoding)
    assert played(sweep_of(lab, "minos", "out.csv", *AXES, seeds=1, ticks=3)) == 1
    notes = ["notes", *[""] * 5, "très bien"]
    assert cells(file) == [[*row, note] for row, note in zip([header, *whole], notes, strict=True)]


def test_a_cell_that_cannot_be_read_is_named_and_the_file_left_alone(lab):
    played(sweep_of(lab, "minos", "out.csv", *AXES, seeds=1, ticks=0))
    header, *table = cells(file := lab.folder / "out.csv")
    changes = {
        "zone.enabled": "VERDADERO", "genes.speed.sd": "01. Mai", "seed": "1.23457E+18",
        "gene.speed.mean": "3.141.592",
    }  # fmt: skip
    for column, cell in changes.items():
        changed = dict(zip(header, table[1], strict=True)) | {column: cell}
        save(file, [header, table[0], changed.values()])
        before = file.read_bytes()
        with pytest.raises(InputError) as error:
            sweep_of(lab, "minos", "out.csv", *AXES, seeds=1, ticks=0)
        assert str(error.value).startswith(f'{file}: row 3, column {column}: "{cell}"')
        assert file.read_bytes() == before


def test_an_ia_can_be_added_to_the_values_or_left_out_but_not_edited(lab):
    def sweep(ias, file="out.csv"):
        return sweep_of(lab, world, file, f"{IA}={ias}", seeds=1, ticks=2)

    world, nomad = lab.scenario({"ia": "RulesIA", "count": 3}), lab.ia("Nomad", NOMAD)
    assert [played(sweep(ias)) for ias in ("BasicIA", "Nomad,BasicIA", "RulesIA")] == [1, 1, 1]
    assert played(sweep("RulesIA,Nomad,BasicIA", "whole.csv")) == 3
    assert rows(lab.folder / "out.csv") == rows(lab.folder / "whole.csv")
    nomad.write_text(NOMAD + "# edited", "utf-8")
    with pytest.raises(InputError, match="not from this sweep"):
        sweep("Nomad")


def test_an_ia_that_is_edited_during_a_sweep_plays_on_as_it_was(lab):
    nomad = lab.ia("Nomad", NOMAD)
    sweep = sweep_of(
        lab, lab.scenario({"ia": "Nomad"}), "out.csv", "rules.combat_blur=0,1", seeds=1
    )
    next(running := sweep.run(Workers(1)))
    nomad.write_text("import os", "utf-8")
    assert [(outcome.failure, outcome.faults) for outcome in running] == [(None, 0)]


@pytest.mark.skipif(sys.platform == "win32", reason="a link there takes rights")
def test_a_link_in_the_place_of_the_lock_empties_no_file(tmp_path):
    with _alone_with(tmp_path / "out.csv"):
        (lock,) = tmp_path.glob(".neonoe-*.lock")
    (notes := tmp_path / "notes.txt").write_text("mine")
    lock.unlink()
    lock.symlink_to(notes)
    with pytest.raises(InputError, match="cannot be written"), _alone_with(tmp_path / "out.csv"):
        pass
    assert notes.read_text() == "mine"


@pytest.mark.skipif(sys.platform == "win32", reason="a file there takes its folder's rights")
def test_the_lock_lets_in_the_next_user_of_a_shared_folder():
    with TemporaryDirectory() as name:
        (folder := Path(name)).chmod(0o777)
        with _alone_with(folder / "out.csv"):
            assert [lock.stat().st_mode & 0o666 for lock in folder.iterdir()] == [0o666]
        if os.geteuid() == 0:  # who alone can be somebody else for a moment
            os.seteuid(54321)
            try:
                with _alone_with(folder / "out.csv"):
                    (folder / "out.csv").touch()
            finally:
                os.seteuid(0)
            assert (folder / "out.csv").stat().st_uid == 54321
