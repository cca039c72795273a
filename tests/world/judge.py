"""Holds a World's answers against the oracle's, and against the guarantees."""

import math
from fractions import Fraction

from tests import oracle
from tests.oracle import INSIDE, along, exact, minus, overlaps, strictly_contains
from tests.world.scenes import random_box, random_filter, random_ray, random_sweep

TIME_TOLERANCE = 1e-12
ULPS = 64


def slack(*coordinates):
    """How far rounding may put a place from the exact one."""
    return ULPS * math.ulp(max(abs(value) for values in coordinates for value in values))


def distance(a, b):
    return max(abs(Fraction(x) - Fraction(y)) for x, y in zip(a, b, strict=True))


def _match(hits, contacts):
    """The contact of each hit."""
    ids = [hit.id for hit in hits]
    contacts = [contact for contact in contacts if contact.certain or contact.id in ids]
    assert ids == [contact.id for contact in contacts]
    for hit, contact in zip(hits, contacts, strict=True):
        assert 0 <= hit.t <= hit.t_exit <= 1
        assert abs(hit.t - contact.t) <= TIME_TOLERANCE
        assert abs(hit.t_exit - contact.t_exit) <= TIME_TOLERANCE
        if contact.feature == INSIDE and hasattr(hit, "depth"):
            assert math.isclose(math.hypot(*hit.normal), 1)
        else:
            assert any(math.dist(hit.normal, oracle.unit(n)) < 1e-14 for n in contact.normals)
    return contacts


def _could_stop(shapes, find_contact, t):
    """All two-way shapes, and the one-way ones whose blocking side lies at `t` or just ahead.

    `find_contact` follows the move for twice its length.
    """

    def could_stop(shape):
        contact = find_contact(shape)
        facing = contact and all(oracle.dot(n, shape.one_way) > 0 for n in contact.normals)
        return facing and 2 * contact.t >= t

    return {id: shape for id, shape in shapes.items() if not shape.one_way or could_stop(shape)}


def assert_point_is_clear(shapes, start, point):
    """The point is in none of the shapes, and neither on nor just behind one that is a segment."""
    for shape in shapes.values():
        assert strictly_contains(shape, exact(start)) or not strictly_contains(shape, exact(point))
    segments = {id: shape for id, shape in shapes.items() if shape.kind == "segment"}
    length = distance(start, point)
    for contact in oracle.raycast_all(segments, start, point):
        assert (1 - contact.t) * length > slack(point) / 8


def assert_box_is_clear(shapes, start, box):
    assert box[0] < box[2]
    assert box[1] < box[3]
    assert [id for id in oracle.query(shapes, box) if not overlaps(shapes[id], start)] == []


def judge_ray(scene, start, end, **options):
    shapes = oracle.taking_part(scene.shapes, **options)
    hits = scene.world.raycast_all(start, end, **options)
    contacts = _match(hits, oracle.raycast_all(shapes, start, end))
    first = scene.world.raycast(start, end, **options)
    assert first == (hits[0] if hits else None)
    for hit, contact in zip(hits, contacts, strict=True):
        shape = shapes[hit.id]
        place = along(exact(start), minus(exact(end), exact(start)), contact.t)
        assert distance(hit.point, place) <= slack(start, end, shape.bounds)
        assert contact.t > 0 or hit.point == tuple(start)
        assert_point_is_clear({hit.id: shape}, start, hit.point)
    if first:
        origin = exact(start)
        beyond = along(origin, minus(exact(end), origin), 2)
        solid = _could_stop(shapes, lambda s: oracle.ray_contact(s, origin, beyond), contacts[0].t)
        assert_point_is_clear(solid, start, first.point)
    return first


def judge_sweep(scene, box, delta, **options):
    shapes = oracle.taking_part(scene.shapes, **options)
    hits = scene.world.sweep_all(box, delta, **options)
    contacts = _match(hits, oracle.sweep_all(shapes, box, delta))
    first = scene.world.sweep(box, delta, **options)
    assert first == (hits[0] if hits else None)
    for hit, contact in zip(hits, contacts, strict=True):
        shape = shapes[hit.id]
        if contact.feature == INSIDE:
            assert hit.depth > 0
            assert hit is hits[0] or not overlaps(shape, hit.box)
            continue
        assert hit.depth == 0
        assert not overlaps(shape, hit.box)
        place = along(exact(box), exact(delta), contact.t)
        assert distance(hit.box, place) <= slack(box, delta, shape.bounds)
    end = tuple(scene.world.sweep_batch(box, delta, **options).box.tolist())
    if first:
        assert end == first.box
    else:
        place = along(exact(box), exact(delta), 1)
        near = [shape.bounds for shape in shapes.values() if not oracle.apart(shape.bounds, place)]
        assert distance(end, place) <= slack(box, delta, *near)
    twice, t = along((0, 0), exact(delta), 2), contacts[0].t if first else 1
    if first and first.depth:  # A push-out does not follow the move.
        twice = (0, 0)
    solid = _could_stop(shapes, lambda s: oracle.sweep_contact(s, exact(box), twice), t)
    assert_box_is_clear(solid, box, end)
    return first


def judge_query(scene, box, mask=-1):
    ids = scene.world.query(box, mask=mask)
    assert ids == oracle.query(oracle.taking_part(scene.shapes, mask, sensors=True), box)
    return ids


def judge_at_random(scene, lens):
    """One ray, sweep or overlap query, and its answer."""
    rng = lens.rng
    options = random_filter(rng, scene)
    kind = rng.randrange(5)
    if kind < 2:
        return judge_ray(scene, *random_ray(lens), **options)
    if kind < 4:
        return judge_sweep(scene, *random_sweep(lens), **options)
    return judge_query(scene, random_box(lens), options.get("mask", -1))
