"""Casts and moves among 100,000 shapes, beside one pymunk ray."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import shapely
from peers import EVERYTHING, pymunk_level
from scenes import Floats, boxes_at, casts, clusters, hill, tiles
from timing import Row, Run, race

import swept

SHAPES, QUERIES = 100_000, 20_000
BODY = (12.0, 12.0)
PYMUNK = "pymunk ray"


def tuples(array: Floats) -> list[tuple[float, ...]]:
    return list(map(tuple, array.tolist()))


def ray_loops(boxes: Floats, world: swept.World, start: Floats, end: Floats) -> tuple[Run, Run]:
    """The same rays one at a time: ours, and pymunk's."""
    rays = list(zip(tuples(start), tuples(end), strict=True))
    raycast, query = world.raycast, pymunk_level(boxes).segment_query_first

    def ours() -> None:
        for a, b in rays:
            raycast(a, b)

    def theirs() -> None:
        for a, b in rays:
            query(a, b, 0, EVERYTHING)

    return ours, theirs


def walkers(world: swept.World, start: Floats) -> tuple[Floats, Floats]:
    """Bodies that have dropped to a floor, and a step to either side under gravity."""
    rng = np.random.default_rng(0)
    landed = world.move_batch(start, BODY, (0, 1e4))
    position = rng.choice(landed.position[landed.on_floor], QUERIES)
    return position, np.column_stack([rng.uniform(-3, 3, QUERIES), np.full(QUERIES, 0.5)])


def per_frame(seconds: float) -> str:
    return f"{round(1 / 60 / seconds, -3):,.0f} bodies in a 60 Hz frame"


def on_tiles() -> Iterator[Row]:
    boxes = tiles(SHAPES)
    world = swept.World(boxes, up=(0, -1))
    start, delta = casts(boxes, QUERIES, 32)
    end, bodies = start + delta, boxes_at(start, 12)
    position, step = walkers(world, start)
    steps = list(zip(tuples(position), tuples(step), strict=True))
    lines = shapely.linestrings(np.stack([start, end], axis=1))

    def move_each() -> None:
        move = world.move
        for place, by in steps:
            move(place, BODY, by)

    batches = [
        partial(call, *arguments, out=call(*arguments))
        for call, *arguments in (
            (world.raycast_batch, start, end),
            (world.sweep_batch, bodies, delta),
            (world.move_batch, position, BODY, step),
        )
    ]
    times = race(
        *ray_loops(boxes, world, start, end),
        partial(shapely.STRtree(shapely.box(*boxes.T)).query, lines),
        move_each,
        *(partial(batch, threads=threads) for threads in (1, 2) for batch in batches),
        seconds=5,
    )
    ray, pymunk, strtree, move, rays, sweeps, moves, *two = (time / QUERIES for time in times)
    yield Row("`raycast`", ray, PYMUNK, pymunk, faster=6)
    yield Row("`raycast_batch`", rays, PYMUNK, pymunk, faster=30)
    yield Row("`sweep_batch`", sweeps, PYMUNK, pymunk, faster=30)
    yield Row("`sweep_batch`", sweeps, "`STRtree.query`", strtree, faster=3)
    yield Row("`move`", move, PYMUNK, pymunk, faster=3)
    yield Row("`move_batch`", moves, PYMUNK, pymunk, faster=10)
    yield Row("`move_batch` on tiles", moves, note=per_frame(moves))
    for batch, one, both in zip(batches, (rays, sweeps, moves), two, strict=True):
        yield Row(f"`{batch.func.__name__}`, two threads", both, "ours on one", one, faster=1.7)


def on_hills() -> Iterator[Row]:
    points = hill(SHAPES)
    world = swept.World(segments=points, up=(0, -1))
    start = np.random.default_rng(1).choice(points[4:-4], QUERIES) - (3.3, 40)
    position, step = walkers(world, start)
    out = world.move_batch(position, BODY, step)
    [seconds] = race(partial(world.move_batch, position, BODY, step, out=out, threads=1))
    yield Row("`move_batch` on hills", seconds / QUERIES, note=per_frame(seconds / QUERIES))


def other_rays(what: str, boxes: Floats, reach: float) -> Row:
    world = swept.World(boxes)
    start, delta = casts(boxes, QUERIES, reach)
    end = start + delta
    batch = partial(world.raycast_batch, start, end, out=world.raycast_batch(start, end), threads=1)
    ours, theirs = race(batch, ray_loops(boxes, world, start, end)[1])
    return Row(f"`raycast_batch`, {what}", ours / QUERIES, PYMUNK, theirs / QUERIES)


def rows() -> Iterator[Row]:
    yield from on_tiles()
    yield from on_hills()
    yield other_rays("up to 2,000 px", tiles(SHAPES), 2000)
    yield other_rays("clustered boxes", clusters(SHAPES), 32)
