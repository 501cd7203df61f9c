"""A lab's plan and texts, as the text of its files."""

from collections.abc import Mapping
from functools import partial
from typing import TypeVar

import tomli_w

from engine.core.settings import schema
from engine.labs.lab import FORMAT, PLAN, parsed
from engine.labs.plan import Plan, Texts
from engine.storage.toml_rewriting import rewritten

Content = TypeVar("Content", Plan, Texts)


def _as_text(content: Plan | Texts) -> str:
    return tomli_w.dumps({"format": FORMAT, **schema.write(content)}, multiline_strings=True)


def _written(content: Content, source: str) -> str:
    if not source:
        return _as_text(content)
    return rewritten(source, content, partial(parsed, shape=type(content)), _as_text)


def files_of(plan: Plan, texts: Mapping[str, Texts], sources: Mapping[str, str]) -> dict[str, str]:
    """Returns the files of a plan and of its texts, with the comments of ``sources``."""
    files = {PLAN: _written(plan, sources.get(PLAN, ""))}
    for language, own in texts.items():
        name = f"texts.{language}.toml"
        files[name] = _written(own, sources.get(name, ""))
    return files
