"""Whether kernels are being compiled, which holds a world up for seconds."""

from contextlib import suppress
from functools import cache

from numba.core import event
from PySide6.QtCore import QObject, Qt, QTimer, Signal

_STEADY_MILLISECONDS = 150  # so that the gap between two kernels does not show


class Compiling(QObject):
    """Listens to numba, and is ``active`` while any thread compiles."""

    changed = Signal()
    counted = Signal(int)  # from any thread: 1 at a kernel's start, -1 at its end

    def __init__(self) -> None:
        super().__init__()
        self.active, self._kernels = False, 0
        self._steady = QTimer(self, singleShot=True, interval=_STEADY_MILLISECONDS)
        self._steady.timeout.connect(self._announce)
        self.counted.connect(self._count, Qt.ConnectionType.QueuedConnection)
        event.register("numba:compile", _Listener(self))

    def _count(self, change: int) -> None:
        self._kernels = max(0, self._kernels + change)
        if bool(self._kernels) == self.active:
            self._steady.stop()
        elif not self._steady.isActive():
            self._steady.start()

    def _announce(self) -> None:
        self.active = bool(self._kernels)
        self.changed.emit()


class _Listener(event.Listener):  # type: ignore[misc]
    def __init__(self, watcher: Compiling) -> None:
        self._watcher = watcher

    def on_start(self, _: object) -> None:
        self._count(1)

    def on_end(self, _: object) -> None:
        self._count(-1)

    def _count(self, change: int) -> None:
        with suppress(RuntimeError):  # the application has ended
            self._watcher.counted.emit(change)


@cache
def compiling() -> Compiling:
    return Compiling()
