"""A lab with each kind of question, and the files that pupils hand in."""

import zipfile
import zlib
from functools import cache
from io import BytesIO

from PIL import Image

from engine.labs.lab import Lab
from engine.labs.notebook import KeptCurve, KeptCurves, LabTab, Notebook, Work

PLAN = """format = 2
worlds = ["meadow"]
[[steps]]
id = "guess"
do = [{ chart = "species" }, { go = 60 }]
capture = true
predict = { kind = "choice", right = 2 }
ask = { points = 2 }
[[steps]]
id = "count"
do = [{ chart = "species" }, { go = 100 }]
predict = { kind = "sketch", top = 200 }
ask = { kind = "number", right = 120, within = 10 }
"""
TEXTS = """format = 2
title = "The warren"
[steps.guess]
title = "Growth"
intro = "Twenty rabbits reach a meadow."
predict = "What will their numbers do?"
predict_choices = ["They rise for ever", "They level off", "They die out"]
do = "- Press {action.play}.\\n- Wait."
ask = "Why?"
explain = "Grass is limited."
[steps.count]
title = "The ceiling"
predict = "Sketch the rabbits."
ask = "How many are there at the end?"
"""
WORLD = 'format = 1\nmodel = "neonoe"\nname = "Meadow"\n'
FILES = {"lab.toml": PLAN, "texts.en.toml": TEXTS, "meadow.toml": WORLD}


@cache
def warren(name="warren", old="", new=""):
    return Lab.of(name, {file: text.replace(old, new) for file, text in FILES.items()}, None)


def png(colour="red"):
    Image.new("RGB", (64, 38), colour).save(content := BytesIO(), "png")
    return content.getvalue()


def curves(*y, last_tick=60):
    return KeptCurves(last_tick, "Creatures", [KeptCurve("rabbits", "Rabbits", "#0072b2", list(y))])


def hand_in(path, lab, name, ticket=None, step=0, is_handout=False, **pages):
    """Its world is no world, so that any attempt to start it would fail."""
    ticket = 1 + zlib.crc32(name.encode()) % 10**8 if ticket is None else ticket
    tab = LabTab(Notebook(lab, {}), lab.plan.worlds[0], is_handout=is_handout)
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("manifest.json", '{"format": 3}')
        archive.writestr("state.msgpack", "no world")
        archive.writestr("notebook.msgpack", tab.packed(Work(name, step, pages, ticket)))
    return path
