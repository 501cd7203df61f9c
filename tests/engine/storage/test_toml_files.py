import tomllib

import pytest

from engine.core.errors import InputError
from engine.core.folders import examples
from engine.core.texts.catalog import english
from engine.neonoe.scenario.settings import Scenario
from engine.storage import toml_files
from engine.storage.opening import expand
from engine.storage.toml_files import read_creatures, read_scenario, write_scenario
from tests.engine.worlds import lively

HEAD = 'model = "neonoe"\n'
GROUP = '[[managers]]\nname = "red"\n[[managers.creatures]]\n'
BAD = {
    "sead = 1": 'sead: unknown key "sead". Did you mean "seed"?',
    "[rules]\ncombat_blurr = 1": 'rules.combat_blurr: unknown key "combat_blurr". Did you mean',
    "[species.herbivor]": 'Did you mean "herbivore"?',
    "seed = 1\nSeed = 2": '"seed" is given twice',
    "[rules]\ncombat_blur = -1": "combat_blur: expected a whole number from 0 to 1000, found -1",
    "[rules]\ncombat_blur = 1.5": "found 1.5",
    '[rules]\ncombat_blur = "10"': 'found "10"',
    "[rules]\ncombat_blur = true": "found true",
    "[rules]\nupkeep_rate = nan": "found nan",
    "[rules]\nupkeep_rate = 0,5": "line 3, column 16, at `upkeep_rate = 0,5`: not valid TOML",
    "[fields.a]\nfade=0,5": "a decimal number takes a point, as in 0.5",
    "".join(f"[fields.f{n}]\n" for n in range(9)): "fields: too many entries: there are 9,",
    "seed =\u00a01": "the character U+00A0 NO-BREAK SPACE",
    "name = \u201cmine\u201d": "U+201C LEFT DOUBLE QUOTATION MARK",
    "seed = 1\nseed = 2\n": "line 3, column 9, at `seed = 2`",
    'name = "unfinished': "Unterminated string",
    '[rules]\nreproduction = "sexuel"': 'Did you mean "sexual"?',
    "rules = 3": "rules: expected a table, found 3",
    "seed = 2026-01-01": "found 2026-01-01",
    'name = ""': "name: expected a name of 1 to 80 characters",
    "format = 2": "newer version of NeoNoe (format 2",
    'format = "1"': 'format: expected a whole number from 1 to 1, found "1"',
    '[map]\nrows = ["...", ".."]': "map.rows[2]: row 2 has 2 cells, but the first row has 3",
    '[map]\nrows = [".x."]': '"x" in column 2 is no terrain',
    '[map]\nrows = [""]': "a row has 1 to 4096 cells, not 0",
    "[map]\nwidth = 4097": "map.width: expected a whole number from 1 to 4096",
    '[map]\nrows = [".."]\nfood = [{ at = [1, 0], length = 2 }]': "[2, 0] is off the 2 × 1 map",
    '[map]\nrows = ["^"]\nfood = [{ vegetation = 5 }]': "nothing grows on the terrain at [0, 0]",
    '[terrains.lava]\nsymbol = "."': 'two terrains have the symbol "."',
    "[mutation]\nmin_vision = 5\nmax_vision = 4": "5 is above mutation.max_vision, which is 4",
    '[managers]\nname = "red"': "managers: expected a list",
    '[[managers]]\nname = "a"\n[[managers]]\nname = "a"': 'two managers are named "a"',
    GROUP + 'ia = "BasicAI"': 'creatures[1].ia: unknown IA "BasicAI". Did you mean "BasicIA"?',
    '[[ias]]\nname = "My IA"': "ias[1].name: expected a name made of letters, digits",
    '[[managers]]\nname = "é"\n[[managers]]\nname = "e\u0301"': 'two managers are named "é"',
    GROUP + "at = [1]": "at: expected a list of 2 numbers, found [1]",
    GROUP + "at = [0, 4000]": "[0, 4000] is off the",
    GROUP + "config = [inf]": "config[1]: expected a number",
    GROUP + "config = " + "[" * 2000 + "]" * 2000: "nested",
    GROUP + 'memory = "é"': "the text written by an export",
    "[rules]\nmax_creatures = 2\n" + GROUP + "count = 3": "3 creatures are more than",
}


def message_for(lab, content, read=None):
    path = lab.folder / "bad.toml"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    with pytest.raises(InputError) as error:
        (read or lab.open)(path)
    text = english().render(error.value.message)
    assert text.startswith(f"{path}: ") and "\n" not in text and "{" not in text
    return text


@pytest.mark.parametrize("text", BAD, ids=lambda text: text[-30:])
def test_bad_input_is_named_with_its_place_and_value(lab, text):
    assert BAD[text] in message_for(lab, HEAD + text)


def test_a_file_of_another_kind_is_recognised(lab):
    assert '"model" is missing' in message_for(lab, "")
    assert 'Did you mean "neonoe"' in message_for(lab, 'model = "neonoa"')
    assert "holds creatures" in message_for(lab, 'content = "creatures"')
    assert "is a world" in message_for(lab, HEAD, read_creatures)
    assert "not a text file" in message_for(lab, b"\x89PNG\r\n\x1a\n\x81\x8d\x00\xd8\x00")
    assert "limit is 64 MB" in message_for(lab, bytes(65 << 20))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_scenario_reads_the_same_however_it_was_saved_or_capitalised(lab, encoding):
    text = """Model = "NeoNoe"\r\nname = "Forêt d’été"\r\n[Rules]\r\nreproduction = "None"\r
max_age = 5.0\r\n[terrains.Plain]\r\ngrowth = 7"""
    (path := lab.folder / "typed.toml").write_bytes(text.encode(encoding))
    scenario = read_scenario(path, lab.library)
    assert (scenario.name, scenario.rules.reproduction) == ("Forêt d’été", "none")
    assert (scenario.rules.max_age, scenario.terrains["plain"].growth) == (5, 7)
    assert scenario.terrains["plain"].symbol == "."  # a table only changes the keys that it has


def test_a_written_scenario_reads_back_equal_and_omits_the_defaults(lab):
    path = lab.folder / "written.toml"
    for source in (lively(lab), *expand(examples())):
        scenario = read_scenario(source, lab.library)
        write_scenario(path, scenario)
        assert read_scenario(path, lab.library) == scenario
    write_scenario(path, Scenario(model="neonoe", seed=-5))
    assert tomllib.loads(path.read_text()) == {"format": 1, "model": "neonoe", "seed": -5}


def test_a_scenario_too_large_to_open_again_is_not_written(lab, monkeypatch):
    path = lab.scenario(map={"rows": ["." * 1100] * 1100})
    scenario, old = read_scenario(path, lab.library), path.read_bytes()
    monkeypatch.setattr(toml_files, "MAX_MEGABYTES", 1)
    with pytest.raises(InputError, match="too_large"):
        write_scenario(path, scenario)
    assert path.read_bytes() == old


@pytest.mark.parametrize("line", ["{key} = 1", "[{key}]", "map = {{ {key} = 1 }}"])
@pytest.mark.parametrize("part", ["a", '"a"', " 'a.b' "])
def test_a_key_of_very_many_parts_is_refused(lab, line, part):
    text = 'model = "neonoe"\nname = """a.b\n"""\n' + line.format(key=".".join([part] * 20_000))
    with pytest.raises(InputError, match="line 4: nested more than 16 levels"):
        lab.open(lab.write("deep.toml", text))


def test_dots_in_texts_and_comments_are_no_key(lab):
    row = ".T" * 50
    text = f"model = 'neonoe'  # {row}\nmap.rows = ['{row}', \"{row}\", '''{row}''']"
    assert lab.open(lab.write("dots.toml", text)).simulation.scenarios[0].map.rows == [row] * 3
