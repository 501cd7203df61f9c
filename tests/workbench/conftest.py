import gc
import threading

import pytest

from tests.support import child_processes
from tests.workbench.desk import Desk


@pytest.fixture
def desk(qtbot, lab):
    """Fails the test that leaves a thread or a process behind."""
    threads = set(threading.enumerate())
    gc.disable()  # as in the application, widgets are only collected on their own thread
    desk = Desk(qtbot, lab)
    yield desk
    desk.quit()
    lab.close()
    gc.enable()
    gc.collect()
    desk.until(lambda: not child_processes(), 10_000)
    desk.until(lambda: all(t in threads or t.daemon for t in threading.enumerate()), 10_000)
