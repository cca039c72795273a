"""Scenes that strain the tree: its node tests must lose nothing, and it must stay shallow."""

import math
import random

import numpy as np
import pytest

import swept
from tests.world.judge import judge_query, judge_ray, judge_sweep
from tests.world.scenes import Scene, box_shape, polygon_shape, segment_shape

COUNT = 300


def scattered(rng, size=1.0, offset=0.0):
    cells = [(rng.randrange(60), rng.randrange(60)) for _ in range(COUNT)]
    return [box_shape([offset + size * v for v in (x, y, x + 1, y + 1)]) for x, y in cells]


def clusters(rng):
    return [
        shape.moved((1e6 * (i % 3), -1e4 * (i % 2))) for i, shape in enumerate(scattered(rng, 1e-3))
    ]


def cog(rng):
    turns = [(40 + 9 * (i % 2) + rng.random(), i * math.tau / 60) for i in range(60)]
    return [polygon_shape([(r * math.cos(turn), r * math.sin(turn)) for r, turn in turns])]


SCENES = {
    "identical boxes": lambda rng: [box_shape((0.1, 0.2, 1.3, 1.4))] * 70,
    "one huge box": lambda rng: [*scattered(rng), box_shape((-1e100, -1e100, 1e100, 0))],
    "clusters": clusters,
    "long diagonals": lambda rng: [segment_shape((i, 0, i + 1e4, 1e4)) for i in range(40)],
    "near 1e9": lambda rng: scattered(rng, 0.1, 1e9),
    "huge": lambda rng: scattered(rng, 1e97),
    "beyond float32": lambda rng: scattered(rng, 1e37),
    "tiny": lambda rng: scattered(rng, 1e-45),
    "subnormal": lambda rng: scattered(rng, 5e-324),
    "doubling": lambda rng: [box_shape((2.0**i, 0, 1.5 * 2.0**i, 1)) for i in range(-900, 300, 20)],
    "points": lambda rng: [box_shape(shape.bounds[:2] * 2) for shape in scattered(rng)],
    "cog": cog,
}


@pytest.mark.parametrize("bulk", [False, True], ids=["one by one", "in bulk"])
@pytest.mark.parametrize("name", SCENES)
def test_long_casts_from_vertex_to_vertex(name, bulk, scale):
    rng = random.Random(name)
    scene = Scene(SCENES[name](rng))
    if bulk:
        scene.world = scene.world.copy()
    scene.check()
    vertices = [point for shape in scene.shapes.values() for point in shape.points]
    found = 0
    for _ in range(5 * min(scale, 20)):
        (x0, y0), (x1, y1) = rng.choice(vertices), rng.choice(vertices)
        shape = rng.choice(list(scene.shapes.values())).bounds
        width = max(min(shape[2] - shape[0], 1e97), 4 * math.ulp(x0), 4 * math.ulp(y0))
        if max(abs(x0), abs(x1)) == 1e100:
            x0, y0, x1, y1 = x0 / 4, y0 / 4, x1 / 4, y1 / 4
        box = x0 - width, y0 - width, x0, y0
        found += bool(judge_ray(scene, (x0, y0), (x1, y1)))
        found += bool(judge_ray(scene, (x0 - width, y1), (x1, y1)))
        found += bool(judge_sweep(scene, box, (x1 - x0, y1 - y0)))
        judge_query(scene, (min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)))
    assert found


@pytest.mark.parametrize("reach", [1e3, 1e9, 1e17, 1e99])
def test_a_ray_from_far_away_finds_the_corner_that_it_grazes(reach):
    scene = Scene([*scattered(random.Random(1), 0.1, 3.0), box_shape((-1, 0, 0, 1))])
    for dx, dy in ((1, 1), (1, 2), (4, 1), (1, 0), (0, 1)):
        end = dx * reach, dy * reach
        assert judge_ray(scene, (-end[0], -end[1]), end).id == COUNT
        judge_sweep(scene, (-2, -3, -1.5, -2), end)


def test_a_ray_that_barely_moves_on_one_axis():
    scene = Scene(box_shape((x, 0, x + 1, 1)) for x in range(0, 200, 2))
    for tiny in (5e-324, 1e-300, 1e-46, 1e-39):
        assert judge_ray(scene, (-0.5, -tiny), (199.5, tiny)).id == 50
        assert judge_sweep(scene, (-1.5, -1, -0.5, -tiny), (200, 2 * tiny)).id == 49


def test_the_tree_stays_shallow_when_boxes_come_in_order():
    world = swept.World()
    for x in range(20_000):
        world.add_box((x, 0, x + 1, 1))
    assert world._validate() <= 2 * swept.World(world.bounds_of(world.ids()))._validate()
    assert world.raycast((12_345.5, 9), (12_345.5, -9)).id == 12_345


@pytest.mark.parametrize("moving", [20, 400, 2000])
def test_boxes_that_move_every_frame_are_still_found(moving):
    rng = np.random.default_rng(moving)
    corners = rng.uniform(0, 500, (2000, 2))
    boxes = np.hstack([corners, corners + 4])
    world = swept.World(boxes)
    built = world._validate()
    for _ in range(30):
        ids, deltas = rng.permutation(2000)[:moving], rng.normal(0, 40, (moving, 2))
        world.translate(ids, deltas)
        boxes[ids] += np.tile(deltas, 2)
        assert world._validate() <= 2 * built
        start, end = rng.uniform(0, 500, (2, 2))
        wanted = np.flatnonzero(swept.segment_box_batch(start, end, boxes).hit)
        assert sorted(hit.id for hit in world.raycast_all(start, end)) == wanted.tolist()
