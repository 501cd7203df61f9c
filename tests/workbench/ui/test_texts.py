"""No text is missing, in any shipped language."""

import re

import pytest
from msgspec import inspect

from engine.core.files.properties import read_bundles
from engine.core.folders import SHIPPED, examples
from engine.core.models import model_named
from engine.core.settings.schema import shape_of
from tests.support import ROOT
from workbench.shell.model_ui import all_uis

ENGLISH = read_bundles(SHIPPED, "NeoNoe")["en"]


@pytest.mark.parametrize("name", sorted({path.stem.split("_")[0] for path in ROOT.glob("i18n/*")}))
def test_each_language_has_the_same_keys_and_placeholders(name):
    shapes = {
        code: {key: set(re.findall(r"\{(\w+)(?::lower)?\}", text)) for key, text in texts.items()}
        for code, texts in read_bundles(SHIPPED, name).items()
    }
    assert shapes["en"] == shapes["fr"] == shapes["de"]


def test_each_key_in_the_source_exists():
    families = "|".join({key.split(".")[0] for key in ENGLISH} - {"run", "ia"})
    source = "".join(
        p.read_text("utf-8") for d in ("engine", "workbench") for p in (ROOT / d).rglob("*.py")
    )
    used = set(re.findall(rf'"((?:{families})\.[a-z_.]*[a-z])"', source))
    used |= {f"example.{name}" for name in examples()}
    used |= {f"dataset.{name}" for ui in all_uis().values() for name in ui.datasets(True)}
    files_and_settings = {
        k
        for k in used
        if re.match(r"(map|mutation)\.\w*(_|rows|food|water)|.*(json|msgpack|png|py|toml|txt)$", k)
    }
    files_and_settings.add("food.per_mino")
    assert len(used) > 250
    assert used - files_and_settings - ENGLISH.keys() == set()


def keys_of(shape):
    for field in shape.fields:
        inner = getattr(field.type, "type", field.type)
        inner = getattr(inner, "item_type", inner)
        if field.name == "events":  # they have a dialog of their own
            continue
        if isinstance(inner, inspect.StructType):
            yield from keys_of(inner)
        elif field.name not in ("model", "walls", "placed"):
            key = f"setting.{shape.cls.__name__.lower()}.{field.name}"
            yield from (key, f"{key}.help")


@pytest.mark.parametrize("model", ["minos", "boids"])
def test_each_setting_of_a_plane_has_a_label_and_a_tooltip(model):
    assert set(keys_of(shape_of(model_named(model).scenario))) - ENGLISH.keys() == set()
