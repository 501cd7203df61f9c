"""The kinds of question that a step asks, and what a reply to one is worth."""

from typing import Annotated, Final, Literal

from msgspec import Meta

from engine.core.errors import InputError
from engine.core.settings.declaring import Settings, check_at_most, ranged
from engine.core.texts.message import message

MAX_CHOICES = 8
SKETCH_POINTS: Final = 41  # evenly spaced, from tick 0 to the step's last
LARGEST = 1e12
Kind = Literal["text", "choice", "number", "sketch"]
Part = Literal["predict", "ask"]  # the question before the run, and the one after
PARTS: Final[tuple[Part, Part]] = ("predict", "ask")
Number = Annotated[float, ranged(-LARGEST, LARGEST)]


class Question(Settings, frozen=True, kw_only=True):
    """How a question is answered and marked. Its words are among the lab's texts."""

    kind: Kind = "text"
    right: Number | None = None  # the number, or the rank of the choice from 1
    within: Annotated[float, ranged(0, LARGEST)] = 0.0  # how far off a number may be
    points: Annotated[float, ranged(0, 100)] | None = None
    measure: Annotated[str, Meta(max_length=200)] = ""  # that a sketch is of
    top: Annotated[float, ranged(0, LARGEST)] = 0.0  # of a sketch's axis

    def worth(self, part: Part) -> float:
        """Returns its points. Unless it says otherwise, a prediction is not marked."""
        if self.points is not None:
            return self.points
        return float(part == "ask" or self.right is not None)

    def is_right(self, reply: str) -> bool | None:
        """Marks a choice or a number. None means that the teacher has to."""
        if self.right is None or self.kind not in ("choice", "number"):
            return None
        given = number_in(reply)
        margin = self.within + 1e-9 * max(1, abs(self.right))  # 0.4 - 0.3 is above 0.1
        return given is not None and abs(given - self.right) <= margin


def number_in(reply: str) -> float | None:
    """Reads a reply to a number or a choice, which is kept as Python writes it."""
    try:
        number = float(reply)
    except ValueError:
        return None
    return number if abs(number) <= LARGEST else None


def choice_in(reply: str, choices: list[str]) -> str:
    """Returns the words of the choice that a reply names, or nothing."""
    return next((words for rank, words in enumerate(choices, 1) if reply == str(rank)), "")


def check_question(question: Question, part: Part, choices: int, place: str) -> None:
    """Raises InputError unless its keys suit its kind. Its texts give it so many choices."""
    if question.kind == "choice":
        if choices < 2:
            raise InputError(message("error.lab_few_choices"), place)
        if question.right is not None:
            if question.right < 1 or question.right % 1:
                raise InputError(message("error.lab_no_such_choice"), f"{place}.right")
            check_at_most(question.right, f"{place}.right", choices, f"{part}_choices")
    if question.right is not None and question.kind in ("text", "sketch"):
        raise InputError(message("error.lab_right_unused"), f"{place}.right")
    if question.kind == "sketch" and (part != "predict" or not question.top):
        raise InputError(message("error.lab_sketch"), place)
