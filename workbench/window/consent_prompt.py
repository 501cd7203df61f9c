"""Asking before somebody else's Python runs, on a computer that has no kernel layer."""

import threading
from collections.abc import Iterable

from PySide6.QtCore import QObject, Signal, Slot
from PySide6.QtWidgets import QWidget

from engine.core.plugins.consent import DeclinedError, Trust, names_of, set_guard
from engine.core.plugins.library import Library, Plugin
from engine.core.texts.message import message
from engine.sandbox.viewer import has_kernel_layer
from workbench.shell.ui.prompts import ask

_LOOK_SECONDS = 0.1  # between two looks at whether the window is still there


class ConsentPrompt(QObject):
    """Asks on behalf of the thread that is about to run the code, which waits for the answer."""

    _wanted = Signal(str)

    def __init__(self, window: QWidget, library: Library) -> None:
        super().__init__(window)
        self._window = window
        self._trust = Trust(library)
        self._turn = threading.Lock()  # one question at a time: its answer may settle the next
        self._answered = threading.Event()
        self._agreed = self._ended = self._confined = False
        self._wanted.connect(self._show)
        set_guard(self._check)

    def end(self) -> None:
        """Refuses all from now on. The guard stays, since a world may still be opening."""
        self._ended = True

    def _check(self, plugins: Iterable[Plugin]) -> None:
        if self._confined or not (strangers := self._trust.strangers(plugins)):
            return
        if has_kernel_layer():  # asked only now, since it starts a process
            self._confined = True
            return
        if threading.current_thread() is threading.main_thread():  # it cannot wait for itself
            raise DeclinedError(message("consent.declined", names=names_of(strangers)))
        with self._turn:
            strangers = self._trust.strangers(strangers)
            if strangers and not self._ask_and_wait(names_of(strangers)):
                raise DeclinedError(message("consent.declined", names=names_of(strangers)))
            self._trust.accept(strangers)

    def _ask_and_wait(self, names: str) -> bool:
        self._agreed = False
        self._answered.clear()
        if not self._ended:
            self._wanted.emit(names)
        while not (self._ended or self._answered.wait(_LOOK_SECONDS)):
            pass
        return self._agreed

    def _agree(self) -> None:
        self._agreed = True

    @Slot(str)
    def _show(self, names: str) -> None:
        if not self._ended:
            answers = {"consent.run": self._agree}
            question = message("consent.question", names=names)
            box = ask(self._window, question, answers, "consent.refuse", wary=True)
            box.destroyed.connect(self._answered.set)  # "finished" comes before the button's call
