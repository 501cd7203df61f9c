"""The little of Windows' COM that shortcuts and the taskbar need."""

import ctypes
import struct
import sys
import uuid
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial

assert sys.platform == "win32"

Interface = ctypes.c_void_p
PROPERTY_STORE = uuid.UUID("886d8eeb-8cf2-4446-8d02-cdba1dbdcf99").bytes_le
# The group of properties named System.AppUserModel, and the numbers of four of them.
_APP_USER_MODEL = uuid.UUID("9f4c2855-9f79-4b39-a8d0-e1d42de1d5f3").bytes_le
RELAUNCH_COMMAND, RELAUNCH_ICON, RELAUNCH_NAME, APP_ID = 2, 3, 4, 5
_QUERY, _RELEASE, _SET_VALUE, _COMMIT = 0, 2, 6, 7  # the places of methods
_WIDE_TEXT = 31


class TextValue(ctypes.Structure):
    """A PROPVARIANT that holds a text."""

    _fields_ = (
        ("kind", ctypes.c_ushort),
        ("reserved", ctypes.c_ushort * 3),
        ("text", ctypes.c_wchar_p),
        ("padding", ctypes.c_void_p),
    )


def call(interface: Interface, place: int, *arguments: object) -> None:
    """Calls the method at this place of an interface. Raises OSError if it fails."""
    kinds = [ctypes.c_int if isinstance(each, int) else ctypes.c_void_p for each in arguments]
    ctypes.WINFUNCTYPE(ctypes.HRESULT, *kinds)(place, "method")(interface, *arguments)


@contextmanager
def obtained(function: Callable[..., object], *arguments: object) -> Iterator[Interface]:
    """Holds the interface that a function gives back through its last argument."""
    interface = Interface()
    function(*arguments, ctypes.pointer(interface))
    try:
        yield interface
    finally:
        call(interface, _RELEASE)


@contextmanager
def viewed_as(interface: Interface, other: bytes) -> Iterator[Interface]:
    """Holds another interface of the same object."""
    with obtained(partial(call, interface, _QUERY), other) as view:
        yield view


def property_key(number: int) -> bytes:
    return _APP_USER_MODEL + struct.pack("<I", number)


def set_properties(store: Interface, texts: Mapping[int, str]) -> None:
    for number, text in texts.items():
        value = TextValue(kind=_WIDE_TEXT, text=text)
        call(store, _SET_VALUE, property_key(number), ctypes.pointer(value))
    call(store, _COMMIT)
