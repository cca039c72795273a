"""Never inside, never through: results can be fed back in for ever."""

import math
import random

import pytest

from tests import oracle
from tests.oracle import exact, overlaps, ring, strictly_contains
from tests.world.judge import assert_box_is_clear, judge_ray, judge_sweep
from tests.world.scenes import Scene, box_shape, polygon_shape, segment_shape

# Pairs of (size, offset).
PLACES = [(1.0, 0.0), (0.1, 0.7), (0.3, 1e9), (1e90, 0.0), (1e-300, 0.0)]


def room_corners(size, offset):
    """A star with sharp corners, level and upright walls, and points that jut in."""
    cells = [
        (9, 0),
        (3, 1),
        (7, 8),
        (0, 3),
        (-5, 9),
        (-5, 2),
        (-11, -1),
        (-3, -3),
        (-3, -7),
        (2, -7),
    ]
    return [(offset + size * x, offset + size * y) for x, y in cells]


def walls(kind, size, offset):
    inner = room_corners(size, offset)
    outer = room_corners(2 * size, offset)
    if kind == "segments":
        return [segment_shape(a + b) for a, b in ring(inner)]
    if kind == "polygons":
        pairs = zip(ring(inner), ring(outer), strict=True)
        return [polygon_shape([a, b, d, c]) for (a, b), (c, d) in pairs]
    halves = [(inner[:9], outer[:9]), (inner[8:] + inner[:1], outer[8:] + outer[:1])]
    return [polygon_shape(near + far[::-1]) for near, far in halves]


def reflected(direction, normal):
    twice = 2 * oracle.dot(direction, normal)
    return direction[0] - twice * normal[0], direction[1] - twice * normal[1]


def toward_a_corner(rng, place, corners):
    return oracle.unit(oracle.minus(rng.choice(corners), place))


@pytest.mark.parametrize(("size", "offset"), PLACES)
@pytest.mark.parametrize("kind", ["segments", "polygons", "concave"])
def test_a_ray_bounces_round_a_closed_room(kind, size, offset, scale):
    rng, corners = random.Random(1), room_corners(size, offset)
    scene, room = Scene(walls(kind, size, offset)), polygon_shape(corners)
    point, direction, travelled = (offset, offset), (0.6, 0.8), 0
    for bounce in range(2000 * min(scale, 20)):
        end = oracle.along(point, direction, 40 * size)
        hit = scene.world.raycast(point, end)
        assert hit, "it left the room"
        if bounce % 100 == 0:
            judge_ray(scene, point, end)
        if bounce % 20 == 0:
            place = exact(hit.point)
            on_wall = kind != "segments" and any(oracle.lies_on(e, place) for e in room.edges)
            assert on_wall or strictly_contains(room, place)
        point, direction = hit.point, reflected(direction, hit.normal)
        travelled += hit.t
        if bounce % 5 == 0 or hit.t == 0:
            direction = toward_a_corner(rng, point, corners)
            direction = direction if any(direction) else (1, 0)
    assert travelled > 50


@pytest.mark.parametrize(("size", "offset"), PLACES)
@pytest.mark.parametrize("kind", ["segments", "polygons", "concave"])
@pytest.mark.parametrize("width", [0.7, 1e-17], ids=["body", "speck"])
def test_a_box_bounces_round_a_closed_room(width, kind, size, offset, scale):
    rng, corners = random.Random(2), room_corners(size, offset)
    scene, room = Scene(walls(kind, size, offset)), polygon_shape(corners)
    far = max(offset + width * size, math.nextafter(offset, math.inf))
    box, direction = (offset, offset, far, far), (0.6, 0.8)
    for bounce in range(1000 * min(scale, 20)):
        delta = oracle.along((0, 0), direction, 40 * size)
        hit = scene.world.sweep(box, delta)
        assert hit, "it left the room"
        assert hit.depth == 0
        if bounce % 40 == 0:
            assert oracle.query(scene.shapes, hit.box) == []
            assert overlaps(room, hit.box)
        box, direction = hit.box, reflected(direction, hit.normal)
        if bounce % 5 == 0:
            direction = toward_a_corner(rng, box[:2], corners)
            direction = direction if any(direction) else (1, 0)


@pytest.mark.parametrize("kind", ["segments", "polygons", "notch"])
def test_casts_into_the_tip_of_a_wedge(kind, scale):
    rng = random.Random(3)
    for _ in range(40 * scale):
        tip = rng.uniform(20, 30), rng.uniform(-1, 1)
        top, bottom = (0.0, rng.uniform(2, 9)), (0.0, rng.uniform(-9, -2))
        shapes = {
            "segments": [segment_shape(top + tip), segment_shape(tip + bottom)],
            "polygons": [polygon_shape([end, tip, (40, 9 * end[1])]) for end in (top, bottom)],
            "notch": [polygon_shape([top, tip, bottom, (40, -20), (40, 20)])],
        }[kind]
        # A sensor at the start makes the wedge a later hit, placed against its own shape alone.
        scene = Scene([*shapes, box_shape((-9, -9, -0.5, 9), sensor=True)])
        start = -1.0, rng.uniform(-1, 1)
        for sensors in (False, True):
            end = oracle.along(start, oracle.minus(tip, start), 2)
            assert judge_ray(scene, start, end, sensors=sensors)
        # Where a box of this height touches both sides at once.
        height = rng.uniform(0.1, 2)
        share = height / (top[1] - bottom[1])
        x, y = oracle.along(tip, oracle.minus(bottom, tip), share)
        box = (-2.0, start[1], -1.0, start[1] + height)
        for sensors in (False, True):
            assert judge_sweep(scene, box, (2 * (x + 1), 2 * (y - box[1])), sensors=sensors)


def test_a_miss_that_ends_a_hair_short_of_a_slope_is_not_rounded_into_it(scale):
    rng, misses, rescued = random.Random(4), 0, 0
    for _ in range(150 * scale):
        ramp = segment_shape((1000.0, rng.uniform(999, 1001), 1010.0, rng.uniform(1002, 1030)))
        scene = Scene([ramp])
        x, y, size = rng.uniform(1001, 1007), rng.uniform(1031, 1033), rng.uniform(0.1, 1)
        box, delta = (x, y, x + size, y + size), (rng.uniform(-1, 1), -40.0)
        delta = oracle.along((0, 0), delta, scene.world.sweep(box, delta).t - 1e-16)
        if not judge_sweep(scene, box, delta):
            misses += 1
            rescued += overlaps(ramp, oracle.along(box, delta, 1))
    assert misses > rescued > 0


def test_a_box_stops_flush_against_a_level_or_upright_face(scale):
    rng = random.Random(5)
    for _ in range(100 * scale):
        face = rng.uniform(3, 9)
        box, delta = (0.1, 0.2, rng.uniform(1, 2), 1.3), (rng.uniform(10, 20), rng.uniform(-1, 1))
        for wall in (
            box_shape((face, -9, 20, 9)),
            segment_shape((face, -9, face, 9)),
            polygon_shape([(face, -9), (20, 0), (face, 9)]),
        ):
            assert Scene([wall]).world.sweep(box, delta).box[2] == face
            short = math.nextafter(face, 0) if wall.kind == "segment" else face
            assert Scene([wall]).world.raycast(box[:2], delta).point[0] == short


def test_a_box_of_a_few_floats_is_not_nudged_into_a_polygon():
    def at(*cells):
        return tuple(1e90 + cell * 1e75 for cell in cells)

    cells = [(-2, -2), (-1, 2), (-2, 1), (-3, 1), (-3, 2), (-6, 1), (-7, 1), (-5, -1), (-6, -6)]
    scene = Scene([polygon_shape([at(*cell) for cell in cells])])
    for x in range(-7, 0):
        for dx in range(-5, 6):
            judge_sweep(scene, at(x, 4, x + 1, 6), (dx * 1e75, -7e75))


def test_a_box_that_rounding_would_flatten_keeps_a_size():
    scene, speck = Scene([box_shape((1, -1, 2, 1))]), (0, 0, 1e-20, 1e-20)
    assert judge_sweep(scene, speck, (4, 0)).box == (math.nextafter(1, 0), 0, 1, 1e-20)
    assert judge_sweep(scene, speck, (-4, 4)) is None
    inside = Scene([box_shape((-1e30, -1e30, 1e30, 1e30))])
    assert judge_sweep(inside, (0, 0, 1, 1), (0, 0)).box[1] == 1e30


def test_a_one_way_shape_that_the_box_passes_through_does_not_keep_it_off_the_floor():
    lid = polygon_shape([(0, 1 - 2**-52), (4, 1 - 2**-52), (2, 2)], one_way=(0, -1))
    hit = judge_sweep(Scene([lid, box_shape((0, -1, 4, 0))]), (1, 3, 2, 4), (0, -6))
    assert (hit.id, hit.box) == (1, (1, 0, 2, 1))


def test_a_box_that_a_push_out_flattens_does_not_grow_back_into_the_shape():
    wedge = [(2e-160, 1e-160), (-2e-160, 2e-160), (0, 0), (2e-160, -2e-160)]
    box = (-2e-160, -1e-160, 1e-160, math.nextafter(-1e-160, 0))
    shape = polygon_shape(wedge)
    hit = judge_sweep(Scene([shape]), box, (0, 0))
    assert not overlaps(shape, hit.box)


def test_a_box_of_one_float_that_ends_inside_a_polygon_never_exits():
    tiny = 5e-324
    cells = [(3, -1), (4, -1), (4, 3), (3, 3)]
    scene = Scene([polygon_shape([(x * tiny, y * tiny) for x, y in cells])])
    hit = judge_sweep(scene, (3 * tiny, -5 * tiny, 4 * tiny, -4 * tiny), (0, 5 * tiny))
    assert (hit.t, hit.t_exit) == (0.6, 1)


def test_a_distant_graze_does_not_pull_the_point_back():
    """The ray clears the vertex at (2e90, 0) by less than its point is rounded."""
    hook = [(0, 1e-112), (1e90, -1e90), (2e90, 0), (2e90, -2e90), (-2e90, -2e90), (-2e90, -1e15)]
    hit = judge_ray(Scene([polygon_shape(hook)]), (5 * 1e90, 3.16736652474261e46), (1e-129, 0))
    assert hit.point == pytest.approx((0, 0), abs=1e76)


def test_a_point_rounded_onto_the_floor_that_the_ray_left_is_not_pulled_back():
    sliver = polygon_shape([(3e-160, -2e-160), (3e-160, -1e-160), (2e-160, -1e-160), (4e28, 0)])
    shapes = [box_shape((0, -3e-160, 1e60, -2e-160)), sliver, box_shape((0, 2e-160, 1e60, 1))]
    hit = judge_ray(Scene(shapes), (7e44, -2e-160), (0, -1e-232))
    assert hit.point[0] <= 4e28


def test_a_hit_whose_time_underflows_is_still_kept_off_its_neighbours():
    shapes = [box_shape((0, -2e90, 2e90, 0)), segment_shape((0, -2e90, 1e82, -1e90))]
    hit = judge_ray(Scene(shapes), (-3e-274, -2e90), (4e90, 0))
    assert hit.id == 0
    assert not oracle.lies_on(shapes[1].edges[0], exact(hit.point))


def test_the_check_notices_an_overlap_of_one_float():
    shapes = {0: segment_shape((0, 0, 3, 3))}
    assert_box_is_clear(shapes, (0, 2, 1, 3), (1, 2, 2, 3))
    with pytest.raises(AssertionError):
        assert_box_is_clear(shapes, (0, 2, 1, 3), (1, 2, math.nextafter(2, 3), 3))
