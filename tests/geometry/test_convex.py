"""Any two convex shapes: their gap, their cast, the order of hits, and the place of a contact."""

import math
import random
from collections import Counter
from fractions import Fraction

import pytest

from swept.reference._vectors import cross, dot, sign, subtract
from tests.geometry import exact
from tests.geometry.native import CORNER, INSIDE, SLOPE, X_FACE, Y_FACE, features_of
from tests.geometry.scenes import bounds, casts, nudged

KINDS = ["point", "segment", "box", "hull"]
ANY_RADII = [(1, 0), (0, 1), (1, 1), (0, 0)]
TIGHT = Fraction(1, 2**46)
TINY = Fraction(5e-324)


def size_of(*shapes):
    return max(max(radius, *map(abs, bounds(points))) for points, radius in shapes)


def assert_features_face(result, own, other, normal, scene):
    """Each feature is its core's furthest part toward the other."""
    for (index, is_edge), (points, _), way in zip(
        features_of(result), (own, other), (-1, 1), strict=True
    ):
        heights = [way * dot(exact.exact(point), exact.exact(normal)) for point in points]
        for i in index, (index + is_edge) % len(points):
            assert max(heights) - heights[i] <= 1e-13 * size_of((points, 0)) + 1e-322, scene


def test_gaps_are_exact_in_sign_and_relatively_accurate(geometry, scale):
    signs = Counter()
    for scene in casts(3, 700 * scale, KINDS, KINDS, ANY_RADII):
        own, _, other = scene
        found, wanted = geometry.separation(own, other), exact.gap(own, other)
        signs[sign(wanted)] += 1
        assert sign(found.gap) == geometry.gap_sign(own, other) == sign(wanted), scene
        assert abs(Fraction(found.gap) - wanted) <= TIGHT * abs(wanted) + TINY, scene
        room = 1e-13 * size_of(own, other) + 1e-322
        assert abs(exact.gap_along(own, other, found.normal) - wanted) <= room, scene
        assert_features_face(found, own, other, found.normal, scene)
    assert min(signs[-1], signs[0], signs[1]) > 20


@pytest.mark.parametrize(
    ("other", "normal"),
    [
        ([(-1, -1), (1, -1), (1, 1), (-1, 1)], (0, 1)),
        ([(-1, -2), (1, -2), (1, 2), (-1, 2)], (1, 0)),
        ([(-1, -1), (2, -1), (2, 2), (-1, 2)], (0, -1)),
        ([(-4, 0), (0, -3), (4, 0), (0, 3)], (0.6, 0.8)),
        ([(0, 0), (0, 4)], (0, -1)),
        ([(0, -4), (0, 0)], (0, 1)),
        ([(0, -4), (0, 4)], (1, 0)),
    ],
)
def test_equal_ways_out_go_by_a_fixed_order(geometry, other, normal):
    assert tuple(geometry.separation(([(0, 0)], 1), (other, 0)).normal) == normal


@pytest.mark.parametrize("count", [1, 2])
def test_two_radii_that_match_a_distance_to_106_bits(geometry, scale, count):
    rng = random.Random(13)
    for _ in range(150 * scale):
        point, *core = ((rng.uniform(-9, 9), rng.uniform(-9, 9)) for _ in range(count + 1))
        distance = exact.gap(([point], 0), (core, 0))
        most = float(distance) if float(distance) < distance else math.nextafter(distance, 0)
        own, other = ([point], most), (core, float(distance - Fraction(most)))
        assert geometry.gap_sign(own, other) == sign(exact.gap(own, other)), (own, other)


def test_the_shorter_of_two_nearly_equal_ways_out_is_taken(geometry):
    diamond = [(-4, 0), (0, -3), (4, 0), (0, 3)], 0
    assert tuple(geometry.separation(([(-1e-300, -1e-200)], 1), diamond).normal) == (-0.6, -0.8)


@pytest.mark.parametrize("closed", [False, True])
def test_casts_are_exact(geometry, scale, closed):
    seen = Counter()
    for scene in casts(4 + closed, 600 * scale, KINDS, KINDS, ANY_RADII):
        own, motion, other = scene
        hit, wanted = geometry.cast(*scene, closed), exact.cast(*scene, closed)
        assert (hit is None) == (wanted is None), scene
        if not hit:
            continue
        seen.update([hit.rank, "arrives" if hit.arrives else "early"])
        assert abs(Fraction(hit.t) - wanted.t) <= TIGHT * wanted.t + TINY, scene
        assert abs(Fraction(hit.t_exit) - wanted.t_exit) <= TIGHT * wanted.t_exit + TINY, scene
        assert (hit.t == 0, hit.t_exit == 0) == (wanted.t == 0, wanted.t_exit == 0), scene
        assert (hit.rank == INSIDE) == (not any(wanted.normal)), scene
        assert hit.arrives == (wanted.t == 1), scene
        if hit.rank == INSIDE:
            continue
        normal = geometry.normal(motion, hit)
        assert_features_face(hit, own, other, normal, scene)
        on_edge = any(is_edge for _, is_edge in features_of(hit))
        if on_edge or own[1] + other[1]:
            assert normal == pytest.approx(wanted.normal, abs=1e-13), scene
        if own[1] + other[1]:
            rank = rank_of(own, motion, other)
            assert (hit.rank, on_edge) == (rank, rank != CORNER), scene
    assert min(seen[key] for key in (INSIDE, Y_FACE, SLOPE, X_FACE, CORNER, "arrives")) >= 3


@pytest.mark.parametrize("size", [2.0**-1000, 1, 2.0**320])
@pytest.mark.parametrize(
    "core", [[(-3, -4)], [(-11, 2), (5, -10)], [(-9, -5), (9, -5)]], ids=["arc", "slope", "floor"]
)
def test_an_arrival_is_told_from_its_neighbours(geometry, core, size):
    ball, other = ([(2 * size, 16 * size)], 5 * size), ([(x * size, y * size) for x, y in core], 0)
    short, whole, long = (
        geometry.cast(ball, (-2 * size, -16 * size, 0, drift), other)
        for drift in (-5e-324, 0, 5e-324)
    )
    assert short is None
    assert (whole.t, whole.t_exit, whole.arrives, long.arrives) == (1, 1, True, False)


def rank_of(own, motion, other):
    """A round hit is on a facing edge if the line passes between that edge's grown ends."""
    (core, radius), d = exact.difference(own, other), exact.delta_of(motion)
    for a, b in exact.sides(core):
        e = subtract(b, a)
        # Each term keeps its sign when squared this way, so no root is needed.
        limit = radius**2 * dot(d, e) * abs(dot(d, e))
        first, last = (cross(d, p) * abs(cross(d, p)) * dot(e, e) for p in (a, b))
        if cross(d, e) < 0 and last <= limit <= first:
            return Y_FACE if e[1] == 0 else X_FACE if e[0] == 0 else SLOPE
    return CORNER


def bits(hit):
    if hit is None:
        return None
    numbers = hit.t, hit.t_exit, *hit.offset, *hit.along, *hit.radius
    return (
        [number.hex() for number in numbers[:2]],
        numbers,
        hit.rank,
        hit.arrives,
        features_of(hit),
    )


@pytest.mark.parametrize("closed", [False, True])
def test_the_fast_path_gives_the_bits_of_the_general_one(geometry, scale, closed):
    for scene in casts(6, 3000 * scale, ["point", "box"], ["point", "box", "box"]):
        (own, radius), motion, (other, other_radius) = scene
        if radius + other_radius:
            own, other = bounds(own), bounds(other)
            fast = geometry.box_cast(own, motion, other, (radius, other_radius), closed)
            shapes = (exact.corners(own), radius), (exact.corners(other), other_radius)
            assert bits(fast) == bits(geometry.cast(shapes[0], motion, shapes[1], closed)), scene


@pytest.mark.parametrize("side", [1, -1], ids=["entry", "exit"])
def test_the_fast_path_agrees_where_a_move_ends_on_a_face(geometry, scale, side):
    rng = random.Random(14)
    for _ in range(1500 * scale):
        top, drift, *radii = (rng.uniform(0, 3) for _ in range(4))
        y, tile = rng.uniform(9, 30), (-1, -top, 1, top)
        end = side * (Fraction(top) + sum(map(Fraction, radii)))
        motion = 0, nudged(rng, float(end - Fraction(y) + Fraction(drift))), 0, drift
        general = geometry.cast(([(0, y)], radii[0]), motion, (exact.corners(tile), radii[1]))
        assert bits(geometry.box_cast((0, y, 0, y), motion, tile, radii, False)) == bits(general)


def test_a_sharp_box_as_a_hull_meets_a_piece_as_a_box_does(geometry, scale):
    for scene in casts(7, 1500 * scale, ["box"], ["box", "segment"], [(0, 0)]):
        own, motion, other = scene
        is_box, delta = len(other[0]) == 4, motion[:2]
        ends = bounds(other[0]) if is_box else (*other[0][0], *other[0][-1])
        if (
            len(own[0]) == 4
            and len(other[0]) > 1
            and (is_box or (ends[0] != ends[2] and ends[1] != ends[3]))
        ):
            hit = geometry.cast(own, (*delta, 0, 0), other)
            found = hit and (hit.rank, geometry.normal((*delta, 0, 0), hit))
            assert found == geometry.piece_hit(bounds(own[0]), delta, ends, is_box), scene


def rival(rng, own, motion, hit):
    """A shape that the same cast meets at the same time, give or take rounding."""
    d = [float(value) for value in exact.delta_of(motion)]
    nx, ny = rng.choice([(1, 0), (0, 1), (0.6, 0.8), (-0.8, 0.6)])
    if sign(nx * d[0] + ny * d[1]) > 0:
        nx, ny = -nx, -ny
    lead = min(own[0], key=lambda p: p[0] * nx + p[1] * ny)
    step = 2.0 ** math.frexp(max(size_of(own), abs(d[0]), abs(d[1])) / 16)[1]
    radius = rng.choice([0, 5 * step])
    reach = own[1] + radius
    x, y = (nudged(rng, lead[i] + hit.t * d[i] - reach * n) for i, n in enumerate((nx, ny)))
    ends = [
        (x + 5 * k * step * ny, y - 5 * k * step * nx) for k in rng.choice([(0,), (-1, 1), (0, 1)])
    ]
    return exact.float_hull(ends), radius


def exact_order(a, b):
    """None if 128 bits of each root cannot tell."""
    return None if 0 < abs(a.t - b.t) < (a.t + b.t) / 2**120 else sign(a.t - b.t)


def test_hits_are_ordered_exactly(geometry, scale):
    rng, close = random.Random(8), Counter()
    for scene in casts(8, 700 * scale, KINDS[:3], KINDS[:3], ANY_RADII):
        own, motion, other = scene
        if not (first := geometry.cast(*scene)) or first.t == 0:
            continue
        wanted = exact.cast(*scene)
        shifted = (
            exact.float_hull([(nudged(rng, x), nudged(rng, y)) for x, y in other[0]]),
            other[1],
        )
        for shape in rival(rng, own, motion, first), shifted:
            if second := geometry.cast(own, motion, shape):
                order = exact_order(wanted, exact.cast(own, motion, shape))
                if order is not None:
                    assert geometry.time_order(motion, first, second) == order, (scene, shape)
                    assert geometry.time_order(motion, second, first) == -order, (scene, shape)
                    close[order] += abs(first.t - second.t) < 1e-14 * first.t
    assert min(close[-1], close[0], close[1]) > 20


def test_round_hits_are_ordered_exactly_against_sharp_pieces(geometry, scale):
    rng, close = random.Random(9), Counter()
    for own, motion, other in casts(9, 1200 * scale, ["box"], KINDS[:3], [(0, 1)]):
        motion, box = (*motion[:2], 0, 0), bounds(own[0])
        if not (hit := geometry.cast(own, motion, other)) or hit.t == 0:
            continue
        points, radius = rival(rng, own, motion, hit)
        is_box, ends = rng.random() < 0.3, (*points[0], *points[-1])
        piece = exact.corners(bounds(points)) if is_box else points
        found = geometry.order_with_piece(box, motion[:2], other, ends, is_box)
        if found is not None:
            order = exact_order(exact.cast(own, motion, other), exact.cast(own, motion, (piece, 0)))
            by_rank = sign(hit.rank - geometry.piece_hit(box, motion[:2], ends, is_box)[0])
            assert order is None or found == (order or by_rank), (own, motion, other, piece)
            close[order] += not radius
    assert min(close[-1], close[0], close[1]) > 5


def test_equal_irrational_times_tie(geometry):
    ball, fall = ([(0, 10)], 3), (0, -20, 0, 0)
    for left, right in ([(-1, 0)], [(1, 0)]), ([(0, 0), (-7, 9)], [(0, 0), (14, 18)]):
        hits = [geometry.cast(ball, fall, (points, 0)) for points in (left, right)]
        assert geometry.time_order(fall, *hits) == 0
        moved = geometry.cast(ball, fall, ([(x, y or 5e-324) for x, y in right], 0))
        assert geometry.time_order(fall, hits[0], moved) == 1


def test_a_face_comes_before_the_corner_at_a_seam(geometry):
    ball, fall = ([(16, 9)], 5), (0, -8, 0, 0)
    tile = geometry.cast(ball, fall, (exact.corners((0, -16, 16, 0)), 0))
    post = geometry.cast(ball, fall, ([(16, -16), (16, 0)], 0))
    assert (geometry.time_order(fall, tile, post), tile.rank, post.rank) == (0, Y_FACE, CORNER)


@pytest.mark.parametrize("x", [-16, 0])
def test_a_sharp_tip_on_a_seam_takes_the_floors_normal(geometry, x):
    diamond, push = ([(0, 0), (5, 5), (0, 10), (-5, 5)], 0), (1, -4, 0, 0)
    hit = geometry.cast(diamond, push, (exact.corners((x, -16, x + 16, 0)), 0))
    assert geometry.normal(push, hit) == (0, 1)


def test_rounding_may_dent_a_hull_or_merge_its_points(geometry, scale):
    rng, lost = random.Random(10), 0
    for _ in range(300 * scale):
        points = [
            (rng.randint(-3, 3) * 0.7, rng.randint(-3, 3) * 0.1) for _ in range(rng.randint(1, 9))
        ]
        offsets = geometry.hull(points)
        position = [rng.choice([0, 1, 1e3, 1e14, 1e15, 1e16, 1e30]) * rng.random() for _ in "xy"]
        moved = [(position[0] + x, position[1] + y) for x, y in offsets]
        for found, given in (offsets, points), (geometry.at(offsets, position), moved):
            first = found.index(min(found))
            assert found[first:] + found[:first] == exact.float_hull(given)
        lost += len(exact.hull(moved)) < len(offsets)
    assert lost > 30


def test_a_body_lands_clear_and_close(geometry, scale):
    landings = 0
    for scene in casts(11, 900 * scale, KINDS, KINDS, ANY_RADII):
        (points, radius), motion, other = scene
        start, delta = points[0], (motion[0] - motion[2], motion[1] - motion[3])
        offsets = exact.float_hull([(x - start[0], y - start[1]) for x, y in points])
        landed = geometry.land((offsets, radius), start, delta, other)
        if not landed or landed[1].t == 0:
            continue
        landings += 1
        place, hit = landed
        body = [(place[0] + x, place[1] + y) for x, y in offsets], radius
        grain = math.ulp(size_of(body, (offsets, 0), other))
        assert 0 <= exact.gap(body, other) <= 8 * grain, scene
        room = 1e-12 * max(size_of(body, other), *map(abs, start + delta)) + 1e-321
        assert all(abs(start[i] + hit.t * delta[i] - place[i]) <= room for i in (0, 1)), scene
        normal = geometry.normal((*delta, 0, 0), hit)
        assert exact.gap_along(body, other, normal) >= -1e-12 * size_of(body, other) - 1e-321, scene
        for axis in 0, 1:
            if delta[axis] == 0 and abs(normal[axis]) < 0.99:
                assert place[axis] == start[axis], scene
    assert landings > 150


def test_a_long_way_ends_on_a_small_slope(geometry):
    place, _ = geometry.land(([(0, 0)], 5), (1e90, 1e90), (-2e90, -2e90), ([(-8, 6), (8, -6)], 0))
    assert place == pytest.approx((25 / 7, 25 / 7), abs=1e-13)


def test_a_speck_lands_on_its_own_side_of_a_thin_slope(geometry):
    rng, slope = random.Random(15), [(990.1, 995.3), (1010.7, 1004.9)]
    a, b = map(exact.exact, slope)
    for _ in range(100):
        start, delta = (rng.uniform(998, 1002), 1010), (rng.uniform(-2, 2), -20)
        place, _ = geometry.land(([(0, 0)], 1e-300), start, delta, (slope, 0))
        assert cross(subtract(b, a), subtract(exact.exact(place), a)) > 0
