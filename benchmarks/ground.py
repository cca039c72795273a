"""Points on a hill."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from box2d import Box2D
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


def falls_onto(standing: Floats) -> tuple[Floats, Floats]:
    """Starts up to 8 px above the ground, and deltas of which about half reach it."""
    rng = np.random.default_rng(1)
    dx = rng.uniform(-6, 6, POINTS)
    falling = standing + rng.uniform(0, 8, (POINTS, 1)) * (0, 1)
    return falling, np.column_stack([dx, np.full(POINTS, -4.0)])


def beside_box2d(lines: int) -> Iterator[Row]:
    """Box2D's rays are the steps' own paths."""
    points = hill(lines)
    ground, standing = standing_on(points)
    falling, delta = falls_onto(standing)
    peer = Box2D(outlines=np.stack([points[:-1], points[1:]], axis=1))
    out = swept.ground_step_batch(falling, delta, ground)
    assert np.mean(np.isfinite(peer.cast_rays(falling, delta)) == out.hit) > 0.99
    times = race(
        partial(swept.ground_step_batch, falling, delta, ground, out=out, threads=1),
        partial(swept.slope_move_batch, standing, delta[:, 0].copy(), ground, out=out, threads=1),
        partial(peer.cast_rays, falling, delta),
    )
    step, walk, ray = (time / POINTS for time in times)
    yield Row(f"`ground_step_batch`, {lines:,} lines", step, "Box2D ray", ray, faster=12)
    yield Row(f"`slope_move_batch`, {lines:,} lines", walk, "Box2D ray", ray, faster=5)


def rows() -> Iterator[Row]:
    points = hill(1_000)
    python = PythonHill(points)
    ground, standing = standing_on(points)
    falling, delta = falls_onto(standing)
    dx = delta[:, 0].copy()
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
    yield from beside_box2d(1_000)
    yield from beside_box2d(100_000)
