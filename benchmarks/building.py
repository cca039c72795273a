"""Building a World, and sweep_pairs."""

import tracemalloc
from collections.abc import Iterator
from functools import partial

import shapely
from peers import pymunk_crowd
from scenes import Floats, crowd, tiles
from timing import Row, race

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

    boxes, deltas = crowd(10_000)
    pairs, step, many = race(
        partial(swept.sweep_pairs, boxes, deltas, threads=1),
        partial(pymunk_crowd(boxes, deltas).step, 1),
        partial(swept.sweep_pairs, *crowd(100_000), threads=1),
    )
    yield Row("`sweep_pairs`, 10,000 boxes", pairs, "pymunk `step`", step, faster=1)
    yield Row("`sweep_pairs`, 100,000 boxes", many, "ours on 10,000", pairs, within=18)
