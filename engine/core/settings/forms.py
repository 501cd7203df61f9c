"""A dialog described as data. Settings and IA dialogs both become one."""

from typing import Annotated, Any, Literal

import msgspec

from engine.core.texts.message import Message

FieldKind = Literal[
    "number", "slider", "check", "choice", "text", "numbers", "colour", "label", "group"
]
MAX_FIELDS = 200
Text = Message | Annotated[str, msgspec.Meta(max_length=2000)]
Bound = Annotated[float, msgspec.Meta(ge=-1e9, le=1e9)]


class FormField(msgspec.Struct, frozen=True):
    kind: FieldKind
    label: Text
    value: Any = None  # a choice's value is the index of its option
    default: Any = None
    minimum: Bound = 0
    maximum: Bound = 0
    decimals: Annotated[int, msgspec.Meta(ge=0, le=6)] = 0
    unit: Text = ""
    help: Text = ""
    options: Annotated[list[Text], msgspec.Meta(max_length=MAX_FIELDS)] = []
    # The index of another field, and the value that it must have for this one to be enabled.
    enabled_when: tuple[int, Any] | None = None
    slider_end: Bound = 0  # if it is short of the maximum


class Form(msgspec.Struct, frozen=True):
    title: Text
    fields: Annotated[list[FormField], msgspec.Meta(max_length=MAX_FIELDS)]
