"""Building a World, and sweep_pairs."""

import tracemalloc
from collections.abc import Iterator
from functools import partial

import numpy as np
import shapely
from body_scenes import room
from box2d import Box2D
from peers import pymunk_crowd
from scenes import Floats, boxes_at, crowd, tiles
from timing import Row, Run, race

import swept


def bytes_per_box(boxes: Floats) -> str:
    tracemalloc.start()
    world = swept.World(boxes)
    kept, peak = (size / len(world) for size in tracemalloc.get_traced_memory())
    tracemalloc.stop()
    return f"{kept:.0f} bytes a box, and {peak:.0f} while building"


def add_and_cast(boxes: list[list[float]]) -> None:
    world = swept.World()
    for box in boxes:
        world.add_box(box)
        world.raycast((box[0] - 20, box[1] - 9), (box[0] + 9, box[1] + 9))


def mixed_crowd(count: int) -> tuple[Floats, Floats]:
    """Sides of 2 to 2,000 px, with as much area in each octave. They cover a tenth of a square."""
    rng = np.random.default_rng(8)
    sides = np.minimum(2 / np.sqrt(1 - rng.random((count, 1))), 2000)
    corners = rng.uniform(0, np.sqrt(10 * np.sum(sides**2)), (count, 2))
    return boxes_at(corners, sides), rng.uniform(-4, 4, (count, 2))


def box2d_crowd(boxes: Floats, deltas: Floats) -> Run:
    """A step of the same boxes in a room, once Box2D has parted those that start overlapping."""
    scene = Box2D(room(*boxes[:, 2:].max(axis=0)))
    scene.add_bodies(boxes[:, :2], boxes[:, 2:] - boxes[:, :2], deltas)
    for _ in range(30):
        scene.step()
    return scene.step


def pairs_rows() -> Iterator[Row]:
    sweep_pairs = partial(swept.sweep_pairs, threads=1)
    boxes, deltas = crowd(10_000)
    pairs, pymunk, box2d, many, mixed, many_mixed = race(
        partial(sweep_pairs, boxes, deltas),
        partial(pymunk_crowd(boxes, deltas).step, 1),
        box2d_crowd(boxes, deltas),
        partial(sweep_pairs, *crowd(100_000)),
        partial(sweep_pairs, *mixed_crowd(10_000)),
        partial(sweep_pairs, *mixed_crowd(100_000)),
    )
    yield Row("`sweep_pairs`, 10,000 boxes", pairs, "pymunk `step`", pymunk, faster=1)
    yield Row("`sweep_pairs`, 10,000 boxes", pairs, "Box2D's step", box2d, faster=15)
    yield Row("`sweep_pairs`, 100,000 boxes", many, "ours on 10,000", pairs, within=18)
    yield Row("`sweep_pairs`, 10,000 of mixed sizes", mixed, "ours on one size", pairs)
    yield Row(
        "`sweep_pairs`, 100,000 of mixed sizes", many_mixed, "ours on 10,000", mixed, within=18
    )


def rows() -> Iterator[Row]:
    small, large = tiles(10_000), tiles(100_000)
    few, build, strtree = race(
        partial(swept.World, small),
        partial(swept.World, large),
        lambda: shapely.STRtree(shapely.box(*large.T)),
    )
    yield Row("`World(boxes)`, 100,000 tiles", build, "`STRtree`", strtree, faster=2)
    yield Row("`World(boxes)`, 100,000 tiles", build, "ours on 10,000", few, within=18)
    yield Row("`World(boxes)`, per box", build / len(large), note=bytes_per_box(large))

    few, many = race(partial(add_and_cast, small.tolist()), partial(add_and_cast, large.tolist()))
    yield Row(
        "100,000 of `add_box` and a cast, in sorted order", many, "ours on 10,000", few, within=18
    )

    yield from pairs_rows()
