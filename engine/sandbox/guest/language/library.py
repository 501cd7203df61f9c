"""The modules that an IA can import: curated stand-ins, never the real ones."""

import __future__

import abc
import bisect
import collections
import collections.abc
import copy
import dataclasses
import enum
import heapq
import itertools
import math
import operator
import random
import typing
from collections.abc import Callable
from types import ModuleType
from typing import Any

from engine import skeleton
from engine.sandbox.guest.language import averages, budget, classes, functions, operators, tools
from engine.sandbox.guest.language.budget import producing, reading
from engine.sandbox.guest.language.guards import writable
from engine.sandbox.guest.language.sets import OrderedFrozenSet, OrderedSet
from engine.skeleton import services


def _module(name: str, source: object = None, kept: str = "", /, **added: Any) -> ModuleType:
    # Python resolves a missing "from a import b" as sys.modules[a.__name__ + ".b"]: the
    # brackets make sure that this finds nothing.
    module = ModuleType(f"<{name}>")
    vars(module).update({member: getattr(source, member) for member in kept.split()}, **added)
    return module


def _unchanged(decorated: Any) -> Any:
    return decorated


def _deepcopy(value: Any) -> Any:
    copies: dict[int, Any] = {}
    result = copy.deepcopy(value, copies)
    services.spend(len(copies))
    return result


def _abstract(method: Any) -> Any:
    return abc.abstractmethod(writable(method))


def _combinatorial(function: Callable[..., int]) -> Callable[..., int]:
    def bounded(*arguments: int) -> int:
        factors = min(arguments)
        budget.reserve_integer(factors * max(1, int.bit_length(arguments[0]) - 1))
        return function(*arguments)

    return bounded


def _product(factors: Any, /, *, start: Any = 1) -> Any:
    for factor in budget.charged(factors):
        start = budget.multiply(start, factor)
    return start


_ABSTRACT_TYPES = (
    "Callable Collection Container Generator Hashable Iterable Iterator Mapping MutableMapping "
    "MutableSequence MutableSet Reversible Sequence Sized"
)
_skeleton = _module("engine.skeleton", skeleton, " ".join(skeleton.__all__))
_collections_abc = _module("collections.abc", collections.abc, f"{_ABSTRACT_TYPES} Set")

MODULES: dict[str, ModuleType] = {
    "engine": _module("engine", skeleton=_skeleton),
    "engine.skeleton": _skeleton,
    "__future__": _module("__future__", __future__, "annotations"),
    "abc": _module("abc", abc, "ABC", abstractmethod=_abstract),
    "bisect": _module(
        "bisect", bisect, "bisect bisect_left bisect_right insort insort_left insort_right"
    ),
    "collections": _module(
        "collections",
        collections,
        "Counter OrderedDict defaultdict deque namedtuple",
        abc=_collections_abc,
    ),
    "collections.abc": _collections_abc,
    "copy": _module("copy", copy=reading(copy.copy), deepcopy=_deepcopy),
    "dataclasses": _module(
        "dataclasses",
        dataclasses,
        "FrozenInstanceError InitVar KW_ONLY MISSING asdict astuple field fields is_dataclass "
        "replace",
        dataclass=classes.dataclass,
    ),
    "enum": _module(
        "enum", classes, "Enum Flag IntEnum IntFlag StrEnum", auto=enum.auto, unique=enum.unique
    ),
    "functools": _module(
        "functools",
        functions,
        "cache cached_property cmp_to_key lru_cache partial reduce total_ordering update_wrapper "
        "wraps",
    ),
    "heapq": _module(
        "heapq",
        heapq,
        "heappop heappush heappushpop heapreplace",
        heapify=reading(heapq.heapify),
        merge=producing(heapq.merge),
        nlargest=reading(heapq.nlargest, 1),
        nsmallest=reading(heapq.nsmallest, 1),
    ),
    "itertools": _module(
        "itertools",
        itertools,
        "accumulate chain compress dropwhile filterfalse groupby islice pairwise starmap "
        "takewhile tee zip_longest",
        count=tools.count,
        **{
            name: producing(getattr(itertools, name))
            for name in (
                *("combinations", "combinations_with_replacement", "permutations", "product"),
                *("cycle", "repeat"),
            )
        },
    ),
    "math": _module(
        "math",
        math,
        "acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh degrees dist e erf "
        "erfc exp exp2 expm1 fabs floor fmod frexp gamma gcd hypot inf isclose isfinite isinf "
        "isnan isqrt lcm ldexp lgamma log log10 log1p log2 modf nan pi pow radians remainder sin "
        "sinh sqrt tan tanh tau trunc",
        comb=_combinatorial(math.comb),
        factorial=_combinatorial(math.factorial),
        fsum=reading(math.fsum),
        perm=_combinatorial(math.perm),
        prod=_product,
    ),
    "operator": _module("operator", operator, operators.UNCHANGED, **operators.REPLACED),
    "random": _module(
        "random",
        services.chance,
        " ".join(name for name in random.__all__ if name.islower() and name != "binomialvariate"),
        Random=services.SeededRandom,
    ),
    "statistics": _module("statistics", averages, averages.OFFERED),
    "typing": _module(
        "typing",
        typing,
        f"{_ABSTRACT_TYPES} AbstractSet Annotated Any ClassVar Counter DefaultDict Deque Dict "
        "Final Generic List Literal NamedTuple Never NewType NoReturn Optional OrderedDict Self "
        "Tuple TYPE_CHECKING TypeAlias TypeGuard TypeVar TypedDict Union cast",
        FrozenSet=OrderedFrozenSet,
        Protocol=classes.Protocol,
        Set=OrderedSet,
        Type=classes.type_of,
        final=_unchanged,
        overload=_unchanged,
        override=_unchanged,
    ),
}

# The library's classes whose instances are saved with an IA's memory.
TOOLS = tuple(tools.Tool.__subclasses__())
RECORDS = (functions.CacheInfo, averages.LinearRegression)
