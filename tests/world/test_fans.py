"""Rays that share a start are cast together, and still equal scalar calls bit for bit."""

import random

import numpy as np
import pytest

import swept
from tests.strategies import any_lens
from tests.world.scenes import Scene, random_filter, random_point, random_shape
from tests.world.test_batches import any_shapes, assert_rows_equal_scalar_calls, plain_boxes


def deep_tree(lens):
    """With shapes that are hidden in the level's tree, and others in the dynamic one."""
    scene = Scene(random_shape(lens) for _ in range(60))
    scene.remove([3, 20])
    scene.world.update(range(40, 60), category=3)
    return scene


def random_fans(lens, count):
    """Runs of every length, so that some end in the middle of a vector, or of a block."""
    starts, ends = [], []
    while len(starts) < count:
        start = random_point(lens)
        for _ in range(lens.rng.choice([1, 5, 6, 9, 16, 16, 23])):
            x, y = random_point(lens)
            starts.append(start)
            ends.append(
                lens.rng.choices([(x, y), (start[0], y), (x, start[1]), start], [9, 2, 2, 1])[0]
            )
    return starts, ends


@pytest.mark.parametrize("make_scene", [plain_boxes, any_shapes, deep_tree])
def test_fans_full_of_ties(make_scene, isa, scale):
    for seed in range(25 * scale):
        lens = any_lens(random.Random(seed))
        scene = make_scene(lens)
        options = random_filter(lens.rng, scene)
        assert_rows_equal_scalar_calls(scene.world, "raycast", *random_fans(lens, 260), **options)


def compass(count):
    turns = 2 * np.pi * np.arange(count) / count
    return np.column_stack([np.cos(turns), np.sin(turns)])


def assert_fans_equal_scalar_calls(world, eyes, offsets, **options):
    ends = (eyes[:, None] + offsets).reshape(-1, 2)
    starts = np.repeat(eyes, len(offsets), axis=0)
    return assert_rows_equal_scalar_calls(world, "raycast", starts, ends, **options)


@pytest.mark.parametrize("origin", [0, 0.1, 3e7, 1e15, 1e19])
def test_fans_among_tiles_slopes_and_balls(origin, isa):
    """Far from a tree's origin, float32 moves its nodes by whole tiles."""
    rng, size = np.random.default_rng(1), max(16, origin * 2.0**-48)
    world = swept.World([(0, 0, 1, 1), (-origin, 0, 1 - origin, 1)] * 300)
    world.add_tiles(rng.random((40, 40)) < 0.15, size, (origin, origin))
    corners = origin + size * rng.integers(0, 40, (60, 2))
    world.add_polygons(corners[:20, None] + size * np.array([(0, 0), (1, 0), (1, 1)]))
    world.add_circles(corners[20:40], size / 2)
    world.add_boxes(np.hstack([corners[40:], corners[40:] + size]), one_way=(0, 1))
    eyes = origin + size / 2 * rng.integers(0, 80, (40, 2))
    for offsets in (4 * compass(16), 100 * compass(37), np.round(3 * compass(8))):
        hits = assert_fans_equal_scalar_calls(world, eyes, size * offsets)
        assert 0.3 < hits.hit.mean() < 1


def test_a_ray_that_just_misses_a_corner_goes_on(isa):
    world = swept.World([(10, 1e-13, 11, 1), *((x, -1, x + 1, 1) for x in range(50, 500))])
    hits = assert_fans_equal_scalar_calls(world, np.zeros((1, 2)), np.tile((999, 0), (8, 1)))
    assert hits.id.tolist() == [1] * 8


def test_a_ray_that_skims_a_floor_meets_what_stands_on_it(isa):
    world = swept.World([(-9, -9, 999, 0)])
    crate = world.add_body((500, 0), (9, 9))
    hits = world.raycast_batch((0, 1e-10), [(999, -1e-11)] * 8)
    assert hits.id.tolist() == [crate] * 8


@pytest.mark.parametrize("count", [90, 200, 600])
def test_a_fan_may_pass_more_shapes_than_it_can_list(count, isa):
    world = swept.World()
    body = world.add_body((-9, 0), (1, 1))  # It is looked up last, and wins a tie with this box.
    world.add_box((-9, -1, -8, 0))
    world.add_boxes([(x, -9, x + 0.5, 9) for x in range(1, count)], one_way=(1, 0))
    wall = world.add_segment((count, -99, count + 1, 99))
    ends = np.array([(999, y) for y in range(-8, 7)] + [(-99, 0)])
    hits = assert_fans_equal_scalar_calls(world, np.zeros((1, 2)), ends)
    assert hits.id.tolist() == [wall] * 15 + [body]


def test_each_row_keeps_its_own_filter_and_the_sign_of_its_zero(isa):
    world = swept.World([(-1, -1, 1, 1), (-9, 5, 9, 6)])
    world.add_box((-9, 3, 9, 4), category=2)
    ignore, mask = np.repeat([0, -1, 0, 0, 0], 7), np.repeat([1, 1, 1, 3, 1], 7)
    hits = world.raycast_batch((0, 0), (0, 9), ignore=ignore, mask=mask)
    assert hits.id.tolist() == np.repeat([1, 0, 1, 2, 1], 7).tolist()
    assert_rows_equal_scalar_calls(world, "raycast", [(0.0, 0), (-0.0, 0)] * 8, [(-9, 0)] * 16)
