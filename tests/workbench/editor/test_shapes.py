import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from workbench.models.neonoe.editor import shapes

SIDE = 12
CELLS = st.tuples(st.integers(0, SIDE - 1), st.integers(0, SIDE - 1))
ANYWHERE = st.tuples(st.integers(-30, 40), st.integers(-30, 40))


@given(arrays(np.uint8, (SIDE, SIDE), elements=st.integers(0, 1), fill=st.nothing()), CELLS)
def test_a_flood_reaches_what_a_walk_from_cell_to_cell_does(terrain, start):
    reached, pending = set(), [start]
    while pending:
        x, y = cell = pending.pop()
        inside = 0 <= x < SIDE and 0 <= y < SIDE
        if inside and cell not in reached and terrain[y, x] == terrain[start[::-1]]:
            reached.add(cell)
            pending += [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
    assert {(x, y) for y, x in np.argwhere(shapes.flood(terrain, start))} == reached


@given(CELLS, CELLS)
def test_a_line_has_one_cell_per_step_and_no_gap(start, end):
    mask = np.zeros((SIDE, SIDE), bool)
    shapes.line(mask, start, end, 1)
    cells = np.argwhere(mask.T)
    along = int(abs(end[1] - start[1]) > abs(end[0] - start[0]))
    steps = np.diff(cells[cells[:, along].argsort()], axis=0)
    assert mask[start[::-1]] and mask[end[::-1]]
    assert (steps[:, along] == 1).all() and (abs(steps) <= 1).all()


@given(ANYWHERE, ANYWHERE, st.integers(1, 9))
def test_the_edge_of_the_map_only_cuts_a_stroke(start, end, size):
    small, large = np.zeros((SIDE, SIDE), bool), np.zeros((100, 100), bool)
    for cell in (start, end):
        shapes.stamp(small, cell, size)
        shapes.stamp(large, (cell[0] + 40, cell[1] + 40), size)
    shapes.rectangle(small, start, end)
    shapes.rectangle(large, (start[0] + 40, start[1] + 40), (end[0] + 40, end[1] + 40))
    assert (small == large[40 : 40 + SIDE, 40 : 40 + SIDE]).all()
