"""Which names an IA may write."""

from RestrictedPython.transformer import INSPECT_ATTRIBUTES

from engine.core.texts.message import Message, excerpt, message

MODULE_PREFIX = "<ia>."

_ARITHMETIC = "add sub mul matmul truediv floordiv mod divmod pow lshift rshift and or xor"
_OTHER_METHODS = (
    "init post_init repr str format hash bool len iter next reversed contains call enter exit "
    "getitem setitem delitem missing eq ne lt le gt ge neg pos abs invert int float index round "
    "floor ceil trunc"
)
SPECIAL_METHODS = frozenset(
    [f"__{prefix}{name}__" for name in _ARITHMETIC.split() for prefix in ("", "r", "i")]
    + [f"__{name}__" for name in _OTHER_METHODS.split()]
)
# These do no more than a harmless operator or built-in does, so any object answers them.
OPEN_METHODS = frozenset(
    f"__{name}__" for name in "contains eq ge getitem gt iter le len lt ne next repr str".split()
)
OWN_ONLY = (SPECIAL_METHODS - OPEN_METHODS) | {"__members__"}
DEFINABLE = SPECIAL_METHODS | {"__slots__", "__all__", "__author__", "__version__", "_missing_"}
LABELS = frozenset({"__name__", "__qualname__", "__doc__"})
UNGUARDED = LABELS | OPEN_METHODS
NAMEDTUPLE_API = frozenset({"_asdict", "_field_defaults", "_fields", "_make", "_replace"})
# Each leads to frames, code or the real base classes.
FORBIDDEN = INSPECT_ATTRIBUTES | {"mro"}
# Ordinary on an IA's own objects. On built-in ones, these reach other objects...
LEAKY = frozenset({"format", "format_map", "obj", "register"})
# ...and these lead to unordered sets.
CHECKED_AT_RUN_TIME = LEAKY | {"keys", "items"}

# Built-ins that an author may reach for, by the advice that they get.
ABSENT_BUILTINS = {
    **dict.fromkeys(["open", "input", "breakpoint", "help", "exit", "quit"], "policy.no_outside"),
    **dict.fromkeys(["eval", "exec", "compile"], "policy.no_eval"),
    **dict.fromkeys(["globals", "locals", "vars", "dir"], "policy.no_introspection"),
    **dict.fromkeys(["bytearray", "memoryview"], "policy.no_buffers"),
    "id": "policy.no_id",
}


class RefusedError(Exception):
    """Code that the language does not allow."""

    def __init__(self, cause: Message, line: int | None = None, file: str = "") -> None:
        super().__init__(cause.key)
        self._cause_ = cause
        self._line_ = line
        self._file_ = file


def is_reserved(name: str) -> bool:
    """Tells whether it is one of Python's ``__names__``, or of the sandbox's own ``_names_``."""
    return name.startswith("_") and name.endswith("_") and bool(name.strip("_"))


def is_plain(name: object) -> bool:
    """Whether an IA could have stored an attribute under this name."""
    return type(name) is str and not is_reserved(name) and name not in FORBIDDEN


def refusal_of(name: str) -> Message:
    """Returns the text that says why an IA cannot use that name."""
    key = "policy.forbidden_name" if name in FORBIDDEN else "policy.reserved_name"
    return message(key, name=excerpt(name))
