"""A World's round casts against the oracle: a million of them under --thorough."""

import math
from fractions import Fraction
from itertools import pairwise

import pytest

from tests import oracle
from tests.geometry import exact
from tests.geometry.scenes import bounds
from tests.geometry.worlds import Body, make_world, scenes
from tests.oracle import round_casts

PARTS = 10


def part_size(share, scale):
    return round(share * (4000 if scale == 1 else 10**6) / PARTS)


def is_near(found, wanted):
    return all(abs(a - float(b)) <= 1e-12 for a, b in zip(found, wanted, strict=True))


def assert_same_contacts(hits, contacts, ranks_are_known=True):
    wanted = {contact.id: contact for contact in contacts}
    assert {c.id for c in contacts if c.certain} <= {hit.id for hit in hits} <= set(wanted)
    met = [wanted[hit.id] for hit in hits]
    for a, b in pairwise(met):
        assert (a.t, a.feature, a.id) < (b.t, b.feature, b.id) if ranks_are_known else a.t <= b.t
    for hit, contact in zip(hits, met, strict=True):
        assert is_near((hit.t, hit.t_exit), (contact.t, contact.t_exit))
        assert hit.t > 0 or contact.t < Fraction(1, 2**1074)
        assert hit.t == 0 or contact.t > 0
        if not getattr(hit, "depth", 0):
            assert any(is_near(hit.normal, oracle.unit(normal)) for normal in contact.normals)


def assert_clear(shapes, body, box):
    """Of every solid that the body started clear of."""
    for shape in shapes.values():
        if shape.solid and oracle.overlaps_hull(shape, body.points(box), body.radius):
            assert oracle.overlaps_hull(shape, body.points(), body.radius)


def rounding(shapes, body, delta):
    numbers = [*bounds(body.points()), *delta, body.radius]
    numbers += [number for shape in shapes.values() for number in (*shape.bounds, shape.radius)]
    return 1e-12 * max(map(abs, numbers)) + 1e-321


def assert_flush(shape, body, hit):
    """With the next float in, the body would be past the face."""
    axis = int(hit.normal[0] == 0)
    side = int(hit.normal[axis])
    closer = list(hit.box)
    for end in (axis, axis + 2) if body.hull else [axis + 1 - side]:
        closer[end] = math.nextafter(closer[end], -side * math.inf)
    lead, now = (min(side * p[axis] for p in body.points(box)) for box in (closer, hit.box))
    gap = Fraction(lead) - Fraction(side * shape.bounds[axis + 1 + side])
    assert gap < Fraction(body.radius) + Fraction(shape.radius) or (body.hull and lead == now)


def assert_shortest_way_out(shape, body, hit, alone, room):
    core = shape.parts[0][0] if shape.kind != "polygon" else shape.points
    shortest = -exact.gap((body.points(), body.radius), (core, shape.radius))
    if len(exact.hull(core)) == len(set(core)):
        assert hit.depth == pytest.approx(float(shortest), abs=room)
    assert hit.depth > 0
    if alone:
        assert not oracle.overlaps_hull(shape, body.points(hit.box), body.radius)
        assert hit.box == pytest.approx(oracle.along(body.box, hit.normal, hit.depth), abs=room)


def assert_batch_agrees(row, hit, place):
    assert row.id[0] == (hit.id if hit else -1)
    if hit:
        assert (row.t[0], row.t_exit[0], tuple(row.normal[0])) == (hit.t, hit.t_exit, hit.normal)
        assert tuple(getattr(row, place)[0]) == getattr(hit, place)


def check_sweep(shapes, body, delta, sensors):
    world, options = make_world(shapes), {**body.options, "sensors": sensors}
    grown = body.points(), body.radius
    contacts = round_casts.sweep_all(oracle.taking_part(shapes, sensors=sensors), grown, delta)
    hits = world.sweep_all(body.box, delta, **options)
    assert_same_contacts(hits, contacts, ranks_are_known=body.radius > 0 or not body.hull)
    hit = world.sweep(body.box, delta, **options)
    assert hit == (hits[0] if hits else None)
    row = world.sweep_batch([body.box], delta, **options)
    assert_batch_agrees(row, hit, "box")
    end = tuple(row.box[0].tolist())
    assert_clear(shapes, body, end)

    inside = {contact.id for contact in contacts if contact.feature == oracle.INSIDE}
    passable = {id for id, s in shapes.items() if not s.solid and oracle.overlaps_hull(s, *grown)}
    assert world.query(body.box, **body.options) == sorted(inside | passable)
    room, alone = rounding(shapes, body, delta), len(shapes) == 1
    if hit and hit.id in inside:
        assert_shortest_way_out(shapes[hit.id], body, hit, alone, room)
    elif alone:
        assert end == pytest.approx(oracle.along(body.box, delta, hit.t if hit else 1), abs=room)
        if hit and hit.t and 0 in hit.normal and shapes[0].kind != "polygon":
            assert_flush(shapes[0], body, hit)


def check_ray(shapes, body, delta, sensors):
    world, start = make_world(shapes), body.box[:2]
    end = oracle.along(start, delta, 1)
    contacts = round_casts.raycast_all(oracle.taking_part(shapes, sensors=sensors), start, end)
    hits = world.raycast_all(start, end, sensors=sensors)
    assert_same_contacts(hits, contacts)
    hit = world.raycast(start, end, sensors=sensors)
    assert hit == (hits[0] if hits else None)
    assert_batch_agrees(world.raycast_batch([start], end, sensors=sensors), hit, "point")
    if hit:
        assert_clear(shapes, body, hit.point * 2)
    if hit and len(shapes) == 1:
        room = rounding(shapes, body, delta)
        assert hit.point == pytest.approx(oracle.along(start, delta, hit.t), abs=room)


def check_all(check, scenes):
    for number, scene in enumerate(scenes):
        try:
            check(*scene, sensors=number % 2 == 0)
        except AssertionError as error:
            raise AssertionError(f"in {scene}") from error


@pytest.mark.parametrize("part", range(PARTS))
def test_sweeps_and_queries(part, scale):
    check_all(check_sweep, scenes(part, part_size(0.7, scale)))


@pytest.mark.parametrize("part", range(PARTS))
def test_rays(part, scale):
    check_all(check_ray, scenes(100 + part, part_size(0.3, scale), rays=True))


def polygon(*points, **options):
    return oracle.Shape("polygon", points, **options)


def point_body(x, y, radius, hull=None):
    return Body((x, y, x, y), radius, hull)


FAR_APART_SIZES = {
    "a one-way side whose normal underflows": (
        oracle.Shape("circle", ((-1e-30, 0.0),), one_way=(0, -1)),
        point_body(0.0, -1e30, 1e-30, [(0.0, 0.0), (9.8e-31, 1e30), (3.3e-312, 1e30)]),
        (-1e-310, 0),
    ),
    "a speck in a huge polygon": (
        polygon((-1e100, -1.0), (-2.5e99, -0.5), (2e30, -1.0), (2e30, 0.0), (-1e100, 0.0)),
        point_body(1e30, -1e-30, 5e-324),
        (-3, 9e99),
    ),
    "a way out along a facet": (
        polygon((0, -1e-200), (0.99, 5e-31), (1.3, -1e-200), (1.3, 1e-30), (0, 1e-30)),
        point_body(-1e-30, 0.0, 2.4e97, [(0.0, 0.0), (1.0, -9e99), (1e-30, 1.0)]),
        (0.0, 0),
    ),
}


@pytest.mark.parametrize("case", FAR_APART_SIZES)
def test_sizes_that_are_far_apart(case):
    shape, body, delta = FAR_APART_SIZES[case]
    check_sweep({0: shape}, body, delta, sensors=False)
