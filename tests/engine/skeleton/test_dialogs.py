from contextlib import closing

import pytest

from engine.core.errors import InputError
from engine.core.texts.catalog import english
from engine.sandbox.viewer import Viewer
from tests.engine.sandbox.harness import source
from tests.support import creatures

DIALOG = """
from engine.skeleton import BestioleIAConfig

class TunedConfig(BestioleIAConfig):
    def __init__(self):
        super().__init__()
        self.setTitle(self.getMessage("Configuration.TITRE"))
        self.hunger = self.addSlider("Hunger", 0, 200, 80).setToolTip("Power")
        self.hunts = self.addCheckBox("Hunts", True)
        self.addGroup("Hunting").enableWhen(self.hunts)
        self.addLabel("Careful")
        self.style = self.addChoice("Style", {"sly": "Sly", "bold": "Bold"}, "bold")
        self.addNumber("Risk", 0.0, 1.0, 0.25).enableWhen(self.style, "bold")
        self.addText("Name", "Rex")
        self.addNumberList("Weights", -5, 5, [1, 2])

    def show(self, ia):
        if ia is not None:
            self.hunger.value = ia.hunger
            ia.hunger = -1
"""
TUNED = """
    iAConfigWindow = "TunedConfig"
    def initIA(self, b, config=None): self.hunger = config[0]
    def toString(self): return str(self.hunger)
"""


@pytest.fixture
def viewer_of(lab):
    def make(dialog):
        lab.ia("Tuned", source("Tuned", members=TUNED))
        lab.write("ia_config_ui/TunedConfig.py", dialog)
        lab.write("i18n/Tuned_fr.properties", "Configuration.TITRE = Réglages")
        return lab.enter_context(closing(Viewer(lab.library.find("Tuned"))))

    return make


def test_each_kind_of_field(viewer_of):
    form = viewer_of(DIALOG).form(None, "fr")
    assert form.title == "Réglages"
    assert [(f.kind, f.label, f.value, f.enabled_when) for f in form.fields] == [
        ("slider", "Hunger", 80, None),
        ("check", "Hunts", True, None),
        ("group", "Hunting", None, (1, True)),
        ("label", "Careful", None, None),
        ("choice", "Style", 1, None),
        ("number", "Risk", 0.25, (4, 1)),
        ("text", "Name", "Rex", None),
        ("numbers", "Weights", [1, 2], None),
    ]
    hunger, style, risk = (form.fields[n] for n in (0, 4, 5))
    assert (hunger.maximum, hunger.decimals, hunger.help) == (200, 0, "Power")
    assert (style.options, risk.decimals) == (["Sly", "Bold"], 3)


@pytest.mark.parametrize("passed_on", ["iAClassName, resourceBundle", ""])
def test_the_originals_constructor(viewer_of, passed_on):
    dialog = f"""
        from engine.skeleton import BestioleIAConfig
        class TunedConfig(BestioleIAConfig):
            def __init__(self, iAClassName, resourceBundle):
                super().__init__({passed_on})
                self.setTitle(resourceBundle.getString("Configuration.TITRE"))
                self.addText(iAClassName, str(resourceBundle.containsKey("nothing")))
    """
    viewer = viewer_of(dialog)
    form = viewer.form(None, "fr")
    assert (form.title, form.fields[0].label) == ("Réglages", "Tuned")
    assert viewer.usual_config() == ["False"]


def test_submit_gives_the_values_typed_and_bounded(viewer_of):
    config = viewer_of(DIALOG).submit(None, [120.0, False, None, None, 0, 1, "é", [9.0, -2.0]])
    assert repr(config) == "[120, False, 'sly', 1.0, 'é', [5, -2]]"


def test_show_gets_a_copy_of_the_living_ia(lab, viewer_of):
    viewer_of(DIALOG)
    run = lab.start({"ia": "Tuned", "config": [150]})
    before = creatures(run), run.simulation.digest()  # which hands the memory to the viewer
    hunger = run.simulation.teams.all[0].ia.viewer.form(1, "en").fields[0]
    assert (hunger.value, hunger.default) == (150, 80)
    assert (creatures(run), run.simulation.digest()) == before


def test_an_ia_may_have_no_dialog(lab):
    lab.ia("Bare", source("Bare"))
    with closing(Viewer(lab.library.find("Bare"))) as viewer:
        assert viewer.form(None, "en") is None


@pytest.mark.parametrize(
    ("member", "expected"),
    [
        ("def submit(self): return 3", "submit must return a list"),
        ("def submit(self): return [self]", "submit must return a list"),
        ("def __init__(self): self.addSlider('A', 5, 1, 2)", "line 3: ValueError: 'A': the bounds"),
        ("def __init__(self): self.addChoice('A', [])", "line 3: ValueError: the choice 'A'"),
        ("pass\nTunedConfig = 1", "must define the class TunedConfig"),
    ],
)
def test_a_faulty_dialog_is_explained(viewer_of, member, expected):
    head = "from engine.skeleton import *\nclass TunedConfig(BestioleIAConfig):\n  "
    with pytest.raises(InputError) as raised:
        viewer_of(head + member).submit(None, [])
    assert expected in english().render(raised.value.cause)
