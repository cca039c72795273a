"""Pairs of shapes: scalar calls and batches."""

from collections.abc import Iterator
from functools import partial
from timeit import Timer

import numpy as np
import pygame
from peers import numba_slabs, numpy_slabs
from scenes import box_pairs
from timing import Row, race

import swept


def scalar_calls() -> Iterator[Row]:
    calls = 20_000
    setup = (
        "box, delta, other = (0.5, 5.5, 4.5, 9.5), (32.5, 0.5), (12.5, 0.5, 20.5, 7.5);"
        "start, end = (0.5, 10.5), (26.5, 2.5);"
        "rect, overlapping = pygame.Rect(12, 0, 8, 7), pygame.Rect(10, 5, 4, 4);"
        "sweep, segment_box = swept.box_box_sweep, swept.segment_box"
    )
    statements = (
        "sweep(box, delta, other)",
        "rect.colliderect(overlapping)",
        "segment_box(start, end, other)",
        "rect.clipline(start, end)",
    )
    names = {"pygame": pygame, "swept": swept}
    runs = (partial(Timer(line, setup, globals=names).timeit, calls) for line in statements)
    sweep, collide, segment, clip = (seconds / calls for seconds in race(*runs))
    yield Row("`box_box_sweep`, a hit", sweep, "`Rect.colliderect`", collide, within=2)
    yield Row("`segment_box`, a hit", segment, "`Rect.clipline`", clip, faster=2)


def sweep_batches(rows: int, label: str, copy_aim: float) -> Iterator[Row]:
    inputs = box_pairs(rows)
    out, theirs = swept.box_box_sweep_batch(*inputs), swept.box_box_sweep_batch(*inputs)
    fields = (theirs.hit, theirs.t, theirs.t_exit, theirs.normal, theirs.box, theirs.depth)
    flat = [array.ravel() for array in (*inputs, *fields)]
    numba_slabs(*flat)
    assert np.allclose(theirs.box, out.box)
    assert np.array_equal(numpy_slabs(*inputs)[0], out.hit)

    source = np.ones(sum(array.nbytes for array in flat) // 16)
    sweep = partial(swept.box_box_sweep_batch, out=out, threads=1)
    times = race(
        partial(sweep, *inputs),
        partial(numpy_slabs, *inputs),
        partial(np.copyto, np.ones_like(source), source),
        partial(numba_slabs, *flat),
        partial(sweep, *box_pairs(rows, whole=True)),
        partial(sweep, *inputs, threads=2),
        seconds=2,
    )
    ours, numpy, copy, numba, grid, two = (seconds / rows for seconds in times)
    what = f"`box_box_sweep_batch`, {label} rows"
    yield Row(what, ours, "numpy slab test", numpy, faster=15)
    yield Row(what, ours, "copying as many bytes", copy, within=copy_aim)
    yield Row(what, ours, "numba kernel", numba, within=1)
    yield Row(f"{what}, whole numbers", grid, "random rows", ours, within=2)
    yield Row(f"{what}, two threads", two, "one thread", ours)


def other_batches() -> Iterator[Row]:
    rows = 10_000
    box, delta, other = box_pairs(rows)
    start = box[:, :2].copy()
    path = (start, start + delta)
    for batch, shape in (
        (swept.segment_box_batch, (other,)),
        (swept.segment_segment_batch, (other,)),
        (swept.segment_plane_batch, (other[:, :2].copy(), other[:, 2:] - other[:, :2])),
    ):
        out = batch(*path, *shape)
        [seconds] = race(partial(batch, *path, *shape, out=out, threads=1), seconds=0.3)
        yield Row(f"`{batch.__name__}`, 1e4 rows", seconds / rows, note=f"{out.hit.mean():.0%} hit")


def rows() -> Iterator[Row]:
    yield from scalar_calls()
    yield from sweep_batches(10_000, "1e4", copy_aim=3.5)
    yield from sweep_batches(1_000_000, "1e6", copy_aim=1.2)
    yield from other_batches()
