import pytest

from engine.core.errors import InputError
from engine.core.plugins.library import MAX_FILES, Library
from engine.core.texts.catalog import english
from tests.engine.sandbox.harness import printed, source
from tests.support import Lab, advance


def refusal(action):
    with pytest.raises(InputError) as raised:
        action()
    return english().render(raised.value.message)


def test_an_ia_carries_what_it_names_and_nothing_else(lab):
    lab.ia("Wolf", source("Wolf", top="from pack import howl", members="iAConfigWindow = 'Tuning'"))
    for file in ("ia_plugins/pack/howl", "ia_plugins/flock/bleat", "ia_config_ui/Tuning"):
        lab.write(f"{file}.py", "")
    lab.write("ia_config_ui/Other.py", "")
    assert sorted(lab.library.find("Wolf").sources) == [
        "ia_config_ui/Tuning.py",
        "ia_plugins/Wolf.py",
        "ia_plugins/pack/howl.py",
    ]


def test_an_ia_can_extend_a_shipped_one(lab):
    text = "from BasicIA import BasicIA\nclass Loud(BasicIA):\n  def computeAction(self, w):\n"
    lab.ia("Loud", text + "    print('hi')\n    return super().computeAction(w)")
    lab.write("i18n/Loud_en.properties", "DESCRIPTION = Loud")
    texts = lab.library.find("BasicIA").texts_in("en") | {"DESCRIPTION": "Loud"}
    assert lab.library.find("Loud").texts_in("en") == texts
    run = advance(lab.start({"ia": "Loud"}), 1)
    assert (printed(run, "Loud"), run.simulation.journal.faults) == (["hi"], [])


def test_the_source_identifies_an_ia(lab, tmp_path):
    other = Lab(tmp_path / "other")
    lab.ia("Twin", source("Twin", "print(1)"))
    other.ia("Twin", source("Twin", "print(2)"))
    both = Library([lab.folder, other.folder / "ia_plugins"])
    first, second = lab.library.find("Twin"), other.library.find("Twin")
    assert first.reference != second.reference
    assert (both.find("twin"), both.find(second.reference)) == (first, second)
    assert lab.library.find(second.reference, [second]) == second


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_any_editors_file_runs(lab, encoding):
    text = source("Accent", "print('déjà mangé')").replace("\n", "\r\n")
    (lab.folder / "ia_plugins/Accent.py").write_bytes(text.encode(encoding))
    assert printed(advance(lab.start({"ia": "Accent"}), 1), "Accent") == ["déjà mangé"]


def test_bad_requests_are_explained(lab):
    assert "BasicIA" in refusal(lambda: lab.library.find("BasikIA"))
    assert "nowhere" in refusal(lambda: Library([lab.folder / "nowhere"]))
    lab.ia("Huge", source("Huge", top="import parts"))
    for number in range(MAX_FILES):
        lab.write(f"ia_plugins/parts/part{number}.py", "")
    assert str(MAX_FILES) in refusal(lambda: lab.library.find("Huge"))
