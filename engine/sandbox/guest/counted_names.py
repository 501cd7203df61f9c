"""The names that an IA's code counts, so that their measures exist before it first counts them."""

import ast
import re
from collections.abc import Mapping
from contextlib import suppress

from engine.port.messages import COUNTED_NAME, MAX_COUNTED


def counted_names(sources: Mapping[str, str]) -> list[str]:
    """Returns each name that is written out in a call of ``self.count``."""
    names = []
    for text in (each for each in sources.values() if "self.count(" in each):
        with suppress(SyntaxError, ValueError, RecursionError):  # a file that is never imported
            for node in ast.walk(ast.parse(text)):
                match node:
                    case ast.Call(
                        ast.Attribute(ast.Name("self"), "count"), [ast.Constant(str(name)), *_]
                    ) if re.fullmatch(COUNTED_NAME, name):
                        names.append(name)
    return sorted(set(names))[:MAX_COUNTED]
