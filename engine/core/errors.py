"""The one error that users are meant to see."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

from engine.core.texts.catalog import english
from engine.core.texts.message import Message, excerpt, message


class InputError(Exception):
    """Bad input: a cause, the place in a file, and the file."""

    def __init__(self, cause: Message, place: str | Message = "", file: str = "") -> None:
        super().__init__(cause, place, file)
        self.cause = cause
        self.place = place
        self.file = file

    def __str__(self) -> str:

        return english().render(self.message)

    @property
    def message(self) -> Message:
        text = self.cause
        for prefix in (self.place, self.file):
            if prefix:
                text = message("error.at", place=prefix, cause=text)
        return text


@contextmanager
def in_file(file: object) -> Iterator[None]:
    """Name the file in errors raised by code that only sees its content."""
    try:
        yield
    except InputError as error:
        error.file = error.file or str(file)
        raise


def unknown(key: str, name: str, known: Iterable[str]) -> Message:
    """Say that a name does not exist, with the closest one or else the whole choice."""
    choice = list(dict.fromkeys(known))  # the alleles "D" and "d" are two names
    names = {candidate.lower(): candidate for candidate in choice}
    close = get_close_matches(excerpt(name).lower(), names, n=1)
    if close:
        hint = message("error.did_you_mean", name=names[close[0]])
    else:
        hint = message("error.choose_among", names=excerpt(", ".join(choice), 400))
    return message(key, name=excerpt(name), hint=hint)
