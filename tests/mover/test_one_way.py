"""One-way shapes, and dropping through them."""

import pytest

from .scenes import (
    UP,
    Scene,
    any_size,
    box,
    hills,
    in_views,
    near,
    polygon,
    polyline,
    seeded,
    segment,
)

PLATFORMS = {
    "box": [box(-40, 16, 40, 20, one_way=UP)],
    "tiles": [box(x, 16, x + 4, 20, one_way=UP) for x in range(-40, 40, 4)],
    "segment": [segment(-40, 20, 40, 20, one_way=UP)],
    "slope": [segment(-40, 0, 40, 40, one_way=UP)],
    "polyline": polyline((-40, 0), (-4, 20), (0, 18), (40, 25), one_way=UP),
    "polygon": [polygon((-40, 0), (40, 40), (40, 0), one_way=UP)],
}
each_platform = pytest.mark.parametrize("platform", PLATFORMS.values(), ids=PLATFORMS)
FLOOR = box(-99, -30, 99, -20)


@in_views
@each_platform
def test_a_body_jumps_up_through_lands_and_drops_back(view, platform):
    body = Scene([FLOOR, *platform], view).standing(-8, -19)
    assert not any(move.contacts or move.on_floor for move in body.run(20, 0, 3.3))
    for move in body.run(30, 0, -3.3)[10:]:
        assert (move.on_floor, body.y) == (True, near(20))
    assert not body.move(0, -0.5, drop_through=True).on_floor
    assert body.y == near(19.5)
    assert body.run(20, 0, -3.3)[-1].floor_id == 0


@in_views
@each_platform
@pytest.mark.parametrize("response", ["slide", "stop", "bounce"])
def test_a_fall_of_any_speed_is_caught(view, platform, response):
    body = Scene(platform, view).body((-8, 50))
    body.move(0, -1e30, response=response, restitution=0)
    assert body.contacts
    assert response == "bounce" or body.y == near(20)


@in_views
@each_platform
def test_a_body_part_way_through_is_neither_lifted_nor_held(view, platform):
    body = Scene(platform, view).body((-8, 19.9))
    move = body.move(0, -0.05)
    assert (move.on_floor, move.contacts, body.y) == (False, (), near(19.85))


@in_views
def test_the_sides_of_a_one_way_box_do_not_block(view):
    body = Scene([FLOOR, box(0, -20, 20, -17, one_way=UP)], view).standing(-12, -19, step_height=4)
    assert not any(move.on_wall for move in body.run(20, 2, -0.5))
    assert body.at == near((28, -20))


@in_views
def test_one_way_hills_are_walked_like_solid_ones(view, scale):
    for game in range(scale):
        rng = seeded("one-way hills", view.name, game)
        points, size = hills(rng, steepest=40), any_size(rng)
        bodies = [
            Scene(polyline(*points, one_way=side), view).standing(4, 1, size) for side in (UP, None)
        ]
        speed = rng.choice([2, 4, rng.uniform(0.5, 4)])
        for frame in range(100):
            delta = speed * (1 if frame < 60 else -1), rng.choice([-0.5] * 5 + [-9, 3])
            moves = [body.move(*delta) for body in bodies]
            assert bodies[0].at == near(bodies[1].at), bodies[0].last
            assert moves[0].on_floor == moves[1].on_floor, bodies[0].last


@in_views
def test_a_one_way_ramp_is_climbed_from_its_foot_and_passed_from_behind(view):
    scene = Scene([FLOOR, segment(0, -20, 40, 10, one_way=UP)], view)
    body = scene.standing(-18, -19)
    body.run(6, 5, -0.5)
    assert body.at == near((8, -8))
    body = scene.standing(50, -19)
    assert all(move.floor_id == 0 for move in body.run(14, -5, -0.5))
    assert body.at == near((-20, -20))


@in_views
@pytest.mark.parametrize("facing", [(1, 0), (-1, 0), (0, -1)], ids=str)
def test_one_way_walls_and_ceilings_block_one_way_even_when_dropping(view, facing):
    scene = Scene([box(-5, -5, 5, 5, one_way=facing)], view)
    for way, travel in ((1, 21), (-1, 60)):
        start = 30 * way * facing[0] - 4, 30 * way * facing[1] - 4
        body = scene.body(start, (8, 8))
        body.move(-60 * way * facing[0], -60 * way * facing[1], drop_through=True)
        assert abs(body.x - start[0]) + abs(body.y - start[1]) == near(travel)


@in_views
def test_top_down_has_no_floors_to_drop_through(view):
    body = Scene(PLATFORMS["box"], view, (0, 0)).body((0, 30))
    assert body.move(0, -30, drop_through=True).on_wall
    assert body.y == near(20)


@in_views
@pytest.mark.parametrize("facing", [(-1, 0), (1, 0), (0, -1)])
def test_the_top_of_a_box_that_blocks_another_way_is_no_floor(view, facing):
    body = Scene([box(0, -5, 50, 0, one_way=facing)], view).body((10, 0), (8, 8))
    assert not body.move(1, -1).on_floor
    assert body.at == near((11, -1))
