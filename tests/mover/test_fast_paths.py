"""The fast paths give the same bits as the whole mover."""

from dataclasses import replace

import numpy as np
import pytest

import swept

from .play import cluttered_room, keys, odd_size
from .scenes import BUILDS, UP, Scene, free_body, hills, in_views, seeded, terrain, tiles

FIELDS = [name for name in dir(swept.Move) if not name.startswith("_")]
NOT_FOG = 1  # A mask.


def add_fog(world):
    """The fast paths need a short list of what is near, and these shapes make it overflow."""
    world.add_boxes([(-1e9, -1e9, 1e9, 1e9)] * 128, category=2)
    return world


def landscape(rng, kind):
    if kind == "tiles":
        return [tile for tile in tiles(range(-30, 30), [-1], 8) if rng.random() < 0.95]
    if kind == "clutter":
        return cluttered_room(rng)
    shapes = terrain([(x - 200, y - 60) for x, y in hills(rng, 30)], rng.choice(BUILDS))
    return [replace(shape, one_way=UP) for shape in shapes] if kind == "one-way" else shapes


@in_views
@pytest.mark.parametrize("kind", ["tiles", "hills", "one-way", "clutter"])
def test_a_move_is_the_same_in_fog(view, kind, scale):
    for game in range(2 * scale):
        rng = seeded("fast paths", view.name, kind, game)
        shapes = landscape(rng, kind)
        foggy = add_fog(Scene(shapes, view).world)
        size = rng.choice([(8, 8), odd_size(rng)])
        options = {"stick": rng.random() < 0.8, "step_height": rng.choice([0, 3])}
        body = free_body(Scene(shapes, view), rng, size, **options)
        for dx, dy in keys(rng, body, 150):
            body.move(rng.choice([dx, dx, round(dx)]), rng.choice([dy] * 9 + [0]))
            arguments, given, fast = body.last
            slow = foggy.move(*arguments, **given, mask=NOT_FOG)
            for field in FIELDS:
                assert repr(getattr(fast, field)) == repr(getattr(slow, field)), body.last


def tile_worlds(rng, tile, origin):
    """The same tiles with and without fog. Some are a hair out of line, thin or one-way.

    Sensors cover many of them.
    """
    cells = np.argwhere(rng.random((24, 24)) < 0.15)
    cells = np.unique(np.vstack([cells, np.add(cells, (1, 0)), np.add(cells[::2], (0, 1))]), axis=0)
    boxes = np.hstack([cells, cells + 1.0])
    odd = rng.random(boxes.shape) < rng.choice([0, 0.05])
    boxes += odd * (1, 1, -1, -1) * rng.choice([1e-14, 1e-7, 1e-4, 0.125, 0.5], boxes.shape)
    boxes = rng.permutation(origin + tile * boxes)
    pools = rng.integers(0, 24, (12, 2))
    pools = origin + tile * np.hstack([pools, pools + rng.integers(1, 12, (12, 2))])
    up = (0, rng.choice([-1, 1]))
    worlds = swept.World(boxes[9:], up=up), swept.World(boxes[9:], up=up)
    for world in worlds:
        world.add_boxes(boxes[:9], one_way=up)
        world.add_boxes(pools, sensor=True)
    add_fog(worlds[1])
    return worlds


def test_jumps_landings_and_walls_among_tiles(scale):
    for game in range(20 * scale):
        rng, rows = np.random.default_rng(game), 150
        tile, origin = rng.choice([16, 16, 1.1]), rng.choice([0, -200, 70000.3])
        clear, foggy = tile_worlds(rng, tile, origin)
        size = tile * rng.choice([0.5, 0.75, 1, 0.61, 1.5], (rows, 2))
        position = origin + tile / 8 * rng.integers(0, 8 * 24, (rows, 2))
        options = {
            "step_height": tile * rng.choice([0, 0, 0.125, 1]),
            "nudge": tile * rng.choice([0, 0, 0.25], 2),
            "stick": rng.random() < 0.8,
            "mask": NOT_FOG,
        }
        run = np.zeros(rows)
        for _ in range(16):
            run = np.where(rng.random(rows) < 0.3, rng.integers(-2, 3, rows), run)
            delta = tile / 8 * np.column_stack([run, rng.integers(-4, 3, rows) * clear.up[1]])
            delta *= rng.choice([1, 1, 1, 1, 0.77, 1 - 1e-7, 1 + 1e-15, 1e-14], (rows, 2))
            fast, slow = (w.move_batch(position, size, delta, **options) for w in (clear, foggy))
            for field in fast._fields:
                assert getattr(fast, field).tobytes() == getattr(slow, field).tobytes(), game
            position = fast.position


@pytest.mark.parametrize(
    "form",
    [
        {"size": (6, 9)},
        {"size": (0, 4), "radius": 3},
        {"size": (0, 0), "hull": [(0, 0), (6, 1), (2, 7)]},
    ],
    ids=["box", "capsule", "hull"],
)
def test_flights_that_graze_slopes(form, scale):
    for game in range(4 * scale):
        rng, rows = np.random.default_rng(game), 400
        origin = rng.choice([0, 70000.3])
        clear, foggy = swept.World(up=(0, 1)), swept.World(up=(0, 1))
        for corner in origin + rng.uniform(0, 300, (30, 2)):
            points = corner + rng.uniform(0, 60, (3, 2))
            options = rng.choice([{}, {}, {"one_way": (0, 1)}, {"sensor": True}, {"radius": 2}])
            is_line = rng.random() < 0.5
            for world in clear, foggy:
                if is_line:
                    world.add_segment(points[:2], **options)
                else:
                    world.add_polygon(points, **options)
        add_fog(foggy)
        starts, ways = origin + rng.uniform(0, 360, (rows, 2)), rng.uniform(-99, 99, (rows, 2))
        touching = clear.move_batch(starts, delta=ways, response="stop", **form).position
        # Each starts a hair short of a surface, or ends so.
        hair = ways * 10 ** rng.uniform(-16, -1, (rows, 1))
        delta = rng.uniform(-3, 3, (rows, 2)) * rng.choice([1, 1, 0], (rows, 2))
        position = touching - hair - delta * rng.integers(0, 2, (rows, 1))
        fast, slow = (
            w.move_batch(position, delta=delta, mask=NOT_FOG, **form) for w in (clear, foggy)
        )
        for field in fast._fields:
            assert getattr(fast, field).tobytes() == getattr(slow, field).tobytes(), (game, field)
