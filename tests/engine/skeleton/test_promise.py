"""What IAs and notebooks were written against stays: the list may only gain lines."""

import inspect
from enum import Enum

from engine import experiments, skeleton
from tests.support import ROOT

PROMISED = ROOT / "tests" / "fixtures" / "api.txt"


def _call(function):
    """Names, order and defaults, without the annotations."""
    signature = inspect.signature(function)
    bare = [p.replace(annotation=p.empty) for p in signature.parameters.values()]
    return str(inspect.Signature([p for p in bare if p.name not in ("self", "cls")]))


def _lines(name, thing):
    if inspect.isfunction(thing):
        yield name + _call(thing)
        return
    yield name
    if issubclass(thing, Enum):
        yield from (f"{name}.{member.name} = {member.value!r}" for member in thing)
        return
    if name.startswith("BestioleActionNotification") or name == "IAMutation":
        yield name + _call(thing.__init__)
    for member, value in inspect.getmembers(thing):
        if not member.startswith("_") and not hasattr(Exception, member):
            yield f"{name}.{member}" + (_call(value) if inspect.isfunction(value) else "")


def public_api():
    return [
        f"{module.__name__}: {line}"
        for module in (skeleton, experiments)
        for name in module.__all__
        for line in _lines(name, getattr(module, name))
    ]


def test_the_public_api_is_the_promised_one():
    assert public_api() == PROMISED.read_text("utf-8").splitlines()
