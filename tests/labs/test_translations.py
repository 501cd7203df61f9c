"""No translation of a shipped lab drifts from the English."""

import re

import pytest
from msgspec.structs import asdict

from engine.core.edits.events import UNNAMED
from engine.core.files.properties import read_bundles
from engine.core.folders import SHIPPED
from engine.core.plugins.library import Library
from engine.labs.folders import PICTURE, read_lab, shipped_labs

LANGUAGES = ["de", "en", "fr"]


def outline(text):
    """What translating must keep: the controls that it names, its lists' items and its figures."""
    ungrouped = re.sub(r"(?<=\d)(?<!\b0)[,\s](?=\d{3}\b)", "", text)
    figures = sorted(each.replace(",", ".") for each in re.findall(r"\d+(?:[.,]\d+)?", ungrouped))
    items = re.findall(r"(?m)^(?:\d+\.|-|#+|\|) ", text)
    return sorted(re.findall(r"\{[\w.]+\}", text)), items, figures


@pytest.mark.parametrize("name", shipped_labs())
def test_each_language_has_the_same_steps_names_and_headings(name):
    lab = read_lab(shipped_labs()[name], Library())
    assert sorted(lab.texts) == sorted(lab.teacher) == LANGUAGES
    assert (shipped_labs()[name] / PICTURE).is_file()

    def shape(code):
        texts = lab.texts[code]
        steps = {
            (step, key): list(map(outline, text)) if isinstance(text, list) else outline(text)
            for step, parts in texts.steps.items()
            for key, text in asdict(parts).items()
            if text
        }
        return steps, sorted(texts.names), bool(texts.summary), outline(lab.teacher[code])

    assert shape("fr") == shape("en") and shape("de") == shape("en")
    for code in ("fr", "de"):
        for step, parts in lab.texts[code].steps.items():
            english = asdict(lab.texts["en"].steps[step])
            assert [k for k, t in asdict(parts).items() if len(t) > 30 and t == english[k]] == []


@pytest.mark.parametrize("name", shipped_labs())
def test_every_control_and_name_that_it_mentions_has_a_text(name):
    lab, bundles = read_lab(shipped_labs()[name], Library()), read_bundles(SHIPPED, "NeoNoe")
    words = "".join(
        text for file, text in lab.files.items() if file.startswith(("texts", "teacher"))
    )
    assert set(re.findall(r"\{([\w.]+)\}", words)) - bundles["en"].keys() == set()
    used = lab.used_names - {UNNAMED}
    used |= {theory.name for step in lab.plan.steps for theory in step.theory if theory.name}
    for code in ("fr", "de"):
        lacking = used - lab.texts[code].names.keys()
        assert [each for each in lacking if f"name.{each}" not in bundles[code]] == []
