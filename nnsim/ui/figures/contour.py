"""Finds where a grid of numbers crosses zero (marching squares)."""

import numpy as np

from nnsim.core.arrays import Array

# A cell's corners, clockwise from the top left, as (column, row).
CORNERS = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
NEXT_CORNERS = np.roll(CORNERS, -1, axis=0)


def zero_crossings(values: Array) -> Array:
    """Line segments, shape (segments, 2, 2), as shares of the grid's width and height."""
    above = values >= 0
    first = above[:-1, :-1]
    mixed = (first != above[:-1, 1:]) | (first != above[1:, 1:]) | (first != above[1:, :-1])
    row, column = np.divmod(np.flatnonzero(mixed), len(values) - 1)
    here = values[row[:, None] + CORNERS[:, 1], column[:, None] + CORNERS[:, 0]]
    there = here[:, [1, 2, 3, 0]]
    # Zero crosses two or four sides of each such cell, so the crossings pair up in order.
    cell, side = np.nonzero((here >= 0) != (there >= 0))
    share = here[cell, side] / (here[cell, side] - there[cell, side])
    spots = CORNERS[side] + (NEXT_CORNERS[side] - CORNERS[side]) * share[:, None]
    spots += np.column_stack([column[cell], row[cell]])
    segments: Array = spots.reshape(-1, 2, 2) / (len(values) - 1)
    return segments
