"""Small scenes with answers worked out by hand, each in every mirror and every order of shapes."""

from dataclasses import replace
from itertools import permutations

import pytest

from tests.geometry.mirrors import MIRRORS, flipped, flipped_box
from tests.world.judge import judge_query, judge_ray, judge_sweep
from tests.world.scenes import Scene, box_shape, polygon_shape, segment_shape

HALF_ROOT = 0.5**0.5
UP = (0, 1)
DIAMOND = polygon_shape([(0, -4), (4, 0), (0, 4), (-4, 0)])
CUP = polygon_shape([(0, 0), (12, 0), (12, 8), (8, 8), (8, 2), (4, 2), (4, 8), (0, 8)])
RAMP = polygon_shape([(0, 0), (8, 0), (8, 8)])


def mirrored(shape, mirror):
    if shape.kind == "box":
        points = box_shape(flipped_box(shape.bounds, mirror)).points
    else:
        points = tuple(flipped(list(shape.points), mirror))
    return replace(shape, points=points, one_way=shape.one_way and flipped(shape.one_way, mirror))


@pytest.fixture(params=MIRRORS, ids=str)
def check(request):
    """Casts a ray (`start` is a point) or a box. `hits` indexes `shapes`, or is None."""
    mirror = request.param

    def image(values):
        return (flipped_box if len(values) == 4 else flipped)(values, mirror)

    def check(shapes, start, way, hits, **fields):
        judge = judge_sweep if len(start) == 4 else judge_ray
        for order in permutations(range(len(shapes))):
            scene = Scene(mirrored(shapes[i], mirror) for i in order)
            hit = judge(scene, image(start), image(way))
            assert (hit and order[hit.id]) == hits
            for name, value in fields.items():
                wanted = image(value) if isinstance(value, tuple) else value
                assert getattr(hit, name) == pytest.approx(wanted, abs=1e-12), name

    return check


def test_a_ray_aimed_exactly_at_a_polygons_vertex_stops_there(check):
    shapes = [polygon_shape([(9, 3), (15, 1), (17, 7), (11, 9)]), box_shape((24, 0, 30, 20))]
    check(shapes, (0, 0), (27, 9), 0, t=1 / 3, point=(9, 3))


def test_a_ray_bounces_on_from_the_face_that_it_starts_on(check):
    shapes = [box_shape((0, -4, 100, 0)), box_shape((30, 0, 34, 50))]
    check(shapes, (10, 0), (50, 20), 1, t=0.5, t_exit=0.6, normal=(-1, 0), point=(30, 10))


def test_a_ray_of_no_length_in_open_air_misses(check):
    shapes = [polygon_shape([(0, 0), (10, 10), (0, 10)]), segment_shape((0, -5, 10, 5))]
    check(shapes, (3, 2), (3, 2), None)


def test_a_one_way_platform_does_not_stop_a_falling_box_that_enters_from_the_side(check):
    shapes = [box_shape((x, 12, x + 16, 16), one_way=(0, -1)) for x in (16, 32)]
    check(shapes, (0, 10, 8, 18), (30, 1), None)


@pytest.mark.parametrize("shape", [DIAMOND, box_shape((-4, -4, 2, 2))], ids=["polygon", "box"])
def test_a_ray_that_starts_on_a_surface_hits_only_if_it_goes_in(check, shape):
    check([shape], (2, 2), (2, 2), None)
    check([shape], (2, 2), (5, 4), None)
    check([shape], (2, 2), (0, 0), 0, t=0, t_exit=1, point=(2, 2))
    check([shape], (1, 1), (1, 1), 0, t=0, t_exit=1, normal=(0, 0))


def test_a_ray_that_starts_on_a_segment_hits_only_if_it_runs_along_it(check):
    shapes = [segment_shape((0, 0, 4, 4))]
    check(shapes, (2, 2), (9, 0), None)
    check(shapes, (4, 4), (8, 8), None)
    check(shapes, (2, 2), (6, 6), 0, t=0, t_exit=0.5, normal=(0, 0))
    check(shapes, (-4, -4), (4, 4), 0, t=0.5, t_exit=1, normal=(0, 0))


def test_a_ray_that_leaves_a_concave_polygon_can_hit_it_again(check):
    check([CUP], (4, 5), (20, 5), 0, t=0.25, t_exit=0.5, normal=(-1, 0), point=(8, 5))


def test_t_exit_is_the_last_time_in_a_concave_polygon(check):
    check([CUP], (-4, 5), (28, 5), 0, t=0.125, t_exit=0.5)
    check([CUP], (-4, 4, -2, 6), (32, 0), 0, t=1 / 16, t_exit=0.5)
    check([CUP], (-4, 4, -2, 6), (13, 0), 0, t=2 / 13, t_exit=1)


def test_a_box_fits_the_hollow_of_a_polygon_exactly(check):
    check([CUP], (4, 10, 8, 12), (0, -16), 0, t=0.5, normal=UP, box=(4, 2, 8, 4))


def test_a_box_slides_over_the_seams_of_a_floor_to_the_wall(check):
    floor = [box_shape((0, -4, 4, 0)), segment_shape((4, 0, 8, 0))]
    floor.append(polygon_shape([(8, 0), (10, 0), (12, 0), (10, -4)]))
    check([*floor, box_shape((12, 0, 14, 9))], (0, 0, 2, 2), (20, 0), 3, t=0.5, normal=(-1, 0))


def test_a_face_beats_a_corner(check):
    wall = [box_shape((4, 0, 8, 4)), box_shape((4, -4, 8, 0))]
    check(wall, (2, 0, 4, 2), (1, -1), 0, t=0, normal=(-1, 0))
    check(wall, (0, 4), (8, -4), 0, t=0.5, normal=(-1, 0))


def test_a_y_face_beats_a_slope_which_beats_an_x_face(check):
    floor, wall = box_shape((-9, -4, 9, 0)), box_shape((0, -9, 4, 9))
    slope = segment_shape((-3, -3, 3, 3))
    for start, way in (((-2, 2), (2, -2)), ((-4, 2, -2, 4), (4, -4))):
        check([floor, slope, wall], start, way, 0, t=0.5, normal=UP)
        check([slope, wall], start, way, 0, t=0.5, normal=(-HALF_ROOT, HALF_ROOT))


def test_a_slope_is_a_face_up_to_its_ends(check):
    shapes = [RAMP, box_shape((0, -8, 8, 0))]
    check(shapes, (-4, 2, -2, 4), (4, -4), 0, t=0.5, normal=(-HALF_ROOT, HALF_ROOT))


def test_the_side_of_a_box_meets_a_vertex_squarely(check):
    check([DIAMOND], (-1, 6, 1, 8), (0, -4), 0, t=0.5, normal=UP, box=(-1, 4, 1, 6))
    check([segment_shape((0, 0, 4, 4))], (-4, -1, -2, 1), (4, 0), 0, t=0.5, normal=(-1, 0))


def test_a_box_slides_along_a_slope_and_over_its_joints(check):
    shapes = [RAMP, segment_shape((8, 8, 12, 12)), RAMP.moved((12, 12))]
    check(shapes, (-1, 1, 1, 3), (30, 30), None)


def test_a_box_that_arrives_exactly_hits_at_1(check):
    check([RAMP], (0, 4, 2, 6), (2, 0), 0, t=1, t_exit=1, box=(2, 4, 4, 6))


@pytest.mark.parametrize(
    "make",
    [
        lambda **options: box_shape((0, -2, 8, 0), **options),
        lambda **options: segment_shape((0, 0, 8, 0), **options),
        lambda **options: polygon_shape([(0, 0), (8, 0), (4, -2)], **options),
    ],
    ids=["box", "segment", "polygon"],
)
def test_a_one_way_shape_stops_only_what_comes_clear_from_its_side(check, make):
    shapes = [make(one_way=UP)]
    check(shapes, (3, 4, 5, 6), (0, -8), 0, t=0.5, normal=UP)
    check(shapes, (3, 0, 5, 2), (0, -8), 0, t=0, normal=UP)
    check(shapes, (3, -0.5, 5, 2), (0, -8), None)
    check(shapes, (3, -6, 5, -4), (0, 12), None)
    check(shapes, (4, 4), (4, -4), 0, t=0.5, normal=UP)
    check(shapes, (4, -4), (4, 4), None)
    check(shapes, (4, -1), (4, -4), None)


def test_the_lowest_id_wins_a_full_tie():
    scene = Scene([box_shape((x, -4, x + 4, 0)) for x in (4, 0, 8)])
    assert judge_sweep(scene, (1, 2, 11, 4), (0, -4)).id == 0
    assert [hit.id for hit in scene.world.sweep_all((1, 2, 11, 4), (0, -4))] == [0, 1, 2]


def test_masks_ignore_and_sensors():
    options = {"sensor": True}, {"category": 2}, {"category": 1 << 31}, {}
    scene = Scene(box_shape((x, -1, x + 1, 1), **o) for x, o in enumerate(options, 2))
    for given, id in (
        ({}, 1),
        ({"sensors": True}, 0),
        ({"sensors": True, "ignore": 0}, 1),
        ({"ignore": 1}, 2),
        ({"ignore": 99}, 1),
        ({"mask": 1}, 3),
        ({"mask": ~2}, 2),
    ):
        assert judge_ray(scene, (0, 0), (9, 0), **given).id == id
        assert judge_sweep(scene, (0, 0, 1, 1), (9, 0), **given).id == id
    assert judge_ray(scene, (0, 0), (9, 0), mask=0) is None
    assert judge_query(scene, (0, 0, 9, 1)) == [0, 1, 2, 3]
    assert judge_query(scene, (0, 0, 9, 1), mask=1) == [0, 3]


def test_query_leaves_out_what_only_touches():
    scene = Scene([CUP, box_shape((4, 8, 8, 9)), segment_shape((0, 6, 5, 9))])
    assert judge_query(scene, (4, 2, 8, 8)) == []
    assert judge_query(scene, (4, 1.5, 8, 8.5)) == [0, 1, 2]
    assert judge_query(scene, (1, 1, 2, 2)) == [0]
    assert judge_query(scene, (-9, -9, 99, 99)) == [0, 1, 2]


def test_query_of_a_point_finds_what_it_is_strictly_inside():
    scene = Scene([DIAMOND, box_shape((0, 0, 4, 4)), segment_shape((0, 0, 4, 4))])
    for point, ids in (((1, 1), [0, 1]), ((2, 2), [1]), ((0, 0), [0]), ((0, 4), []), ((4, 1), [])):
        assert judge_query(scene, point + point) == ids


@pytest.mark.parametrize("mirror", MIRRORS)
def test_a_flat_query_box_can_enter_a_polygon_at_a_vertex(mirror):
    for shape, box, ids in (
        (DIAMOND, (0, -9, 0, 9), [0]),
        (DIAMOND, (-9, 0, 1, 0), [0]),
        (DIAMOND, (4, -9, 4, 9), []),
        (CUP, (4, 1, 4, 5), [0]),
        (CUP, (4, 2, 4, 9), []),
    ):
        assert judge_query(Scene([mirrored(shape, mirror)]), flipped_box(box, mirror)) == ids
