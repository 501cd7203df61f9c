"""A damaged file is refused with a message, or else gives a world that runs and saves."""

import shutil
import tomllib
import zipfile
from contextlib import suppress

import tomli_w

from engine.core.errors import InputError
from engine.core.texts.catalog import english
from engine.labs.drafts import Draft
from engine.labs.folders import read_lab
from engine.storage.opening import expand, open_run
from engine.storage.saves import write_save
from engine.storage.toml_files import read_scenario
from tests.engine.worlds import WILD_EVOLUTION
from tests.fuzz.damage import DURATIONS, cases, damaged, damaged_bytes
from tests.support import ROOT, advance

FIXTURES = ROOT / "tests" / "fixtures" / "format1"
NEWER = FIXTURES.with_name("release2")


def survives(path, lab):
    """Whether it opened."""
    try:
        run = open_run(path, lab.library)
    except InputError as error:
        assert english().render(error.message).startswith(str(path))
        return False
    with run:
        advance(run, 2).simulation.frame(0)
        run.simulation.report(0, True)
        write_save(lab.folder / "again.neonoe", run)
        with suppress(InputError):
            run.seek(run.simulation.tick - 1, 1)
    return True


def is_huge(path, lab):
    """Valid, but one such case would use up the time."""
    with suppress(InputError):
        scenario = read_scenario(path, lab.library)
        groups = [g for manager in getattr(scenario, "managers", ()) for g in manager.creatures]
        groups += scenario.species if scenario.model == "boids" else [scenario]
        return max(getattr(group, "count", 0) for group in groups) > 5000
    return False


def evolving(lab):
    """A world with every key of traits and clades."""
    beast = {"eats": ["plants"], "maturity": 5, "diet": 0.3, "armour": 0.1, "shade": 0.4}
    return lab.scenario(
        {"ia": "RulesIA", "species": "beast", "count": 20},
        {"ia": "RulesIA", "species": "beast", "count": 9, "traits": {"size": 2.0, "diet": 0.9}},
        file="evolving.toml",
        map={"width": 12, "height": 12},
        terrains={"plain": {"shade": 0.5}},
        rules={"reproduction": "asexual", "growth_rate": 6, "upkeep_rate": 1, "max_age": 80},
        species={"beast": beast},
        **WILD_EVOLUTION,
    )


def write_damaged(path, table, random):
    for _ in range(random.randint(1, 3)):
        table = changed if isinstance(changed := damaged(table, random), dict) else table
    raw = tomli_w.dumps(table).encode()
    path.write_bytes(damaged_bytes(raw, random) if random.random() < 0.2 else raw)


@DURATIONS
def test_sheets_brains_and_labs(lab, seconds):
    shutil.copytree(NEWER, lab.folder, dirs_exist_ok=True)
    shutil.copytree(FIXTURES.with_name("format3") / "lab", lab.folder / "asking")
    names = ["ia_plugins/Shy", "ia_plugins/Brainy"]
    names += [f"{folder}/{file}" for folder in ("lab", "asking") for file in ("lab", "texts.en")]
    world, outcomes = lab.scenario({"ia": "Shy"}, {"ia": "Brainy"}, file="two.toml"), []
    for random in cases(seconds):
        whole = (path := lab.folder / f"{random.choice(names)}.toml").read_bytes()
        write_damaged(path, tomllib.loads(whole.decode()), random)
        try:
            if path.parent.name != "ia_plugins":
                Draft.of_lab(read_lab(path.parent, lab.library), "en", {}).checked(lab.library)
            else:
                with open_run(world, lab.library) as run:
                    advance(run, 3).simulation.inspect(2, "en")
            outcomes.append(True)
        except InputError as error:
            assert english().render(error.message)
            outcomes.append(False)
        path.write_bytes(whole)
    print(f"\n{len(outcomes)} sheets, brains and labs, of which {sum(outcomes)} were valid")
    assert any(outcomes) and not all(outcomes)


@DURATIONS
def test_scenarios(lab, seconds):
    shutil.copytree(NEWER / "ia_plugins", lab.folder / "ia_plugins", dirs_exist_ok=True)
    sources = [FIXTURES / f"{name}.toml" for name in ("scenario", "scenario", "minos", "boids")]
    sources += [NEWER / "world.toml"] * 3
    tables = [
        tomllib.loads(p.read_text("utf-8")) for p in sources + expand(["duel", "archipelago"])
    ]
    tables += [tomllib.loads(evolving(lab).read_text("utf-8"))] * 3
    path, outcomes = lab.folder / "damaged.toml", []
    for random in cases(seconds):
        write_damaged(path, random.choice(tables), random)
        outcomes.append(is_huge(path, lab) or survives(path, lab))
    print(f"\n{len(outcomes)} scenarios, of which {sum(outcomes)} were valid")
    assert any(outcomes) and not all(outcomes)


@DURATIONS
def test_saves(lab, seconds):
    write_save(lab.folder / "duel.neonoe", advance(lab.open("duel"), 30))
    write_save(lab.folder / "evolving.neonoe", advance(lab.open(evolving(lab)), 149))
    saves, path, outcomes = [], lab.folder / "damaged.neonoe", []
    for source in [
        *sorted(FIXTURES.glob("*.neonoe")),
        *[NEWER / "world.neonoe", NEWER / "rewound.neonoe"],
        *[FIXTURES.with_name("format3") / "sealed.neonoe"] * 2,
        lab.folder / "duel.neonoe",
        *[lab.folder / "evolving.neonoe"] * 3,
    ]:
        with zipfile.ZipFile(source) as archive:
            saves.append({name: archive.read(name) for name in archive.namelist()})
    for random in cases(seconds):
        members = dict(random.choice(saves))
        name = random.choice([*members, *["state.msgpack"] * 6])
        members[name] = damaged(members[name], random)
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for name, content in members.items():
                archive.writestr(name, content)
        if random.random() < 0.1:
            path.write_bytes(damaged_bytes(path.read_bytes(), random))
        outcomes.append(survives(path, lab))
    print(f"\n{len(outcomes)} saves, of which {sum(outcomes)} were valid")
    assert any(outcomes) and not all(outcomes)
