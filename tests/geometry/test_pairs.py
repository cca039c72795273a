"""The pair functions with a radius, against worked cases and the reference."""

import math
from fractions import Fraction

import pytest

import swept
from swept import reference
from tests.geometry import exact
from tests.geometry.scenes import bounds, casts

TILE = (0, -20, 20, 0)
CASES = {
    "two small fast circles meet": (
        "box_box_sweep",
        ((0, 0), (100, 0), (84, 3), (-60, 0)),
        {"radius": 2, "other_radius": 3},
        {"t": 0.5, "t_exit": 0.55, "normal": (-0.8, -0.6), "box": (50, 0, 50, 0)},
    ),
    "a circle meets a corner as a circle": (
        "box_box_sweep",
        ((-24, 3), (40, 0), TILE),
        {"radius": 5},
        {"t": 0.5, "normal": (-0.8, 0.6), "box": (-4, 3, -4, 3)},
    ),
    "a circle that grazes a corner misses": (
        "box_box_sweep",
        ((-11, -2), (16, 12), TILE),
        {"radius": 5},
        None,
    ),
    "a circle slides along a face": (
        "box_box_sweep",
        ((-9, 5), (40, 0), TILE),
        {"radius": 5},
        None,
    ),
    "a box lands on a capsule's round end": (
        "box_box_sweep",
        ((3, 24, 13, 34), (0, -40), (-30, 0, 0, 0)),
        {"other_radius": 5},
        {"t": 0.5, "normal": (0.6, 0.8), "box": (3, 4, 13, 14)},
    ),
    "a circle in a corner leaves on a slant": (
        "box_box_sweep",
        ((-3, 4), (0, 0), TILE),
        {"radius": 10},
        {"t": 0, "t_exit": 1, "depth": 5, "normal": (-0.6, 0.8), "box": (-6, 8, -6, 8)},
    ),
    "circles with one centre part along y": (
        "box_box_sweep",
        ((1, 1), (10, 0), (1, 1)),
        {"radius": 2, "other_radius": 3},
        {"t": 0, "t_exit": 0.5, "depth": 5, "normal": (0, 1), "box": (1, 6, 1, 6)},
    ),
    "a long fall ends on a small circle": (
        "box_box_sweep",
        ((3, 1e100), (0, -1e100), (0, 0)),
        {"radius": 5},
        {"normal": (0.6, 0.8), "box": (3, 4, 3, 4)},
    ),
    "the radii are summed without rounding": (
        "box_box_sweep",
        ((-1, 1), (2, 0), (0, 0)),
        {"radius": 1, "other_radius": 1e-300},
        {"t": 0.5, "normal": (0, 1)},
    ),
    "a tangent ray hits a circle": (
        "segment_box",
        ((-11, -2), (5, 10), (0, 0, 0, 0)),
        {"radius": 5},
        {"t": 0.5, "t_exit": 0.5, "point": (-3, 4), "normal": (-0.6, 0.8)},
    ),
    "a ray from inside a circle hits at 0": (
        "segment_segment",
        ((0, 3), (8, 3), (0, 0, 0, 0)),
        {"radius": 5},
        {"t": 0, "t_exit": 0.5, "normal": (0, 0), "point": (0, 3)},
    ),
    "a ray meets the side of a capsule": (
        "segment_segment",
        ((1, 17), (1, -3), (0, 0, 8, 6)),
        {"radius": 5},
        {"t": 0.5, "t_exit": 1, "normal": (-0.6, 0.8), "point": (1, 7)},
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_worked_cases(case):
    name, arguments, radii, expected = CASES[case]
    for source in swept, reference:
        hit = getattr(source, name)(*arguments, **radii)
        assert (hit is None) == (expected is None)
        for field, value in (expected or {}).items():
            assert getattr(hit, field) == pytest.approx(value, abs=1e-12)


@pytest.mark.parametrize("radius", [-1, math.inf, math.nan])
def test_the_reference_refuses_a_bad_radius(radius):
    with pytest.raises(ValueError, match="other_radius"):
        reference.box_box_sweep((0, 0), (1, 0), TILE, other_radius=radius)


def assert_same_hit(hit, wanted, scene):
    assert (hit is None) == (wanted is None), scene
    if hit:
        assert (hit.t == 0, hit.t_exit == 0) == (wanted.t == 0, wanted.t_exit == 0), scene
        found, true = ((h.t, h.t_exit, *h.normal) for h in (hit, wanted))
        assert found == pytest.approx(true, abs=1e-13, rel=0), scene


def assert_near(place, wanted, numbers, scene):
    room = 1e-12 * max(map(abs, numbers)) + 1e-321
    assert max(abs(a - b) for a, b in zip(place, wanted, strict=True)) <= room, scene


def test_sweeps_agree_with_the_reference_and_end_clear(scale):
    for scene in casts(1, 700 * scale, ["point", "box"], ["point", "box"]):
        (own, radius), motion, (other, other_radius) = scene
        if radius + other_radius == 0:
            continue
        arguments = bounds(own), motion[:2], bounds(other), motion[2:]
        radii = {"radius": radius, "other_radius": other_radius}
        hit = swept.box_box_sweep(*arguments, **radii)
        wanted = reference.box_box_sweep(*arguments, **radii)
        assert_same_hit(hit, wanted, scene)
        if not hit:
            continue
        assert hit.depth == pytest.approx(float(wanted.depth), rel=1e-13, abs=1e-323), scene
        assert (hit.depth > 0) == (wanted.depth > 0), scene
        numbers = [*bounds(own), *motion, *bounds(other), radius, other_radius]
        assert_near(hit.box, wanted.box, numbers, scene)
        moved = [(x + hit.t * motion[2], y + hit.t * motion[3]) for x, y in other]
        obstacle = moved, other_radius
        assert exact.gap((exact.corners(hit.box), radius), obstacle) >= 0, scene
        if 0 in wanted.normal and (hit.t or hit.depth):  # The next float in would overlap.
            axis = int(wanted.normal[0] == 0)
            side = int(wanted.normal[axis])
            lead = math.nextafter(hit.box[axis + 1 - side], -side * math.inf)
            face = Fraction(bounds(moved)[axis + 1 + side])
            assert side * (Fraction(lead) - face) < Fraction(radius) + Fraction(other_radius), scene


@pytest.mark.parametrize("kind", ["box", "segment"])
def test_rays_agree_with_the_reference_and_stop_outside(scale, kind):
    for scene in casts(2, 500 * scale, ["point"], [kind], [(0, 1)]):
        ([start], _), motion, (core, radius) = scene
        if radius == 0:
            continue
        end = [min(max(start[i] + motion[i] - motion[i + 2], -1e100), 1e100) for i in (0, 1)]
        shape = bounds(core) if kind == "box" else (*core[0], *core[-1])
        hit, wanted = (
            getattr(source, f"segment_{kind}")(start, end, shape, radius=radius)
            for source in (swept, reference)
        )
        assert_same_hit(hit, wanted, scene)
        if hit:
            assert_near(hit.point, wanted.point, [*start, *end, *shape, radius], scene)
            if any(hit.normal):
                assert exact.gap(([hit.point], 0), (core, radius)) >= 0, scene


@pytest.mark.parametrize("flip", [(-1, 1), (1, -1)])
def test_a_mirrored_cast_gives_mirrored_bits(scale, flip):
    def mirrored(numbers):
        return tuple(number * flip[i % 2] for i, number in enumerate(numbers))

    def mirrored_box(box):
        return bounds([mirrored(box[:2]), mirrored(box[2:])])

    for scene in casts(12, 1500 * scale, ["point", "box"], ["point", "box", "segment"]):
        (own, radius), motion, (other, other_radius) = scene
        radii = {"radius": radius, "other_radius": other_radius}
        own, ends, other = bounds(own), (*other[0], *other[-1]), bounds(other)
        hit = swept.box_box_sweep(own, motion[:2], other, motion[2:], **radii)
        if hit and not hit.depth and radius + other_radius:
            delta, drift = mirrored(motion[:2]), mirrored(motion[2:])
            twin = swept.box_box_sweep(
                mirrored_box(own), delta, mirrored_box(other), drift, **radii
            )
            assert (twin.t, twin.t_exit) == (hit.t, hit.t_exit), scene
            assert (twin.normal, twin.box) == (mirrored(hit.normal), mirrored_box(hit.box)), scene
        path = own[:2], motion[:2]
        if other_radius and (hit := swept.segment_segment(*path, ends, radius=other_radius)):
            twin = swept.segment_segment(*map(mirrored, (*path, ends)), radius=other_radius)
            assert (twin.t, twin.t_exit) == (hit.t, hit.t_exit), scene
            assert (twin.normal, twin.point) == (mirrored(hit.normal), mirrored(hit.point)), scene


def test_a_miss_is_not_rounded_into_the_other_shape():
    rounded_in = 0
    for step in range(1, 300):
        x, y = 5 * math.cos(step / 200), 5 * math.sin(step / 200)
        start, delta = (1007, 1007), (x - 7, y - 7)
        hits = swept.box_box_sweep_batch([start], delta, (1000, 1000), radius=5)
        if not hits.hit[0]:
            end = hits.box[0].tolist()
            plain_end = start[0] + delta[0], start[1] + delta[1]
            rounded_in += exact.gap(([plain_end], 5), ([(1000, 1000)], 0)) < 0
            assert 0 <= exact.gap(([end[:2]], 5), ([(1000, 1000)], 0)) < 1e-12
    assert rounded_in > 10
