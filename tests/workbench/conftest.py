import gc
import threading
from contextlib import suppress

import pytest

from tests.support import child_processes
from tests.workbench.desk import Desk


def own_threads():
    """Daemons too. Python never forgets its stand-ins for Qt's threads, which ``quit`` joins."""
    return {t for t in threading.enumerate() if not isinstance(t, threading._DummyThread)}


@pytest.fixture(autouse=True)
def no_question_about_python(monkeypatch):
    """As on Linux, on any system. test_consent.py has the question."""
    monkeypatch.setattr("workbench.window.consent_prompt.has_kernel_layer", lambda: True)


@pytest.fixture
def qtbot(qtbot):
    """As in the application, garbage is only collected between events and on Qt's own thread.
    A widget that is collected while it paints crashes the process."""
    gc.disable()
    yield qtbot
    gc.enable()


@pytest.fixture
def desk(qtbot, lab):
    """Fails the test that leaves a thread or a process behind."""
    threads = own_threads()
    desk = Desk(qtbot, lab)
    yield desk
    desk.quit()
    lab.close()
    gc.collect()
    with suppress(qtbot.TimeoutError):  # threads first: one that is left may yet start a process
        desk.until(lambda: threads >= own_threads() and not child_processes(), 10_000)
    assert not [child.cmdline() for child in child_processes()]
    assert not own_threads() - threads
