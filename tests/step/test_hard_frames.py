"""Single frames in which bodies have little room, each cut down to the shapes that matter."""

import math

import pytest

import swept

from .stage import add, corners, overlapping, side_view, top_down

pytest.importorskip("scipy")

from .crush_judge import Motion, play_frame

BOUNCING = {"response": "bounce", "restitution": 0.5, "rest_speed": 1}
FLOOR, RIGHT_WALL = (0, 0, 130, 0), (90, 0, 90, 50)


def assert_there_is_room(up, walls, platforms, bodies, **options):
    """A shape is a segment or a list of points. A body is (form, bounds as x y w h, its delta)."""
    world = swept.World(up=up)

    def add_shape(shape):
        return world.add_polygon(shape) if isinstance(shape, list) else world.add_segment(shape)

    for wall in walls:
        add_shape(wall)
    motions = {add_shape(shape): motion for shape, motion in platforms}
    ids = [add(world, box[:2], form, box[2:], pushable=True) for form, box, *_ in bodies]
    deltas = {id: body[2] for id, body in zip(ids, bodies, strict=True) if len(body) > 2}
    _, frame = play_frame(world, motions, deltas, **options)
    assert (frame.faults(), frame.crushed) == ([], set())
    return world, ids


def test_a_wall_keeps_a_box_that_has_bounced_a_little_way_into_it():
    wall = (28, -5000, 28, 5000), Motion((7, 0))
    boxes = [
        ("box", (46.00000021, 47, 11, 16), (5.12860072, 0)),
        ("box", (28, 41, 6, 14), (0.51269531, 0)),
        ("box", (57.00000029, 48, 9, 15), (5.12860072, 0)),
        ("box", (34.00000013, 44, 12, 7), (4.41198269, 0)),
    ]
    assert_there_is_room((0, 0), [], [wall], boxes, **BOUNCING)


def test_a_ball_that_a_drum_has_carried_meets_the_drum_where_it_is_now():
    turn = Motion((0.25, 0), 8.09938332, (4.5, 0))
    sides = [
        ((-59.35102975, -12.16741551, 16.66741551, -63.85102975), turn),
        ((16.66741551, -63.85102975, 68.35102975, 12.16741551), turn),
    ]
    capsules = [
        ("capsule", (11.19517174, -62.13927953, 8.67824682, 12.98103947), (4.8982791, -3.98705787)),
        (
            "capsule",
            (11.46534069, -47.56801764, 14.54960834, 7.20820101),
            (1.98463621, -1.81216051),
        ),
    ]
    assert_there_is_room((0, 1), [], sides, capsules, **BOUNCING)


def test_balls_that_a_blade_drives_into_an_arch_go_round_each_other_instead():
    blade = (110.74, 62.789, 83.26, 7.211), Motion(turn=-22.923, pivot=(97, 35))
    balls = [
        ("circle", (102.47, 40.808, 8.519, 8.519)),
        ("circle", (110.657, 41.121, 13.273, 13.273)),
        ("circle", (110.128, 54.444, 11.521, 11.521)),
    ]
    assert_there_is_room((0, 0), [(130, 0, 130, 70)], [blade], balls)


def test_a_box_slides_far_along_a_blade_and_takes_the_box_in_its_way_along():
    blade = (66.090739, 32.629859, 127.909261, 37.370141), Motion(turn=-6.115365, pivot=(97, 35))
    boxes = [
        ("box", (97.087576, 21.187543, 9.257855, 9.876548)),
        ("box", (115.419199, 20.476075, 6.824453, 15.93632)),
        ("box", (111.762573, 11.537429, 17.209544, 8.938646)),
        ("box", (107.210155, 1.886631, 8.451822, 9.650798)),
    ]
    assert_there_is_room((0, 0), [FLOOR], [blade], boxes)


def test_a_capsule_gets_away_before_the_tip_of_a_blade_comes_over_its_flat_side():
    blades = [
        ([(55.3, 56.2), (10, 16.8), (12.7, 13.8), (58, 53.2)], Motion(turn=13, pivot=(34, 35))),
        ((111.8, 7.8, 82.2, 62.2), Motion(turn=-19.5, pivot=(97, 35))),
    ]
    assert_there_is_room((0, 0), [FLOOR], blades, [("capsule", (11, 1.4, 12, 10))])


def test_a_box_that_is_squeezed_along_an_overhang_goes_round_its_corner():
    overhang = [(35, 62), (70, 50), (70, 76), (35, 76)]
    lift = [(-30, 0), (100, 0), (100, 48), (-30, 48)], Motion((0, 4))
    boxes = [("box", (19, 48, 8, 8)), ("box", (27, 48, 10, 13))]
    assert_there_is_room((0, 1), [overhang], [lift], boxes)


def test_a_stack_passes_a_lip_of_one_float():
    world = side_view((math.nextafter(35, 0), 20, 70, 40))
    lift = world.add_box((0, -4, 70, 0))
    stack = [add(world, (25, y)) for y in (0, 10)]
    assert len(world.move_together(lift, (0, 3)).crushed) == 0
    assert corners(world, stack)[:, 1] == pytest.approx([3, 13], abs=0.1)
    assert not overlapping(world, stack)


def test_a_row_that_exactly_fills_a_vice_ends_flush():
    jaws = [((17, -50, 17, 100), Motion((3, 0))), ((71, -50, 116, 100), Motion((-1.5, 0)))]
    boxes = [
        ("box", (17.01, 23, 17, 8)),
        ("box", (34.02, 27, 14, 13)),
        ("box", (48.04, 35, 13, 10)),
        ("box", (61.05, 21, 17, 16)),
        ("box", (78.06, 29, 9, 6)),
        ("box", (78.06, 19, 6, 8)),
    ]
    world, ids = assert_there_is_room((0, 0), [RIGHT_WALL], jaws, boxes)
    assert corners(world, ids[:5])[:, 0].tolist() == [20, 37, 51, 64, 81]


@pytest.mark.parametrize("excess", [0, 1e-14])
def test_two_rows_that_fill_a_vice_but_for_rounding_stay_in_it(excess):
    jaws = [((23, -50, 23, 100), Motion((3, 0))), ((68, -50, 113, 100), Motion((-1.5, 0)))]
    boxes = [
        ("box", (67.697382, 23.06772, 13, 12), (0, -2)),
        ("box", (51.684945, 21, 16, 7), (0, -2)),
        ("box", (23, 29, 17 + excess, 13), (0, 0)),
        ("box", (80.707109, 21.067729, 8, 12), (0, 0)),
        ("box", (40, 25, 10, 6), (2, 2)),
        ("box", (35.684945, 18, 16, 7), (0, 0)),
        ("box", (24.684945, 18, 11, 6), (-2, 0)),
    ]
    assert_there_is_room((0, 0), [RIGHT_WALL], jaws, boxes)


def test_a_cage_of_thin_walls_that_is_too_small_by_rounding_keeps_its_body():
    world = top_down((40, -100, 90, 100))
    world.add_segment((30 + 1e-14, -100, 30 + 1e-14, 100))
    move = world.move((30, 0), (10, 10), (0, 0))
    assert (move.position, move.stuck) == ((30, 0), True)


@pytest.mark.parametrize("upper", ["platform", "walker"])
def test_a_ball_between_two_things_that_close_on_it_does_not_run_away(upper):
    world = top_down()
    lift, ball = world.add_box((0, 0, 60, 20)), add(world, (10, 20))
    lid = world.add_box((0, 38.5, 60, 50)) if upper == "platform" else add(world, (10, 34))
    moves = world.move_together(
        [lift, ball, lid], [(0, 4), (0, 0), (0, -4)], response=["slide", "bounce", "slide"]
    )
    # Each of two strikes adds twice the striker's speed.
    assert abs(moves.next_delta[1, 1]) <= 2 * 2 * 4


def test_a_pusher_and_a_walker_are_not_the_lips_of_a_gap():
    world = swept.World(up=(0, 1))
    ahead, behind = add(world, (5, 11)), add(world, (27, 11), span=(10, 20))
    crate = add(world, (17, 11), span=(10, 20), pushable=True)
    world.move_together([ahead, behind], [(-2, 0), (-4, 0)])
    assert world.position_of(crate) == (13, 11)


def test_boxes_beside_a_crushed_stack_are_not_crushed_with_it():
    world = top_down((0, 70, 130, 80))
    blade = world.add_segment((66.1, 32.5, 127.9, 37.5))
    stack = [add(world, (62, y), span=(9, height)) for y, height in ((33, 17), (50, 20))]
    for x in 53, 44:
        add(world, (x, 33), span=(9, 14))
    assert world.move_together(blade, (0, 0), turn=-4.5).crushed.tolist() == stack


def test_a_press_lets_two_balls_roll_past_each_other():
    press = [(-158, -50), (42, -50), (42, 110), (-158, 110)], Motion((7, 0))
    bodies = [
        ("circle", (42, 29.71096267, 12, 12)),
        ("circle", (52.37463718, 34.74826515, 15, 15)),
        ("box", (60, 1.5, 10, 6)),
        ("box", (47.51801723, 13.75648586, 7, 6)),
        ("circle", (42, 9.12024803, 6, 6)),
    ]
    assert_there_is_room((0, 1), [(70, 0, 70, 60)], [press], bodies)


def test_a_blade_that_drives_a_capsule_at_the_floor_leaves_it_room():
    corners = [(55.32916935, 56.19119003), (10.04659454, 16.82764829)]
    corners += [(12.67083065, 13.80880997), (57.95340546, 53.17235171)]
    blades = [
        (corners, Motion(turn=13, pivot=(34, 35))),
        ((111.79192157, 7.75666951, 82.20807843, 62.24333049), Motion(turn=-19.5, pivot=(97, 35))),
    ]
    body = "capsule", (10.98375076, 1.43253644, 12, 10), (-0.16971148, -0.44513849)
    assert_there_is_room((0, 0), [FLOOR], blades, [body], **BOUNCING)


def test_a_body_that_two_presses_send_to_and_fro_is_crushed():
    world = swept.World([(-50, -50, 290, 0)], up=(0, 1))
    presses = [
        world.add_polygon([(79, -5.8), (127, -5.8), (79, 34.2)]),
        world.add_polygon([(55, 9.6), (100.1, 26), (98.7, 29.7), (53.6, 13.3)]),
        world.add_polygon([(89.9, -10), (118.5, 0.4), (104.9, 38), (76.2, 27.6)]),
    ]
    body = world.add_body((91.2, 0), (12, 14))
    assert world.move_together(presses, [(0, -9), (-0.3, 0), (0, -9)]).crushed.tolist() == [body]


def test_a_ball_among_crushed_ones_does_not_escape_through_the_wall_behind_them():
    world = top_down()
    world.add_segments([(0, 76, 70, 76), (0, -20, 0, 76)])
    world.add_polygon([(35, 62), (70, 50), (70, 76), (35, 76)])
    lift = world.add_box((-30, 0, 100, 27.8037))
    for x, y, size in [
        (31.792, 27.838, 9.566),
        (26.874, 37.653, 9.051),
        (10.422, 39.732, 13.351),
        (16.239, 51.371, 15.495),
        (20.173, 27.851, 11.354),
        (45.103, 27.804, 6.606),
        (57.078, 27.956, 12.500),
        (31.700, 44.485, 12.706),
        (42.541, 34.329, 14.619),
        (44.332, 48.903, 7.331),
        (0.027, 36.005, 9.734),
        (0.017, 27.843, 7.046),
        (7.423, 27.832, 12.356),
    ]:
        add(world, (x, y), "circle", (size, size))
    _, frame = play_frame(world, {lift: Motion((0, 13.902))}, {})
    assert frame.crushed
    assert frame.faults() == []


def test_a_row_that_a_slope_packs_across_the_lift_fits_exactly():
    lift = [(-30, -160), (100, -160), (100, 40), (-30, 40)], Motion((0, 1))
    overhang = [(35, 62), (70, 50), (70, 76), (35, 76)]
    boxes = [
        ("box", (12.8238, 47, 9, 15)),
        ("box", (0, 40, 10, 9)),
        ("box", (21.8366, 47, 8, 11)),
        ("box", (35.1942, 40, 11, 15)),
        ("box", (29.8487, 55, 8, 6)),
        ("box", (46.2122, 40, 9, 15)),
    ]
    assert_there_is_room((0, 1), [(0, 76, 0, -20), overhang], [lift], boxes)
