"""``sum`` as Python 3.11 has it. Later ones make up for rounding, and so would give other runs."""

import collections
import sys
from collections.abc import Callable
from functools import reduce, wraps
from operator import add
from typing import Any


@wraps(sum)
def left_to_right(items: Any, /, start: Any = 0) -> Any:
    return reduce(add, items, sum((), start))  # the inner one refuses to start from a text


plain_sum: Callable[..., Any] = sum
if sys.version_info >= (3, 12):
    plain_sum = left_to_right
    vars(collections)["sum"] = left_to_right  # for Counter.total, its only user there
