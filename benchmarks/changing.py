"""Shapes that move on every frame, and rollback, in levels of any size."""

import statistics
import time
from collections.abc import Iterator
from functools import partial

import numpy as np
from box2d import Box2D
from scenes import Floats, boxes_at, casts, crowd, tiles
from timing import Row, Run, race

import swept


def among(level: Floats, count: int) -> tuple[Floats, Floats]:
    """Boxes of 12 px all over the level, and their deltas."""
    corners, deltas = casts(level, count, 4)
    return boxes_at(corners, 12), deltas


def our_frame(level: Floats, boxes: Floats, deltas: Floats) -> Run:
    world = swept.World(level)
    return partial(world.translate, world.add_boxes(boxes), deltas)


def their_frame(level: Floats, boxes: Floats, deltas: Floats) -> Run:
    scene = Box2D(level)
    scene.add_bodies(boxes[:, :2], boxes[:, 2:] - boxes[:, :2], deltas, kinematic=True)
    return scene.step


def frame_times(frame: Run, count: int) -> Iterator[float]:
    """Processor time is taken, so that another program's turn does not pass for a slow frame."""
    for _ in range(count):
        start = time.thread_time()
        frame()
        yield time.thread_time() - start


def rollback(level: Floats) -> tuple[Run, Run]:
    """A copy of a world with eight bodies, and a restore of that world."""
    world = swept.World(level, up=(0, 1))
    ids = world.add_bodies([(20 * i, -100) for i in range(8)], (12, 12))
    world.move_together(ids, (1, 0))
    return world.copy, partial(world.restore, world.copy())


def rows() -> Iterator[Row]:
    level = tiles(100_000)
    for where, scene in (
        ("alone", (np.empty((0, 4)), *crowd(10_000))),
        ("among 100,000 tiles", (level, *among(level, 10_000))),
    ):
        # Both play the same frames, and the mean counts those in which a tree is rebuilt.
        ours, theirs = (
            statistics.fmean(frame_times(make(*scene), 200)) for make in (our_frame, their_frame)
        )
        what = f"`translate`, 10,000 boxes {where}"
        yield Row(what, ours, "Box2D's kinematic step", theirs, faster=6)

    level = tiles(1_000_000)
    times = list(frame_times(our_frame(level, *among(level, 2000)), 2000))
    what = "The slowest of 2,000 frames, 2,000 boxes among a million tiles"
    yield Row(what, max(times), "ours at the median", statistics.median(times), within=30)

    calls = zip(("copy", "restore"), rollback(level), rollback(tiles(1000)), strict=True)
    for name, in_large, in_small in calls:
        large, small = race(in_large, in_small)
        what = f"`{name}`, eight bodies among a million tiles"
        yield Row(what, large, "ours among 1,000", small, within=1.5)
