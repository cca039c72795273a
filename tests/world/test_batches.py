"""Batches equal scalar calls bit for bit."""

import math
import pickle
import random

import numpy as np
import pytest

import swept
from tests.strategies import Lens, any_lens
from tests.world.scenes import (
    Scene,
    random_box,
    random_filter,
    random_ray,
    random_shape,
    random_sweep,
)

FIELDS = {
    "raycast": ("id", "t", "t_exit", "normal", "point"),
    "sweep": ("id", "t", "t_exit", "normal", "box", "depth"),
}
MAKERS = {"raycast": random_ray, "sweep": random_sweep}


def assert_rows_equal_scalar_calls(
    world, name, first, second, ignore=None, threads=None, **options
):
    hits = getattr(world, name + "_batch")(first, second, ignore=ignore, threads=threads, **options)
    ignored = np.broadcast_to(-1 if ignore is None else ignore, len(first)).tolist()
    rows = zip(first, second, ignored, strict=True)
    singles = [getattr(world, name)(a, b, ignore=id, **options) for a, b, id in rows]
    assert hits.hit.tolist() == [hit is not None for hit in singles]
    for field in FIELDS[name]:
        column = getattr(hits, field)
        wanted = np.array([getattr(hit, field) for hit in singles if hit], column.dtype)
        assert column[hits.hit].tobytes() == wanted.tobytes(), field
    missed = ~hits.hit
    assert (hits.id[missed] == -1).all()
    assert (hits.t[missed] == math.inf).all()
    assert (hits.t_exit[missed] == math.inf).all()
    assert not hits.normal[missed].any()
    if name == "raycast":
        assert np.array_equal(hits.point[missed], np.array(second)[missed])
    else:
        assert not hits.depth[missed].any()
    return hits


def plain_boxes(lens):
    """Two-way boxes alone, which batches test in vector lanes."""
    scene = Scene()
    for category in (1, 2):
        scene.add_boxes(
            [random_box(lens) for _ in range(lens.rng.choice((2, 15)))], category=category
        )
    return scene


def any_shapes(lens):
    return Scene(random_shape(lens) for _ in range(12))


@pytest.mark.parametrize("make_scene", [plain_boxes, any_shapes])
@pytest.mark.parametrize("name", FIELDS)
def test_casts_full_of_ties(name, make_scene, isa, scale):
    rng = random.Random(isa)
    for _ in range(12 * scale):
        lens = any_lens(rng)
        scene = make_scene(lens)
        first, second = zip(*(MAKERS[name](lens) for _ in range(101)), strict=True)
        options = random_filter(rng, scene)
        if rng.randrange(3) == 0:
            options["ignore"] = [rng.randint(-1, scene.next_id) for _ in first]
        assert_rows_equal_scalar_calls(scene.world, name, first, second, **options)


def test_overlap_queries(isa, scale):
    rng = random.Random(isa)
    for _ in range(8 * scale):
        lens = any_lens(rng)
        world, mask = any_shapes(lens).world, rng.choice((swept.ALL, 2))
        boxes = [random_box(lens) for _ in range(60)]
        wanted = [[row, id] for row, box in enumerate(boxes) for id in world.query(box, mask=mask)]
        assert world.query_batch(boxes, mask=mask).tolist() == wanted
        assert world.query_batch(np.reshape(boxes, (6, 10, 4)), mask=mask).tolist() == wanted


@pytest.mark.parametrize("size", [16, 0.1])
def test_every_thread_count_on_a_tile_map(size):
    rng, world = np.random.default_rng(1), swept.World()
    world.add_tiles(rng.random((80, 80)) < 0.2, size)
    world.add_polygon(np.array([(9, 9), (30, 12), (20, 15), (12, 30)]) * size)
    starts = rng.integers(0, 320, (6000, 2)) * (size / 4)
    deltas = rng.integers(-8, 9, (6000, 2)) * rng.choice(
        (size / 4, 4 * size), (6000, 1), p=(0.9, 0.1)
    )
    boxes = np.hstack([starts, starts + size / 2])
    for name, first, second in (("raycast", starts, starts + deltas), ("sweep", boxes, deltas)):
        one = assert_rows_equal_scalar_calls(
            world, name, first.tolist(), second.tolist(), threads=1
        )
        for threads in (2, 3, 8, None):
            many = getattr(world, name + "_batch")(first, second, threads=threads)
            assert pickle.dumps(many) == pickle.dumps(one)
    wanted = [[row, id] for row, box in enumerate(boxes.tolist()) for id in world.query(box)]
    for threads in (1, 2, 3, 8):
        assert world.query_batch(boxes, threads=threads).tolist() == wanted


def test_rows_broadcast():
    world = swept.World([(2, -9, 3, 9), (5, -9, 6, 9)])
    starts = np.array([(0, 0), (4, 0), (7, 0)], np.int16)
    assert world.raycast_batch(starts[:, None], [(9, 0), (-9, 0)]).id.tolist() == [
        [0, -1],
        [1, 0],
        [-1, 1],
    ]
    assert world.sweep_batch((0, 0, 1, 1), (9, 0), ignore=[-1, 0, 1]).id.tolist() == [0, 1, 0]


def test_no_rows_and_no_shapes():
    for world in (swept.World(), swept.World([(5, 5, 6, 6)])):
        assert world.raycast_batch([], []).point.shape == (0, 2)
        assert world.sweep_batch(np.empty((0, 4)), (1, 0)).id.shape == (0,)
        assert world.sweep_batch([(0, 0, 1, 1)], (1, 0)).box.tolist() == [[1, 0, 2, 1]]
        for boxes in ([], [(0, 0, 1, 1)]):
            found = world.query_batch(boxes)
            assert (found.shape, found.dtype) == ((0, 2), np.int64)


def test_out_may_hold_the_inputs():
    lens = Lens(random.Random(2), ((0.1, 0.0),), ("none",))
    world = any_shapes(lens).world
    boxes, deltas = zip(*(random_sweep(lens) for _ in range(900)), strict=True)
    out = world.sweep_batch(boxes, deltas)
    wanted = world.sweep_batch(out.box, deltas, ignore=out.id)
    assert world.sweep_batch(out.box, deltas, ignore=out.id, out=out) is out
    assert pickle.dumps(out) == pickle.dumps(wanted)
