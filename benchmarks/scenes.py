"""The inputs that the benchmarks share. All are seeded."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
TILE = 16


def boxes_at(corners: Floats, sizes: Floats | float) -> Floats:
    return np.hstack([corners, corners + sizes])


def corners_of(boxes: Floats) -> Floats:
    """(N, 4, 2), counter-clockwise with y up."""
    return boxes[:, [[0, 1], [2, 1], [2, 3], [0, 3]]]


def box_pairs(rows: int, *, whole: bool = False) -> tuple[Floats, Floats, Floats]:
    """Boxes, deltas and obstacles, close enough that over a third collide."""
    rng = np.random.default_rng(1)

    def draw(low: int, high: int) -> Floats:
        if whole:
            return rng.integers(low, high + 1, (rows, 2)).astype(float)
        return rng.uniform(low, high, (rows, 2))

    return boxes_at(draw(0, 16), draw(1, 8)), draw(-12, 12), boxes_at(draw(0, 16), draw(1, 8))


def hill(lines: int) -> Floats:
    """A polyline of 8 px steps, none steeper than 40 degrees."""
    rises = np.random.default_rng(2).uniform(-6.5, 6.5, lines + 1)
    return np.column_stack([8.0 * np.arange(lines + 1), np.cumsum(rises)])


def tiles(count: int) -> Floats:
    """16 px tiles on a fifth of a square grid, row by row."""
    side = round((5 * count) ** 0.5)
    cells = np.sort(np.random.default_rng(3).choice(side * side, count, replace=False))
    return boxes_at(TILE * np.column_stack([cells % side, cells // side]).astype(float), TILE)


def pentagons(count: int) -> Floats:
    """Regular ones of about a tile's area, turned at random, where the tiles would be."""
    turns = np.random.default_rng(7).random((count, 1)) + np.arange(5) / 5
    spokes = np.stack([np.cos(2 * np.pi * turns), np.sin(2 * np.pi * turns)], axis=2)
    return tiles(count)[:, None, :2] + TILE / 2 + 10 * spokes


def clusters(count: int) -> Floats:
    """Boxes of 2 to 30 px, in 100 clumps far apart."""
    rng = np.random.default_rng(4)
    centres = rng.uniform(0, 1e6, (100, 2))[rng.integers(100, size=count)]
    return boxes_at(centres + rng.normal(0, 300, (count, 2)), rng.uniform(2, 30, (count, 2)))


def casts(boxes: Floats, count: int, reach: float) -> tuple[Floats, Floats]:
    """Starts anywhere among the boxes, in no order, and deltas of up to `reach` a side."""
    rng = np.random.default_rng(5)
    starts = boxes[rng.integers(len(boxes), size=count), :2] + rng.uniform(-160, 160, (count, 2))
    return starts, rng.uniform(-reach, reach, (count, 2))


def crowd(count: int) -> tuple[Floats, Floats]:
    """12 px boxes that cover a tenth of a square, and their moves of up to 4 px a side."""
    rng = np.random.default_rng(6)
    corners = rng.uniform(0, 12 * (10 * count) ** 0.5, (count, 2))
    return boxes_at(corners, 12), rng.uniform(-4, 4, (count, 2))
