"""Pairs of shapes: scalar calls and batches."""

import json
import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path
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
    yield Row(f"{what}, whole numbers", grid, "ours on random rows", ours, within=2)
    yield Row(f"{what}, two threads", two, "ours on one", ours)


def other_batches() -> Iterator[Row]:
    rows = 10_000
    box, delta, other = box_pairs(rows)
    start = box[:, :2].copy()
    path = (start, start + delta)
    calls = (
        partial(swept.segment_box_batch, *path, other),
        partial(swept.segment_segment_batch, *path, other),
        partial(swept.segment_plane_batch, *path, other[:, :2].copy(), other[:, 2:] - other[:, :2]),
    )
    runs = [partial(call, out=call(), threads=1) for call in calls]
    times = [seconds / rows for seconds in race(*runs)]
    for call, seconds in zip(calls, times, strict=True):
        yield Row(f"`{call.func.__name__}`, 1e4 rows", seconds, note=f"{call().hit.mean():.0%} hit")
    what = "`segment_plane_batch`, 1e4 rows"
    yield Row(what, times[2], "ours against boxes", times[0], within=2)


def real_level() -> Iterator[Row]:
    """Players against every solid rectangle of a shipped game's level, in one broadcast call."""
    if "SWEPT_LEVELS" not in os.environ:
        return
    path = Path(os.environ["SWEPT_LEVELS"], "retux/levels/retux-02.json")
    [layer] = (each for each in json.loads(path.read_bytes())["layers"] if each["name"] == "solid")
    solids = swept.from_xywh([(o["x"], o["y"], o["width"], o["height"]) for o in layer["objects"]])
    rng = np.random.default_rng(0)
    corners = rng.uniform(0, (8000, 960), (100_000, 1, 2))
    players = np.concatenate([corners, np.add(corners, (14, 28))], axis=-1)
    deltas = rng.uniform(-40, 40, corners.shape)
    out = swept.box_box_sweep_batch(players, deltas, solids)
    for i, j in np.vstack([np.argwhere(out.hit)[:300], np.argwhere(~out.hit)[:300]]):
        exact = swept.reference.box_box_sweep(players[i, 0], deltas[i, 0], solids[j])
        assert (exact is not None) == out.hit[i, j]
        assert exact is None or exact.normal == tuple(out.normal[i, j])
        assert exact is None or abs(exact.t - out.t[i, j]) < 1e-12
    [seconds] = race(
        partial(swept.box_box_sweep_batch, players, deltas, solids, out=out, threads=1)
    )
    what = f"100,000 boxes against the {len(solids)} solids of a reTux level"
    yield Row(
        what,
        seconds / out.hit.size,
        note=f"{out.hit.size / seconds / 1e6:.0f} million pairs a second",
    )


def rows() -> Iterator[Row]:
    yield from scalar_calls()
    yield from sweep_batches(10_000, "1e4", copy_aim=3.5)
    yield from sweep_batches(1_000_000, "1e6", copy_aim=1.2)
    yield from other_batches()
    yield from real_level()
