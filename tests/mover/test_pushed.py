"""A pushed body follows its floor downhill, and drops into a gap that it fits."""

import math

import pytest

import swept

from .forms import capsule, circle, hull, rounded_box, sharp_box
from .round_views import among, each
from .scenes import (
    IMAGES,
    UP,
    VIEWS,
    Scene,
    box,
    in_builds,
    near,
    polygon,
    polyline,
    seeded,
    segment,
    terrain,
    tiles,
)

CRATE = (16, 16)
PUSHER = box(-20, 0, 0, 30)
LEFT, RIGHT = box(-99, -64, 64, 0), box(80, -64, 999, 0)
FORMS = (sharp_box, circle, rounded_box, capsule, hull)

in_exact_forms = among(each(FORMS, IMAGES))
in_forms = among(each(FORMS, VIEWS))
at_any_speed = pytest.mark.parametrize("speed", [0.7, 4, 100])
with_and_without_gravity = pytest.mark.parametrize("gravity", [0, 0.4])


def push(body, speed, distance, gravity=0, ids=(0,)):
    """A game's loop, in which shape 0 goes right. Returns whether the body was ever crushed."""
    for _ in range(math.ceil(distance / speed)):
        if body.carry(ids, speed, 0):
            return True
        if gravity:
            body.step(0, gravity)
    return False


def crate(shapes, view, size=CRATE):
    return Scene([PUSHER, *shapes], view).body((0, 0), size)


@in_exact_forms
@at_any_speed
@with_and_without_gravity
def test_it_drops_into_a_pit_of_its_own_size(view, speed, gravity):
    body = crate([LEFT, RIGHT, box(64, -64, 80, -16)], view)
    assert not push(body, speed, 100, gravity)
    assert body.at == near((64, -16))


@pytest.mark.parametrize("speed", [0.1, 0.25, 1, 1.5, 2, 2.5, 3, 7, 16, 33.3, 64, 100])
@among(each((sharp_box, circle), IMAGES[:2]))
@with_and_without_gravity
def test_it_drops_into_a_missing_tile(view, speed, gravity):
    body = crate(tiles([*range(-2, 4), *range(5, 16)], [-1]) + tiles(range(-2, 16), [-2]), view)
    assert not push(body, speed, 100, gravity)
    assert body.at == near((64, -16))


@in_forms
@at_any_speed
@with_and_without_gravity
@pytest.mark.parametrize("width", [16.5, 24, 40])
def test_it_drops_into_a_wider_pit_and_is_not_pinned_at_the_far_lip(view, speed, gravity, width):
    body = crate([LEFT, box(64 + width, -64, 999, 0), box(64, -64, 200, -20)], view)
    assert not push(body, speed, 130, gravity)
    assert body.y < -15.999
    assert 63.999 < body.x < 48.001 + width


@in_exact_forms
@pytest.mark.parametrize("depth", [0.5, 5])
def test_a_body_that_has_fallen_part_of_the_way_goes_on_down(view, depth):
    body = Scene([box(40, 0, 64, 30), LEFT, RIGHT], view).body((64, -depth), CRATE)
    assert not body.carry([0], 30, 0)
    assert body.at == near((64, -depth - 16))


@in_exact_forms
@at_any_speed
@pytest.mark.parametrize("one_way", [None, UP], ids=["solid", "one-way"])
def test_it_drops_through_a_gap_in_a_thin_floor(view, speed, one_way):
    floor = [segment(-99, 0, 64, 0, one_way=one_way), segment(80, 0, 999, 0, one_way=one_way)]
    body = crate(floor, view)
    assert not push(body, speed, 100)
    assert body.x == near(64)
    assert body.y < -15.999


@in_exact_forms
@at_any_speed
@pytest.mark.parametrize("top", [-7, 5, 200], ids=["lower", "higher", "wall"])
def test_the_far_lip_may_have_any_height(view, speed, top):
    body = crate([LEFT, box(80, -64, 999, top), box(64, -64, 80, -16)], view)
    assert not push(body, speed, 100)
    assert body.at == near((64, -16))


@in_exact_forms
@at_any_speed
def test_it_drops_into_a_pit_with_bevelled_lips(view, speed):
    ground = [(-99, 0), (62, 0), (64, -5), (64, -16), (80, -16), (80, -5), (82, 0), (999, 0)]
    body = crate(terrain(ground, "polygon"), view)
    assert not push(body, speed, 100)
    assert body.at == near((64, -16))


@in_exact_forms
def test_one_push_takes_the_first_gap_that_is_wide_and_deep_enough(view):
    ground = [(-99, 0)]
    for x, width, depth in (20, 15.5, 40), (60, 16, 9), (100, 30, 4), (160, 16, 16), (200, 16, 16):
        ground += [(x, 0), (x, -depth), (x + width, -depth), (x + width, 0)]
    body = crate(terrain([*ground, (999, 0)], "columns"), view)
    assert not body.carry([0], 300, 0)
    assert body.at == near((160, -16))


@among(each(FORMS[:3], VIEWS))
@at_any_speed
@pytest.mark.parametrize("pusher", [PUSHER, segment(0, 0, 0, 30)], ids=["box", "thin"])
def test_a_shallow_pit_is_passed_over(view, speed, pusher):
    body = Scene([pusher, LEFT, RIGHT, box(64, -64, 80, -6)], view).body((0, 0), CRATE)
    assert not push(body, speed, 100)
    assert body.at == near((math.ceil(100 / speed) * speed, 0))


@among(IMAGES)
@at_any_speed
def test_it_goes_on_level_off_a_ledge_and_over_a_gap_that_is_too_narrow(view, speed):
    for shapes in [LEFT], [LEFT, box(-99, -64, 999, -20)], [LEFT, box(79.999, -64, 999, 0)]:
        body = crate(shapes, view)
        assert not push(body, speed, 100)
        assert body.at == near((math.ceil(100 / speed) * speed, 0))


@among(IMAGES)
def test_a_body_in_the_air_is_not_pulled_down(view):
    above_a_pit = Scene([box(40, 0, 64, 30), LEFT, RIGHT], view).body((64, 1), CRATE)
    assert not above_a_pit.carry([0], 5, 0)
    assert above_a_pit.at == near((69, 1))
    at_a_wall = crate([box(18, -99, 30, 99)], view)
    assert at_a_wall.carry([0], 5, 0)
    assert at_a_wall.at == near((2, 0))


@among(IMAGES)
def test_it_does_not_drop_through_a_lid_that_moves(view):
    scene = Scene([PUSHER, segment(60, 0, 90, 0), LEFT, RIGHT], view)
    body = scene.body((0, 0), CRATE)
    deltas = [view.vector((100, 0)), view.vector((1, 0))]
    body.position, crushed = scene.world.carry([0, 1], deltas, body.position, body.size)
    assert not crushed
    assert body.at == near((100, 0))


@among(IMAGES)
def test_it_drops_into_a_gap_in_the_platform_that_it_rides(view):
    body = Scene([box(-20, 0, 0, 30), LEFT, RIGHT], view).body((0, 0), CRATE)
    for _ in range(30):
        assert not body.carry([1, 2], -3.5, 0)
    assert body.at == near((64 - 105, -16))


@at_any_speed
@pytest.mark.parametrize("degrees", [20, 135, 250])
def test_a_ball_drops_toward_any_down(speed, degrees):
    c, s = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))

    def turned(x, y):
        return c * x - s * y, s * x + c * y

    ground = [(-99, 0), (64, 0), (64, -17), (80.1, -17), (80.1, 0), (999, 0)]
    world = swept.World(segments=[turned(*point) for point in ground], up=(0, 0))
    pusher = world.add_segment((*turned(0, 0), *turned(0, 30)))
    ball = world.move(turned(9, 9), (0, 0), turned(0, -5), radius=8, up=turned(0, 1)).position
    for _ in range(math.ceil(100 / speed)):
        ball, crushed = world.carry(
            pusher, turned(speed, 0), ball, (0, 0), radius=8, up=turned(0, 1)
        )
        assert not crushed
    assert ball == pytest.approx(turned(72.1, -9), abs=1e-6)


TALL_PUSHER = box(-20, -300, 0, 300)
HILLS = [(-99, 0), (20, 0), (50, -30), (70, -35), (90, -35), (110, -20), (125, -20), (400, -130)]


@in_forms
@in_builds
@pytest.mark.parametrize("speed", [1.7, 100])
def test_it_stays_on_the_floor_over_hills(view, build, speed):
    body = Scene([TALL_PUSHER, *terrain(HILLS, build)], view).standing(0.5, 1, CRATE)
    for frame in range(1, math.ceil(200 / speed) + 1):
        assert not body.carry([0], speed, 0)
        assert body.x == near(frame * speed)
        assert body.attempt(0, 0).on_floor, body.last


@pytest.mark.parametrize("speed", [0.1, 6, 100])
def test_it_keeps_up_with_its_pusher_down_a_ramp(speed):
    world = swept.World([(-30, -200, 0, 100)], [(0, 0, 200, -100)], up=UP)
    assert world.carry(0, (speed, 0), (0, 0), (10, 14)) == (near((speed, -speed / 2)), False)


@among(VIEWS)
def test_it_leaves_a_slope_that_is_too_steep_for_a_floor(view):
    ground = polyline((-99, 0), (20, 0), (40, -10), (60, -31), (999, -31))
    body = Scene([TALL_PUSHER, *ground], view).standing(0.5, 1, CRATE)
    assert not body.carry([0], 70, 0)
    assert body.at == near((70, -10))


@among(VIEWS)
def test_it_follows_a_ramp_under_a_wall_that_a_level_push_would_crush_it_against(view):
    shapes = [TALL_PUSHER, *polyline((-99, 0), (0, 0), (200, -100)), box(60, -4, 70, 99)]
    body = Scene(shapes, view).standing(0.5, 1, CRATE)
    assert not body.carry([0], 100, 0)
    assert body.at == near((100, -50))


@at_any_speed
@pytest.mark.parametrize(("step_height", "y"), [(0, 0), (3.9, 0), (4, -12)])
def test_it_goes_down_stairs_within_its_step_height(speed, step_height, y):
    stairs = [(-99, -99, 20 * i + 20, -4 * i) for i in range(3)]
    world = swept.World([(-20, -99, 0, 99), *stairs, (-99, -99, 999, -12)], up=UP)
    position = 0, 0
    for _ in range(math.ceil(100 / speed)):
        position, crushed = world.carry(0, (speed, 0), position, CRATE, step_height=step_height)
        assert not crushed
    assert position[1] == y


def test_a_gap_is_found_beyond_a_step_up():
    floor = [(-99, -64, 30, 0), (30, -64, 64, 3), (80, -64, 999, 3)]
    world = swept.World([(-20, 3, 0, 30), *floor], up=UP)
    assert world.carry(0, (100, 0), (0, 0), CRATE, step_height=4) == ((64, -13), False)


def test_a_plough_keeps_the_body_that_it_has_lifted():
    body = Scene([polygon((-40, -99), (139, -99), (-40, 80)), *polyline((0, 0), (400, -100))])
    body = body.body((54, -13.5), CRATE)
    assert not body.carry([0], 20, 0)
    assert body.y > -13.5


@among(IMAGES)
def test_it_drops_into_a_shallow_pit_under_a_high_pusher(view):
    shapes = [box(-20, 11, 0, 30), LEFT, RIGHT, box(64, -64, 80, -6)]
    body = Scene(shapes, view).body((0, 0), CRATE)
    assert not body.carry([0], 100, 0)
    assert body.at == near((64, -6))


def ball(shapes, view):
    return crate(shapes, view._replace(form=circle))


@among(IMAGES[:2])
def test_a_ball_rolls_round_a_ledge_for_as_long_as_that_is_a_floor(view):
    body = ball([LEFT], view)
    assert not body.carry([0], 100, 0)
    assert body.at == near((100, -8 * (1 - math.sqrt(0.5))))


@among(IMAGES[:2])
def test_a_ball_follows_a_ramp_beyond_a_gap_that_is_too_narrow(view):
    body = ball([LEFT, *polyline((79, 0), (99, 0), (139, -4), (999, -4))], view)
    assert not body.carry([0], 200, 0)
    assert body.at == near((200, -4))


@among(IMAGES[:2])
@pytest.mark.parametrize("speed", [0.1, 100])
@pytest.mark.parametrize("level", [0, -4.5])
def test_a_ball_drops_past_a_thin_far_lip(view, speed, level):
    body = ball([segment(-99, 0, 64, 0), segment(80, level, 999, level)], view)
    assert not push(body, speed, 100)
    assert body.x == near(64)
    assert body.y < -15.999


@among(IMAGES[:2])
def test_a_far_lip_that_leans_does_not_take_it_back_under_the_floor(view):
    body = crate([segment(-99, 0, 64, 0), *polyline((70, -80), (90, -7), (999, -7))], view)
    assert not body.carry([0], 100, 0)
    assert body.at == near((64, -16))


@among(IMAGES[:2])
def test_a_ramp_beyond_a_ledge_is_no_far_lip(view):
    body = crate([LEFT, *polyline((64, -20), (90, -20), (130, 0), (999, 0))], view)
    assert not body.carry([0], 150, 0)
    assert body.at == near((150, 0))


@among(IMAGES[:2])
@pytest.mark.parametrize(
    "lips", [[LEFT, box(80, -64, 99, 99)], [RIGHT]], ids=["only near", "only far"]
)
def test_either_lip_shows_that_a_body_in_the_air_is_in_a_gap(view, lips):
    body = Scene([box(40, 0, 64, 30), *lips], view).body((64, -5), CRATE)
    assert not body.carry([0], 3, 0)
    assert body.at == near((64, -21))


def test_a_gap_is_found_beyond_a_long_shallow_pit():
    floor = [(-99, -64, 64, 0), (64, -64, 2e4, -4), (2e4, -64, 20064, 0), (20080, -64, 3e4, 0)]
    world = swept.World([(-20, 0, 0, 30), *floor], up=UP)
    assert world.carry(0, (25000, 0), (0, 0), CRATE) == ((20064, -16), False)


def test_a_body_that_rounding_has_lifted_follows_its_ramp():
    world = swept.World([(-30, -200, 0, 100)], [(-20, 10, 200, -100)], up=UP)
    assert world.carry(0, (6, 0), (0, 1e-7), (10, 14)) == (near((6, -3)), False)


def test_a_body_in_the_air_takes_no_step_down():
    world = swept.World([(-30, -200, 0, 100), (-99, -9, 99, 0)], up=UP)
    assert world.carry(0, (6, 0), (0, 2), CRATE, step_height=4) == ((6, 2), False)


def test_a_body_that_is_pinned_by_an_ulp_drops():
    world = swept.World([(40, 0, 60, 30), (-99, -64, 50, 0), (80, -64, 99, 0)], up=UP)
    assert world.carry(0, (4 + math.ulp(64), 0), (60, -5), CRATE) == ((64, -21), False)


def test_rounding_does_not_take_a_thin_pusher_through_a_body_in_a_shallow_pit():
    rng = seeded("thin pusher")
    floor = [(-99, -64, 64, 0), (64, -64, 80, -6), (80, -64, 999, 0)]
    for _ in range(60):
        x, delta = rng.uniform(0, 9), rng.uniform(90, 99)
        world = swept.World(floor, up=UP)
        pusher = world.add_segment((x, 0, x, 30))
        world.translate(pusher, (0.1, 0))
        start = world.bounds_of(pusher)[0], 0
        assert world.carry(pusher, (delta, 0), start, CRATE) == (near((x + 0.1 + delta, 0)), False)
