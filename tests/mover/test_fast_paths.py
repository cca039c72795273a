"""The fast paths give the same bits as the whole mover."""

from dataclasses import replace

import pytest

import swept

from .play import cluttered_room, keys, odd_size
from .scenes import BUILDS, UP, Scene, box, free_body, hills, in_views, seeded, terrain, tiles

FIELDS = [name for name in dir(swept.Move) if not name.startswith("_") and name != "sensed"]
# No fast path takes a move that is near a sensor.
FOG = box(-9999, -9999, 9999, 9999, sensor=True)


def landscape(rng, kind):
    if kind == "tiles":
        return [tile for tile in tiles(range(-30, 30), [-1], 8) if rng.random() < 0.95]
    if kind == "clutter":
        return cluttered_room(rng)
    shapes = terrain([(x - 200, y - 60) for x, y in hills(rng, 30)], rng.choice(BUILDS))
    return [replace(shape, one_way=UP) for shape in shapes] if kind == "one-way" else shapes


@in_views
@pytest.mark.parametrize("kind", ["tiles", "hills", "one-way", "clutter"])
def test_a_move_is_the_same_with_a_sensor_over_everything(view, kind, scale):
    for game in range(2 * scale):
        rng = seeded("fast paths", view.name, kind, game)
        shapes = landscape(rng, kind)
        foggy = Scene([*shapes, FOG], view).world
        size = rng.choice([(8, 8), odd_size(rng)])
        options = {"stick": rng.random() < 0.8, "step_height": rng.choice([0, 3])}
        body = free_body(Scene(shapes, view), rng, size, **options)
        for dx, dy in keys(rng, body, 150):
            body.move(rng.choice([dx, dx, round(dx)]), rng.choice([dy] * 9 + [0]))
            arguments, given, fast = body.last
            slow = foggy.move(*arguments, **given)
            assert slow.sensed == (len(shapes),) or abs(body.y) > 9000
            for field in FIELDS:
                assert repr(getattr(fast, field)) == repr(getattr(slow, field)), body.last
