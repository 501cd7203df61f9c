"""Clades: when one is founded or ends, what the tree and the chronicle keep, and Newick."""

import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import msgpack
from msgspec.structs import replace

from engine.core.errors import InputError
from engine.core.texts.catalog import english
from engine.experiments import load
from engine.neonoe.edits import commands as do
from engine.neonoe.records.chronicle import MAX_ENTRIES, Entry, with_entry
from engine.neonoe.records.clades import MAX_CLADES, MAX_SAMPLES, Clade, Tree
from engine.neonoe.rules.clades.splitting import group_apart
from engine.neonoe.scenario.settings import CreatureGroup
from engine.neonoe.scenario.traits import TraitValues
from engine.neonoe.tables.creatures import DEATH_NAMES
from engine.neonoe.tables.traits import TRAIT_COUNT, TRAIT_NAMES
from engine.neonoe.views.clade_history import numbers_over_time, traits_at
from engine.neonoe.views.clades import newick
from engine.storage.saves import write_save
from tests.engine.worlds import WILD_EVOLUTION, column, measures, replayed_digest
from tests.support import advance, creatures, neonoe

KEYS = {
    "species": {"beast": {"eats": ["plants"]}},
    "traits": {name: {"mutation": 0} for name in ("size", "diet", "shade")},
    "speciation": {},
}


def herd(count, ia="Still", **traits):
    return {"ia": ia, "species": "beast", "count": count, "power": 400, "traits": traits}


def start(lab, *groups, **keys):
    lab.write("ia_plugins/Still.toml", 'kind = "rules"\n')
    lab.write("ia_plugins/Hunter.toml", 'kind = "rules"\n[[rules]]\ndo = "hunt"\n')
    return lab.start(*groups, **KEYS | keys)


def tree(run):
    return run.simulation.frame(0).tree


def story(run):
    return [(e.tick, english().render(e.text)) for e in run.simulation.frame(0).chronicle]


@pytest.mark.parametrize(
    ("others", "counts"),
    [(herd(20, shade=0.66), [50, 20]), (herd(19, shade=0.9), [69]), (herd(30, shade=0.64), [80])],
    ids=["apart", "too few", "too near"],
)
def test_a_group_must_be_far_and_numerous_to_found_a_clade(lab, others, counts):
    run = advance(start(lab, herd(50), others), 49)
    assert measures(run)["clades.living"] == 1
    assert [clade.count for clade in tree(advance(run, 1)).clades] == counts
    assert measures(run)["clades.living"] == len(counts)
    simpson = 1 - sum((count / sum(counts)) ** 2 for count in counts)
    assert measures(run)["diversity.simpson"] == pytest.approx(simpson)


@given(st.integers(0, 2**32), st.integers(41, 3000))
def test_one_cloud_holds_together_and_two_part(seed, count):
    cloud = np.random.default_rng(seed).normal(0, 3, (count, TRAIT_COUNT))
    assert not group_apart(cloud, 15, 20).any()
    cloud[:20, 2:4] += 25
    assert np.flatnonzero(group_apart(cloud, 15, 20)).tolist() == list(range(20))


def test_a_wide_cloud_is_not_cut_in_two():
    cloud = np.random.default_rng(1).normal(0, 15, (5000, TRAIT_COUNT))
    assert not group_apart(cloud, 15, 20).any()


def test_the_chronicle_tells_of_a_founding_a_takeover_and_an_extinction_that_undo_takes_back(lab):
    run = advance(start(lab, herd(30), herd(25, size=4)), 60)
    first, second = (clade.name for clade in tree(run).clades)
    undo = run.edit(do.RemoveCreatures(list(range(1, 31))))
    assert story(run) == [
        (50, f"A new species, {second}, branches off from {first}: it is larger."),
        (60, f"{first} has died out, after 60 ticks."),
    ]
    assert newick(tree(run), 70) == f"({first}:10,{second}:20):50;\n"
    run.edit(undo)
    assert len(story(run)) == 1 and [clade.ended for clade in tree(run).clades] == [None, None]
    run.edit(do.RemoveCreatures(list(range(1, 21))))
    assert story(advance(run, 100))[1:] == [
        (100, f"{second} has taken over: two animals in three belong to it.")
    ]


def test_hunters_spare_their_clade_until_they_have_one_of_their_own(lab):
    run = advance(start(lab, herd(200), herd(20, "Hunter", diet=0.9)), 50)
    assert measures(run)["population.beast"] == 220
    grazers, hunters = tree(advance(run, 50)).clades
    assert grazers.count < 200 and hunters.count == 20
    assert hunters.prey.keys() == {grazers.number} and not grazers.prey
    assert [kind for _, kind in story(run) if "first hunters" in kind] == [
        f"The first hunters have evolved: {hunters.name} catches other animals."
    ]


@pytest.mark.parametrize("has_gap", [False, True])
def test_hunters_are_only_news_again_after_a_time_with_none(lab, has_gap):
    sparing = 'kind = "rules"\n[[rules]]\nwhen = [["chance", "<", 5]]\ndo = "hunt"\n'
    lab.write("ia_plugins/Sparing.toml", sparing)
    run = advance(start(lab, herd(900), herd(20, "Sparing", diet=0.9)), 100)
    traits = TraitValues(diet=0.9, size=5)
    group = CreatureGroup(ia="Sparing", species="beast", count=20, power=2000, traits=traits)
    edits = [do.AddCreatures("red", [group]), do.RemoveCreatures(list(range(901, 921)))]
    if not has_gap:  # they must outnumber the newcomers, which then leave their clade
        edits[0].groups.append(replace(group, count=5, traits=TraitValues(diet=0.9)))
        edits[1] = do.RemoveCreatures([*range(901, 921), *range(941, 946)])
    for edit in edits[::-1] if has_gap else edits:
        run.edit(edit)
        advance(run, 50)
    kinds = [entry.kind for entry in advance(run, 50).simulation.frame(0).chronicle]
    assert [kind for kind in kinds if "hunter" in kind] == ["first_hunter"] + [
        "hunters_back"
    ] * has_gap
    assert kinds.count("extinct") == 1 and tree(run).clades[-1].prey


def test_undoing_a_new_species_takes_away_its_children_and_redo_brings_them_back(lab):
    run = advance(start(lab, herd(5), rules={"reproduction": "asexual", "max_creatures": 40}), 1)
    now = run.simulation.frame(0).settings
    wanted = replace(now, species=now.species | {"newcomer": now.species["beast"]})
    group = CreatureGroup(ia="Still", species="newcomer", count=3, power=900, age=99)
    undo = run.edit(
        do.Several([do.SetSettings.between(now, wanted), do.AddCreatures("red", [group])])
    )
    before = creatures(advance(run, 2))
    assert len(before) == 5 + 9
    redo = run.edit(undo)
    assert [each["species"] for each in creatures(run)] == ["beast"] * 5
    run.edit(redo)
    assert creatures(run) == before
    assert replayed_digest(advance(run, 3), lab.library) == run.simulation.digest()


def test_two_clades_do_not_interbreed(lab):
    species = {"beast": {"eats": ["plants"], "maturity": 60}}
    groups = herd(30, shade=0.1), herd(25, shade=0.9)
    run = advance(start(lab, *groups, species=species, rules={"reproduction": "sexual"}), 61)
    living = {each["id"]: each for each in creatures(run)}
    children = [each for each in living.values() if each["parent"]]
    assert len(children) == 15 + 12
    for child in children:
        clades = {living[child[key]]["clade"] for key in ("parent", "other_parent")}
        assert clades == {child["clade"]}


def test_a_newcomer_joins_the_nearest_clade_or_founds_its_species_first(lab):
    run = advance(start(lab, herd(30, shade=0.1), herd(25, shade=0.9)), 50)
    groups = [
        CreatureGroup(ia="Still", species="beast", traits=TraitValues(shade=0.7)),
        CreatureGroup(ia="Still", species="carnivore"),
    ]
    run.edit(do.AddCreatures("red", groups))
    assert [column(run, "clade")[n] for n in (56, 57)] == [2, 3]
    assert [clade.parent for clade in tree(run).clades] == [0, 1, 0]


def test_speciation_can_be_turned_on_and_off_in_mid_run(lab):
    keys = KEYS["traits"], KEYS["species"]
    lab.write("ia_plugins/Still.toml", 'kind = "rules"\n')
    run = advance(lab.start(herd(30), herd(25, size=4), traits=keys[0], species=keys[1]), 10)
    assert "clades.living" not in measures(run) and "clade" not in creatures(run)[0]
    now = run.simulation.frame(0).settings
    wanted = replace(now, speciation=start(lab).simulation.frame(0).settings.speciation)
    undo = run.edit(do.SetSettings.between(now, wanted))
    assert [clade.founded for clade in tree(advance(run, 40)).clades] == [10, 50]
    run.edit(undo)
    assert tree(advance(run, 60)) == Tree()


def wild(lab, ia="RulesIA", **keys):
    founders = {"ia": ia, "species": "beast", "count": 60, "mixed_ages": True}
    return lab.start(
        founders,
        map={"width": 20, "height": 20},
        rules={"reproduction": "asexual", "growth_rate": 6, "upkeep_rate": 1, "max_age": 80},
        species={"beast": {"eats": ["plants"], "maturity": 5}},
        **WILD_EVOLUTION | keys,
    )


@pytest.mark.parametrize("ia", ["RulesIA", "BasicIA"])
def test_a_tree_goes_through_saves_rewinds_and_replays(lab, ia):
    run = advance(wild(lab, ia), 130)
    write_save(lab.folder / "a.neonoe", run)
    middle = tree(run)
    end = advance(run, 170).simulation.digest(), tree(run), story(run)
    assert len(end[1].clades) > 4 and end[1].is_sound
    resumed = advance(lab.open(lab.folder / "a.neonoe"), 170)
    assert (resumed.simulation.digest(), tree(resumed), story(resumed)) == end
    assert replayed_digest(run, lab.library) == end[0]
    assert sum(clade.count for clade in tree(run).living) == len(creatures(run))
    run.seek(130)
    assert tree(run) == middle


def test_a_save_with_a_tree_that_loops_is_refused(lab):
    run = advance(wild(lab), 60)
    world = run.simulation.worlds[0]
    world.tree = world.tree.with_clades([replace(world.tree.clades[0], parent=1)])
    with pytest.raises(InputError):
        run.simulation.copy(run.simulation.save())


def test_a_stored_tree_reads_the_same_once_there_are_more_traits(monkeypatch):
    clade = Clade(1, "Rex", "beast", 0, 0, {"size": 1}, {"size": 2, "diet": 0.5}, 7)
    stored = msgpack.encode(Tree().with_clades([clade]).sampled(10))
    monkeypatch.setattr("engine.neonoe.records.clades.TRAIT_NAMES", ("wings", *TRAIT_NAMES))
    read = msgpack.decode(stored, type=Tree)
    assert read.is_sound and traits_at(read, clade, 10) == clade.traits
    assert numbers_over_time(read.sampled(20))[1][1].tolist() == [7, 7]
    cut = replace(read.samples[0], packed_means={"size": b""})
    assert not replace(read, samples=(cut,)).is_sound


def test_a_jumper_joins_a_clade_of_its_new_domain(lab):
    lab.write("ia_plugins/Jumper.toml", 'kind = "rules"\n[[rules]]\ndo = "jump"\n')
    lab.write("ia_plugins/Still.toml", 'kind = "rules"\n')
    keys = KEYS | {"type": "domain"}
    lab.scenario(herd(3, "Jumper", size=2), file="linked/a.toml", port=7001, **keys)
    lab.scenario(herd(2), file="linked/b.toml", port=7002, seed=2, **keys)
    with load(lab.folder / "linked", plugins=[lab.folder]) as universe:
        left, reached = universe.step(1).clades(0), universe.clades(1)
    assert (left["ended"].tolist(), reached["count"].tolist()) == ([1], [5])
    assert reached["traits"][0]["size"] == pytest.approx(1.6)


def depths(text):
    """Reads Newick back: each tip's distance from the root."""
    stack, last = [{}], {}
    for token in re.findall(r"[(),;]|:\d+|\w+", text):
        if token == "(":
            stack.append({})
        elif token in ",);":
            stack[-1] |= last
            last = stack.pop() if token == ")" else {}
        elif token[0] == ":":
            last = {name: depth + int(token[1:]) for name, depth in last.items()}
        else:
            last = {token: 0}
    (found,) = stack
    return found


@given(st.integers(0, 2**32))
def test_a_long_history_stays_bounded_and_its_newick_ends_each_tip_on_time(seed):
    rng, grown = np.random.default_rng(seed), Tree()
    for number in range(1, 450):
        living, tick = grown.living, 10 * number
        parent = living[rng.integers(len(living))].number if living else 0
        name = "".join(chr(ord("a") + int(digit)) for digit in str(number))
        changed = [Clade(number, name, "beast", parent, tick, {}, {}, 5, lived=rng.integers(99))]
        if len(living) > 3:
            changed.append(replace(living[rng.integers(len(living))], ended=tick))
        grown = grown.with_clades(changed).sampled(tick)
    assert len(grown.clades) == MAX_CLADES and len(grown.samples) <= MAX_SAMPLES
    assert grown.is_sound and len(grown.living) == 4
    assert depths(newick(grown, 5000)) == {c.name: c.ended or 5000 for c in grown.clades}


def test_each_trait_and_each_cause_of_death_can_be_told_and_stored():
    changes = [f"{trait}_{way}" for trait in TRAIT_NAMES for way in ("up", "down")]
    entries = [Entry(1, "founded", "Rex", change=change) for change in changes]
    entries += [Entry(1, "species_extinct", "wolf", cause=cause) for cause in DEATH_NAMES.values()]
    assert msgpack.decode(msgpack.encode(entries), type=list[Entry]) == entries
    for text in (english().render(entry.text) for entry in entries):
        assert "chronicle." not in text and "extinction." not in text, text


def test_a_full_chronicle_keeps_its_first_hunter():
    chronicle = (Entry(0, "first_hunter", "Rex"),)
    for tick in range(1, 600):
        chronicle = with_entry(chronicle, Entry(tick, "extinct", "Dodo"))
    assert (len(chronicle), chronicle[0].name, chronicle[-1].tick) == (MAX_ENTRIES, "Rex", 599)


def test_a_world_with_no_clades_has_no_tree_to_write(tmp_path):
    result = neonoe("run", "flock", "--ticks", 1, "--tree", tmp_path / "a.nwk")
    assert result.returncode == 2 and "[speciation]" in result.stderr
