"""Faults that users have met in other libraries, each in all four mirror images."""

import pytest

from .scenes import (
    TOP_DOWN,
    UP,
    Scene,
    all_on_open_floor,
    box,
    in_mirrors,
    near,
    polygon,
    segment,
    tiles,
)

pytestmark = in_mirrors


def test_a_fractional_body_walks_over_tiles_without_a_snag(view):
    body = Scene(tiles(range(7), [-3]), view).body((0, -28.4), (8, 8.4))
    moves = body.run(100, 1, -0.5)
    assert not any(move.on_wall for move in moves)
    assert (body.at, body.next_delta, moves[-1].on_floor) == (near((100, -32)), (1, 0), True)


def test_falling_while_pushing_at_a_tiled_wall_never_lands_on_a_seam(view):
    wall = [box(32, y, 44, y + 12) for y in range(-84, 0, 12)]
    body = Scene(wall, view).body((20, -12), (12, 12))
    assert all(move.on_wall and not move.on_floor for move in body.run(15, 2, -4))
    assert (body.at, body.next_delta) == ((20, -72), (0, -4))


def test_a_long_push_at_a_wall_with_awkward_fractions_ends_flush(view):
    body = Scene([box(-64, -16, 0, 0), box(-16, 0, 0, 48)], view).body((-30, 0), (8.4, 12))
    moves = body.run(300, 0.1, -0.3)
    assert all(move.on_floor for move in moves)
    assert moves[-1].on_wall
    assert body.box[2 if view.mirror[0] > 0 else 0] == -16 * view.mirror[0]


def test_a_body_falls_down_a_shaft_of_exactly_its_own_width(view):
    shapes = [*tiles([0, 2], [-1, -2, -3], 18), box(0, -72, 54, -54)]
    body = Scene(shapes, view).body((18, 7), (18, 18))
    moves = body.run(30, 0, -3.3)
    assert not any(move.on_wall for move in moves)
    assert (body.at, moves[-1].floor_id) == ((18, -54), 6)


def test_on_floor_holds_with_a_zero_delta(view):
    body = Scene(tiles([0, 1], [-3]), view).body((12, -32), (8, 12))
    assert all_on_open_floor(body.run(10, 0, 0))
    assert (body.at, body.floor_normal) == ((12, -32), UP)


def test_a_body_that_lands_on_a_ramp_stays_where_it_landed(view):
    body = Scene([polygon((0, -30), (90, 0), (90, -30))], view).body((22, -12), (8, 12))
    moves = body.run(300, 0, -0.6)
    assert not any(move.on_wall for move in moves)
    assert (body.x, body.y, moves[-1].floor_id) == (22, near(-20), 0)
    assert body.floor_normal == near((-(0.1**0.5), 0.9**0.5))


def test_ramp_tiles_of_exactly_45_degrees_are_floor_all_the_way_up(view):
    shapes = [
        box(-32, -64, 64, -48),
        polygon((16, -48), (32, -32), (32, -48)),
        box(32, -48, 48, -32),
        polygon((32, -32), (48, -16), (48, -32)),
    ]
    body = Scene(shapes, view).body((4, -48), (8, 12))
    moves = body.run(20, 2, -0.5)
    assert all_on_open_floor(moves)
    gain = 36 * 0.5**0.5
    assert (body.at, moves[-1].floor_id) == (near((8 + gain, gain - 48)), 3)


def test_running_downhill_never_leaves_the_floor(view):
    body = Scene([polygon((0, 0), (80, -60), (0, -60))], view).body((8, -6), (8, 12))
    assert all_on_open_floor(body.run(12, 5, -0.25))
    assert (body.at, body.floor_normal) == (near((56, -42)), near((0.6, 0.8)))


def test_a_top_down_body_pushed_into_a_wedge_comes_to_rest(view):
    walls = [segment(0, 20, 40, 0), segment(0, -20, 40, 0)]
    body = Scene(walls, view, TOP_DOWN).body((0, -6), (8, 8))
    moves = body.run(41, 3, 0)
    assert not any(move.on_floor for move in moves)
    assert (body.at, moves[-1].on_wall) == (near((24, -4)), True)


def test_steps_of_exactly_step_height_are_climbed_and_a_taller_one_is_not(view):
    shapes = [box(-20, -16, 100, 0), box(20, 0, 100, 4), box(36, 4, 100, 8), box(52, 8, 100, 12.5)]
    body = Scene(shapes, view).body((0, 0), (8, 12), step_height=4)
    moves = body.run(60, 2, -0.5)
    assert all(move.on_floor for move in moves)
    assert (body.at, moves[-1].on_wall, moves[-1].floor_id) == ((44, 8), True, 2)


def test_a_body_halfway_through_a_one_way_platform_falls_back(view):
    body = Scene([box(0, -24, 64, -16, one_way=UP)], view).body((20, -18), (8, 12))
    assert not any(move.on_floor for move in body.run(5, 0, -2))
    assert body.at == (20, -28)


def test_drop_through_passes_a_one_way_floor_and_lands_on_the_solid_one(view):
    shapes = [box(0, -20, 64, -16, one_way=UP), box(0, -56, 64, -40)]
    body = Scene(shapes, view).body((20, -16), (8, 12))
    assert body.run(20, 0, -3, drop_through=True)[-1].floor_id == 1
    assert body.at == (20, -40)


def test_a_body_slightly_inside_a_tall_wall_is_pushed_out_sideways(view):
    body = Scene(tiles([2], range(-4, 0)), view).body((24.5, -28.25), (8, 12))
    assert not body.move(0, -2).on_floor
    assert body.at == (24, -30.25)


def test_a_ball_that_is_leaving_a_wall_is_not_reflected_back(view):
    body = Scene([box(0, -16, 200, 0)], view, TOP_DOWN).body((10, -1), (4, 4))
    body.move(3, 0.5, response="bounce")
    assert (body.at, body.next_delta) == ((13, 0.5), (3, 0.5))


def test_thin_sensors_crossed_at_speed_are_sensed_in_order_up_to_the_wall(view):
    shapes = [
        box(600, -5, 600.5, 5, sensor=True),
        segment(300, -50, 300, 50, sensor=True),
        box(900, -50, 901, 50),
        box(950, -5, 960, 5, sensor=True),
    ]
    body = Scene(shapes, view, TOP_DOWN).body((0, 0), (2, 2))
    assert body.move(5000, 0).sensed == (1, 0)
    assert (body.at, body.contacts) == ((898, 0), [(2, (-1, 0))])


def test_walking_a_billion_units_from_the_origin_is_smooth(view):
    floor = [box(x, -1e9 - 16, x + 16, -1e9) for x in range(0, 80, 16)]
    body = Scene(floor, view).body((0, -1e9), (8, 12))
    assert all_on_open_floor(body.run(200, 0.3, -0.5))
    assert (body.x, body.y) == (pytest.approx(60, abs=1e-9), -1e9)


def test_standing_up_in_the_air_under_a_ceiling_shifts_the_body_down(view):
    body = Scene(tiles(range(4), [-1]), view).body((27, -27), (10, 8))
    assert body.resize((10, 16))
    assert body.at == (27, -32)


def test_a_body_astride_two_moving_blocks_is_carried_once(view):
    body = Scene(tiles([0, 1], [-1]), view).body((11, 0), (10, 12))
    assert not any(body.carry([0, 1], 1.5, 0) for _ in range(20))
    assert body.at == (41, 0)


def test_a_body_under_a_descending_block_is_crushed_and_stays_above_the_floor(view):
    body = Scene([box(0, -2, 100, 0), box(0, 14, 100, 30)], view).body((40, 0), (8, 12))
    assert body.carry([1], 0, -9)
    assert body.at == (40, 0)
