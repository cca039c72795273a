"""The mover's worst cases, whose cost should grow about as the number of pieces near the body.

A sensor round the body should cost it little.
"""

import math
from collections.abc import Callable, Iterator
from functools import partial
from timeit import Timer

import numpy as np
from scenes import Floats
from timing import Row, Run, race

import swept

COUNTS = (100, 1000, 10_000)
WALKERS = 10_000
SIZE, UP = (10, 14), (0, 1)


def ring(count: int, radii: list[float]) -> Floats:
    """Points round the origin, at each of the radii by turns."""
    points = np.resize(radii, count) * np.exp(1j * math.tau * np.arange(count) / count)
    return np.column_stack([points.real, points.imag])


def stuck_in_polygon(count: int) -> Run:
    world = swept.World(segments=[(-13, -13), (13, -13), (13, 13), (-13, 13), (-13, -13)], up=UP)
    world.add_polygon(ring(count, [12]))
    return partial(world.move, (-5, -7), SIZE, (1, -0.5))


def stuck_in_heap(count: int) -> Run:
    corners = np.random.default_rng(count).uniform(-20, 20, (count, 2))
    world = swept.World(np.hstack([corners, corners + SIZE]), up=UP)
    return partial(world.move, (0, 0), SIZE, (1, -0.5))


def blocked_resize(count: int) -> Run:
    roof = np.column_stack([np.linspace(-20, 30, count + 1), np.resize([10, 11], count + 1)])
    world = swept.World([(-20, -9, 30, 0)], segments=roof, up=UP)
    return partial(world.resize, (0, 0), (10, 8), (12, 14))


def over_sensors(count: int) -> Run:
    world = swept.World(up=UP)
    world.add_tiles(np.ones((1, count), bool), 16, origin=(0, -16))
    world.add_boxes([(x + 11, 4, x + 15, 8) for x in range(0, 16 * count, 16)], sensor=True)
    return partial(world.move, (0, 0), SIZE, (16 * count - 10, -0.5))


def add_star(count: int) -> Run:
    star = ring(count, [1000, 10])
    return lambda: swept.World().add_polygon(star)


CASES: dict[str, Callable[[int], Run]] = {
    "A body stuck in a polygon of {:,} vertices": stuck_in_polygon,
    "A body stuck among {:,} boxes": stuck_in_heap,
    "`resize` with no room, under {:,} segments": blocked_resize,
    "One `move` over {:,} tiles and as many sensors": over_sensors,
    "`add_polygon`, a star of {:,} points": add_star,
}


def walkers(inside: bool) -> tuple[Run, Run]:
    """A batch of bodies on a tiled floor, and one of them. A pool covers them, or is above them."""
    world = swept.World(up=UP)
    world.add_tiles(np.ones((1, 1000), bool), 16, origin=(0, -16))
    world.add_box((0, 0 if inside else 50, 16_000, 100), sensor=True)
    rng = np.random.default_rng(0)
    positions = np.column_stack([rng.uniform(16, 15_000, WALKERS), np.zeros(WALKERS)])
    deltas = np.column_stack([rng.uniform(-3, 3, WALKERS), np.full(WALKERS, -0.5)])
    batch = partial(world.move_batch, positions, SIZE, deltas, threads=1)
    assert len(batch().sensed) == inside * WALKERS
    one = Timer("move((100.5, 0.0), size, (2.5, -0.5))", globals={"move": world.move, "size": SIZE})
    return partial(batch, out=batch()), partial(one.timeit, WALKERS)


def in_a_sensor() -> Iterator[Row]:
    for call, *runs in zip(("move_batch", "move"), walkers(True), walkers(False), strict=True):
        inside, outside = (seconds / WALKERS for seconds in race(*runs))
        yield Row(
            f"`{call}`, a walker inside a sensor", inside, "ours outside", outside, within=1.5
        )


def rows() -> Iterator[Row]:
    yield from in_a_sensor()
    for what, prepare in CASES.items():
        times = race(*map(prepare, COUNTS))
        for i in (1, 2):
            fewer = f"ours on {COUNTS[i - 1]:,}"
            yield Row(what.format(COUNTS[i]), times[i], fewer, times[i - 1], within=18)
