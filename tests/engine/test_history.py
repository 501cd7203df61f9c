import numpy as np
import pytest

from engine.core.run.history import CAPACITY, HIGH, LOW, MEAN, MOST_VALUES, RECENT, History
from engine.core.simulation.journal import MAX_EVENTS, Event, Journal
from engine.core.simulation.protocol import Measure, Measures

ONE = (Measure("population", "herbivore"),)
TWO = (Measure("births"), *ONE)


@pytest.mark.parametrize("length", [30_000, pytest.param(1_000_000, marks=pytest.mark.slow)])
def test_a_long_history_stays_bounded_and_keeps_its_spikes(length):
    history, values = History(), np.full((length, 1), 10.0)
    spikes = {7: 900, length // 3: -900, length // 2 + 1: 500}
    for tick, height in spikes.items():
        values[tick] = height
    for tick in range(length):
        history.record(tick, Measures(ONE, values[tick], ()))
    _, ticks, rows = history.series()
    assert CAPACITY / 4 < len(ticks) <= CAPACITY and ticks[0] == 0
    assert ticks[-RECENT:].tolist() == list(range(length - RECENT, length))
    for tick, height in spikes.items():
        row = np.searchsorted(ticks, tick, "right") - 1
        assert rows[row, HIGH if height > 0 else LOW, 0] == height
    assert (rows[:, HIGH] > 10).sum() == 2
    assert rows[:, MEAN, 0] @ np.diff(ticks, append=length) == pytest.approx(values.sum())


def test_thousands_of_measures_take_room_as_they_need_it_and_within_a_bound():
    history, names = History(), tuple(Measure("genotype", str(n)) for n in range(4096))

    def room_after(ticks):
        for tick in ticks:
            history.record(tick, Measures(names, np.full(len(names), float(tick == 7)), ()))
        return history.series().values.base.size

    assert room_after(range(10)) < 3 * 50 * len(names)
    assert room_after(range(10, 2500)) <= 3 * MOST_VALUES
    _, ticks, rows = history.series()
    assert ticks[-256:].tolist() == list(range(2244, 2500)) and rows[:, HIGH].max() == 1


def test_a_measure_that_comes_later_has_no_past():
    history = History()
    for tick in range(2 * CAPACITY):
        late = tick > 100
        history.record(tick, Measures(TWO if late else ONE, np.array([7.0, 1.0][not late :]), ()))
    names, ticks, rows = history.series()
    assert names == (*ONE, TWO[0]) and (rows[:, :, 0] == 1).all()
    assert np.isnan(rows[ticks < 90, :, 1]).all() and (rows[ticks >= 100, :, 1] == 7).all()


def test_recording_a_tick_again_replaces_it_but_not_in_a_series_already_taken():
    history = History()
    history.record(0, Measures(ONE, np.array([1.0]), ()))
    taken = history.series()
    history.record(0, Measures(ONE, np.array([2.0]), ()))
    assert taken.values.ravel().tolist() == [1] * 3
    assert history.series().values.ravel().tolist() == [2] * 3


def test_a_flood_of_one_kind_of_event_does_not_push_out_the_others():
    journal = Journal()
    journal.add(Event(0, "notice", "A", "first"))
    for tick in range(2 * MAX_EVENTS):
        journal.add(Event(tick, "refusal", "A", "no"))
    assert [event.text for event in journal.since(0)] == ["first", *["no"] * MAX_EVENTS]
    assert len(journal.since(journal.serial - 2)) == 2
    assert journal.since(journal.serial + 5) == []  # a reader that has not seen the reset yet
