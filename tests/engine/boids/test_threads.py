"""A large flock on several threads."""

import multiprocessing
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing

import pytest

from engine.core.jit import tick_threads as threads
from tests.engine.planes import plane, play


def thousands(edges="wrap"):
    """Enough for five threads, in unequal shares. The blind have to search for their nearest."""
    blind = {name: {"enabled": False} for name in ("cohesion", "alignment", "repulsion")}
    flocks = [
        {"name": "many", "count": 4000, "placed": [[50, 50]] * 3},
        {"name": "fast", "count": 900, "max_speed": 4, "view_angle": 360},
        {"name": "blind", "count": 200, "separation": {"distance": 1}} | blind,
    ]
    keys = {"width": 800, "height": 600, "walls": [[100, 100, 700, 500]], "species": flocks}
    return closing(plane("boids", edges=edges, **keys))


def digest_after(ticks, edges="wrap"):
    with thousands(edges) as sky:
        return play(sky, ticks).digest()


@pytest.fixture
def cores(monkeypatch):
    return lambda count: monkeypatch.setattr(threads, "usable_cores", lambda: count)


@pytest.fixture
def new_threads():
    before = set(threading.enumerate())
    return lambda: set(threading.enumerate()) - before


@pytest.mark.parametrize("edges", ["wrap", "walls"])
def test_the_digest_is_the_same_with_1_2_and_5_threads(cores, new_threads, edges):
    digests = set()
    for count in (1, 2, 5):
        cores(count)
        with thousands(edges) as sky:
            digests.add(play(sky, 60).digest())
            assert min(1, count - 1) <= len(new_threads()) < count
    assert len(digests) == 1


def test_five_threads_work_at_once_and_each_boid_is_steered_once(cores):
    cores(5)
    all_there, steered = threading.Barrier(5, timeout=30), []

    def work(first, end):
        all_there.wait()
        steered.extend(range(first, end))

    with closing(threads.TickThreadPool()) as five:
        five.share(work, 5103)
    assert sorted(steered) == list(range(5103))


def test_an_error_in_another_thread_reaches_the_caller(cores):
    cores(2)
    both_there = threading.Barrier(2, timeout=30)

    def work(first, end):
        both_there.wait()
        if first:
            raise MemoryError

    with closing(threads.TickThreadPool()) as two, pytest.raises(MemoryError):
        two.share(work, 2000)


def test_worlds_that_play_at_once_do_not_disturb_each_other(cores):
    cores(1)
    alone = digest_after(20)
    cores(3)
    with ThreadPoolExecutor(3) as windows:
        assert list(windows.map(digest_after, [20] * 3)) == [alone] * 3


def test_closing_ends_the_threads_even_after_a_rewind_and_a_reset(cores, new_threads):
    cores(2)
    with thousands() as sky:
        state = play(sky, 3).save()
        digest, threads = play(sky, 3).digest(), new_threads()
        sky.go_back(state)
        assert play(sky, 3).digest() == digest
        sky.reset()
        assert play(sky, 6).digest() == digest
        assert len(threads) == 1 and new_threads() == threads
    assert not new_threads()


def test_a_small_flock_starts_no_thread(cores, new_threads):
    cores(5)
    with closing(plane("boids", species=[{"count": 1999}])) as sky:
        play(sky, 2)
        assert not new_threads()


def test_a_worker_process_keeps_to_one_core():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert pool.submit(threads.usable_cores).result() == 1
