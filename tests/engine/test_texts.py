import pytest

from engine.core.errors import InputError
from engine.core.files.properties import application_bundles, language_code, read_bundles
from engine.core.texts.catalog import Catalog, texts_in
from engine.core.texts.message import message

JAVA = r"""# a comment \
! another
plain = one
colon:two
space three
   indented   =   four = 4
long = first, \
       second
escapes = \t\n\\\u00e9\uD83D\uDE00\q
key\ with\:signs\= = five
clé = Forêt d’été
empty
half = \uD83D
plain = the last wins
"""


def write(folder, name, text, encoding="utf-8"):
    (folder / "i18n").mkdir(parents=True, exist_ok=True)
    (folder / "i18n" / name).write_bytes(text.encode(encoding))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_javas_syntax_however_the_file_was_saved(tmp_path, encoding, line_end):
    write(tmp_path, "Grazer_fr.properties", JAVA.replace("\n", line_end), encoding)
    assert read_bundles(tmp_path, "Grazer")["fr"] == {
        "plain": "the last wins", "colon": "two", "space": "three", "indented": "four = 4",
        "long": "first, second", "escapes": "\t\n\\é😀q", "key with:signs=": "five",
        "clé": "Forêt d’été", "empty": "", "half": "?",
    }  # fmt: skip


def test_keys_that_look_right_are_found(tmp_path):
    write(tmp_path, "Grazer_fr.properties", "cle\u0301 = une\nfaim\u00a0: oui\u00a0!")
    assert read_bundles(tmp_path, "Grazer")["fr"] == {"clé": "une", "faim": "oui\u00a0!"}


def test_a_bad_escape_is_named_with_its_file(tmp_path):
    write(tmp_path, "Grazer_en.properties", r"path = C:\users")
    with pytest.raises(InputError) as error:
        read_bundles(tmp_path, "Grazer")
    assert error.value.file.endswith("Grazer_en.properties")
    assert error.value.cause.values["escape"] == r"\users"


def test_a_text_falls_back_to_the_language_then_english_then_any_then_the_key(tmp_path):
    write(tmp_path, "grazer_FR-ca.PROPERTIES", "a = québécois")
    write(tmp_path, "Grazer_fr.properties", "a = français\nb = français")
    write(tmp_path, "Grazer_en.properties", "b = English\nc = English")
    write(tmp_path, "Grazer.properties", "c = base\nd = base")
    write(tmp_path, "Grazer_de.properties", "d = Deutsch\ne = Deutsch")
    write(tmp_path, "Grazer_it.properties", "")
    write(tmp_path, "GrazerTwo_fr.properties", "f = another IA's")
    catalog = Catalog(read_bundles(tmp_path, "Grazer"), "fr_CA")
    found = [catalog.render(message(key)) for key in "abcdef"]
    assert found == ["québécois", "français", "English", "base", "Deutsch", "f"]


def test_a_dropped_in_file_adds_a_language(home):
    write(home, "NeoNoe_es.properties", "species.herbivore = Herbívoro")
    texts = texts_in(application_bundles(), "es")
    assert (texts["species.herbivore"], texts["species.carnivore"]) == ("Herbívoro", "Carnivore")


def test_values_are_put_in_once_and_may_be_messages():
    catalog = Catalog(
        {"en": {"outer": "{a} {b} {c} {gone}", "inner": "<{n}>"}}, number="{:.1f}".format
    )
    text = message("outer", a="{b}", b=message("inner", n=2), c=0.25)
    assert catalog.render(text) == "{b} <2.0> 0.2 {gone}"


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("French_Canada.1252", "fr"), ("German_Austria", "de"), ("English_United States", "en"),
        ("fr_CA.UTF-8", "fr_CA"), ("de-at", "de_AT"), ("de_DE@euro", "de_DE"), ("FR", "fr"),
    ],
)  # fmt: skip
def test_the_language_of_a_locale(name, code):
    assert language_code(name) == code
