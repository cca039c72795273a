"""Points on a hill."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from peers import PythonHill
from scenes import Floats, hill
from timing import Row, race

import swept

POINTS = 10_000


def standing_on(points: Floats) -> tuple[swept.Ground, Floats]:
    ground = swept.Ground(points)
    x = np.random.default_rng(0).uniform(16, points[-1, 0] - 16, POINTS)
    above = np.column_stack([x, np.interp(x, *points.T) + 1])
    return ground, swept.ground_step_batch(above, (0, -2), ground).position


def rows() -> Iterator[Row]:
    rng = np.random.default_rng(1)
    points = hill(1_000)
    python = PythonHill(points)
    ground, standing = standing_on(points)
    dx = rng.uniform(-6, 6, POINTS)
    falling = standing + rng.uniform(0, 8, (POINTS, 1)) * (0, 1)
    delta = np.column_stack([dx, np.full(POINTS, -4.0)])
    falls, walks = np.hstack([falling, delta]).tolist(), np.column_stack([standing, dx]).tolist()

    out = swept.slope_move_batch(standing, dx, ground)
    assert np.allclose([python.slope_move(*row)[0] for row in walks], out.position)
    large, on_large = standing_on(hill(100_000))
    slope_move = partial(swept.slope_move_batch, out=out, threads=1)
    times = race(
        partial(swept.ground_step_batch, falling, delta, ground, out=out, threads=1),
        lambda: [python.step(*row) for row in falls],
        partial(slope_move, standing, dx, ground),
        lambda: [python.slope_move(*row) for row in walks],
        partial(slope_move, on_large, dx, large),
        partial(slope_move, standing, dx, ground, threads=2),
        seconds=2,
    )
    step, python_step, walk, python_walk, walk_large, two = (time / POINTS for time in times)
    yield Row("`ground_step_batch`, 1,000 lines", step, "plain Python", python_step, faster=10)
    yield Row("`slope_move_batch`, 1,000 lines", walk, "plain Python", python_walk, faster=10)
    yield Row("`slope_move_batch`, 100,000 lines", walk_large, "ours on 1,000", walk)
    yield Row("`slope_move_batch`, two threads", two, "ours on one", walk)
