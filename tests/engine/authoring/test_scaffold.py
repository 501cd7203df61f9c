import pytest

from engine.authoring.scaffold import create_ia
from engine.core.errors import InputError
from tests.support import advance, creatures, faults


def test_a_new_ia_has_a_dialog_and_texts_and_thrives(lab):
    files = create_ia("Élan", lab.folder)
    assert [file.relative_to(lab.folder).as_posix() for file in files] == [
        "ia_plugins/Élan.py",
        "ia_config_ui/ÉlanConfig.py",
        *(f"i18n/Élan_{language}.properties" for language in ("de", "en", "fr")),
    ]
    plugin = lab.library.find("Élan")
    assert len({plugin.description(language) for language in ("de", "en", "fr")}) == 3
    text = "model = 'neonoe'\nmap = {width = 20, height = 20}\n"
    text += "managers = [{creatures = [{ia = 'Élan', count = 20}]}]"
    run = advance(lab.open(lab.write("world.toml", text)), 150)
    assert faults(run) == []
    assert max(creature["generation"] for creature in creatures(run)) >= 1


@pytest.mark.parametrize(
    "name", ["", "2fast", "my ia!", "../Up", "A.py", "_A", "class", "World", "neonoe", "A" * 61]
)
def test_unusable_names_write_nothing(tmp_path, name):
    with pytest.raises(InputError) as raised:
        create_ia(name, tmp_path / "mine")
    assert (raised.value.cause.key, list(tmp_path.iterdir())) == ("error.ia_name", [])


def test_nothing_is_overwritten_whatever_the_letter_case(lab):
    kept = lab.write("i18n/wolf_FR.properties", "DESCRIPTION = Mine")
    with pytest.raises(InputError) as raised:
        create_ia("Wolf", lab.folder)
    assert raised.value.cause.key == "error.exists"
    assert [path for path in lab.folder.rglob("*") if path.is_file()] == [kept]


@pytest.mark.parametrize(
    ("typed", "name"), [(" Lièvre  caché", "LièvreCaché"), ("L’anti-loup 2", "LAntiLoup2")]
)
def test_the_words_of_a_name_are_joined(lab, typed, name):
    assert create_ia(typed, lab.folder, "rules")[0] == lab.library.locate(name)
